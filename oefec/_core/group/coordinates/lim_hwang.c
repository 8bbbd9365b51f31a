/* Lim and Hwang's coordinates, (X / Z^2, Y / (2 Z^3)), which are the Jacobian (4X, 4Y, 2Z). The
 * field's kernel has compiled the formulas, which are in field/laws/lim_hwang.inc. */
#include "field/laws/laws.h"
#include "group/coordinates/coordinates.h"
#include "group/shorthand.h"

static void add(const oef_curve *E, oef_point *r, const oef_point *P, const oef_point *Q) {
    E->field->laws->lim_hwang_add(E, r, P, Q);
}

static void repeated(const oef_curve *E, oef_point *r, const oef_point *P, uint32_t k) {
    E->field->laws->lim_hwang_double(E, r, P, k, false);
}

static void chained(const oef_curve *E, oef_point *r, const oef_point *P, uint32_t k) {
    E->field->laws->lim_hwang_double(E, r, P, k, true);
}

static void denominator(const oef_curve *E, oef_word *r, const oef_point *P) {
    const oef_field *F = E->field;
    TWICE(r, Z(P));
}

static void rescale(const oef_curve *E, oef_point *r, const oef_point *P, const oef_word *inverse) {
    const oef_field *F = E->field;
    OEF_ELEMENT(F) scale; /* 1 / Z^2 */
    MUL2(scale, inverse, inverse, Y(r), inverse, Y(P));
    TWICE(scale, scale);
    TWICE(scale, scale);
    MUL2(X(r), scale, X(P), Y(r), scale, Y(r));
}

static const oef_doubling doublings[] = {
    {"repeated", repeated, NULL}, {"chained", chained, NULL}, {NULL, NULL, NULL}};

const oef_coordinates oef_lim_hwang_coordinates = {
    .name = "lim-hwang",
    .coordinates = 3,
    .obstacle = oef_unless_short,
    .add = add,
    .doublings = doublings,
    .negate = oef_negate_second,
    .denominator = denominator,
    .rescale = rescale,
};
