/* The rest still to be expanded is x + y phi, with x and y in two's complement on `limbs` words.
 *
 * A step maps (x, y) to (t x / q + y, -x / q), plus rounding. The powers of that linear map have
 * norm below 8 for every q >= 2 and t^2 <= 4q, and rounding adds less than 2^7 q in all. So
 * OEF_HEADROOM spare bits, on enough words to hold q with as many to spare, rule out overflow. */
#include "recode/expansion.h"

void oef_ring_init(oef_ring *ring, uint64_t q, int64_t t, int m) {
    *ring = (oef_ring){q, t, m, oef_make_divisor(q), NULL, 0};
}

static inline uint64_t sign_of(uint64_t word) { return -(word >> 63); }

/* x becomes floor(x / q), and the remainder is returned. For x < 0 the quotient is ~(~x / q). */
OEF_TEMPLATE uint64_t divide(const oef_ring *ring, uint64_t *x, const int limbs) {
    const uint64_t sign = sign_of(x[limbs - 1]);
    uint64_t remainder = x[0] & (ring->q - 1);
    if (!(ring->q & (ring->q - 1))) { /* in characteristic 2, a shift */
        const int bits = 63 - ring->divisor.shift;
        for (int i = 0; i < limbs; i++)
            x[i] = x[i] >> bits | (i + 1 < limbs ? x[i + 1] : sign) << (64 - bits);
        return remainder;
    }
    remainder = 0;
    for (int i = limbs - 1; i >= 0; i--)
        x[i] = oef_divide_word(&ring->divisor, &remainder, x[i] ^ sign) ^ sign;
    return (remainder ^ sign) + (sign & ring->q);
}

/* Adds `carry` to x, takes off the remainder by q, which it returns, and divides by phi. */
OEF_TEMPLATE uint64_t step_on(const oef_ring *ring, uint64_t *x, uint64_t *y, uint64_t carry,
                              const int limbs) {
    for (int i = 0; i < limbs; i++) carry = __builtin_add_overflow(x[i], carry, x + i);
    const uint64_t remainder = divide(ring, x, limbs);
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
    return remainder;
}

/* Moves `digit` into x, and returns the digit in [-half, q - half) that leaves a multiple of phi. */
OEF_TEMPLATE oef_i128 step(const oef_ring *ring, oef_phi_pair *rest, oef_i128 digit, uint64_t half) {
    const uint64_t carry = (uint64_t)digit + half;
    const int limbs = rest->limbs;
    const uint64_t remainder = limbs == 1   ? step_on(ring, rest->x, rest->y, carry, 1)
                               : limbs == 2 ? step_on(ring, rest->x, rest->y, carry, 2)
                               : limbs == 3 ? step_on(ring, rest->x, rest->y, carry, 3)
                                            : step_on(ring, rest->x, rest->y, carry, limbs);
    return (oef_i128)remainder - half;
}

static inline bool top_limb_is_spare(const uint64_t *x, int limbs) {
    uint64_t sign = sign_of(x[limbs - 1]);
    return !((x[limbs - 1] ^ sign) | (x[limbs - 2] ^ sign) >> (63 - OEF_HEADROOM));
}

static oef_i128 small_value(const uint64_t *x, int limbs) {
    return (oef_i128)((oef_u128)(limbs > 1 ? x[1] : sign_of(x[0])) << 64 | x[0]);
}

static int fewest_limbs(const oef_ring *ring) {
    return (64 - ring->divisor.shift + OEF_HEADROOM) / 64 + 1;
}

/* Drops the words that are no longer needed. True if `small_value` can then read x and y. */
OEF_TEMPLATE bool shorten(const oef_ring *ring, oef_phi_pair *rest) {
    const int fewest = fewest_limbs(ring);
    while (rest->limbs > fewest && top_limb_is_spare(rest->x, rest->limbs) &&
           top_limb_is_spare(rest->y, rest->limbs))
        rest->limbs--;
    return rest->limbs == fewest;
}

