# Exponents, prepared for an algorithm.

cdef dict POWER_ALGORITHMS = read_names(C.oef_power_algorithms)


@cython.final
cdef class Exponent:
    """A number in [0, p^m) for one kernel; for "frobenius-fixed", e0 + e1 p."""

    cdef C.oef_exponent c

    def __cinit__(self, FieldKernel kernel not None, number, str algorithm):
        self.c.algorithm = POWER_ALGORITHMS[algorithm]
        cdef int limbs = kernel.c.prime.limbs
        if self.c.algorithm == C.OEF_BINARY or self.c.algorithm == C.OEF_SQUARE_AND_MULTIPLY:
            self.c.parts, self.c.bits = 1, number.bit_length()
            write_words(self.c.words, min(<int>self.c.bits // 64 + 1, C.OEF_MAX_WORDS), number)
            return
        if kernel.is_binary:
            raise ValueError("the kernel takes base-p digits for odd p")
        self.c.parts = kernel.c.degree if self.c.algorithm == C.OEF_BY_FROBENIUS else 2
        self.c.bits = kernel.c.prime.bits
        cdef uint64_t[C.OEF_MAX_WORDS] words
        cdef int length = (self.c.parts * kernel.c.prime.bits + 63) // 64
        write_words(words, length, number)
        C.oef_take_digits(&kernel.c.prime, self.c.words, self.c.parts, words, length)
        while self.c.algorithm == C.OEF_BY_FROBENIUS and self.c.parts > 1 and C.oef_words_are_zero(
            self.c.words + (self.c.parts - 1) * limbs, limbs
        ):
            self.c.parts -= 1


cdef inline const C.oef_exponent *exponent_or_null(Exponent u) noexcept:
    return NULL if u is None else &u.c
