/* The x-only ladders. They mirror montgomery.py and binary.py of oefec.formulas.models. */
#ifndef OEF_LADDER_H
#define OEF_LADDER_H

#include "field/field.h"

/* The abscissas of n P and (n + 1) P, each as X and Z, in four elements of the caller's. */
typedef struct {
    oef_word *x[2], *z[2];
} oef_rungs;

/* Each takes n to n 2^bits + k, for k < 2^bits. u != 0 is the abscissa of P. The first is for
 * B v^2 = u^3 + A u^2 + u with a24 = (A + 2) / 4, and the second for v^2 + uv = u^3 + a u^2 + b. */
void oef_ladder(const oef_field *, const oef_rungs *, const oef_word *u, const oef_word *a24,
                const uint64_t *k, size_t bits);
void oef_lopez_dahab_ladder(const oef_field *, const oef_rungs *, const oef_word *u,
                            const oef_word *b, const uint64_t *k, size_t bits);

#endif
