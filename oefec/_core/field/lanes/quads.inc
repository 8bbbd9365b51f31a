/* For blocks.inc, over reals.inc: the quad kernel of field/blocks.h, for a lazy binomial.
 *
 * Quad j of a point has coefficient j of X, Y, Z and T. A sum or a double is then two products of
 * quads, as in section 4 of Hisil, Wong, Carter and Dawson, "Twisted Edwards Curves Revisited". A
 * vector of 64 bytes holds two coefficients; the quad that pads the last one feeds only itself. */

#define QUADS (VECTOR_WORDS / 4)
#define QUAD_ROWS(m) (((m) + QUADS - 1) / QUADS)
#define EACH_ROW(v) OEF_UNROLL for (int v = 0; v < QUAD_ROWS(m); v++)
#define QUAD_DEGREES(X) X(5) X(7) X(11) X(13)
#define MOST_ROWS QUAD_ROWS(13)
#define FACTORS(...) \
    __extension__({ static const double factors[4] = {__VA_ARGS__}; load_repeated(factors); })

/* The coefficients s_n and up, for -m < n < m. */
VECTOR_TEMPLATE vec coefficients_from(const vec *wrapped, const vec *b, const int n, const int m) {
    const int j = n < 0 ? n + m : n;
    const vec *rows = n < 0 ? wrapped : b;
#if VECTOR_WORDS == 8
    if (n == -1 || j % 2) return join_quads(rows[j / 2], j % 2, n == -1 ? b[0] : rows[j / 2 + 1]);
#endif
    return rows[j / QUADS];
}

/* The weights of a Frobenius map for the coefficients of one row. */
VECTOR_TEMPLATE vec diagonal_row(const oef_field *F, int power, const int v, const int m) {
    const uint64_t *weights = LANE_FIELD(F)->diagonals + power * (m + 1) + v * QUADS;
#if VECTOR_WORDS == 8
    return splat_quads(weights);
#else
    return splat_64(*weights);
#endif
}

/* The left factor is in memory, since a load repeats a quad with no shuffle. So is the right one,
 * where it would not fit the registers beside the sums. */
VECTOR_TEMPLATE void quad_product(const oef_field *F, vec *r, const vec *a, const vec *b,
                                  const int m) {
    const oef_word *left = (const oef_word *)a;
    vec room[MOST_ROWS], *wrapped = room, sum[MOST_ROWS];
    EACH_ROW(v) {
        OEF_CHECK(row_is_reduced(F, a[v]) && row_is_reduced(F, b[v]));
        wrapped[v] = stretched(b[v], splat_64(LANE_FIELD(F)->stretch));
    }
    OEF_UNROLL for (int i = 0; i < m; i++) {
        if (QUADS == 1) { OBSCURE(wrapped); OBSCURE(b); }
        if (!i) OBSCURE(left);
        const vec coefficient = load_repeated(left + 4 * i);
        EACH_ROW(v) add_term(sum + v, coefficient, coefficients_from(wrapped, b, v * QUADS - i, m),
                             !i, 0, false);
    }
    EACH_ROW(v) r[v] = reduce(F, sum[v]);
}

/* (E F, G H, F G, E H), from (F, G, E, H) not yet reduced. */
VECTOR_TEMPLATE void finish_point(const oef_field *F, oef_word *r, vec *fgeh, const int m) {
    vec a[MOST_ROWS], b[MOST_ROWS];
    EACH_ROW(v) {
        const vec reduced = reduce(F, fgeh[v]);
        a[v] = PERMUTE_QUADS(reduced, 2, 1, 0, 2), b[v] = PERMUTE_QUADS(reduced, 0, 3, 1, 3);
    }
    quad_product(F, fgeh, a, b, m);
    EACH_ROW(v) SET_ROW(r, v, fgeh[v]);
}

VECTOR_TEMPLATE vec swapped(vec a) { return PERMUTE_QUADS(a, 1, 0, 3, 2); }

