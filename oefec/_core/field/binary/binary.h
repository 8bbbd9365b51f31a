/* The family of fields GF(2^n) = GF(2)[x] / f, for any irreducible f = x^n + r and n <= 576. This
 * header is private to it.
 *
 * An element is its n bits, constant first, on W = ceil(n / 64) words and padded with zeros to an
 * even number of words, since the kernels move pairs. normal.c and quadratic.c store other bases.
 *
 * A kernel's selector reads `words` and `fold_words`. It sets kernel, mul, square and fourth_power
 * in the table, and `square` and `quadruple` here. products.inc does all that for any way of
 * multiplying two words. It may also offer a kernel for quadratic.c. A second selector sets
 * `look_up`. */
#ifndef OEF_BINARY_H
#define OEF_BINARY_H

#include "field/field.h"
#include "simd/simd.h"

#define OEF_GF2_MAX_WORDS 9
#define OEF_GF2_MAX_DEGREE (64 * OEF_GF2_MAX_WORDS)
#define OEF_GF2_WORDS(X) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9)

typedef uint64_t oef_gf2_words[OEF_GF2_MAX_WORDS + 1];

/* One word of the modulus: whole for a carry-less product, and in terms for shifts. */
typedef struct {
    oef_pair word;
    int weight;
    uint64_t powers[64]; /* of x, whose sum it is; then zeros */
} oef_gf2_sparse;

/* The tables of the powers of the Frobenius map. Threads share them, and add to them atomically. */
typedef struct {
    uint64_t *table[OEF_GF2_MAX_DEGREE];
    int squarings[OEF_GF2_MAX_DEGREE]; /* spent on each power while it had no table */
    size_t bytes;
} oef_gf2_tables;

typedef void oef_gf2_repeated(const oef_field *, uint64_t *r, const uint64_t *a, int times);

#define OEF_QUADRATIC_BASE 127 /* the degree of the field below that of quadratic.c */
typedef struct {
    const char *name;
    oef_binary *mul;
    oef_unary *square;
    oef_gf2_repeated *squares;
    const oef_formulas *formulas;
} oef_quadratic_kernel;

typedef struct {
    oef_field table;

    oef_gf2_repeated *square, *quadruple; /* a^(2^times) and a^(4^times), for times >= 1 */
    int words, spare;                     /* W, and s = 64 W - n */
    oef_gf2_words one, modulus;

    /* Reduction is modulo F = f x^s = x^(64 W) + r x^s, which ends on a word. */
    oef_gf2_words aligned; /* r x^s */
    oef_gf2_words barrett; /* x^(128 W) div F, without its leading term */
    int fold_words;        /* T, if r x^s fits T <= 2 words and T < W; else 0, for Barrett's */
    oef_gf2_sparse aligned_tail[2], tail[2]; /* r x^s and r, if T > 0 */
    oef_pair last_mask;                      /* the bits of the last pair that are in use */

    oef_gf2_tables *tables;
    /* r is the image of a under one of those tables. */
    void (*look_up)(const oef_field *, const oef_word *table, oef_word *r, const oef_word *a);

    const oef_quadratic_kernel *quadratic; /* or NULL */
    bool is_quadratic;                     /* whether the field has taken it */
    oef_word *from_powers, *to_powers; /* tables for `look_up` */
} oef_gf2;

/* The private struct of a field of this family. */
#define GF2(F) _Generic((F), const oef_field *: (const oef_gf2 *)(F), oef_field *: (oef_gf2 *)(F))

extern const oef_family oef_binary_family, oef_quadratic_family;

/* A table for `look_up` of any linear map, to be freed with free(); NULL if out of memory. The images
 * of the n bits are then added in order. */
oef_word *oef_gf2_new_table(const oef_field *);
void oef_gf2_add_image(const oef_field *, oef_word *table, int bit, const oef_word *image);

/* Makes the tables of the map that takes bit i to images[i], and of its inverse; false if out of
 * memory. The n images span all sums of some n bits, and are overwritten. Free both tables. */
bool oef_gf2_change_of_basis(const oef_field *, oef_word **there, oef_word **back,
                             oef_gf2_words *images);

/* For 0 < power < n. */
void oef_gf2_frobenius(const oef_field *, uint64_t *r, const uint64_t *a, int power,
                       oef_map_algorithm);

/* Mirrors oefec.fields.binary_inverses. */
void oef_gf2_invert(const oef_field *, uint64_t *r, const uint64_t *a, oef_inverse_algorithm,
                    oef_subfield_algorithm);

/* By the chain of Itoh and Tsujii, for an element of GF(2^degree). */
void oef_gf2_invert_in_subfield(const oef_field *, uint64_t *r, const uint64_t *a, int degree);

oef_selector oef_select_comb, oef_select_look_up_portable;
#if defined(__x86_64__) || defined(__aarch64__)
oef_selector oef_select_clmul; /* it needs PCLMULQDQ and SSSE3, or PMULL */
#endif
#ifdef __x86_64__
oef_selector oef_select_clmul_avx; /* it needs AVX too */
oef_selector oef_select_look_up_avx2;
#endif

#endif
