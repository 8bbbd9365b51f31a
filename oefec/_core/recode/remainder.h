/* A scalar less the nearest multiple of an element of Z[phi]. Mirrors `remainder` and `reduction` in
 * oefec.integers.recoding.ring.
 *
 * The multiples have a basis b_0, b_1, in which 1 has the coordinates f_0, f_1. These are fractions
 * over the norm N, and the remainder is k - round(k f_0) b_0 - round(k f_1) b_1. As k f + 1/2 is a
 * multiple of 1 / 2N, adding 1 / 4N and erring by less than that leaves its floor the same. */
#ifndef OEF_REMAINDER_H
#define OEF_REMAINDER_H

#include "recode/expansion.h"

/* Numbers are in two's complement. Only the lowest words of a quotient reach the remainder. */
typedef struct {
    int limbs;  /* of a remainder, with its headroom, and of the whole part of a fraction */
    int places; /* words after the point: 2^(64 places) > 4N (|k| + 1) */
    const uint64_t *fractions; /* f_0, f_1 and 1/2 + 1 / 4N, of `places` + `limbs` words each */
    const uint64_t *basis;     /* x and y of b_0, and of b_1, of `limbs` words each */
} oef_modulus;

#define OEF_MAX_PLACES (2 * OEF_PAIR_LIMBS)

void oef_remainder(const oef_modulus *, oef_phi_pair *r, oef_scalar k);

#endif
