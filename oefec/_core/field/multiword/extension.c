/* Fields of degree 3 to 12. Products of coefficients are summed unreduced, as the wide numbers of
 * wide.h, and each coefficient of a result is reduced once.
 *
 * A coefficient of a polynomial product is below 2^8 p^2 in size: the plain sum has at most 12
 * terms, and each of at most four of Karatsuba's steps halves the length and combines four sums. */
#include <stdlib.h>
#include <string.h>

#include "field/multiword/wide.h"

#define KARATSUBA_WORDS 24 /* from factors of this length, a step saves more than its sums cost */
#define MOST_GROWTH 0x1p54 /* of a sum, when it is folded by a small tail: 8 + 54 bits fit */

#define EACH_TERM(i, terms) \
    for (unsigned left = (terms), i; left && (i = (unsigned)__builtin_ctz(left), true); left &= left - 1)

static inline size_t wide_words(const oef_field *F) { return 2 * (size_t)F->prime.limbs + 1; }

/* The next two add a b to 2 length - 1 sums that are zero. A square has a == b. */

static void schoolbook(const oef_field *F, uint64_t *sums, const uint64_t *a, const uint64_t *b,
                       size_t length) {
    const oef_wide_kernel *wide = MULTIWORD(F)->wide;
    const size_t n = (size_t)F->prime.limbs, w = wide_words(F);
    for (size_t i = 0; i < length; i++)
        for (size_t j = a == b ? i + 1 : 0; j < length; j++)
            wide->add_product(sums + (i + j) * w, a + i * n, b + j * n);
    if (a != b) return;
    for (size_t k = 1; k < 2 * length - 2; k++) wide->add(sums + k * w, sums + k * w);
    for (size_t i = 0; i < length; i++) wide->add_product(sums + 2 * i * w, a + i * n, a + i * n);
}

static void add_halves(const oef_prime *prime, uint64_t *r, const uint64_t *a, size_t low,
                       size_t high) {
    const size_t n = (size_t)prime->limbs;
    for (size_t i = 0; i < high; i++) prime->add(prime, r + i * n, a + i * n, a + (low + i) * n);
    if (high < low) oef_copy_words(r + high * n, a + high * n, prime->limbs);
}

static void polynomial_product(const oef_field *F, uint64_t *sums, const uint64_t *a,
                               const uint64_t *b, size_t length) {
    const oef_wide_kernel *wide = MULTIWORD(F)->wide;
    const size_t n = (size_t)F->prime.limbs, w = wide_words(F);
    if (length * n < (a == b ? 2 : 1) * KARATSUBA_WORDS) { /* a plain square has half the products */
        schoolbook(F, sums, a, b, length);
        return;
    }
    const size_t low = (length + 1) / 2, high = length - low;
    uint64_t a_sum[low * n], b_sum[low * n], middle[(2 * low - 1) * w], *upper = sums + 2 * low * w;
    memset(middle, 0, sizeof middle);
    add_halves(&F->prime, a_sum, a, low, high);
    if (a != b) add_halves(&F->prime, b_sum, b, low, high);
    polynomial_product(F, sums, a, b, low);
    polynomial_product(F, upper, a + low * n, b + low * n, high);
    polynomial_product(F, middle, a_sum, a == b ? a_sum : b_sum, low);
    for (size_t k = 0; k < 2 * low - 1; k++) wide->sub(middle + k * w, sums + k * w);
    for (size_t k = 0; k < 2 * high - 1; k++) wide->sub(middle + k * w, upper + k * w);
    for (size_t k = 0; k < 2 * low - 1; k++) wide->add(sums + (low + k) * w, middle + k * w);
}

/* sums += factor * a, for a residue and an element with these terms. */
static void add_terms(const oef_field *F, uint64_t *sums, const uint64_t *factor, const oef_word *a,
                      unsigned terms) {
    EACH_TERM(i, terms)
        MULTIWORD(F)->wide->add_product(sums + i * wide_words(F), factor,
                                        a + i * (size_t)F->prime.limbs);
}

/* sum += factor * other, modulo 2^(64 words). A factor below 2^62 in size keeps a column in range. */
static void add_scaled(uint64_t *sum, const uint64_t *other, int64_t factor, size_t words) {
    oef_i128 total = 0;
    for (size_t i = 0; i < words; i++, total >>= 64) {
        total += (oef_i128)factor * other[i] + sum[i];
        sum[i] = (uint64_t)total;
    }
}

static void reduce_each(const oef_field *F, oef_word *r, const uint64_t *sums) {
    for (const oef_word *end = r + F->words; r < end; r += F->prime.limbs, sums += wide_words(F))
        MULTIWORD(F)->wide->reduce(&F->prime, r, sums);
}

