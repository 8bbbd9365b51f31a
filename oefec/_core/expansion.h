/* The base-phi expansion modulo phi^m - 1. Mirrors oefec.recoding.expansion.cyclic_digits. */
#ifndef OEF_EXPANSION_H
#define OEF_EXPANSION_H

#include "common.h"

/* Scalars are reduced modulo the group order first, which is below 2^(64 * 32 + 1). */
#define OEF_MAX_EXPANDED_BITS (64 * OEF_MAX_DEGREE + 1)

/* The size of a scalar, least significant byte first, and its sign. */
typedef struct {
    const uint8_t *bytes;
    size_t bits;
    bool negative;
} oef_scalar;

/* Z[phi] with phi^2 = t phi - q. */
typedef struct {
    uint64_t q;
    int64_t t;
    int m;
    oef_divisor divisor; /* q */
} oef_ring;

void oef_ring_init(oef_ring *, uint64_t q, int64_t t, int m);

/* m digits, each below 2^72 in size, for k of at most OEF_MAX_EXPANDED_BITS bits. */
void oef_cyclic_digits(const oef_ring *, oef_i128 *digits, oef_scalar k);

#endif
