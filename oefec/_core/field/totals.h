/* Sums and products: over the conjugates of each element, and over the elements of an array. */
#ifndef OEF_TOTALS_H
#define OEF_TOTALS_H

#include "field/arrays.h"

typedef enum { OEF_SUM, OEF_PRODUCT } oef_total;

/* In each lane of one block, the total of a^(p^(first + i step)) for i < count: at least one power,
 * and each below m. r may be a. */
void oef_conjugate_total(const oef_field *, oef_total, oef_word *r, const oef_word *a, int first,
                         int step, int count);

/* The traces to GF(2) of `count` elements, for p = 2. A trace is linear in an element's bits, so it is the
 * parity of those that `mask` has too. */
void oef_binary_traces(const oef_field *, oef_word *r, const oef_word *a, const oef_word *mask,
                       size_t count);

/* The element that is the total of `count` elements of an array. Unless `factors` is NULL, each is
 * first multiplied by its partner in that array. */
void oef_array_total(const oef_field *, oef_total, oef_word *r, const oef_word *a,
                     const oef_word *factors, size_t count);

/* Element i of r is the total of the element `carry` and of a's elements up to i. The last of these
 * totals is left in `carry`. */
void oef_running_totals(const oef_field *, oef_total, oef_word *r, oef_word *carry, const oef_word *a,
                        size_t count);

#endif
