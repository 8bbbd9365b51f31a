# Curves, and the programs that run on them. A point is None or a pair of elements.
from libc.stdint cimport int64_t, uint32_t

cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void *)

cdef dict COORDINATES = {
    "affine": C.OEF_IN_AFFINE,
    "jacobian": C.OEF_IN_JACOBIAN,
    "mixed": C.OEF_IN_MIXED,
    "lim-hwang": C.OEF_IN_LIM_HWANG,
    "lopez-dahab": C.OEF_IN_LOPEZ_DAHAB,
}
cdef dict DOUBLINGS = {
    "repeated": C.OEF_REPEATED,
    "chained": C.OEF_CHAINED,
    "mueller": C.OEF_MUELLER,
    "algorithm-a": C.OEF_ALGORITHM_A,
    "algorithm-b": C.OEF_ALGORITHM_B,
    "adachi-hirata": C.OEF_ADACHI_HIRATA,
    "sakai-sakurai": C.OEF_SAKAI_SAKURAI,
    "sakai-sakurai-always": C.OEF_SAKAI_SAKURAI_ALWAYS,
}


@cython.final
cdef class Program:
    """Instructions of five 32-bit words each, checked against a curve and a register file."""

    cdef C.oef_program c
    cdef bytes words
    cdef CurveKernel curve
    cdef uint32_t registers

    def __cinit__(self, CurveKernel curve not None, bytes words not None, uint32_t registers):
        self.curve, self.words, self.registers = curve, words, registers
        self.c.instructions = <C.oef_instruction *><char *>words
        self.c.length = len(words) // sizeof(C.oef_instruction)
        is_whole = registers and len(words) % sizeof(C.oef_instruction) == 0
        if not is_whole or not C.oef_program_is_valid(&curve.c, self.c, registers):
            raise ValueError("malformed program")

    def run(self, point, uint32_t result, law):
        cdef C.oef_machine machine
        cdef C.oef_status status
        if result >= self.registers:
            raise ValueError("malformed program")
        start_machine(&machine, self.curve, read_law(self.curve, law), self.registers)
        try:
            load_input(self.curve, &machine, point)
            with Watch.over(&machine.poll, "Multiplying"), nogil:
                status = C.oef_machine_run(&machine, self.c)
            check(status)
            return read_point(self.curve, machine.registers + result)
        finally:
            C.oef_machine_free(&machine)


@cython.final
cdef class CurveKernel:
    cdef C.oef_curve c
    cdef FieldKernel field

    def __cinit__(self, FieldKernel field not None, tuple invariants not None, int subfield_degree):
        cdef const C.oef_word *a[5]
        if len(invariants) != 5 or subfield_degree < 1 or field.c.degree % subfield_degree:
            raise ValueError("malformed curve")
        for i in range(5):
            a[i] = lanes_of(invariants[i], field)
        self.field = field
        C.oef_curve_init(&self.c, field.c, a, subfield_degree)

    def contains(self, x, y):
        """False also where the check is not the kernel's: other operands, or while counting."""
        if is_counting() or not belongs(x, self.field) or not belongs(y, self.field):
            return False
        return C.oef_curve_contains(&self.c, (<Element>x).lanes, (<Element>y).lanes)

    def draw(self, getrandbits, int bits, Exponent u):
        """Mirrors `BasePoints._any_point`, for a short equation and p of one word."""
        cdef uint64_t[C.OEF_MAX_DEGREE + 2] fraction
        cdef uint64_t[C.OEF_MAX_DEGREE] digits
        cdef const C.oef_field *F = self.c.field
        cdef C.oef_point P
        cdef int words = bits // 64
        if not 0 < words <= C.OEF_MAX_DEGREE + 2 or F.prime.limbs > 1 or self.field.is_binary:
            raise ValueError("malformed draw")
        while True:
            write_words(fraction, words, getrandbits(bits))
            C.oef_fraction_digits(&F.prime, digits, F.degree, fraction, words)
            F.encode(F, P.x, digits)
            if C.oef_curve_lift(&self.c, P.y, P.x, exponent_or_null(u)):
                break
        if fraction[words - 1] >> 63:
            C.oef_neg(F, P.y, P.y)
        return copy_element(self.field, P.x), copy_element(self.field, P.y)

    @property
    def infinity(self):
        """As a packed point."""
        return (<char *>self.c.infinity)[:16 * self.field.c.words]

    def only_trace(self, point, uint64_t q, uint64_t bound):
        """The t with |t| <= bound and (q + 1 - t) point = 0, if it is found to be the only one."""
        cdef C.oef_point P
        cdef int64_t trace
        cdef int found
        if point is None or bound >> 34:
            raise ValueError("malformed count")
        load_point(self, &P, point)
        with nogil:
            found = C.oef_fitting_traces(&self.c, &P, q, bound, &trace)
        if found < 0:
            raise MemoryError
        return trace if found == 1 else None

    def add(self, first, second):
        cdef C.oef_point P, Q
        load_point(self, &P, first)
        load_point(self, &Q, second)
        C.oef_affine_add(&self.c, &P, &P, &Q)
        return read_point(self, &P)


