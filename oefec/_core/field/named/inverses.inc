/* Lim and Hwang, section 3.3, for coefficients.inc. Mirrors oefec.fields.inverses, whose names
 * F, B and G, C are here the `remainder` and `cofactor` of `large` and `small`. */

/* Coefficient i is at[i + 1], so that the one below the constant reads as zero. */
typedef struct {
    residue at[MOST_COEFFICIENTS + 2];
    int degree;
} polynomial;

/* cofactor * a = remainder modulo f. A cofactor's degree stays below m. */
typedef struct {
    polynomial remainder, cofactor;
} relation;

/* A step replaces F by scale F - (high x^shift + low x^(shift-1)) G, and B likewise. */
typedef struct {
    residue scale, high, low;
    int shift;
    bool has_scale, has_low;
} step;

OEF_TEMPLATE void apply_step(const oef_field *F, polynomial *target, const polynomial *other,
                             int degree, step by) {
    for (int i = by.has_scale ? 0 : by.shift - by.has_low; i <= degree; i++) {
        residue old = i <= target->degree ? target->at[i + 1] : ZERO;
        sum total = by.has_scale ? product(F, by.scale, old) : as_sum(old);
        int j = i - by.shift;
        if (j >= 0 && j <= other->degree)
            total = minus_product(F, total, by.high, other->at[j + 1]);
        if (by.has_low && j >= -1 && j < other->degree)
            total = minus_product(F, total, by.low, other->at[j + 2]);
        target->at[i + 1] = reduce(F, total);
    }
    target->degree = degree;
}

static void trim(const oef_field *F, polynomial *a) {
    while (a->degree > 0 && is_zero(F, a->at[a->degree + 1])) a->degree--;
}

OEF_TEMPLATE step choose_step(const oef_field *F, const polynomial *large, const polynomial *small,
                              bool by_table, const oef_inverse_method method) {
    const residue *f = large->at + large->degree + 1, *g = small->at + small->degree + 1;
    step by = {ZERO, ZERO, ZERO, large->degree - small->degree, method == OEF_IM, false};
    by.has_low = method != OEF_IE && by.shift;
    if (method != OEF_IM) {
        residue u = inverse(F, g[0], by_table);
        by.high = mul(F, f[0], u);
        if (by.has_low)
            by.low = mul(F, reduce(F, minus_product(F, as_sum(f[-1]), by.high, g[-1])), u);
    } else if (by.has_low) {
        by.scale = mul(F, g[0], g[0]);
        by.high = mul(F, f[0], g[0]);
        by.low = reduce(F, minus_product(F, product(F, g[0], f[-1]), f[0], g[-1]));
    } else {
        by.scale = g[0], by.high = f[0];
    }
    return by;
}

OEF_TEMPLATE void euclid(const oef_field *F, residue *a, bool by_table,
                         const oef_inverse_method method) {
    const int m = F->degree;
    relation relations[2], *large = relations, *small = relations + 1;
    for (int i = 0; i <= m; i++) {
        large->remainder.at[i + 1] = i < m ? sub(F, ZERO, tail(F, i)) : one(F);
        small->remainder.at[i + 1] = i < m ? a[i] : ZERO;
        large->cofactor.at[i + 1] = small->cofactor.at[i + 1] = ZERO;
    }
    large->remainder.at[0] = small->remainder.at[0] = ZERO;
    large->remainder.degree = small->remainder.degree = m;
    small->cofactor.at[1] = one(F);
    large->cofactor.degree = small->cofactor.degree = 0;
    trim(F, &small->remainder);
    while (small->remainder.degree) {
        step by = choose_step(F, &large->remainder, &small->remainder, by_table, method);
        int degree = small->cofactor.degree + by.shift;
        if (degree < large->cofactor.degree) degree = large->cofactor.degree;
        apply_step(F, &large->cofactor, &small->cofactor, degree, by);
        degree = large->remainder.degree - 1 - by.has_low; /* the rest cancels */
        apply_step(F, &large->remainder, &small->remainder, degree, by);
        trim(F, &large->remainder);
        if (large->remainder.degree < small->remainder.degree) {
            relation *smaller = large;
            large = small, small = smaller;
        }
    }
    residue scale = inverse(F, small->remainder.at[1], by_table);
    for (int i = 0; i < m; i++) a[i] = mul(F, scale, small->cofactor.at[i + 1]);
}

/* The product of the other conjugates, over the norm. */
static void closed_form(const oef_field *F, residue *a, bool by_table) {
    const int m = F->degree;
    residue omega = tail(F, 0), top = mul(F, omega, a[m - 1]), others[3];
    sum norm;
    if (m == 2 || MOST_COEFFICIENTS == 2) {
        others[0] = a[0], others[1] = sub(F, ZERO, a[1]), others[2] = ZERO;
        norm = minus_product(F, product(F, a[0], a[0]), top, a[1]);
    } else {
        others[0] = reduce(F, minus_product(F, product(F, a[0], a[0]), top, a[1]));
        others[1] = reduce(F, minus_product(F, product(F, top, a[m - 1]), a[0], a[1]));
        others[2] = reduce(F, minus_product(F, product(F, a[1], a[1]), a[0], a[m - 1]));
        norm = plus_product(F, product(F, a[0], others[0]), top, others[1]);
        norm = plus_product(F, norm, mul(F, omega, a[1]), others[2]);
    }
    residue scale = inverse(F, reduce(F, norm), by_table);
    for (int i = 0; i < m && i < MOST_COEFFICIENTS && i < 3; i++) a[i] = mul(F, scale, others[i]);
}

static void invert(const oef_field *F, oef_word *r, const oef_word *a, oef_inverse_method method,
                   bool by_table) {
    residue coefficients[MOST_COEFFICIENTS];
    read_element(F, coefficients, a);
    switch (method) {
    case OEF_IE: euclid(F, coefficients, by_table, OEF_IE); break;
    case OEF_IP: euclid(F, coefficients, by_table, OEF_IP); break;
    case OEF_IM: euclid(F, coefficients, by_table, OEF_IM); break;
    default: closed_form(F, coefficients, by_table);
    }
    write_element(F, r, coefficients);
}

static void invert_constant(const oef_field *F, oef_word *r, const oef_word *a, bool by_table) {
    write_constant(F, r, inverse(F, read_constant(F, a), by_table));
}
