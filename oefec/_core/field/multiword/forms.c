/* Which primes have a form with a reduction of its own. */
#include "field/multiword/folded.h"

#define LEAST_FOLDED_BITS 72 /* below this, word 1 is so short that the rare cases are common */
#define MOST_C_BITS 56

/* The last fold must add much less than p. It multiplies c by at most 2c + 2^spare. */
bool oef_find_fold(oef_field *F) {
    const oef_prime *prime = &F->prime;
    const uint64_t c = -prime->p[0];
    const int spare = 64 * prime->limbs - prime->bits, c_bits = oef_bit_length_128(c);
    for (int i = 64; i < prime->bits; i++)
        if (!oef_bit(prime->p, (size_t)i)) return false;
    if (prime->bits < LEAST_FOLDED_BITS || c_bits > MOST_C_BITS || 2 * c_bits + 8 > prime->bits)
        return false;
    const bool shifts_first = c_bits + spare > 64;
    MULTIWORD(F)->fold = (oef_fold){c, shifts_first ? c : c << spare, spare, shifts_first};
    return true;
}

void oef_finish_fold(const oef_prime *prime, uint64_t *r, bool carry) {
    const int n = prime->limbs;
    oef_limbs less;
    bool borrow = false;
    for (int i = 2; i < n; i++) carry = with_carry(r + i, r[i], 0, carry, false);
    for (int i = 0; i < n; i++) borrow = with_carry(less + i, r[i], prime->p[i], borrow, true);
    if (carry || !borrow) oef_copy_words(r, less, n);
}

/* A negative digit borrows from the next. */
bool oef_find_digits(oef_field *F, const char *form) {
    const int n = F->prime.limbs;
    uint64_t digits[OEF_MAX_LIMBS + 1];
    bool carry = false;
    for (int j = 0; j <= n; j++) {
        carry = with_carry(digits + j, j < n ? F->prime.p[j] : 0, 0, carry, false);
        if (form[j] == 'N' || form[j] == '-') digits[j] = -digits[j], carry |= digits[j] != 0;
        if (form[j] != 'P' && form[j] != 'N' && digits[j] != (form[j] != '0')) return false;
    }
    if (!carry) oef_copy_words(MULTIWORD(F)->digits, digits, n + 1);
    return !carry;
}
