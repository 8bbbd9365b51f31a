/* For blocks.inc: products and squares, in the Toeplitz form of word/word.h. */

/* A loop over the degree, which is unrolled whole where that is a constant. */
#ifdef __SANITIZE_ADDRESS__
#define EACH for
#else
#define EACH _Pragma("GCC unroll 13") for
#endif
#define ROLLED _Pragma("GCC unroll 1") for

/* Hides where a pointer points. Rows are then read as operands where they are used. Otherwise the
 * compiler reads them all first, and spills them. */
#define OBSCURE(pointer) __asm__ volatile("" : "+r"(pointer) : : "memory")

/* The degrees that are not unrolled take so many rows of a product at a time. */
#define TILE 4

/* For x^m = beta x + omega: row j of `wrapped` is s_(j-m)(b), and `converted` has a's
 * coefficients. */
VECTOR __attribute__((noinline))
static void extend_trinomial(const oef_field *restrict F, oef_word *wrapped, oef_word *converted,
                             const oef_word *a, const oef_word *b) {
    const bool general = IS_GENERAL(F);
    const vec omega = splat_64(LANE_FIELD(F)->omega), beta = splat_64(LANE_FIELD(F)->beta);
    const uint64_t small_beta = WORD(F)->beta.value;
    const int m = F->degree;
    /* The rows come in the order in which the product needs them. */
    SET_ROW(converted, 0, row_times(F, ROW(a, m - 1), omega, general));
#ifdef rows_times
    if (!general) {
        for (int j = m - 1; j; j--) {
            SET_ROW(wrapped, j, rows_times(F, ROW(b, j), omega, ROW(b, j - 1), beta));
            SET_ROW(converted, j, ROW(a, j - 1));
        }
        return;
    }
#endif
    for (int j = m - 1; j; j--) {
        vec sum = row_times(F, ROW(b, j), omega, general), shifted = ROW(b, j - 1);
        if (small_beta == 2) sum = row_add(F, sum, shifted, general);
        if (small_beta > 2) shifted = row_times(F, shifted, beta, general);
        SET_ROW(wrapped, j, row_add(F, sum, shifted, general));
        SET_ROW(converted, j, ROW(a, j - 1));
    }
}

VECTOR_TEMPLATE vec left_row(const oef_word *a, int i, const int m, const int part) {
    return (void)m, (void)part, left_factor(ROW(a, i), i + 1 < m ? ROW(a, i + 1) : zeros(), part);
}

/* The right factor that begins with s_n(b), for -m < n < m. */
VECTOR_TEMPLATE vec right_row(const oef_field *F, const oef_word *b, const oef_word *wrapped,
                              const int n, const int m, const int part) {
#define EXTENDED(n) ((n) >= 0 ? ROW(b, n) : (n) > -m ? ROW(wrapped, (n) + m) : zeros())
    vec right = right_factor(EXTENDED(n), EXTENDED(n - 1), part);
    if (n < 0) right = stretched(right, splat_64(LANE_FIELD(F)->stretch));
    VECTOR_SETTLE(right);
    return (void)F, (void)part, right;
}

/* Row j of the sums is that of a_i s_(j-i)(b), for one part of each. Here they all stay in
 * registers, with m right factors: each step is the last for some, and wrapped rows take their
 * place. */
VECTOR_TEMPLATE void convolve_in_registers(const oef_field *F, accumulator (*total)[PARTS],
                                           const oef_word *a, const oef_word *b,
                                           const oef_word *wrapped, const int m, const int part,
                                           const bool general) {
    accumulator sum[OEF_MAX_DEGREE];
    vec right[OEF_MAX_DEGREE];
    OBSCURE(b);
    OBSCURE(wrapped);
    EACH (int j = 0; j < m; j++) right[j] = right_row(F, b, wrapped, j, m, part);
    EACH (int i = 0; i < m; i += TERMS) {
        if (needs_room(F, i, general)) {
            EACH (int j = 0; j < m; j++) make_room(F, sum + j);
        }
        if (i) right[m - i] = right_row(F, b, wrapped, -i, m, part);
        if (i && TERMS == 2) right[m + 1 - i] = right_row(F, b, wrapped, 1 - i, m, part);
        const vec left = left_row(a, i, m, part);
        EACH (int j = 0; j < m; j++)
            add_term(sum + j, left, right[(j - i + m) % m], !i, part, general);
    }
    EACH (int j = 0; j < m; j++) total[j][part] = sum[j];
}

