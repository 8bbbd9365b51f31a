# Python's integers to and from words, least significant first.
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t, uint64_t

cdef extern from *:
    """
    /* An int's own digits, where Cython knows their layout. Its methods take four times as long. */
    #if CYTHON_USE_PYLONG_INTERNALS
    #define OEF_HAS_DIGITS 1
    #define OEF_DIGIT_BITS PyLong_SHIFT
    #define oef_digit(k, i) __Pyx_PyLong_Digits(k)[i]
    #define oef_digit_count(k) __Pyx_PyLong_DigitCount(k)
    #define oef_is_negative(k) __Pyx_PyLong_IsNeg(k)
    #else
    #define OEF_HAS_DIGITS 0
    #define OEF_DIGIT_BITS 1
    #define oef_digit(k, i) 0
    #define oef_digit_count(k) 0
    #define oef_is_negative(k) 0
    #endif
    """
    bint OEF_HAS_DIGITS
    int OEF_DIGIT_BITS
    uint64_t oef_digit(object, Py_ssize_t)
    Py_ssize_t oef_digit_count(object)
    bint oef_is_negative(object)
    int __builtin_clzll(uint64_t)


cdef inline size_t bit_length(k) except? 0:
    if not OEF_HAS_DIGITS or type(k) is not int:
        return k.bit_length()
    cdef Py_ssize_t top = oef_digit_count(k) - 1
    return 0 if top < 0 else top * OEF_DIGIT_BITS + 64 - __builtin_clzll(oef_digit(k, top))


def most_bits(list numbers not None):
    """The longest bit length, or None unless all are of the type int itself."""
    cdef size_t most = 0
    for k in numbers:
        if type(k) is not int:
            return None
        most = max(most, bit_length(k))
    return most


cdef bytes read_scalar(C.oef_scalar *scalar, k):
    """Fills in `scalar`, which stays valid as long as the result."""
    scalar.bits = bit_length(k)
    cdef size_t words = scalar.bits // 64 + 2, filled = 0
    cdef bytes result
    if not OEF_HAS_DIGITS or type(k) is not int:
        scalar.negative, result = k < 0, abs(k).to_bytes(8 * words, "little")
        scalar.bytes = <const uint8_t *>result
        return result
    result = PyBytes_FromStringAndSize(NULL, 8 * words)
    cdef uint8_t *target = <uint8_t *>PyBytes_AS_STRING(result)
    cdef uint64_t word = 0, digit
    cdef int held = 0
    cdef Py_ssize_t i
    scalar.negative, scalar.bytes = oef_is_negative(k), target
    for i in range(oef_digit_count(k)):
        digit = oef_digit(k, i)
        word |= digit << held
        held += OEF_DIGIT_BITS
        if held >= 64:
            C.oef_store_word(target + 8 * filled, word)
            held -= 64
            word, filled = digit >> OEF_DIGIT_BITS - held, filled + 1
    while filled < words:
        C.oef_store_word(target + 8 * filled, word)
        word, filled = 0, filled + 1
    return result


cdef int write_words(uint64_t *words, int count, number) except -1:
    """Raises OverflowError if the number does not fit."""
    if count == 1:
        words[0] = number
        return 0
    cdef bytes data = number.to_bytes(8 * count, "little")
    cdef const uint8_t *source = <const uint8_t *>data
    cdef int i
    for i in range(count):
        words[i] = C.oef_load_word(source + 8 * i)
    return 0


cdef object read_words(const uint64_t *words, int count):
    if count == 1:
        return words[0]
    cdef uint8_t[8 * C.OEF_MAX_WORDS] data
    cdef int i
    for i in range(count):
        C.oef_store_word(data + 8 * i, words[i])
    return int.from_bytes((<char *>data)[:8 * count], "little")


cdef inline int write_residue(FieldKernel kernel, uint64_t *words, number) except -1:
    """Any integer modulo p, on as many words as p."""
    cdef int limbs = kernel.c.prime.limbs
    if limbs == 1 and OEF_HAS_DIGITS and bit_length(number) <= 64 and not oef_is_negative(number):
        words[0] = number
        if words[0] < kernel.c.p:
            return 0
    return write_words(words, limbs, number % kernel.p)


def passes_base_2(n):
    """Whether n is a strong probable prime to that base; None unless it is odd, of 2 to 5 words."""
    cdef uint64_t[5] words
    cdef int limbs = (n.bit_length() + 63) // 64
    if not 2 <= limbs <= 5 or n < 0 or n % 2 == 0:
        return None
    write_words(words, limbs, n)
    return C.oef_passes_base_2(words, limbs)
