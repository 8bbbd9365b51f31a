/* Inversion modulo an odd p of several words, by the division steps of Bernstein and Yang, "Fast
 * constant-time gcd computation and modular inversion", here stopping as soon as it can.
 *
 * Numbers are in two's complement on limbs + 1 words. For the input a, the loop keeps
 * d a = f R^2 and e a = g R^2 modulo p, with |f|, |g| <= p and d, e in [0, p). */
#include <string.h>

#include "base/prime.h"

#define STEPS 62
#define STEP_MASK ((UINT64_C(1) << STEPS) - 1)

typedef uint64_t number[OEF_MAX_LIMBS + 1];

/* A row of the matrix that takes (f, g) to 2^STEPS times their next values: |u| + |v| <= 2^62. */
typedef struct {
    uint64_t u, v;
} row;

/* The steps depend only on the lowest words. Returns the next delta. */
static int division_steps(int delta, uint64_t f, uint64_t g, row *for_f, row *for_g) {
    row top = {1, 0}, bottom = {0, 1};
    for (int left = STEPS;;) {
        int zeros = __builtin_ctzll(g | UINT64_C(1) << left);
        g >>= zeros, top.u <<= zeros, top.v <<= zeros;
        delta += zeros, left -= zeros;
        if (!left) break;
        if (delta > 0) {
            uint64_t minus_f = -f;
            row minus_top = {-top.u, -top.v};
            delta = -delta, f = g, g = minus_f, top = bottom, bottom = minus_top;
        }
        /* No swap is due for 1 - delta steps, and f (2 - f^2) is 1/f to six bits. */
        int bits = 1 - delta < left ? 1 - delta : left;
        uint64_t factor = g * f * (f * f - 2) & ((UINT64_C(1) << (bits < 6 ? bits : 6)) - 1);
        g += factor * f, bottom.u += factor * top.u, bottom.v += factor * top.v;
    }
    *for_f = top, *for_g = bottom;
    return delta;
}

/* r = (u a + v b + k p) / 2^62, for k < 2^62: a column of the sum stays below 2^127. */
static void combine(uint64_t *r, row by, const uint64_t *a, const uint64_t *b, uint64_t k,
                    const uint64_t *p, int limbs) {
    const int64_t u = (int64_t)by.u, v = (int64_t)by.v;
    oef_i128 sum = 0;
    uint64_t below = 0;
    for (int i = 0; i < limbs; i++) {
        sum += (oef_i128)u * a[i] + (oef_i128)v * b[i] + (oef_i128)((oef_u128)k * p[i]);
        if (i) r[i - 1] = below >> STEPS | (uint64_t)sum << (64 - STEPS);
        below = (uint64_t)sum;
        sum >>= 64;
    }
    sum += (oef_i128)u * (int64_t)a[limbs] + (oef_i128)v * (int64_t)b[limbs];
    r[limbs - 1] = below >> STEPS | (uint64_t)sum << (64 - STEPS);
    r[limbs] = (uint64_t)(sum >> STEPS);
}

/* r += sign * p, for a sign of -1, 0 or 1. */
static void add_prime(uint64_t *r, const uint64_t *p, int limbs, int64_t sign) {
    oef_i128 sum = 0;
    for (int i = 0; i < limbs; i++, sum >>= 64) {
        sum += (oef_i128)sign * p[i] + r[i];
        r[i] = (uint64_t)sum;
    }
    r[limbs] += (uint64_t)sum;
}

/* (u d + v e) / 2^62 modulo p. The quotient lies in (-p, 2p) before it is reduced. */
static void combine_modulo(const oef_prime *prime, uint64_t *r, row by, const uint64_t *d,
                           const uint64_t *e) {
    const int limbs = prime->limbs;
    uint64_t k = (by.u * d[0] + by.v * e[0]) * prime->minus_inverse & STEP_MASK;
    combine(r, by, d, e, k, prime->p, limbs);
    add_prime(r, prime->p, limbs, (int64_t)(r[limbs] >> 63) - 1);
    add_prime(r, prime->p, limbs, (int64_t)(r[limbs] >> 63));
}

static void by_division_steps(const oef_prime *prime, uint64_t *r, const uint64_t *a) {
    const int limbs = prime->limbs;
    const size_t size = (size_t)limbs * sizeof *r;
    struct {
        number f, g, d, e;
    } states[2] = {{{0}, {0}, {0}, {0}}}, *now = states;
    memcpy(now->f, prime->p, size);
    memcpy(now->g, a, size);
    memcpy(now->e, prime->radix_squared, size);
    for (int delta = 1, turn = 1; oef_bit_length(now->g, limbs + 1); turn ^= 1) {
        row for_f, for_g;
        delta = division_steps(delta, now->f[0], now->g[0], &for_f, &for_g);
        combine(states[turn].f, for_f, now->f, now->g, 0, prime->p, limbs);
        combine(states[turn].g, for_g, now->f, now->g, 0, prime->p, limbs);
        combine_modulo(prime, states[turn].d, for_f, now->d, now->e);
        combine_modulo(prime, states[turn].e, for_g, now->d, now->e);
        now = states + turn;
    }
    if (now->f[limbs]) /* f is -1 rather than 1, and g is zero */
        prime->sub(prime, r, now->g, now->d);
    else
        memcpy(r, now->d, size);
}

void oef_multiword_invert(const oef_prime *prime, uint64_t *r, const uint64_t *a,
                          oef_subfield_algorithm how) {
    if (how != OEF_SUBFIELD_COMBINED) {
        by_division_steps(prime, r, a);
        return;
    }
    oef_combined_invert(prime, r, a); /* 1 / (v R), and each product multiplies that by R */
    prime->mul(prime, r, r, prime->radix_squared);
    prime->mul(prime, r, r, prime->radix_squared);
}
