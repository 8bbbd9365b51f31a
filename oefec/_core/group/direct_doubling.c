#include "group/direct_doubling.h"

#include "group/shorthand.h"

/* r = 1 / a. A run that meets a point of order 2 has a = 0, and ends at infinity. */
static bool invert_or_end(const oef_field *F, oef_word *r, const oef_word *a, oef_point *P) {
    if (oef_is_zero(F, a)) {
        P->kind = OEF_INFINITY;
        return false;
    }
    oef_invert(F, r, a);
    return true;
}

/* r = 3 x^2 + a. */
static void tangent_numerator(const oef_field *F, oef_word *r, const oef_word *x,
                              const oef_word *a) {
    SQR(r, x);
    THRICE(r, r);
    ADD(r, r, a);
}

static void double_along(const oef_field *F, oef_point *P, const oef_word *slope) {
    OEF_ELEMENT(F) x, t;
    SQR(x, slope);
    TWICE(t, X(P));
    SUB(x, x, t);
    SUB(t, X(P), x);
    MUL(t, t, slope);
    SUB(Y(P), t, Y(P));
    oef_copy(F, X(P), x);
}

/* What both quadruplings start from. */
typedef struct {
    oef_word *m, *t, *psi3, *e, *psi4;
} quadrupling;

static void start_quadrupling(const oef_curve *E, quadrupling *q, const oef_point *P) {
    const oef_field *F = E->field;
    OEF_ELEMENT(F) two_y, u;
    tangent_numerator(F, q->m, X(P), E->a4);
    TWICE(two_y, Y(P));
    SQR(u, two_y);
    SQR(q->t, u);
    MUL(q->psi3, X(P), u);
    THRICE(q->psi3, q->psi3);
    SQR(u, q->m);
    SUB(q->psi3, q->psi3, u);
    MUL(q->e, q->m, q->psi3);
    TWICE(q->e, q->e);
    SUB(q->e, q->e, q->t);
    MUL(q->psi4, two_y, q->e);
}

void oef_mueller(const oef_curve *E, oef_point *P) {
    const oef_field *F = E->field;
    OEF_ELEMENT(F) room[5];
    quadrupling q = {room[0], room[1], room[2], room[3], room[4]};
    OEF_ELEMENT(F) inverse, scale, c, psi5, t;
    start_quadrupling(E, &q, P);
    TWICE(t, q.psi4);
    if (!invert_or_end(F, inverse, t, P)) return;
    TWICE(scale, inverse);
    SQR(scale, scale);
    SQR(c, q.psi3);
    MUL(c, c, q.psi3);
    MUL(psi5, q.t, q.e);
    SUB(psi5, psi5, c);
    MUL(t, q.psi3, psi5);
    MUL(t, t, scale);
    SUB(X(P), X(P), t);
    SUB(t, c, psi5);
    MUL(psi5, psi5, t);
    SQR(t, q.e);
    MUL(t, t, c);
    SUB(t, psi5, t);
    MUL(scale, scale, inverse);
    MUL(Y(P), t, scale);
}

void oef_algorithm_a(const oef_curve *E, oef_point *P) {
    const oef_field *F = E->field;
    OEF_ELEMENT(F) room[5];
    quadrupling q = {room[0], room[1], room[2], room[3], room[4]};
    OEF_ELEMENT(F) inverse, slope;
    start_quadrupling(E, &q, P);
    if (!invert_or_end(F, inverse, q.psi4, P)) return;
    MUL(slope, q.e, inverse);
    MUL(slope, slope, q.m);
    double_along(F, P, slope);
    tangent_numerator(F, slope, X(P), E->a4);
    MUL(inverse, inverse, q.t);
    MUL(slope, slope, inverse);
    double_along(F, P, slope);
}

/* Leaves 2^k P as Jacobian (X, Y, Z) in P and z, with a Z^4 of the point before in w and 8 C_k^4
 * in `eight_c4`. */
static void recurrence(const oef_curve *E, oef_point *P, oef_word *z, oef_word *w,
                       oef_word *eight_c4, uint32_t k) {
    const oef_field *F = E->field;
    OEF_ELEMENT(F) b, c, s, t;
    oef_copy(F, w, E->a4);
    for (uint32_t i = 0; i < k; i++) {
        oef_neg(F, c, Y(P));
        TWICE(t, c);
        if (i) {
            MUL(z, z, t);
            MUL(w, w, eight_c4);
            TWICE(w, w);
        } else {
            oef_copy(F, z, t);
        }
        tangent_numerator(F, b, X(P), w);
        SQR(c, c);
        TWICE(c, c);
        SQR(eight_c4, c);
        TWICE(eight_c4, eight_c4);
        MUL(s, X(P), c);
        TWICE(s, s); /* 4 A C^2 */
        SQR(t, b);
        SUB(t, t, s);
        SUB(X(P), t, s);
        SUB(t, s, X(P));
        MUL(t, t, b);
        SUB(Y(P), eight_c4, t);
    }
}

/* From Jacobian X and Y, given 1 / Z. */
static void rescale(const oef_field *F, oef_point *P, const oef_word *inverse) {
    OEF_ELEMENT(F) squared;
    MUL2(squared, inverse, inverse, Y(P), inverse, Y(P));
    MUL2(X(P), squared, X(P), Y(P), squared, Y(P));
}

void oef_sakai_sakurai(const oef_curve *E, oef_point *P, uint32_t k) {
    const oef_field *F = E->field;
    OEF_ELEMENT(F) z, w, eight_c4, inverse;
    recurrence(E, P, z, w, eight_c4, k);
    if (invert_or_end(F, inverse, z, P)) rescale(F, P, inverse);
}

void oef_algorithm_b(const oef_curve *E, oef_point *P, uint32_t k) {
    const oef_field *F = E->field;
    OEF_ELEMENT(F) z, w, t, two_y, inverse, slope;
    recurrence(E, P, z, w, t, k - 1);
    MUL(w, w, t);
    TWICE(w, w);
    tangent_numerator(F, slope, X(P), w);
    TWICE(two_y, Y(P));
    MUL(t, two_y, z);
    if (!invert_or_end(F, inverse, t, P)) return;
    MUL(slope, slope, inverse);
    MUL(inverse, inverse, two_y);
    rescale(F, P, inverse);
    double_along(F, P, slope);
}
