/* Residues modulo p < 2^32 in lanes of 32 bits, whose even and odd lanes are multiplied in turn. */
#define LANE_BITS 32
#define LANE_OP(name) name##_32
#define SUM_OP(name) name##_64
#include "field/lanes/packed_sums.inc"

VECTOR_TEMPLATE vec as_factor(const oef_field *F, vec a, const bool wide) {
    return (void)F, (void)wide, a;
}

VECTOR_TEMPLATE void accumulate(accumulator *sum, vec a, vec b, const bool first, const bool wide) {
    const vec product = mul_even_32(a, b);
    add_halves(sum, product, shift_down_64(product, 32), first, wide);
}

/* For p < 2^31, four products stay below 2p * 2^32. Making room leaves less than p * 2^32, and so
 * space for two more. */
VECTOR_TEMPLATE bool needs_room(const oef_field *F, const int terms, const bool wide) {
    return !wide && terms >= 4 && terms % 2 == 0 && WORD(F)->folds;
}
VECTOR_TEMPLATE void make_room(const oef_field *F, accumulator *sum) {
    sum->wrapped = min_32(sum->wrapped, sub_32(sum->wrapped, SPLAT(bias)));
}

VECTOR_TEMPLATE vec upper_halves(vec even, vec odd) { return merge_32(odd_32(even), odd); }

/* The multiple of p, below p * 2^32, that has the same lower half as the sum. */
VECTOR_TEMPLATE vec matching_multiple(const oef_field *F, vec sum) {
    return mul_even_32(mul_even_32(sum, SPLAT(p_inverse)), SPLAT(p));
}

/* The upper half of that multiple: in the lanes of the sum, and packed for two sums. */
VECTOR_TEMPLATE vec cancel_sum(const oef_field *F, vec sum) {
    return shift_down_64(matching_multiple(F, sum), 32);
}

VECTOR_TEMPLATE vec cancel_sums(const oef_field *F, vec even, vec odd) {
    return upper_halves(matching_multiple(F, even), matching_multiple(F, odd));
}

/* The upper halves of the sums less those. */
VECTOR_TEMPLATE vec cancelled_sums(const oef_field *F, vec even, vec odd) {
    return upper_halves(sub_64(even, matching_multiple(F, even)),
                        sub_64(odd, matching_multiple(F, odd)));
}

#include "field/lanes/packed.inc"
