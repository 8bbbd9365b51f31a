/* The primitives of optimal.inc for p of one word, over the including file's unsigned type `sum`. */

typedef uint64_t residue;
#define ZERO 0
#define MOST_COEFFICIENTS 17
#define PRIMITIVE OEF_TEMPLATE

PRIMITIVE residue one(const oef_field *F) { return (void)F, 1; }
PRIMITIVE residue tail(const oef_field *F, int i) { return i ? 0 : F->optimal.omega; }
PRIMITIVE bool equal(const oef_field *F, residue a, residue b) { return (void)F, a == b; }
PRIMITIVE residue loose_sum(const oef_field *F, residue a, residue b) { return (void)F, a + b; }

/* In plain C, so that the compiler can drop the zeros of a binomial. */
PRIMITIVE residue minus(const oef_field *F, residue a, residue b) {
    return a - b + (a < b ? F->p : 0);
}

PRIMITIVE residue inverse(const oef_field *F, residue a, oef_subfield_algorithm how) {
    return oef_word_invert(&F->prime, a, how);
}

PRIMITIVE sum as_sum(residue a) { return a; }
PRIMITIVE sum product(const oef_field *F, residue a, residue b) { return (void)F, (sum)a * b; }
PRIMITIVE sum square_of(const oef_field *F, residue a) { return product(F, a, a); }
PRIMITIVE sum sum_add(const oef_field *F, sum a, sum b) { return (void)F, a + b; }
PRIMITIVE sum sum_sub(const oef_field *F, sum a, sum b) { return (void)F, a - b; }
PRIMITIVE sum times_omega(const oef_field *F, sum a) { return a * F->optimal.omega; }

/* high 2^n + low becomes high c + low, which is the same as subtracting high p. Both high and the
 * result fit a word. */
PRIMITIVE uint64_t fold(const oef_field *F, sum a) {
    return (uint64_t)a - (uint64_t)(a >> (F->prime.bits & 63)) * F->p;
}

PRIMITIVE residue reduce(const oef_field *F, sum a) {
    uint64_t rest = fold(F, fold(F, a));
    if (F->optimal.has_third_fold) rest = fold(F, rest);
    OEF_CHECK(rest < 2 * F->p);
    return rest - F->p < rest ? rest - F->p : rest;
}

#include "field/named/optimal.inc"