/* (Y - X, Y + X, T, Z) of P times (Y + X, Y - X, 2Z, 2T) of Q is (A, B, D, C). */
VECTOR_TEMPLATE void quad_add(const oef_field *F, oef_word *r, const oef_word *P, const oef_word *Q,
                              int power, bool negative, const int m) {
    static const double by_sign[2][2][4] = {{{1, 1, 2, 2}, {1, -1, 0, 0}},
                                            {{-1, 1, 2, -2}, {1, 1, 0, 0}}};
    const vec own = load_repeated(by_sign[negative][0]);
    const vec other = load_repeated(by_sign[negative][1]);
    vec a[MOST_ROWS], b[MOST_ROWS], c[MOST_ROWS];
    EACH_ROW(v) {
        const vec mixed = mul_add_real(swapped(ROW(Q, v)), other, mul_real(ROW(Q, v), own));
        b[v] = reduce(F, mul_real(mixed, diagonal_row(F, power, v, m)));
    }
    EACH_ROW(v) a[v] = reduce(F, mul_add_real(ROW(P, v), FACTORS(-1, 1, 0, 0), swapped(ROW(P, v))));
    quad_product(F, c, a, b, m);
    EACH_ROW(v) c[v] = mul_add_real(c[v], FACTORS(-1, 1, 1, -1), swapped(c[v]));
    finish_point(F, r, c, m);
}

/* From (X^2, Y^2, Z^2, X Y). The product X Y in place of (X + Y)^2 spares a reduction. */
VECTOR_TEMPLATE void quad_twice(const oef_field *F, oef_word *r, const oef_word *P, const int m) {
    vec a[MOST_ROWS], b[MOST_ROWS], c[MOST_ROWS];
    EACH_ROW(v) {
        const vec row = ROW(P, v);
        a[v] = PERMUTE_QUADS(row, 0, 1, 2, 0), b[v] = PERMUTE_QUADS(row, 0, 1, 2, 1);
    }
    quad_product(F, c, a, b, m);
    EACH_ROW(v) {
        const vec first = PERMUTE_QUADS(c[v], 0, 0, 3, 0), second = PERMUTE_QUADS(c[v], 1, 1, 3, 1);
        const vec most = mul_add_real(second, FACTORS(-1, -1, -3, 1), first);
        c[v] = mul_add_real(PERMUTE_QUADS(c[v], 2, 2, 2, 2), FACTORS(2, 0, 0, 0), most);
    }
    finish_point(F, r, c, m);
}

VECTOR static void quad_conjugate(const oef_field *F, oef_word *r, const oef_word *P, int power,
                                  bool negative) {
    const int m = F->degree;
    const vec signs = negative ? FACTORS(-1, 1, 1, -1) : FACTORS(1, 1, 1, 1);
    for (int v = 0; v < QUAD_ROWS(m); v++)
        SET_ROW(r, v,
                row_times(F, mul_real(ROW(P, v), signs), diagonal_row(F, power, v, m), false));
}

VECTOR static void quad_gather(const oef_field *F, oef_word *quad, const oef_word *coordinates) {
    const int m = F->degree;
    _Alignas(64) oef_word lanes[OEF_MOST_QUAD_WORDS] = {0};
    for (int c = 0; c < 4; c++)
        for (int j = 0; j < m; j++)
            lanes[4 * j + c] = oef_get_lane(F, coordinates + c * F->words, j);
    for (int v = 0; v < QUAD_ROWS(m); v++)
        SET_ROW(quad, v, row_times(F, row_from_integers(ROW(lanes, v)),
                                   splat_64(LANE_FIELD(F)->entering), false));
}

VECTOR static void quad_scatter(const oef_field *F, oef_word *coordinates, const oef_word *quad) {
    const int m = F->degree;
    _Alignas(64) oef_word lanes[OEF_MOST_QUAD_WORDS];
    for (int v = 0; v < QUAD_ROWS(m); v++)
        SET_ROW(lanes, v, row_to_integers(F, row_times(F, ROW(quad, v),
                                                       splat_64(LANE_FIELD(F)->leaving), false)));
    memset(coordinates, 0, 4 * (size_t)F->words * sizeof(oef_word));
    for (int c = 0; c < 4; c++)
        for (int j = 0; j < m; j++)
            oef_set_lane(F, coordinates + c * F->words, j, lanes[4 * j + c]);
}

#define DEFINE_QUADS(m)                                                                           \
    VECTOR static void twice_##m(const oef_field *F, oef_word *r, const oef_word *P) {            \
        quad_twice(F, r, P, m);                                                                   \
    }                                                                                             \
    VECTOR static void add_##m(const oef_field *F, oef_word *r, const oef_word *P,                \
                               const oef_word *Q, int power, bool negative) {                     \
        quad_add(F, r, P, Q, power, negative, m);                                                 \
    }                                                                                             \
    static const oef_quad_kernel quads_##m = {quad_gather, quad_scatter, twice_##m,               \
                                              quad_conjugate, add_##m};
QUAD_DEGREES(DEFINE_QUADS)

static const oef_quad_kernel *quads_of_degree(int degree) {
#define QUAD_CASE(m) case m: return &quads_##m;
    switch (degree) { QUAD_DEGREES(QUAD_CASE) default: return NULL; }
}
