/* Primes p = 2^bits - c with a small c, as templates over n words. Residues are plain, and a product
 * is reduced by folding: high 2^bits + low becomes high c + low.
 *
 * The last fold hardly ever carries beyond two words, and hardly ever leaves p or more. Branches that
 * the CPU predicts test for both, which costs much less than selecting a result. forms.c has those
 * rare cases, and the conditions on c. */
#ifndef OEF_MULTIWORD_FOLDED_H
#define OEF_MULTIWORD_FOLDED_H

#include "base/residues.h"
#include "field/multiword/multiword.h"

#define RARELY(condition) __builtin_expect(condition, 0)

/* Reduces r + carry 2^128, which is below 2p. */
__attribute__((cold)) void oef_finish_fold(const oef_prime *, uint64_t *r, bool carry);

/* r = t modulo p, for t < 2 p^2 on 2n words, which are overwritten.
 *
 * The first fold cuts t between its words, at 2^(64 n) = c 2^spare, if that fits a word. It leaves
 * less than (2c + 2^spare) 2^bits. Otherwise it cuts at 2^bits, and leaves less than (2c + 1) 2^bits.
 * The second cuts at 2^bits. Word 1 of a number from p to 2^bits is that of p. */
OEF_TEMPLATE void fold(const oef_prime *prime, uint64_t *r, uint64_t *t, const int n,
                       const bool has_adx) {
    const oef_fold *by = &MULTIWORD(field_of(prime))->fold;
    if (RARELY(by->shifts_first)) {
        OEF_UNROLL for (int i = 2 * n - 1; i >= n; i--) t[i] = shifted_up(t[i], t[i - 1], by->spare);
        t[n - 1] &= prime->p[n - 1];
    }
    uint64_t high = accumulate_row(t, t + n, by->first_factor, n, has_adx);
    if (by->spare) {
        OEF_CHECK(!(high >> (64 - by->spare)));
        high = shifted_up(high, t[n - 1], by->spare), t[n - 1] &= prime->p[n - 1];
    }
    const oef_u128 folded = (oef_u128)high * by->c;
    OEF_CHECK(oef_bit_length_128(folded) < prime->bits);
    const bool carry = chain(t, t, (uint64_t[]){(uint64_t)folded, (uint64_t)(folded >> 64)}, 2, false);
    OEF_UNROLL for (int i = 0; i < n; i++) r[i] = t[i];
    if (RARELY(carry) || RARELY(t[1] >= prime->p[1])) oef_finish_fold(prime, r, carry);
}

#endif
