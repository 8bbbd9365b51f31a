/* Single products for odd p < 2^16, in sixteen lanes a vector. */
#include "field/lanes/packed_16.inc"

#define KERNEL_NAME VECTOR_NAME "-16"
#define PRIME_DEGREES(X) X(11) X(13)
#define LONG_PRIME_DEGREES(X) X(17) X(19)

/* The upper halves of a * c->scaled, and of its matching multiple of p. */
VECTOR_TEMPLATE void scaled_halves(const oef_field *F, const oef_constant *c, vec a, vec *product,
                                 vec *cancelled, const bool uniform) {
    (void)uniform;
    *product = mul_high_16(a, load(c->scaled));
    *cancelled = mul_high_16(mul_low_16(a, load(c->over_p)), SPLAT(p));
}

VECTOR_TEMPLATE vec with_first_lane(vec a, vec first) {
    return with_first_32(a, merge_16(first, a));
}

/* Swaps neighbours: a pair of ascending coefficients meets a pair of descending lanes. */
VECTOR_TEMPLATE vec arrange(vec lanes) { return swap_pairs_16(lanes); }

/* (a_i, a_(i+1)) in each pair of lanes, for -1 <= i < m, with zero outside the element. */
VECTOR_TEMPLATE vec coefficient_pair(const oef_word *a, const int i, const int m) {
    if (i < 0) return shift_up_32(repeat_32(a, 0), 16);
    if (i + 1 == m && m % 16 == 0) return shift_down_32(repeat_32(a, 2 * (i - 1)), 16);
    return repeat_32(a, 2 * i);
}

/* Output lane l is the sum of a_i * lanes[first + l - i]. One window serves both parities. */
VECTOR_TEMPLATE void toeplitz(const oef_field *F, sums *out, const oef_word *a, const vec *lanes,
                            const int first, const int m, const bool wide) {
    (void)F;
    OEF_UNROLL for (int i = 0; i <= m; i += 2) {
        vec pairs = window(lanes, 2 * (first - i));
        accumulate(&out->even, coefficient_pair(a, i - 1, m), pairs, !i, wide);
        if (i < m) accumulate(&out->odd, coefficient_pair(a, i, m), pairs, !i, wide);
    }
}

#include "field/lanes/spread.inc"