@cython.final
cdef class Machine:
    """A register file that frees itself."""

    cdef C.oef_machine c
    cdef CurveKernel curve

    def __cinit__(self, CurveKernel curve not None, law, uint32_t registers, list points not None):
        """The points fill the first registers."""
        if len(points) > registers:
            raise ValueError("there are more points than registers")
        self.curve = curve
        start_machine(&self.c, curve, read_law(curve, law), registers)
        for i, point in enumerate(points):
            load_point(curve, self.c.registers + <size_t>i, point)

    def __dealloc__(self):
        C.oef_machine_free(&self.c)

    cdef void run(self, Program program, uint32_t result, C.oef_point *point) noexcept:
        """Replaces the point by the affine result."""
        C.oef_point_copy(&self.curve.c, self.c.registers, point)
        C.oef_machine_run(&self.c, program.c)
        C.oef_point_normalise(&self.curve.c, point, self.c.registers + result)

    cdef list points(self, size_t count):
        return [read_point(self.curve, self.c.registers + i) for i in range(count)]


cdef C.oef_law read_law(CurveKernel curve, law) except *:
    cdef C.oef_law result
    result.coordinates, result.doubling = COORDINATES[law[0]], DOUBLINGS[law[1]]
    result.frobenius = MAP_METHODS[law[2]]
    if result.coordinates == C.OEF_IN_LOPEZ_DAHAB:
        if not curve.c.is_binary:
            raise ValueError("this law needs the equation y^2 + xy = x^3 + ax^2 + b, with p = 2")
    elif law[:2] != ("affine", "repeated") and (curve.field.is_binary or not curve.c.is_short):
        raise ValueError("this law needs a short Weierstrass equation")
    return result


cdef int start_machine(C.oef_machine *machine, CurveKernel curve, C.oef_law law,
                       uint32_t registers) except -1:
    return check(C.oef_machine_init(machine, &curve.c, law, registers))


cdef int load_point(CurveKernel curve, C.oef_point *target, point) except -1:
    target.kind = C.OEF_INFINITY
    if point is not None:
        x, y = <tuple?>point
        C.oef_copy(curve.c.field, target.x, lanes_of(x, curve.field))
        C.oef_copy(curve.c.field, target.y, lanes_of(y, curve.field))
        target.kind = C.OEF_AFFINE
    return 0


cdef int load_input(CurveKernel curve, C.oef_machine *machine, point) except -1:
    load_point(curve, machine.registers, point)
    adapt_input(curve, machine)
    return 0


cdef inline void adapt_input(CurveKernel curve, C.oef_machine *machine) noexcept:
    if machine.law.coordinates == C.OEF_IN_JACOBIAN:
        C.oef_point_make_jacobian(&curve.c, machine.registers)


cdef object read_point(CurveKernel curve, C.oef_point *point):
    C.oef_point_normalise(&curve.c, point, point)
    if point.kind == C.OEF_INFINITY:
        return None
    xy = copy_element(curve.field, point.x), copy_element(curve.field, point.y)
    PyObject_GC_UnTrack(<void *>xy)  # as the collector would, on its first visit
    return xy
