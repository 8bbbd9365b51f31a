/* Products in the basis of quadratic.c, over the carry-less product of the file that includes this. */
#include "formula/template.h"

/* Montgomery's reduction of both coefficients at once, from their four words. The modulus is 1 to 64
 * places, so each of the two low words is its own quotient. The result has at most 127 bits. */
TEMPLATE void quadratic_reduce(wide *r, wide t0, wide t1, wide t2, wide t3) {
    t1 ^= t0 ^ t0 << 63;
    r[0] = t2 ^ t0 >> 1 ^ t1 ^ t1 << 63, r[1] = t3 ^ t1 >> 1;
}

TEMPLATE wide low_words(wide a, wide b) { return (wide){a[0], b[0]}; }
TEMPLATE wide high_words(wide a, wide b) { return (wide){a[1], b[1]}; }

/* The low and the high words of (a0 + a1 u) (b0 + b1 u), for coefficients of one word. The product of
 * a0 + a1 and b0 + b1 is given. */
TEMPLATE void quadratic_words(wide *t, wide a, wide b, wide of_sums) {
    const wide of_constants = times_low(a, b);
    const wide constant = of_constants ^ times_high(a, b), linear = of_constants ^ of_sums;
    t[0] = low_words(constant, linear), t[1] = high_words(constant, linear);
}

/* Karatsuba's method over the words and over u, for nine products. The curves over this field have
 * a = u or u + 1, and a second factor that is one of those takes none. */
TEMPLATE void quadratic_mul(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b) {
    wide x[2], y[2], low[2], middle[2], high[2];
    load_all(x, a, 2), load_all(y, b, 2);
    if (__builtin_expect(y[0][0] <= 2, 0) && b[0] != 1 && b[2] == b[0] && b[1] == 2 && b[3] == 2) {
        /* The coefficients change places, and a1 is added for u, or a0 for u + 1. */
        const wide added = (ZERO - (b[0] >> 1)) ^ (wide){0, UINT64_MAX};
        OEF_UNROLL for (int i = 0; i < 2; i++) store(r + 2 * i, straddle(x[i], x[i]) ^ (x[i] & added));
        return;
    }
    const wide x_sum = low_words(x[0], x[1]) ^ high_words(x[0], x[1]);
    const wide y_sum = low_words(y[0], y[1]) ^ high_words(y[0], y[1]);
    quadratic_words(low, x[0], y[0], times_low(x_sum, y_sum));
    quadratic_words(high, x[1], y[1], times_high(x_sum, y_sum));
    quadratic_words(middle, x[0] ^ x[1], y[0] ^ y[1],
                times_low(x_sum ^ high_word(x_sum), y_sum ^ high_word(y_sum)));
    const wide shared = low[1] ^ high[0];
    quadratic_reduce(x, low[0], middle[0] ^ low[0] ^ shared, middle[1] ^ high[1] ^ shared, high[1]);
    store_all(r, x, 2);
    (void)F;
}

/* u becomes u + 1. */
TEMPLATE void quadratic_conjugate(wide *a) { a[0] ^= high_word(a[0]), a[1] ^= high_word(a[1]); }

/* u^2 = u + 1 too, so a square is the conjugate with each coefficient squared. */
TEMPLATE void quadratic_square_once(wide *a) {
    wide t[4];
    quadratic_conjugate(a);
    OEF_UNROLL for (int i = 0; i < 2; i++) {
        const wide constant = spread_low(a[i]), linear = spread_high(a[i]);
        t[2 * i] = low_words(constant, linear), t[2 * i + 1] = high_words(constant, linear);
    }
    quadratic_reduce(a, t[0], t[1], t[2], t[3]);
}

TEMPLATE void quadratic_square(const oef_field *F, oef_word *r, const oef_word *a) {
    wide value[2];
    load_all(value, a, 2);
    quadratic_square_once(value);
    store_all(r, value, 2);
    (void)F;
}

POWER(quadratic_squares) {
    wide value[2];
    load_all(value, a, 2);
    for (; times >= OEF_QUADRATIC_BASE; times -= OEF_QUADRATIC_BASE) quadratic_conjugate(value);
    while (times--) quadratic_square_once(value);
    store_all(r, value, 2);
    (void)F;
}

static const oef_quadratic_kernel quadratic_kernel = {NAME "-quadratic", quadratic_mul, quadratic_square,
                                                      quadratic_squares, NULL};

#ifdef __x86_64__
TEMPLATE void quadratic_add(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b) {
    oef_xor(r, a, b, 4);
    (void)F;
}

/* AVX has three operands, which spares the copies. */
OEF_DEFINE_FORMULAS(static, formulas_avx, OEF_LAMBDA_FORMULAS, &oef_binary_formulas_4,
                    __attribute__((target("pclmul,avx"))), 4, quadratic_add, quadratic_add, NULL, NULL,
                    quadratic_mul, quadratic_square, NULL)

static const oef_quadratic_kernel quadratic_kernel_avx = {
    NAME "-quadratic", quadratic_mul, quadratic_square, quadratic_squares, &formulas_avx};
#endif
