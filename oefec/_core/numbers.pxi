# Python's non-negative integers to and from words, least significant first.
from libc.stdint cimport uint8_t, uint64_t


cdef inline uint64_t half_word(const uint8_t *b) noexcept:
    """Compilers see one load in this."""
    return b[0] | <uint64_t>b[1] << 8 | <uint64_t>b[2] << 16 | <uint64_t>b[3] << 24


cdef int write_words(uint64_t *words, int count, number) except -1:
    """Raises OverflowError if the number does not fit."""
    if count == 1:
        words[0] = number
        return 0
    cdef bytes data = number.to_bytes(8 * count, "little")
    cdef const uint8_t *source = <const uint8_t *>data
    cdef int i
    for i in range(count):
        words[i] = half_word(source + 8 * i) | half_word(source + 8 * i + 4) << 32
    return 0


cdef object read_words(const uint64_t *words, int count):
    if count == 1:
        return words[0]
    cdef char[8 * C.OEF_MAX_LIMBS] data
    cdef int i
    for i in range(8 * count):
        data[i] = <char>(words[i // 8] >> 8 * (i % 8))
    return int.from_bytes(data[:8 * count], "little")


cdef int write_digits(FieldKernel kernel, uint64_t *digits, int count, number) except -1:
    """The lowest base-p digits of a number below p^count, each on as many words as p."""
    cdef uint64_t[C.OEF_MAX_DEGREE] words
    cdef int limbs = kernel.c.prime.limbs, length = (count * kernel.c.prime.bits + 63) // 64, i
    if limbs == 1:
        write_words(words, length, number)
        C.oef_prime_digits(&kernel.c.prime, digits, count, words, length)
    else:
        for i in range(count):
            number, digit = divmod(number, kernel.p)
            write_words(digits + i * limbs, limbs, digit)
    return 0
