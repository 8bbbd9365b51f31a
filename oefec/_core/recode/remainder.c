#include "recode/remainder.h"

#include <string.h>

/* r += a * word, or r -= that, modulo 2^(64 length). Subtracting is adding to ~r. */
static void add_multiple(uint64_t *r, const uint64_t *a, uint64_t word, int length, bool subtract) {
    const uint64_t flip = -(uint64_t)subtract;
    uint64_t carry = 0;
    for (int i = 0; i < length; i++) {
        const oef_u128 sum = (oef_u128)a[i] * word + (r[i] ^ flip) + carry;
        r[i] = (uint64_t)sum ^ flip, carry = (uint64_t)(sum >> 64);
    }
}

/* r += a k, modulo 2^(64 length). */
static void add_product(uint64_t *r, const uint64_t *a, oef_scalar k, int length) {
    for (int i = 0; i < length && 64 * (size_t)i < k.bits; i++)
        add_multiple(r + i, a, oef_load_word(k.bytes + 8 * i), length - i, k.negative);
}

void oef_remainder(const oef_modulus *modulus, oef_phi_pair *r, oef_scalar k) {
    static const uint64_t one[OEF_PAIR_LIMBS] = {1};
    const int limbs = r->limbs = modulus->limbs, length = modulus->places + limbs;
    for (int i = 0; i < limbs; i++) r->x[i] = r->y[i] = 0;
    add_product(r->x, one, k, limbs);
    for (int b = 0; b < 2; b++) {
        uint64_t rounded[OEF_MAX_PLACES + OEF_PAIR_LIMBS];
        memcpy(rounded, modulus->fractions + 2 * length, (size_t)length * sizeof *rounded);
        add_product(rounded, modulus->fractions + b * length, k, length);
        const uint64_t *quotient = rounded + modulus->places;
        const uint64_t *x = modulus->basis + 2 * b * limbs, *y = x + limbs;
        for (int i = 0; i < limbs; i++) {
            add_multiple(r->x + i, x, quotient[i], limbs - i, true);
            add_multiple(r->y + i, y, quotient[i], limbs - i, true);
        }
    }
}
