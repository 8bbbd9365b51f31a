/* Coefficients for p of several words, as their kernel stores them. Every product is reduced at once. */
#include <string.h>

#include "field/multiword/multiword.h"
#include "field/named/named.h"

typedef struct {
    oef_limbs words; /* zero beyond the prime's */
} residue;
typedef residue sum;
#define KERNEL oef_coefficients_multiword
#define MOST_COEFFICIENTS OEF_MULTIWORD_DEGREE
#define ZERO ((residue){{0}})

#define BINARY(name, operation)                                        \
    static residue name(const oef_field *F, residue a, residue b) {    \
        F->prime.operation(&F->prime, a.words, a.words, b.words);      \
        return a;                                                      \
    }
BINARY(plus, add) BINARY(minus, sub) BINARY(product, mul)
#define sum_add plus
#define sum_sub minus

static inline residue reduce(const oef_field *F, sum a) { return (void)F, a; }
static inline sum as_sum(residue a) { return a; }

static inline bool equal(const oef_field *F, residue a, residue b) {
    return (void)F, !memcmp(&a, &b, sizeof a);
}

static residue inverse(const oef_field *F, residue a, oef_subfield_algorithm how) {
    oef_multiword_invert(&F->prime, a.words, a.words, how);
    return a;
}

static residue load(const oef_field *F, const uint64_t *words, int i) {
    residue a = ZERO;
    oef_copy_words(a.words, words + i * F->prime.limbs, F->prime.limbs);
    return a;
}

static void store(const oef_field *F, uint64_t *words, int i, residue a) {
    oef_copy_words(words + i * F->prime.limbs, a.words, F->prime.limbs);
}

static residue one(const oef_field *F) { return load(F, F->one, 0); }
static residue tail(const oef_field *F, int i) { return load(F, MULTIWORD(F)->tail, i); }

static void read_element(const oef_field *F, residue *r, const oef_word *a) {
    OEF_ELEMENT(F) in_powers;
    oef_copy(F, in_powers, a);
    oef_change_basis(F, in_powers, MULTIWORD(F)->i);
    for (int i = 0; i < MOST_COEFFICIENTS; i++) r[i] = i < F->degree ? load(F, in_powers, i) : ZERO;
}

static void write_element(const oef_field *F, oef_word *r, const residue *a) {
    for (int i = 0; i < F->degree; i++) store(F, r, i, a[i]);
    oef_change_basis(F, r, MULTIWORD(F)->x);
}

static residue read_constant(const oef_field *F, const oef_word *a) { return load(F, a, 0); }

static void write_constant(const oef_field *F, oef_word *r, residue a) {
    oef_copy(F, r, F->zero);
    store(F, r, 0, a);
}

#include "field/named/coefficients.inc"
