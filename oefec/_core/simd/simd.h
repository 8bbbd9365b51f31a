/* Vectors. vector.h is the one interface of the lane kernels, and avx2.h, avx512.h, neon.h and
 * portable.h are its forms. A file includes one form, and then the kernels that it builds.
 *
 * The library is compiled for the basic instructions of its architecture, so that it loads on any
 * CPU. A function that uses more says so in a target attribute, and is reached only through a
 * field's table, after dispatch/ has found those instructions on this CPU.
 *
 * With -DOEF_EMULATE the AVX-512 and NEON forms run on the SIMDe library, so that any machine can
 * test them. */
#ifndef OEF_SIMD_H
#define OEF_SIMD_H

#include "base/base.h"

#ifdef __x86_64__
#define OEF_BUILDS_AVX2
#endif
#if defined(__x86_64__) || defined(OEF_EMULATE)
#define OEF_BUILDS_AVX512
#endif
#if (defined(__aarch64__) && !defined(__AARCH64EB__)) || defined(OEF_EMULATE)
#define OEF_BUILDS_NEON
#endif

/* Two words, low first, at any address of a word. */
typedef uint64_t oef_pair __attribute__((vector_size(16), aligned(8), may_alias));

/* The number of words is even. */
static inline void oef_xor(uint64_t *r, const uint64_t *a, const uint64_t *b, int words) {
    for (int i = 0; i < words; i += 2)
        *(oef_pair *)(r + i) = *(const oef_pair *)(a + i) ^ *(const oef_pair *)(b + i);
}

#endif
