# The exhaustive search behind A(L, m).


def count_matches(int m, bytes patterns not None, uint32_t first_block, uint32_t end_block):
    if not 1 <= m < 32:
        raise ValueError("the kernel covers columns of up to 31 bits")
    cdef bytearray scratch = bytearray(patterns)
    cdef uint32_t *words = <uint32_t *><char *>scratch
    cdef size_t count = len(patterns) // sizeof(uint32_t)
    cdef uint64_t total
    with nogil:
        total = C.oef_count_matches(m, words, count, first_block, end_block)
    return total
