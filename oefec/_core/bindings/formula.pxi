# Traced formulas, and the coordinate systems that are made of them.
from libc.stdint cimport uint16_t, uint32_t
from libc.string cimport memset

FIELD_STEPS = tuple(read_names(C.oef_field_steps))  # each at its opcode
cdef dict ROLES = read_names(C.oef_roles)


def is_generated(FieldKernel kernel not None, uint64_t fingerprint):
    return C.oef_generated(kernel.c, fingerprint) != NULL


@cython.final
cdef class Formula:
    """Steps are four numbers each, and they and the outputs name elements of the frame. They are
    not read if the build has compiled the program with that fingerprint."""

    cdef C.oef_formula c
    cdef FieldKernel field
    cdef bytearray constants, steps

    def __cinit__(self, FieldKernel field not None, uint64_t fingerprint, tuple sizes not None,
                  list constants not None, int frame, tuple steps not None, tuple outputs not None):
        cdef int words = field.c.words, i, place
        self.field, self.constants = field, pack(field, constants)
        self.c.constants, self.c.constant_count = words_of(self.constants), len(constants)
        self.c.sizes[0], self.c.sizes[1] = (*sizes, 0)[:2]
        self.c.frame, self.c.output_count = frame, len(outputs)
        if (
            len(sizes) > 2
            or not 0 <= min(sizes) <= max(*sizes, len(outputs)) <= C.OEF_MAX_COORDINATES
            or not sum(sizes) + len(constants) <= frame <= C.OEF_MAX_FRAME or len(steps) % 4
        ):
            raise ValueError("malformed formula")
        self.steps = bytearray(2 * len(steps) + 16)  # zeros end it, even after a lone "pair"
        cdef uint16_t *code = <uint16_t *><char *>self.steps
        for i, place in enumerate(steps + outputs):
            is_operation = i < len(steps) and i % 4 == 0
            if not 0 <= place < (C.OEF_FIELD_STEP_COUNT if is_operation else frame):
                raise ValueError("malformed formula")
            if i < len(steps):
                code[i] = place if is_operation else place * words
            else:
                self.c.outputs[i - len(steps)] = place * words
        self.c.steps = <const C.oef_field_step *>code
        self.c.run = C.oef_generated(field.c, fingerprint)
        if self.c.run == NULL:
            self.c.run = C.oef_interpreter(field.c)

    def __call__(self, *operands):
        """The results as a list, or None if a guard fails."""
        if [*map(len, operands), 0][:2] != [self.c.sizes[0], self.c.sizes[1]]:
            raise ValueError("the operands do not fit the formula")
        cdef bytearray given = pack(self.field, [a for operand in operands for a in operand])
        cdef bytearray results = bytearray(8 * self.field.c.words * self.c.output_count)
        cdef const C.oef_word *P = words_of(given)
        cdef const C.oef_word *Q = P + self.c.sizes[0] * self.field.c.words
        if not self.c.run(self.field.c, &self.c, words_of(results), P, Q):
            return None
        return unpack(self.field, results)


@cython.final
cdef class System:
    """From the formula for each role, which must fit points of so many coordinates. With none it is
    the affine law."""

    cdef C.oef_system c
    cdef dict formulas

    def __cinit__(self, dict formulas not None, int coordinates=2, *, bint makes_projective=False,
                  bint has_own_model=False, bint affine_tables=True, bint commutes=True,
                  bint runs_in_quads=False, uint32_t longest_run=1):
        if not 2 <= coordinates <= C.OEF_MAX_COORDINATES:
            raise ValueError("malformed system")
        memset(&self.c, 0, sizeof(C.oef_system))
        self.formulas, self.c.coordinates = formulas.copy(), coordinates
        self.c.makes_projective, self.c.has_own_model = makes_projective, has_own_model
        self.c.affine_tables, self.c.commutes = affine_tables, commutes
        self.c.runs_in_quads, self.c.longest_run = runs_in_quads, longest_run
        for role, formula in formulas.items():
            self.c.roles[<int>ROLES[role]] = (<Formula?>formula).c
