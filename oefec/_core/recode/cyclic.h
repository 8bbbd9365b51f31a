/* The cyclic window: the columns of a base-phi expansion, each covered by rotated table entries. */
#ifndef OEF_CYCLIC_H
#define OEF_CYCLIC_H

#include "recode/digit_bytes.h"
#include "recode/recode.h"

/* phi^rotation of a table entry, and the bits of a column that it covers. */
typedef struct {
    uint32_t bits, entry, rotation;
} oef_pattern;

/* Up to this degree the first pattern of every column is looked up rather than searched for. */
#define OEF_MEMO_DEGREE 13

/* The limits of optimal covers, which search/columns.h finds. */
#define OEF_COLUMN_DEGREE 19  /* so that 7 bits for each of m - 1 coefficients fit two words */
#define OEF_COLUMN_ENTRIES 65 /* so that a term fits 12 bits */

/* A column is the sum of its terms and of `ones` (1, ..., 1). The room behind its terms is zero. */
typedef struct {
    uint8_t length;
    int8_t ones;
    uint16_t terms[];
} oef_cover;

typedef struct {
    oef_recoder base;
    oef_ring ring;
    oef_trace trace;
    const oef_pattern *patterns;
    const char *covers;
    size_t cover_stride;
    union {
        uint16_t first_pattern[1 << OEF_MEMO_DEGREE];               /* for greedy covers */
        oef_term terms[2 * OEF_COLUMN_DEGREE * OEF_COLUMN_ENTRIES]; /* for optimal ones */
    };
} oef_cyclic_recoder;

/* The patterns are in the order of the greedy cover, and the last are the single bits. They are NULL
 * if optimal covers follow. */
void oef_cyclic_recoder_init(oef_cyclic_recoder *, const oef_ring *, oef_trace, const oef_pattern *);

/* For a recoder that has its `entry`. `covers` has an oef_cover for each column below 2^(m-1),
 * `stride` bytes apart, whose terms number so many patterns as search/columns.h does. */
void oef_take_optimal_covers(oef_cyclic_recoder *, int patterns, const char *covers, size_t stride);

#endif
