/* The family of fields whose p has 2 to 9 words: GF(p) itself, and degree 2 with
 * x^2 = beta x + omega. This header is private to it.
 *
 * An element is its coefficients, constant first. Each is a residue below p in Montgomery form, as
 * base/prime.h has it, with R = 2^(64 limbs), or R = 1 if the kernel sets `is_plain`. A kernel's
 * selector reads the degree and the prime, and sets kernel, mul and prime.mul. It may set square,
 * mul_pair and invert. The set-up does the rest. */
#ifndef OEF_MULTIWORD_H
#define OEF_MULTIWORD_H

#include "field/field.h"

#define OEF_MULTIWORD_DEGREE 2

typedef struct {
    oef_field table;
    oef_word one[OEF_MULTIWORD_DEGREE * OEF_MAX_LIMBS];
    oef_word tail[OEF_MULTIWORD_DEGREE * OEF_MAX_LIMBS]; /* x^m, as an element */
    bool is_plain;
    int small_omega;                                     /* omega if that is near zero, else 0 */
} oef_multiword_field;

/* The private struct of a field of this family. */
#define MULTIWORD(F)                                                   \
    _Generic((F), const oef_field *: (const oef_multiword_field *)(F), \
             oef_field *: (oef_multiword_field *)(F))

extern const oef_family oef_multiword_family;
extern const oef_coefficient_kernel oef_coefficients_multiword;
oef_selector oef_select_multiword_portable, oef_select_multiword_optimal;
#ifdef __x86_64__
oef_selector oef_select_multiword_adx; /* it needs BMI2 and ADX, and at most 6 words */
#endif

#endif
