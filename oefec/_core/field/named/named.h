/* The papers' named products and inversions, and square roots in GF(p). They work on an element's
 * coefficients one at a time, and fill the field's oef_coefficient_kernel.
 *
 * They are written once, in coefficients.inc, and a family compiles them for each size of p. Before
 * it includes that file, it defines
 *   - the type `residue`, with ZERO, one, equal, add, sub and inverse;
 *   - the type `sum` of unreduced products, with product, as_sum, sum_add, sum_sub and reduce;
 *   - load and store, for residue i of an array of words, and tail, for that of x^m;
 *   - read_element, write_element, read_constant and write_constant, to and from its own elements;
 *   - MOST_COEFFICIENTS, which is its greatest degree and sizes every array here; and
 *   - KERNEL, which is the name of the table. */
#ifndef OEF_NAMED_H
#define OEF_NAMED_H

#include "field/field.h"

#endif
