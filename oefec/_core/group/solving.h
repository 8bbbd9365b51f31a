/* The points of a curve above a given x. Mirrors oefec.formulas.models.solving. The exponent u is
 * that of oef_sqrt, and is NULL for p = 2. */
#ifndef OEF_SOLVING_H
#define OEF_SOLVING_H

#include "group/group.h"

/* Of the one or two y that go with this x, that with the smaller number; false if there is none.
 * y must not be x. */
bool oef_curve_lift(const oef_curve *, oef_word *y, const oef_word *x, const oef_exponent *u);

/* The parts of that, for many x at a time. The equation is y^2 + b y = c, with b = a1 x + a3. */
void oef_linear_coefficient(const oef_curve *, oef_word *b, const oef_word *x);
/* For p = 2, given 1 / b or NULL. That is not read if b is zero. */
bool oef_lift_binary(const oef_curve *, oef_word *y, const oef_word *x, const oef_word *over_b);
/* For odd p: -b / 2, which lies midway between the two y; and the smaller y, in place of its distance
 * from there. */
void oef_middle_ordinate(const oef_curve *, oef_word *r, const oef_word *x);
void oef_ordinate_from_root(const oef_curve *, oef_word *y, const oef_word *x);

/* One try at a uniform point. A random fraction, as oef_from_fraction takes it, gives x and the
 * choice of y. False if there is no such point. */
bool oef_point_from_fraction(const oef_curve *, oef_point *r, uint64_t *fraction, int words,
                             const oef_exponent *u);

/* The bit in which a point differs from its opposite, as SEC 1 has it. */
bool oef_ordinate_bit(const oef_curve *, const oef_word *x, const oef_word *y);

#endif
