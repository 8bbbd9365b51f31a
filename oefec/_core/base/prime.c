#include "base/prime.h"

#include <stdlib.h>
#include <string.h>

static void shift_right(uint64_t *r, const oef_prime *prime, int places) {
    for (int i = places; i < prime->bits; i++)
        r[(i - places) / 64] |= (uint64_t)oef_bit(prime->p, (size_t)i) << (i - places) % 64;
}

/* From p = (p div a) a + (p mod a), each inverse follows from a smaller one. */
static uint16_t *inverse_table(uint32_t p) {
    uint16_t *table = calloc(p, sizeof *table);
    for (uint32_t a = 1; table && a < p; a++)
        table[a] = (uint16_t)(a == 1 ? 1 : (p - p / a) * table[p % a] % p);
    return table;
}

oef_status oef_prime_init(oef_prime *prime, const uint64_t *p, int limbs) {
    *prime = (oef_prime){.limbs = limbs, .bits = (int)oef_bit_length(p, limbs)};
    memcpy(prime->p, p, (size_t)limbs * sizeof *p);
    if (p[0] & 1) {
        for (prime->twos = 1; !oef_bit(p, (size_t)prime->twos);) prime->twos++;
        prime->minus_inverse = -oef_word_inverse(p[0]);
        shift_right(prime->half, prime, 1);
        shift_right(prime->odd_half, prime, prime->twos + 1);
    }
    if (limbs > 1) return OEF_OK;
    prime->divisor = oef_make_divisor(p[0]);
    prime->reciprocal = UINT64_MAX / p[0];
    if (prime->bits > OEF_TABLE_BITS) return OEF_OK;
    return (prime->inverses = inverse_table((uint32_t)p[0])) ? OEF_OK : OEF_NO_MEMORY;
}

void oef_prime_free(oef_prime *prime) {
    free(prime->unity);
    free(prime->inverses);
}

uint64_t oef_invert_without_table(const oef_prime *prime, uint64_t a, oef_subfield_algorithm how) {
    return how == OEF_SUBFIELD_EUCLID ? oef_inverse_mod(a, prime->p[0])
                                      : oef_combined_inverse(prime, a);
}
