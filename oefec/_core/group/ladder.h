/* Montgomery's ladder on B v^2 = u^3 + A u^2 + u. Mirrors oefec.formulas.montgomery. */
#ifndef OEF_LADDER_H
#define OEF_LADDER_H

#include "field/field.h"

/* The abscissas of n P and (n + 1) P, each as X and Z. */
typedef struct {
    _Alignas(32) oef_element x[2], z[2];
} oef_rungs;

/* Takes n to n 2^bits + k, for k < 2^bits. u != 0 is the abscissa of P, and a24 = (A + 2) / 4. */
void oef_ladder(const oef_field *, oef_rungs *, const oef_word *u, const oef_word *a24,
                const uint64_t *k, size_t bits);

#endif
