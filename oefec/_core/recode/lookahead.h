/* The cyclic window with carries, which chooses the cover of each column by a look at the next.
 * Mirrors oefec.integers.recoding.lookahead. search/lookahead_tables.h builds the tables.
 *
 * Columns that are rotations or complements of one another form an orbit, and share their covers.
 * That keeps the tables small: 30 kB for m = 11, and 85 kB for m = 13. */
#ifndef OEF_LOOKAHEAD_H
#define OEF_LOOKAHEAD_H

#include "recode/digit_bytes.h"
#include "recode/recode.h"

#define OEF_LOOKAHEAD_DEGREE 15 /* so that the digits fit the lanes, and an orbit's number 11 bits */
#define OEF_CHOICES 16
#define OEF_USUAL_TERMS 3 /* so many of a cover are read with no branch on its length */

/* phi^i of a table entry, with a sign. Each signed entry has a row of these for i up to 2m, so that
 * rotating a term is adding to its number. Row 0 is zero, and fills up short covers. */
typedef struct {
    oef_bytes coefficients;
    oef_term term;
} oef_signed_pattern;

/* A number for each of the covers of an orbit's least column. An orbit has `width` + 1 of these.
 * The first holds what the covers add to the next column, and the others hold their terms. If
 * there are fewer covers, the spare places repeat the first carry. */
typedef uint16_t oef_per_cover[OEF_CHOICES];

/* A column is phi^turn of its orbit's least, or the complement of that. */
#define OEF_PLACE(orbit, is_complement, turn) ((orbit) << 5 | (is_complement) << 4 | (turn))

/* Fewer terms count first, and then more covers. The lowest bits are left for a cover's number. */
#define OEF_OUTLOOK(length, covers) (((length) * OEF_CHOICES + OEF_CHOICES - (covers)) * OEF_CHOICES)

typedef struct {
    uint16_t *places; /* of each of the 2^m columns */
    int16_t *outlook; /* of each; the lower, the better it is as the next column */
    oef_signed_pattern *patterns;
    oef_per_cover *choices;
    uint32_t width; /* the terms of the longest cover, and at least OEF_USUAL_TERMS */
} oef_lookahead_tables;

typedef struct {
    oef_recoder base;
    oef_ring ring;
    oef_trace trace;
    oef_lookahead_tables tables;
} oef_lookahead_recoder;

void oef_lookahead_recoder_init(oef_lookahead_recoder *, const oef_ring *, oef_trace,
                                const oef_lookahead_tables *);

#endif
