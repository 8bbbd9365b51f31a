# Covers of columns. A term is its number in columns.h.

from libc.stdint cimport int8_t, uint16_t


@cython.final
cdef class ColumnKernel:
    """Has the interface of oefec.integers.recoding.covers.CoverSearch."""

    cdef C.oef_columns c

    def __cinit__(self, entries):
        cdef int m = len(entries[0]), count = len(entries), u, i
        cdef int8_t[C.OEF_COLUMN_DEGREE * C.OEF_COLUMN_ENTRIES] flat
        if not 2 <= m <= C.OEF_COLUMN_DEGREE or count > C.OEF_COLUMN_ENTRIES:
            raise ValueError("the table is too large for the kernel")
        for u in range(count):
            entry = entries[u]
            for i in range(m):
                flat[u * m + i] = entry[i]
                if not -1 <= flat[u * m + i] <= 1 or (not u and flat[i] != (i == 0)):
                    raise ValueError("malformed table")
        check(C.oef_columns_init(&self.c, m, flat, count))

    def __dealloc__(self):
        C.oef_columns_free(&self.c)

    def parity_total(self):
        cdef uint64_t total = 0
        for i in range(self.c.orbit_count):
            total += self.c.orbits[i].size * self.c.distance[self.c.orbits[i].least]
        return total

    def shortest(self, uint32_t column):
        cdef uint16_t[C.OEF_COLUMN_DEGREE] terms
        cdef C.oef_poll poll
        cdef int length
        if column >> self.c.m - 1:
            raise ValueError("the column is not normalised")
        check(C.oef_columns_index(&self.c))
        with Watch.over(&poll, "Covering"), nogil:
            length = C.oef_shortest_cover(&self.c, terms, column, &poll)
        return [terms[i] for i in range(length)]

    def total(self, uint64_t cutoff):
        cdef C.oef_poll poll
        cdef C.oef_status status
        cdef uint64_t total
        check(C.oef_columns_index(&self.c))
        with Watch.over(&poll, "Covering"), nogil:
            status = C.oef_total_length(&self.c, &total, cutoff, &poll)
        check(status)
        return total

    def search(self, digits, int beam):
        cdef C.oef_i128[C.OEF_COLUMN_DEGREE] values
        cdef C.oef_column_sum[C.OEF_MAX_COLUMNS] columns
        cdef C.oef_status status
        cdef int count, i
        if len(digits) != self.c.m or not 0 < beam <= C.OEF_MAX_BEAM:
            raise ValueError("malformed search")
        for i in range(self.c.m):
            high, low = divmod(digits[i] - digits[self.c.m - 1], 2**32)
            if high.bit_length() > 42:
                raise ValueError("the digits are too long")
            values[i] = <C.oef_i128><int64_t>high * 65536 * 65536 + <uint32_t>low
        with nogil:
            status = C.oef_search_columns(&self.c, columns, &count, values, beam)
        check(status)
        return [[columns[j].terms[i] for i in range(columns[j].length)] for j in range(count)]
