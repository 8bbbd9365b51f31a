# Endomorphisms as programs apply them, and the recoder that splits a scalar along them.


@cython.final
cdef class Maps:
    """An array of oef_endomorphism, from values of `RationalMap`. Each may have its formulas, for a
    general point and perhaps for an addend."""

    cdef C.oef_endomorphism *c
    cdef list borrowed  # what `c` points to, and into

    def __cinit__(self, FieldKernel field not None, maps, formulas=()):
        cdef bytearray room = bytearray(len(maps) * sizeof(C.oef_endomorphism))
        cdef C.oef_endomorphism *target = <C.oef_endomorphism *><char *>room
        self.c, self.borrowed = target, [room]
        for power, abscissa, factor, rest, denominator in maps:
            if not (0 <= power < field.c.degree and abscissa and factor and denominator):
                raise ValueError("malformed endomorphism")
            target.power = power
            self.read(&target.abscissa, field, abscissa)
            self.read(&target.factor, field, factor)
            self.read(&target.rest, field, rest)
            self.read(&target.denominator, field, denominator)
            target += 1
        for i, forms in enumerate(formulas[:len(maps)]):
            self.c[i].on_general = self.hold(forms.get("general"))
            self.c[i].on_addend = self.hold(forms.get("addend"))

    cdef const C.oef_formula *hold(self, Formula formula) except? NULL:
        self.borrowed.append(formula)
        return NULL if formula is None else &formula.c

    cdef int read(self, C.oef_polynomial *target, FieldKernel field, tuple coefficients) except -1:
        cdef bytearray packed = pack(field, list(coefficients))
        self.borrowed.append(packed)
        target.coefficients, target.length = words_of(packed), len(coefficients)
        return 0


@cython.final
cdef class GlvRecoder(Recoder):
    """The first `Lattice` holds for every point, and the second for those of the subgroup."""

    cdef C.oef_glv_recoder own

    def __cinit__(self, Program table not None, bytes entries not None, law, int width, whole,
                  of_subgroup):
        cdef int parts = len(whole.basis)
        if parts > C.OEF_MOST_PARTS or len(entries) != 4 * parts << width - 2:
            raise ValueError("malformed table")
        C.oef_glv_recoder_init(&self.own, width, parts)
        self.adopt(&self.own.base, table, entries, law)
        self.order, self.most_bits = whole.modulus, whole.modulus.bit_length()
        self.shortcut = IN_SUBGROUP
        self.read_lattice(&self.own.lattices[0], whole)
        self.read_lattice(&self.own.lattices[1], of_subgroup)

    cdef int read_lattice(self, C.oef_lattice *target, lattice) except -1:
        if lattice.modulus != self.order or len(lattice.basis) != self.own.parts:
            raise ValueError("malformed lattice")
        target.part_bits, target.unsplit_bits = lattice.part_bits, lattice.unsplit_bits
        target.part_limbs, target.point = target.part_bits // 64 + 1, lattice.precision // 64
        target.fractions = self.hold(lattice.fractions, target.point + target.part_limbs)
        target.basis = self.hold([c for vector in lattice.basis for c in vector], target.part_limbs)
        return 0

    cdef const uint64_t *hold(self, numbers, int limbs) except NULL:
        """In two's complement, cut to that many words each."""
        cdef bytearray room = bytearray(8 * limbs * len(numbers))
        cdef int i
        modulus = 1 << <object>(64 * limbs)
        for i in range(len(numbers)):
            write_words(words_of(room) + i * limbs, limbs, numbers[i] % modulus)
        self.borrowed.append(room)
        return words_of(room)
