#include "group/coordinates/lopez_dahab.h"

#define ADD(r, a, b) oef_xor(r, a, b, F->words)
#define MUL(r, a, b) F->mul(F, r, a, b)
#define SQR(r, a) F->gf2.square(F, r, a, 1)

/* X^4 + b Z^4 and X^2 Z^2, and b Z^4 itself: 2M + 4S, or M + 4S if b is NULL, for 1. */
static inline void double_abscissa(const oef_field *F, oef_word *x2, oef_word *z2, oef_word *bz4,
                                   const oef_word *x, const oef_word *z, const oef_word *b) {
    _Alignas(32) oef_gf2_words xx, zz;
    SQR(zz, z);
    SQR(xx, x);
    SQR(bz4, zz);
    SQR(x2, xx);
    MUL(z2, xx, zz);
    if (b) MUL(bz4, bz4, b);
    ADD(x2, x2, bz4);
}

/* r += a t. */
static inline void add_times_a(const oef_curve *E, oef_word *r, const oef_word *t) {
    const oef_field *F = E->field;
    _Alignas(32) oef_gf2_words product;
    if (E->a2_shape == OEF_A2_GENERAL) MUL(product, E->a2, t), t = product;
    if (E->a2_shape != OEF_A2_ZERO) ADD(r, r, t);
}

/* 4M + 5S. */
void oef_lopez_dahab_double(const oef_curve *E, oef_point *r, const oef_point *P) {
    const oef_field *F = E->field;
    if (P->kind == OEF_INFINITY || oef_is_zero(F, P->x)) {
        r->kind = OEF_INFINITY;
        return;
    }
    _Alignas(32) oef_gf2_words bz4, t;
    double_abscissa(F, r->x, r->z, bz4, P->x, P->kind == OEF_AFFINE ? F->one : P->z,
                    E->a6_is_one ? NULL : E->a6);
    SQR(t, P->y);
    ADD(t, t, bz4);
    add_times_a(E, t, r->z);
    MUL(bz4, bz4, r->z);
    MUL(t, t, r->x);
    ADD(r->y, t, bz4);
    r->kind = OEF_LOPEZ_DAHAB;
}

/* 13M + 6S; 9M + 4S if one point is affine. */
void oef_lopez_dahab_add(const oef_curve *E, oef_point *r, const oef_point *P, const oef_point *Q) {
    const oef_field *F = E->field;
    if (!oef_order_operands(E, r, &P, &Q)) return;
    const bool mixed = Q->kind == OEF_AFFINE;
    const oef_word *z = P->kind == OEF_AFFINE ? F->one : P->z, *common = z;
    _Alignas(32) oef_gf2_words zz, x, y, run, rise, zq, f, g, h;
    SQR(zz, z);
    MUL(x, Q->x, z);
    MUL(y, Q->y, zz);
    if (!mixed) {
        SQR(rise, Q->z);
        MUL(run, P->x, Q->z);
        MUL(zq, z, Q->z);
        MUL(rise, rise, P->y);
        common = zq;
        if (E->a2_shape != OEF_A2_ZERO) SQR(zz, common);
    }
    ADD(run, x, mixed ? P->x : run);
    ADD(rise, y, mixed ? P->y : rise);
    if (oef_is_zero(F, run)) {
        if (oef_is_zero(F, rise))
            oef_lopez_dahab_double(E, r, Q);
        else
            r->kind = OEF_INFINITY;
        return;
    }
    MUL(f, run, common);
    SQR(run, run);
    SQR(g, rise);
    MUL(h, rise, f);
    ADD(rise, g, h);
    SQR(g, f); /* the new Z */
    add_times_a(E, f, zz);
    MUL(f, f, run);
    if (mixed) {
        MUL(x, Q->x, g);
        MUL(y, Q->y, g);
    } else {
        MUL(x, x, common);
        MUL(y, y, run);
        MUL(x, x, run);
    }
    ADD(r->x, rise, f);
    ADD(x, x, r->x);
    ADD(y, y, r->x);
    MUL(x, x, h);
    MUL(y, y, g);
    oef_copy(F, r->z, g);
    ADD(r->y, x, y);
    r->kind = OEF_LOPEZ_DAHAB;
}

/* 6M + 5S a bit. */
void oef_lopez_dahab_ladder(const oef_field *F, oef_rungs *R, const oef_word *x, const oef_word *b,
                            const uint64_t *k, size_t bits) {
    _Alignas(32) oef_gf2_words s, t, unused;
    if (oef_equal(F, b, F->one)) b = NULL;
    while (bits--) {
        const int doubled = oef_bit(k, bits), summed = !doubled;
        oef_word *X = R->x[summed], *Z = R->z[summed];
        MUL(s, X, R->z[doubled]);
        MUL(t, Z, R->x[doubled]);
        double_abscissa(F, R->x[doubled], R->z[doubled], unused, R->x[doubled], R->z[doubled], b);
        ADD(Z, s, t);
        SQR(Z, Z);
        MUL(s, s, t);
        MUL(X, Z, x);
        ADD(X, X, s);
    }
}
