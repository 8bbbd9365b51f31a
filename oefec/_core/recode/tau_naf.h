/* Solinas's width-w tau-NAF, where tau^2 = t tau - 2 with t = 1 or -1. Mirrors
 * oefec.recoding.tau_naf. */
#ifndef OEF_TAU_NAF_H
#define OEF_TAU_NAF_H

#include "recode/naf.h"

/* x and y have this many bits to spare, and at most this many words each. */
#define OEF_TAU_HEADROOM 32
#define OEF_TAU_MAX_LIMBS 6

typedef struct {
    int32_t x, y; /* x + y tau */
} oef_tau_digit;

/* Entry i is alphas[i] P. The two halves of a scalar are x and y, in two's complement on whole
 * words, and stand for x + y tau. */
typedef struct {
    oef_naf_recoder naf;
    int t;
    const oef_tau_digit *alphas;
} oef_tau_recoder;

/* For a curve over GF(2^m). */
void oef_tau_recoder_init(oef_tau_recoder *, int width, const oef_tau_digit *alphas, int t, int m);

#endif
