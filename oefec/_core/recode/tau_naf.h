/* Solinas's width-w tau-NAF, where tau^2 = t tau - 2 with t = 1 or -1. Mirrors
 * oefec.recoding.tau_naf. */
#ifndef OEF_TAU_NAF_H
#define OEF_TAU_NAF_H

#include "recode/expansion.h"

/* x and y have this many bits to spare, and at most this many words each. */
#define OEF_TAU_HEADROOM 32
#define OEF_TAU_MAX_LIMBS 6

typedef struct {
    int32_t x, y; /* x + y tau */
} oef_tau_digit;

/* The scalar's two halves are x and y, in two's complement on whole words, and stand for
 * x + y tau. Writes the non-zero digits among k.bits zeros, least significant first: u for
 * alphas[u / 2], and -u for its negative. */
void oef_tau_naf(int16_t *digits, oef_scalar k, int t, int width, const oef_tau_digit *alphas);

#endif
