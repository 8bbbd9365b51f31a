/* The kernels of one instruction set, and `select_kernel` to choose among them by the form of p.
 *
 * The including file defines HAS_ADX; SUFFIX, for their names; and COUNTS and FORMS, which list its
 * numbers of words and its forms of sparse.h. */
#include "field/multiword/complex.h"
#include "field/multiword/folded.h"
#include "field/multiword/sparse.h"
#include "field/multiword/wide.h"

#define APART __attribute__((noinline))
/* Longer products do not stay in registers and are slow to compile, so the kernels share them. */
#define IS_INLINED(n) (HAS_ADX || (n) <= 4)

#define DEFINE_SHARED(n)                                                                          \
    APART static void shared_product_##n(uint64_t *t, const uint64_t *a, const uint64_t *b) {     \
        long_product(t, a, b, n, false, HAS_ADX);                                                 \
    }                                                                                             \
    APART static void shared_square_##n(uint64_t *t, const uint64_t *a) {                         \
        long_product(t, a, a, n, true, HAS_ADX);                                                  \
    }                                                                                             \
    APART static void shared_reduce_##n(const oef_prime *prime, uint64_t *r, uint64_t *t) {       \
        montgomery_reduce(prime, r, t, n, HAS_ADX);                                               \
    }
COUNTS(DEFINE_SHARED)

OEF_TEMPLATE void product(uint64_t *t, const uint64_t *a, const uint64_t *b, const int n,
                          const bool is_square) {
#define SHARED(n) case n: is_square ? shared_square_##n(t, a) : shared_product_##n(t, a, b); break;
    if (IS_INLINED(n))
        long_product(t, a, b, n, is_square, HAS_ADX);
    else
        switch (n) { COUNTS(SHARED) }
}

/* On 2n words: the square of a, or the sum of one or two products of consecutive residues. It is below
 * 2 p^2, and below p 2^(64 n). */
#define SQUARE 0
OEF_TEMPLATE void long_dot(const oef_prime *prime, uint64_t *t, const uint64_t *a, const uint64_t *b,
                           const int terms, const int n) {
    product(t, a, b, n, terms == SQUARE);
    if (terms != 2) return;
    uint64_t second[2 * OEF_MAX_LIMBS];
    product(second, a + n, b + n, n, false);
    const uint64_t top = chain(t, t, second, 2 * n, false);
    subtract_if_possible(prime, t + n, t + n, top, n);
}

/* The products of degrees 1 and 2. */
typedef struct {
    const char *name;
    oef_prime_binary *one_term, *two_terms;
    oef_binary *mul;
    oef_unary *square;
} products;

#define ON_PRIME(name) \
    APART static void name(const oef_prime *prime, uint64_t *r, const uint64_t *a, const uint64_t *b)
/* `reduction` is a call that takes t to r. */
#define DEFINE_PRODUCTS(name, title, n, reduction)                                                \
    OEF_TEMPLATE void name##_dot(const oef_prime *prime, uint64_t *r, const uint64_t *a,          \
                                 const uint64_t *b, const int terms) {                            \
        uint64_t t[2 * n];                                                                        \
        long_dot(prime, t, a, b, terms, n);                                                       \
        reduction;                                                                                \
    }                                                                                             \
    ON_PRIME(name##_one_term) { name##_dot(prime, r, a, b, 1); }                                  \
    ON_PRIME(name##_two_terms) { name##_dot(prime, r, a, b, 2); }                                 \
    static void name##_mul(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b) { \
        name##_one_term(&F->prime, r, a, b);                                                      \
    }                                                                                             \
    APART static void name##_square(const oef_field *F, oef_word *r, const oef_word *a) {         \
        name##_dot(&F->prime, r, a, a, SQUARE);                                                   \
    }                                                                                             \
    static const products name = {"multiword-" #n title SUFFIX, name##_one_term, name##_two_terms, \
                                  name##_mul, name##_square};

#define DEFINE_COUNT(n)                                                                           \
    DEFINE_PRODUCTS(any_##n, "", n,                                                               \
                    IS_INLINED(n) ? montgomery_reduce(prime, r, t, n, HAS_ADX)                    \
                                  : shared_reduce_##n(prime, r, t))                               \
    DEFINE_PRODUCTS(folded_##n, "-folded", n, fold(prime, r, t, n, HAS_ADX))                      \
    DEFINE_WIDE(n, product, HAS_ADX)
COUNTS(DEFINE_COUNT)

#define DEFINE_FORM(number, n, form) \
    DEFINE_PRODUCTS(sparse_##number, "-sparse", n, reduce_sparse(prime, r, t, form, n, HAS_ADX))
FORMS(DEFINE_FORM)

DEFINE_COMPLEX(mersenne, true, HAS_ADX)
DEFINE_COMPLEX(near_mersenne, false, HAS_ADX)

static void use_products(oef_field *F, const products *chosen, int radix_words) {
    F->kernel = chosen->name, F->prime.mul = chosen->one_term;
    MULTIWORD(F)->two_terms = chosen->two_terms, MULTIWORD(F)->radix_words = radix_words;
    if (F->degree == 1) F->mul = chosen->mul, F->square = chosen->square;
}

static void use_complex(oef_field *F) {
#define USE_COMPLEX(name, title)                                               \
    (F->kernel = "multiword-2" title SUFFIX, F->add = name##_add, F->sub = name##_sub, \
     F->mul = name##_mul, F->square = name##_square)
    MULTIWORD(F)->fold.c == 1 ? USE_COMPLEX(mersenne, "-mersenne")
                              : USE_COMPLEX(near_mersenne, "-complex");
    MULTIWORD(F)->is_complex = true;
}

/* For a p of one of the COUNTS. */
static void select_kernel(oef_field *F) {
#define ROW(n) [n] = {&any_##n, &folded_##n, &wide_##n},
    static const struct {
        const products *any, *folded;
        const oef_wide_kernel *wide;
    } by_limbs[] = {COUNTS(ROW)};
    const int limbs = F->prime.limbs;
    if (F->degree > 2) {
        F->kernel = by_limbs[limbs].any->name, F->prime.mul = by_limbs[limbs].wide->mul;
        MULTIWORD(F)->wide = by_limbs[limbs].wide, MULTIWORD(F)->radix_words = limbs + 1;
        return;
    }
    if (oef_find_fold(F)) {
        use_products(F, by_limbs[limbs].folded, 0);
        if (F->degree == 2 && takes_complex(F)) use_complex(F);
        return;
    }
#define IF_IT_FITS(number, n, form) limbs == n && oef_find_digits(F, form) ? &sparse_##number :
    use_products(F, FORMS(IF_IT_FITS) by_limbs[limbs].any, limbs);
}
