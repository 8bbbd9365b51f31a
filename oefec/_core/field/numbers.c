#include "field/numbers.h"

/* (digit, number) = number * p + digit. The digit has n words, as p has. */
OEF_TEMPLATE void multiply_add_on(const uint64_t *p, uint64_t *number, int words, uint64_t *digit,
                                  const int n) {
    for (int i = 0; i < words; i++) {
        const uint64_t word = number[i];
        oef_u128 sum = (oef_u128)word * p[0] + digit[0];
        number[i] = (uint64_t)sum;
        for (int j = 1; j < n; j++)
            digit[j - 1] = (uint64_t)(sum = (sum >> 64) + (oef_u128)word * p[j] + digit[j]);
        digit[n - 1] = (uint64_t)(sum >> 64);
    }
}

static inline void multiply_add(const oef_prime *prime, uint64_t *number, int words, uint64_t *digit) {
    if (prime->limbs > 1) {
        multiply_add_on(prime->p, number, words, digit, prime->limbs);
        return;
    }
    uint64_t p = prime->p[0], carry = *digit; /* copies, which can stay in registers */
    multiply_add_on(&p, number, words, &carry, 1);
    *digit = carry;
}

/* The top word of (high, low) << shift. */
static uint64_t shifted(uint64_t high, uint64_t low, int shift) {
    return high << shift | low >> 1 >> (63 - shift);
}

/* (rest, word) divided by a p of several words, where rest < p. The leading words give a quotient
 * that is too large by at most 2: Knuth, "The Art of Computer Programming", 4.3.1, Theorem B. */
static uint64_t divide_by_long(const oef_prime *prime, uint64_t *rest, uint64_t word) {
    const uint64_t *p = prime->p;
    const int n = prime->limbs, shift = __builtin_clzll(p[n - 1]);
    const uint64_t divisor = shifted(p[n - 1], p[n - 2], shift);
    const uint64_t high = shifted(rest[n - 1], rest[n - 2], shift);
    const uint64_t low = shifted(rest[n - 2], n > 2 ? rest[n - 3] : word, shift);
    uint64_t quotient = high < divisor ? (uint64_t)(((oef_u128)high << 64 | low) / divisor) : UINT64_MAX;
    uint64_t borrow = 0;
    for (int i = 0; i < n; i++) { /* the words move up by one as the multiple of p is taken off */
        const oef_u128 product = (oef_u128)quotient * p[i] + borrow;
        const uint64_t next = rest[i];
        rest[i] = word - (uint64_t)product;
        borrow = (uint64_t)(product >> 64) + (word < (uint64_t)product);
        word = next;
    }
    for (word -= borrow; word; quotient--) { /* a top word is left only if the rest is negative */
        oef_u128 sum = 0;
        for (int i = 0; i < n; i++, sum >>= 64) rest[i] = (uint64_t)(sum += (oef_u128)rest[i] + p[i]);
        word += (uint64_t)sum;
    }
    return quotient;
}

void oef_take_digits(const oef_prime *prime, uint64_t *digits, int count, uint64_t *number, int words) {
    const int n = prime->limbs;
    const oef_divisor divisor = prime->divisor;
    for (; count--; digits += n) {
        while (words && !number[words - 1]) words--;
        if (n == 1) {
            uint64_t rest = 0;
            for (int i = words; i--;) number[i] = oef_divide_word(&divisor, &rest, number[i]);
            *digits = rest;
            continue;
        }
        const int steps = words < n ? 0 : words - n + 1; /* the top n - 1 words are below p */
        for (int i = 0; i < n; i++) digits[i] = steps + i < words ? number[steps + i] : 0;
        for (int i = words; i--;) number[i] = i < steps ? divide_by_long(prime, digits, number[i]) : 0;
    }
}

void oef_to_number(const oef_field *F, uint64_t *number, const oef_word *a) {
    if (F->p == 2) {
        F->decode(F, number, a);
        return;
    }
    const int words = oef_number_words(F);
    uint64_t digits[F->plain_words];
    F->decode(F, digits, a);
    oef_copy_words(number, F->zero, words);
    for (int held = 1; held <= F->degree; held++)
        multiply_add(&F->prime, number, (held * F->prime.bits + 63) / 64,
                     digits + (F->degree - held) * F->prime.limbs);
}

bool oef_from_number(const oef_field *F, oef_word *r, uint64_t *number) {
    const int words = oef_number_words(F);
    uint64_t digits[F->plain_words];
    if (F->p != 2) oef_take_digits(&F->prime, digits, F->degree, number, words);
    if (oef_bit_length(number, words) > (size_t)(F->p == 2 ? F->degree : 0)) return false;
    F->encode(F, r, F->p == 2 ? number : digits);
    return true;
}

static bool is_below(const uint64_t *a, const uint64_t *b, int words) {
    int i = words - 1;
    while (i && a[i] == b[i]) i--;
    return a[i] < b[i];
}

bool oef_number_is_constant(const oef_field *F, const uint64_t *number) {
    const int n = F->prime.limbs;
    return oef_words_are_zero(number + n, oef_number_words(F) - n) && is_below(number, F->prime.p, n);
}

uint64_t oef_number_hash(const oef_field *F, const uint64_t *number) {
    const oef_divisor modulus = oef_make_divisor(UINT64_C(0x13c6ef372fe94f61));
    uint64_t rest = 0;
    for (int i = oef_number_words(F); i--;) oef_divide_word(&modulus, &rest, number[i]);
    oef_divide_word(&modulus, &rest, 0);
    return rest;
}

bool oef_precedes(const oef_field *F, const oef_word *a, const oef_word *b) {
    uint64_t left[F->plain_words], right[F->plain_words];
    F->decode(F, left, a), F->decode(F, right, b);
    return is_below(left, right, F->plain_words);
}

bool oef_from_fraction(const oef_field *F, oef_word *r, uint64_t *fraction, int words) {
    uint64_t digits[F->plain_words];
    if (F->p == 2) {
        const int spare = 64 * F->plain_words - F->degree;
        const uint64_t *top = fraction + words - F->plain_words;
        for (int i = 0; i < F->plain_words; i++)
            digits[i] = top[i] >> spare | (i + 1 < F->plain_words ? top[i + 1] << 1 << (63 - spare) : 0);
        F->encode(F, r, digits);
        return oef_bit(fraction, (size_t)(64 * words - F->degree - 1));
    }
    oef_copy_words(digits, F->zero, F->plain_words);
    for (int i = F->degree; i--;) multiply_add(&F->prime, fraction, words, digits + i * F->prime.limbs);
    F->encode(F, r, digits);
    return fraction[words - 1] >> 63;
}
