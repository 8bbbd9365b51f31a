/* The kernel for primes of 2 to 9 words, of degree 1, or of degree 2 with x^2 = beta x + omega.
 * An element is its coefficients, constant first, each a residue in Montgomery form (prime.h). */
#include <string.h>

#include "field/laws/laws.h"
#include "base/residues.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

#define LIMB_COUNTS(X) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9)
#define SMALL_OMEGA 7 /* up to this size, a product by omega is taken by additions */

/* r = omega a. r must not be a. */
OEF_TEMPLATE void times_omega(const oef_field *F, uint64_t *r, const uint64_t *a, const int n) {
    const oef_prime *prime = &F->prime;
    const int size = F->small_omega < 0 ? -F->small_omega : F->small_omega;
    if (!size) {
        prime->mul(prime, r, a, F->tail);
        return;
    }
    memcpy(r, a, (size_t)n * sizeof *r);
    for (int i = 1; i < size; i++) add(prime, r, r, a, n);
    if (F->small_omega < 0) sub(prime, r, F->zero, r, n);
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
        prime->mul(prime, for_x + n, b + n, F->tail + n);
        prime->add(prime, for_x + n, for_x + n, b);
    }
    two_terms(prime, constant, a, for_constant);
    two_terms(prime, r + n, a, for_x);
    memcpy(r, constant, size);
}

#define ON_PRIME(name)                                                                            \
    __attribute__((noinline)) static void name(const oef_prime *prime, uint64_t *r,               \
                                               const uint64_t *a, const uint64_t *b)
#define ON_FIELD(name) \
    static void name(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b)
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
#define DEFINE_PRODUCTS(dot, n)                                                                   \
    ON_PRIME(dot##_##n) { dot(prime, r, a, b, 1, n); }                                            \
    ON_PRIME(dot##_of_two_##n) { dot(prime, r, a, b, 2, n); }                                     \
    ON_FIELD(dot##_##n##_1) { dot##_##n(&F->prime, r, a, b); }                                    \
    ON_FIELD(dot##_##n##_2) { quadratic_mul(F, r, a, b, dot##_of_two_##n, n); }                   \
    static void dot##_pair_##n(const oef_field *F, oef_word *r0, const oef_word *a0,              \
                               const oef_word *b0, oef_word *r1, const oef_word *a1,              \
                               const oef_word *b1) {                                              \
        dot##_##n(&F->prime, r0, a0, b0);                                                         \
        dot##_##n(&F->prime, r1, a1, b1);                                                         \
    }
#define DEFINE_LIMBS(n) DEFINE_LINEAR(add, n) DEFINE_LINEAR(sub, n) DEFINE_PRODUCTS(dot, n)
LIMB_COUNTS(DEFINE_LIMBS)

/* On the commonest primes, a call costs nearly as much as a sum. */
OEF_DEFINE_LAWS(static, laws_3, , add_3_1, sub_3_1, 3, NULL, NULL)
OEF_DEFINE_LAWS(static, laws_4, , add_4_1, sub_4_1, 4, NULL, NULL)

typedef struct {
    oef_prime_binary *on_prime;
    oef_binary *on_field[2];
} by_degree;

typedef struct {
    const char *name;
    by_degree mul;
    oef_paired *pair; /* for degree 1 */
} products;

#define BY_DEGREE(operation, n) {operation##_##n, {operation##_##n##_1, operation##_##n##_2}}
#define PORTABLE_ROW(n) [n] = {"multiword-" #n, BY_DEGREE(dot, n), dot_pair_##n},
static const products portable_products[] = {LIMB_COUNTS(PORTABLE_ROW)};

#ifdef __x86_64__
#define ADX_COUNTS(X) X(2) X(3) X(4) X(5) X(6)
#define DEFINE_ADX(n) DEFINE_PRODUCTS(dot_adx, n)
#define ADX_PRODUCTS(n) [n] = {"multiword-" #n "-adx", BY_DEGREE(dot_adx, n), dot_adx_pair_##n},
ADX_COUNTS(DEFINE_ADX)
static const products adx_products[] = {ADX_COUNTS(ADX_PRODUCTS)};
#endif

static const products *select_products(int limbs, bool avx2) {
#ifdef __x86_64__
    unsigned eax, ebx, ecx, edx;
    if (avx2 && oef_cpu_has_avx2() && limbs <= OEF_ADX_LIMBS &&
        __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && ebx & bit_BMI2 && ebx & bit_ADX)
        return adx_products + limbs;
#endif
    (void)avx2;
    return portable_products + limbs;
}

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

/* The conjugate of x is beta - x. */
static void frobenius(const oef_field *F, oef_word *r, const oef_word *a, int power) {
    const oef_prime *prime = &F->prime;
    const int n = prime->limbs;
    oef_limbs shift = {0};
    (void)power;
    if (!F->is_binomial) prime->mul(prime, shift, a + n, F->tail + n);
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
        if (!memcmp(up, F->tail, (size_t)prime->limbs * sizeof *up)) return size;
        if (!memcmp(down, F->tail, (size_t)prime->limbs * sizeof *up)) return -size;
    }
    return 0;
}

void oef_set_up_multiword(oef_field *F, const uint64_t *tail, bool avx2) {
#define LINEAR_ROW(n) [n] = {BY_DEGREE(add, n), BY_DEGREE(sub, n)},
    static const struct {
        by_degree add, sub;
    } by_limbs[] = {LIMB_COUNTS(LINEAR_ROW)};

    oef_prime *prime = &F->prime;
    const int n = prime->limbs;
    const products *chosen = select_products(n, avx2);
    prime->add = by_limbs[n].add.on_prime;
    prime->sub = by_limbs[n].sub.on_prime;
    prime->mul = chosen->mul.on_prime;
    prime->minus_inverse = -F->p_inverse;
    chain(prime->plus_one, prime->p, (oef_limbs){1}, OEF_MAX_LIMBS, false);
    prime->radix_squared[0] = 1;
    for (int bits = 1; bits <= 128 * n; bits++) {
        prime->add(prime, prime->radix_squared, prime->radix_squared, prime->radix_squared);
        if (bits == 64 * n) memcpy(F->one, prime->radix_squared, sizeof prime->radix_squared);
    }

    F->kernel = chosen->name;
    F->add = by_limbs[n].add.on_field[F->degree - 1];
    F->sub = by_limbs[n].sub.on_field[F->degree - 1];
    F->mul = chosen->mul.on_field[F->degree - 1];
    F->mul_pair = F->degree == 1 ? chosen->pair : oef_mul_in_turn;
    F->encode = encode, F->decode = decode, F->frobenius = frobenius;
    F->laws = F->degree > 1 || n < 3 || n > 4 ? &oef_generic_laws : n == 3 ? &laws_3 : &laws_4;
    F->words = n * F->degree;
    encode(F, F->tail, tail);
    F->small_omega = small_omega(F);
}
