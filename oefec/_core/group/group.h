/* The group of a curve's points. This header has the affine law, which mirrors oefec.formulas.affine,
 * and law.h the group in any coordinate system. On these, program.h runs recorded plans, and
 * ladder.h has the x-only ladders. block_law.h is the affine law on a point in each lane of a vector,
 * and sums.h adds many pairs of packed points by it.
 *
 * Every function is right for all points of the curve, the point at infinity included. Threads may
 * share a curve and a law. */
#ifndef OEF_GROUP_H
#define OEF_GROUP_H

#include "group/point.h"
#include "field/powers.h"

/* From a1, a2, a3, a4, a6; NULL if out of memory. The field must outlive the curve, which the caller
 * frees with free(). */
oef_curve *oef_curve_new(const oef_field *, const oef_word **a, int subfield_degree);
bool oef_curve_contains(const oef_curve *, const oef_word *x, const oef_word *y);

static inline oef_word *oef_abscissa(oef_point *P) { return P->elements; }
static inline oef_word *oef_ordinate(const oef_curve *E, oef_point *P) {
    return P->elements + E->field->words;
}

/* P is not projective, and r may be P. */
static inline void oef_affine_copy(const oef_curve *E, oef_point *r, const oef_point *P) {
    if ((r->kind = P->kind) == OEF_AFFINE && r != P)
        oef_copy_words(r->elements, P->elements, 2 * E->field->words);
}

/* Whether (x, y) and (x, other), both on the curve, add up to infinity. */
bool oef_are_opposite(const oef_curve *, const oef_word *x, const oef_word *y,
                      const oef_word *other);

/* phi^power of an affine point, negated if asked. The outputs may be the inputs. */
void oef_conjugate_any(const oef_curve *, oef_word *rx, oef_word *ry, const oef_word *x,
                       const oef_word *y, int power, bool negative, oef_map_algorithm);
static inline void oef_conjugate_affine(const oef_curve *E, oef_word *rx, oef_word *ry,
                                        const oef_word *x, const oef_word *y, int power,
                                        bool negative, oef_map_algorithm algorithm) {
    const oef_field *F = E->field;
    if (F->signed_frobenius && E->is_short) {
        F->signed_frobenius(F, rx, x, power * E->subfield_degree, false);
        F->signed_frobenius(F, ry, y, power * E->subfield_degree, negative);
    } else {
        oef_conjugate_any(E, rx, ry, x, y, power, negative, algorithm);
    }
}

/* The same for a point that is not projective. */
static inline void oef_conjugate_point(const oef_curve *E, oef_point *r, oef_point *P, int power,
                                       bool negative, oef_map_algorithm algorithm) {
    if ((r->kind = P->kind) == OEF_AFFINE)
        oef_conjugate_affine(E, oef_abscissa(r), oef_ordinate(E, r), oef_abscissa(P),
                             oef_ordinate(E, P), power, negative, algorithm);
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

#endif
