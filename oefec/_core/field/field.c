/* Field operations that are written once over a kernel's function table. */
#include <stdlib.h>
#include <string.h>

#include "field/named/named.h"

oef_status oef_field_init(oef_field *F, const uint64_t *p, int limbs, int degree,
                          const uint64_t *tail, bool avx2) {
    memset(F, 0, sizeof *F);
    F->degree = degree;
    F->is_binomial = oef_words_are_zero(tail + limbs, (degree - 1) * limbs);
    F->p = p[0], F->p_inverse = oef_word_inverse(p[0]);
    F->coefficients = limbs > 1    ? &oef_coefficients_multiword
                      : p[0] >> 32 ? &oef_coefficients_64
                                   : &oef_coefficients_32;
    if (oef_prime_init(&F->prime, p, limbs)) return OEF_NO_MEMORY;
    if (limbs > 1)
        oef_set_up_multiword(F, tail, avx2);
    else if (oef_set_up_lanes(F, tail, avx2))
        return OEF_NO_MEMORY;
    oef_add_checks(F);
    return (F->prime.unity = F->coefficients->roots_of_unity(F)) ? OEF_OK : OEF_NO_MEMORY;
}

void oef_field_free(oef_field *F) {
    oef_prime_free(&F->prime);
    oef_gf2_free(F);
    free(F->maps.extend);
    free(F->maps.convert);
    free(F->maps.encode);
    free(F->maps.decode);
    free(F->maps.diagonals);
    for (int power = 0; power < OEF_MAX_DEGREE; power++) free(F->maps.frobenius[power]);
}

void oef_mul_in_turn(const oef_field *F, oef_word *r0, const oef_word *a0, const oef_word *b0,
                     oef_word *r1, const oef_word *a1, const oef_word *b1) {
    F->mul(F, r0, a0, b0);
    F->mul(F, r1, a1, b1);
}

/* By the chain of Itoh and Tsujii. */
void oef_conjugate_product(const oef_field *F, oef_word *r, const oef_word *a, int first, int step,
                           int count) {
    oef_element shifted;
    oef_frobenius(F, r, a, first);
    for (int bit = 30 - __builtin_clz((unsigned)count), held = 1; bit >= 0; bit--) {
        oef_frobenius(F, shifted, r, held * step);
        F->mul(F, r, shifted, r);
        held *= 2;
        if (count >> bit & 1) {
            oef_frobenius(F, shifted, a, first + held++ * step);
            F->mul(F, r, r, shifted);
        }
    }
}

void oef_norm(const oef_field *F, oef_word *r, const oef_word *a) {
    oef_element norm;
    oef_conjugate_product(F, norm, a, 0, 1, F->degree);
    oef_copy(F, r, norm);
}

void oef_invert_by(const oef_field *F, oef_word *r, const oef_word *a, oef_inverse_method method,
                   bool by_table) {
    if (F->p == 2) {
        (method == OEF_EUCLID           ? oef_gf2_euclid
         : method == OEF_ALMOST_INVERSE ? oef_gf2_almost_inverse
                                        : oef_gf2_itoh_tsujii)(F, r, a);
    } else if (F->degree == 1) {
        F->coefficients->invert_constant(F, r, a, by_table);
    } else if (method != OEF_ITOH_TSUJII) {
        F->coefficients->invert(F, r, a, method, by_table);
    } else {
        oef_element others, norm;
        oef_conjugate_product(F, others, a, 1, 1, F->degree - 1);
        F->mul(F, norm, others, a);
        F->coefficients->invert_constant(F, norm, norm, by_table);
        F->mul(F, r, norm, others);
    }
}

void oef_invert(const oef_field *F, oef_word *r, const oef_word *a) {
    oef_invert_by(F, r, a, OEF_ITOH_TSUJII, true);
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
void oef_pow(const oef_field *F, oef_word *r, const oef_word *a, const uint64_t *exponent,
             size_t bits) {
    oef_element square;
    size_t i = 0;
    oef_copy(F, square, a);
    for (; i < bits && !oef_bit(exponent, i); i++) oef_square(F, square, square);
    oef_copy(F, r, i < bits ? square : F->one);
    if (++i >= bits) return;
    oef_square(F, square, square);
    for (; i < bits - 1; i++) {
        if (oef_bit(exponent, i))
            F->mul_pair(F, r, r, square, square, square, square);
        else
            oef_square(F, square, square);
    }
    F->mul(F, r, r, square);
}