/* Of |x|. */
static int bit_length(const uint64_t *x, int limbs) {
    const uint64_t sign = sign_of(x[limbs - 1]);
    uint64_t carry = sign & 1;
    int bits = 0;
    for (int i = 0; i < limbs; i++) {
        const uint64_t word = (x[i] ^ sign) + carry;
        if (word) bits = 64 * i + oef_bit_length_128(word), carry = 0;
    }
    return bits;
}

/* The top word of the fractional part of k times each of the ring's fractions. */
OEF_TEMPLATE void scale_fractions(const oef_ring *ring, int64_t *f, oef_scalar k, const int used) {
    const uint64_t sign = -(uint64_t)k.negative, *top = ring->fractions + ring->limbs;
    for (int i = 0, m = ring->m, stride = ring->limbs + 1; i < m; i++, top += stride) {
        uint64_t sum = 0;
        _Pragma("GCC unroll 4") for (int j = 0; j < used; j++) {
            const uint64_t word = oef_load_word(k.bytes + 8 * j);
            sum += word * top[-j] + (uint64_t)((oef_u128)word * top[-j - 1] >> 64);
        }
        f[i] = (int64_t)((sum ^ sign) - sign);
    }
}

/* Carries once round the digits, so that each lies in (-q/2, q/2], as after a division. It starts
 * behind two neighbours that are small, and ends in them. False if there are none, or if they do not
 * stay small. */
static bool carry_round(const oef_ring *ring, oef_i128 *digits, int64_t bound) {
    const int m = ring->m;
    const int64_t q = (int64_t)ring->q, least = -((q - 1) / 2);
#define IS_SMALL(i) (-bound <= digits[(i) % m] && digits[(i) % m] <= bound)
    int start = 0;
    while (start < m && !(IS_SMALL(start) && IS_SMALL(start + 1))) start++;
    for (int i = start + 2; i < start + m; i++) {
        oef_i128 *digit = digits + i % m;
        while (*digit < least || *digit >= least + q) {
            const int64_t carry = *digit < least ? -1 : 1; /* and q = t phi - phi^2 */
            *digit -= carry * q, digits[(i + 1) % m] += carry * ring->t, digits[(i + 2) % m] -= carry;
        }
    }
    return IS_SMALL(start) && IS_SMALL(start + 1);
#undef IS_SMALL
}

/* All digits at once: with f the fractional part of k / (phi^2 - t phi + q), they are f times that
 * polynomial. f is off by less than 2^-57, so for q < 2^54 they round to the right integers.
 *
 * Two lists of digits for one k differ by e (phi^2 - t phi + q). If both lie in (-q/2, q/2], then e
 * is zero wherever a digit is small, which is at least |t| + 2 away from q/2, and also behind any two
 * zeros. So a list in that range with two small neighbours is the only one, and division gives it
 * too. This returns false if it finds no such list. */
static bool digits_by_rounding(const oef_ring *ring, oef_i128 *digits, oef_scalar k) {
    const int m = ring->m, used = (int)(k.bits + 63) / 64;
    if (!ring->fractions || used > ring->limbs || ring->q >> 54) return false;
    int64_t room[OEF_MAX_RING_DEGREE + 2], *f = room + 2;
    if (used == 3)
        scale_fractions(ring, f, k, 3);
    else if (used == 4)
        scale_fractions(ring, f, k, 4);
    else
        scale_fractions(ring, f, k, used);
    f[-1] = f[m - 1], f[-2] = f[m - 2];
    const int64_t q = (int64_t)ring->q, t = ring->t, bound = q / 2 - (t < 0 ? -t : t) - 2;
    if (bound < 0) return false;
    uint64_t greatest = 0; /* of digit + bound, in which a digit below -bound wraps round */
    for (int i = 0; i < m; i++) {
        const oef_i128 scaled = (oef_i128)q * f[i] + (oef_i128)-t * f[i - 1] + f[i - 2];
        const int64_t digit = (int64_t)(scaled >> 64) + (int64_t)((uint64_t)scaled >> 63);
        if ((uint64_t)(digit + bound) > greatest) greatest = (uint64_t)(digit + bound);
        digits[i] = digit;
    }
    return greatest <= 2 * (uint64_t)bound || carry_round(ring, digits, bound);
}

