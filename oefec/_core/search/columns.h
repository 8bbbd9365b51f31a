/* Covers of a column by the rotated entries of a table, whose coefficients are -1, 0 and 1. Mirrors
 * oefec/integers/recoding/covers.py and carries.py.
 *
 * Vectors are taken modulo (1, ..., 1), and so normalised to end in 0. A parity class is then a
 * column below 2^(m-1). Pattern u m + i is phi^i of entry u, and term 2 p + s is (-1)^s pattern p. */
#ifndef OEF_COLUMNS_H
#define OEF_COLUMNS_H

#include "recode/cyclic.h"

#define OEF_MAX_BEAM 256

typedef int16_t oef_coefficients[24]; /* zero from m on */

typedef struct {
    uint32_t parity;
    int last; /* the coefficient that normalising took from all */
    oef_coefficients coefficients;
} oef_column_pattern;

typedef struct {
    uint32_t least, size; /* of the parity classes that are rotations of one another */
} oef_orbit;

typedef struct {
    int m, count;
    oef_column_pattern *patterns;
    uint8_t *distance; /* for each parity class, the fewest patterns that add up to it */
    oef_orbit *orbits;
    uint32_t orbit_count;

    /* From oef_columns_index. */
    oef_u128 *values; /* of each term, in base 2^7 */
    uint32_t *pairs;  /* a hash table of the sums of two terms */
    int pair_bits;
} oef_columns;

/* Entry 0 is 1. Call oef_columns_free afterwards, also on failure. */
oef_status oef_columns_init(oef_columns *, int m, const int8_t *entries, int count);
void oef_columns_free(oef_columns *);

/* Prepares for the next three. */
oef_status oef_columns_index(oef_columns *);

/* The first of the shortest lists of terms whose sum is this column below 2^(m-1). Returns its
 * length, at most m / 2, or -1 if interrupted. */
int oef_shortest_cover(const oef_columns *, uint16_t *terms, uint32_t column, oef_poll *);

/* The sum of those lengths over all such columns, or, once that is known to be above `cutoff`, a
 * lower bound that is. */
oef_status oef_total_length(const oef_columns *, uint64_t *total, uint64_t cutoff, oef_poll *);

/* The cover of each column below 2^(m-1), `*stride` bytes apart: the shortest one of the least
 * column of its orbit, rotated. The caller frees them. */
oef_status oef_all_covers(const oef_columns *, char **covers, size_t *stride, oef_poll *);

typedef struct {
    uint16_t length, terms[OEF_COLUMN_DEGREE];
} oef_column_sum;

/* A beam search for columns whose sum, column j taken 2^j times, is the digits. Those differ by
 * less than 2^73, and the last is 0. */
oef_status oef_search_columns(const oef_columns *, oef_column_sum *columns, int *count,
                              const oef_i128 *digits, int beam);

/* A rotation by one place. If it had to complement the class, it flips *negative. */
static inline uint32_t oef_next_rotation(uint32_t column, int m, bool *negative) {
    const bool overflows = column >> (m - 2) & 1;
    *negative ^= overflows;
    return column << 1 ^ (overflows ? UINT32_MAX >> (32 - m) : 0);
}

#endif
