/* y^2 + xy = x^3 + a x^2 + b in characteristic 2, in Lopez and Dahab's coordinates. Mirrors
 * oefec.formulas.lopez_dahab. Operands are affine or OEF_LOPEZ_DAHAB, and r may be either. */
#ifndef OEF_LOPEZ_DAHAB_H
#define OEF_LOPEZ_DAHAB_H

#include "group/group.h"
#include "group/ladder.h"

void oef_lopez_dahab_add(const oef_curve *, oef_point *r, const oef_point *P, const oef_point *Q);
void oef_lopez_dahab_double(const oef_curve *, oef_point *r, const oef_point *P);

/* As oef_ladder, where x != 0 is the abscissa of P. */
void oef_lopez_dahab_ladder(const oef_field *, oef_rungs *, const oef_word *x, const oef_word *b,
                            const uint64_t *k, size_t bits);

#endif
