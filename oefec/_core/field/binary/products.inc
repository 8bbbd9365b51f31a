/* Products and powers in GF(2^n), over the primitives of the file that includes this. A `wide` is
 * two words. See binary.h for the notation.
 *
 * An unreduced polynomial is an array of overlapping terms: term k is a `wide` times x^(64 k). So
 * products of words are added where they fall, and shuffled into place only once. */

#define PAIRS(W) (((W) + 1) / 2)
#define MAX_TERMS (4 * OEF_GF2_MAX_WORDS)

/* Word k of the sum, in the low half. */
TEMPLATE wide word_of(const wide *terms, const int k) {
    return k ? terms[k] ^ high_word(terms[k - 1]) : terms[0];
}

/* Words 2i and 2i + 1 of the sum, of which there are `length`. */
TEMPLATE wide pair_of(const wide *terms, const int i, const int length) {
    return terms[2 * i] ^
           straddle(i ? terms[2 * i - 1] : ZERO, 2 * i + 1 < length ? terms[2 * i + 1] : ZERO);
}

/* From the top, word k >= W becomes that word times r x^s, W words lower. As T < W, this ends below
 * word k. The last s bits above x^n then go the same way: times r they stay below x^(64 T). */
TEMPLATE void fold(const oef_gf2 *f, wide *r, wide *terms, const int length, const int W,
                   const int T) {
    OEF_UNROLL for (int k = length - 1; k >= W; k--) {
        wide word = word_of(terms, k);
        OEF_UNROLL for (int t = 0; t < T; t++)
            terms[k - W + t] ^= times_sparse(word, f->aligned_tail + t);
    }
    wide top = top_bits(word_of(terms, W - 1), f->spare);
    OEF_UNROLL for (int t = 0; t < T; t++) terms[t] ^= times_sparse(top, f->tail + t);
    OEF_UNROLL for (int i = 0; i < PAIRS(W); i++) r[i] = pair_of(terms, i, W);
    r[PAIRS(W) - 1] &= load((const oef_word *)&f->last_mask);
}

TEMPLATE void load_all(wide *r, const oef_word *a, const int pairs) {
    OEF_UNROLL for (int i = 0; i < pairs; i++) r[i] = load(a + 2 * i);
}

TEMPLATE void store_all(oef_word *r, const wide *a, const int pairs) {
    OEF_UNROLL for (int i = 0; i < pairs; i++) store(r + 2 * i, a[i]);
}

/* A square is its operand with a zero after each bit. */
TEMPLATE void spread_all(wide *terms, const wide *a, const int words) {
    OEF_UNROLL for (int i = 0; i < words; i++) {
        terms[2 * i] = i % 2 ? spread_high(a[i / 2]) : spread_low(a[i / 2]);
        terms[2 * i + 1] = ZERO;
    }
}

TEMPLATE void folded_mul(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b,
                         const int W, const int T) {
    wide terms[MAX_TERMS], result[MAX_TERMS];
    product(terms, a, b, W);
    fold(GF2(F), result, terms, 2 * W, W, T);
    store_all(r, result, PAIRS(W));
}

/* A quadrupling puts three zeros after each bit, and reduces once. */
TEMPLATE void folded_power(const oef_field *F, oef_word *r, const oef_word *a, int times,
                           const int spreads, const int W, const int T) {
    wide terms[MAX_TERMS], value[MAX_TERMS];
    load_all(value, a, PAIRS(W));
    do {
        if (spreads == 1) {
            spread_all(terms, value, W);
        } else {
            OEF_UNROLL for (int i = 0; i < W; i++) {
                spread_twice(terms + 4 * i, terms + 4 * i + 2, value[i / 2], i % 2);
                terms[4 * i + 1] = terms[4 * i + 3] = ZERO;
            }
        }
        fold(GF2(F), value, terms, 2 * spreads * W, W, T);
    } while (--times);
    store_all(r, value, PAIRS(W));
}

typedef void full_product(oef_word *r, const oef_word *a, const oef_word *b);

/* Barrett's reduction of c, for any modulus: c x^s mod F is (c mod f) x^s. */
TEMPLATE void reduce(const oef_gf2 *f, oef_word *r, oef_word *c, full_product *times, const int W) {
    oef_word quotient[OEF_GF2_MAX_WORDS + 1], multiple[2 * OEF_GF2_MAX_WORDS];
    const int s = f->spare;
    for (int i = 2 * W - 1; i >= 0; i--) c[i] = c[i] << s | (i ? c[i - 1] >> 1 >> (63 - s) : 0);
    for (int i = 0; i <= W; i++) quotient[i] = i < W ? c[W + i] : 0;
    times(multiple, quotient, f->barrett);
    for (int i = 0; i < W; i++) quotient[i] ^= multiple[W + i];
    times(multiple, quotient, f->aligned);
    for (int i = 0; i < W; i++) c[i] ^= multiple[i];
    c[W] = 0;
    for (int i = 0; i < 2 * PAIRS(W); i++) r[i] = i < W ? c[i] >> s | c[i + 1] << 1 << (63 - s) : 0;
}

