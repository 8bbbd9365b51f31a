/* oefec.fields.descent derives the descent. */
#include "field/powers.h"

bool oef_is_square(const oef_field *F, const oef_word *a) {
    if (oef_is_zero(F, a)) return true;
    OEF_ELEMENT(F) norm;
    oef_norm(F, norm, a);
    return F->coefficients->constant_is_square(F, norm);
}

/* A non-zero element that the p^half-power map negates: the alternating sum of the conjugates of
 * a power of x. By Dedekind's lemma, not all of those sums vanish. */
static void skew_element(const oef_field *F, oef_word *r, int half) {
    oef_copy(F, r, F->zero);
    for (int i = 1; oef_is_zero(F, r); i++) {
        OEF_ELEMENT(F) conjugate;
        uint64_t monomial[F->plain_words];
        oef_copy_words(monomial, F->zero, F->plain_words);
        monomial[i * F->prime.limbs] = 1;
        F->encode(F, conjugate, monomial);
        for (int power = 0; power < F->degree; power += half) {
            F->sub(F, r, conjugate, r);
            oef_frobenius(F, conjugate, conjugate, half);
        }
    }
}

/* r = 1 / sqrt(a) for a != 0 in the subfield of this degree, a power of two; false if a is no
 * square there. r must not be a. Each call halves the degree, so they nest at most six deep. */
static bool inverse_root(const oef_field *F, oef_word *r, const oef_word *a, int degree) {
    if (degree == 1) return F->coefficients->constant_inverse_root(F, r, a);
    const int half = degree / 2;
    OEF_ELEMENT(F) conjugate, t, s, over_s;
    oef_frobenius(F, conjugate, a, half);
    if (oef_equal(F, conjugate, a)) {
        if (inverse_root(F, r, a, half)) return true;
        skew_element(F, s, half);
        F->square(F, t, s);
        F->mul(F, t, t, a);
        inverse_root(F, r, t, half);
        F->mul(F, r, r, s);
        return true;
    }
    F->mul(F, s, a, conjugate);
    if (!inverse_root(F, over_s, s, half)) return false;
    F->mul(F, s, s, over_s);
    for (;; oef_neg(F, s, s)) { /* one of the two signs gives a square */
        F->add(F, t, a, conjugate);
        F->add(F, t, t, s);
        F->add(F, t, t, s);
        if (inverse_root(F, r, t, half)) break;
    }
    F->add(F, s, s, conjugate);
    F->mul(F, r, r, over_s);
    F->mul(F, r, r, s);
    return true;
}

/* r = c^((q + 1) / 2), for q = p^degree. */
static void half_power(const oef_field *F, oef_word *r, const oef_word *c, int degree) {
    oef_limbs exponent;
    OEF_ELEMENT(F) base;
    oef_copy_words(exponent, F->prime.half, OEF_MAX_LIMBS);
    for (int i = 0; degree == 1 && !++exponent[i];) i++; /* plus 1, which leaves it below p */
    oef_conjugate_product(F, base, c, 0, 1, degree);
    oef_pow(F, r, base, exponent, oef_bit_length(exponent, F->prime.limbs));
    if (degree > 1) F->mul(F, r, r, c);
}

static bool by_descent(const oef_field *F, oef_word *r, const oef_word *a) {
    const int degree = F->degree & -F->degree, odd = F->degree / degree;
    OEF_ELEMENT(F) c, norm, scale;
    if (odd == 1) {
        if (!inverse_root(F, scale, a, degree)) return false;
    } else {
        oef_conjugate_product(F, c, a, degree, 2 * degree, odd / 2);
        oef_frobenius(F, scale, c, degree);
        F->mul(F, norm, a, c);
        F->mul(F, norm, norm, scale);
        if (!inverse_root(F, scale, norm, degree)) return false;
        half_power(F, norm, c, degree);
        F->mul(F, scale, scale, norm);
    }
    F->mul(F, r, scale, a);
    return true;
}

/* Lee's Algorithm 3 if p^m = 3 mod 4, and his Algorithm 4 if p^m = 5 mod 8. */
static bool by_one_power(const oef_field *F, oef_word *r, const oef_word *z,
                         const oef_exponent *u) {
    OEF_ELEMENT(F) b, c;
    if (F->p % 4 == 3) {
        oef_power(F, b, z, u);
    } else {
        F->add(F, c, z, z);
        oef_power(F, b, c, u);
        F->square(F, r, b);
        F->mul(F, c, c, r);
        F->sub(F, c, c, F->one);
        F->mul(F, b, b, c);
    }
    F->mul(F, r, z, b);
    F->square(F, c, r);
    return oef_equal(F, c, z);
}

/* Whether the top coefficient of a != 0 is above p / 2. */
static bool is_the_larger_root(const oef_field *F, const oef_word *a) {
    const int limbs = F->prime.limbs;
    uint64_t coefficients[F->plain_words];
    F->decode(F, coefficients, a);
    const uint64_t *top = coefficients + (F->degree - 1) * limbs;
    while (oef_words_are_zero(top, limbs)) top -= limbs;
    int i = limbs - 1;
    while (i && top[i] == F->prime.half[i]) i--;
    return top[i] > F->prime.half[i];
}

bool oef_sqrt(const oef_field *F, oef_word *r, const oef_word *a, const oef_exponent *u) {
    OEF_ELEMENT(F) root;
    if (oef_is_zero(F, a)) {
        oef_copy(F, r, a);
        return true;
    }
    if (!(u ? by_one_power(F, root, a, u) : by_descent(F, root, a))) return false;
    if (is_the_larger_root(F, root))
        oef_neg(F, r, root);
    else
        oef_copy(F, r, root);
    return true;
}
