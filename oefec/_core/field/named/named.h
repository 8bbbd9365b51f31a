/* Algorithms that work on an element's coefficients in GF(p), one at a time. They are written once,
 * in coefficients.inc, and compiled for three sizes of p. Arguments are elements, as in field.h. */
#ifndef OEF_COEFFICIENTS_H
#define OEF_COEFFICIENTS_H

#include "field/field.h"

/* Mirrors oefec.fields.products. */
typedef enum {
    OEF_SCHOOLBOOK,
    OEF_KARATSUBA_HIGH,
    OEF_KARATSUBA_LOW,
    OEF_KARATSUBA
} oef_product_method;

/* Mirrors oefec.fields.inverses and binary_inverses. */
typedef enum {
    OEF_ITOH_TSUJII,
    /* For odd p. The closed form needs a binomial of degree 2 or 3. */
    OEF_IE,
    OEF_IP,
    OEF_IM,
    OEF_CLOSED_FORM,
    /* For p = 2. */
    OEF_EUCLID,
    OEF_ALMOST_INVERSE
} oef_inverse_method;

/* `by_table` is ignored if p has no table. A "constant" lies in GF(p). No input is zero, but for
 * those of `multiply`. */
struct oef_coefficient_kernel {
    void (*multiply)(const oef_field *, oef_word *r, const oef_word *a, const oef_word *b,
                     oef_product_method);
    /* By any method but OEF_ITOH_TSUJII. */
    void (*invert)(const oef_field *, oef_word *r, const oef_word *a, oef_inverse_method,
                   bool by_table);
    void (*invert_constant)(const oef_field *, oef_word *r, const oef_word *a, bool by_table);
    bool (*constant_is_square)(const oef_field *, const oef_word *a);
    /* r = 1 / sqrt(a); false if a is no square in GF(p). */
    bool (*constant_inverse_root)(const oef_field *, oef_word *r, const oef_word *a);
    /* What that needs as prime.unity; NULL if out of memory. */
    uint64_t *(*roots_of_unity)(const oef_field *);
};

extern const oef_coefficient_kernel oef_coefficients_32, oef_coefficients_64,
    oef_coefficients_multiword;

/* a != 0. */
void oef_invert_by(const oef_field *, oef_word *r, const oef_word *a, oef_inverse_method,
                   bool by_table);

#endif
