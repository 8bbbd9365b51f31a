/* What follows from the primitives that named.h lists. */

ALGORITHM residue mul(const oef_field *F, residue a, residue b) {
    return reduce(F, product(F, a, b));
}

ALGORITHM sum plus_product(const oef_field *F, sum total, residue a, residue b) {
    return sum_add(F, total, product(F, a, b));
}

ALGORITHM residue negative(const oef_field *F, residue a) { return minus(F, ZERO, a); }
ALGORITHM bool is_zero(const oef_field *F, residue a) { return equal(F, a, ZERO); }
