#include "field/strip_roots.h"

#include <stdlib.h>
#include <string.h>

#include "field/powers.h"
#include "field/totals.h"

/* The temporary strips. A level of the descent holds four, and the degree halves at most five times. */
enum { OWN_STRIPS = 4 * 5 + 8, PRIME_STRIPS = 12 };
#define WINDOW 3

/* Each operation is on the strips S. */
#define KERNEL (S->field->blocks)
#define SIZE ((size_t)KERNEL->words)
#define EACH_BLOCK(at) for (size_t at = 0; at < S->blocks * SIZE; at += SIZE)
#define ADD(r, a, b) KERNEL->add(S->field, r, a, b, S->blocks)
#define SUB(r, a, b) KERNEL->sub(S->field, r, a, b, S->blocks)
#define MUL(r, a, b) KERNEL->mul(S->field, r, a, b, NULL, S->blocks)

static size_t strip_words(const oef_field *F) {
    return oef_blocks_for(F, OEF_STRIP) * (size_t)F->blocks->words;
}

/* A function gives back what it has taken by restoring `top`. */
static oef_word *take(oef_strips *S) {
    oef_word *strip = S->top;
    S->top += strip_words(S->field);
    return strip;
}

static void copy(const oef_strips *S, oef_word *r, const oef_word *a) {
    memcpy(r, a, S->blocks * SIZE * sizeof *r);
}

static void square(const oef_strips *S, oef_word *r, const oef_word *a) {
    if (S->field->degree == 1)
        MUL(r, a, a);
    else
        EACH_BLOCK(at) KERNEL->square(S->field, r + at, a + at, NULL);
}

static void conjugate_product(const oef_strips *S, oef_word *r, const oef_word *a, int first, int step,
                              int count) {
    EACH_BLOCK(at) oef_conjugate_total(S->field, OEF_PRODUCT, r + at, a + at, first, step, count);
}

static void frobenius(const oef_strips *S, oef_word *r, const oef_word *a, int power) {
    EACH_BLOCK(at) oef_block_frobenius(S->field, r + at, a + at, power);
}

static oef_strip_mask are_equal(oef_strips *S, const oef_word *a, const oef_word *b) {
    oef_word *difference = S->top;
    oef_strip_mask mask = 0;
    int shift = 0;
    SUB(difference, a, b);
    EACH_BLOCK(at) {
        mask |= (oef_strip_mask)KERNEL->zeros(S->field, difference + at) << shift;
        shift += KERNEL->lanes;
    }
    return mask;
}

/* r takes a's elements in the mask. */
static void replace(const oef_strips *S, oef_word *r, oef_strip_mask mask, const oef_word *a) {
    EACH_BLOCK(at) {
        const oef_lane_mask lanes = (oef_lane_mask)mask & oef_all_lanes(S->field);
        if (lanes) KERNEL->select(S->field, r + at, lanes, a + at, r + at);
        mask >>= KERNEL->lanes;
    }
}

static void negate(oef_strips *S, oef_word *r, oef_strip_mask mask) {
    memset(S->top, 0, S->blocks * SIZE * sizeof *r);
    SUB(S->top, S->top, r);
    replace(S, r, mask, S->top);
}

/* By sliding windows, for an exponent from 1. r may be a. */
static void power(oef_strips *S, oef_word *r, const oef_word *a, uint64_t exponent) {
    oef_word *const top = S->top, *odd[1 << (WINDOW - 1)];
    copy(S, odd[0] = take(S), a);
    square(S, r, a);
    for (int i = 1; i < 1 << (WINDOW - 1); i++) MUL(odd[i] = take(S), odd[i - 1], r);
    for (int bits = 64 - __builtin_clzll(exponent), left = bits; left;) {
        int low = left > WINDOW ? left - WINDOW : 0;
        low = exponent >> (left - 1) & 1 ? low + __builtin_ctzll(exponent >> low) : left - 1;
        const uint64_t digit = exponent >> low & ((1u << (left - low)) - 1);
        if (left == bits) {
            copy(S, r, odd[digit / 2]);
        } else {
            for (int i = low; i < left; i++) square(S, r, r);
            if (digit) MUL(r, r, odd[digit / 2]);
        }
        left = low;
    }
    S->top = top;
}

