# The recoders of Lim and Lee's comb, and of the methods of Lee, Chee, Hwang and Ryou.

cdef dict COMB_RECODINGS = read_names(C.oef_comb_recodings)
cdef dict BASE_PHI_METHODS = read_names(C.oef_base_phi_methods)


@cython.final
cdef class CombRecoder(Recoder):
    cdef C.oef_comb_recoder own

    def __cinit__(self, Program table not None, bytes entries not None, law, Program trace not None,
                  uint32_t trace_register, Ring ring not None, bytes sizes not None, str recoding):
        is_too_wide = recoding == "greedy" and len(sizes) > C.OEF_MAX_GREEDY_GROUPS
        if sum(sizes) != ring.c.m or 0 in sizes or max(sizes) > C.OEF_MAX_GROUP or is_too_wide:
            raise ValueError("malformed comb")
        C.oef_comb_recoder_init(&self.own, &ring.c, C.oef_trace(trace.c, trace_register),
                                COMB_RECODINGS[recoding], <const uint8_t *>sizes, len(sizes))
        self.adopt(&self.own.base, table, entries, law)
        self.borrowed += [trace, ring, sizes]
        self.order, self.most_bits = ring.order, ring.order_bits


@cython.final
cdef class Modulus:
    """As remainder.h has it, for the scalars that the ring takes. The numerators are those of f_0
    and f_1, and the basis is four coordinates."""

    cdef C.oef_modulus c
    cdef bytearray room

    def __cinit__(self, Ring ring not None, norm, list numerators not None, list basis not None):
        longest = max([n.bit_length() for n in (ring.c.q, *basis)]) + 1
        cdef int limbs = (longest + C.OEF_HEADROOM) // 64 + 1, i
        cdef int places = (norm.bit_length() + ring.order_bits + 2) // 64 + 1
        cdef int length = places + limbs
        if limbs > C.OEF_PAIR_LIMBS or places > C.OEF_MAX_PLACES:
            raise ValueError("the modulus is too large for the kernel")
        self.room = bytearray(8 * (3 * length + 4 * limbs))
        cdef uint64_t *words = words_of(self.room)
        self.c = C.oef_modulus(limbs, places, words, words + 3 * length)
        quarters = [4 * numerators[0], 4 * numerators[1], 2 * norm + 1]
        for i in range(3):
            write_signed(words + i * length, length, (quarters[i] << 64 * places) // (4 * norm))
        for i in range(4):
            write_signed(words + 3 * length + i * limbs, limbs, basis[i])


cdef int write_signed(uint64_t *words, int count, number) except -1:
    """Modulo 2^(64 count)."""
    return write_words(words, count, number % (<object>1 << 64 * count))


@cython.final
cdef class BasePhiRecoder(Recoder):
    cdef C.oef_base_phi_recoder own

    def __cinit__(self, Program trace not None, uint32_t trace_register, law, Ring ring not None,
                  Modulus for_any not None, Modulus for_trace_zero not None, str method,
                  int width, bint wraps):
        """The width is 0 for a method that has none."""
        cdef bint enumerates = method in ("mueller", "cheon")
        if not 0 <= width <= 16 or (enumerates and ring.c.q >> 31):
            raise ValueError("the table is too large for the kernel")
        self.own.method, self.own.width, self.own.wraps = BASE_PHI_METHODS[method], width, wraps
        self.own.ring, self.own.trace = ring.c, C.oef_trace(trace.c, trace_register)
        self.own.moduli[0], self.own.moduli[1] = for_any.c, for_trace_zero.c
        registers = max(C.oef_base_phi_recoder_init(&self.own), trace.registers)
        self.adopt(&self.own.base, Program(trace.curve, b"", registers), b"", law)
        self.borrowed += [trace, ring, for_any, for_trace_zero]
        self.order, self.most_bits = ring.order, ring.order_bits
        self.steps = ring.c.q // 2 if enumerates else 1 << width
