/* Square roots in GF(p), for coefficients.inc. Mirrors oefec.arithmetic.prime_field. */
#include <stdlib.h>

#define WINDOW 4 /* bits of the exponent for each product, where p has several words */

/* There one product fills the CPU, so the fewest win: sliding windows over the odd powers of a. They
 * work in place, since copying a residue takes a good part of a product's time. */
static residue power_by_windows(const oef_field *F, residue a, const uint64_t *exponent) {
    const oef_prime *prime = &F->prime;
    oef_limbs odd[1 << (WINDOW - 1)], result;
    store(F, odd[0], 0, a), store(F, result, 0, mul(F, a, a));
    for (int i = 1; i < 1 << (WINDOW - 1); i++) prime->mul(prime, odd[i], odd[i - 1], result);
    store(F, result, 0, one(F));
    for (size_t left = oef_bit_length(exponent, prime->limbs); left;) {
        size_t low = !oef_bit(exponent, left - 1) ? left - 1 : left > WINDOW ? left - WINDOW : 0;
        while (low < left - 1 && !oef_bit(exponent, low)) low++;
        int digit = 0;
        for (; left > low; prime->mul(prime, result, result, result))
            digit = 2 * digit + oef_bit(exponent, --left);
        if (digit) prime->mul(prime, result, result, odd[digit / 2]);
    }
    return load(F, result, 0);
}

/* For one word right to left, so that each product is independent of the squaring beside it. */
static residue power(const oef_field *F, residue a, const uint64_t *exponent) {
    if (sizeof a > sizeof(uint64_t)) return power_by_windows(F, a, exponent);
    residue result = one(F);
    for (size_t i = 0, bits = oef_bit_length(exponent, F->prime.limbs); i < bits; i++) {
        if (oef_bit(exponent, i)) result = mul(F, result, a);
        a = mul(F, a, a);
    }
    return result;
}

static bool is_square(const oef_field *F, residue a) {
    return equal(F, power(F, a, F->prime.half), one(F));
}

static bool constant_is_square(const oef_field *F, const oef_word *a) {
    return is_square(F, read_constant(F, a));
}

static uint64_t *roots_of_unity(const oef_field *F) {
    const oef_prime *prime = &F->prime;
    uint64_t *table = malloc((size_t)(prime->twos * prime->limbs) * sizeof *table);
    residue root = negative(F, one(F));
    if (prime->twos > 1) {
        residue non_square = plus(F, one(F), one(F));
        while (is_square(F, non_square)) non_square = plus(F, non_square, one(F));
        root = power(F, non_square, prime->odd_half);
        root = mul(F, mul(F, root, root), non_square);
    }
    for (int i = 0; table && i < prime->twos; i++, root = mul(F, root, root))
        store(F, table, i, root);
    return table;
}

/* a times g^(-2^(first + i)) for each bit i that is set. */
static residue times_unity(const oef_field *F, residue a, const bool *bits, int count, int first) {
    for (int i = 0; i < count; i++)
        if (bits[i]) a = mul(F, a, load(F, F->prime.unity, first + i));
    return a;
}

/* The bits of x in a = (g^(2^(twos - count)))^x, half at a time. */
static void logarithm(const oef_field *F, bool *bits, residue a, int count) {
    if (count == 1) {
        bits[0] = !equal(F, a, one(F));
        return;
    }
    const int low = count / 2;
    residue probe = a;
    for (int i = low; i < count; i++) probe = mul(F, probe, probe);
    logarithm(F, bits, probe, low);
    logarithm(F, bits + low, times_unity(F, a, bits, low, F->prime.twos - count), count - low);
}

static bool constant_inverse_root(const oef_field *F, oef_word *r, const oef_word *a) {
    bool bits[64 * OEF_MAX_LIMBS];
    residue value = read_constant(F, a), guess = power(F, value, F->prime.odd_half);
    logarithm(F, bits, mul(F, mul(F, guess, guess), value), F->prime.twos);
    if (bits[0]) return false;
    write_constant(F, r, times_unity(F, guess, bits + 1, F->prime.twos - 1, 0));
    return true;
}
