/* Rows of doubles, for p < 2^26. A residue is a signed integer of size at most p / 2 + 3; R = 1.
 *
 * Every sum s of products is an integer below 2^53, so each step towards it is exact, fused or not.
 * Only the quotient s / p is rounded, and to nearest (simd/rounding.h). The stored 1 / p may have
 * been rounded in any mode, so the quotient is off by at most 1/2 + 3 |s| / (2^53 p). That leaves a
 * residue below p / 2 + 3 |s| / 2^53 in size. This is below p, as a tiny p has tiny sums, so the
 * only multiple of p that a residue can be is zero. */
#include "field/lanes/lanes.h"

#ifdef __FAST_MATH__
#error "-ffast-math would remove the rounding that reduces a residue"
#endif

#define KIND OEF_REALS
#define KIND_NAME "reals"
#define LANE_BITS 64
#define LANE_OP(name) name##_64
#define LANES VECTOR_WORDS
#define PARTS 1
#define LEFT_PARTS 1
#define IS_OWN_FACTOR(part) true
#define TERMS 1
#define INPUT_BITS 26
#define UNROLLED_DEGREES(X) X(1, 0) X(2, 0) X(3, 0) X(5, 0) X(7, 0) X(11, 0) X(13, 0)
#define REDUCTIONS(X) X(0)
#define WITH_QUADS

/* The bits of 1.5 * 2^52. Adding that rounds to an integer, and leaves it in the lowest bits. */
#define ROUNDER splat_64(UINT64_C(0x4338) << 48)

#ifdef OEF_VERIFY
VECTOR static inline bool are_integers_up_to(vec a, uint64_t bound) {
    double lanes[LANES];
    store(lanes, a);
    for (int i = 0; i < LANES; i++)
        if (!(__builtin_fabs(lanes[i]) <= (double)bound) || lanes[i] != (double)(int64_t)lanes[i])
            return false;
    return true;
}
#endif
#define row_is_reduced(F, a) are_integers_up_to(a, (F)->p / 2 + 3)

VECTOR_TEMPLATE vec reduce(const oef_field *F, vec sum) {
    OEF_CHECK(oef_rounds_to_nearest() && are_integers_up_to(sum, (UINT64_C(1) << 53) - F->p));
    const vec shifted = mul_add_real(sum, splat_64(LANE_FIELD(F)->p_inverse), ROUNDER);
    return mul_add_real(sub_real(shifted, ROUNDER), splat_64(LANE_FIELD(F)->minus_p), sum);
}

#define row_add(F, a, b, general) ((void)(general), reduce(F, add_real(a, b)))
#define row_sub(F, a, b, general) ((void)(general), reduce(F, sub_real(a, b)))
#define row_times(F, a, weight, general) ((void)(general), reduce(F, mul_real(a, weight)))
#define HAS_LOOSE_ROWS
#define loose_add(F, a, b, general) add_real(a, b)
#define loose_sub(F, a, b, general) sub_real(a, b)
#define loose_times(F, a, weight, general) mul_real(a, weight)
#define tightened reduce
#define row_is_loose(F, a) are_integers_up_to(a, 4 * ((F)->p / 2 + 3))
#define with_signs(F, weight, lanes) bits_xor(weight, shift_up_64(lanes, 63))
#define row_from_integers(a) sub_real(bits_or(a, ROUNDER), ROUNDER)
#define significant_bits(a) shift_up_64(a, 1) /* zero may have either sign */

VECTOR_TEMPLATE vec row_to_integers(const oef_field *F, vec a) {
    const vec low = merge_32(add_real(a, ROUNDER), zeros());
    return min_32(low, add_32(low, splat_64(LANE_FIELD(F)->p)));
}

typedef vec accumulator;
#define left_factor(row, neighbour, part) (row)
#define right_factor(row, neighbour, part) ((void)(neighbour), row)
#define stretched mul_real
#define finish(F, parts, general) reduce(F, *(parts))
#define twice(sum) add_real(sum, sum)
#define needs_room(F, terms, general) false
#define make_room(F, sum) ((void)0)

VECTOR_TEMPLATE void add_term(vec *sum, vec a, vec b, const bool first, const int part,
                              const bool general) {
    (void)part, (void)general;
    if (first)
        *sum = mul_real(a, b);
    else
        ADD_PRODUCT_REAL(*sum, a, b);
}
