/* Powers and square roots. Mirrors powers, roots and descent in oefec.fields. */
#ifndef OEF_POWERS_H
#define OEF_POWERS_H

#include "field/field.h"

/* The last three are Algorithms 1, 5 and 6 of Lee, "Fast Generation of Elliptic Curve Base Points
 * Using Efficient Exponentiation over GF(p^m)". */
typedef enum {
    OEF_BINARY,
    OEF_SQUARE_AND_MULTIPLY,
    OEF_BY_FROBENIUS,
    OEF_BY_FROBENIUS_FIXED
} oef_power_method;

/* For the first two methods, one part: the exponent. For Algorithm 5, its base-p digits, and for
 * Algorithm 6, e0 and e1; these parts are prime.limbs words apart. */
typedef struct {
    oef_power_method method;
    int parts;
    size_t bits; /* of each part */
    uint64_t words[OEF_MAX_DEGREE];
} oef_exponent;

void oef_power(const oef_field *, oef_word *r, const oef_word *a, const oef_exponent *);

/* For odd p. */
bool oef_is_square(const oef_field *, const oef_word *a);
/* For odd p: the root whose top coefficient is below p / 2; false if a is no square. Given Lee's
 * exponent u it runs his Algorithm 3 or 4, and given NULL the descent to GF(p). */
bool oef_sqrt(const oef_field *, oef_word *r, const oef_word *a, const oef_exponent *u);

#endif
