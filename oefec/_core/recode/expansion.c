/* The rest still to be expanded is x + y phi, with x and y in two's complement on `limbs` words.
 *
 * A step maps (x, y) to (t x / q + y, -x / q), plus rounding. The powers of that linear map have
 * norm below 8 for every q >= 2 and t^2 <= 4q, and rounding adds less than 2^7 q in all. So
 * HEADROOM spare bits, on enough words to hold q with as many to spare, rule out overflow. */
#include "recode/expansion.h"

#define HEADROOM 12
#define MAX_LIMBS ((OEF_MAX_EXPANDED_BITS + HEADROOM) / 64 + 1)

void oef_ring_init(oef_ring *ring, uint64_t q, int64_t t, int m) {
    *ring = (oef_ring){q, t, m, oef_make_divisor(q), NULL, 0};
}

static inline uint64_t sign_of(uint64_t word) { return -(word >> 63); }

/* Moves `digit` into x, and returns the digit in (-q/2, q/2] that leaves a multiple of phi. */
OEF_TEMPLATE int64_t step(const oef_ring *ring, uint64_t *x, uint64_t *y, int64_t digit,
                          const int limbs) {
    uint64_t half = (ring->q - 1) / 2, carry = (uint64_t)digit + half;
    for (int i = 0; i < limbs; i++) carry = __builtin_add_overflow(x[i], carry, x + i);

    /* x becomes floor(x / q). For x < 0 that is ~(~x / q). */
    uint64_t sign = sign_of(x[limbs - 1]), remainder = 0;
    for (int i = limbs - 1; i >= 0; i--)
        x[i] = oef_divide_word(&ring->divisor, &remainder, x[i] ^ sign) ^ sign;
    remainder = (remainder ^ sign) + (sign & ring->q);

    oef_i128 sum = 0;
    uint64_t borrow = 0;
    for (int i = 0; i < limbs; i++) {
        uint64_t quotient = x[i];
        sum += (oef_i128)ring->t * quotient + y[i];
        x[i] = (uint64_t)sum;
        sum >>= 64;
        y[i] = -quotient - borrow;
        borrow |= quotient != 0;
    }
    return (int64_t)(remainder - half);
}

static inline bool top_limb_is_spare(const uint64_t *x, int limbs) {
    uint64_t sign = sign_of(x[limbs - 1]);
    return !((x[limbs - 1] ^ sign) | (x[limbs - 2] ^ sign) >> (63 - HEADROOM));
}

static oef_i128 small_value(const uint64_t *x, int limbs) {
    return (oef_i128)((oef_u128)(limbs > 1 ? x[1] : sign_of(x[0])) << 64 | x[0]);
}

/* All digits at once: with f the fractional part of k / (phi^2 - t phi + q), they are f times that
 * polynomial. f is off by less than 2^-57, so for q < 2^54 they round to the right integers. Two
 * lists of digits for one k differ by at least q - |t| - 1 in some place, so these are the ones that
 * division gives unless one lies near q / 2. Then this returns false. */
static bool digits_by_rounding(const oef_ring *ring, oef_i128 *digits, oef_scalar k) {
    const int m = ring->m, limbs = ring->limbs, used = (int)(k.bits + 63) / 64;
    if (!ring->fractions || used > limbs || ring->q >> 54) return false;
    int64_t room[OEF_MAX_DEGREE + 2], *f = room + 2;
    for (int i = 0; i < m; i++) {
        const uint64_t *top = ring->fractions + i * (limbs + 1) + limbs;
        uint64_t sum = 0;
        for (int j = 0; j < used; j++) {
            const uint64_t word = oef_load_word(k.bytes + 8 * j);
            sum += word * top[-j] + (uint64_t)((oef_u128)word * top[-j - 1] >> 64);
        }
        f[i] = (int64_t)(k.negative ? -sum : sum);
    }
    f[-1] = f[m - 1], f[-2] = f[m - 2];
    const int64_t q = (int64_t)ring->q, bound = q / 2 - (ring->t < 0 ? -ring->t : ring->t) - 2;
    bool are_small = true;
    for (int i = 0; i < m; i++) {
        const oef_i128 scaled = (oef_i128)q * f[i] - (oef_i128)ring->t * f[i - 1] + f[i - 2];
        const int64_t digit = (int64_t)((scaled + ((oef_i128)1 << 63)) >> 64);
        are_small &= (-bound <= digit) & (digit <= bound);
        digits[i] = digit;
    }
    return are_small;
}

void oef_cyclic_digits(const oef_ring *ring, oef_i128 *digits, oef_scalar k) {
    if (digits_by_rounding(ring, digits, k)) return;
    const int q_bits = 64 - ring->divisor.shift, fewest_limbs = (q_bits + HEADROOM) / 64 + 1;
    int limbs = ((int)k.bits + HEADROOM) / 64 + 1;
    if (limbs < fewest_limbs) limbs = fewest_limbs;
    uint64_t x[MAX_LIMBS], y[MAX_LIMBS];
    uint64_t borrow = 0;
    for (int i = 0; i < limbs; i++) {
        const uint64_t word = 64 * (size_t)i < k.bits ? oef_load_word(k.bytes + 8 * i) : 0;
        x[i] = k.negative ? -word - borrow : word;
        y[i] = 0;
        borrow |= word != 0;
    }

    int place = 0;
    for (int i = 0; i < ring->m; i++) digits[i] = 0;
    for (int left = 2 * ((int)k.bits / (q_bits - 1) + 1 + ring->m); left; left--) {
        while (limbs > fewest_limbs && top_limb_is_spare(x, limbs) && top_limb_is_spare(y, limbs))
            limbs--;
        if (limbs == fewest_limbs && !small_value(x, limbs) && !small_value(y, limbs)) return;
        int64_t digit = (int64_t)digits[place];
        digits[place] = limbs == 1   ? step(ring, x, y, digit, 1)
                        : limbs == 2 ? step(ring, x, y, digit, 2)
                        : limbs == 3 ? step(ring, x, y, digit, 3)
                                     : step(ring, x, y, digit, limbs);
        if (++place == ring->m) place = 0;
    }
    digits[place] += small_value(x, limbs);
    digits[(place + 1) % ring->m] += small_value(y, limbs);
}
