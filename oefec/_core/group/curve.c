/* Curves, and the general affine law. */
#include <stdlib.h>

#include "group/group.h"
#include "group/shorthand.h"

oef_curve *oef_curve_new(const oef_field *F, const oef_word **a, int subfield_degree) {
    const int words = F->words;
    const size_t bytes = sizeof(oef_curve) + (size_t)(7 * words + 3) / 4 * 4 * sizeof(oef_word);
    oef_curve *E = aligned_alloc(_Alignof(oef_curve), bytes);
    if (!E) return NULL;
    E->field = F;
    E->subfield_degree = subfield_degree;
    const oef_word **coefficients[] = {&E->a1, &E->a2, &E->a3, &E->a4, &E->a6};
    for (int i = 0; i < 5; i++) {
        oef_copy(F, E->storage + i * words, a[i]);
        *coefficients[i] = E->storage + i * words;
    }
    E->is_short = oef_is_zero(F, E->a1) && oef_is_zero(F, E->a2) && oef_is_zero(F, E->a3);
    E->is_binary = F->p == 2 && oef_equal(F, E->a1, F->one) && oef_is_zero(F, E->a3) &&
                   oef_is_zero(F, E->a4);
    /* Ones are no element for odd p. For p = 2, at most two y go with that x. */
    oef_word *infinity = E->storage + 5 * words;
    for (int i = 0; i < 2 * words; i++) infinity[i] = UINT64_MAX;
    while (F->p == 2 && F->degree == 64 * words && oef_curve_contains(E, infinity, infinity + words))
        infinity[words]--;
    E->infinity = infinity;
    return E;
}

/* r = y + a1 x + a3: the point opposite (x, y) is (x, -r). */
static void add_cross_terms(const oef_curve *E, oef_word *r, const oef_word *x, const oef_word *y) {
    const oef_field *F = E->field;
    if (E->is_binary) {
        F->add(F, r, y, x);
        return;
    }
    OEF_ELEMENT(F) terms;
    F->mul(F, terms, E->a1, x);
    F->add(F, terms, terms, E->a3);
    F->add(F, r, y, terms);
}

bool oef_curve_contains(const oef_curve *E, const oef_word *x, const oef_word *y) {
    const oef_field *F = E->field;
    OEF_ELEMENT(F) left, right;
    if (!E->is_short) add_cross_terms(E, left, x, y);
    F->add(F, right, x, E->a2);
    F->mul_pair(F, right, right, x, left, E->is_short ? y : left, y);
    F->add(F, right, right, E->a4);
    F->mul(F, right, right, x);
    F->add(F, right, right, E->a6);
    return oef_equal(F, left, right);
}

static void negate_ordinate(const oef_curve *E, const oef_word *x, oef_word *y) {
    if (!E->is_short) add_cross_terms(E, y, x, y);
    if (E->field->p != 2) oef_neg(E->field, y, y);
}

bool oef_are_opposite(const oef_curve *E, const oef_word *x, const oef_word *y,
                      const oef_word *other) {
    OEF_ELEMENT(E->field) opposite;
    oef_copy(E->field, opposite, y);
    negate_ordinate(E, x, opposite);
    return oef_equal(E->field, opposite, other);
}

void oef_conjugate_any(const oef_curve *E, oef_word *rx, oef_word *ry, const oef_word *x,
                       const oef_word *y, int power, bool negative, oef_map_algorithm algorithm) {
    oef_frobenius_by(E->field, rx, x, power * E->subfield_degree, algorithm);
    oef_frobenius_by(E->field, ry, y, power * E->subfield_degree, algorithm);
    if (negative) negate_ordinate(E, rx, ry);
}

/* r = 3 x^2 + 2 a2 x + a4 - a1 y. */
static void tangent_numerator(const oef_curve *E, oef_word *r, const oef_point *P) {
    const oef_field *F = E->field;
    OEF_ELEMENT(F) t;
    F->square(F, t, X(P));
    if (E->is_binary) {
        F->add(F, r, t, Y(P));
        return;
    }
    F->add(F, r, t, t);
    F->add(F, r, r, t);
    F->add(F, r, r, E->a4);
    if (E->is_short) return;
    F->mul(F, t, E->a2, X(P));
    F->add(F, r, r, t);
    F->add(F, r, r, t);
    F->mul(F, t, E->a1, Y(P));
    F->sub(F, r, r, t);
}

bool oef_affine_begin(const oef_curve *E, oef_point *r, oef_word *denominator, const oef_point *P,
                      const oef_point *Q) {
    const oef_field *F = E->field;
    if (P->kind == OEF_INFINITY || Q->kind == OEF_INFINITY) {
        oef_affine_copy(E, r, P->kind == OEF_INFINITY ? Q : P);
        return false;
    }
    r->kind = OEF_AFFINE;
    F->sub(F, denominator, X(Q), X(P));
    if (!oef_is_zero(F, denominator)) {
        F->sub(F, Y(r), Y(Q), Y(P));
        return true;
    }
    /* Q = -P exactly if y_P + y_Q + a1 x + a3 = 0. Otherwise Q = P, and that is the tangent's
     * denominator. */
    F->add(F, denominator, Y(P), Y(Q));
    if (!E->is_short) add_cross_terms(E, denominator, X(P), denominator);
    if (oef_is_zero(F, denominator)) {
        r->kind = OEF_INFINITY;
        return false;
    }
    tangent_numerator(E, Y(r), P);
    return true;
}

void oef_affine_finish(const oef_curve *E, oef_point *r, const oef_word *inverse,
                       const oef_point *P, const oef_point *Q) {
    const oef_field *F = E->field;
    OEF_ELEMENT(F) slope;
    F->mul(F, slope, Y(r), inverse);
    if (E->is_short) {
        F->square(F, X(r), slope);
    } else if (E->is_binary) {
        F->square(F, X(r), slope);
        F->add(F, Y(r), slope, E->a2);
        F->add(F, X(r), X(r), Y(r));
    } else {
        F->add(F, X(r), slope, E->a1);
        F->mul(F, X(r), X(r), slope);
        F->sub(F, X(r), X(r), E->a2);
    }
    F->add(F, Y(r), X(P), X(Q));
    F->sub(F, X(r), X(r), Y(r));
    /* The line meets the curve a third time at (x, y_P + slope (x - x_P)); r is its opposite. */
    F->sub(F, Y(r), X(P), X(r));
    F->mul(F, Y(r), Y(r), slope);
    if (E->is_short) {
        F->sub(F, Y(r), Y(r), Y(P));
    } else {
        add_cross_terms(E, slope, X(r), Y(P));
        F->sub(F, Y(r), Y(r), slope);
    }
}

void oef_affine_add(const oef_curve *E, oef_point *r, const oef_point *P, const oef_point *Q) {
    OEF_POINT(E->field, sum, 2);
    OEF_ELEMENT(E->field) denominator;
    if (oef_affine_begin(E, sum, denominator, P, Q)) {
        oef_invert(E->field, denominator, denominator);
        oef_affine_finish(E, sum, denominator, P, Q);
    }
    oef_affine_copy(E, r, sum);
}
