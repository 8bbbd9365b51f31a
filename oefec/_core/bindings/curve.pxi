# Curves, and the programs that run on them. A point is None or a pair of elements.
from libc.stdint cimport int64_t, uint32_t

cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void *)

OPERATIONS = tuple(read_names(C.oef_operations))  # each at its opcode
BATCHED_OPERATIONS = OPERATIONS[C.OEF_FIRST_BATCHED:]


@cython.final
cdef class Program:
    """Instructions of five 32-bit words each, checked against a curve and a register file. They
    name the rational maps that they apply by their index."""

    cdef C.oef_program c
    cdef Maps maps
    cdef bytes words
    cdef CurveKernel curve
    cdef uint32_t registers

    def __cinit__(self, CurveKernel curve not None, bytes words not None, uint32_t registers,
                  maps=(), formulas=()):
        self.curve, self.words, self.registers = curve, words, registers
        self.maps = Maps(curve.field, maps, formulas)
        self.c.maps, self.c.map_count = self.maps.c, len(maps)
        self.c.instructions = <C.oef_instruction *><char *>words
        self.c.length = len(words) // sizeof(C.oef_instruction)
        is_whole = registers and len(words) % sizeof(C.oef_instruction) == 0
        if not is_whole or not C.oef_program_is_valid(curve.c, self.c, registers):
            raise ValueError("malformed program")

    def run(self, point, uint32_t result, law, others=()):
        """The point starts in register 0, and the others behind it."""
        cdef C.oef_machine machine
        cdef C.oef_status status
        cdef C.oef_affine_room P
        if max(result, len(others)) >= self.registers:
            raise ValueError("malformed program")
        start_machine(&machine, self.curve, read_law(self.curve, law), self.registers)
        try:
            for i, given in enumerate((point, *others)):
                load_point(self.curve, &P.point, given)
                C.oef_machine_load(&machine, i, &P.point)
            with Watch.over(&machine.poll, "Multiplying"), nogil:
                status = C.oef_machine_run(&machine, self.c)
            check(status)
            return read_register(self.curve, &machine, result)
        finally:
            C.oef_machine_free(&machine)


@cython.final
cdef class CurveKernel:
    cdef C.oef_curve *c
    cdef FieldKernel field
    cdef tuple invariants
    cdef object make_system  # from the class of a law
    cdef dict systems  # kept for as long as the curve, since machines point into them

    def __cinit__(self, FieldKernel field not None, tuple invariants not None, int subfield_degree,
                  make_system=None):
        cdef const C.oef_word *a[5]
        if len(invariants) != 5 or subfield_degree < 1 or field.c.degree % subfield_degree:
            raise ValueError("malformed curve")
        for i in range(5):
            a[i] = lanes_of(invariants[i], field)
        self.invariants, self.make_system, self.systems = invariants, make_system, {}
        self.field, self.c = field, C.oef_curve_new(field.c, a, subfield_degree)
        if self.c == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.c)

    def contains(self, x, y):
        """False also where the check is not the kernel's: other operands, or while counting."""
        if is_counting() or not belongs(x, self.field) or not belongs(y, self.field):
            return False
        return C.oef_curve_contains(self.c, (<Element>x).lanes, (<Element>y).lanes)

    def draw(self, getrandbits, int bits, Exponent u):
        cdef C.oef_affine_room P
        self.draw_into(&P.point, getrandbits, bits, u)
        return read_point(self, &P.point)

    cdef int draw_into(self, C.oef_point *point, getrandbits, int bits, Exponent u) except -1:
        """Mirrors `Subfield.random_point`. The curve must have an affine point."""
        cdef uint64_t[C.OEF_MAX_WORDS + 2] fraction
        cdef int words = bits // 64
        if not 0 < words <= C.OEF_MAX_WORDS + 2 or 64 * words <= self.c.field.degree:
            raise ValueError("malformed draw")
        while True:
            write_words(fraction, words, getrandbits(bits))
            if C.oef_point_from_fraction(self.c, point, fraction, words, exponent_or_null(u)):
                return 0

    @property
    def infinity(self):
        """As a packed point."""
        return (<char *>self.c.infinity)[:16 * self.field.c.words]

    def only_trace(self, point, q, uint64_t bound):
        """The t with |t| <= bound and (q + 1 - t) point = 0, if it is found to be the only one."""
        cdef C.oef_affine_room P
        cdef uint64_t units = q - 1
        cdef int64_t trace
        cdef int found
        if point is None or bound >> 34:
            raise ValueError("malformed count")
        load_point(self, &P.point, point)
        with nogil:
            found = C.oef_fitting_traces(self.c, &P.point, units, bound, &trace)
        if found < 0:
            raise MemoryError
        return trace if found == 1 else None

    def add(self, first, second):
        cdef C.oef_affine_room P, Q
        load_point(self, &P.point, first)
        load_point(self, &Q.point, second)
        C.oef_affine_add(self.c, &P.point, &P.point, &Q.point)
        return read_point(self, &P.point)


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
            load_point(curve, self.point(i), point)

    def __dealloc__(self):
        C.oef_machine_free(&self.c)

    cdef inline C.oef_point *point(self, size_t i) noexcept:
        return C.oef_register(&self.c, i)

    cdef void run(self, Program program, uint32_t result, C.oef_point *point) noexcept:
        """Replaces the point by the affine result."""
        C.oef_affine_copy(self.curve.c, self.point(0), point)
        C.oef_machine_run(&self.c, program.c)
        C.oef_point_normalise(self.curve.c, &self.c.law, point, self.point(result))

    cdef list points(self, size_t count):
        return [read_register(self.curve, &self.c, i) for i in range(count)]


cdef C.oef_law read_law(CurveKernel curve, law) except *:
    cdef System system = curve.systems.get(law[0])
    if system is None:
        system = curve.systems.setdefault(law[0], <System?>curve.make_system(law[0]))
    return C.oef_law(&system.c, MAP_ALGORITHMS[law[1]])


cdef int start_machine(C.oef_machine *machine, CurveKernel curve, C.oef_law law,
                       uint32_t registers) except -1:
    return check(C.oef_machine_init(machine, curve.c, law, registers))


cdef int load_point(CurveKernel curve, C.oef_point *target, point) except -1:
    target.kind = C.OEF_INFINITY
    if point is not None:
        x, y = <tuple?>point
        C.oef_copy(curve.c.field, C.oef_abscissa(target), lanes_of(x, curve.field))
        C.oef_copy(curve.c.field, C.oef_ordinate(curve.c, target), lanes_of(y, curve.field))
        target.kind = C.OEF_AFFINE
    return 0


cdef object read_point(CurveKernel curve, C.oef_point *point):
    """One that is not projective."""
    if point.kind == C.OEF_INFINITY:
        return None
    xy = (
        copy_element(curve.field, C.oef_abscissa(point)),
        copy_element(curve.field, C.oef_ordinate(curve.c, point)),
    )
    PyObject_GC_UnTrack(<void *>xy)  # as the collector would, on its first visit
    return xy


cdef object read_register(CurveKernel curve, C.oef_machine *machine, size_t i):
    cdef C.oef_point *point = C.oef_register(machine, i)
    C.oef_point_normalise(curve.c, &machine.law, point, point)
    return read_point(curve, point)
