/* Lim and Hwang, section 3.3. Mirrors oefec.arithmetic.inverses, whose names F, B and G, C are here
 * the `remainder` and `cofactor` of `large` and `small`. */

/* cofactor * a = remainder modulo f. A cofactor's degree stays below m. */
typedef struct {
    residue remainder[MOST_COEFFICIENTS + 1], cofactor[MOST_COEFFICIENTS];
} relation;

/* Kept apart from a relation, so that the compiler can follow them as constants. */
typedef struct {
    int remainder, cofactor;
} degrees;

/* A step replaces F by scale F + (high x^shift + low x^(shift-1)) G, and B likewise. With the signs
 * in `high` and `low`, a sum is at most three products and is never negative. */
typedef struct {
    residue scale, high, low;
    int shift;
    bool has_scale, has_low;
} step;

ALGORITHM void start_euclid(const oef_field *F, relation *large, relation *small, const residue *a,
                            int m) {
    EACH for (int i = 0; i < m; i++)
        large->remainder[i] = negative(F, tail(F, i)), small->remainder[i] = a[i];
    large->remainder[m] = small->cofactor[0] = one(F);
}

/* f and g are the leading coefficients, and G is no constant. */
ALGORITHM step choose_step(const oef_field *F, const residue *f, const residue *g, int shift,
                           oef_inverse_algorithm algorithm, oef_subfield_algorithm subfield) {
    step by = {ZERO, ZERO, ZERO, shift, algorithm == OEF_IM, algorithm != OEF_IE && shift};
    if (algorithm != OEF_IM) {
        const residue u = negative(F, inverse(F, g[0], subfield));
        by.high = mul(F, f[0], u);
        if (by.has_low)
            by.low = mul(F, reduce(F, plus_product(F, as_sum(f[-1]), by.high, g[-1])), u);
    } else if (by.has_low) {
        const residue minus_g = negative(F, g[0]);
        by.scale = reduce(F, square_of(F, g[0]));
        by.high = mul(F, f[0], minus_g);
        by.low = reduce(F, plus_product(F, product(F, minus_g, f[-1]), f[0], g[-1]));
    } else {
        by.scale = g[0], by.high = negative(F, f[0]);
    }
    return by;
}

/* Takes the target from the degree `before` to `after`. */
ALGORITHM void apply_step(const oef_field *F, residue *target, int before, int after,
                          const residue *other, int other_degree, step by) {
    EACH for (int i = 0; i <= after; i++) {
        const int j = i - by.shift;
        const bool has_high = 0 <= j && j <= other_degree;
        const bool has_low = by.has_low && -1 <= j && j < other_degree;
        const residue old = i <= before ? target[i] : ZERO;
        sum total = by.has_scale ? product(F, by.scale, old) : as_sum(old);
        if (has_high) total = plus_product(F, total, by.high, other[j]);
        if (has_low) total = plus_product(F, total, by.low, other[j + 1]);
        target[i] = has_high || has_low || (by.has_scale && i <= before) ? reduce(F, total) : old;
    }
}

/* Returns the degrees of `large` afterwards, at most: its leading coefficients cancel, and are not
 * computed. */
ALGORITHM degrees take_step(const oef_field *F, relation *large, degrees of_large,
                            const relation *small, degrees of_small,
                            oef_inverse_algorithm algorithm,
                            oef_subfield_algorithm subfield) {
    const step by = choose_step(F, large->remainder + of_large.remainder,
                                small->remainder + of_small.remainder,
                                of_large.remainder - of_small.remainder, algorithm, subfield);
    degrees after = {of_large.remainder - 1 - by.has_low, of_small.cofactor + by.shift};
    if (after.cofactor < of_large.cofactor) after.cofactor = of_large.cofactor;
    apply_step(F, large->remainder, of_large.remainder, after.remainder, small->remainder,
               of_small.remainder, by);
    apply_step(F, large->cofactor, of_large.cofactor, after.cofactor, small->cofactor,
               of_small.cofactor, by);
    return after;
}

/* r = a / divisor, on `count` coefficients. */
ALGORITHM void divide_all(const oef_field *F, residue *r, const residue *a, int count,
                          residue divisor, oef_subfield_algorithm subfield) {
    const residue scale = inverse(F, divisor, subfield);
    EACH for (int i = 0; i < count; i++) r[i] = mul(F, scale, a[i]);
}

/* r = 1 / a modulo a binomial, from the product of its other conjugates. Their product with a is the
 * norm, of which only the constant term needs computing. */
ALGORITHM void divide_by_norm(const oef_field *F, residue *r, const residue *a,
                              const residue *others, int m, oef_subfield_algorithm subfield) {
    sum norm = product(F, a[0], others[0]);
    if (m > 1) norm = sum_add(F, norm, times_omega(F, term(F, a, others, m, m)));
    divide_all(F, r, others, m, reduce(F, norm), subfield);
}

/* For a binomial of degree 2 or 3. */
ALGORITHM void closed_form(const oef_field *F, residue *r, const residue *a, int m,
                           oef_subfield_algorithm subfield) {
    const residue minus_a1 = negative(F, a[1]), a2 = a[m - 1];
    residue others[3] = {a[0], minus_a1, ZERO};
    if (m == 3) {
        others[0] =
            reduce(F, sum_add(F, square_of(F, a[0]), times_omega(F, product(F, minus_a1, a2))));
        others[1] = reduce(F, plus_product(F, times_omega(F, square_of(F, a2)), a[0], minus_a1));
        others[2] = reduce(F, plus_product(F, square_of(F, a[1]), a[0], negative(F, a2)));
    }
    divide_by_norm(F, r, a, others, m, subfield);
}