/* From the top down, x^(m + k) becomes x^k times the tail. A small tail needs no reduction first. */
static void mul(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b) {
    const oef_multiword_field *own = MULTIWORD(F);
    const size_t m = (size_t)F->degree, w = wide_words(F);
    uint64_t sums[(2 * m - 1) * w];
    memset(sums, 0, sizeof sums);
    polynomial_product(F, sums, a, b, m);
    for (size_t k = m - 1; k--;) {
        const uint64_t *top = sums + (m + k) * w;
        if (own->has_small_tail) {
            EACH_TERM(i, own->tail_terms) add_scaled(sums + (k + i) * w, top, own->small_tail[i], w);
        } else {
            oef_limbs reduced;
            own->wide->reduce(&F->prime, reduced, top);
            add_terms(F, sums + k * w, reduced, own->tail, own->tail_terms);
        }
    }
    reduce_each(F, r, sums);
}

/* A flattened tower has one or two terms in the conjugate of each power of x. */
static void frobenius(const oef_field *F, oef_word *r, const oef_word *a, int power) {
    const oef_multiword_field *own = MULTIWORD(F);
    uint64_t sums[(size_t)F->degree * wide_words(F)];
    memset(sums, 0, sizeof sums);
    for (int j = 0, place = (power - 1) * F->degree; j < F->degree; j++, place++)
        add_terms(F, sums, a + j * F->prime.limbs, own->conjugates + place * F->words,
                  own->conjugate_terms[place]);
    reduce_each(F, r, sums);
}

#define EACH_COEFFICIENT(name, operation)                                                         \
    static void name(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b) {     \
        for (int i = 0; i < F->words; i += F->prime.limbs)                                        \
            F->prime.operation(&F->prime, r + i, a + i, b + i);                                   \
    }
EACH_COEFFICIENT(add_each, add) EACH_COEFFICIENT(sub_each, sub)

static unsigned terms_of(const oef_field *F, const oef_word *a) {
    unsigned terms = 0;
    for (int i = 0; i < F->degree; i++)
        terms |= (unsigned)!oef_words_are_zero(a + i * F->prime.limbs, F->prime.limbs) << i;
    return terms;
}

/* Whether each coefficient of the tail is near zero, so near that no folded sum grows too much. */
static bool find_small_tail(oef_field *F, const uint64_t *tail) {
    const int m = F->degree, n = F->prime.limbs;
    int64_t *small = MULTIWORD(F)->small_tail;
    for (int i = 0; i < m; i++) {
        oef_limbs opposite;
        F->prime.sub(&F->prime, opposite, F->zero, tail + i * n);
        if (oef_bit_length(tail + i * n, n) < 63)
            small[i] = (int64_t)tail[i * n];
        else if (oef_bit_length(opposite, n) < 63)
            small[i] = -(int64_t)opposite[0];
        else
            return false;
    }
    double added[2 * OEF_MULTIWORD_DEGREE] = {0}; /* to each sum, in units of a sum's first bound */
    for (int k = 2 * m - 2; k >= 0; k--) {
        if (1 + added[k] > MOST_GROWTH) return false;
        for (int i = 0; k >= m && i < m; i++)
            added[k - m + i] += (1 + added[k]) * (double)llabs(small[i]);
    }
    return true;
}

/* One power of x gives the first map, and that gives each of the others from the one before. */
static void tabulate_conjugates(oef_field *F) {
    oef_multiword_field *own = MULTIWORD(F);
    OEF_ELEMENT(F) x, image;
    oef_copy(F, x, F->zero);
    oef_copy_words(x + F->prime.limbs, F->one, F->prime.limbs);
    oef_pow(F, image, x, F->prime.p, (size_t)F->prime.bits);
    for (int place = 0; place < (F->degree - 1) * F->degree; place++) {
        oef_word *conjugate = own->conjugates + place * F->words;
        if (place >= F->degree)
            frobenius(F, conjugate, conjugate - F->degree * F->words, 1);
        else if (place)
            mul(F, conjugate, conjugate - F->words, image);
        else
            oef_copy(F, conjugate, F->one);
        own->conjugate_terms[place] = terms_of(F, conjugate);
    }
}

oef_status oef_set_up_extension(oef_field *F, const uint64_t *tail) {
    oef_multiword_field *own = MULTIWORD(F);
    F->add = add_each, F->sub = sub_each, F->mul = mul, F->frobenius = frobenius;
    own->tail_terms = terms_of(F, own->tail), own->has_small_tail = find_small_tail(F, tail);
    own->conjugates = malloc((size_t)((F->degree - 1) * F->degree * F->words) * sizeof(oef_word));
    if (!own->conjugates) return OEF_NO_MEMORY;
    tabulate_conjugates(F);
    return OEF_OK;
}
