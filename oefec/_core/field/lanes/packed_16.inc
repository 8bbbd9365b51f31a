/* Residues modulo p < 2^16 in lanes of 16 bits, whose signed products are added in pairs. */
#define LANE_BITS 16
#define LANE_OP(name) name##_16
#define SUM_OP(name) name##_32
#include "field/lanes/packed_sums.inc"

/* Lanes from 2^15 up lose p. None becomes -2^15, so a pair of products cannot overflow. */
VECTOR_TEMPLATE vec as_factor(const oef_field *F, vec a, const bool wide) {
    return wide ? sub_16(a, bits_and(shift_signed_16(a, 15), SPLAT(p))) : a;
}

VECTOR_TEMPLATE void accumulate(accumulator *sum, vec a, vec b, const bool first, const bool wide) {
    if (first || wide) {
        const vec products = mul_pairs_16(a, b);
        add_halves(sum, products, shift_signed_32(products, 16), first, wide);
    } else {
        ADD_PAIRS_16(sum->wrapped, a, b);
        VECTOR_SETTLE(sum->wrapped);
    }
}

/* Folding would come after every pair, and cost as much as a wide sum. */
#define needs_room(F, terms, wide) false
#define make_room(F, sum) ((void)0)

VECTOR_TEMPLATE vec upper_halves(vec even, vec odd) {
    return merge_16(shift_down_32(even, 16), odd);
}

VECTOR_TEMPLATE vec lower_halves(vec even, vec odd) {
    return merge_16(even, shift_up_32(odd, 16));
}

/* The upper half of the multiple of p, below p * 2^16, that ends in these lanes. */
VECTOR_TEMPLATE vec cancel_lanes(const oef_field *F, vec lower) {
    return mul_high_16(mul_low_16(lower, SPLAT(p_inverse)), SPLAT(p));
}

/* The same for the lower halves of sums: in the lanes of one sum, and packed for two. */
VECTOR_TEMPLATE vec cancel_sum(const oef_field *F, vec sum) {
    return merge_16(cancel_lanes(F, sum), zeros());
}

VECTOR_TEMPLATE vec cancel_sums(const oef_field *F, vec even, vec odd) {
    return cancel_lanes(F, lower_halves(even, odd));
}

/* The upper halves of the sums less those. */
VECTOR_TEMPLATE vec cancelled_sums(const oef_field *F, vec even, vec odd) {
    return sub_16(upper_halves(even, odd), cancel_sums(F, even, odd));
}

#include "field/lanes/packed.inc"
