#include "field/binary/binary.h"

/* b_k = a^(2^k - 1) obeys b_(j+k) = b_j^(2^k) b_k, and 1/a is the square of b_(n-1). */
void oef_gf2_invert_in_subfield(const oef_field *F, oef_word *r, const oef_word *a, int degree) {
    oef_gf2_words b, shifted;
    const int count = degree - 1;
    oef_copy(F, b, a);
    for (int bit = 30 - __builtin_clz((unsigned)count | 1), held = 1; bit >= 0; bit--) {
        oef_frobenius(F, shifted, b, held);
        F->mul(F, b, b, shifted);
        held *= 2;
        if (count >> bit & 1) {
            F->square(F, b, b);
            F->mul(F, b, b, a);
            held++;
        }
    }
    F->square(F, r, b);
}

static void itoh_tsujii(const oef_field *F, oef_word *r, const oef_word *a) {
    oef_gf2_invert_in_subfield(F, r, a, F->degree);
}

/* The two others keep a b = u x^k and a c = v x^k modulo f, with k = 0 in Euclid's. Polynomials
 * have `words` words, which hold the n + 1 bits of f. */
typedef struct {
    oef_gf2_words remainder, cofactor;
    int length; /* the remainder's, in bits */
} row;

OEF_TEMPLATE void start(const oef_field *F, row *u, row *v, const oef_word *a, const int words) {
    *u = (row){.cofactor = {1}};
    *v = (row){.length = F->degree + 1};
    F->decode(F, u->remainder, a);
    oef_copy_words(v->remainder, GF2(F)->modulus, words);
    u->length = (int)oef_bit_length(u->remainder, words);
}

/* r += a x^shift, for shift < 64. */
OEF_TEMPLATE void add_shifted(uint64_t *r, const uint64_t *a, int shift, const int words) {
    OEF_UNROLL for (int i = 0; i < words; i++)
        r[i] ^= a[i] << shift | (i ? a[i - 1] >> 1 >> (63 - shift) : 0);
}

/* a /= x^shift, for 0 < shift < 64. */
OEF_TEMPLATE void shift_down(uint64_t *a, int shift, const int words) {
    OEF_UNROLL for (int i = 0; i < words; i++)
        a[i] = a[i] >> shift | (i < words - 1 ? a[i + 1] << (64 - shift) : 0);
}

static void add_far(uint64_t *r, const uint64_t *a, int shift, int words) {
    for (int i = shift / 64, j = 0; i < words; i++, j++)
        r[i] ^= a[j] << shift % 64 | (j ? a[j - 1] >> 1 >> (63 - shift % 64) : 0);
}

OEF_TEMPLATE void euclid(const oef_field *F, oef_word *r, const oef_word *a, const int words) {
    row rows[2], *u = rows, *v = rows + 1, *other;
    start(F, u, v, a, words);
    while (u->length > 1) {
        if (u->length < v->length) other = u, u = v, v = other;
        const int gap = u->length - v->length;
        if (gap < 64) {
            add_shifted(u->remainder, v->remainder, gap, words);
            add_shifted(u->cofactor, v->cofactor, gap, words);
        } else {
            add_far(u->remainder, v->remainder, gap, words);
            add_far(u->cofactor, v->cofactor, gap, words);
        }
        u->length = (int)oef_bit_length(u->remainder, words);
    }
    F->encode(F, r, u->cofactor);
}

/* b /= x^k modulo f, up to a word at a time: adding f times b / f mod x^bits clears those bits. */
static void divide_by_x(const oef_field *F, uint64_t *b, int k, int words) {
    const uint64_t *f = GF2(F)->modulus;
    uint64_t sum[OEF_GF2_MAX_WORDS + 2] = {0};
    oef_copy_words(sum, b, words);
    /* Below the second term of f, that quotient is just the low bits of b. */
    const int stride = __builtin_ctzll((f[0] ^ 1) | UINT64_C(1) << 63);
    for (int bits; k; k -= bits) {
        bits = k < stride ? k : stride;
        const uint64_t low = sum[0] & ((UINT64_C(1) << bits) - 1);
        for (int i = 0; i < words; i++) {
            for (uint64_t terms = f[i]; terms; terms &= terms - 1) {
                const oef_u128 multiple = (oef_u128)low * (terms & -terms);
                sum[i] ^= (uint64_t)multiple, sum[i + 1] ^= (uint64_t)(multiple >> 64);
            }
        }
        for (int i = 0; i <= words; i++)
            sum[i] = sum[i] >> bits | (i < words ? sum[i + 1] << (64 - bits) : 0);
    }
    oef_copy_words(b, sum, words);
}

/* Schroeppel, Orman, O'Malley and Spatscheck, "Fast key exchange with elliptic curve systems". Each
 * cofactor stays below x^(n+1). */
OEF_TEMPLATE void almost_inverse(const oef_field *F, oef_word *r, const oef_word *a,
                                 const int words) {
    row rows[2], *u = rows, *v = rows + 1, *other;
    start(F, u, v, a, words);
    int k = 0;
    for (;;) {
        while (!(u->remainder[0] & 1)) {
            const int zeros = __builtin_ctzll(u->remainder[0] | UINT64_C(1) << 63);
            shift_down(u->remainder, zeros, words);
            OEF_UNROLL for (int i = words - 1; i >= 0; i--)
                v->cofactor[i] = v->cofactor[i] << zeros |
                                 (i ? v->cofactor[i - 1] >> (64 - zeros) : 0);
            k += zeros, u->length -= zeros;
        }
        if (u->length == 1) break;
        if (u->length < v->length) other = u, u = v, v = other;
        add_shifted(u->remainder, v->remainder, 0, words);
        add_shifted(u->cofactor, v->cofactor, 0, words);
        u->length = (int)oef_bit_length(u->remainder, words);
    }
    divide_by_x(F, u->cofactor, k, words);
    F->encode(F, r, u->cofactor);
}

#define BY_WORDS(words) \
    case words: ALGORITHM(F, r, a, words); break;
#define DISPATCH                                                                                  \
    switch (F->degree / 64 + 1) { OEF_GF2_WORDS(BY_WORDS) BY_WORDS(OEF_GF2_MAX_WORDS + 1) }

#define ALGORITHM euclid
static void by_euclid(const oef_field *F, oef_word *r, const oef_word *a) { DISPATCH }
#undef ALGORITHM
#define ALGORITHM almost_inverse
static void by_almost_inverse(const oef_field *F, oef_word *r, const oef_word *a) { DISPATCH }

void oef_gf2_invert(const oef_field *F, oef_word *r, const oef_word *a,
                    oef_inverse_algorithm algorithm,
                    oef_subfield_algorithm subfield) {
    (void)subfield;
    (algorithm == OEF_EUCLID           ? by_euclid
     : algorithm == OEF_ALMOST_INVERSE ? by_almost_inverse
                                    : itoh_tsujii)(F, r, a);
}