#define PRODUCT(name) \
    TARGET static void name(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b)
#define POWER(name)                                                                               \
    TARGET __attribute__((noinline)) static void name(const oef_field *F, oef_word *r,            \
                                                      const oef_word *a, int times)

#define DEFINE_BARRETT(W)                                                                         \
    TARGET __attribute__((noinline)) static void full_##W(oef_word *r, const oef_word *a,         \
                                                          const oef_word *b) {                    \
        wide terms[MAX_TERMS];                                                                    \
        product(terms, a, b, W);                                                                  \
        OEF_UNROLL for (int i = 0; i < W; i++) store(r + 2 * i, pair_of(terms, i, 2 * W));        \
    }                                                                                             \
    PRODUCT(mul_##W##_0) {                                                                        \
        oef_word c[2 * W];                                                                        \
        full_##W(c, a, b);                                                                        \
        reduce(GF2(F), r, c, full_##W, W);                                                       \
    }                                                                                             \
    POWER(square_##W##_0) {                                                                       \
        for (wide terms[2 * W], value[PAIRS(W)]; times; times--, a = r) {                         \
            oef_word c[2 * W];                                                                    \
            load_all(value, a, PAIRS(W));                                                         \
            spread_all(terms, value, W);                                                          \
            for (int i = 0; i < W; i++) store(c + 2 * i, terms[2 * i]);                           \
            reduce(GF2(F), r, c, full_##W, W);                                                   \
        }                                                                                         \
    }                                                                                             \
    POWER(quadruple_##W##_0) { square_##W##_0(F, r, a, 2 * times); }
#define DEFINE_FOLDED(W, T)                                                                       \
    PRODUCT(mul_##W##_##T) { folded_mul(F, r, a, b, W, T); }                                      \
    POWER(square_##W##_##T) { folded_power(F, r, a, times, 1, W, T); }                            \
    POWER(quadruple_##W##_##T) { folded_power(F, r, a, times, 2, W, T); }
#define EACH_FOLD(X)                                                                              \
    X(2, 1) X(3, 1) X(4, 1) X(5, 1) X(6, 1) X(7, 1) X(8, 1) X(9, 1)                               \
    X(3, 2) X(4, 2) X(5, 2) X(6, 2) X(7, 2) X(8, 2) X(9, 2)

OEF_GF2_WORDS(DEFINE_BARRETT)
EACH_FOLD(DEFINE_FOLDED)

/* The table's slots take one step. */
#define DEFINE_STEPS(W, T)                                                                        \
    TARGET static void second_##W##_##T(const oef_field *F, oef_word *r, const oef_word *a) {     \
        square_##W##_##T(F, r, a, 1);                                                             \
    }                                                                                             \
    TARGET static void fourth_##W##_##T(const oef_field *F, oef_word *r, const oef_word *a) {     \
        quadruple_##W##_##T(F, r, a, 1);                                                          \
    }
#define DEFINE_BARRETT_STEPS(W) DEFINE_STEPS(W, 0)
OEF_GF2_WORDS(DEFINE_BARRETT_STEPS)
EACH_FOLD(DEFINE_STEPS)

#define ROW(W, T, suffix)                                                             \
    [W][T] = {NAME "-" #W suffix, mul_##W##_##T, second_##W##_##T, fourth_##W##_##T, \
              square_##W##_##T, quadruple_##W##_##T},
#define BARRETT_ROW(W) ROW(W, 0, "-barrett")
#define FOLDED_ROW(W, T) ROW(W, T, "")

static bool select_kernel(oef_field *F) {
    static const struct {
        const char *name;
        oef_binary *mul;
        oef_unary *second, *fourth;
        oef_gf2_repeated *square, *quadruple;
    } kernels[OEF_GF2_MAX_WORDS + 1][3] = {OEF_GF2_WORDS(BARRETT_ROW) EACH_FOLD(FOLDED_ROW)};
    const int W = GF2(F)->words, T = GF2(F)->fold_words;
    F->kernel = kernels[W][T].name;
    F->mul = kernels[W][T].mul;
    F->square = kernels[W][T].second, F->fourth_power = kernels[W][T].fourth;
    GF2(F)->square = kernels[W][T].square;
    GF2(F)->quadruple = kernels[W][T].quadruple;
    return true;
}
