/* The long searches: for A(L, m), for a curve's trace, for a logarithm, and in columns.h for covers.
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
 * *trace is the last of them. P is affine, and the bound is below 2^34. -1 if out of memory.
 * `units` is q - 1, which fits a word also for q = 2^64. */
int oef_fitting_traces(const oef_curve *, const oef_point *P, uint64_t units, uint64_t bound,
                       int64_t *trace);

/* Pollard's rho for the logarithm of Q to the base P, whose order is an odd prime. Mirrors the walks
 * of oefec.theory.rho. */
#define OEF_WALK_ROUNDS 32

typedef struct {
    uint64_t a, b;         /* its point is a P + b Q */
    uint64_t first, least; /* of the keys that it has met in this call */
    uint64_t last, before; /* its two latest keys, which show the commonest cycle at once */
    bool is_trapped;       /* it has come back to the first */
} oef_walker;

typedef struct {
    uint64_t key, a, b;
} oef_landmark;

typedef struct {
    const oef_curve *curve;
    uint64_t order;
    uint64_t rarity; /* a landmark's key has none of these bits, which lie below 2^24 */
    int conjugates;  /* a class is +-phi^i X for each i below this */
    size_t choices;  /* up to 2^16; each has 2 * conjugates packed steps, and their logarithms */
    const oef_word *steps;
    const uint64_t *multiples;
    size_t count; /* of walkers, and of their packed points */
    oef_walker *walkers;
    oef_word *points;
} oef_walks;

/* Takes OEF_WALK_ROUNDS steps with each walker. Every step may find a landmark. */
oef_status oef_walk(const oef_walks *, oef_landmark *landmarks, size_t *found);

#endif
