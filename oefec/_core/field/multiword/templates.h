/* What makes a kernel of this family from a `dot` of base/residues.h, for n words. */
#ifndef OEF_MULTIWORD_TEMPLATES_H
#define OEF_MULTIWORD_TEMPLATES_H

#include <string.h>

#include "field/multiword/wide.h"

#define LIMB_COUNTS(X) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9)

/* r = omega a. r must not be a. */
OEF_TEMPLATE void times_omega(const oef_field *F, uint64_t *r, const uint64_t *a, const int n) {
    const oef_prime *prime = &F->prime;
    const int omega = MULTIWORD(F)->small_omega, size = omega < 0 ? -omega : omega;
    if (!size) {
        prime->mul(prime, r, a, MULTIWORD(F)->tail);
        return;
    }
    memcpy(r, a, (size_t)n * sizeof *r);
    for (int i = 1; i < size; i++) add(prime, r, r, a, n);
    if (omega < 0) sub(prime, r, F->zero, r, n);
}

/* (a0 b0 + a1 omega b1) + (a0 b1 + a1 (b0 + beta b1)) x, with one reduction for each. */
OEF_TEMPLATE void quadratic_mul(const oef_field *F, oef_word *r, const oef_word *a,
                                const oef_word *b, oef_prime_binary *two_terms, const int n) {
    const oef_prime *prime = &F->prime;
    const size_t size = (size_t)n * sizeof *r;
    uint64_t for_constant[2 * OEF_MAX_LIMBS], for_x[2 * OEF_MAX_LIMBS];
    oef_limbs constant;
    memcpy(for_constant, b, size);
    times_omega(F, for_constant + n, b + n, n);
    memcpy(for_x, b + n, size);
    if (F->is_binomial) {
        memcpy(for_x + n, b, size);
    } else {
        prime->mul(prime, for_x + n, b + n, MULTIWORD(F)->tail + n);
        prime->add(prime, for_x + n, for_x + n, b);
    }
    two_terms(prime, constant, a, for_constant);
    two_terms(prime, r + n, a, for_x);
    memcpy(r, constant, size);
}

/* For a binomial, (a0 a0 + a1 omega a1) + 2 a0 a1 x: three products in place of four. */
OEF_TEMPLATE void quadratic_square(const oef_field *F, oef_word *r, const oef_word *a,
                                   oef_prime_binary *two_terms, const int n) {
    const oef_prime *prime = &F->prime;
    uint64_t for_constant[2 * OEF_MAX_LIMBS];
    oef_limbs half;
    memcpy(for_constant, a, (size_t)n * sizeof *r);
    times_omega(F, for_constant + n, a + n, n);
    prime->mul(prime, half, a, a + n);
    two_terms(prime, r, a, for_constant);
    add(prime, r + n, half, half, n);
}

#define ON_PRIME(name)                                                                            \
    __attribute__((noinline)) static void name(const oef_prime *prime, uint64_t *r,               \
                                               const uint64_t *a, const uint64_t *b)
#define ON_FIELD(name) \
    static void name(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b)
#define DEFINE_PRODUCTS(dot, n)                                                                   \
    ON_PRIME(dot##_##n) { dot(prime, r, a, b, 1, n); }                                            \
    ON_PRIME(dot##_of_two_##n) { dot(prime, r, a, b, 2, n); }                                     \
    ON_FIELD(dot##_##n##_1) { dot##_##n(&F->prime, r, a, b); }                                    \
    ON_FIELD(dot##_##n##_2) { quadratic_mul(F, r, a, b, dot##_of_two_##n, n); }                   \
    __attribute__((noinline)) static void dot##_square_##n##_1(const oef_field *F, oef_word *r,   \
                                                               const oef_word *a) {               \
        dot(&F->prime, r, a, a, SQUARE, n);                                                       \
    }                                                                                             \
    static void dot##_square_##n##_2(const oef_field *F, oef_word *r, const oef_word *a) {        \
        quadratic_square(F, r, a, dot##_of_two_##n, n);                                           \
    }                                                                                             \
    static void dot##_pair_##n(const oef_field *F, oef_word *r0, const oef_word *a0,              \
                               const oef_word *b0, oef_word *r1, const oef_word *a1,              \
                               const oef_word *b1) {                                              \
        a0 == b0 ? dot##_square_##n##_1(F, r0, a0) : dot##_##n(&F->prime, r0, a0, b0);            \
        a1 == b1 ? dot##_square_##n##_1(F, r1, a1) : dot##_##n(&F->prime, r1, a1, b1);            \
    }

typedef struct {
    oef_prime_binary *on_prime;
    oef_binary *on_field[2];
} by_degree;
#define BY_DEGREE(operation, n) {operation##_##n, {operation##_##n##_1, operation##_##n##_2}}

typedef struct {
    const char *name;
    by_degree mul;
    oef_unary *square[2];
    oef_paired *pair; /* for degree 1 */
    const oef_wide_kernel *wide;
} products;
#define PRODUCTS(name, dot, n)                                                                    \
    [n] = {name, BY_DEGREE(dot, n), {dot##_square_##n##_1, dot##_square_##n##_2}, dot##_pair_##n, \
           &wide_##n},

static inline bool use_products(oef_field *F, const products *chosen) {
    F->kernel = chosen->name;
    if (F->degree > 2) {
        F->prime.mul = chosen->wide->mul, MULTIWORD(F)->wide = chosen->wide;
        MULTIWORD(F)->radix_words = F->prime.limbs + 1;
        return true;
    }
    F->prime.mul = chosen->mul.on_prime, MULTIWORD(F)->radix_words = F->prime.limbs;
    F->mul = chosen->mul.on_field[F->degree - 1];
    if (F->is_binomial) F->square = chosen->square[F->degree - 1];
    if (F->degree == 1) F->mul_pair = chosen->pair;
    return true;
}

#endif
