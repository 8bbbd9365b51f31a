/* Base-phi expansions. Mirrors oefec.integers.recoding.expansion. */
#ifndef OEF_EXPANSION_H
#define OEF_EXPANSION_H

#include "base/base.h"

/* Scalars are reduced modulo the group order first, which is below 2^(64 * 32 + 1). */
#define OEF_MAX_EXPANDED_BITS (64 * OEF_MAX_DEGREE + 1)

/* The greatest order m of phi, which only binary fields reach. */
#define OEF_MAX_RING_DEGREE 576

/* The size of a scalar, least significant byte first and followed by 8 zeros, and its sign. */
typedef struct {
    const uint8_t *bytes;
    size_t bits;
    bool negative;
} oef_scalar;

/* Least significant byte first. */
static inline uint64_t oef_load_word(const uint8_t *bytes) {
    uint64_t word;
    __builtin_memcpy(&word, bytes, sizeof word);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

static inline void oef_store_word(uint8_t *bytes, uint64_t word) {
    if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) word = __builtin_bswap64(word);
    __builtin_memcpy(bytes, &word, sizeof word);
}

/* Up to 31 bits, from any place. */
static inline uint32_t oef_scalar_bits(oef_scalar k, size_t first, int count) {
    const uint64_t word = first < k.bits ? oef_load_word(k.bytes + first / 8) >> first % 8 : 0;
    return (uint32_t)word & ((UINT32_C(1) << count) - 1);
}

/* Z[phi] with phi^2 = t phi - q. */
typedef struct {
    uint64_t q;
    int64_t t;
    int m;
    oef_divisor divisor; /* q */
    /* The coefficients of 1 / (phi^2 - t phi + q) modulo phi^m - 1, as fractions of `limbs` + 1
     * words each, for scalars of up to `limbs` words; or NULL. */
    const uint64_t *fractions;
    int limbs;
} oef_ring;

void oef_ring_init(oef_ring *, uint64_t q, int64_t t, int m);

/* #E(GF(q)), which kills the trace of every point. */
static inline oef_i128 oef_subfield_order(const oef_ring *ring) {
    return (oef_i128)ring->q + 1 - ring->t;
}

static inline oef_i128 oef_least_digit(const oef_i128 *digits, int count) {
    oef_i128 least = digits[0];
    for (int i = 1; i < count; i++) least = digits[i] < least ? digits[i] : least;
    return least;
}

/* m digits, each below 2^72 in size, for k of at most OEF_MAX_EXPANDED_BITS bits. */
void oef_cyclic_digits(const oef_ring *, oef_i128 *digits, oef_scalar k);

#define OEF_HEADROOM 12
#define OEF_PAIR_LIMBS ((OEF_MAX_EXPANDED_BITS + OEF_HEADROOM) / 64 + 1)

/* x + y phi, in two's complement. x, y and q all leave OEF_HEADROOM bits of `limbs` words spare. */
typedef struct {
    uint64_t x[OEF_PAIR_LIMBS], y[OEF_PAIR_LIMBS];
    int limbs;
} oef_phi_pair;

/* The same m digits for a pair, which is used up. */
void oef_wrapped_digits(const oef_ring *, oef_i128 *digits, oef_phi_pair *);

/* A pair that is reduced modulo phi^m - 1 has m digits and a few. They are most if q is tiny, or if
 * t^2 = 4q, which adds about log2(m). */
#define OEF_EXTRA_DIGITS 32

/* Digits that give such a pair itself, in (-q/2, q/2] or in [0, q), and their number. The last two
 * hold the rest, which is zero except on tiny fields. The pair is used up. */
int oef_exact_digits(const oef_ring *, oef_i128 *digits, oef_phi_pair *, bool is_signed);

#endif
