/* Which fields are OEFs with a kernel.
 *
 * No sum that is reduced exceeds g p^2, for g = max(3, 1 + omega (m - 1)): the first is a step of IM,
 * and the second the constant term of a product. A fold turns high 2^n + low into high c + low, and
 * the last one must end below 2 p. */
#include "field/named/named.h"

/* The most that a fold makes of a number up to this one. */
static oef_u128 after_fold(const oef_field *F, oef_u128 most) {
    return (most >> F->prime.bits) * F->optimal.c + ((UINT64_C(1) << F->prime.bits) - 1);
}

static const oef_optimal_kernel *for_one_word(oef_field *F, uint64_t growth) {
    const int m = F->degree;
    /* The first high part fits a word, and so does a sum of four of Karatsuba's factors. */
    if (F->prime.bits + oef_bit_length_128(growth) > 64 || (F->p - 1) % (unsigned)m) return NULL;
    const oef_u128 most = (oef_u128)F->p * F->p * growth, once = after_fold(F, most);
    if (once >> 64) return NULL;
    const oef_u128 twice = after_fold(F, once);
    F->optimal.has_third_fold = twice >= 2 * F->p;
    if (after_fold(F, twice) >= 2 * F->p) return NULL;
    const oef_optimal_kernel *narrow = oef_optimal_64_low(m);
    if (!narrow) narrow = oef_optimal_64_high(m);
    return narrow && !(most >> 64) ? narrow : oef_optimal_128(m);
}

/* Lim and Hwang's condition for two folds, with the bits of the first high part above n. */
static const oef_optimal_kernel *for_limbs(const oef_field *F, uint64_t growth) {
    const int n = F->prime.bits, limbs = F->prime.limbs, above = oef_bit_length_128(growth);
    const int c_bits = oef_bit_length_128(F->optimal.c);
    if (n + above > 64 * limbs || above + c_bits >= 63 || above + 2 * c_bits + 2 > n) return NULL;
    return limbs == 2 ? oef_optimal_256(F->degree) : limbs == 3 ? oef_optimal_384(F->degree) : NULL;
}

bool oef_find_optimal(oef_field *F, const uint64_t *tail) {
    const oef_prime *prime = &F->prime;
    const int m = F->degree, limbs = prime->limbs;
    if (!F->is_binomial || prime->bits % 64 == 0 || (m > 1 && oef_bit_length(tail, limbs) > 32))
        return false;
    for (int i = 64; i < prime->bits; i++)
        if (!oef_bit(prime->p, (size_t)i)) return false;
    F->optimal.c = (limbs > 1 ? 0 : UINT64_C(1) << prime->bits) - F->p;
    F->optimal.omega = m > 1 ? tail[0] : 0;
    uint64_t growth = 1 + F->optimal.omega * (unsigned)(m - 1);
    if (growth < 3) growth = 3;
    F->optimal.kernel = limbs > 1 ? for_limbs(F, growth) : for_one_word(F, growth);
    return F->optimal.kernel;
}

static void invert(const oef_field *F, oef_word *r, const oef_word *a,
                   oef_inverse_algorithm algorithm,
                   oef_subfield_algorithm subfield) {
    const oef_optimal_kernel *kernel = F->optimal.kernel;
    if (algorithm == OEF_ITOH_TSUJII && F->degree > 1) {
        OEF_ELEMENT(F) others;
        oef_conjugate_product(F, others, a, 1, 1, F->degree - 1);
        kernel->divide_by_norm(F, r, a, others, subfield);
    } else if (F->degree == 1 || !kernel->has_named || !kernel->inverses[algorithm](F, r, a, subfield)) {
        oef_invert_odd(F, r, a, algorithm, subfield);
    }
}

void oef_use_optimal(oef_field *F) {
    const oef_optimal_kernel *kernel = F->optimal.kernel;
    F->kernel = kernel->name, F->invert = invert;
    F->mul = kernel->products[kernel->has_named ? F->choices.product : OEF_ACCUMULATE];
    F->square = kernel->square;
}
