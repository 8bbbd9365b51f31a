/* The cyclic window: the columns of a base-phi expansion, each covered by rotated table entries. */
#ifndef OEF_CYCLIC_H
#define OEF_CYCLIC_H

#include "recode/recode.h"

#define OEF_MAX_COLUMNS 96 /* digits differ by less than 2^73, and carries add a few columns */

/* phi^rotation of a table entry, and the bits of a column that it covers. */
typedef struct {
    uint32_t bits, entry, rotation;
} oef_pattern;

/* Up to this degree the first pattern of every column is looked up rather than searched for. */
#define OEF_MEMO_DEGREE 13

/* A column is the sum of its terms and of `ones` (1, ..., 1). */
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
    uint16_t first_pattern[1 << OEF_MEMO_DEGREE];
} oef_cyclic_recoder;

/* For optimal covers, `covers` has an oef_cover for each column below 2^(m-1), `cover_stride` bytes
 * apart, whose terms number the patterns as search/columns.h does. Otherwise it is NULL, and the
 * patterns are in the order of the greedy cover, of which the last are the single bits. */
void oef_cyclic_recoder_init(oef_cyclic_recoder *, const oef_ring *, oef_trace, const oef_pattern *,
                             const char *covers, size_t cover_stride);

#endif
