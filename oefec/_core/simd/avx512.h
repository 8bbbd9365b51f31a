/* The vector interface on AVX-512 F, BW and DQ. With VECTOR_HAS_52 defined first, also on IFMA
 * and VNNI. */
#ifndef OEF_AVX512_H
#define OEF_AVX512_H

#ifdef OEF_EMULATE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#define VECTOR
#else
#include <immintrin.h>
#define VECTOR_SETTLE(v) __asm__("" : "+v"(v))
#ifndef __clang__
#define ADD_PRODUCT_REAL(sum, a, b) __asm__("vfmadd231pd %2, %1, %0" : "+v"(sum) : "v"(a), "vm"(b))
#endif
#ifdef VECTOR_HAS_52
#define VECTOR __attribute__((target("avx512f,avx512bw,avx512dq,avx512ifma,avx512vnni")))
#define ADD_PAIRS_16(sum, a, b) __asm__("vpdpwssd %2, %1, %0" : "+v"(sum) : "v"(a), "v"(b))
#else
#define VECTOR __attribute__((target("avx512f,avx512bw,avx512dq")))
#endif
#endif

#ifdef VECTOR_HAS_52
#define VECTOR_NAME "avx512-ifma"
#else
#define VECTOR_NAME "avx512"
#endif
#define REGISTER_BYTES 64
#include "simd/vector.h"

#define BITS(v) AS(__m512i, v)

INTRINSIC(min_16, __m512i, _mm512_min_epu16)
INTRINSIC(min_32, __m512i, _mm512_min_epu32)
INTRINSIC(mul_even_32, __m512i, _mm512_mul_epu32)
OPERATION(merge_16, (vec even, vec odd), _mm512_mask_blend_epi16(0xaaaaaaaa, BITS(even), BITS(odd)))
OPERATION(merge_32, (vec even, vec odd), _mm512_mask_blend_epi32(0xaaaa, BITS(even), BITS(odd)))
OPERATION(mul_add_real, (vec a, vec b, vec c), _mm512_fmadd_pd((__m512d)a, (__m512d)b, (__m512d)c))
OPERATION(load_repeated, (const void *quad), _mm512_broadcast_i64x4(_mm256_loadu_si256(quad)))

/* The upper or the lower quad of a, and then the lower one of b. */
OPERATION(join_quads, (vec a, const bool is_upper, vec b),
          is_upper ? SHUFFLE(a, b, 4, 5, 6, 7, 8, 9, 10, 11)
                   : SHUFFLE(a, b, 0, 1, 2, 3, 8, 9, 10, 11))

/* Each of two words in a whole quad. */
OPERATION(splat_quads, (const uint64_t *two),
          _mm512_permutexvar_epi64(_mm512_set_epi64(1, 1, 1, 1, 0, 0, 0, 0),
                                   _mm512_castsi128_si512(_mm_loadu_si128((const void *)two))))

VECTOR_TEMPLATE bool is_any(vec v) { return _mm512_test_epi64_mask(BITS(v), BITS(v)); }

VECTOR_TEMPLATE vec load_pieces(oef_word *const *sources) {
#define WITH_PIECE(v, i) _mm512_inserti32x4(v, _mm_loadu_si128((const void *)sources[i]), i)
    const __m512i first = _mm512_castsi128_si512(_mm_loadu_si128((const void *)sources[0]));
    return (vec)WITH_PIECE(WITH_PIECE(WITH_PIECE(first, 1), 2), 3);
}

VECTOR_TEMPLATE void store_pieces(oef_word *const *targets, vec v) {
#define STORE_PIECE(i) _mm_storeu_si128((void *)targets[i], _mm512_extracti32x4_epi32(BITS(v), i))
    STORE_PIECE(0), STORE_PIECE(1), STORE_PIECE(2), STORE_PIECE(3);
}

/* The last two add to `sum` the lower or the upper 52 bits of the product of the lower 52 bits of a
 * and b. SIMDe has none of these under its own name. */
#ifndef OEF_EMULATE
OPERATION(odd_32, (vec a), _mm512_movehdup_ps((__m512)a)) /* which is free with a load */
INTRINSIC(mul_high_16, __m512i, _mm512_mulhi_epu16)
INTRINSIC(mul_pairs_16, __m512i, _mm512_madd_epi16)
#ifdef VECTOR_HAS_52
OPERATION(add_low_52, (vec sum, vec a, vec b), _mm512_madd52lo_epu64(BITS(sum), BITS(a), BITS(b)))
OPERATION(add_high_52, (vec sum, vec a, vec b), _mm512_madd52hi_epu64(BITS(sum), BITS(a), BITS(b)))
#endif
#else
INTRINSIC(mul_pairs_16, __m512i, simde_mm512_madd_epi16)
OPERATION(odd_32, (vec a), a >> 32 | a >> 32 << 32)
OPERATION(mul_high_16, (vec a, vec b),
          merge_16(shift_down_32(mul_low_32(merge_16(a, zeros()), merge_16(b, zeros())), 16),
                   mul_low_32(shift_down_32(a, 16), shift_down_32(b, 16))))
static inline vec add_52(vec sum, vec a, vec b, int shift) {
    const uint64_t mask = UINT64_MAX >> 12;
    for (int i = 0; i < 8; i++)
        sum[i] += (uint64_t)((oef_u128)(a[i] & mask) * (b[i] & mask) >> shift) & mask;
    return sum;
}
OPERATION(add_low_52, (vec sum, vec a, vec b), add_52(sum, a, b, 0))
OPERATION(add_high_52, (vec sum, vec a, vec b), add_52(sum, a, b, 52))
#endif

#endif
