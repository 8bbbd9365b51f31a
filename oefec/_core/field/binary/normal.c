/* GF(2^n) in a normal basis: bit i of an element is its coordinate of theta^(2^i).
 *
 * So a square, and every power of the Frobenius map, is a rotation. A product goes through the
 * polynomial basis, by a table for each change. That takes 3 n / 4 look-ups, where Massey and Omura's
 * product takes n^2 / 4 in a basis of no special form. */
#include <stdio.h>
#include <stdlib.h>

#include "field/binary/binary.h"

typedef struct {
    oef_field table;
    oef_field *polynomials; /* the same field, whose elements are the table's plain coefficients */
    oef_word *to_polynomial, *to_normal;
    oef_gf2_words one;
    char name[32];
} normal_field;

#define NORMAL(F) \
    _Generic((F), const oef_field *: (const normal_field *)(F), oef_field *: (normal_field *)(F))

static void leave(const oef_field *F, oef_word *r, const oef_word *a) {
    const oef_field *P = NORMAL(F)->polynomials;
    GF2(P)->look_up(P, NORMAL(F)->to_polynomial, r, a);
}

static void enter(const oef_field *F, oef_word *r, const oef_word *a) {
    const oef_field *P = NORMAL(F)->polynomials;
    GF2(P)->look_up(P, NORMAL(F)->to_normal, r, a);
}

static void add(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b) {
    oef_xor(r, a, b, F->words);
}

static void mul(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b) {
    const oef_field *P = NORMAL(F)->polynomials;
    oef_gf2_words left, right;
    leave(F, left, a), leave(F, right, b);
    P->mul(P, left, left, right);
    enter(F, r, left);
}

/* r = (a << places | a >> (n - places)) mod 2^n, for 0 <= places <= n, on W words. The copy has zeros
 * on both sides, so that each shift is a read at an offset. */
OEF_TEMPLATE void rotate(const oef_field *F, oef_word *r, const oef_word *a, int places,
                         const int W) {
    uint64_t padded[3 * OEF_GF2_MAX_WORDS + 2], *copy = padded + W + 1;
    OEF_UNROLL for (int i = -W - 1; i <= 2 * W; i++) copy[i] = 0 <= i && i < W ? a[i] : 0;
    const unsigned up = (unsigned)places, down = (unsigned)(F->degree - places);
    const uint64_t *low = copy - up / 64, *high = copy + down / 64;
    uint64_t words[OEF_GF2_MAX_WORDS + 1];
    OEF_UNROLL for (int i = 0; i < W; i++) {
        words[i] = (uint64_t)(((oef_u128)low[i] << 64 | low[i - 1]) << up % 64 >> 64) |
                   (uint64_t)(((oef_u128)high[i + 1] << 64 | high[i]) >> down % 64);
    }
    words[W - 1] &= NORMAL(F)->one[W - 1], words[W] = 0;
    OEF_UNROLL for (int i = 0; i < W; i += 2) *(oef_pair *)(r + i) = (oef_pair){words[i], words[i + 1]};
}

/* By one place, which needs no copy. */
OEF_TEMPLATE void square(const oef_field *F, oef_word *r, const oef_word *a, const int W) {
    uint64_t words[OEF_GF2_MAX_WORDS + 1];
    OEF_UNROLL for (int i = 0; i < W; i++)
        words[i] = a[i] << 1 | (i ? a[i - 1] >> 63 : a[W - 1] >> (unsigned)(F->degree - 1) % 64);
    words[W - 1] &= NORMAL(F)->one[W - 1], words[W] = 0;
    OEF_UNROLL for (int i = 0; i < W; i += 2) *(oef_pair *)(r + i) = (oef_pair){words[i], words[i + 1]};
}

#define DEFINE_WORDS(W)                                                                           \
    static void square_##W(const oef_field *F, oef_word *r, const oef_word *a) {                  \
        square(F, r, a, W);                                                                       \
    }                                                                                             \
    static void rotate_##W(const oef_field *F, oef_word *r, const oef_word *a, int places) {      \
        rotate(F, r, a, places, W);                                                               \
    }
OEF_GF2_WORDS(DEFINE_WORDS)

static void fourth_power(const oef_field *F, oef_word *r, const oef_word *a) {
    oef_frobenius(F, r, a, F->degree > 2 ? 2 : 0);
}

static void invert(const oef_field *F, oef_word *r, const oef_word *a,
                   oef_inverse_algorithm algorithm,
                   oef_subfield_algorithm subfield) {
    const oef_field *P = NORMAL(F)->polynomials;
    oef_gf2_words value;
    leave(F, value, a);
    P->invert(P, value, value, algorithm, subfield);
    enter(F, r, value);
}

static void encode(const oef_field *F, oef_word *r, const uint64_t *bits) {
    const oef_field *P = NORMAL(F)->polynomials;
    oef_gf2_words value;
    P->encode(P, value, bits);
    enter(F, r, value);
}

static void decode(const oef_field *F, uint64_t *bits, const oef_word *a) {
    const oef_field *P = NORMAL(F)->polynomials;
    oef_gf2_words value;
    leave(F, value, a);
    P->decode(P, bits, value);
}

/* The conjugates of theta must be independent. False if out of memory. */
static bool make_tables(normal_field *N, const uint64_t *theta) {
    const oef_field *P = N->polynomials;
    oef_gf2_words *conjugates = calloc((size_t)P->degree, sizeof *conjugates);
    if (!conjugates) return false;
    P->encode(P, conjugates[0], theta);
    for (int i = 1; i < P->degree; i++) P->square(P, conjugates[i], conjugates[i - 1]);
    const bool has_room = oef_gf2_change_of_basis(P, &N->to_polynomial, &N->to_normal, conjugates);
    free(conjugates);
    return has_room;
}

static oef_status set_up(oef_field *F, const uint64_t *tail, const oef_instruction_set *set) {
    normal_field *N = NORMAL(F);
    const oef_field *P = N->polynomials =
        oef_field_new(&oef_binary_family, &F->p, 1, F->degree, tail, set, F->choices);
    if (!P || !make_tables(N, tail + P->plain_words)) return OEF_NO_MEMORY;
    enter(F, N->one, P->one); /* n ones, and so also the mask of an element */

    snprintf(N->name, sizeof N->name, "%s-normal", P->kernel);
    F->kernel = N->name, F->words = P->words, F->plain_words = P->plain_words, F->one = N->one;
    F->add = F->sub = add, F->mul = mul, F->fourth_power = fourth_power, F->invert = invert;
    F->encode = encode, F->decode = decode;
#define CASE(W) case W: F->square = square_##W, F->frobenius = rotate_##W; break;
    switch (P->plain_words) { OEF_GF2_WORDS(CASE) }
    return OEF_OK;
}

static void release(oef_field *F) {
    oef_field_free(NORMAL(F)->polynomials);
    free(NORMAL(F)->to_polynomial), free(NORMAL(F)->to_normal);
}

static bool takes(bool is_binary, int limbs, int degree) {
    return oef_binary_family.takes(is_binary, limbs, degree);
}

static bool is_reduced(const oef_field *F, const oef_word *a) {
    return oef_binary_family.is_reduced(F, a);
}

const oef_family oef_normal_family = {takes, sizeof(normal_field), set_up, release, is_reduced};
