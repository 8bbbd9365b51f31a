#include "group/endomorphism.h"

/* r = f(x) by Horner's rule, for f other than zero. r must not be x. */
static void evaluate(const oef_field *F, oef_word *r, oef_polynomial f, const oef_word *x) {
    const oef_word *coefficient = f.coefficients + (f.length - 1) * (size_t)F->words;
    oef_copy(F, r, coefficient);
    while (coefficient != f.coefficients) {
        coefficient -= F->words;
        F->mul(F, r, r, x);
        F->add(F, r, r, coefficient);
    }
}

void oef_apply(const oef_curve *E, const oef_endomorphism *map, oef_point *P,
               oef_map_algorithm algorithm) {
    if (P->kind == OEF_INFINITY) return;
    const oef_field *F = E->field;
    oef_word *x = oef_abscissa(P), *y = oef_ordinate(E, P);
    OEF_ELEMENT(F) X, value;
    oef_frobenius_by(F, X, x, map->power, algorithm);
    oef_frobenius_by(F, y, y, map->power, algorithm);
    evaluate(F, x, map->abscissa, X);
    evaluate(F, value, map->factor, X);
    if (!oef_equal(F, value, F->one)) F->mul(F, y, y, value);
    if (map->rest.length) {
        evaluate(F, value, map->rest, X);
        F->add(F, y, y, value);
    }
    if (map->denominator.length == 1) return;
    evaluate(F, value, map->denominator, X);
    if (oef_is_zero(F, value)) {
        P->kind = OEF_INFINITY;
        return;
    }
    oef_invert(F, value, value);
    F->mul_pair(F, x, x, value, y, y, value);
}
