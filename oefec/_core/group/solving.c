/* For a fixed x the equation is y^2 + b y = c, with b = a1 x + a3. */
#include "group/solving.h"

#include "field/numbers.h"
#include "group/shorthand.h"

void oef_linear_coefficient(const oef_curve *E, oef_word *b, const oef_word *x) {
    const oef_field *F = E->field;
    MUL(b, E->a1, x);
    ADD(b, b, E->a3);
}

void oef_middle_ordinate(const oef_curve *E, oef_word *r, const oef_word *x) {
    const oef_field *F = E->field;
    OEF_ELEMENT(F) minus_half;
    uint64_t coefficients[F->plain_words];
    oef_copy_words(coefficients, F->zero, F->plain_words);
    oef_copy_words(coefficients, F->prime.half, F->prime.limbs);
    F->encode(F, minus_half, coefficients);
    oef_linear_coefficient(E, r, x);
    MUL(r, r, minus_half);
}

/* The sum of a^(2^(i step)) for i < count, by the chain of oef_conjugate_product. r must not be a. */
static void conjugate_sum(const oef_field *F, oef_word *r, const oef_word *a, int step, int count) {
    OEF_ELEMENT(F) shifted;
    oef_copy(F, r, a);
    for (int bit = 30 - __builtin_clz((unsigned)count), held = 1; bit >= 0; bit--) {
        oef_frobenius(F, shifted, r, held * step);
        ADD(r, r, shifted);
        held *= 2;
        if (count >> bit & 1) {
            oef_frobenius(F, shifted, r, step);
            ADD(r, shifted, a);
            held++;
        }
    }
}

/* For n > 1. The trace is a linear form that is not zero, so it is one at c times some element of
 * the basis, for any c != 0. A dense c needs two tries on average, where c = 1 can need n. */
static void element_of_trace_one(const oef_field *F, oef_word *d) {
    OEF_ELEMENT(F) c, trace;
    uint64_t bits[F->plain_words];
    for (int i = 0; i < F->plain_words; i++) bits[i] = UINT64_C(0x9e3779b97f4a7c15) * (uint64_t)(i + 1);
    bits[F->plain_words - 1] &= UINT64_MAX >> (64 * F->plain_words - F->degree);
    F->encode(F, c, bits);
    for (int i = 0;; i++) {
        oef_copy_words(bits, F->zero, F->plain_words);
        bits[i / 64] = UINT64_C(1) << i % 64;
        F->encode(F, d, bits);
        MUL(d, d, c);
        conjugate_sum(F, trace, d, 1, F->degree);
        if (!oef_is_zero(F, trace)) return;
    }
}

/* The sum of c^(2^i) d^(2^j) over i < j < n, where d has trace one. It follows one chain with the
 * sums of the conjugates of c and of d. */
static void sum_over_pairs(const oef_field *F, oef_word *r, const oef_word *c) {
    OEF_ELEMENT(F) d, of_c, of_d, t;
    element_of_trace_one(F, d);
    oef_copy(F, r, F->zero), oef_copy(F, of_c, c), oef_copy(F, of_d, d);
    for (int bit = 30 - __builtin_clz((unsigned)F->degree), held = 1; bit >= 0; bit--) {
        oef_frobenius(F, t, r, held), ADD(r, r, t);
        oef_frobenius(F, t, of_d, held), ADD(of_d, of_d, t);
        MUL(t, t, of_c), ADD(r, r, t);
        oef_frobenius(F, t, of_c, held), ADD(of_c, of_c, t);
        held *= 2;
        if (F->degree >> bit & 1) {
            SQR(r, r), SQR(of_c, of_c), SQR(of_d, of_d);
            MUL(t, c, of_d), ADD(r, r, t);
            ADD(of_c, of_c, c), ADD(of_d, of_d, d);
            held++;
        }
    }
}

