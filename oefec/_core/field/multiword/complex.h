/* GF(p^2) in the basis (1, i) with i^2 = -1, for p = 2^127 - c = 3 mod 4 and c < 2^31. A part is a
 * plain residue of two words. If `is_mersenne`, then c is 1 and a fold takes no product.
 *
 * Each primitive is in plain C, and beside that in the instructions of x86-64 with BMI2, since
 * compilers find neither the bit tests nor so few registers. */
#ifndef OEF_MULTIWORD_COMPLEX_H
#define OEF_MULTIWORD_COMPLEX_H

#include "base/residues.h"
#include "field/multiword/multiword.h"

#define LOW_127_BITS (((oef_u128)1 << 127) - 1)

/* For a folded p. Every field of degree 2 over such a p has this basis, whatever its modulus. */
static inline bool takes_complex(const oef_field *F) {
    return F->prime.bits == 127 && F->p % 4 == 3 && !(MULTIWORD(F)->fold.c >> 31);
}

OEF_TEMPLATE oef_u128 joined(const uint64_t *a) { return (oef_u128)a[1] << 64 | a[0]; }
OEF_TEMPLATE void split(uint64_t *r, oef_u128 a) { r[0] = (uint64_t)a, r[1] = (uint64_t)(a >> 64); }

/* For b <= p. A negative difference has bit 127 set, and clearing that adds p + c. */
OEF_TEMPLATE void part_sub(const oef_field *F, uint64_t *r, const uint64_t *a, const uint64_t *b,
                           const bool is_mersenne, const bool has_adx) {
#ifdef __x86_64__
    if (has_adx) {
        uint64_t t[2] = {a[0], a[1]}, wraps;
        if (is_mersenne)
            __asm__("sub %[b0], %[t0]; sbb %[b1], %[t1]; sbb $0, %[t0]; sbb $0, %[t1]"
                    : ADX_WORDS_2(t, "+&r") : ADX_WORDS_2(b, "rm") : "cc");
        else
            __asm__("sub %[b0], %[t0]; sbb %[b1], %[t1]; sbb %[w], %[w];"
                    "and %[c], %[w]; sub %[w], %[t0]; sbb $0, %[t1]"
                    : ADX_WORDS_2(t, "+&r"), [w] "=&r"(wraps)
                    : ADX_WORDS_2(b, "rm"), [c] "m"(MULTIWORD(F)->fold.c) : "cc");
        r[0] = t[0], r[1] = t[1] & INT64_MAX;
        return;
    }
#endif
    const uint64_t c = is_mersenne ? 1 : MULTIWORD(F)->fold.c;
    const oef_u128 difference = joined(a) - joined(b);
    split(r, (difference - (c & -(uint64_t)(difference >> 127))) & LOW_127_BITS);
    (void)has_adx;
}

/* p - a, which is p for zero. */
OEF_TEMPLATE void part_opposite(const oef_field *F, uint64_t *r, const uint64_t *a,
                                const bool is_mersenne) {
    if (is_mersenne)
        r[0] = ~a[0], r[1] = a[1] ^ INT64_MAX;
    else
        split(r, joined(F->prime.p) - joined(a));
}

OEF_TEMPLATE void part_add(const oef_field *F, uint64_t *r, const uint64_t *a, const uint64_t *b,
                           const bool is_mersenne, const bool has_adx) {
#ifdef __x86_64__
    if (has_adx && is_mersenne) { /* bit 127 of a + b + 1 says whether the 1 is to stay */
        uint64_t t[2] = {a[0], a[1]};
        __asm__("stc; adc %[b0], %[t0]; adc %[b1], %[t1]; btr $63, %[t1]; adc $-1, %[t0]; adc $-1, %[t1]"
                : ADX_WORDS_2(t, "+&r") : ADX_WORDS_2(b, "rm") : "cc");
        r[0] = t[0], r[1] = t[1];
        return;
    }
#endif
    uint64_t opposite[2];
    part_opposite(F, opposite, b, is_mersenne);
    part_sub(F, r, a, opposite, is_mersenne, has_adx);
}

/* t += a b, on four words that the sum fits. */
OEF_TEMPLATE void add_part_product(uint64_t *t, const uint64_t *a, const uint64_t *b,
                                   const bool has_adx) {
#ifdef __x86_64__
    if (has_adx) {
        uint64_t low, high, factor = b[0];
        __asm__("mulx %[a1], %[low], %[high]; add %[low], %[t1]; adc %[high], %[t2]; adc $0, %[t3];"
                "mulx %[a0], %[low], %[high]; add %[low], %[t0]; adc %[high], %[t1];"
                "mov %[b1], %%rdx; mulx %[a1], %[low], %[high]; adc %[low], %[t2]; adc %[high], %[t3];"
                "mulx %[a0], %[low], %[high]; add %[low], %[t1]; adc %[high], %[t2]; adc $0, %[t3]"
                : ADX_WORDS_4(t, "+&r"), [low] "=&r"(low), [high] "=&r"(high), "+&d"(factor)
                : ADX_WORDS_2(a, "rm"), [b1] "rm"(b[1])
                : "cc");
        return;
    }
#endif
    uint64_t product[4];
    long_product(product, a, b, 2, false, has_adx);
    chain(t, t, product, 4, false);
}

