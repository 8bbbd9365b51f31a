/* The kernel for primes of 2 to 9 words, of degree 1, or of degree 2 with x^2 = beta x + omega.
 * An element is its coefficients, constant first, each a residue in Montgomery form (prime.h). */
#include <string.h>

#include "curve.h"

#ifdef __x86_64__
#include <x86intrin.h>
#endif

#define LIMB_COUNTS(X) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9)
#define SMALL_OMEGA 7 /* up to this size, a product by omega is taken by additions */

/* *r = a + b + carry, or a - b - carry. Returns the next carry. GCC chains only the intrinsics. */
OEF_TEMPLATE unsigned char with_carry(uint64_t *r, uint64_t a, uint64_t b, unsigned char carry,
                                      const bool subtract) {
#ifdef __x86_64__
    unsigned long long word;
    carry = subtract ? _subborrow_u64(carry, a, b, &word) : _addcarry_u64(carry, a, b, &word);
    *r = word;
    return carry;
#else
    oef_u128 sum = subtract ? (oef_u128)a - b - carry : (oef_u128)a + b + carry;
    *r = (uint64_t)sum;
    return sum >> 64 & 1;
#endif
}

OEF_TEMPLATE unsigned char chain(uint64_t *r, const uint64_t *a, const uint64_t *b, const int n,
                                 const bool subtract) {
    unsigned char carry = 0;
    OEF_UNROLL for (int i = 0; i < n; i++) carry = with_carry(r + i, a[i], b[i], carry, subtract);
    return carry;
}

/* Subtracts p from (top, a) unless that would be negative. Returns the new top. */
OEF_TEMPLATE uint64_t subtract_if_possible(const oef_prime *prime, uint64_t *r, const uint64_t *a,
                                           uint64_t top, const int n) {
    oef_limbs less;
    uint64_t borrow = chain(less, a, prime->p, n, true), keep = -(uint64_t)(top < borrow);
    OEF_UNROLL for (int i = 0; i < n; i++) r[i] = less[i] ^ ((less[i] ^ a[i]) & keep);
    return top - (borrow & ~keep);
}

OEF_TEMPLATE void add(const oef_prime *prime, uint64_t *r, const uint64_t *a, const uint64_t *b,
                      const int n) {
    oef_limbs sum;
    uint64_t top = chain(sum, a, b, n, false);
    subtract_if_possible(prime, r, sum, top, n);
}

OEF_TEMPLATE void sub(const oef_prime *prime, uint64_t *r, const uint64_t *a, const uint64_t *b,
                      const int n) {
    oef_limbs difference, correction;
    uint64_t negative = -(uint64_t)chain(difference, a, b, n, true);
    OEF_UNROLL for (int i = 0; i < n; i++) correction[i] = prime->p[i] & negative;
    chain(r, difference, correction, n, false);
}

typedef struct {
    uint64_t low, high, top;
} column;

OEF_TEMPLATE void accumulate(column *sum, uint64_t a, uint64_t b) {
    oef_u128 product = (oef_u128)a * b;
    unsigned char carry = with_carry(&sum->low, sum->low, (uint64_t)product, 0, false);
    carry = with_carry(&sum->high, sum->high, (uint64_t)(product >> 64), carry, false);
    with_carry(&sum->top, sum->top, 0, carry, false);
}

/* The sum of `terms` products of consecutive residues, over R: Montgomery's reduction, column by
 * column. A column has at most 27 products, and the quotient is below (terms + 1) p. */
