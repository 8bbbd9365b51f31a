/* Packed lanes as the rows of blocks.inc, after packed_16.inc or packed_32.inc. The two parts of a
 * product are its even and its odd elements, and the sums have the bounds of a single product's. */
#define PARTS 2
#define LEFT_PARTS 1
#define IS_OWN_FACTOR(part) (LANE_BITS == 32 && (part) == 0)
#define INPUT_BITS LANE_BITS
#define row_add lanes_add
#define row_sub lanes_sub
#define row_is_reduced(F, a) lanes_are_below(a, (F)->p)
#define with_signs(F, weight, lanes) bits_select(lanes, LANE_OP(sub)(SPLAT(p), weight), weight)
#define row_from_integers(a) (a)
#define row_to_integers(F, a) (a)
#define significant_bits(a) (a)
#define left_factor factor
#define right_factor factor

#if LANE_BITS == 16
#define KIND OEF_PACKED_16
#define KIND_NAME "16"
#define TERMS 2
#define UNROLLED_DEGREES(X) X(1, 0) X(11, 0) X(13, 0)
#define REDUCTIONS(X) X(0) /* a wide field is quicker in reals */

/* The lanes of two rows in pairs, for the even or for the odd elements. */
VECTOR_TEMPLATE vec factor(vec row, vec neighbour, const int part) {
    return part ? upper_halves(row, neighbour) : lower_halves(row, neighbour);
}

/* Omega is never lazy here, because one pair has a row from each side of the wrap. */
#define stretched(a, by) ((void)(by), a)

VECTOR_TEMPLATE vec row_times(const oef_field *F, vec a, vec weight, const bool wide) {
    return lanes_sub(F, mul_high_16(a, weight), cancel_lanes(F, mul_low_16(a, weight)), wide);
}
#else
#define KIND OEF_PACKED_32
#define KIND_NAME "32"
#define TERMS 1
#define UNROLLED_DEGREES(X) X(1, 0) X(2, 0) X(3, 0) X(4, 0) X(5, 0) X(6, 0) X(7, 0)
#define REDUCTIONS(X) X(0) X(1)

VECTOR_TEMPLATE vec factor(vec row, vec neighbour, const int part) {
    return (void)neighbour, part ? odd_32(row) : row;
}

#define stretched mul_even_32

VECTOR_TEMPLATE vec row_times(const oef_field *F, vec a, vec weight, const bool wide) {
    const vec even = mul_even_32(a, weight), odd = mul_even_32(odd_32(a), odd_32(weight));
    if (!wide) return lanes_above_zero(F, cancelled_sums(F, even, odd));
    return lanes_sub(F, upper_halves(even, odd), cancel_sums(F, even, odd), wide);
}

/* a u + b v for two weights, with one reduction. Unless the field is wide, 2 p^2 < p 2^32. */
#define rows_times rows_times
VECTOR_TEMPLATE vec rows_times(const oef_field *F, vec a, vec u, vec b, vec v) {
    const vec even = add_64(mul_even_32(a, u), mul_even_32(b, v));
    const vec odd = add_64(mul_even_32(odd_32(a), u), mul_even_32(odd_32(b), v));
    return lanes_above_zero(F, cancelled_sums(F, even, odd));
}
#endif

VECTOR_TEMPLATE void add_term(accumulator *sum, vec a, vec b, const bool first, const int part,
                              const bool wide) {
    (void)part, accumulate(sum, a, b, first, wide);
}

VECTOR_TEMPLATE accumulator twice(accumulator sum) {
    return (accumulator){SUM_OP(add)(sum.wrapped, sum.wrapped), SUM_OP(add)(sum.upper, sum.upper)};
}

VECTOR_TEMPLATE vec finish(const oef_field *F, const accumulator *parts, const bool wide) {
    return reduce(F, (sums){parts[0], parts[1]}, wide);
}
