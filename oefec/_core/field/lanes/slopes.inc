/* For blocks.inc: the slopes of field/blocks.h, each in one pass. A pass costs more in loads and
 * stores than in sums. */

/* Sets row j of the slope's three blocks, from loose rows of Q. Returns that row of the run. */
VECTOR_TEMPLATE vec set_chord(const oef_field *F, oef_word *r, const oef_word *P, int j, int m,
                              vec other_x, vec other_y, const bool general) {
    const vec x = ROW(P, j), run = tightened(F, loose_sub(F, other_x, x, general));
#ifdef HAS_LOOSE_ROWS
    (void)general, other_x = loose_add(F, x, run, general); /* it may have been a whole product */
#endif
    SET_ROW(r, OEF_EXCESS * m + j, loose_add(F, loose_add(F, x, x, general), other_x, general));
    SET_ROW(r, OEF_FALL * m + j, tightened(F, loose_sub(F, ROW(P, m + j), other_y, general)));
    SET_ROW(r, OEF_RUN * m + j, run);
    return run;
}

VECTOR static oef_lane_mask block_chord(const oef_field *restrict F, oef_word *r, const oef_word *P,
                                        const oef_word *Q) {
    const bool general = IS_GENERAL(F);
    vec any = zeros();
    for (int j = 0, m = F->degree; j < m; j++)
        any = bits_or(any, set_chord(F, r, P, j, m, ROW(Q, j), ROW(Q, m + j), general));
    return zero_lanes(any);
}

VECTOR_TEMPLATE vec chord_to_elements(const oef_field *F, oef_word *r, const oef_word *P,
                                      const elements e, oef_word *const *diagonals, vec signs) {
    const int m = F->degree, per_word = 64 / e.lane_bits;
    const bool general = IS_GENERAL(F);
    elements ordinates = e, factors = e;
    ordinates.offset = e.words, factors.list = diagonals;
    vec any = zeros(), x[MOST_IN_A_PAIR], y[MOST_IN_A_PAIR], weights[MOST_IN_A_PAIR];
    for (int pair = 0; pair * per_word < m; pair += 2) {
        const int word = first_word(e, pair);
        read_pair(x, e, word), read_pair(y, ordinates, word), read_pair(weights, factors, word);
        OEF_UNROLL for (int i = 0; i < 2 * per_word; i++) {
            const int j = word * per_word + i;
            if (j >= m) continue;
            const vec weight = row_from_integers(weights[i]);
            const vec with_sign = with_signs(F, weight, signs);
            const vec other_x = loose_times(F, row_from_integers(x[i]), weight, general);
            const vec other_y = loose_times(F, row_from_integers(y[i]), with_sign, general);
            any = bits_or(any, set_chord(F, r, P, j, m, other_x, other_y, general));
        }
    }
    return any;
}

VECTOR static oef_lane_mask
block_chord_to_conjugates(const oef_field *restrict F, oef_word *r, const oef_word *P,
                          const oef_word *const *sources, const uint8_t *powers,
                          oef_lane_mask negatives) {
    oef_word *diagonals[LANES], *table = LANE_FIELD(F)->conjugates;
    OEF_UNROLL for (int i = 0; i < LANES; i++) diagonals[i] = table + powers[i] * (size_t)F->words;
    vec any;
    WITH_ELEMENTS(F, sources, 0,
                  any = chord_to_elements(F, r, P, e, diagonals, as_lanes(negatives)));
    return zero_lanes(any);
}

VECTOR static oef_lane_mask block_tangent(const oef_field *restrict F, oef_word *r,
                                          const oef_word *P, const oef_word *minus_a) {
    const int m = F->degree;
    const bool general = IS_GENERAL(F);
    F->blocks->square(F, r + OEF_FALL * m * VECTOR_WORDS, P, NULL);
    vec any = zeros();
    for (int j = 0; j < m; j++) {
        const vec x = ROW(P, j), y = ROW(P, m + j), square = ROW(r, OEF_FALL * m + j);
        const vec thrice = loose_add(F, loose_add(F, square, square, general), square, general);
        SET_ROW(r, OEF_EXCESS * m + j, loose_add(F, loose_add(F, x, x, general), x, general));
        SET_ROW(r, OEF_FALL * m + j, tightened(F, loose_sub(F, ROW(minus_a, j), thrice, general)));
        SET_ROW(r, OEF_RUN * m + j, row_add(F, y, y, general));
        any = bits_or(any, y);
    }
    return zero_lanes(any);
}
