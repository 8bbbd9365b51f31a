/* What every coordinate system does in the same way. */
#include "group/group.h"
#include "group/shorthand.h"

const char *oef_unless_short(const oef_curve *E) {
    return E->is_short && E->field->p != 2 ? NULL : "this law needs a short Weierstrass equation";
}

void oef_negate_second(const oef_curve *E, oef_point *P) {
    const oef_field *F = E->field;
    oef_neg(F, Y(P), Y(P));
}

void oef_third_coordinate(const oef_curve *E, oef_word *r, const oef_point *P) {
    const oef_field *F = E->field;
    oef_copy(F, r, Z(P));
}

void oef_point_negate(const oef_curve *E, const oef_law *law, oef_point *r, const oef_point *P) {
    const oef_field *F = E->field;
    if (P->kind == OEF_AFFINE) {
        r->kind = OEF_AFFINE;
        oef_conjugate_any(E, X(r), Y(r), X(P), Y(P), 0, true, OEF_BY_RULE);
        return;
    }
    oef_point_copy(E, r, P, law->system->coordinates);
    if (r->kind == OEF_PROJECTIVE) r->has_cache = false, law->system->negate(E, r);
}

void oef_point_frobenius(const oef_curve *E, const oef_law *law, oef_point *r, const oef_point *P,
                         int power) {
    const oef_field *F = E->field;
    r->kind = P->kind, r->has_cache = false;
    if (P->kind == OEF_INFINITY) return;
    const size_t words = (size_t)F->words;
    const oef_word *from = P->elements;
    oef_word *to = r->elements;
    power *= E->subfield_degree;
    for (int left = P->kind == OEF_AFFINE ? 2 : law->system->coordinates; left--;) {
        oef_frobenius_by(F, to, from, power, law->frobenius);
        to += words, from += words;
    }
}

void oef_point_normalise(const oef_curve *E, const oef_law *law, oef_point *r, const oef_point *P) {
    if (P->kind != OEF_PROJECTIVE) {
        oef_affine_copy(E, r, P);
        return;
    }
    OEF_ELEMENT(E->field) inverse;
    law->system->denominator(E, inverse, P);
    oef_invert(E->field, inverse, inverse);
    law->system->rescale(E, r, P, inverse);
    r->kind = OEF_AFFINE;
}
