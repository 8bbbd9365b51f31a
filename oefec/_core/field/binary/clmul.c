/* GF(2^n) on the CPU's carry-less product: PCLMULQDQ on x86-64, and PMULL on arm64. Only the
 * functions marked here use it, so the library loads on any CPU. */
#include "field/binary/binary.h"

#if defined(__x86_64__) || defined(__aarch64__)

typedef uint64_t wide __attribute__((vector_size(16)));
#define ZERO ((wide){0, 0})
#define TEMPLATE OEF_TEMPLATE TARGET

#ifdef __x86_64__
#include <immintrin.h>

#define NAME "pclmul"
#define TARGET __attribute__((target("pclmul,ssse3")))

TEMPLATE wide times_low(wide a, wide b) {
    return (wide)_mm_clmulepi64_si128((__m128i)a, (__m128i)b, 0x00);
}
TEMPLATE wide times_high(wide a, wide b) {
    return (wide)_mm_clmulepi64_si128((__m128i)a, (__m128i)b, 0x11);
}
TEMPLATE wide straddle(wide a, wide b) { return (wide)_mm_alignr_epi8((__m128i)b, (__m128i)a, 8); }
TEMPLATE wide high_word(wide a) { return (wide)_mm_srli_si128((__m128i)a, 8); }
TEMPLATE wide top_bits(wide a, int count) {
    return (wide)_mm_srl_epi64((__m128i)a, _mm_cvtsi32_si128(64 - count));
}

#else
#include <arm_neon.h>

#define NAME "pmull"
#define TARGET

/* In assembly, since compilers disagree on how to enable the intrinsic for one function. */
#define PMULL(instruction)                                                                        \
    wide r;                                                                                       \
    __asm__(".arch_extension aes\n\t" instruction : "=w"(r) : "w"(a), "w"(b));                    \
    return r
TEMPLATE wide times_low(wide a, wide b) { PMULL("pmull %0.1q, %1.1d, %2.1d"); }
TEMPLATE wide times_high(wide a, wide b) { PMULL("pmull2 %0.1q, %1.2d, %2.2d"); }
TEMPLATE wide straddle(wide a, wide b) { return (wide)vextq_u64((uint64x2_t)a, (uint64x2_t)b, 1); }
TEMPLATE wide high_word(wide a) { return straddle(a, ZERO); }
TEMPLATE wide top_bits(wide a, int count) {
    return (wide)vshlq_u64((uint64x2_t)a, vdupq_n_s64(count - 64));
}
#endif

TEMPLATE wide load(const oef_word *a) { return *(const oef_pair *)a; }
TEMPLATE void store(oef_word *r, wide a) { *(oef_pair *)r = a; }
TEMPLATE wide spread_low(wide a) { return times_low(a, a); }
TEMPLATE wide spread_high(wide a) { return times_high(a, a); }
TEMPLATE void spread_twice(wide *low, wide *high, wide a, const bool is_high) {
    const wide once = is_high ? spread_high(a) : spread_low(a);
    *low = spread_low(once), *high = spread_high(once);
}
TEMPLATE wide times_sparse(wide a, const oef_gf2_sparse *b) { return times_low(a, b->word); }

/* a_i + a_j, in the half that holds a_i. */
TEMPLATE wide word_sum(const oef_word *a, const int i, const int j) {
    wide other = load(a + j / 2 * 2);
    return load(a + i / 2 * 2) ^ (i % 2 == j % 2 ? other : straddle(other, other));
}

/* Karatsuba on each pair of words, for W (W + 1) / 2 products:
 * a_i b_j + a_j b_i = (a_i + a_j)(b_i + b_j) + a_i b_i + a_j b_j. */
TEMPLATE void product(wide *terms, const oef_word *a, const oef_word *b, const int W) {
    wide diagonal = ZERO; /* term k takes the sum of a_i b_i over k - W < i <= k */
    OEF_UNROLL for (int i = 0; i < W; i++) {
        wide x = load(a + i / 2 * 2), y = load(b + i / 2 * 2);
        terms[i] = diagonal ^= i % 2 ? times_high(x, y) : times_low(x, y);
    }
    OEF_UNROLL for (int i = 0; i < W; i++) terms[W + i] = i < W - 1 ? diagonal ^ terms[i] : ZERO;
    OEF_UNROLL for (int i = 0; i < W; i++) {
        OEF_UNROLL for (int j = 0; j < W; j++) {
            if (j <= i) continue;
            wide x = word_sum(a, i, j), y = word_sum(b, i, j);
            terms[i + j] ^= i % 2 ? times_high(x, y) : times_low(x, y);
        }
    }
}

#include "field/binary/products.inc"
#include "field/binary/quadratic.inc"

bool oef_select_clmul(oef_field *F) {
    GF2(F)->quadratic = &quadratic_kernel;
    return select_kernel(F);
}

#ifdef __x86_64__
bool oef_select_clmul_avx(oef_field *F) {
    GF2(F)->quadratic = &quadratic_kernel_avx;
    return select_kernel(F);
}
#endif

#endif
