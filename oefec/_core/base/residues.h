/* Residues of n words in Montgomery form (prime.h), as templates over n. Inputs and outputs lie in
 * [0, p), and an output may be the same as any input. */
#ifndef OEF_RESIDUES_H
#define OEF_RESIDUES_H

#include "base/prime.h"

#if defined(__x86_64__) && __GNUC__ >= 11
#include <x86gprintrin.h> /* the whole header takes over a second to compile */
#elif defined(__x86_64__)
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

/* Without a branch, which would be mispredicted half the time. `first` is 0 or 1. */
OEF_TEMPLATE uint64_t choose(uint64_t first, uint64_t a, uint64_t b) {
#ifdef __x86_64__
    __asm__("test %1, %1; cmovnz %2, %0" : "+r"(b) : "r"(first), "r"(a) : "cc");
    return b;
#else
    return b ^ ((a ^ b) & -first);
#endif
}

/* Subtracts p from (top, a), which is below 2p, unless that would be negative. */
OEF_TEMPLATE void subtract_if_possible(const oef_prime *prime, uint64_t *r, const uint64_t *a,
                                       uint64_t top, const int n) {
    oef_limbs less;
    uint64_t less_top;
    uint64_t keep = with_carry(&less_top, top, 0, chain(less, a, prime->p, n, true), true);
    OEF_UNROLL for (int i = 0; i < n; i++) r[i] = choose(keep, a[i], less[i]);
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

OEF_TEMPLATE void add_product(column *sum, oef_u128 product) {
#ifdef __x86_64__ /* compilers move the halves and the carries through the stack */
    __asm__("add %3, %0; adc %4, %1; adc $0, %2"
            : "+&r"(sum->low), "+&r"(sum->high), "+r"(sum->top)
            : "r"((uint64_t)product), "r"((uint64_t)(product >> 64))
            : "cc");
#else
    unsigned char carry = with_carry(&sum->low, sum->low, (uint64_t)product, 0, false);
    carry = with_carry(&sum->high, sum->high, (uint64_t)(product >> 64), carry, false);
    with_carry(&sum->top, sum->top, 0, carry, false);
#endif
}

OEF_TEMPLATE void accumulate(column *sum, uint64_t a, uint64_t b) {
    add_product(sum, (oef_u128)a * b);
}

/* The high word of (high, low) 2^places, for 0 < places < 64. */
OEF_TEMPLATE uint64_t shifted_up(uint64_t high, uint64_t low, int places) {
    return (uint64_t)(((oef_u128)high << 64 | low) << (places & 63) >> 64);
}

/* Adds column k of a b. A square takes each product off the diagonal once, and adds it twice. */
OEF_TEMPLATE void add_column(column *sum, const uint64_t *a, const uint64_t *b, const int k,
                             const int n, const bool is_square) {
    OEF_UNROLL for (int i = 0; i < n; i++) {
        if (k < i || k - i >= n || (is_square && 2 * i > k)) continue;
        const oef_u128 product = (oef_u128)a[i] * b[k - i];
        add_product(sum, product);
        if (is_square && 2 * i < k) add_product(sum, product);
    }
}

/* t = a b, on 2n words. */
OEF_TEMPLATE void product_by_columns(uint64_t *t, const uint64_t *a, const uint64_t *b, const int n,
                                     const bool is_square) {
    column sum = {0, 0, 0};
    OEF_UNROLL for (int k = 0; k < 2 * n; k++) {
        add_column(&sum, a, b, k, n, is_square);
        t[k] = sum.low, sum = (column){sum.high, sum.top, 0};
    }
}

/* Montgomery's reduction column by column. The quotient is below 2p. */
OEF_TEMPLATE void reduce_by_columns(const oef_prime *prime, uint64_t *r, const uint64_t *t,
                                    const int n) {
    oef_limbs multiple, quotient;
    column sum = {0, 0, 0};
    OEF_UNROLL for (int k = 0; k < 2 * n; k++) {
        add_product(&sum, t[k]);
        OEF_UNROLL for (int i = 0; i < n; i++) {
            if (k < i || k - i >= n) continue;
            if (i == k) multiple[k] = sum.low * prime->minus_inverse;
            accumulate(&sum, multiple[i], prime->p[k - i]);
        }
        if (k >= n) quotient[k - n] = sum.low;
        sum = (column){sum.high, sum.top, 0};
    }
    subtract_if_possible(prime, r, quotient, sum.low, n);
}

#ifdef __x86_64__
#define OEF_ADX_LIMBS 6 /* a longer row does not fit the registers */

#define ADX_STEPS_2(STEP) STEP(0, t0, t1)
#define ADX_STEPS_3(STEP) ADX_STEPS_2(STEP) STEP(1, t1, t2)
#define ADX_STEPS_4(STEP) ADX_STEPS_3(STEP) STEP(2, t2, t3)
#define ADX_STEPS_5(STEP) ADX_STEPS_4(STEP) STEP(3, t3, t4)
#define ADX_STEPS_6(STEP) ADX_STEPS_5(STEP) STEP(4, t4, t5)
#define ADX_WORDS_2(name, how) [name##0] how(name[0]), [name##1] how(name[1])
#define ADX_WORDS_3(name, how) ADX_WORDS_2(name, how), [name##2] how(name[2])
#define ADX_WORDS_4(name, how) ADX_WORDS_3(name, how), [name##3] how(name[3])
#define ADX_WORDS_5(name, how) ADX_WORDS_4(name, how), [name##4] how(name[4])
#define ADX_WORDS_6(name, how) ADX_WORDS_5(name, how), [name##5] how(name[5])
#define ADX_SWITCH(ROW) switch (n) { ROW(2, 1) ROW(3, 2) ROW(4, 3) ROW(5, 4) ROW(6, 5) }

#define ADX_FIRST_STEP(j, word, next) \
    "mulx %[a" #j "], %[low], %[" #next "]; adc %[low], %[" #word "];"
#define ADX_FIRST_ROW(n, last)                                                                    \
    case n:                                                                                       \
        __asm__("xor %k[t0], %k[t0];" ADX_STEPS_##n(ADX_FIRST_STEP)                               \
                ADX_FIRST_STEP(last, t##last, top) "adc $0, %[top]"                               \
                : ADX_WORDS_##n(t, "=&r"), [top] "=&r"(top), [low] "=&r"(low)                     \
                : ADX_WORDS_##n(a, "rm"), "d"(factor)                                             \
                : "cc");                                                                          \
        break;

/* t = factor * a on n words. Returns the word above them. Needs BMI2. */
OEF_TEMPLATE uint64_t first_row(uint64_t *t, const uint64_t *a, uint64_t factor, const int n) {
    uint64_t top = 0, low;
    ADX_SWITCH(ADX_FIRST_ROW)
    return top;
}

#define ADX_STEP(j, word, next) \
    "mulx %[a" #j "], %[low], %[top]; adox %[low], %[" #word "]; adcx %[top], %[" #next "];"
#define ADX_ROW(n, last)                                                                          \
    case n:                                                                                       \
        __asm__("xor %k[zero], %k[zero];" ADX_STEPS_##n(ADX_STEP)                                 \
                "mulx %[a" #last "], %[low], %[top]; adox %[low], %[t" #last "];"                 \
                "adcx %[zero], %[top]; adox %[zero], %[top]"                                      \
                : ADX_WORDS_##n(t, "+&r"), [top] "=&r"(top), [low] "=&r"(low), [zero] "=&r"(zero) \
                : ADX_WORDS_##n(a, "rm"), "d"(factor)                                             \
                : "cc");                                                                          \
        break;

/* t += factor * a on n words. Returns the word above them, which holds all that is carried out.
 * The low and high halves of the products go in two carry chains at once, which no compiler emits
 * by itself. Needs BMI2 and ADX. */
OEF_TEMPLATE uint64_t add_row(uint64_t *t, const uint64_t *a, uint64_t factor, const int n) {
    uint64_t top = 0, low, zero;
    ADX_SWITCH(ADX_ROW)
    return top;
}

/* Two words need no second chain, and take six sums where rows take eight. */
OEF_TEMPLATE void two_word_product(uint64_t *t, const uint64_t *a, const uint64_t *b) {
    uint64_t low, factor = b[0];
    __asm__("mulx %[a0], %[t0], %[t1]; mulx %[a1], %[low], %[t2]; add %[low], %[t1];"
            "mov %[b1], %%rdx; mulx %[a1], %[low], %[t3]; adc %[low], %[t2]; adc $0, %[t3];"
            "mulx %[a0], %[low], %%rdx; add %[low], %[t1]; adc %%rdx, %[t2]; adc $0, %[t3]"
            : ADX_WORDS_4(t, "=&r"), [low] "=&r"(low), "+&d"(factor)
            : ADX_WORDS_2(a, "rm"), [b1] "rm"(b[1])
            : "cc");
}

/* t = a b, on 2n words. */
OEF_TEMPLATE void product_adx(uint64_t *t, const uint64_t *a, const uint64_t *b, const int n) {
    if (n == 2) {
        two_word_product(t, a, b);
        return;
    }
    t[n] = first_row(t, a, b[0], n);
    OEF_UNROLL for (int i = 1; i < n; i++) t[n + i] = add_row(t + i, a, b[i], n);
}

#define ADX_DIAGONAL(i, even, odd)                                                                \
    "mov %[a" #i "], %%rdx; mulx %%rdx, %[low], %%rdx;"                                           \
    "adcx %[t" #even "], %[t" #even "]; adox %[low], %[t" #even "];"                              \
    "adcx %[t" #odd "], %[t" #odd "]; adox %%rdx, %[t" #odd "];"

/* The commonest length fits the registers whole. One chain doubles the products above the diagonal,
 * while the other adds the diagonal. */
OEF_TEMPLATE void four_word_square(uint64_t *t, const uint64_t *a) {
    uint64_t low;
    __asm__("mov %[a0], %%rdx; mulx %[a1], %[t1], %[t2]; mulx %[a2], %[low], %[t3]; add %[low], %[t2];"
            "mulx %[a3], %[low], %[t4]; adc %[low], %[t3];"
            "mov %[a3], %%rdx; mulx %[a1], %[low], %[t5]; adc %[low], %[t4];"
            "mulx %[a2], %[low], %[t6]; adc %[low], %[t5]; adc $0, %[t6];"
            "mov %[a1], %%rdx; mulx %[a2], %[low], %%rdx;"
            "add %[low], %[t3]; adc %%rdx, %[t4]; adc $0, %[t5]; adc $0, %[t6];"
            "xor %k[t7], %k[t7]; mov %[a0], %%rdx; mulx %%rdx, %[t0], %%rdx;"
            "adcx %[t1], %[t1]; adox %%rdx, %[t1];"
            ADX_DIAGONAL(1, 2, 3) ADX_DIAGONAL(2, 4, 5) ADX_DIAGONAL(3, 6, 7)
            : ADX_WORDS_6(t, "=&r"), [t6] "=&r"(t[6]), [t7] "=&r"(t[7]), [low] "=&r"(low)
            : ADX_WORDS_4(a, "rm")
            : "rdx", "cc");
}

/* t = a^2: the rows above the diagonal, doubled, and then the diagonal. */
OEF_TEMPLATE void square_adx(uint64_t *t, const uint64_t *a, const int n) {
    if (n == 4) {
        four_word_square(t, a);
        return;
    }
    uint64_t diagonal[2 * OEF_ADX_LIMBS];
    OEF_UNROLL for (int i = 0; i < 2 * n; i++) t[i] = 0;
    if (n > 2) t[n] = first_row(t + 1, a + 1, a[0], n - 1);
    OEF_UNROLL for (int i = 1; i < n - 2; i++)
        t[n + i] = add_row(t + 2 * i + 1, a + i + 1, a[i], n - 1 - i);
    const oef_u128 last = (oef_u128)a[n - 2] * a[n - 1] + t[2 * n - 3];
    t[2 * n - 3] = (uint64_t)last, t[2 * n - 2] = (uint64_t)(last >> 64);
    OEF_UNROLL for (int i = 0; i < n; i++) {
        const oef_u128 square = (oef_u128)a[i] * a[i];
        diagonal[2 * i] = (uint64_t)square, diagonal[2 * i + 1] = (uint64_t)(square >> 64);
    }
    chain(t + 1, t + 1, t + 1, 2 * n - 1, false);
    chain(t, t, diagonal, 2 * n, false);
}

/* Montgomery's reduction row by row. The low half of t is reduced alone, to at most p. */
OEF_TEMPLATE void reduce_adx(const oef_prime *prime, uint64_t *r, uint64_t *t, const int n) {
    uint64_t high[OEF_ADX_LIMBS];
    OEF_UNROLL for (int i = 0; i < n; i++) high[i] = t[n + i];
    if (n > 2 && prime->minus_inverse == 1) {
        /* p = -1 mod 2^64, so t[i] p is t[i] (p + 1) - t[i], and p + 1 is a word shorter. */
        OEF_UNROLL for (int i = 0; i < n; i++)
            t[n + i] = add_row(t + i + 1, prime->plus_one + 1, t[i], n - 1);
    } else {
        OEF_UNROLL for (int i = 0; i < n; i++)
            t[n + i] = add_row(t + i, prime->p, t[i] * prime->minus_inverse, n);
    }
    const uint64_t top = chain(high, high, t + n, n, false);
    subtract_if_possible(prime, r, high, top, n);
}
#endif

/* The next three are written once for plain C and for ADX, which only x86-64 may ask for. */

/* t = a b, on 2n words that are apart from both. */
OEF_TEMPLATE void long_product(uint64_t *t, const uint64_t *a, const uint64_t *b, const int n,
                               const bool is_square, const bool has_adx) {
    if (!has_adx) product_by_columns(t, a, b, n, is_square);
#ifdef __x86_64__
    if (has_adx) is_square ? square_adx(t, a, n) : product_adx(t, a, b, n);
#endif
}

/* r = t / R modulo p, for R = 2^(64 n) and t < p R on 2n words, which may be overwritten. */
OEF_TEMPLATE void montgomery_reduce(const oef_prime *prime, uint64_t *r, uint64_t *t, const int n,
                                    const bool has_adx) {
    OEF_CHECK(t[2 * n - 1] <= prime->p[n - 1]);
    if (!has_adx) reduce_by_columns(prime, r, t, n);
#ifdef __x86_64__
    if (has_adx) reduce_adx(prime, r, t, n);
#endif
}

/* t += factor * a on n words. Returns the word above them. */
OEF_TEMPLATE uint64_t accumulate_row(uint64_t *t, const uint64_t *a, uint64_t factor, const int n,
                                     const bool has_adx) {
#ifdef __x86_64__
    if (has_adx) return add_row(t, a, factor, n);
#endif
    uint64_t top = 0;
    (void)has_adx;
    OEF_UNROLL for (int i = 0; i < n; i++) {
        const oef_u128 product = (oef_u128)a[i] * factor;
        uint64_t low, high = (uint64_t)(product >> 64);
        with_carry(&high, high, 0, with_carry(&low, (uint64_t)product, t[i], 0, false), false);
        with_carry(&top, high, 0, with_carry(t + i, low, top, 0, false), false);
    }
    return top;
}

#endif
