# Curves, and the programs that run on them. A point is None or a pair of elements.
from libc.stdint cimport uint32_t

cdef dict COORDINATES = {
    "affine": C.OEF_IN_AFFINE, "jacobian": C.OEF_IN_JACOBIAN, "mixed": C.OEF_IN_MIXED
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
        if not registers or not C.oef_program_is_valid(&curve.c, self.c, registers):
            raise ValueError("malformed program")

    def run(self, point, uint32_t result, str coordinates):
        cdef C.oef_machine machine
        cdef C.oef_status status
        if result >= self.registers:
            raise ValueError("malformed program")
        start_machine(&machine, self.curve, coordinates, self.registers)
        try:
            load_input(self.curve, &machine, point)
            with Watch.over(&machine), nogil:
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
        C.oef_curve_init(&self.c, &field.c, a, subfield_degree)

    def contains(self, x, y):
        """False also where the check is not the kernel's: other operands, or while counting."""
        if is_counting() or not belongs(x, self.field) or not belongs(y, self.field):
            return False
        return C.oef_curve_contains(&self.c, (<Element>x).lanes, (<Element>y).lanes)

    def add(self, first, second):
        cdef C.oef_point P, Q
        load_point(self, &P, first)
        load_point(self, &Q, second)
        C.oef_affine_add(&self.c, &P, &P, &Q)
        return read_point(self, &P)


cdef int start_machine(C.oef_machine *machine, CurveKernel curve, str coordinates,
                       uint32_t registers) except -1:
    cdef C.oef_coordinates system = COORDINATES[coordinates]
    if system != C.OEF_IN_AFFINE and not curve.c.is_short:
        raise ValueError("Jacobian coordinates need a short Weierstrass equation")
    return check(C.oef_machine_init(machine, &curve.c, system, registers))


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
    if machine.coordinates == C.OEF_IN_JACOBIAN:
        C.oef_point_make_jacobian(&curve.c, machine.registers)
    return 0


cdef object read_point(CurveKernel curve, C.oef_point *point):
    C.oef_point_normalise(&curve.c, point, point)
    if point.kind == C.OEF_INFINITY:
        return None
    return copy_element(curve.field, point.x), copy_element(curve.field, point.y)
