/* Points of y^2 + a1 xy + a3 y = x^3 + a2 x^2 + a4 x + a6. Mirrors oefec.formulas.
 *
 * Every function is right for all points of the curve, the point at infinity included. */
#ifndef OEF_CURVE_H
#define OEF_CURVE_H

#include "field/powers.h"

typedef enum {
    OEF_INFINITY,
    OEF_AFFINE,
    OEF_JACOBIAN,
    OEF_LIM_HWANG,
    OEF_LOPEZ_DAHAB
} oef_point_kind;

/* (x, y) if affine. The projective kinds have z != 0: (x / z^2, y / z^3) if Jacobian,
 * (x / z^2, y / (2 z^3)) if Lim and Hwang's, and (x / z, y / z^2) if Lopez and Dahab's. */
typedef struct {
    _Alignas(32) oef_element x, y, z, zz;
    oef_point_kind kind;
    bool has_zz; /* whether a Jacobian point has z^2 there */
} oef_point;

static inline bool oef_is_projective(const oef_point *P) { return P->kind >= OEF_JACOBIAN; }

typedef struct {
    const oef_field *field;
    oef_element a1, a2, a3, a4, a6;
    bool is_short;  /* a1 = a2 = a3 = 0, which Jacobian points and Lim and Hwang's need */
    bool is_binary; /* p = 2, a1 = 1 and a3 = a4 = 0, which Lopez and Dahab's need */
    bool a6_is_one;
    enum { OEF_A2_GENERAL, OEF_A2_ZERO, OEF_A2_ONE } a2_shape;
    enum { OEF_A4_GENERAL, OEF_A4_ZERO, OEF_A4_MINUS_3 } a4_shape;
    oef_word infinity[2 * OEF_MAX_DEGREE]; /* see sums.h; it starts with a word of ones */
    int subfield_degree; /* the coefficients lie in GF(p^subfield_degree) */
} oef_curve;

typedef void oef_point_sum(const oef_curve *, oef_point *r, const oef_point *P, const oef_point *Q);

/* For a short equation and odd p. Operands are affine or of the law's own kind, in any mix, and r
 * may be either of them. */
struct oef_laws {
    oef_point_sum *jacobian_add;
    void (*jacobian_twice)(const oef_curve *, oef_point *r, const oef_point *P);
    oef_point_sum *lim_hwang_add;
    /* 2^k P for k >= 1. If `chained`, a Z^4 is carried from each doubling to the next. */
    void (*lim_hwang_double)(const oef_curve *, oef_point *r, const oef_point *P, uint32_t k,
                             bool chained);
};

extern const oef_laws oef_generic_laws;

/* From a1, a2, a3, a4, a6. The field must outlive the curve. */
void oef_curve_init(oef_curve *, const oef_field *, const oef_word **a, int subfield_degree);
bool oef_curve_contains(const oef_curve *, const oef_word *x, const oef_word *y);
/* On a short equation in odd characteristic: the y that oef_sqrt gives for this x, if any. */
bool oef_curve_lift(const oef_curve *, oef_word *y, const oef_word *x, const oef_exponent *u);

/* r may be P. */
void oef_point_copy(const oef_curve *, oef_point *r, const oef_point *P);
void oef_point_negate(const oef_curve *, oef_point *r, const oef_point *P);
/* For 0 <= power < m / subfield_degree. The method is read only for p = 2. */
void oef_point_frobenius(const oef_curve *, oef_point *r, const oef_point *P, int power,
                         oef_map_method);

/* Whether (x, y) and (x, other), both on the curve, add up to infinity. */
bool oef_are_opposite(const oef_curve *, const oef_word *x, const oef_word *y,
                      const oef_word *other);

/* phi^power of an affine point, negated if asked. The outputs may be the inputs. */
void oef_conjugate_any(const oef_curve *, oef_word *rx, oef_word *ry, const oef_word *x,
                       const oef_word *y, int power, bool negative, oef_map_method);
static inline void oef_conjugate_affine(const oef_curve *E, oef_word *rx, oef_word *ry,
                                        const oef_word *x, const oef_word *y, int power,
                                        bool negative, oef_map_method method) {
    const oef_field *F = E->field;
    if (F->signed_frobenius && E->is_short) {
        F->signed_frobenius(F, rx, x, power * E->subfield_degree, false);
        F->signed_frobenius(F, ry, y, power * E->subfield_degree, negative);
    } else {
        oef_conjugate_any(E, rx, ry, x, y, power, negative, method);
    }
}

/* Opens a projective sum: makes *Q the simpler operand. False if that is the point at infinity,
 * and the sum is in r already. */
OEF_TEMPLATE bool oef_order_operands(const oef_curve *E, oef_point *r, const oef_point **P,
                                     const oef_point **Q) {
    const oef_point *first = *P;
    if (first->kind < (*Q)->kind) *P = *Q, *Q = first;
    if ((*Q)->kind != OEF_INFINITY) return true;
    oef_point_copy(E, r, *P);
    return false;
}

/* An affine sum takes two halves, between which the caller inverts the denominator of the slope,
 * alone or with others. The first returns false if the sum needed no slope and is in r already;
 * otherwise r holds the numerator. P and Q are not projective, and r is neither. */
bool oef_affine_begin(const oef_curve *, oef_point *r, oef_word *denominator, const oef_point *P,
                      const oef_point *Q);
void oef_affine_finish(const oef_curve *, oef_point *r, const oef_word *inverse,
                       const oef_point *P, const oef_point *Q);
/* Both halves. r may be P or Q. */
void oef_affine_add(const oef_curve *, oef_point *r, const oef_point *P, const oef_point *Q);

/* What must be inverted to make a projective P affine. */
void oef_point_denominator(const oef_curve *, oef_word *r, const oef_point *P);
/* The affine form of a projective P, given that inverse, or of any P. r may be P. */
void oef_point_rescale(const oef_curve *, oef_point *r, const oef_point *P,
                       const oef_word *inverse);
void oef_point_normalise(const oef_curve *, oef_point *r, const oef_point *P);
/* Rewrites an affine point with z = 1. */
void oef_point_make_jacobian(const oef_curve *, oef_point *P);

#endif
