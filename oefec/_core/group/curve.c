/* The general affine law, and the maps between the forms of a point. */
#include "field/laws/laws.h"

OEF_DEFINE_LAWS(, oef_generic_laws, , E->field->add, E->field->sub, E->field->words, NULL, NULL)

void oef_curve_init(oef_curve *E, const oef_field *F, const oef_word **a, int subfield_degree) {
    E->field = F;
    E->subfield_degree = subfield_degree;
    oef_word *coefficients[] = {E->a1, E->a2, E->a3, E->a4, E->a6};
    for (int i = 0; i < 5; i++) oef_copy(F, coefficients[i], a[i]);
    E->is_short = oef_is_zero(F, E->a1) && oef_is_zero(F, E->a2) && oef_is_zero(F, E->a3);
    E->is_binary = F->p == 2 && oef_equal(F, E->a1, F->one) && oef_is_zero(F, E->a3) &&
                   oef_is_zero(F, E->a4);
    E->a6_is_one = oef_equal(F, E->a6, F->one);
    E->a2_shape = oef_is_zero(F, E->a2)         ? OEF_A2_ZERO
                  : oef_equal(F, E->a2, F->one) ? OEF_A2_ONE
                                                : OEF_A2_GENERAL;
    oef_element plus_3;
    oef_copy(F, plus_3, E->a4);
    for (int i = 0; i < 3; i++) F->add(F, plus_3, plus_3, F->one);
    E->a4_shape = oef_is_zero(F, E->a4)    ? OEF_A4_ZERO
                  : oef_is_zero(F, plus_3) ? OEF_A4_MINUS_3
                                           : OEF_A4_GENERAL;
    /* Ones are no element for odd p. For p = 2, at most two y go with that x. */
    for (int i = 0; i < 2 * F->words; i++) E->infinity[i] = UINT64_MAX;
    while (F->p == 2 && F->degree == 64 * F->words &&
           oef_curve_contains(E, E->infinity, E->infinity + F->words))
        E->infinity[F->words]--;
}

void oef_point_copy(const oef_curve *E, oef_point *r, const oef_point *P) {
    if (r == P) return;
    r->kind = P->kind, r->has_zz = false;
    if (P->kind == OEF_INFINITY) return;
    oef_copy(E->field, r->x, P->x);
    oef_copy(E->field, r->y, P->y);
    if (oef_is_projective(P)) oef_copy(E->field, r->z, P->z);
}

/* r = y + a1 x + a3: the point opposite (x, y) is (x, -r). */
static void add_cross_terms(const oef_curve *E, oef_word *r, const oef_word *x, const oef_word *y) {
    const oef_field *F = E->field;
    oef_element terms;
    if (!E->is_binary) {
        F->mul(F, terms, E->a1, x);
        F->add(F, terms, terms, E->a3);
    }
    F->add(F, r, y, E->is_binary ? x : terms);
}

bool oef_curve_contains(const oef_curve *E, const oef_word *x, const oef_word *y) {
    const oef_field *F = E->field;
    oef_element left, right;
    if (!E->is_short) add_cross_terms(E, left, x, y);
    F->add(F, right, x, E->a2);
    F->mul_pair(F, right, right, x, left, E->is_short ? y : left, y);
    F->add(F, right, right, E->a4);
    F->mul(F, right, right, x);
    F->add(F, right, right, E->a6);
    return oef_equal(F, left, right);
}

bool oef_curve_lift(const oef_curve *E, oef_word *y, const oef_word *x, const oef_exponent *u) {
    const oef_field *F = E->field;
    oef_element z;
    F->mul(F, z, x, x);
    F->add(F, z, z, E->a4);
    F->mul(F, z, z, x);
    F->add(F, z, z, E->a6);
    return oef_sqrt(F, y, z, u);
}

static void negate_ordinate(const oef_curve *E, const oef_word *x, oef_word *y) {
    if (!E->is_short) add_cross_terms(E, y, x, y);
    if (E->field->p != 2) oef_neg(E->field, y, y);
}

bool oef_are_opposite(const oef_curve *E, const oef_word *x, const oef_word *y,
                      const oef_word *other) {
    oef_element opposite;
    oef_copy(E->field, opposite, y);
    negate_ordinate(E, x, opposite);
    return oef_equal(E->field, opposite, other);
}

void oef_point_negate(const oef_curve *E, oef_point *r, const oef_point *P) {
    oef_point_copy(E, r, P);
    if (P->kind == OEF_INFINITY) return;
    const oef_field *F = E->field;
    if (P->kind == OEF_LOPEZ_DAHAB) {
        oef_element xz;
        F->mul(F, xz, P->x, P->z);
        F->add(F, r->y, P->y, xz);
    } else {
        negate_ordinate(E, r->x, r->y);
    }
}

static inline void conjugate(const oef_field *F, oef_word *r, const oef_word *a, int power,
                             oef_map_method method) {
    if (F->p == 2 && power)
        oef_gf2_frobenius(F, r, a, power, method);
    else
        oef_frobenius(F, r, a, power);
}

void oef_conjugate_any(const oef_curve *E, oef_word *rx, oef_word *ry, const oef_word *x,
                       const oef_word *y, int power, bool negative, oef_map_method method) {
    conjugate(E->field, rx, x, power * E->subfield_degree, method);
    conjugate(E->field, ry, y, power * E->subfield_degree, method);
    if (negative) negate_ordinate(E, rx, ry);
}

