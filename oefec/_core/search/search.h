/* The exhaustive search behind A(L, m). Mirrors oefec.recoding.matches. */
#ifndef OEF_MATCHES_H
#define OEF_MATCHES_H

#include "base/base.h"

/* The number of terms in the covers of the m-bit columns, m < 32, whose bits from the sixth up
 * lie in [first_block, end_block). The patterns are non-zero and in the order of the cover, and
 * are overwritten.
 *
 * A column and its complement have covers of one length, so the lighter is counted twice and the
 * heavier not at all: only the sum over all blocks has a meaning. */
uint64_t oef_count_matches(int m, uint32_t *patterns, size_t count, uint32_t first_block,
                           uint32_t end_block);

#endif