/* Elements that lie in GF(p) pass between the two fields as their coefficients. */
static oef_word *to_prime_field(oef_root_finder *finder, const oef_word *a) {
    const oef_field *F = finder->own.field, *P = finder->prime.field;
    const size_t count = finder->own.blocks * (size_t)F->blocks->lanes;
    oef_word *r = take(&finder->prime);
    uint64_t constants[OEF_STRIP] = {0};
    F->blocks->decode(F, finder->plain, a, finder->own.blocks);
    for (size_t i = 0; i < count; i++) constants[i] = finder->plain[i * (size_t)F->degree];
    P->blocks->encode(P, r, constants, false, finder->prime.blocks);
    return r;
}

static void from_prime_field(oef_root_finder *finder, oef_word *r, const oef_word *a) {
    const oef_field *F = finder->own.field, *P = finder->prime.field;
    const size_t count = finder->own.blocks * (size_t)F->blocks->lanes, m = (size_t)F->degree;
    uint64_t constants[OEF_STRIP];
    P->blocks->decode(P, constants, a, finder->prime.blocks);
    memset(finder->plain, 0, count * m * sizeof *constants);
    for (size_t i = 0; i < count; i++) finder->plain[i * m] = constants[i];
    F->blocks->encode(F, r, finder->plain, false, finder->own.blocks);
}

/* g^(-2^i), which is 1 for i = twos. */
static oef_word *unity(const oef_root_finder *finder, int i) {
    return finder->unity + (size_t)i * strip_words(finder->prime.field);
}

/* These three mirror named/prime_roots.inc, with a mask in place of each bit. */
static void times_unity(oef_root_finder *finder, oef_word *a, const oef_strip_mask *bits, int count,
                        int first) {
    oef_strips *S = &finder->prime;
    for (int i = 0; i < count; i++) {
        MUL(S->top, a, unity(finder, first + i));
        replace(S, a, bits[i], S->top);
    }
}

/* It overwrites a. */
static void logarithm(oef_root_finder *finder, oef_strip_mask *bits, oef_word *a, int count) {
    oef_strips *S = &finder->prime;
    const int low = count / 2, twos = S->field->prime.twos;
    if (count == 1) {
        bits[0] = ~are_equal(S, a, unity(finder, twos));
        return;
    }
    oef_word *probe = take(S);
    for (int i = low; i < count; i++) square(S, probe, i == low ? a : probe);
    logarithm(finder, bits, probe, low);
    S->top = probe;
    times_unity(finder, a, bits, low, twos - count);
    logarithm(finder, bits + low, a, count - low);
}

static void constant_inverse_roots(oef_root_finder *finder, oef_word *r, const oef_word *a) {
    oef_strips *S = &finder->prime;
    const oef_prime *prime = &S->field->prime;
    oef_strip_mask bits[64];
    oef_word *value = to_prime_field(finder, a), *guess = take(S);
    if (prime->odd_half[0])
        power(S, guess, value, prime->odd_half[0]);
    else
        copy(S, guess, unity(finder, prime->twos));
    MUL(value, value, guess), MUL(value, value, guess);
    logarithm(finder, bits, value, prime->twos);
    times_unity(finder, guess, bits + 1, prime->twos - 1, 0);
    from_prime_field(finder, r, guess);
    S->top = value;
}

/* Within the subfield of this degree: those whose norm passes Euler's criterion, and zero. */
static oef_strip_mask are_squares(oef_root_finder *finder, const oef_word *a, int degree) {
    oef_strips *S = &finder->prime;
    conjugate_product(&finder->own, finder->own.top, a, 0, 1, degree);
    oef_word *symbol = to_prime_field(finder, finder->own.top);
    power(S, symbol, symbol, S->field->prime.half[0]);
    const oef_strip_mask non_squares = are_equal(S, symbol, unity(finder, S->field->prime.twos - 1));
    S->top = symbol;
    return ~non_squares;
}

