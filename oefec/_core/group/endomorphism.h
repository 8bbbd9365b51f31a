/* An endomorphism as a rational map of affine points. Mirrors oefec.formulas.models.rational_map. */
#ifndef OEF_ENDOMORPHISM_H
#define OEF_ENDOMORPHISM_H

#include "formula/formula.h"
#include "group/group.h"

/* Elements one after another, the constant first. The zero polynomial has none. */
typedef struct {
    const oef_word *coefficients;
    size_t length;
} oef_polynomial;

/* With X and Y the p^power-th powers of x and y, the image is
 *
 *     (abscissa(X), factor(X) Y + rest(X)) / denominator(X),
 *
 * or infinity where the denominator vanishes. That is monic, and only `rest` may be zero. */
typedef struct {
    int power; /* from 0 to below m */
    oef_polynomial abscissa, factor, rest, denominator;
    /* NULL, or the same map with no inversion, on the p^power-th powers of a general point and of an
     * addend. They are for one coordinate system, which has a model of its own. */
    const oef_formula *on_general, *on_addend;
} oef_endomorphism;

/* Replaces a point that is not projective by its image, which is not projective either. */
void oef_apply(const oef_curve *, const oef_endomorphism *, oef_point *P, oef_map_algorithm);

#endif
