/* The constants and the linear operations of a field of the multiword family. */
#include <stdlib.h>

#include "formula/template.h"
#include "field/multiword/templates.h"
#include "field/named/named.h"

#define SMALL_OMEGA 7 /* up to this size, a product by omega is taken by additions */

#define DEFINE_LINEAR(operation, n)                                                               \
    ON_PRIME(operation##_##n) { operation(prime, r, a, b, n); }                                   \
    OEF_TEMPLATE void operation##_##n##_1(const oef_field *F, oef_word *r, const oef_word *a,     \
                                          const oef_word *b) {                                    \
        operation(&F->prime, r, a, b, n);                                                         \
    }                                                                                             \
    ON_FIELD(operation##_##n##_2) {                                                               \
        operation(&F->prime, r, a, b, n);                                                         \
        operation(&F->prime, r + n, a + n, b + n, n);                                             \
    }
#define DEFINE_LIMBS(n) DEFINE_LINEAR(add, n) DEFINE_LINEAR(sub, n)
LIMB_COUNTS(DEFINE_LIMBS)

/* On the commonest primes, a call costs nearly as much as a sum. */
OEF_DEFINE_WITH_SUMS(formulas_3, , 3, add_3_1, sub_3_1)
OEF_DEFINE_WITH_SUMS(formulas_4, , 4, add_4_1, sub_4_1)

/* If 2p <= R, a sum fits unreduced, and its product with a residue is below 2 p^2 <= R p. That is
 * all that Montgomery's reduction asks, though the verify build's checked products ask for more. */
#ifdef OEF_VERIFY
#define UNCHECKED(function) F->unchecked.function
#else
#define UNCHECKED(function) F->function
#endif
OEF_TEMPLATE void lazy_add_4(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b) {
    const unsigned char carry = chain(r, a, b, 4, false);
    OEF_CHECK(!carry);
    (void)F, (void)carry;
}
OEF_TEMPLATE void lazy_sub_4(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b) {
    uint64_t opposite[4];
    chain(opposite, F->prime.p, b, 4, true);
    lazy_add_4(F, r, a, opposite);
}
OEF_DEFINE_FORMULAS(static, lazy_formulas_4, OEF_ODD_FORMULAS, NULL, , 4, add_4_1, sub_4_1, lazy_add_4,
                    lazy_sub_4, UNCHECKED(mul), F->square, UNCHECKED(mul_pair))

static void times_each(const oef_field *F, uint64_t *r, const uint64_t *a, const uint64_t *factor) {
    for (int i = 0; i < F->words; i += F->prime.limbs)
        F->prime.mul(&F->prime, r + i, a + i, factor);
}

static void encode(const oef_field *F, oef_word *r, const uint64_t *coefficients) {
    times_each(F, r, coefficients, F->prime.radix_squared);
}

static void decode(const oef_field *F, uint64_t *coefficients, const oef_word *a) {
    times_each(F, coefficients, a, (oef_limbs){1});
}

/* In degree 2, the conjugate of x is beta - x. */
static void frobenius(const oef_field *F, oef_word *r, const oef_word *a, int power) {
    const oef_prime *prime = &F->prime;
    const int n = prime->limbs;
    oef_limbs shift = {0};
    (void)power;
    if (!F->is_binomial) prime->mul(prime, shift, a + n, MULTIWORD(F)->tail + n);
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

static oef_status set_up(oef_field *F, const uint64_t *tail, const oef_instruction_set *set) {
#define LINEAR_ROW(n) [n] = {BY_DEGREE(add, n), BY_DEGREE(sub, n)},
    static const struct {
        by_degree add, sub;
    } by_limbs[] = {LIMB_COUNTS(LINEAR_ROW)};

    oef_prime *prime = &F->prime;
    const int n = prime->limbs;
    F->invert = oef_invert_odd, F->coefficients = &oef_coefficients_multiword;
    oef_find_optimal(F, tail);
    OEF_SELECT(F, set, multiword);
    prime->add = by_limbs[n].add.on_prime;
    prime->sub = by_limbs[n].sub.on_prime;
    chain(prime->plus_one, prime->p, (oef_limbs){1}, OEF_MAX_LIMBS, false);
    prime->radix_squared[0] = MULTIWORD(F)->one[0] = 1;
    for (int bits = 1; bits <= 128 * MULTIWORD(F)->radix_words; bits++) {
        prime->add(prime, prime->radix_squared, prime->radix_squared, prime->radix_squared);
        if (bits == 64 * MULTIWORD(F)->radix_words)
            oef_copy_words(MULTIWORD(F)->one, prime->radix_squared, n);
    }

    F->one = MULTIWORD(F)->one;
    F->encode = encode, F->decode = decode;
    F->words = F->plain_words = n * F->degree;
    encode(F, MULTIWORD(F)->tail, tail);
    if (F->degree > 2) return oef_set_up_extension(F, tail);

    F->add = by_limbs[n].add.on_field[F->degree - 1];
    F->sub = by_limbs[n].sub.on_field[F->degree - 1];
    F->frobenius = frobenius;
    if (F->degree == 1 && n == 3) F->formulas = &formulas_3;
    if (F->degree == 1 && n == 4) F->formulas = F->prime.bits < 256 ? &lazy_formulas_4 : &formulas_4;
    MULTIWORD(F)->small_omega = small_omega(F);
    return OEF_OK;
}

static void release(oef_field *F) { free(MULTIWORD(F)->conjugates); }

static bool takes(bool is_binary, int limbs, int degree) {
    return !is_binary && 2 <= limbs && limbs <= OEF_MAX_LIMBS && degree <= OEF_MULTIWORD_DEGREE;
}

static bool is_reduced(const oef_field *F, const oef_word *a) {
    for (const oef_word *end = a + F->words; a < end; a += F->prime.limbs) {
        int i = F->prime.limbs - 1;
        while (i && a[i] == F->prime.p[i]) i--;
        if (a[i] >= F->prime.p[i]) return false;
    }
    return true;
}

const oef_family oef_multiword_family = {takes, sizeof(oef_multiword_field), set_up, release,
                                         is_reduced};
