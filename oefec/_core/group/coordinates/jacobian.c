/* Jacobian coordinates, (X / Z^2, Y / Z^3), with Z^2 as their cache. In "jacobian" every point is
 * kept so, and in "mixed" the input and the results of batches are affine. The field's kernel has
 * compiled the formulas, which are in field/laws/jacobian.inc. */
#include "field/laws/laws.h"
#include "group/coordinates/coordinates.h"
#include "group/shorthand.h"

static void add(const oef_curve *E, oef_point *r, const oef_point *P, const oef_point *Q) {
    E->field->laws->jacobian_add(E, r, P, Q);
}

static void repeated(const oef_curve *E, oef_point *r, const oef_point *P, uint32_t k) {
    for (; k; k--, P = r) E->field->laws->jacobian_twice(E, r, P);
}

static void rescale(const oef_curve *E, oef_point *r, const oef_point *P, const oef_word *inverse) {
    const oef_field *F = E->field;
    OEF_ELEMENT(F) squared;
    MUL2(squared, inverse, inverse, Y(r), inverse, Y(P));
    MUL2(X(r), squared, X(P), Y(r), squared, Y(r));
}

static void make_projective(const oef_curve *E, oef_point *P) {
    const oef_field *F = E->field;
    oef_copy(F, Z(P), F->one);
    P->kind = OEF_PROJECTIVE, P->has_cache = false;
}

static const oef_doubling doublings[] = {{"repeated", repeated, NULL}, {NULL, NULL, NULL}};

#define JACOBIAN                                                                                  \
    .coordinates = 3, .cached = 1, .obstacle = oef_unless_short, .add = add,                      \
    .doublings = doublings, .negate = oef_negate_second, .denominator = oef_third_coordinate,     \
    .rescale = rescale

const oef_coordinates oef_mixed_coordinates = {.name = "mixed", JACOBIAN};
const oef_coordinates oef_jacobian_coordinates = {.name = "jacobian", JACOBIAN,
                                                  .make_projective = make_projective};
