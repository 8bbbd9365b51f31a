/* The vector types and helpers that kernels are written with. This header has those that every CPU
 * runs, and each other header of the folder has those of one instruction set.
 *
 * The library is compiled for the basic instructions of its architecture, so that it loads on any
 * CPU. A function that uses more says so in a target attribute, and is reached only through a
 * field's table, after dispatch/ has found those instructions on this CPU. */
#ifndef OEF_SIMD_H
#define OEF_SIMD_H

#include "base/base.h"

/* Two words, low first, at any address of a word. */
typedef uint64_t oef_pair __attribute__((vector_size(16), aligned(8), may_alias));

/* The number of words is even. */
static inline void oef_xor(uint64_t *r, const uint64_t *a, const uint64_t *b, int words) {
    for (int i = 0; i < words; i += 2)
        *(oef_pair *)(r + i) = *(const oef_pair *)(a + i) ^ *(const oef_pair *)(b + i);
}

#endif
