/* What a field keeps if it is GF(2^n) = GF(2)[x] / f, for any irreducible f = x^n + r and n <= 576.
 *
 * An element is its n bits, constant first, on W = ceil(n / 64) words and padded with zeros to an
 * even number of words, since the kernels move pairs. The contract of field.h holds. */
#ifndef OEF_GF2_H
#define OEF_GF2_H

#include "base/base.h"

#define OEF_GF2_MAX_WORDS 9
#define OEF_GF2_MAX_DEGREE (64 * OEF_GF2_MAX_WORDS)
#define OEF_GF2_WORDS(X) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9)

typedef struct oef_field oef_field;
typedef uint64_t oef_gf2_words[OEF_GF2_MAX_WORDS + 1];

/* Two words, low first, at any address of a word. */
typedef uint64_t oef_pair __attribute__((vector_size(16), aligned(8), may_alias));

/* How a^(2^power) is taken. Mirrors oefec.fields.binary. */
typedef enum { OEF_BY_RULE, OEF_BY_SQUARING, OEF_BY_QUADRUPLING, OEF_BY_TABLE } oef_map_method;

/* One word of the modulus: whole for a carry-less product, and in terms for shifts. */
typedef struct {
    oef_pair word;
    int weight;
    uint64_t powers[64]; /* of x, whose sum it is */
} oef_gf2_sparse;

/* The tables of the powers of the Frobenius map. Threads share them, and add to them atomically. */
typedef struct {
    uint64_t *table[OEF_GF2_MAX_DEGREE];
    int squarings[OEF_GF2_MAX_DEGREE]; /* spent on each power while it had no table */
    size_t bytes;
} oef_gf2_tables;

typedef void oef_gf2_repeated(const oef_field *, uint64_t *r, const uint64_t *a, int times);

typedef struct {
    oef_gf2_repeated *square, *quadruple; /* a^(2^times) and a^(4^times), for times >= 1 */
    int words, spare;                     /* W, and s = 64 W - n */
    oef_gf2_words modulus;

    /* Reduction is modulo F = f x^s = x^(64 W) + r x^s, which ends on a word. */
    oef_gf2_words aligned; /* r x^s */
    oef_gf2_words barrett; /* x^(128 W) div F, without its leading term */
    int fold_words;        /* T, if r x^s fits T <= 2 words and T < W; else 0, for Barrett's */
    oef_gf2_sparse aligned_tail[2], tail[2]; /* r x^s and r, if T > 0 */
    oef_pair last_mask;                      /* the bits of the last pair that are in use */

    oef_gf2_tables *tables;
    bool has_avx2; /* for looking up in them */
} oef_gf2;

/* x^n = tail, which has W words. `extensions` allows the CPU's carry-less product and AVX2. */
oef_status oef_gf2_init(oef_field *, int degree, const uint64_t *tail, bool extensions);
void oef_gf2_free(oef_field *);

/* For 0 < power < n. */
void oef_gf2_frobenius(const oef_field *, uint64_t *r, const uint64_t *a, int power,
                       oef_map_method);

/* Of a != 0. They mirror oefec.fields.binary_inverses. */
void oef_gf2_itoh_tsujii(const oef_field *, uint64_t *r, const uint64_t *a);
void oef_gf2_euclid(const oef_field *, uint64_t *r, const uint64_t *a);
void oef_gf2_almost_inverse(const oef_field *, uint64_t *r, const uint64_t *a);

/* For the kernels: each fills in the name, the product, `square` and `quadruple`. The second
 * returns false if the CPU has no carry-less product. */
void oef_gf2_select_portable(oef_field *);
bool oef_gf2_select_clmul(oef_field *);

static inline void oef_xor(uint64_t *r, const uint64_t *a, const uint64_t *b, int words) {
    for (int i = 0; i < words; i += 2)
        *(oef_pair *)(r + i) = *(const oef_pair *)(a + i) ^ *(const oef_pair *)(b + i);
}

#endif
