/* The AVX2 kernel for odd p < 2^32: eight 32-bit lanes a vector, multiplied by VPMULUDQ. */
#include "field/lanes/lanes.h"
#ifdef __x86_64__
#include "field/lanes/sums_avx2.h"

#define LANE_BITS 32
#define LANE_OP(name) _mm256_##name##32
#define SUM_OP(name) _mm256_##name##64
#define SELECT oef_select_avx2_32
#define KERNEL_NAME "avx2-32"
#define PRIME_DEGREES(X) X(5) X(7)
#define LONG_PRIME_DEGREES(X) X(11) X(13)
#define LARGEST_FACTOR UINT32_MAX
/* The upper halves are not negative, and a Montgomery step subtracts less than p. */
#define BIAS_IN_P 1

AVX2_TEMPLATE vec as_factor(const oef_field *F, vec a, const bool wide) {
    (void)F, (void)wide;
    return a;
}

AVX2_TEMPLATE void accumulate(accumulator *sum, vec a, vec b, const bool first, const bool wide) {
    vec product = _mm256_mul_epu32(a, b), upper = _mm256_srli_epi64(product, 32);
    sum->wrapped = first ? product : _mm256_add_epi64(sum->wrapped, product);
    if (wide) sum->upper = first ? upper : _mm256_add_epi64(sum->upper, upper);
    OEF_SETTLE(sum->wrapped);
    if (wide) OEF_SETTLE(sum->upper);
}

/* For p < 2^31, four products stay below 2p * 2^32. Making room leaves less than p * 2^32, and so
 * space for two more. */
#define CAN_FOLD true
AVX2_TEMPLATE bool needs_room(const oef_field *F, const int terms, const bool wide) {
    return !wide && terms >= 4 && terms % 2 == 0 && WORD(F)->folds;
}
AVX2_TEMPLATE void make_room(const oef_field *F, accumulator *sum) {
    vec less = _mm256_sub_epi32(sum->wrapped, load(WORD(F)->splat.bias));
    sum->wrapped = _mm256_min_epu32(sum->wrapped, less);
}

AVX2_TEMPLATE vec odd_lanes(vec a) { return _mm256_shuffle_epi32(a, 0xf5); }

AVX2_TEMPLATE vec upper_halves(vec even, vec odd) {
    return _mm256_blend_epi32(odd_lanes(even), odd, 0xaa);
}

/* The multiple of p, below p * 2^32, that has the same lower half as the sum. */
AVX2_TEMPLATE vec matching_multiple(const oef_field *F, vec sum) {
    return _mm256_mul_epu32(_mm256_mul_epu32(sum, load(WORD(F)->splat.p_inverse)),
                            load(WORD(F)->splat.p));
}

/* The upper half of that multiple: in the lanes of the sum, and packed for two sums. */
AVX2_TEMPLATE vec cancel_sum(const oef_field *F, vec sum) {
    return _mm256_srli_epi64(matching_multiple(F, sum), 32);
}

AVX2_TEMPLATE vec cancel_sums(const oef_field *F, vec even, vec odd) {
    return upper_halves(matching_multiple(F, even), matching_multiple(F, odd));
}

/* The upper halves of the sums less those. */
AVX2_TEMPLATE vec cancelled_sums(const oef_field *F, vec even, vec odd) {
    return upper_halves(_mm256_sub_epi64(even, matching_multiple(F, even)),
                        _mm256_sub_epi64(odd, matching_multiple(F, odd)));
}

/* The upper halves of a * c->scaled, and of its matching multiple. A `uniform` c has one value. */
AVX2_TEMPLATE void scaled_halves(const oef_field *F, const oef_constant *c, vec a, vec *product,
                                 vec *cancelled, const bool uniform) {
    vec odd = odd_lanes(a), p = load(WORD(F)->splat.p);
    vec scaled = load(c->scaled), quotient = load(c->over_p);
    vec odd_scaled = uniform ? scaled : odd_lanes(scaled);
    vec odd_quotient = uniform ? quotient : odd_lanes(quotient);
    *product = upper_halves(_mm256_mul_epu32(a, scaled), _mm256_mul_epu32(odd, odd_scaled));
    *cancelled = upper_halves(_mm256_mul_epu32(_mm256_mul_epu32(a, quotient), p),
                              _mm256_mul_epu32(_mm256_mul_epu32(odd, odd_quotient), p));
}

AVX2_TEMPLATE vec with_first_lane(vec a, vec first) { return _mm256_blend_epi32(a, first, 1); }

/* What `accumulate` takes for the even or the odd elements of a row. */
AVX2_TEMPLATE vec block_factor(vec first, vec second, const bool odd) {
    return (void)second, odd ? odd_lanes(first) : first;
}

AVX2_TEMPLATE vec arrange(vec lanes) { return lanes; }

/* A window whose even lanes are those from `lane` on. */
AVX2_TEMPLATE vec even_window(const vec *lanes, const int lane) {
    vec aligned = window(lanes, 8 * (lane / 2));
    return lane % 2 ? odd_lanes(aligned) : aligned;
}

AVX2_TEMPLATE vec both_halves(vec sum) {
    return _mm256_add_epi64(sum, _mm256_permute2x128_si256(sum, sum, 1));
}

/* `toeplitz` for at most four lanes: the upper half of a vector takes term i, and the lower i + 4. */
AVX2_TEMPLATE void half_toeplitz(const oef_field *F, sums *out, const oef_word *a, const vec *lanes,
                                 const int first, const int m, const bool wide) {
    OEF_UNROLL for (int term = 0; term < m / 8 * 4 + m % 8; term++) {
        const int i = term / 4 * 8 + term % 4;
        vec later = i + 4 < m ? broadcast_32(a, 4 * (i + 4)) : _mm256_setzero_si256();
        vec coefficients = _mm256_blend_epi32(later, broadcast_32(a, 4 * i), 0xf0);
        if (needs_room(F, term, wide)) make_room(F, &out->even), make_room(F, &out->odd);
        accumulate(&out->even, coefficients, even_window(lanes, first - i - 4), !term, wide);
        accumulate(&out->odd, coefficients, even_window(lanes, first - i - 3), !term, wide);
    }
    if (!wide && WORD(F)->folds) make_room(F, &out->even), make_room(F, &out->odd);
    out->even = (accumulator){both_halves(out->even.wrapped), both_halves(out->even.upper)};
    out->odd = (accumulator){both_halves(out->odd.wrapped), both_halves(out->odd.upper)};
}

/* Output lane l is the sum of a_i * lanes[first + l - i]. */
AVX2_TEMPLATE void toeplitz(const oef_field *F, sums *out, const oef_word *a, const vec *lanes,
                            const int first, const int m, const bool wide) {
    if (m > 8 && (m - 1) % 8 < 4 && first == (m + 7) / 8 * 16 - 8) { /* the last vector */
        half_toeplitz(F, out, a, lanes, first, m, wide);
        return;
    }
    OEF_UNROLL for (int i = 0; i < m; i++) {
        vec coefficient = broadcast_32(a, 4 * i);
        if (needs_room(F, i, wide)) make_room(F, &out->even), make_room(F, &out->odd);
        accumulate(&out->even, coefficient, even_window(lanes, first - i), !i, wide);
        accumulate(&out->odd, coefficient, even_window(lanes, first - i + 1), !i, wide);
    }
}

#include "field/lanes/avx2.inc"
#endif