/* r = t modulo p, for t < 2^255 on four words, which are overwritten.
 *
 * For c = 1 the three digits of t in base 2^127 are added, which gives less than 2^128. Otherwise
 * the upper half is folded by 2^128 = 2c, which gives at most (2c + 2) 2^127. One more fold at 2^127
 * leaves less than 2^127 + 2^64, and hardly ever p or more. */
OEF_TEMPLATE void part_fold(const oef_field *F, uint64_t *r, uint64_t *t, const bool is_mersenne,
                            const bool has_adx) {
    const oef_fold *by = &MULTIWORD(F)->fold;
    OEF_CHECK(!(t[3] >> 63) && !(by->c >> 31));
    if (!has_adx && is_mersenne) {
        const oef_u128 middle = (joined(t + 2) << 1 | t[1] >> 63) & LOW_127_BITS;
        const oef_u128 sum = (joined(t) & LOW_127_BITS) + middle + (t[3] >> 62);
        split(t, (sum & LOW_127_BITS) + (sum >> 127));
    } else if (!has_adx) {
        const uint64_t top = accumulate_row(t, t + 2, by->first_factor, 2, false);
        split(t, (joined(t) & LOW_127_BITS) + (top << 1 | t[1] >> 63) * by->c);
    }
#ifdef __x86_64__
    uint64_t low, factor = by->first_factor;
    if (has_adx && is_mersenne)
        __asm__("btr $63, %[t1]; adc %[t2], %[t2]; adc %[t3], %[t3];"
                "btr $63, %[t3]; adc %[t2], %[t0]; adc %[t3], %[t1];"
                "btr $63, %[t1]; adc $0, %[t0]; adc $0, %[t1]"
                : ADX_WORDS_4(t, "+r") : : "cc");
    else if (has_adx)
        __asm__("mulx %[t2], %[low], %[t2]; mulx %[t3], %%rdx, %[t3]; add %%rdx, %[t2]; adc $0, %[t3];"
                "add %[low], %[t0]; adc %[t2], %[t1]; adc $0, %[t3];"
                "btr $63, %[t1]; adc %[t3], %[t3]; imul %[c], %[t3]; add %[t3], %[t0]; adc $0, %[t1]"
                : ADX_WORDS_4(t, "+&r"), [low] "=&r"(low), "+&d"(factor) : [c] "m"(by->c) : "cc");
#endif
    if (__builtin_expect(t[1] >= F->prime.p[1], 0) && joined(t) >= joined(F->prime.p))
        split(t, joined(t) - joined(F->prime.p));
    r[0] = t[0], r[1] = t[1];
}

/* a0 b0 + a1 (p - b1) and a0 b1 + a1 b0 are both below 2 p^2. Karatsuba's three products are no
 * quicker, as they need more registers than x86-64 has. */
OEF_TEMPLATE void complex_mul(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b,
                              const bool is_mersenne, const bool has_adx) {
    uint64_t t[4], opposite[2], real[2];
    part_opposite(F, opposite, b + 2, is_mersenne);
    long_product(t, opposite, a + 2, 2, false, has_adx);
    add_part_product(t, b, a, has_adx);
    part_fold(F, real, t, is_mersenne, has_adx);
    long_product(t, b, a + 2, 2, false, has_adx);
    add_part_product(t, b + 2, a, has_adx);
    r[0] = real[0], r[1] = real[1];
    part_fold(F, r + 2, t, is_mersenne, has_adx);
}

/* (a0 + a1) (a0 - a1) and (2 a0) a1, where the first factor of each stays unreduced. */
OEF_TEMPLATE void complex_square(const oef_field *F, oef_word *r, const oef_word *a,
                                 const bool is_mersenne, const bool has_adx) {
    uint64_t t[4], sum[2], difference[2], real[2];
    part_sub(F, difference, a, a + 2, is_mersenne, has_adx);
    chain(sum, a, a + 2, 2, false);
    long_product(t, difference, sum, 2, false, has_adx);
    part_fold(F, real, t, is_mersenne, has_adx);
    chain(sum, a, a, 2, false);
    long_product(t, sum, a + 2, 2, false, has_adx);
    r[0] = real[0], r[1] = real[1];
    part_fold(F, r + 2, t, is_mersenne, has_adx);
}

/* The functions of the table, which formulas may also inline. */
#define DEFINE_ON_PARTS(name, operation, ...)                                                     \
    OEF_TEMPLATE void name(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b) { \
        operation(F, r, a, b, __VA_ARGS__), operation(F, r + 2, a + 2, b + 2, __VA_ARGS__);       \
    }
#define DEFINE_COMPLEX(name, ...)                                                                 \
    DEFINE_ON_PARTS(name##_add, part_add, __VA_ARGS__)                                            \
    DEFINE_ON_PARTS(name##_sub, part_sub, __VA_ARGS__)                                            \
    OEF_TEMPLATE void name##_mul(const oef_field *F, oef_word *r, const oef_word *a,              \
                                 const oef_word *b) {                                             \
        complex_mul(F, r, a, b, __VA_ARGS__);                                                     \
    }                                                                                             \
    OEF_TEMPLATE void name##_square(const oef_field *F, oef_word *r, const oef_word *a) {         \
        complex_square(F, r, a, __VA_ARGS__);                                                     \
    }

#endif
