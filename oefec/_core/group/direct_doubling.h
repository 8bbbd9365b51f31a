/* 2^k P in affine coordinates with fewer than k inversions, on y^2 = x^3 + a x + b in
 * characteristic above 3. Mirrors oefec.formulas.direct_doubling. */
#ifndef OEF_DIRECT_DOUBLING_H
#define OEF_DIRECT_DOUBLING_H

#include "group/group.h"

/* Each replaces an affine P by its multiple, which may be the point at infinity. */
void oef_mueller(const oef_curve *, oef_point *P);     /* 4 P */
void oef_algorithm_a(const oef_curve *, oef_point *P); /* 4 P */
void oef_sakai_sakurai(const oef_curve *, oef_point *P, uint32_t k); /* 2^k P for k >= 1 */
void oef_algorithm_b(const oef_curve *, oef_point *P, uint32_t k);   /* 2^k P for k >= 2 */

#endif
