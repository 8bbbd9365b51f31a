/* The constants and the linear operations of a field of the multiword family. */
#include <stdlib.h>

#include "base/residues.h"
#include "field/multiword/multiword.h"
#include "field/named/named.h"
#include "formula/template.h"

#define DEFINE_LINEAR(operation, n)                                                               \
    static void operation##_##n(const oef_prime *prime, uint64_t *r, const uint64_t *a,           \
                                const uint64_t *b) {                                              \
        operation(prime, r, a, b, n);                                                             \
    }                                                                                             \
    OEF_TEMPLATE void operation##_##n##_1(const oef_field *F, oef_word *r, const oef_word *a,     \
                                          const oef_word *b) {                                    \
        operation(&F->prime, r, a, b, n);                                                         \
    }                                                                                             \
    static void operation##_##n##_2(const oef_field *F, oef_word *r, const oef_word *a,           \
                                    const oef_word *b) {                                          \
        operation(&F->prime, r, a, b, n);                                                         \
        operation(&F->prime, r + n, a + n, b + n, n);                                             \
    }
#define DEFINE_LIMBS(n) DEFINE_LINEAR(add, n) DEFINE_LINEAR(sub, n)
LIMB_COUNTS(DEFINE_LIMBS)

OEF_TEMPLATE void call_mul(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b) {
#ifdef OEF_VERIFY /* its checked product would refuse the lazy sums below */
    F->unchecked.mul(F, r, a, b);
#else
    F->mul(F, r, a, b);
#endif
}
OEF_TEMPLATE void call_square(const oef_field *F, oef_word *r, const oef_word *a) {
    F->square(F, r, a);
}

/* If 2p <= 2^256, a sum fits unreduced, and its product with a residue is below 2 p^2 <= 2^256 p.
 * That is all that any reduction here asks. */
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

/* On the commonest primes, a call costs nearly as much as a sum. */
#define DEFINE_FORMULAS(name, n, lazy_add, lazy_sub)                                              \
    OEF_DEFINE_FORMULAS(static, name, OEF_ODD_FORMULAS, NULL, , n, add_##n##_1, sub_##n##_1,      \
                        lazy_add, lazy_sub, call_mul, call_square, NULL)
DEFINE_FORMULAS(formulas_3, 3, NULL, NULL)
DEFINE_FORMULAS(formulas_4, 4, NULL, NULL)
DEFINE_FORMULAS(lazy_formulas_4, 4, lazy_add_4, lazy_sub_4)

static void times_each(const oef_field *F, uint64_t *r, const uint64_t *a, const uint64_t *factor) {
    for (int i = 0; i < F->words; i += F->prime.limbs)
        F->prime.mul(&F->prime, r + i, a + i, factor);
}

static void encode(const oef_field *F, oef_word *r, const uint64_t *coefficients) {
    times_each(F, r, coefficients, F->prime.radix_squared);
    oef_change_basis(F, r, MULTIWORD(F)->x);
}

static void decode(const oef_field *F, uint64_t *coefficients, const oef_word *a) {
    times_each(F, coefficients, a, (oef_limbs){1});
    oef_change_basis(F, coefficients, MULTIWORD(F)->i);
}

static oef_status set_up(oef_field *F, const uint64_t *tail, const oef_instruction_set *set) {
#define BY_DEGREE(operation, n) {operation##_##n, {operation##_##n##_1, operation##_##n##_2}}
#define LINEAR_ROW(n) [n] = {BY_DEGREE(add, n), BY_DEGREE(sub, n)},
    static const struct {
        struct {
            oef_prime_binary *on_prime;
            oef_binary *on_field[2];
        } add, sub;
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
    times_each(F, MULTIWORD(F)->tail, tail, prime->radix_squared);
    if (F->degree > 2) return oef_set_up_extension(F, tail);

    if (!F->add) F->add = by_limbs[n].add.on_field[F->degree - 1];
    if (!F->sub) F->sub = by_limbs[n].sub.on_field[F->degree - 1];
    if (F->degree == 1 && n == 3) F->formulas = &formulas_3;
    if (F->degree == 1 && n == 4) F->formulas = prime->bits < 256 ? &lazy_formulas_4 : &formulas_4;
    if (F->degree == 2) oef_set_up_quadratic(F);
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
