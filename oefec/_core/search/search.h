/* The long searches: for A(L, m), for the trace of a curve, and in columns.h for covers.
 *
 * Each has a reference in Python, and gives the same answer. No other kernel calls them. */
#ifndef OEF_SEARCH_H
#define OEF_SEARCH_H

#include "group/group.h"

/* The exhaustive search behind A(L, m). Mirrors oefec.recoding.matches.
 *
 * The number of terms in the covers of the m-bit columns, m < 32, whose bits from the sixth up
 * lie in [first_block, end_block). The patterns are non-zero and in the order of the cover, and
 * are overwritten.
 *
 * A column and its complement have covers of one length, so the lighter is counted twice and the
 * heavier not at all: only the sum over all blocks has a meaning. */
uint64_t oef_count_matches(int m, uint32_t *patterns, size_t count, uint32_t first_block,
                           uint32_t end_block);

/* The quick case of oefec.curves.point_counting: one point that leaves one trace.
 *
 * The number of t with |t| <= bound and (q + 1 - t) P = 0, or 2 if there may be more than one.
 * *trace is the last of them. P is affine, and the bound is below 2^34. -1 if out of memory. */
int oef_fitting_traces(const oef_curve *, const oef_point *P, uint64_t q, uint64_t bound,
                       int64_t *trace);

#endif