/* r = 1 / sqrt(a), for squares of the subfield of this degree, a power of two. An element that meets a
 * smaller subfield on the way down may get any result. r must not be a. */
static void inverse_roots(oef_root_finder *finder, oef_word *r, const oef_word *a, int degree) {
    if (degree == 1) {
        constant_inverse_roots(finder, r, a);
        return;
    }
    oef_strips *S = &finder->own;
    oef_word *conjugate = take(S), *s = take(S), *over_s = take(S), *t = take(S);
    frobenius(S, conjugate, a, degree / 2);
    MUL(s, a, conjugate);
    inverse_roots(finder, over_s, s, degree / 2);
    MUL(s, s, over_s);
    ADD(r, a, conjugate);
    ADD(t, r, s), ADD(t, t, s);
    negate(S, s, ~are_squares(finder, t, degree / 2)); /* one of the two signs gives a square */
    ADD(t, r, s), ADD(t, t, s);
    inverse_roots(finder, r, t, degree / 2);
    ADD(s, s, conjugate);
    MUL(r, r, over_s), MUL(r, r, s);
    S->top = conjugate;
}

static void by_descent(oef_root_finder *finder, oef_word *r, const oef_word *a) {
    oef_strips *S = &finder->own;
    const int m = S->field->degree, degree = m & -m;
    const uint64_t half = S->field->prime.half[0];
    if (degree == m) {
        inverse_roots(finder, r, a, degree);
    } else {
        oef_word *c = take(S), *t = take(S);
        conjugate_product(S, c, a, degree, 2 * degree, m / degree / 2);
        frobenius(S, t, c, degree);
        MUL(t, t, c), MUL(t, t, a);
        inverse_roots(finder, r, t, degree);
        conjugate_product(S, t, c, 0, 1, degree);
        power(S, t, t, half + (degree == 1));
        MUL(r, r, t);
        if (degree > 1) MUL(r, r, c);
        S->top = c;
    }
    MUL(r, r, a);
}

/* Those whose top coefficient is above p / 2. */
static oef_strip_mask are_larger_roots(oef_root_finder *finder, const oef_word *a) {
    const oef_field *F = finder->own.field;
    const size_t count = finder->own.blocks * (size_t)F->blocks->lanes, m = (size_t)F->degree;
    oef_strip_mask mask = 0;
    F->blocks->decode(F, finder->plain, a, finder->own.blocks);
    for (size_t i = 0; i < count; i++) {
        size_t top = i * m + m - 1;
        while (!finder->plain[top] && top > i * m) top--;
        mask |= (oef_strip_mask)(finder->plain[top] > F->prime.half[0]) << i;
    }
    return mask;
}

/* Of the elements in the mask, returns the squares, and takes their roots unless r is NULL. */
static oef_strip_mask one_by_one(const oef_strips *S, oef_word *r, const oef_word *a,
                                 oef_strip_mask asked) {
    const oef_field *F = S->field;
    const size_t lanes = (size_t)KERNEL->lanes, words = (size_t)F->words;
    oef_strip_mask squares = 0;
    for (size_t i = 0; i < S->blocks; i++) {
        const oef_lane_mask in_block = (oef_lane_mask)(asked >> i * lanes) & oef_all_lanes(F);
        if (!in_block) continue;
        OEF_SCATTERED(F) elements;
        OEF_BLOCK(F) roots;
        oef_scatter(F, elements, words, lanes, a + i * SIZE);
        for (size_t lane = 0; lane < lanes; lane++) {
            oef_word *e = elements + lane * words;
            if (in_block >> lane & 1 && (r ? oef_sqrt(F, e, e, NULL) : oef_is_square(F, e)))
                squares |= (oef_strip_mask)1 << (i * lanes + lane);
        }
        if (!r) continue;
        oef_gather(F, roots, elements, words, lanes);
        KERNEL->select(F, r + i * SIZE, in_block, roots, r + i * SIZE);
    }
    return squares;
}

