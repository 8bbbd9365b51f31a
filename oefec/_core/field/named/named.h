/* The papers' named products and inversions, and square roots in GF(p). They work on an element's
 * coefficients one at a time, and are written once, in products.inc, inverses.inc and
 * prime_roots.inc. Those are compiled in two ways:
 *   - coefficients.inc serves any modulus, with the degree a variable. A family compiles it for each
 *     size of p, and it fills the field's oef_coefficient_kernel.
 *   - optimal.inc serves the optimal extension fields of Bailey and Paar, with the degree a constant
 *     and every loop unrolled. It is the scalar code of the papers, in which each algorithm has the
 *     same plain coefficients and the same reduction by 2^n = c, so that their times can be compared.
 *
 * A file that includes either first defines
 *   - the type `residue`, with ZERO, one, equal, plus, minus and inverse;
 *   - the type `sum` of unreduced products, with product, square_of, as_sum, sum_add, sum_sub,
 *     times_omega and reduce;
 *   - loose_sum, of two factors of Karatsuba's, which may leave it unreduced if its sums allow;
 *   - tail, for a coefficient of x^m; and
 *   - MOST_COEFFICIENTS, which is its greatest degree and sizes every array. */
#ifndef OEF_NAMED_H
#define OEF_NAMED_H

#include "field/field.h"

/* Returns false, with r unwritten, for the rare a at which a leading coefficient vanishes. */
typedef bool oef_optimal_inverse(const oef_field *, oef_word *r, const oef_word *a,
                                 oef_subfield_algorithm);

/* The algorithms of one degree and one size of sum. Here an element is its m coefficients, each a
 * plain integer below p on as many words as p. Of the field, they read `prime` and `optimal`. */
struct oef_optimal_kernel {
    const char *name;
    bool has_named; /* if not, it has no `inverses`, and of the `products` only the first */
    oef_binary *products[OEF_PRODUCTS];
    oef_unary *square;
    oef_optimal_inverse *inverses[OEF_CLOSED_FORM + 1]; /* from OEF_IE, where they apply */
    oef_binary *scale;                                  /* a times the constant b */
    /* r = 1 / a, from the product of its other conjugates. */
    void (*divide_by_norm)(const oef_field *, oef_word *r, const oef_word *a, const oef_word *others,
                           oef_subfield_algorithm);
    void (*frobenius)(const oef_field *, oef_word *r, const oef_word *a, int power);
};

/* Each gives its kernel of a degree, or NULL. A sum has as many bits as the name says. */
typedef const oef_optimal_kernel *oef_optimal_kernels(int degree);
oef_optimal_kernels oef_optimal_64_low, oef_optimal_64_high, oef_optimal_128, oef_optimal_256,
    oef_optimal_384;

/* Fills in F->optimal, if the field is an OEF that has a kernel. x^m = tail, in plain integers. */
bool oef_find_optimal(oef_field *, const uint64_t *tail);

/* Sets kernel, mul, square and invert, for a table whose elements are those of that kernel. */
void oef_use_optimal(oef_field *);

#endif