/* The same with the right factors in memory, a tile of the sums at a time. If it `reads_b`, those
 * rows stand for the right factors from 0 on. */
VECTOR_TEMPLATE void convolve(const oef_field *F, accumulator (*total)[PARTS], const oef_word *a,
                              const vec *right, const bool reads_b, const oef_word *b, const int m,
                              const int tile, const int part, const bool general) {
#define RIGHT(n) (reads_b && (n) >= 0 ? ROW(b, n) : right[n])
    (void)F;
    ROLLED (int first = 0; first < m; first += tile) {
        accumulator sum[OEF_MAX_DEGREE];
        OBSCURE(right);
        vec left = left_row(a, 0, m, part);
        OEF_UNROLL for (int t = 0; t < tile; t++)
            add_term(sum + t, left, RIGHT(first + t), true, part, general);
        EACH (int i = TERMS; i < m; i += TERMS) {
            if (needs_room(F, i, general)) {
                OEF_UNROLL for (int t = 0; t < tile; t++) make_room(F, sum + t);
            }
            OBSCURE(right);
            left = left_row(a, i, m, part);
            OEF_UNROLL for (int t = 0; t < tile; t++)
                add_term(sum + t, left, RIGHT(first + t - i), false, part, general);
        }
        OEF_UNROLL for (int t = 0; t < tile; t++) total[first + t][part] = sum[t];
    }
}

/* The same for a square modulo a binomial, in which terms i and j - i are equal. */
VECTOR_TEMPLATE void convolve_halves(const oef_field *F, accumulator (*total)[PARTS],
                                     const oef_word *a, const vec *right, const int m,
                                     const int part, const bool general) {
    (void)F;
    OEF_UNROLL for (int j = 0; j < m; j++) {
        accumulator sum = {0};
        int terms = 0;
        OEF_UNROLL for (int i = 0; i < m; i++) {
            if (i >= (j - i + m) % m) continue;
            if (needs_room(F, terms, general)) make_room(F, &sum);
            add_term(&sum, left_row(a, i, m, part), right[j - i], !terms++, part, general);
        }
        if (terms > 2 && needs_room(F, 4, general)) make_room(F, &sum);
        sum = twice(sum);
        if (terms > 1 && needs_room(F, 4, general)) make_room(F, &sum);
        OEF_UNROLL for (int i = 0; i < m; i++)
            if (i == (j - i + m) % m)
                add_term(&sum, left_row(a, i, m, part), right[j - i], !terms++, part, general);
        total[j][part] = sum;
    }
}

