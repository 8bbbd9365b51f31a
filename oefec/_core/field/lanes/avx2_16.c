/* The AVX2 kernel for odd p < 2^16: sixteen 16-bit lanes a vector, multiplied and added in pairs
 * by VPMADDWD, which reads them as signed. */
#include "field/lanes/lanes.h"
#ifdef __x86_64__
#include "field/lanes/sums_avx2.h"

#define LANE_BITS 16
#define LANE_OP(name) _mm256_##name##16
#define SUM_OP(name) _mm256_##name##32
#define SELECT oef_select_avx2_16
#define KERNEL_NAME "avx2-16"
#define PRIME_DEGREES(X) X(11) X(13)
#define LONG_PRIME_DEGREES(X) X(17) X(19)
#define LARGEST_FACTOR INT16_MAX
/* Factors are at most min(p, 2^15) in size, so the upper half of a pair of products is at least
 * -p - 1. A sum has at most 17 pairs, and a Montgomery step subtracts less than p. */
#define BIAS_IN_P 19

/* Lanes from 2^15 up lose p. None becomes -2^15, so a pair of products cannot overflow. */
AVX2_TEMPLATE vec as_factor(const oef_field *F, vec a, const bool wide) {
    if (!wide) return a;
    return _mm256_sub_epi16(a, _mm256_and_si256(_mm256_srai_epi16(a, 15), load(WORD(F)->splat.p)));
}

AVX2_TEMPLATE void accumulate(accumulator *sum, vec a, vec b, const bool first, const bool wide) {
    vec products = _mm256_madd_epi16(a, b), upper = _mm256_srai_epi32(products, 16);
    sum->wrapped = first ? products : _mm256_add_epi32(sum->wrapped, products);
    if (wide) sum->upper = first ? upper : _mm256_add_epi32(sum->upper, upper);
    OEF_SETTLE(sum->wrapped);
    if (wide) OEF_SETTLE(sum->upper);
}

/* Folding would come after every pair, and cost as much as a wide sum. */
#define CAN_FOLD false
#define needs_room(F, terms, wide) false
#define make_room(F, sum) ((void)0)

AVX2_TEMPLATE vec upper_halves(vec even, vec odd) {
    return _mm256_blend_epi16(_mm256_srli_epi32(even, 16), odd, 0xaa);
}

/* The upper half of the multiple of p, below p * 2^16, that ends in these lanes. */
AVX2_TEMPLATE vec cancel_lanes(const oef_field *F, vec lower) {
    return _mm256_mulhi_epu16(_mm256_mullo_epi16(lower, load(WORD(F)->splat.p_inverse)),
                              load(WORD(F)->splat.p));
}

/* The same for the lower halves of sums: in the lanes of one sum, and packed for two. */
AVX2_TEMPLATE vec cancel_sum(const oef_field *F, vec sum) {
    return _mm256_blend_epi16(cancel_lanes(F, sum), _mm256_setzero_si256(), 0xaa);
}

AVX2_TEMPLATE vec cancel_sums(const oef_field *F, vec even, vec odd) {
    return cancel_lanes(F, _mm256_blend_epi16(even, _mm256_slli_epi32(odd, 16), 0xaa));
}

/* The upper halves of the sums less those. */
AVX2_TEMPLATE vec cancelled_sums(const oef_field *F, vec even, vec odd) {
    return _mm256_sub_epi16(upper_halves(even, odd), cancel_sums(F, even, odd));
}

/* The upper halves of a * c->scaled, and of its matching multiple of p. */
AVX2_TEMPLATE void scaled_halves(const oef_field *F, const oef_constant *c, vec a, vec *product,
                                 vec *cancelled, const bool uniform) {
    (void)uniform;
    *product = _mm256_mulhi_epu16(a, load(c->scaled));
    *cancelled = _mm256_mulhi_epu16(_mm256_mullo_epi16(a, load(c->over_p)),
                                    load(WORD(F)->splat.p));
}

AVX2_TEMPLATE vec with_first_lane(vec a, vec first) {
    return _mm256_blend_epi32(a, _mm256_blend_epi16(a, first, 1), 1);
}

/* What `accumulate` takes for the even or the odd elements of two rows: their lanes in pairs. */
AVX2_TEMPLATE vec block_factor(vec first, vec second, const bool odd) {
    return odd ? upper_halves(first, second)
               : _mm256_blend_epi16(first, _mm256_slli_epi32(second, 16), 0xaa);
}

/* Swaps neighbours: a pair of ascending coefficients meets a pair of descending lanes. */
AVX2_TEMPLATE vec arrange(vec lanes) {
    return _mm256_shuffle_epi8(lanes, _mm256_setr_epi8(
        2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13,
        2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13));
}

/* (a_i, a_(i+1)) in each pair of lanes, for -1 <= i < m, with zero outside the element. */
AVX2_TEMPLATE vec coefficient_pair(const oef_word *a, const int i, const int m) {
    if (i < 0) return _mm256_slli_epi32(broadcast_32(a, 0), 16);
    if (i + 1 == m && m % 16 == 0) return _mm256_srli_epi32(broadcast_32(a, 2 * (i - 1)), 16);
    return broadcast_32(a, 2 * i);
}

/* Output lane l is the sum of a_i * lanes[first + l - i]. One window serves both parities. */
AVX2_TEMPLATE void toeplitz(const oef_field *F, sums *out, const oef_word *a, const vec *lanes,
                            const int first, const int m, const bool wide) {
    (void)F;
    OEF_UNROLL for (int i = 0; i <= m; i += 2) {
        vec pairs = window(lanes, 2 * (first - i));
        accumulate(&out->even, coefficient_pair(a, i - 1, m), pairs, !i, wide);
        if (i < m) accumulate(&out->odd, coefficient_pair(a, i, m), pairs, !i, wide);
    }
}

#include "field/lanes/avx2.inc"
#endif
