/* Residues of n words in Montgomery form (prime.h), as templates over n. Inputs and outputs lie in
 * [0, p), and an output may be the same as any input. */
#ifndef OEF_RESIDUES_H
#define OEF_RESIDUES_H

#include "prime.h"

#ifdef __x86_64__
#include <x86intrin.h>
#endif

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

#ifdef __x86_64__
#define OEF_ADX_LIMBS 6 /* a longer row does not fit the registers */

#define ADX_STEP(j, next) \
    "mulx 8*" #j "(%[a]), %[low], %[high]; adox %[low], %[t" #j "]; adcx %[high], %[t" #next "];"
#define ADX_STEPS_2 ADX_STEP(0, 1) ADX_STEP(1, 2)
#define ADX_STEPS_3 ADX_STEPS_2 ADX_STEP(2, 3)
#define ADX_STEPS_4 ADX_STEPS_3 ADX_STEP(3, 4)
#define ADX_STEPS_5 ADX_STEPS_4 ADX_STEP(4, 5)
#define ADX_STEPS_6 ADX_STEPS_5 ADX_STEP(5, 6)
#define ADX_WORDS_2 [t0] "+&r"(t[0]), [t1] "+&r"(t[1]), [t2] "+&r"(t[2])
#define ADX_WORDS_3 ADX_WORDS_2, [t3] "+&r"(t[3])
#define ADX_WORDS_4 ADX_WORDS_3, [t4] "+&r"(t[4])
#define ADX_WORDS_5 ADX_WORDS_4, [t5] "+&r"(t[5])
#define ADX_WORDS_6 ADX_WORDS_5, [t6] "+&r"(t[6])
#define ADX_ROW(n)                                                                                \
    case n:                                                                                       \
        __asm__("xor %k[low], %k[low];" ADX_STEPS_##n "mov $0, %k[low]; adox %[low], %[t" #n "];" \
                "adcx %[low], %[top]; adox %[low], %[top]"                                        \
                : ADX_WORDS_##n, [top] "+&r"(t[n + 1]), [low] "=&r"(low), [high] "=&r"(high)       \
                : [a] "r"(a), "d"(factor), "m"(*(const uint64_t(*)[n])a)                          \
                : "cc");                                                                          \
        break;

/* t += factor * a, on n + 2 words. The low and high halves of the products go in two carry chains
 * at once, which no compiler emits by itself. Needs BMI2 and ADX. */
OEF_TEMPLATE void add_row(uint64_t *t, const uint64_t *a, uint64_t factor, const int n) {
    uint64_t low, high;
    switch (n) { ADX_ROW(2) ADX_ROW(3) ADX_ROW(4) ADX_ROW(5) ADX_ROW(6) }
}

/* As `dot`, row by row. After each shift, t is below (terms + 1) p. */
OEF_TEMPLATE void dot_adx(const oef_prime *prime, uint64_t *r, const uint64_t *a, const uint64_t *b,
                          const int terms, const int n) {
    uint64_t t[OEF_ADX_LIMBS + 2] = {0};
    OEF_UNROLL for (int i = 0; i < n; i++) {
        add_row(t, a, b[i], n);
        if (terms == 2) add_row(t, a + n, b[n + i], n);
        add_row(t, prime->p, t[0] * prime->minus_inverse, n);
        OEF_UNROLL for (int j = 0; j <= n; j++) t[j] = t[j + 1];
        t[n + 1] = 0;
    }
    if (terms == 2) t[n] = subtract_if_possible(prime, t, t, t[n], n);
    subtract_if_possible(prime, r, t, t[n], n);
}
#endif

#endif