VECTOR_TEMPLATE void product(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b,
                             const oef_word *less, const int m, const bool is_unrolled,
                             const bool is_square, const bool general) {
    OEF_CHECK(is_reduced(F, a) && is_reduced(F, b));
    for (int j = 0; less && j < m; j++) OEF_CHECK(row_is_loose(F, ROW(less, j)));
    _Alignas(64) oef_word room[2][OEF_MAX_DEGREE * VECTOR_WORDS];
    const oef_word *wrapped = m == 1 || LANE_FIELD(F)->is_lazy ? b : room[0];
    const int first_wrapped = is_square ? (m + 1) / 2 : 1;
    if (wrapped == b) { /* `stretched` multiplies by omega, as each factor is read */
    } else if (!is_square && !F->is_binomial) {
        extend_trinomial(F, room[0], room[1], a, b), a = room[1];
    } else if (KIND == OEF_WORDS && LANE_FIELD(F)->negates) {
        EACH (int j = first_wrapped; j < m; j++)
            SET_ROW(room[0], j, row_sub(F, zeros(), ROW(b, j), general));
    } else if (WORD(F)->omega.value == 2) {
        EACH (int j = first_wrapped; j < m; j++)
            SET_ROW(room[0], j, row_add(F, ROW(b, j), ROW(b, j), general));
    } else {
        EACH (int j = first_wrapped; j < m; j++)
            SET_ROW(room[0], j, row_times(F, ROW(b, j), splat_64(LANE_FIELD(F)->omega), general));
    }

    accumulator total[OEF_MAX_DEGREE + TILE][PARTS];
    vec factors[2 * OEF_MAX_DEGREE + TILE], *const right = factors + m;
    OEF_UNROLL for (int part = 0; part < PARTS; part++) {
        if (is_unrolled && !is_square && KIND != OEF_WORDS && !general &&
            2 * m + 2 <= VECTOR_REGISTERS) {
            convolve_in_registers(F, total, a, b, wrapped, m, part, general);
            continue;
        }
        const bool reads_b = IS_OWN_FACTOR(part) && is_unrolled && !is_square;
        if (part % LEFT_PARTS == 0 || is_square) {
            const vec stretch = splat_64(LANE_FIELD(F)->stretch);
            vec previous = zeros();
            OBSCURE(wrapped);
            EACH (int j = first_wrapped; j < m; j++) {
                const vec row = ROW(wrapped, j);
                right[j - m] = stretched(right_factor(row, previous, part), stretch);
                previous = row;
            }
            if (!reads_b) EACH (int j = 0; j < m; j++) {
                const vec row = ROW(b, j);
                right[j] = right_factor(row, previous, part), previous = row;
            }
            for (int t = 0; !is_unrolled && t < TILE; t++) right[m + t] = zeros();
        }
        if (is_square)
            convolve_halves(F, total, a, right, m, part, general);
        else
            convolve(F, total, a, right, reads_b, b, m, is_unrolled ? m : TILE, part, general);
    }
#ifdef HAS_LOOSE_ROWS /* which spare the difference a reduction of its own */
    if (less) EACH (int j = 0; j < m; j++) total[j][0] = loose_sub(F, total[j][0], ROW(less, j), 0);
    less = NULL;
#endif
    vec rows[OEF_MAX_DEGREE];
    EACH (int j = 0; j < m; j++) rows[j] = finish(F, total[j], general);
    if (less) EACH (int j = 0; j < m; j++) rows[j] = row_sub(F, rows[j], ROW(less, j), general);
    EACH (int j = 0; j < m; j++) SET_ROW(r, j, rows[j]);
    OEF_CHECK(is_reduced(F, r));
}

#define DEFINE_PRODUCT(name, m, is_unrolled, general)                                              \
    VECTOR static void name(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b, \
                            const oef_word *less, size_t count) {                                 \
        for (const int words = (m) * VECTOR_WORDS; count--; r += words, a += words, b += words)   \
            product(F, r, a, b, less, m, is_unrolled, false, general);                            \
    }
#define DEFINE_ANY_DEGREE(general) DEFINE_PRODUCT(mul_any_##general, F->degree, false, general)
REDUCTIONS(DEFINE_ANY_DEGREE)

/* Where products are added in pairs, a square would cost as much in shuffles as it saves. */
#define DEFINE_DEGREE(m, general)                                                                 \
    DEFINE_PRODUCT(mul_##m##_##general, m, true, general)                                         \
    VECTOR static void square_##m##_##general(const oef_field *F, oef_word *r, const oef_word *a, \
                                              const oef_word *less) {                             \
        if (TERMS == 1 && m > 1 && F->is_binomial)                                                \
            product(F, r, a, a, less, m, true, true, general);                                    \
        else                                                                                      \
            F->blocks->mul(F, r, a, a, less, 1);                                                  \
    }
UNROLLED_DEGREES(DEFINE_DEGREE)

static void square_by_product(const oef_field *F, oef_word *r, const oef_word *a,
                              const oef_word *less) {
    F->blocks->mul(F, r, a, a, less, 1);
}

static void select_products(oef_field *F) {
#define TAKE_ANY_DEGREE(general) if (IS_GENERAL(F) == general) F->blocks->mul = mul_any_##general;
#define TAKE_DEGREE(m, general)                      \
    if (F->degree == m && IS_GENERAL(F) == general) \
        F->blocks->mul = mul_##m##_##general, F->blocks->square = square_##m##_##general;
    F->blocks->square = square_by_product;
    REDUCTIONS(TAKE_ANY_DEGREE) UNROLLED_DEGREES(TAKE_DEGREE)
}
