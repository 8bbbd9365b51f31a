/* Sums and Montgomery's reduction in packed lanes, over the including file's primitives.
 *
 * With w = LANE_BITS, a field is
 *   narrow if p < 2^(w-1) and every dot product is below min(4p, 2^w) * 2^w. Then R = 2^w;
 *   folded, which is narrow in all else, if w = 32, p < 2^31 and the sums must be kept in bounds;
 *   wide otherwise, which implies p > 2^(w-3). Sums are kept in two parts, and R = 2^(2w).
 */
#define LANES (8 * VECTOR_BYTES / LANE_BITS)

#ifdef OEF_VERIFY
VECTOR static inline bool lanes_are_below(vec a, uint64_t bound) {
    oef_word words[VECTOR_WORDS];
    store(words, a);
    for (int bit = 0; bit < 8 * VECTOR_BYTES; bit += LANE_BITS)
        if (words[bit / 64] << (64 - LANE_BITS - bit % 64) >> (64 - LANE_BITS) >= bound)
            return false;
    return true;
}
#endif

/* A difference in [-p, p) as a residue, for p < 2^(w-1). */
VECTOR_TEMPLATE vec lanes_above_zero(const oef_field *F, vec difference) {
    return LANE_OP(min)(difference, LANE_OP(add)(difference, SPLAT(p)));
}

/* a - b mod p, for a < p and b <= p. */
VECTOR_TEMPLATE vec lanes_sub(const oef_field *F, vec a, vec b, const bool wide) {
    const vec difference = LANE_OP(sub)(a, b);
    if (!wide) return lanes_above_zero(F, difference);
    const vec no_borrow = LANE_OP(equal)(LANE_OP(min)(a, b), b);
    return LANE_OP(add)(difference, bits_less(SPLAT(p), no_borrow));
}

/* a - bound where that is not negative, else a. */
VECTOR_TEMPLATE vec lanes_below(vec a, vec bound) {
    return LANE_OP(min)(a, LANE_OP(sub)(a, bound));
}

VECTOR_TEMPLATE vec lanes_add(const oef_field *F, vec a, vec b, const bool wide) {
    if (wide) return lanes_sub(F, a, LANE_OP(sub)(SPLAT(p), b), wide);
    return lanes_below(LANE_OP(add)(a, b), SPLAT(p));
}

/* A wide sum divided by 2^w mod p: positive, and below 40 * 2^w. */
VECTOR_TEMPLATE vec fold_wide(const oef_field *F, accumulator sum) {
    const vec lower = SUM_OP(sub)(sum.wrapped, SUM_OP(shift_up)(sum.upper, LANE_BITS));
    const vec upper = SUM_OP(add)(SUM_OP(add)(sum.upper, SPLAT(bias)),
                                  SUM_OP(shift_down)(lower, LANE_BITS));
    return SUM_OP(sub)(upper, cancel_sum(F, sum.wrapped));
}

/* For sums below 2p * 2^w, with 3p <= 2^w. The difference lies in (-p, 2p). */
VECTOR_TEMPLATE vec reduce_short(const oef_field *F, vec even, vec odd) {
    OEF_CHECK(lanes_are_below(upper_halves(even, odd), 2 * F->p));
    const vec difference = cancelled_sums(F, even, odd);
    return LANE_OP(min)(lanes_below(difference, SPLAT(p)), LANE_OP(add)(difference, SPLAT(p)));
}

/* Montgomery's reduction: sum / R in [0, p). */
VECTOR_TEMPLATE vec reduce(const oef_field *F, sums sum, const bool wide) {
    const vec even = wide ? fold_wide(F, sum.even) : sum.even.wrapped;
    const vec odd = wide ? fold_wide(F, sum.odd) : sum.odd.wrapped;
    if (!wide && __builtin_expect(WORD(F)->has_short_sums, LANE_BITS == 32))
        return reduce_short(F, even, odd);
    vec upper = upper_halves(even, odd); /* below 40 < p if wide, and below 4p if narrow */
    OEF_CHECK(lanes_are_below(upper, wide ? 40 : 4 * F->p));
    if (!wide) upper = lanes_below(lanes_below(upper, SPLAT(twice_p)), SPLAT(p));
    return lanes_sub(F, upper, cancel_sums(F, even, odd), wide);
}
