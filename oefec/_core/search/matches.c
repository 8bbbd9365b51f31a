/* Bit-sliced: plane i holds bit i of 64 consecutive columns, which are covered together. */
#include "search/search.h"

uint64_t oef_count_matches(int m, uint32_t *patterns, size_t count, uint32_t first_block,
                           uint32_t end_block) {
    uint64_t low_planes[6] = {0}, of_weight[7] = {0}, total = 0;
    for (unsigned low = 0; low < 64 && !(low >> m); low++) {
        of_weight[__builtin_popcount(low)] |= UINT64_C(1) << low;
        for (int i = 0; i < 6; i++) low_planes[i] |= (uint64_t)(low >> i & 1) << low;
    }
    /* Drop the patterns that need a bit which none of these columns has. */
    uint32_t present = 63;
    size_t kept = 0;
    for (uint32_t block = first_block; block < end_block; block++) present |= block << 6;
    for (size_t n = 0; n < count; n++) {
        patterns[kept] = patterns[n];
        kept += !(patterns[n] & ~present);
    }
    for (uint32_t block = first_block; block < end_block; block++) {
        uint64_t light = 0, balanced = 0, planes[32];
        for (int low = 0, high = __builtin_popcount(block); low <= 6; low++) {
            if (2 * (low + high) < m) light |= of_weight[low];
            if (2 * (low + high) == m) balanced |= of_weight[low];
        }
        uint32_t live = 0; /* the planes that are not empty */
        for (int i = 0; i < m; i++) {
            planes[i] = i < 6 ? low_planes[i] : -(uint64_t)(block >> (i - 6) & 1);
            planes[i] &= light | balanced;
            live |= (uint32_t)(planes[i] != 0) << i;
        }
        for (size_t n = 0; live && n < kept; n++) {
            if (patterns[n] & ~live) continue;
            uint64_t fits = UINT64_MAX;
            for (uint32_t bits = patterns[n]; bits; bits &= bits - 1)
                fits &= planes[__builtin_ctz(bits)];
            if (!fits) continue;
            total += (uint64_t)(__builtin_popcountll(fits) + __builtin_popcountll(fits & light));
            for (uint32_t bits = patterns[n]; bits; bits &= bits - 1)
                if (!(planes[__builtin_ctz(bits)] &= ~fits)) live ^= bits & -bits;
        }
    }
    return total;
}
