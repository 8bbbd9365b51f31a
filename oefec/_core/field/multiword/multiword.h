/* The family of fields whose p has 2 to 9 words, up to degree 12. This header is private to it.
 *
 * An element is its coefficients, constant first. Each is a residue below p in Montgomery form, as
 * base/prime.h has it, with R = 2^(64 radix_words). They go with the powers of x, or with 1 and i if
 * the kernel `is_complex`.
 *
 * A kernel's selector reads the degree and the prime, and sets kernel, radix_words and prime.mul. It
 * also sets mul for degree 1, mul or `two_terms` for degree 2, and `wide` above that. Up to degree 2
 * it may set add, sub, square, invert and formulas. The set-up does the rest. */
#ifndef OEF_MULTIWORD_H
#define OEF_MULTIWORD_H

#include "field/field.h"

#define OEF_MULTIWORD_DEGREE 12
#define LIMB_COUNTS(X) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9)

typedef struct oef_wide_kernel oef_wide_kernel; /* wide.h has it */

/* The constants of p = 2^bits - c, for folded.h. */
typedef struct {
    uint64_t c, first_factor;
    int spare; /* the bits of the top word above those of p */
    bool shifts_first;
} oef_fold;

typedef struct {
    oef_field table;
    oef_fold fold;
    uint64_t digits[OEF_MAX_LIMBS + 1]; /* for sparse.h */
    oef_word one[OEF_MULTIWORD_DEGREE * OEF_MAX_LIMBS];
    oef_word tail[OEF_MULTIWORD_DEGREE * OEF_MAX_LIMBS]; /* x^m, in the powers of x */
    int radix_words;                                     /* 0 if residues are plain */

    /* For degree 2. */
    oef_prime_binary *two_terms; /* a0 b0 + a1 b1, over R */
    int small_omega;             /* omega if that is near zero, else 0 */
    bool is_complex, changes_basis;
    uint64_t x[4], i[4]; /* if it changes basis: each of the two in terms of 1 and the other */

    /* From degree 3. */
    const oef_wide_kernel *wide;
    unsigned tail_terms; /* bit i is set unless coefficient i of the tail is zero */
    bool has_small_tail;
    int64_t small_tail[OEF_MULTIWORD_DEGREE];
    /* Element (power - 1) m + j is x^j raised to p^power, and these are the bits of its terms. */
    oef_word *conjugates;
    unsigned conjugate_terms[(OEF_MULTIWORD_DEGREE - 1) * OEF_MULTIWORD_DEGREE];
} oef_multiword_field;

/* The private struct of a field of this family. */
#define MULTIWORD(F)                                                   \
    _Generic((F), const oef_field *: (const oef_multiword_field *)(F), \
             oef_field *: (oef_multiword_field *)(F))

/* Every oef_prime of this family lies in its field. */
static inline const oef_field *field_of(const oef_prime *prime) {
    return (const void *)((const char *)prime - offsetof(oef_field, prime));
}

/* Whether p has a form of folded.h, or this one of sparse.h. If so, they store its constants. */
bool oef_find_fold(oef_field *);
bool oef_find_digits(oef_field *, const char *form);

/* Rewrites a0 + a1 g in place, where `generator` is g in the other basis. It does nothing unless the
 * field changes basis. */
void oef_change_basis(const oef_field *, uint64_t *a, const uint64_t *generator);

/* These complete the table of a field of degree 2, and of a higher one, once its constants are set.
 * x^m = tail, in plain integers. */
void oef_set_up_quadratic(oef_field *);
oef_status oef_set_up_extension(oef_field *, const uint64_t *tail);

extern const oef_family oef_multiword_family;
extern const oef_coefficient_kernel oef_coefficients_multiword;
oef_selector oef_select_multiword_portable, oef_select_multiword_optimal;
#ifdef __x86_64__
oef_selector oef_select_multiword_adx; /* it needs BMI2 and ADX, and at most 6 words */
const oef_formulas *oef_complex_formulas_adx(const oef_field *);
#endif

#endif