/* Sizes the strips, and returns the mask of the elements. */
static oef_strip_mask begin(oef_root_finder *finder, size_t count) {
    const oef_field *F = finder->own.field, *P = finder->prime.field;
    finder->own.blocks = oef_blocks_for(F, count);
    if (P) finder->prime.blocks = oef_blocks_for(P, finder->own.blocks * (size_t)F->blocks->lanes);
    return UINT64_MAX >> (OEF_STRIP - count);
}

oef_strip_mask oef_strip_squares(oef_root_finder *finder, const oef_word *a, size_t count) {
    const oef_strip_mask all = begin(finder, count);
    if (!finder->prime.field) return one_by_one(&finder->own, NULL, a, all);
    return all & are_squares(finder, a, finder->own.field->degree);
}

oef_strip_mask oef_strip_roots(oef_root_finder *finder, oef_word *r, const oef_word *a, size_t count) {
    oef_strips *S = &finder->own;
    const oef_strip_mask all = begin(finder, count);
    oef_strip_mask are_right = 0;
    if (finder->prime.field) {
        by_descent(finder, r, a);
        negate(S, r, are_larger_roots(finder, r));
        square(S, S->top, r);
        are_right = are_equal(S, S->top, a);
    }
    return all & (are_right | one_by_one(S, r, a, ~are_right));
}

/* The power of a non-square to the odd part of p - 1 has the order 2^twos. */
static void find_roots_of_unity(oef_root_finder *finder) {
    const oef_field *P = finder->prime.field;
    const uint64_t odd_part = 2 * P->prime.odd_half[0] + 1;
    OEF_ELEMENT(P) root;
    for (oef_copy(P, root, P->one); oef_is_square(P, root);) P->add(P, root, root, P->one);
    oef_pow(P, root, root, &odd_part, oef_bit_length(&odd_part, 1));
    oef_array_gather(P, finder->unity, root, 0, OEF_STRIP);
    finder->prime.blocks = oef_blocks_for(P, OEF_STRIP);
    for (int i = 0; i < P->prime.twos; i++) square(&finder->prime, unity(finder, i + 1), unity(finder, i));
}

oef_status oef_root_finder_init(oef_root_finder *finder, const oef_field *F, const oef_field *P) {
    const size_t own = (P ? 1 + OWN_STRIPS : 1) * strip_words(F);
    const size_t stack = P ? PRIME_STRIPS * strip_words(P) : 0;
    const size_t table = P ? (size_t)(P->prime.twos + 1) * strip_words(P) : 0;
    const size_t plain = P ? OEF_STRIP * (size_t)F->degree : 0;
    *finder = (oef_root_finder){.own.field = F, .prime.field = P};
    finder->memory = malloc((own + stack + table + plain) * sizeof(oef_word) + 64);
    if (!finder->memory) return OEF_NO_MEMORY;
    finder->own.top = oef_align(finder->memory, 64);
    finder->prime.top = finder->own.top + own;
    finder->unity = finder->prime.top + stack, finder->plain = finder->unity + table;
    finder->spare = take(&finder->own);
    if (P) find_roots_of_unity(finder);
    return OEF_OK;
}

void oef_root_finder_free(oef_root_finder *finder) { free(finder->memory); }

oef_status oef_array_roots(const oef_field *F, const oef_field *prime, oef_word *r, uint8_t *flags,
                           const oef_word *a, size_t count) {
    OEF_ROUND_TO_NEAREST;
    oef_root_finder finder;
    const oef_status status = oef_root_finder_init(&finder, F, prime);
    for (size_t first = 0, at = 0; !status && first < count; first += OEF_STRIP, at += strip_words(F)) {
        const size_t size = count - first < OEF_STRIP ? count - first : OEF_STRIP;
        const oef_strip_mask squares = r ? oef_strip_roots(&finder, r + at, a + at, size)
                                         : oef_strip_squares(&finder, a + at, size);
        for (size_t i = 0; i < size; i++) flags[first + i] = squares >> i & 1;
    }
    oef_root_finder_free(&finder);
    return status;
}
