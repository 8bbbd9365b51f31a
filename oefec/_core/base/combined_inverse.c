/* Inversion in GF(p) by the binary algorithm and Euclid's combined, as in section 4.1 of Lim and
 * Hwang. Mirrors oefec.arithmetic.prime_field, which derives it.
 *
 * The loop keeps odd u > v, with a s = +-v 2^k and a r = -+u 2^k modulo p. Since also
 * p = u s + v r, no cofactor is longer than p. */
#include "base/residues.h"

#define DIVISION_GAP 8 /* a division is taken once u / v has more bits than this */

/* Given gap = u - v modulo 2^64: makes v the smaller of the two, s its cofactor, and gap their
 * distance. Counts a swap, and has no branch. */
OEF_TEMPLATE void sort(uint64_t u, uint64_t r, uint64_t *v, uint64_t *s, uint64_t *gap,
                       uint64_t *swaps) {
#ifdef __x86_64__ /* one comparison serves all four, which takes a quarter off the inversion */
    uint64_t distance = *v;
    __asm__("sub %[u], %[distance]; cmovc %[gap], %[distance]; cmovnc %[u], %[v];"
            "cmovnc %[r], %[s]; sbb $-1, %[swaps]"
            : [distance] "+&r"(distance), [v] "+&r"(*v), [s] "+&r"(*s), [swaps] "+r"(*swaps)
            : [u] "r"(u), [gap] "r"(*gap), [r] "r"(r)
            : "cc");
    *gap = distance;
#else
    const uint64_t is_less = u < *v;
    *gap = choose(is_less, *v - u, *gap), *s = choose(is_less, r, *s), *v = choose(is_less, u, *v);
    *swaps += is_less;
#endif
}

/* The loop holds u - v and r + s in place of u and r. Neither that sum nor the zeros of that
 * difference depend on which of u and v is the larger, so they need not wait for the comparison. */
uint64_t oef_combined_inverse(const oef_prime *prime, uint64_t a) {
    const uint64_t p = prime->p[0];
    int k = __builtin_ctzll(a);
    uint64_t v = a >> k, s = 1, gap = p - v, sum = 1, swaps = 0;
    for (int zeros = __builtin_ctzll(gap); v > 1;) {
        if (__builtin_expect(gap >> DIVISION_GAP >= v, 0))
            sum += gap / v * s, gap %= v, zeros = __builtin_ctzll(gap);
        const uint64_t u = gap >> zeros, r = sum;
        s <<= zeros, k += zeros;
        gap = u - v, sum = r + s, zeros = __builtin_ctzll(gap);
        sort(u, r, &v, &s, &gap, &swaps);
    }
    for (int bits; k; k -= bits) { /* a multiple of p clears the low bits, as for Montgomery */
        bits = k < 63 ? k : 63;
        const uint64_t multiple = s * prime->minus_inverse & ((UINT64_C(1) << bits) - 1);
        s = (uint64_t)(((oef_u128)multiple * p + s) >> bits);
    }
    return choose(swaps & 1, p - s, s);
}

typedef struct {
    oef_limbs u, v, r, s;
} state;

/* The 64 bits of a from this place up. Those below bit 0 are zeros. */
static uint64_t bits_from(const uint64_t *a, int place, int n) {
    if (place < 0) return place > -64 ? a[0] << -place : 0;
    const int i = place / 64;
    const uint64_t low = i < n ? a[i] : 0, high = i + 1 < n ? a[i + 1] : 0;
    return low >> place % 64 | high << 1 << (63 - place % 64);
}

/* r += or -= a * factor * 2^shift, which fits. */
static void add_multiple(uint64_t *r, const uint64_t *a, uint64_t factor, int shift, int n,
                         bool subtract) {
    oef_u128 product = 0;
    unsigned char carry = 0;
    for (int i = 0; i < n; i++, product >>= 64) {
        product += (oef_u128)bits_from(a, 64 * i - shift, n) * factor;
        carry = with_carry(r + i, r[i], (uint64_t)product, carry, subtract);
    }
}