static void right_side(const oef_curve *E, oef_word *c, const oef_word *x) {
    const oef_field *F = E->field;
    ADD(c, x, E->a2);
    MUL(c, c, x);
    ADD(c, c, E->a4);
    MUL(c, c, x);
    ADD(c, c, E->a6);
}

/* With y = b z the equation is z^2 + z = c / b^2, unless b = 0. */
bool oef_lift_binary(const oef_curve *E, oef_word *y, const oef_word *x, const oef_word *over_b) {
    const oef_field *F = E->field;
    OEF_ELEMENT(F) b, c, t;
    right_side(E, c, x);
    oef_linear_coefficient(E, b, x);
    if (oef_is_zero(F, b)) {
        oef_frobenius(F, y, c, F->degree - 1);
        return true;
    }
    if (!over_b) oef_invert(F, t, b), over_b = t;
    SQR(t, over_b);
    MUL(c, c, t);
    if (F->degree % 2)
        conjugate_sum(F, y, c, 2, F->degree / 2 + 1); /* the half-trace */
    else
        sum_over_pairs(F, y, c);
    SQR(t, y);
    ADD(t, t, y);
    if (!oef_equal(F, t, c)) return false;
    MUL(y, y, b);
    ADD(t, y, b);
    if (oef_precedes(F, t, y)) oef_copy(F, y, t);
    return true;
}

static void smaller_ordinate(const oef_field *F, oef_word *y, const oef_word *middle) {
    OEF_ELEMENT(F) other;
    SUB(other, middle, y);
    ADD(y, middle, y);
    if (oef_precedes(F, other, y)) oef_copy(F, y, other);
}

void oef_ordinate_from_root(const oef_curve *E, oef_word *y, const oef_word *x) {
    OEF_ELEMENT(E->field) middle;
    oef_middle_ordinate(E, middle, x);
    smaller_ordinate(E->field, y, middle);
}

bool oef_curve_lift(const oef_curve *E, oef_word *y, const oef_word *x, const oef_exponent *u) {
    const oef_field *F = E->field;
    if (F->p == 2) return oef_lift_binary(E, y, x, NULL);
    OEF_ELEMENT(F) c, middle;
    right_side(E, c, x);
    if (E->is_short) return oef_sqrt(F, y, c, u);
    oef_middle_ordinate(E, middle, x);
    SQR(y, middle);
    ADD(c, c, y);
    if (!oef_sqrt(F, y, c, u)) return false;
    smaller_ordinate(F, y, middle);
    return true;
}

bool oef_point_from_fraction(const oef_curve *E, oef_point *r, uint64_t *fraction, int words,
                             const oef_exponent *u) {
    const oef_field *F = E->field;
    const bool is_larger = oef_from_fraction(F, X(r), fraction, words);
    if (!oef_curve_lift(E, Y(r), X(r), u)) return false;
    r->kind = OEF_AFFINE;
    if (!is_larger) return true;
    if (oef_are_opposite(E, X(r), Y(r), Y(r))) return false;
    oef_conjugate_point(E, r, r, 0, true, OEF_BY_RULE);
    return true;
}

/* For p = 2 it is the constant term of y / b. For odd p it is the parity of the lowest coefficient of
 * y + b / 2 that is not zero. */
bool oef_ordinate_bit(const oef_curve *E, const oef_word *x, const oef_word *y) {
    const oef_field *F = E->field;
    OEF_ELEMENT(F) t;
    uint64_t coefficients[F->plain_words];
    if (F->p == 2) {
        oef_linear_coefficient(E, t, x);
        if (oef_is_zero(F, t)) return false;
        oef_invert(F, t, t);
        MUL(t, t, y);
        F->decode(F, coefficients, t);
        return coefficients[0] & 1;
    }
    if (!E->is_short) oef_middle_ordinate(E, t, x), SUB(t, y, t);
    F->decode(F, coefficients, E->is_short ? y : t);
    for (int i = 0; i < F->plain_words; i += F->prime.limbs)
        if (!oef_words_are_zero(coefficients + i, F->prime.limbs)) return coefficients[i] & 1;
    return false;
}
