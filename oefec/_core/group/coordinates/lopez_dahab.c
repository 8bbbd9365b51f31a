/* Lopez and Dahab's coordinates, (X / Z, Y / Z^2), for y^2 + xy = x^3 + a x^2 + b in characteristic
 * 2. Mirrors oefec.formulas.lopez_dahab. */
#include "group/coordinates/coordinates.h"
#include "group/ladder.h"
#include "group/shorthand.h"
#include "simd/simd.h"

/* A call would cost more than the sum, and on the commonest length so would a loop. */
#undef ADD
#define ADD(r, a, b) (F->words == 4 ? oef_xor(r, a, b, 4) : oef_xor(r, a, b, F->words))

/* X^4 + b Z^4 and X^2 Z^2, and b Z^4 itself: 2M + 4S, or M + 4S if b is NULL, for 1. */
static inline void double_abscissa(const oef_field *F, oef_word *x2, oef_word *z2, oef_word *bz4,
                                   const oef_word *x, const oef_word *z, const oef_word *b) {
    OEF_ELEMENT(F) xx, zz;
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
    if (E->a2_shape == OEF_A2_ONE) {
        ADD(r, r, t);
    } else if (E->a2_shape == OEF_A2_GENERAL) {
        OEF_ELEMENT(F) product;
        MUL(product, E->a2, t);
        ADD(r, r, product);
    }
}

/* 4M + 5S. */
static void twice(const oef_curve *E, oef_point *r, const oef_point *P) {
    const oef_field *F = E->field;
    if (P->kind == OEF_INFINITY || oef_is_zero(F, X(P))) {
        r->kind = OEF_INFINITY;
        return;
    }
    OEF_ELEMENT(F) bz4, t;
    double_abscissa(F, X(r), Z(r), bz4, X(P), P->kind == OEF_AFFINE ? F->one : Z(P),
                    E->a6_is_one ? NULL : E->a6);
    SQR(t, Y(P));
    ADD(t, t, bz4);
    add_times_a(E, t, Z(r));
    MUL(bz4, bz4, Z(r));
    MUL(t, t, X(r));
    ADD(Y(r), t, bz4);
    r->kind = OEF_PROJECTIVE;
}

/* 13M + 6S; 9M + 4S if one point is affine. */
static void add(const oef_curve *E, oef_point *r, const oef_point *P, const oef_point *Q) {
    const oef_field *F = E->field;
    if (!oef_order_operands(E, r, &P, &Q, 3)) return;
    const bool mixed = Q->kind == OEF_AFFINE;
    const oef_word *z = P->kind == OEF_AFFINE ? F->one : Z(P), *common = z;
    OEF_ELEMENT(F) room[9]; /* one allocation, since the sum is short */
    oef_word *zz = room[0], *x = room[1], *y = room[2], *run = room[3], *rise = room[4];
    oef_word *zq = room[5], *f = room[6], *g = room[7], *h = room[8];
    SQR(zz, z);
    MUL(x, X(Q), z);
    MUL(y, Y(Q), zz);
    if (!mixed) {
        SQR(rise, Z(Q));
        MUL(run, X(P), Z(Q));
        MUL(zq, z, Z(Q));
        MUL(rise, rise, Y(P));
        common = zq;
        if (E->a2_shape != OEF_A2_ZERO) SQR(zz, common);
    }
    ADD(run, x, mixed ? X(P) : run);
    ADD(rise, y, mixed ? Y(P) : rise);
    if (oef_is_zero(F, run)) {
        if (oef_is_zero(F, rise))
            twice(E, r, Q);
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
        MUL(x, X(Q), g);
        MUL(y, Y(Q), g);
    } else {
        MUL(x, x, common);
        MUL(y, y, run);
        MUL(x, x, run);
    }
    ADD(X(r), rise, f);
    ADD(x, x, X(r));
    ADD(y, y, X(r));
    MUL(x, x, h);
    MUL(y, y, g);
    oef_copy(F, Z(r), g);
    ADD(Y(r), x, y);
    r->kind = OEF_PROJECTIVE;
}

static void repeated(const oef_curve *E, oef_point *r, const oef_point *P, uint32_t k) {
    for (; k; k--, P = r) twice(E, r, P);
}

static void negate(const oef_curve *E, oef_point *P) {
    const oef_field *F = E->field;
    OEF_ELEMENT(F) xz;
    MUL(xz, X(P), Z(P));
    ADD(Y(P), Y(P), xz);
}

static void rescale(const oef_curve *E, oef_point *r, const oef_point *P, const oef_word *inverse) {
    const oef_field *F = E->field;
    OEF_ELEMENT(F) squared;
    SQR(squared, inverse);
    MUL2(X(r), inverse, X(P), Y(r), squared, Y(P));
}

static const char *obstacle(const oef_curve *E) {
    return E->is_binary ? NULL : "this law needs the equation y^2 + xy = x^3 + ax^2 + b, with p = 2";
}

static const oef_doubling doublings[] = {{"repeated", repeated, NULL}, {NULL, NULL, NULL}};

const oef_coordinates oef_lopez_dahab_coordinates = {
    .name = "lopez-dahab",
    .coordinates = 3,
    .obstacle = obstacle,
    .add = add,
    .doublings = doublings,
    .negate = negate,
    .denominator = oef_third_coordinate,
    .rescale = rescale,
};

/* 6M + 5S a bit. */
void oef_lopez_dahab_ladder(const oef_field *F, const oef_rungs *R, const oef_word *x,
                            const oef_word *b, const uint64_t *k, size_t bits) {
    OEF_ELEMENT(F) s, t, unused;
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
