/* Fields of degree 2, with x^2 = beta x + omega. */
#include <string.h>

#include "base/residues.h"
#include "field/multiword/multiword.h"

#define SMALL_OMEGA 7 /* up to this size, a product by omega is taken by additions */

/* r = omega a. r must not be a. */
OEF_TEMPLATE void times_omega(const oef_field *F, uint64_t *r, const uint64_t *a, const int n) {
    const oef_prime *prime = &F->prime;
    const int omega = MULTIWORD(F)->small_omega, size = omega < 0 ? -omega : omega;
    if (!size) {
        prime->mul(prime, r, a, MULTIWORD(F)->tail);
        return;
    }
    memcpy(r, a, (size_t)n * sizeof *r);
    for (int i = 1; i < size; i++) prime->add(prime, r, r, a);
    if (omega < 0) prime->sub(prime, r, F->zero, r);
}

/* (a0 b0 + a1 omega b1) + (a0 b1 + a1 (b0 + beta b1)) x, with one reduction for each. */
OEF_TEMPLATE void quadratic_mul(const oef_field *F, oef_word *r, const oef_word *a,
                                const oef_word *b, const int n) {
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
    MULTIWORD(F)->two_terms(prime, constant, a, for_constant);
    MULTIWORD(F)->two_terms(prime, r + n, a, for_x);
    memcpy(r, constant, size);
}

/* For a binomial, (a0 a0 + a1 omega a1) + 2 a0 a1 x: three products in place of four. */
OEF_TEMPLATE void quadratic_square(const oef_field *F, oef_word *r, const oef_word *a, const int n) {
    const oef_prime *prime = &F->prime;
    uint64_t for_constant[2 * OEF_MAX_LIMBS];
    oef_limbs half;
    memcpy(for_constant, a, (size_t)n * sizeof *r);
    times_omega(F, for_constant + n, a + n, n);
    prime->mul(prime, half, a, a + n);
    MULTIWORD(F)->two_terms(prime, r, a, for_constant);
    prime->add(prime, r + n, half, half);
}

#define DEFINE(n)                                                                                 \
    static void mul_##n(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b) {  \
        quadratic_mul(F, r, a, b, n);                                                             \
    }                                                                                             \
    static void square_##n(const oef_field *F, oef_word *r, const oef_word *a) {                  \
        quadratic_square(F, r, a, n);                                                             \
    }
LIMB_COUNTS(DEFINE)

/* The conjugate of x is beta - x, and that of i is -i. */
static void frobenius(const oef_field *F, oef_word *r, const oef_word *a, int power) {
    const oef_prime *prime = &F->prime;
    const int n = prime->limbs;
    oef_limbs shift = {0};
    (void)power;
    if (!F->is_binomial && !MULTIWORD(F)->is_complex)
        prime->mul(prime, shift, a + n, MULTIWORD(F)->tail + n);
    prime->add(prime, r, a, shift);
    prime->sub(prime, r + n, F->zero, a + n);
}

/* omega as an integer, if it is small; else 0. */
static int small_omega(const oef_field *F) {
    const oef_prime *prime = &F->prime;
    oef_limbs up = {0}, down = {0};
    for (int size = 1; size <= SMALL_OMEGA; size++) {
        prime->add(prime, up, up, F->one);
        prime->sub(prime, down, down, F->one);
        if (!memcmp(up, MULTIWORD(F)->tail, (size_t)prime->limbs * sizeof *up)) return size;
        if (!memcmp(down, MULTIWORD(F)->tail, (size_t)prime->limbs * sizeof *up)) return -size;
    }
    return 0;
}

void oef_change_basis(const oef_field *F, uint64_t *a, const uint64_t *generator) {
    const oef_prime *prime = &F->prime;
    oef_limbs shift;
    if (!MULTIWORD(F)->changes_basis) return;
    prime->mul(prime, shift, a + 2, generator);
    prime->add(prime, a, a, shift);
    prime->mul(prime, a + 2, a + 2, generator + 2);
}

/* x = u + s i, where u = beta / 2. Neither -1 nor (s i)^2 = omega + u^2 is a square in GF(p), so s is
 * the root of their product that the power (p + 1) / 4 gives. Residues are plain here. */
static void find_complex_basis(oef_field *F) {
    oef_multiword_field *own = MULTIWORD(F);
    const oef_prime *prime = &F->prime;
    const uint64_t *after = prime->plus_one;
    const uint64_t exponent[] = {after[0] >> 2 | after[1] << 62, after[1] >> 2};
    uint64_t half[2], s[4] = {0}, *u = own->x;
    prime->add(prime, half, prime->half, F->one);
    prime->mul(prime, u, own->tail + 2, half);
    prime->mul(prime, s, u, u);
    prime->add(prime, s, s, own->tail);
    oef_neg(F, s, s);
    oef_pow(F, s, s, exponent, oef_bit_length(exponent, 2));
    oef_copy_words(own->x + 2, s, 2);
    oef_multiword_invert(prime, own->i + 2, s, OEF_SUBFIELD_EUCLID);
    prime->mul(prime, own->i, u, own->i + 2);
    prime->sub(prime, own->i, F->zero, own->i);
    own->changes_basis = true;
}

void oef_set_up_quadratic(oef_field *F) {
#define ROW(n) [n] = {mul_##n, square_##n},
    static const struct {
        oef_binary *mul;
        oef_unary *square;
    } by_limbs[] = {LIMB_COUNTS(ROW)};
    oef_multiword_field *own = MULTIWORD(F);
    F->frobenius = frobenius, own->small_omega = small_omega(F);
    if (own->is_complex && !(F->is_binomial && own->small_omega == -1)) find_complex_basis(F);
    if (F->mul) return;
    F->mul = by_limbs[F->prime.limbs].mul;
    if (F->is_binomial) F->square = by_limbs[F->prime.limbs].square;
}
