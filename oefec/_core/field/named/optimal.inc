/* The algorithms of named.h for an OEF, each unrolled for its degree. A `sum` is an integer that may
 * wrap around on the way, since its final value fits: optimal.c has the bound.
 *
 * Beside the primitives of named.h, the including file defines NAME, for its kernels, DEGREES(X),
 * which lists them, and KERNELS, the name of their oef_optimal_kernels. The code of a degree grows
 * with its square, so one that is listed in BARE_DEGREES(X) instead has only the default algorithms. */

#define ALGORITHM OEF_TEMPLATE
#define EACH OEF_UNROLL

#include "field/named/residues.inc"
#include "field/named/products.inc"
#include "field/named/inverses.inc"

#define IN(a) ((const residue *)(a))
#define OUT(r) ((residue *)(r))

ALGORITHM void multiply(const oef_field *F, residue *r, const residue *a, const residue *b, int m,
                        oef_product_algorithm algorithm) {
    sum sums[MOST_SUMS];
    polynomial_product(F, sums, a, b, m, algorithm);
    binomial_remainder(F, r, sums, m);
}

/* m (m + 1) / 2 products. */
ALGORITHM void square(const oef_field *F, residue *r, const residue *a, int m) {
    sum sums[MOST_SUMS];
    EACH for (int k = 0; k < 2 * m - 1; k++) {
        sum half = as_sum(ZERO);
        EACH for (int i = k < m ? 0 : k - m + 1; i < (k + 1) / 2; i++)
            half = plus_product(F, half, a[i], a[k - i]);
        sums[k] = sum_add(F, half, half);
        if (k % 2 == 0) sums[k] = sum_add(F, sums[k], square_of(F, a[k / 2]));
    }
    binomial_remainder(F, r, sums, m);
}

/* For all but about m in p of the elements, each remainder is one degree below the last. Then every
 * degree is known beforehand. IE takes two steps for each, and IP and IM one. */
ALGORITHM bool regular_euclid(const oef_field *F, residue *r, const residue *a, int m,
                              oef_inverse_algorithm algorithm, oef_subfield_algorithm subfield) {
    relation relations[2];
    start_euclid(F, relations, relations + 1, a, m);
    EACH for (int i = 1; i < m; i++) {
        relation *large = relations + 1 - i % 2, *small = relations + i % 2;
        const degrees of_small = {m - i, i - 1};
        if (__builtin_expect(is_zero(F, small->remainder[m - i]), 0)) return false;
        take_step(F, large, (degrees){m - i + 1, i - 2}, small, of_small, algorithm, subfield);
        if (algorithm == OEF_IE)
            take_step(F, large, (degrees){m - i, i}, small, of_small, algorithm, subfield);
    }
    divide_all(F, r, relations[m % 2].cofactor, m, relations[m % 2].remainder[0], subfield);
    return true;
}

#define PRODUCT(name, m, algorithm)                                                                  \
    static void name##_##m(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b) { \
        multiply(F, OUT(r), IN(a), IN(b), m, algorithm);                                             \
    }
#define INVERSE(name) \
    static bool name(const oef_field *F, oef_word *r, const oef_word *a, oef_subfield_algorithm how)
#define DEFINE_DEFAULTS(m)                                                                        \
    PRODUCT(accumulate, m, OEF_ACCUMULATE)                                                        \
    static void square_##m(const oef_field *F, oef_word *r, const oef_word *a) {                  \
        square(F, OUT(r), IN(a), m);                                                              \
    }                                                                                             \
    static void scale_##m(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b) { \
        const residue factor = *IN(b);                                                            \
        EACH for (int i = 0; i < m; i++) OUT(r)[i] = mul(F, IN(a)[i], factor);                    \
    }                                                                                             \
    static void by_norm_##m(const oef_field *F, oef_word *r, const oef_word *a,                   \
                            const oef_word *others, oef_subfield_algorithm how) {                    \
        divide_by_norm(F, OUT(r), IN(a), IN(others), m, how);                                     \
    }                                                                                             \
    static void frobenius_##m(const oef_field *F, oef_word *r, const oef_word *a, int power) {    \
        const residue *factors = IN(F->optimal.conjugates) + power * m;                           \
        OUT(r)[0] = IN(a)[0];                                                                     \
        EACH for (int i = 1; i < m; i++) OUT(r)[i] = mul(F, IN(a)[i], factors[i]);                \
    }
#define DEFAULTS(m)                                                                               \
    .name = NAME, .products[OEF_ACCUMULATE] = accumulate_##m, .square = square_##m,               \
    .scale = scale_##m, .divide_by_norm = by_norm_##m, .frobenius = frobenius_##m
#define DEFINE_BARE_DEGREE(m) \
    DEFINE_DEFAULTS(m) static const oef_optimal_kernel kernel_##m = {DEFAULTS(m)};
#define DEFINE_DEGREE(m)                                                                          \
    DEFINE_DEFAULTS(m)                                                                            \
    PRODUCT(schoolbook, m, OEF_SCHOOLBOOK)                                                        \
    PRODUCT(karatsuba_high, m, OEF_KARATSUBA_HIGH)                                                \
    PRODUCT(karatsuba_low, m, OEF_KARATSUBA_LOW)                                                  \
    PRODUCT(karatsuba, m, OEF_KARATSUBA)                                                          \
    INVERSE(ie_##m) { return regular_euclid(F, OUT(r), IN(a), m, OEF_IE, how); }                  \
    INVERSE(ip_##m) { return regular_euclid(F, OUT(r), IN(a), m, OEF_IP, how); }                  \
    INVERSE(im_##m) { return regular_euclid(F, OUT(r), IN(a), m, OEF_IM, how); }                  \
    INVERSE(closed_form_##m) {                                                                    \
        if (m == 2 || m == 3) closed_form(F, OUT(r), IN(a), m, how);                              \
        return m == 2 || m == 3;                                                                  \
    }                                                                                             \
    static const oef_optimal_kernel kernel_##m = {                                                \
        DEFAULTS(m),                                                                              \
        .has_named = true,                                                                        \
        .products[OEF_SCHOOLBOOK] = schoolbook_##m,                                               \
        .products[OEF_KARATSUBA_HIGH] = karatsuba_high_##m,                                       \
        .products[OEF_KARATSUBA_LOW] = karatsuba_low_##m,                                         \
        .products[OEF_KARATSUBA] = karatsuba_##m,                                                 \
        .inverses = {[OEF_IE] = ie_##m, [OEF_IP] = ip_##m, [OEF_IM] = im_##m,                     \
                     [OEF_CLOSED_FORM] = closed_form_##m}};

#ifndef BARE_DEGREES
#define BARE_DEGREES(X)
#endif
DEGREES(DEFINE_DEGREE)
BARE_DEGREES(DEFINE_BARE_DEGREE)

const oef_optimal_kernel *KERNELS(int degree) {
#define CASE(m) case m: return &kernel_##m;
    switch (degree) { DEGREES(CASE) BARE_DEGREES(CASE) default: return NULL; }
}