/* A step of Euclid's, with the leading 32 bits of the quotient. They are never too large, and leave
 * u above zero. */
__attribute__((noinline)) static void divide(state *now, int u_bits, int v_bits, int n) {
    const int shift = u_bits - v_bits > 31 ? u_bits - v_bits - 31 : 0, place = u_bits - 63;
    const uint64_t quotient =
        bits_from(now->u, place, n) / (bits_from(now->v, place - shift, n) + 1);
    add_multiple(now->u, now->v, quotient, shift, n, true);
    add_multiple(now->r, now->s, quotient, shift, n, false);
}

/* Moves the factors of two from a, which is not zero, to its partner. Returns their number. */
OEF_TEMPLATE int move_twos(uint64_t *a, uint64_t *partner, const int n) {
    int total = 0;
    while (!(a[0] & 1)) {
        const int zeros = __builtin_ctzll(a[0] | UINT64_C(1) << 63);
        OEF_UNROLL for (int i = 0; i < n; i++)
            a[i] = a[i] >> zeros | (i < n - 1 ? a[i + 1] << (64 - zeros) : 0);
        OEF_UNROLL for (int i = n - 1; i >= 0; i--)
            partner[i] = partner[i] << zeros | (i ? partner[i - 1] >> (64 - zeros) : 0);
        total += zeros;
    }
    return total;
}

OEF_TEMPLATE void swap_if(uint64_t swaps, uint64_t *a, uint64_t *b, const int n) {
    OEF_UNROLL for (int i = 0; i < n; i++) {
        const uint64_t old = a[i];
        a[i] = choose(swaps, b[i], old), b[i] = choose(swaps, old, b[i]);
    }
}

/* s /= 2^k modulo p. */
static void halve(const oef_prime *prime, uint64_t *s, int k) {
    const int n = prime->limbs;
    for (int bits; k; k -= bits) {
        bits = k < 63 ? k : 63;
        const uint64_t multiple = s[0] * prime->minus_inverse & ((UINT64_C(1) << bits) - 1);
        oef_u128 sum = 0;
        for (int i = 0; i < n; i++, sum >>= 64)
            s[i] = (uint64_t)(sum += (oef_u128)multiple * prime->p[i] + s[i]);
        for (int i = 0; i < n; i++)
            s[i] = s[i] >> bits | (i < n - 1 ? s[i + 1] : (uint64_t)sum) << (64 - bits);
    }
}

/* On n words, which may be more than p has. */
OEF_TEMPLATE void invert(const oef_prime *prime, uint64_t *r, const uint64_t *a, const int n) {
    state now = {{0}, {0}, {0}, {1}};
    oef_limbs scrap;
    oef_copy_words(now.u, prime->p, prime->limbs), oef_copy_words(now.v, a, prime->limbs);
    int k = move_twos(now.v, now.r, n), v_bits;
    uint64_t is_negative = 0;
    while ((v_bits = (int)oef_bit_length(now.v, n)) > 1) {
        const int u_bits = (int)oef_bit_length(now.u, n);
        if (__builtin_expect(u_bits - v_bits > DIVISION_GAP, 0))
            divide(&now, u_bits, v_bits, n);
        else
            chain(now.u, now.u, now.v, n, true), chain(now.r, now.r, now.s, n, false);
        k += move_twos(now.u, now.s, n);
        const uint64_t swaps = chain(scrap, now.u, now.v, n, true);
        swap_if(swaps, now.u, now.v, n), swap_if(swaps, now.r, now.s, n);
        is_negative ^= swaps;
    }
    halve(prime, now.s, k);
    if (is_negative) chain(now.s, prime->p, now.s, n, true);
    oef_copy_words(r, now.s, prime->limbs);
}

void oef_combined_invert(const oef_prime *prime, uint64_t *r, const uint64_t *a) {
    switch (prime->limbs) {
    case 2: invert(prime, r, a, 2); break;
    case 3: invert(prime, r, a, 3); break;
    case 4: invert(prime, r, a, 4); break;
    default: invert(prime, r, a, OEF_MAX_LIMBS);
    }
}
