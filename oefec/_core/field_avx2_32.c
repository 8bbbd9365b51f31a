/* The AVX2 kernel for odd p < 2^32: eight 32-bit lanes a vector, multiplied by VPMULUDQ. */
#include "field.h"
#ifdef __x86_64__
#include "avx2.h"

#define LANE_BITS 32
#define LANE_OP(name) _mm256_##name##32
#define SUM_OP(name) _mm256_##name##64
#define SELECT oef_select_avx2_32
#define KERNEL_NAME "avx2-32"
#define LARGEST_FACTOR UINT32_MAX
/* The upper halves are not negative, and a Montgomery step subtracts less than p. */
#define BIAS_IN_P 1

AVX2_TEMPLATE vec as_factor(const oef_field *F, vec a, const bool wide) {
    (void)F, (void)wide;
    return a;
}

AVX2_TEMPLATE void accumulate(accumulator *sum, vec a, vec b, const bool wide) {
    vec product = _mm256_mul_epu32(a, b);
    sum->wrapped = _mm256_add_epi64(sum->wrapped, product);
    if (wide) sum->upper = _mm256_add_epi64(sum->upper, _mm256_srli_epi64(product, 32));
}

AVX2_TEMPLATE vec odd_lanes(vec a) { return _mm256_shuffle_epi32(a, 0xf5); }

AVX2_TEMPLATE vec upper_halves(vec even, vec odd) {
    return _mm256_blend_epi32(odd_lanes(even), odd, 0xaa);
}

/* The multiple of p, below p * 2^32, that has the same lower half as the sum. */
AVX2_TEMPLATE vec matching_multiple(const oef_field *F, vec sum) {
    return _mm256_mul_epu32(_mm256_mul_epu32(sum, load(F->splat.p_inverse)), load(F->splat.p));
}

/* The upper half of that multiple: in the lanes of the sum, and packed for two sums. */
AVX2_TEMPLATE vec cancel_sum(const oef_field *F, vec sum) {
    return _mm256_srli_epi64(matching_multiple(F, sum), 32);
}

AVX2_TEMPLATE vec cancel_sums(const oef_field *F, vec even, vec odd) {
    return upper_halves(matching_multiple(F, even), matching_multiple(F, odd));
}

/* The upper halves of a * c->scaled, and of its matching multiple. */
AVX2_TEMPLATE void scaled_halves(const oef_field *F, const oef_constant *c, vec a, vec *product,
                                 vec *cancelled) {
    vec odd = odd_lanes(a), p = load(F->splat.p);
    vec scaled = load(c->scaled), quotient = load(c->over_p);
    *product = upper_halves(_mm256_mul_epu32(a, scaled), _mm256_mul_epu32(odd, scaled));
    *cancelled = upper_halves(_mm256_mul_epu32(_mm256_mul_epu32(a, quotient), p),
                              _mm256_mul_epu32(_mm256_mul_epu32(odd, quotient), p));
}

AVX2_TEMPLATE vec with_first_lane(vec a, vec first) { return _mm256_blend_epi32(a, first, 1); }

AVX2_TEMPLATE vec arrange(vec lanes) { return lanes; }

/* A window whose even lanes are those from `lane` on. */
AVX2_TEMPLATE vec even_window(const vec *lanes, const int lane) {
    vec aligned = window(lanes, 8 * (lane / 2));
    return lane % 2 ? odd_lanes(aligned) : aligned;
}

/* Output lane l is the sum of a_i * lanes[first + l - i]. */
AVX2_TEMPLATE void toeplitz(sums *out, const oef_word *a, const vec *lanes, const int first,
                            const int m, const bool wide) {
    OEF_UNROLL for (int i = 0; i < m; i++) {
        vec coefficient = broadcast_32(a, 4 * i);
        accumulate(&out->even, coefficient, even_window(lanes, first - i), wide);
        accumulate(&out->odd, coefficient, even_window(lanes, first - i + 1), wide);
    }
}

#include "field_avx2.inc"
#endif
