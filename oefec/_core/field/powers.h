/* Powers and square roots. Mirrors powers, roots and descent in oefec.fields. */
#ifndef OEF_POWERS_H
#define OEF_POWERS_H

#include "field/field.h"

/* The last three are Algorithms 1, 5 and 6 of Lee, "Fast Generation of Elliptic Curve Base Points
 * Using Efficient Exponentiation over GF(p^m)". */
#define OEF_POWER_ALGORITHMS(X)                          \
    X(OEF_BINARY, "binary")                           \
    X(OEF_SQUARE_AND_MULTIPLY, "square-and-multiply") \
    X(OEF_BY_FROBENIUS, "frobenius")                  \
    X(OEF_BY_FROBENIUS_FIXED, "frobenius-fixed")
typedef enum { OEF_POWER_ALGORITHMS(OEF_AS_CONSTANT) } oef_power_algorithm;
extern const oef_name oef_power_algorithms[];

/* For the first two algorithms, one part: the exponent. For Algorithm 5, its base-p digits, and for
 * Algorithm 6, e0 and e1; these parts are prime.limbs words apart. */
typedef struct {
    oef_power_algorithm algorithm;
    int parts;   /* from 1 to OEF_MAX_DEGREE */
    size_t bits; /* of each part */
    uint64_t words[OEF_MAX_WORDS];
} oef_exponent;

void oef_power(const oef_field *, oef_word *r, const oef_word *a, const oef_exponent *);

/* For odd p. */
bool oef_is_square(const oef_field *, const oef_word *a);
/* For odd p: the root whose top coefficient is below p / 2; false if a is no square. Given Lee's
 * exponent u it runs his Algorithm 3 or 4, and given NULL the descent to GF(p). */
bool oef_sqrt(const oef_field *, oef_word *r, const oef_word *a, const oef_exponent *u);

#endif