void oef_point_frobenius(const oef_curve *E, oef_point *r, const oef_point *P, int power,
                         oef_map_method method) {
    r->kind = P->kind, r->has_zz = false;
    if (P->kind == OEF_INFINITY) return;
    power *= E->subfield_degree;
    conjugate(E->field, r->x, P->x, power, method);
    conjugate(E->field, r->y, P->y, power, method);
    if (oef_is_projective(P)) conjugate(E->field, r->z, P->z, power, method);
}

/* r = 3 x^2 + 2 a2 x + a4 - a1 y. */
static void tangent_numerator(const oef_curve *E, oef_word *r, const oef_point *P) {
    const oef_field *F = E->field;
    oef_element t;
    oef_square(F, t, P->x);
    if (E->is_binary) {
        F->add(F, r, t, P->y);
        return;
    }
    F->add(F, r, t, t);
    F->add(F, r, r, t);
    F->add(F, r, r, E->a4);
    if (E->is_short) return;
    F->mul(F, t, E->a2, P->x);
    F->add(F, r, r, t);
    F->add(F, r, r, t);
    F->mul(F, t, E->a1, P->y);
    F->sub(F, r, r, t);
}

bool oef_affine_begin(const oef_curve *E, oef_point *r, oef_word *denominator, const oef_point *P,
                      const oef_point *Q) {
    const oef_field *F = E->field;
    if (P->kind == OEF_INFINITY || Q->kind == OEF_INFINITY) {
        oef_point_copy(E, r, P->kind == OEF_INFINITY ? Q : P);
        return false;
    }
    r->kind = OEF_AFFINE;
    F->sub(F, denominator, Q->x, P->x);
    if (!oef_is_zero(F, denominator)) {
        F->sub(F, r->z, Q->y, P->y);
        return true;
    }
    /* Q = -P exactly if y_P + y_Q + a1 x + a3 = 0. Otherwise Q = P, and that is the tangent's
     * denominator. */
    F->add(F, denominator, P->y, Q->y);
    if (!E->is_short) add_cross_terms(E, denominator, P->x, denominator);
    if (oef_is_zero(F, denominator)) {
        r->kind = OEF_INFINITY;
        return false;
    }
    tangent_numerator(E, r->z, P);
    return true;
}

void oef_affine_finish(const oef_curve *E, oef_point *r, const oef_word *inverse,
                       const oef_point *P, const oef_point *Q) {
    const oef_field *F = E->field;
    oef_word *slope = r->z;
    F->mul(F, slope, slope, inverse);
    if (E->is_short) {
        F->mul(F, r->x, slope, slope);
    } else if (E->is_binary) {
        oef_square(F, r->x, slope);
        F->add(F, r->y, slope, E->a2);
        F->add(F, r->x, r->x, r->y);
    } else {
        F->add(F, r->x, slope, E->a1);
        F->mul(F, r->x, r->x, slope);
        F->sub(F, r->x, r->x, E->a2);
    }
    F->add(F, r->y, P->x, Q->x);
    F->sub(F, r->x, r->x, r->y);
    /* The line meets the curve a third time at (x, y_P + slope (x - x_P)); r is its opposite. */
    F->sub(F, r->y, P->x, r->x);
    F->mul(F, r->y, r->y, slope);
    if (E->is_short) {
        F->sub(F, r->y, r->y, P->y);
    } else {
        add_cross_terms(E, r->z, r->x, P->y);
        F->sub(F, r->y, r->y, r->z);
    }
}

void oef_affine_add(const oef_curve *E, oef_point *r, const oef_point *P, const oef_point *Q) {
    oef_point sum;
    oef_element denominator;
    if (oef_affine_begin(E, &sum, denominator, P, Q)) {
        oef_invert(E->field, denominator, denominator);
        oef_affine_finish(E, &sum, denominator, P, Q);
    }
    oef_point_copy(E, r, &sum);
}

/* Lim and Hwang's (X, Y, Z) is the Jacobian (4X, 4Y, 2Z). */
void oef_point_denominator(const oef_curve *E, oef_word *r, const oef_point *P) {
    if (P->kind == OEF_LIM_HWANG)
        E->field->add(E->field, r, P->z, P->z);
    else
        oef_copy(E->field, r, P->z);
}

void oef_point_rescale(const oef_curve *E, oef_point *r, const oef_point *P,
                       const oef_word *inverse) {
    const oef_field *F = E->field;
    oef_element squared;
    if (P->kind == OEF_LOPEZ_DAHAB) {
        oef_square(F, squared, inverse);
        F->mul_pair(F, r->x, inverse, P->x, r->y, squared, P->y);
    } else {
        F->mul_pair(F, squared, inverse, inverse, r->y, inverse, P->y);
        for (int i = 0; P->kind == OEF_LIM_HWANG && i < 2; i++)
            F->add(F, squared, squared, squared);
        F->mul_pair(F, r->x, squared, P->x, r->y, squared, r->y);
    }
    r->kind = OEF_AFFINE;
}

void oef_point_normalise(const oef_curve *E, oef_point *r, const oef_point *P) {
    if (!oef_is_projective(P)) {
        oef_point_copy(E, r, P);
        return;
    }
    oef_element inverse;
    oef_point_denominator(E, inverse, P);
    oef_invert(E->field, inverse, inverse);
    oef_point_rescale(E, r, P, inverse);
}

void oef_point_make_jacobian(const oef_curve *E, oef_point *P) {
    if (P->kind != OEF_AFFINE) return;
    oef_copy(E->field, P->z, E->field->one);
    P->kind = OEF_JACOBIAN, P->has_zz = false;
}
