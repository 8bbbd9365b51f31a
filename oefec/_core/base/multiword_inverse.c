/* Inversion modulo an odd p of several words, by the division steps of Bernstein and Yang, "Fast
 * constant-time gcd computation and modular inversion", here stopping as soon as it can.
 *
 * A number is a list of digits in base 2^62, of which only the last has a sign. For the input a, the
 * loop keeps d a = f R^2 and e a = g R^2 modulo p, with |f|, |g| <= p. A round adds at most p to the
 * size of d and e, and by that paper's bound on the steps there are fewer than 30 rounds. */
#include <stdlib.h>
#include <string.h>

#include "base/prime.h"

#define STEPS 62
#define STEP_MASK ((UINT64_C(1) << STEPS) - 1)
#define DIGITS(bits) (((bits) + 5) / STEPS + 1) /* room for 32 p */

typedef int64_t number[DIGITS(64 * OEF_MAX_LIMBS)];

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

/* (a, b) becomes its product with the matrix, over 2^62. With a prime, each first gains the multiple
 * k p, for k < 2^62, that makes the division exact. A column stays below 2^126 in size. */
OEF_TEMPLATE void transform(int64_t *a, int64_t *b, const row *by, const oef_prime *prime,
                            const int64_t *p, int count) {
    oef_i128 sums[2] = {0, 0};
    int64_t k[2] = {0, 0};
    OEF_UNROLL for (int j = 0; j < 2; j++) {
        const uint64_t lowest = by[j].u * (uint64_t)a[0] + by[j].v * (uint64_t)b[0];
        if (prime) k[j] = (int64_t)(lowest * prime->minus_inverse & STEP_MASK);
    }
    for (int i = 0; i < count; i++) {
        OEF_UNROLL for (int j = 0; j < 2; j++) {
            sums[j] += (oef_i128)(int64_t)by[j].u * a[i] + (oef_i128)(int64_t)by[j].v * b[i];
            if (prime) sums[j] += (oef_i128)k[j] * p[i];
        }
        const int below = i ? i - 1 : 0; /* the lowest digits are zero, and are overwritten next */
        a[below] = (int64_t)((uint64_t)sums[0] & STEP_MASK), sums[0] >>= STEPS;
        b[below] = (int64_t)((uint64_t)sums[1] & STEP_MASK), sums[1] >>= STEPS;
    }
    a[count - 1] = (int64_t)sums[0], b[count - 1] = (int64_t)sums[1];
    OEF_CHECK(llabs(a[count - 1]) >> STEPS == 0 && llabs(b[count - 1]) >> STEPS == 0);
}

/* a = sign a + times p, where both factors are -1, 0 or 1. */
static void adjust(int64_t *a, int64_t sign, int64_t times, const int64_t *p, int count) {
    int64_t carry = 0;
    for (int i = 0; i < count; i++, carry >>= STEPS) {
        carry += sign * a[i] + times * p[i];
        a[i] = i < count - 1 ? carry & (int64_t)STEP_MASK : carry;
    }
}

static void to_digits(int64_t *r, int count, const uint64_t *words, int limbs) {
    for (int i = 0; i < count; i++) {
        const int word = STEPS * i / 64;
        const oef_u128 low = word < limbs ? words[word] : 0, high = word + 1 < limbs ? words[word + 1] : 0;
        r[i] = (int64_t)((high << 64 | low) >> STEPS * i % 64 & STEP_MASK);
    }
}

/* Word i starts at bit 2i of digit i. */
static void to_words(uint64_t *r, int limbs, const int64_t *digits, int count) {
    for (int i = 0; i < limbs; i++)
        r[i] = (uint64_t)digits[i] >> 2 * i |
               (i + 1 < count ? (uint64_t)digits[i + 1] << (STEPS - 2 * i) : 0);
}

static void by_division_steps(const oef_prime *prime, uint64_t *r, const uint64_t *a) {
    const int limbs = prime->limbs, count = DIGITS(prime->bits);
    number p = {0}, f = {0}, g = {0}, d = {0}, e = {0};
    to_digits(p, count, prime->p, limbs);
    to_digits(g, count, a, limbs);
    to_digits(e, count, prime->radix_squared, limbs);
    memcpy(f, p, sizeof p);
    for (int delta = 1; !oef_words_are_zero((const uint64_t *)g, count);) {
        row by[2];
        delta = division_steps(delta, (uint64_t)f[0], (uint64_t)g[0], by, by + 1);
        transform(f, g, by, NULL, NULL, count);
        transform(d, e, by, prime, p, count);
    }
    adjust(d, f[count - 1] < 0 ? -1 : 1, 0, p, count); /* f is 1 or -1 */
    while (d[count - 1] >= 0) adjust(d, 1, -1, p, count);
    while (d[count - 1] < 0) adjust(d, 1, 1, p, count);
    to_words(r, limbs, d, count);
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
