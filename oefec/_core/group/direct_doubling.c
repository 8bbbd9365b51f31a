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
    oef_element x, t;
    SQR(x, slope);
    TWICE(t, P->x);
    SUB(x, x, t);
    SUB(t, P->x, x);
    MUL(t, t, slope);
    SUB(P->y, t, P->y);
    oef_copy(F, P->x, x);
}

/* What both quadruplings start from. */
typedef struct {
    oef_element m, t, psi3, e, psi4;
} quadrupling;

static void start_quadrupling(const oef_curve *E, quadrupling *q, const oef_point *P) {
    const oef_field *F = E->field;
    oef_element two_y, u;
    tangent_numerator(F, q->m, P->x, E->a4);
    TWICE(two_y, P->y);
    SQR(u, two_y);
    SQR(q->t, u);
    MUL(q->psi3, P->x, u);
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
    quadrupling q;
    oef_element inverse, scale, c, psi5, t;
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
    SUB(P->x, P->x, t);
    SUB(t, c, psi5);
    MUL(psi5, psi5, t);
    SQR(t, q.e);
    MUL(t, t, c);
    SUB(t, psi5, t);
    MUL(scale, scale, inverse);
    MUL(P->y, t, scale);
}

void oef_algorithm_a(const oef_curve *E, oef_point *P) {
    const oef_field *F = E->field;
    quadrupling q;
    oef_element inverse, slope;
    start_quadrupling(E, &q, P);
    if (!invert_or_end(F, inverse, q.psi4, P)) return;
    MUL(slope, q.e, inverse);
    MUL(slope, slope, q.m);
    double_along(F, P, slope);
    tangent_numerator(F, slope, P->x, E->a4);
    MUL(inverse, inverse, q.t);
    MUL(slope, slope, inverse);
    double_along(F, P, slope);
}

/* Leaves 2^k P as Jacobian (X, Y, Z) in P, with a Z^4 of the point before in w and 8 C_k^4 in
 * `eight_c4`. */
static void recurrence(const oef_curve *E, oef_point *P, oef_word *w, oef_word *eight_c4,
                       uint32_t k) {
    const oef_field *F = E->field;
    oef_element b, c, s, t;
    oef_copy(F, w, E->a4);
    for (uint32_t i = 0; i < k; i++) {
        oef_neg(F, c, P->y);
        TWICE(t, c);
        if (i) {
            MUL(P->z, P->z, t);
            MUL(w, w, eight_c4);
            TWICE(w, w);
        } else {
            oef_copy(F, P->z, t);
        }
        tangent_numerator(F, b, P->x, w);
        SQR(c, c);
        TWICE(c, c);
        SQR(eight_c4, c);
        TWICE(eight_c4, eight_c4);
        MUL(s, P->x, c);
        TWICE(s, s); /* 4 A C^2 */
        SQR(t, b);
        SUB(t, t, s);
        SUB(P->x, t, s);
        SUB(t, s, P->x);
        MUL(t, t, b);
        SUB(P->y, eight_c4, t);
    }
    P->kind = OEF_JACOBIAN;
}

void oef_sakai_sakurai(const oef_curve *E, oef_point *P, uint32_t k) {
    oef_element w, eight_c4, inverse;
    recurrence(E, P, w, eight_c4, k);
    if (invert_or_end(E->field, inverse, P->z, P)) oef_point_rescale(E, P, P, inverse);
}

void oef_algorithm_b(const oef_curve *E, oef_point *P, uint32_t k) {
    const oef_field *F = E->field;
    oef_element w, t, two_y, inverse, slope;
    recurrence(E, P, w, t, k - 1);
    MUL(w, w, t);
    TWICE(w, w);
    tangent_numerator(F, slope, P->x, w);
    TWICE(two_y, P->y);
    MUL(t, two_y, P->z);
    if (!invert_or_end(F, inverse, t, P)) return;
    MUL(slope, slope, inverse);
    MUL(inverse, inverse, two_y);
    oef_point_rescale(E, P, P, inverse);
    double_along(F, P, slope);
}
