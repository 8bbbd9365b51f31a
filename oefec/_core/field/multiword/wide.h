/* Unreduced sums of products, for the fields of degree 3 and more, as templates over n words.
 *
 * A wide number has 2n + 1 words in two's complement, and is below 2^63 p^2 in size. These fields
 * take R = 2^(64 (n + 1)), a word more than p needs, so that one reduction serves for any of them. */
#ifndef OEF_MULTIWORD_WIDE_H
#define OEF_MULTIWORD_WIDE_H

#include "base/residues.h"
#include "field/multiword/multiword.h"

#define MOST_WIDE_WORDS (2 * OEF_MAX_LIMBS + 1)

/* Each but the last two adds to `sum`, or subtracts from it. `other` may be `sum` only in `add`. */
struct oef_wide_kernel {
    void (*add)(uint64_t *sum, const uint64_t *other);
    void (*sub)(uint64_t *sum, const uint64_t *other);
    void (*add_product)(uint64_t *sum, const uint64_t *a, const uint64_t *b); /* of residues */
    void (*reduce)(const oef_prime *, uint64_t *r, const uint64_t *sum);
    oef_prime_binary *mul;
};

/* r = sum / R modulo p. Adding p R to a negative sum brings it into [0, p R), and then n + 1 rows of
 * Montgomery's reduction leave less than 2p. The first n rows take the lowest n words alone. */
OEF_TEMPLATE void wide_reduce(const oef_prime *prime, uint64_t *r, const uint64_t *sum, const int n,
                              const bool has_adx) {
    const uint64_t negative = -(sum[2 * n] >> 63);
    uint64_t t[MOST_WIDE_WORDS], high[OEF_MAX_LIMBS + 1];
    OEF_UNROLL for (int i = 0; i < n; i++) t[i] = sum[i], high[1 + i] = prime->p[i] & negative;
    high[0] = sum[n];
    chain(high + 1, high + 1, sum + n + 1, n, false);
    OEF_CHECK(high[n] <= prime->p[n - 1]);
    OEF_UNROLL for (int i = 0; i < n; i++)
        t[n + i] = accumulate_row(t + i, prime->p, t[i] * prime->minus_inverse, n, has_adx);
    t[2 * n] = 0;
    uint64_t top = chain(high, high, t + n, n + 1, false);
    const uint64_t last = accumulate_row(high, prime->p, high[0] * prime->minus_inverse, n, has_adx);
    top += with_carry(high + n, high[n], last, 0, false);
    subtract_if_possible(prime, r, high + 1, top, n);
}

#define DEFINE_WIDE(n, product, has_adx)                                                          \
    static void wide_add_##n(uint64_t *sum, const uint64_t *other) {                              \
        chain(sum, sum, other, 2 * n + 1, false);                                                 \
    }                                                                                             \
    static void wide_sub_##n(uint64_t *sum, const uint64_t *other) {                              \
        chain(sum, sum, other, 2 * n + 1, true);                                                  \
    }                                                                                             \
    __attribute__((noinline)) static void wide_add_product_##n(uint64_t *sum, const uint64_t *a,  \
                                                               const uint64_t *b) {               \
        uint64_t t[2 * n + 1];                                                                    \
        product(t, a, b, n, false), t[2 * n] = 0;                                                 \
        chain(sum, sum, t, 2 * n + 1, false);                                                     \
    }                                                                                             \
    __attribute__((noinline)) static void wide_reduce_##n(const oef_prime *prime, uint64_t *r,    \
                                                          const uint64_t *sum) {                  \
        wide_reduce(prime, r, sum, n, has_adx);                                                   \
    }                                                                                             \
    static void wide_mul_##n(const oef_prime *prime, uint64_t *r, const uint64_t *a,              \
                             const uint64_t *b) {                                                 \
        uint64_t sum[2 * n + 1] = {0};                                                            \
        wide_add_product_##n(sum, a, b);                                                          \
        wide_reduce_##n(prime, r, sum);                                                           \
    }                                                                                             \
    static const oef_wide_kernel wide_##n = {wide_add_##n, wide_sub_##n, wide_add_product_##n,    \
                                             wide_reduce_##n, wide_mul_##n};

#endif
