/* The family of fields whose p has 2 to 9 words, up to degree 12. This header is private to it.
 *
 * An element is its coefficients, constant first. Each is a residue below p in Montgomery form, as
 * base/prime.h has it, with R = 2^(64 radix_words). A kernel's selector reads the degree and the
 * prime, and sets kernel, radix_words and prime.mul. Up to degree 2 it also sets mul, and may set
 * square, mul_pair and invert. Above that it sets `wide`, for extension.c. The set-up does the rest. */
#ifndef OEF_MULTIWORD_H
#define OEF_MULTIWORD_H

#include "field/field.h"

#define OEF_MULTIWORD_DEGREE 12

typedef struct oef_wide_kernel oef_wide_kernel; /* wide.h has it */

typedef struct {
    oef_field table;
    oef_word one[OEF_MULTIWORD_DEGREE * OEF_MAX_LIMBS];
    oef_word tail[OEF_MULTIWORD_DEGREE * OEF_MAX_LIMBS]; /* x^m, as an element */
    int radix_words;                                     /* 0 if residues are plain */
    int small_omega; /* for degree 2: omega if that is near zero, else 0 */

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

/* Completes the table of a field of degree 3 or more, whose constants are set. x^m = tail, in plain
 * integers. */
oef_status oef_set_up_extension(oef_field *, const uint64_t *tail);

extern const oef_family oef_multiword_family;
extern const oef_coefficient_kernel oef_coefficients_multiword;
oef_selector oef_select_multiword_portable, oef_select_multiword_optimal;
#ifdef __x86_64__
oef_selector oef_select_multiword_adx; /* it needs BMI2 and ADX, and at most 6 words */
#endif

#endif
