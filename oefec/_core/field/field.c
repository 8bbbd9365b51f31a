/* Field operations that are written once over a kernel's function table. */
#include <stdlib.h>
#include <string.h>

#include "field/blocks.h"

const oef_name oef_product_algorithms[] = {OEF_PRODUCT_ALGORITHMS(OEF_AS_NAME){NULL, 0}};
const oef_name oef_subfield_algorithms[] = {
    OEF_SUBFIELD_ALGORITHMS(OEF_AS_NAME){"auto", OEF_SUBFIELD_TABLE}, {NULL, 0}};
const oef_name oef_map_algorithms[] = {OEF_MAP_ALGORITHMS(OEF_AS_NAME){NULL, 0}};
const oef_name oef_inverse_algorithms[] = {
    OEF_INVERSE_ALGORITHMS(OEF_AS_NAME){"bailey-paar", OEF_ITOH_TSUJII}, {NULL, 0}};

static void square_by_product(const oef_field *F, oef_word *r, const oef_word *a) {
    F->mul(F, r, a, a);
}

void oef_mul_in_turn(const oef_field *F, oef_word *r0, const oef_word *a0, const oef_word *b0,
                     oef_word *r1, const oef_word *a1, const oef_word *b1) {
    a0 == b0 ? F->square(F, r0, a0) : F->mul(F, r0, a0, b0);
    a1 == b1 ? F->square(F, r1, a1) : F->mul(F, r1, a1, b1);
}

static bool complete(oef_field *F, const uint64_t *p, int limbs, const uint64_t *tail,
                     const oef_instruction_set *set) {
    if (oef_prime_init(&F->prime, p, limbs) || F->family->set_up(F, tail, set)) return false;
    OEF_CHECK(F->plain_words <= OEF_MAX_WORDS && F->words <= OEF_MAX_WORDS);
    if (!F->blocks && !(F->blocks = oef_new_single_lane(F))) return false;
    oef_add_checks(F);
    return !F->coefficients || (F->prime.unity = F->coefficients->roots_of_unity(F));
}

oef_field *oef_field_new(const oef_family *family, const uint64_t *p, int limbs, int degree,
                         const uint64_t *tail, const oef_instruction_set *set,
                         oef_choices choices) {
    static const _Alignas(64) oef_word zeros[OEF_MAX_WORDS];
    const size_t bytes = (family->size + 63) / 64 * 64;
    oef_field *F = aligned_alloc(64, bytes);
    if (!F) return NULL;
    memset(F, 0, bytes);
    F->family = family, F->degree = degree, F->p = p[0], F->zero = zeros, F->choices = choices;
    F->is_binomial = F->p != 2 && oef_words_are_zero(tail + limbs, (degree - 1) * limbs);
    F->square = square_by_product, F->mul_pair = oef_mul_in_turn;
    if (complete(F, p, limbs, tail, set)) return F;
    oef_field_free(F);
    return NULL;
}

void oef_field_free(oef_field *F) {
    if (!F) return;
    if (F->family->release) F->family->release(F);
    oef_prime_free(&F->prime);
    free(F->blocks), free(F);
}

/* By the chain of Itoh and Tsujii. */
void oef_conjugate_product(const oef_field *F, oef_word *r, const oef_word *a, int first, int step,
                           int count) {
    OEF_ELEMENT(F) shifted;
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
    OEF_ELEMENT(F) norm;
    oef_conjugate_product(F, norm, a, 0, 1, F->degree);
    oef_copy(F, r, norm);
}

void oef_invert_odd(const oef_field *F, oef_word *r, const oef_word *a,
                    oef_inverse_algorithm algorithm,
                    oef_subfield_algorithm subfield) {
    if (F->degree == 1) {
        F->coefficients->invert_constant(F, r, a, subfield);
    } else if (algorithm != OEF_ITOH_TSUJII) {
        F->coefficients->invert(F, r, a, algorithm, subfield);
    } else {
        OEF_ELEMENT(F) others, norm;
        oef_conjugate_product(F, others, a, 1, 1, F->degree - 1);
        F->mul(F, norm, others, a);
        F->coefficients->invert_constant(F, norm, norm, subfield);
        F->mul(F, r, norm, others);
    }
}

/* Montgomery's trick: one inversion and 3 (count - 1) products. */
void oef_invert_many(const oef_field *F, oef_word *r, const oef_word *a, size_t count) {
    if (!count) return;
    size_t words = (size_t)F->words, last = (count - 1) * words;
    oef_copy(F, r, a);
    for (size_t i = words; i <= last; i += words) F->mul(F, r + i, r + i - words, a + i);
    OEF_ELEMENT(F) inverse;
    oef_invert(F, inverse, r + last);
    for (size_t i = last; i; i -= words)
        F->mul_pair(F, r + i, inverse, r + i - words, inverse, inverse, a + i);
    oef_copy(F, r, inverse);
}

/* Right to left, so that each product is independent of the squaring beside it. */
void oef_pow(const oef_field *F, oef_word *r, const oef_word *a, const uint64_t *exponent,
             size_t bits) {
    OEF_ELEMENT(F) square;
    size_t i = 0;
    oef_copy(F, square, a);
    for (; i < bits && !oef_bit(exponent, i); i++) F->square(F, square, square);
    oef_copy(F, r, i < bits ? square : F->one);
    if (++i >= bits) return;
    F->square(F, square, square);
    for (; i < bits - 1; i++) {
        if (oef_bit(exponent, i))
            F->mul_pair(F, r, r, square, square, square, square);
        else
            F->square(F, square, square);
    }
    F->mul(F, r, r, square);
}
