/* Running sums along many chains of packed points. Each chain has a lane, and all take a step together.
 * That is how one long running sum is taken too: once for the total of each chain, and then again from
 * the sum of the chains before it. */
#ifndef OEF_CHAINS_H
#define OEF_CHAINS_H

#include "group/block_law.h"

/* The `count` points, at least one, are cut into chains of `length`, of which the last may be shorter.
 * Each chain has a packed carry, to which its points are added in turn. Unless r is NULL, it takes each
 * sum on the way. */
oef_status oef_sum_chains(const oef_curve *, oef_word *r, oef_word *carries, const oef_word *points,
                          size_t count, size_t length, oef_poll *);

#endif