OEF_TEMPLATE void dot(const oef_prime *prime, uint64_t *r, const uint64_t *a, const uint64_t *b,
                      const int terms, const int n) {
    oef_limbs multiple, quotient;
    column sum = {0, 0, 0};
    OEF_UNROLL for (int k = 0; k < 2 * n; k++) {
        OEF_UNROLL for (int i = 0; i < n; i++) {
            if (k < i || k - i >= n) continue;
            accumulate(&sum, a[i], b[k - i]);
            if (terms == 2) accumulate(&sum, a[n + i], b[n + k - i]);
        }
        OEF_UNROLL for (int i = 0; i < n; i++) {
            if (k < i || k - i >= n) continue;
            if (i == k) multiple[k] = sum.low * prime->minus_inverse;
            accumulate(&sum, multiple[i], prime->p[k - i]);
        }
        if (k >= n) quotient[k - n] = sum.low;
        sum = (column){sum.high, sum.top, 0};
    }
    if (terms == 2) sum.low = subtract_if_possible(prime, quotient, quotient, sum.low, n);
    subtract_if_possible(prime, r, quotient, sum.low, n);
}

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
    ON_FIELD(operation##_##n##_1) { operation(&F->prime, r, a, b, n); }                           \
    ON_FIELD(operation##_##n##_2) {                                                               \
        operation(&F->prime, r, a, b, n);                                                         \
        operation(&F->prime, r + n, a + n, b + n, n);                                             \
    }
#define DEFINE_LIMBS(n)                                                                           \
    DEFINE_LINEAR(add, n)                                                                         \
    DEFINE_LINEAR(sub, n)                                                                         \
    ON_PRIME(mul_##n) { dot(prime, r, a, b, 1, n); }                                              \
    ON_PRIME(two_terms_##n) { dot(prime, r, a, b, 2, n); }                                        \
    ON_FIELD(mul_##n##_1) { mul_##n(&F->prime, r, a, b); }                                        \
    ON_FIELD(mul_##n##_2) { quadratic_mul(F, r, a, b, two_terms_##n, n); }
LIMB_COUNTS(DEFINE_LIMBS)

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
        prime->add(prime, up, up, prime->one);
        prime->sub(prime, down, down, prime->one);
        if (!memcmp(up, F->tail, (size_t)prime->limbs * sizeof *up)) return size;
        if (!memcmp(down, F->tail, (size_t)prime->limbs * sizeof *up)) return -size;
    }
    return 0;
}

void oef_set_up_multiword(oef_field *F, const uint64_t *tail) {
#define BY_DEGREE(operation, n) {operation##_##n, {operation##_##n##_1, operation##_##n##_2}}
#define ROW(n) [n] = {"multiword-" #n, BY_DEGREE(add, n), BY_DEGREE(sub, n), BY_DEGREE(mul, n)},
    static const struct {
        const char *name;
        struct {
            oef_prime_binary *on_prime;
            oef_binary *on_field[2];
        } add, sub, mul;
    } by_limbs[] = {LIMB_COUNTS(ROW)};

    oef_prime *prime = &F->prime;
    const int n = prime->limbs;
    prime->add = by_limbs[n].add.on_prime;
    prime->sub = by_limbs[n].sub.on_prime;
    prime->mul = by_limbs[n].mul.on_prime;
    prime->minus_inverse = -F->p_inverse;
    prime->radix_squared[0] = 1;
    for (int bits = 1; bits <= 128 * n; bits++) {
        prime->add(prime, prime->radix_squared, prime->radix_squared, prime->radix_squared);
        if (bits == 64 * n) memcpy(prime->one, prime->radix_squared, sizeof prime->one);
    }

    F->kernel = by_limbs[n].name;
    F->add = by_limbs[n].add.on_field[F->degree - 1];
    F->sub = by_limbs[n].sub.on_field[F->degree - 1];
    F->mul = by_limbs[n].mul.on_field[F->degree - 1];
    F->mul_pair = oef_mul_in_turn;
    F->encode = encode, F->decode = decode, F->frobenius = frobenius;
    F->jacobian = &oef_generic_jacobian;
    F->words = n * F->degree;
    memcpy(F->one, prime->one, sizeof prime->one);
    encode(F, F->tail, tail);
    F->small_omega = small_omega(F);
}
