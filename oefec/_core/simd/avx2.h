/* The vector interface on AVX2, with FMA. */
#ifndef OEF_AVX2_H
#define OEF_AVX2_H

#include <immintrin.h>

#define VECTOR_NAME "avx2"
#define REGISTER_BYTES 32
#define VECTOR __attribute__((target("avx2,fma")))
#define VECTOR_SPREADS
#define VECTOR_SETTLE(v) __asm__("" : "+x"(v))
#ifndef __clang__
#define ADD_PRODUCT_REAL(sum, a, b) __asm__("vfmadd231pd %2, %1, %0" : "+x"(sum) : "x"(a), "xm"(b))
#endif
#include "simd/vector.h"

#define BITS(v) AS(__m256i, v)

INTRINSIC(min_16, __m256i, _mm256_min_epu16)
INTRINSIC(min_32, __m256i, _mm256_min_epu32)
INTRINSIC(mul_even_32, __m256i, _mm256_mul_epu32)
INTRINSIC(mul_high_16, __m256i, _mm256_mulhi_epu16)
INTRINSIC(mul_pairs_16, __m256i, _mm256_madd_epi16)
INTRINSIC(pick_32, __m256i, _mm256_permutevar8x32_epi32)
OPERATION(merge_16, (vec even, vec odd), _mm256_blend_epi16(BITS(even), BITS(odd), 0xaa))
OPERATION(merge_32, (vec even, vec odd), _mm256_blend_epi32(BITS(even), BITS(odd), 0xaa))
OPERATION(merge_halves, (vec low, vec high), _mm256_blend_epi32(BITS(low), BITS(high), 0xf0))
OPERATION(with_first_32, (vec lanes, vec first), _mm256_blend_epi32(BITS(lanes), BITS(first), 1))
OPERATION(odd_32, (vec a), _mm256_movehdup_ps((__m256)a)) /* which is free with a load */
OPERATION(mul_add_real, (vec a, vec b, vec c), _mm256_fmadd_pd((__m256d)a, (__m256d)b, (__m256d)c))
OPERATION(swap_pairs_16, (vec a), _mm256_shuffle_epi8(BITS(a), _mm256_setr_epi8(
    2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13,
    2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13)))

VECTOR_TEMPLATE bool is_any(vec v) { return !_mm256_testz_si256(BITS(v), BITS(v)); }

VECTOR_TEMPLATE vec load_pieces(oef_word *const *sources) {
    const __m256i low = _mm256_castsi128_si256(_mm_loadu_si128((const void *)sources[0]));
    return (vec)_mm256_inserti128_si256(low, _mm_loadu_si128((const void *)sources[1]), 1);
}

VECTOR_TEMPLATE void store_pieces(oef_word *const *targets, vec v) {
    _mm_storeu_si128((void *)targets[0], _mm256_castsi256_si128(BITS(v)));
    _mm_storeu_si128((void *)targets[1], _mm256_extracti128_si256(BITS(v), 1));
}

VECTOR_TEMPLATE vec window(const vec *vectors, const int byte) {
    const vec *first = vectors + byte / 32;
    if (byte % 32 == 0) return first[0];
    const __m256i middle = _mm256_permute2x128_si256(BITS(first[0]), BITS(first[1]), 0x21);
    const __m256i low = byte % 32 < 16 ? BITS(first[0]) : middle;
    const __m256i high = byte % 32 < 16 ? middle : BITS(first[1]);
#define FROM(offset) case offset: return (vec)_mm256_alignr_epi8(high, low, offset);
    switch (byte % 16) { FROM(2) FROM(4) FROM(6) FROM(8) FROM(10) FROM(12) FROM(14) }
    return (vec)low;
}

#endif
