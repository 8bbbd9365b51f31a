/* Squares and square roots in lanes, for odd p, by the descent of roots.c.
 *
 * A strip is an array of up to 64 elements, so that a mask of them is one word. Its blocks do not
 * wait for each other, which matters in GF(p), where a product is short. The descent ends in that
 * field, which has a kernel of its own. */
#ifndef OEF_STRIP_ROOTS_H
#define OEF_STRIP_ROOTS_H

#include "field/arrays.h"

#define OEF_STRIP 64 /* a multiple of any lanes */
typedef uint64_t oef_strip_mask;

/* The blocks of the current strip in one field, and a stack of temporary strips. */
typedef struct {
    const oef_field *field;
    size_t blocks;
    oef_word *top;
} oef_strips;

/* For one thread. */
typedef struct {
    oef_strips own, prime;
    oef_word *spare; /* a strip for the caller */
    oef_word *unity; /* for g of order 2^twos, a strip of each g^(-2^i) */
    uint64_t *plain; /* the coefficients of a strip */
    void *memory;
} oef_root_finder;

/* `prime` is GF(p), for p of one word. If it is NULL, each element is taken alone. Call
 * oef_root_finder_free afterwards, also on failure. */
oef_status oef_root_finder_init(oef_root_finder *, const oef_field *, const oef_field *prime);
void oef_root_finder_free(oef_root_finder *);

/* Both return which of `count` elements are squares. The second gives those the root of oef_sqrt, and
 * is slow for the others. r must not be a. */
oef_strip_mask oef_strip_squares(oef_root_finder *, const oef_word *a, size_t count);
oef_strip_mask oef_strip_roots(oef_root_finder *, oef_word *r, const oef_word *a, size_t count);

/* The same for a whole array, with 1 or 0 for each element. Roots are taken unless r is NULL. */
oef_status oef_array_roots(const oef_field *, const oef_field *prime, oef_word *r, uint8_t *are_squares,
                           const oef_word *a, size_t count);

#endif
