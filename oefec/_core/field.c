/* Field operations that are written once over a kernel's function table. */
#include "lanes.h"

void oef_encode(const oef_field *F, oef_word *r, const uint64_t *coefficients) {
    oef_copy(F, r, F->zero);
    for (int i = 0; i < F->degree; i++) oef_set_lane(F, r, i, coefficients[i]);
    F->apply(F, F->encode, r, r);
}

void oef_decode(const oef_field *F, uint64_t *coefficients, const oef_word *a) {
    oef_element plain;
    F->apply(F, F->decode, plain, a);
    for (int i = 0; i < F->degree; i++) coefficients[i] = oef_get_lane(F, plain, i);
}

void oef_mul_in_turn(const oef_field *F, oef_word *r0, const oef_word *a0, const oef_word *b0,
                     oef_word *r1, const oef_word *a1, const oef_word *b1) {
    F->mul(F, r0, a0, b0);
    F->mul(F, r1, a1, b1);
}

void oef_frobenius(const oef_field *F, oef_word *r, const oef_word *a, int power) {
    if (power)
        F->apply(F, F->frobenius[power], r, a);
    else
        oef_copy(F, r, a);
}

/* r = a^(p + p^2 + ... + p^(m-1)) by the chain of Itoh and Tsujii. r must not be a. */
static void other_conjugates(const oef_field *F, oef_word *r, const oef_word *a) {
    int wanted = F->degree - 1, held = 1;
    if (!wanted) {
        oef_copy(F, r, F->one);
        return;
    }
    oef_element shifted;
    oef_frobenius(F, r, a, 1);
    for (int bit = 30 - __builtin_clz((unsigned)wanted); bit >= 0; bit--) {
        oef_frobenius(F, shifted, r, held);
        F->mul(F, r, shifted, r);
        held *= 2;
        if (wanted >> bit & 1) {
            oef_frobenius(F, shifted, a, ++held);
            F->mul(F, r, r, shifted);
        }
    }
}

void oef_norm(const oef_field *F, oef_word *r, const oef_word *a) {
    oef_element others;
    other_conjugates(F, others, a);
    F->mul(F, r, others, a);
}

void oef_invert(const oef_field *F, oef_word *r, const oef_word *a) {
    oef_element others, scalar;
    other_conjugates(F, others, a);
    F->mul(F, scalar, others, a);
    /* If 1 is stored as u, the norm n is stored as n u and its inverse as u^2 / (n u). */
    uint64_t inverse = oef_inverse_mod(oef_get_lane(F, scalar, F->constant_lane), F->p);
    oef_copy(F, scalar, F->zero);
    oef_set_lane(F, scalar, F->constant_lane, oef_mul_mod(inverse, F->one_squared, F->p));
    F->mul(F, r, scalar, others);
}

/* Montgomery's trick: one inversion and 3 (count - 1) products. */
void oef_invert_many(const oef_field *F, oef_word *r, const oef_word *a, size_t count) {
    if (!count) return;
    size_t words = (size_t)F->words, last = (count - 1) * words;
    oef_copy(F, r, a);
    for (size_t i = words; i <= last; i += words) F->mul(F, r + i, r + i - words, a + i);
    oef_element inverse;
    oef_invert(F, inverse, r + last);
    for (size_t i = last; i; i -= words)
        F->mul_pair(F, r + i, inverse, r + i - words, inverse, inverse, a + i);
    oef_copy(F, r, inverse);
}

/* Right to left, so that each product is independent of the squaring beside it. */
void oef_pow(const oef_field *F, oef_word *r, const oef_word *a, const uint8_t *exponent,
             size_t bits) {
    oef_element square;
    oef_copy(F, square, a);
    oef_copy(F, r, F->one);
    for (size_t i = 0; i < bits; i++) {
        if (exponent[i / 8] >> i % 8 & 1)
            F->mul_pair(F, r, r, square, square, square, square);
        else
            F->mul(F, square, square, square);
    }
}
