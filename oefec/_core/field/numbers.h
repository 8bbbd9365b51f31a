/* Elements as numbers. The number of an element has its coefficients for base-p digits, as
 * `to_integer()` has in Python. It lies in [0, p^m), on oef_number_words(F) words. */
#ifndef OEF_NUMBERS_H
#define OEF_NUMBERS_H

#include "field/field.h"

static inline int oef_number_words(const oef_field *F) {
    return F->p == 2 ? F->plain_words : (F->degree * F->prime.bits + 63) / 64;
}

void oef_to_number(const oef_field *, uint64_t *number, const oef_word *a);
/* False, with r unwritten, if the number is not below p^m. The number is overwritten. */
bool oef_from_number(const oef_field *, oef_word *r, uint64_t *number);
/* Whether an element's number is below p. */
bool oef_number_is_constant(const oef_field *, const uint64_t *number);
/* The hash of any other number, as FieldElement has it. */
uint64_t oef_number_hash(const oef_field *, const uint64_t *number);
/* Whether the number of a is below that of b. */
bool oef_precedes(const oef_field *, const oef_word *a, const oef_word *b);

/* Multiplies a binary fraction below 1 by p^m. The whole part is the number of r, and the next bit is
 * returned. The fraction has more than m bits, and is overwritten. */
bool oef_from_fraction(const oef_field *, oef_word *r, uint64_t *fraction, int words);

/* The `count` lowest base-p digits of a number, each on as many words as p. The number becomes its
 * quotient by p^count. */
void oef_take_digits(const oef_prime *, uint64_t *digits, int count, uint64_t *number, int words);

#endif
