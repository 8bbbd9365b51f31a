#include "group/ladder.h"

#include "group/shorthand.h"
#include "simd/simd.h"

void oef_ladder(const oef_field *F, const oef_rungs *R, const oef_word *u, const oef_word *a24,
                const uint64_t *k, size_t bits) {
    OEF_ELEMENT(F) plus, minus, s, t;
    while (bits--) {
        const int doubled = oef_bit(k, bits), summed = !doubled;
        ADD(plus, R->x[doubled], R->z[doubled]);
        SUB(minus, R->x[doubled], R->z[doubled]);
        ADD(s, R->x[summed], R->z[summed]);
        SUB(t, R->x[summed], R->z[summed]);
        MUL2(s, s, minus, t, t, plus);
        MUL2(plus, plus, plus, minus, minus, minus);

        ADD(R->x[summed], s, t);
        SUB(s, s, t);
        SUB(t, plus, minus);
        MUL2(R->x[summed], R->x[summed], R->x[summed], s, s, s);
        MUL2(R->x[doubled], plus, minus, plus, a24, t);
        ADD(plus, plus, minus);
        MUL2(R->z[summed], s, u, R->z[doubled], t, plus);
    }
}

/* A call would cost more than the sum, and on the commonest length so would a loop. */
#undef ADD
#define ADD(r, a, b) (F->words == 4 ? oef_xor(r, a, b, 4) : oef_xor(r, a, b, F->words))

/* X^4 + b Z^4 and X^2 Z^2: 2M + 4S, or M + 4S if b is NULL, for 1. */
static inline void double_abscissa(const oef_field *F, oef_word *x2, oef_word *z2,
                                   const oef_word *x, const oef_word *z, const oef_word *b) {
    OEF_ELEMENT(F) xx, zz, bz4;
    SQR(zz, z);
    SQR(xx, x);
    SQR(bz4, zz);
    SQR(x2, xx);
    MUL(z2, xx, zz);
    if (b) MUL(bz4, bz4, b);
    ADD(x2, x2, bz4);
}

/* 6M + 5S a bit. */
void oef_lopez_dahab_ladder(const oef_field *F, const oef_rungs *R, const oef_word *x,
                            const oef_word *b, const uint64_t *k, size_t bits) {
    OEF_ELEMENT(F) s, t;
    if (oef_equal(F, b, F->one)) b = NULL;
    while (bits--) {
        const int doubled = oef_bit(k, bits), summed = !doubled;
        oef_word *X = R->x[summed], *Z = R->z[summed];
        MUL(s, X, R->z[doubled]);
        MUL(t, Z, R->x[doubled]);
        double_abscissa(F, R->x[doubled], R->z[doubled], R->x[doubled], R->z[doubled], b);
        ADD(Z, s, t);
        SQR(Z, Z);
        MUL(s, s, t);
        MUL(X, Z, x);
        ADD(X, X, s);
    }
}
