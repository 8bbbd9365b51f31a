/* Lim and Hwang's projective law of y^2 = x^3 + a x + b, in odd characteristic.
 * Mirrors oefec.formulas.lim_hwang. Operands are affine or OEF_LIM_HWANG, and r may be either. */
#ifndef OEF_LIM_HWANG_H
#define OEF_LIM_HWANG_H

#include "curve.h"

void oef_lim_hwang_add(const oef_curve *, oef_point *r, const oef_point *P, const oef_point *Q);
/* 2^k P for k >= 1. If `chained`, a Z^4 is carried from each doubling to the next. */
void oef_lim_hwang_double(const oef_curve *, oef_point *r, const oef_point *P, uint32_t k,
                          bool chained);

#endif
