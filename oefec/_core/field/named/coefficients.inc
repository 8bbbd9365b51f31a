/* The algorithms of named.h, over the types and primitives of the file that includes this.
 * A `residue` lies in [0, p). A `sum` holds any sum of products, kept modulo a multiple of p that
 * `reduce` can take, so nothing overflows whatever the degree. */

static inline residue mul(const oef_field *F, residue a, residue b) {
    return reduce(F, product(F, a, b));
}

static inline sum plus_product(const oef_field *F, sum total, residue a, residue b) {
    return sum_add(F, total, product(F, a, b));
}

static inline sum minus_product(const oef_field *F, sum total, residue a, residue b) {
    return sum_sub(F, total, product(F, a, b));
}

static inline bool is_zero(const oef_field *F, residue a) { return equal(F, a, ZERO); }

#include "field/named/products.inc"
#include "field/named/inverses.inc"
#include "field/named/prime_roots.inc"

const oef_coefficient_kernel KERNEL = {
    multiply, invert, invert_constant, constant_is_square, constant_inverse_root, roots_of_unity,
};
