/* The algorithms of named.h for any modulus and degree. A `residue` lies in [0, p). A `sum` holds any
 * sum of products, kept modulo a multiple of p that `reduce` can take, so nothing overflows.
 *
 * Beside the primitives of named.h, less the three that follow here, the including file defines
 *   - load and store, for residue i of an array of words;
 *   - read_element, write_element, read_constant and write_constant, to and from its own elements;
 *   - KERNEL, which is the name of the table. */

#define ALGORITHM static inline
#define EACH
#define loose_sum plus

static inline sum square_of(const oef_field *F, residue a) { return product(F, a, a); }

static inline sum times_omega(const oef_field *F, sum a) {
    return product(F, reduce(F, a), tail(F, 0));
}

#include "field/named/residues.inc"
#include "field/named/products.inc"
#include "field/named/inverses.inc"
#include "field/named/prime_roots.inc"

static void multiply(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b,
                     oef_product_algorithm algorithm) {
    const int m = F->degree;
    residue left[MOST_COEFFICIENTS], right[MOST_COEFFICIENTS];
    sum sums[MOST_SUMS];
    read_element(F, left, a);
    read_element(F, right, b);
    polynomial_product(F, sums, left, right, m, algorithm);
    if (F->is_binomial) {
        binomial_remainder(F, left, sums, m);
    } else {
        for (int k = 2 * m - 2; k >= m; k--) {
            residue high = reduce(F, sums[k]);
            for (int i = 0; i < m; i++)
                sums[k - m + i] = plus_product(F, sums[k - m + i], high, tail(F, i));
        }
        for (int k = 0; k < m; k++) left[k] = reduce(F, sums[k]);
    }
    write_element(F, r, left);
}

static int true_degree(const oef_field *F, const residue *a, int degree) {
    while (degree > 0 && is_zero(F, a[degree])) degree--;
    return degree;
}

static void euclid(const oef_field *F, residue *a, oef_inverse_algorithm algorithm,
                   oef_subfield_algorithm subfield) {
    const int m = F->degree;
    relation relations[2];
    start_euclid(F, relations, relations + 1, a, m);
    degrees of[2] = {{m, -1}, {true_degree(F, a, m - 1), 0}};
    int small = 1;
    while (of[small].remainder) {
        const int large = !small;
        of[large] = take_step(F, relations + large, of[large], relations + small, of[small], algorithm,
                              subfield);
        of[large].remainder = true_degree(F, relations[large].remainder, of[large].remainder);
        if (of[large].remainder < of[small].remainder) small = large;
    }
    for (int i = 0; i < m; i++) a[i] = ZERO;
    divide_all(F, a, relations[small].cofactor, of[small].cofactor + 1,
               relations[small].remainder[0], subfield);
}

static void invert(const oef_field *F, oef_word *r, const oef_word *a,
                   oef_inverse_algorithm algorithm,
                   oef_subfield_algorithm subfield) {
    residue coefficients[MOST_COEFFICIENTS];
    read_element(F, coefficients, a);
    if (algorithm != OEF_CLOSED_FORM)
        euclid(F, coefficients, algorithm, subfield);
    else
        closed_form(F, coefficients, coefficients, F->degree > 2 ? 3 : 2, subfield);
    write_element(F, r, coefficients);
}

static void invert_constant(const oef_field *F, oef_word *r, const oef_word *a,
                            oef_subfield_algorithm subfield) {
    write_constant(F, r, inverse(F, read_constant(F, a), subfield));
}

const oef_coefficient_kernel KERNEL = {
    multiply, invert, invert_constant, constant_is_square, constant_inverse_root, roots_of_unity,
};