void oef_cyclic_digits(const oef_ring *ring, oef_i128 *digits, oef_scalar k) {
    if (digits_by_rounding(ring, digits, k)) return;
    oef_phi_pair value;
    value.limbs = ((int)k.bits + OEF_HEADROOM) / 64 + 1;
    if (value.limbs < fewest_limbs(ring)) value.limbs = fewest_limbs(ring);
    uint64_t borrow = 0;
    for (int i = 0; i < value.limbs; i++) {
        const uint64_t word = 64 * (size_t)i < k.bits ? oef_load_word(k.bytes + 8 * i) : 0;
        value.x[i] = k.negative ? -word - borrow : word;
        value.y[i] = 0;
        borrow |= word != 0;
    }
    oef_wrapped_digits(ring, digits, &value);
}

void oef_wrapped_digits(const oef_ring *ring, oef_i128 *digits, oef_phi_pair *rest) {
    const int x_bits = bit_length(rest->x, rest->limbs), y_bits = bit_length(rest->y, rest->limbs);
    const int bits = x_bits > y_bits ? x_bits : y_bits;
    int place = 0;
    for (int i = 0; i < ring->m; i++) digits[i] = 0;
    for (int left = 2 * (bits / (63 - ring->divisor.shift) + 1 + ring->m); left; left--) {
        if (shorten(ring, rest) && !small_value(rest->x, rest->limbs) &&
            !small_value(rest->y, rest->limbs))
            return;
        digits[place] = step(ring, rest, digits[place], (ring->q - 1) / 2);
        if (++place == ring->m) place = 0;
    }
    digits[place] += small_value(rest->x, rest->limbs);
    digits[(place + 1) % ring->m] += small_value(rest->y, rest->limbs);
}

/* A rest that comes again would go round for ever. Such cycles are short, and close to zero. */
typedef struct {
    oef_i128 x[2 * OEF_EXTRA_DIGITS], y[2 * OEF_EXTRA_DIGITS];
    int count;
} rests_seen;

static bool comes_again(rests_seen *seen, const oef_ring *ring, oef_i128 x, oef_i128 y) {
    const oef_i128 small = (oef_i128)ring->q << 8;
    if (x >= small || -x >= small || y >= small || -y >= small) return false;
    for (int i = 0; i < seen->count; i++)
        if (seen->x[i] == x && seen->y[i] == y) return true;
    if (seen->count < 2 * OEF_EXTRA_DIGITS) seen->x[seen->count] = x, seen->y[seen->count++] = y;
    return false;
}

int oef_exact_digits(const oef_ring *ring, oef_i128 *digits, oef_phi_pair *rest, bool is_signed) {
    const int most = ring->m + OEF_EXTRA_DIGITS - 2;
    rests_seen seen;
    int count = seen.count = 0;
    for (; count < most; count++) {
        if (shorten(ring, rest)) {
            const oef_i128 x = small_value(rest->x, rest->limbs);
            const oef_i128 y = small_value(rest->y, rest->limbs);
            if (!(x | y) || comes_again(&seen, ring, x, y)) break;
        }
        digits[count] = step(ring, rest, 0, is_signed ? (ring->q - 1) / 2 : 0);
    }
    OEF_CHECK(count < most);
    digits[count] = small_value(rest->x, rest->limbs);
    digits[count + 1] = small_value(rest->y, rest->limbs);
    return count + 2;
}
