/* Montgomery's reduction for a p that has few digits in base 2^64, if they may be negative. NIST's
 * primes are such, after Solinas, "Generalized Mersenne Numbers".
 *
 * A form has a letter for each of the n + 1 digits, the lowest first: 0 for zero, + and - for 1 and
 * -1, and P and N for any positive and any negative word. The form is a constant, and the sizes of
 * its words are the field's `digits`. So a row takes a product only for each P and N. */
#ifndef OEF_MULTIWORD_SPARSE_H
#define OEF_MULTIWORD_SPARSE_H

#include "base/residues.h"
#include "field/multiword/multiword.h"

/* X(a number for the form, n, form), where the first that fits is taken. A prime of each follows. */
#define SPARSE_FORMS_TO_6(X)                                           \
    X(0, 3, "--0+")    /* 2^192 - 2^64 - 1 */                          \
    X(1, 4, "+N0P0")   /* 2^224 - 2^96 + 1 */                          \
    X(2, 4, "-P0P0")   /* 2^256 - 2^224 + 2^192 + 2^96 - 1 */          \
    X(3, 4, "-N0P0")   /* 2^256 - 2^224 - 2^96 + 2^64 - 1 */           \
    X(4, 6, "NN-000+") /* 2^384 - 2^128 - 2^96 + 2^32 - 1 */
#define SPARSE_FORMS(X) SPARSE_FORMS_TO_6(X) X(5, 7, "-00N000+") /* 2^448 - 2^224 - 1 */

/* q times a digit. With BMI2 both halves go straight to any register. */
OEF_TEMPLATE uint64_t times_digit(uint64_t *high, uint64_t q, const uint64_t *digit,
                                  const bool has_adx) {
#ifdef __x86_64__
    uint64_t low;
    if (has_adx) {
        __asm__("mulx %3, %0, %1" : "=r"(low), "=r"(*high) : "d"(q), "m"(*digit));
        return low;
    }
#endif
    const oef_u128 product = (oef_u128)q * *digit;
    return (void)has_adx, *high = (uint64_t)(product >> 64), (uint64_t)product;
}

/* Adds q times the positive digits to n + 1 words, or subtracts q times the negative ones. A lowest
 * digit of -1 only clears t[0], which is not read again. */
OEF_TEMPLATE void add_digits(uint64_t *t, const uint64_t *digits, uint64_t q, const char *form,
                             const int n, const bool negative, const bool has_adx) {
    uint64_t row[OEF_MAX_LIMBS + 2] = {0};
    int first = n + 1, filled = 0;
    OEF_UNROLL for (int j = 0; j <= OEF_MAX_LIMBS; j++) { /* Clang unrolls it only with this bound */
        if (j > n) continue;
        const bool is_word = form[j] == (negative ? 'N' : 'P');
        const bool is_unit = form[j] == (negative ? '-' : '+') && (j || !negative);
        if (!is_word && !is_unit) continue;
        const uint64_t low = is_word ? times_digit(row + j + 1, q, digits + j, has_adx) : q;
        if (j < filled)
            with_carry(row + j + 1, row[j + 1], 0, with_carry(row + j, row[j], low, 0, false), false);
        else
            row[j] = low;
        filled = j + 1 + (is_word || j < filled), first = j < first ? j : first;
    }
    unsigned char carry = 0;
    OEF_UNROLL for (int j = 0; j <= n; j++)
        if (j >= first) carry = with_carry(t + j, t[j], row[j], carry, negative);
}

/* r = t / R modulo p, for t < p R on 2n words, which are overwritten. The low half is reduced alone,
 * to at most p. Each row ends within n + 1 words, so it does not matter if half of it wraps. */
OEF_TEMPLATE void reduce_sparse(const oef_prime *prime, uint64_t *r, uint64_t *t, const char *form,
                                const int n, const bool has_adx) {
    const uint64_t *digits = MULTIWORD(field_of(prime))->digits;
    oef_limbs high;
    OEF_UNROLL for (int i = 0; i < n; i++) high[i] = t[n + i], t[n + i] = 0;
    OEF_CHECK(high[n - 1] <= prime->p[n - 1]);
    OEF_UNROLL for (int i = 0; i < n; i++) {
        const uint64_t q = form[0] == '-' ? t[i] : form[0] == '+' ? -t[i] : t[i] * prime->minus_inverse;
        add_digits(t + i, digits, q, form, n, false, has_adx);
        add_digits(t + i, digits, q, form, n, true, has_adx);
        OEF_CHECK(form[0] == '-' || !t[i]);
    }
    const uint64_t top = chain(high, high, t + n, n, false);
    subtract_if_possible(prime, r, high, top, n);
}

#endif
