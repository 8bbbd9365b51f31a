#include "field/tower.h"

#include <stdlib.h>
#include <string.h>

#include "field/blocks.h"

/* The table points to this as its family, which leaves the family's own struct as it was. */
typedef struct {
    oef_family family;
    const oef_family *own;
    oef_coefficient_kernel coefficients;
    const oef_field *flat, *prime;
    size_t matrix_words;
    oef_word matrices[]; /* rows of coefficients if `is_plain`, and else of elements of `prime` */
} tower;

static const tower *tower_of(const oef_field *F) { return (const tower *)F->family; }

static bool is_plain(const oef_field *F) {
    return F->p == 2 || (F->prime.limbs == 1 && !(F->p >> 63));
}

/* A product is below 2^126, so it can be added to any sum below 2^127. */
static void times_words(const oef_field *F, uint64_t *r, const uint64_t *a, const oef_word *entries) {
    for (int j = 0, m = F->degree; j < m; j++) {
        oef_u128 sum = 0;
        for (int i = 0; i < m; i++) {
            sum += (oef_u128)a[i] * entries[i * m + j];
            if (sum >> 127) sum %= F->p;
        }
        r[j] = (uint64_t)(sum % F->p);
    }
}

static void times_bits(const oef_field *F, uint64_t *r, const uint64_t *a, const oef_word *row) {
    for (int i = 0; i < F->degree; i++, row += F->plain_words) {
        const uint64_t mask = -(a[i / 64] >> i % 64 & 1);
        for (int j = 0; j < F->plain_words; j++) r[j] ^= row[j] & mask;
    }
}

static void times_matrix(const oef_field *F, uint64_t *r, const uint64_t *a, const oef_word *entry) {
    if (F->p == 2) {
        memset(r, 0, (size_t)F->plain_words * sizeof *r);
        times_bits(F, r, a, entry);
        return;
    }
    if (is_plain(F)) {
        times_words(F, r, a, entry);
        return;
    }
    const oef_field *P = tower_of(F)->prime;
    oef_word sums[F->degree][P->words];
    OEF_ELEMENT(P) factor, term;
    memset(sums, 0, sizeof sums);
    for (int i = 0; i < F->degree; i++) {
        P->encode(P, factor, a + i * P->plain_words);
        for (int j = 0; j < F->degree; j++, entry += P->words) {
            if (oef_is_zero(P, entry)) continue;
            P->mul(P, term, factor, entry);
            P->add(P, sums[j], sums[j], term);
        }
    }
    for (int j = 0; j < F->degree; j++) P->decode(P, r + j * P->plain_words, sums[j]);
}

static void encode(const oef_field *F, oef_word *r, const uint64_t *coefficients) {
    const tower *T = tower_of(F);
    uint64_t flat[F->plain_words];
    times_matrix(F, flat, coefficients, T->matrices);
    T->flat->encode(T->flat, r, flat);
}

static void decode(const oef_field *F, uint64_t *coefficients, const oef_word *a) {
    const tower *T = tower_of(F);
    uint64_t flat[F->plain_words];
    T->flat->decode(T->flat, flat, a);
    times_matrix(F, coefficients, flat, T->matrices + T->matrix_words);
}

/* A kernel of several lanes has its own coding, which knows only the flat basis. Its p is odd and
 * of one word. */
static size_t encode_blocks(const oef_field *F, oef_word *r, const uint64_t *plain, bool is_signed,
                            size_t count) {
    const tower *T = tower_of(F);
    const int m = F->degree, size = F->blocks->lanes * m;
    uint64_t flat[size];
    for (size_t done = 0; done < count; done++, r += F->blocks->words, plain += size) {
        if (!oef_are_residues(F, plain, is_signed, size)) return done;
        for (int i = 0; i < size; i += m) times_matrix(F, flat + i, plain + i, T->matrices);
        T->flat->blocks->encode(T->flat, r, flat, false, 1);
    }
    return count;
}

static void decode_blocks(const oef_field *F, uint64_t *plain, const oef_word *a, size_t count) {
    const tower *T = tower_of(F);
    const int m = F->degree, size = F->blocks->lanes * m;
    uint64_t flat[size];
    for (; count--; a += F->blocks->words, plain += size) {
        T->flat->blocks->decode(T->flat, flat, a, 1);
        for (int i = 0; i < size; i += m)
            times_matrix(F, plain + i, flat + i, T->matrices + T->matrix_words);
    }
}

/* The named algorithms read an element's flat coefficients, so the flat field runs them. */
static void invert(const oef_field *F, oef_word *r, const oef_word *a, oef_inverse_algorithm algorithm,
                   oef_subfield_algorithm subfield) {
    const oef_field *flat = tower_of(F)->flat;
    flat->invert(flat, r, a, algorithm, subfield);
}

static void multiply(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b,
                     oef_product_algorithm algorithm) {
    const oef_field *flat = tower_of(F)->flat;
    flat->coefficients->multiply(flat, r, a, b, algorithm);
}

static void release(oef_field *F) {
    tower *T = (tower *)F->family;
    if (T->own->release) T->own->release(F);
    free(T);
}

oef_status oef_make_tower(oef_field *F, const oef_field *flat, const oef_field *prime,
                          const uint64_t *matrices) {
    const size_t m = (size_t)F->degree;
    const size_t words = m * (is_plain(F) ? (size_t)F->plain_words : m * (size_t)prime->words);
    tower *T = malloc(sizeof *T + 2 * words * sizeof(oef_word));
    if (!T) return OEF_NO_MEMORY;
    T->own = F->family, T->flat = flat, T->prime = prime, T->matrix_words = words;
    T->family = *F->family, T->family.release = release;
    if (is_plain(F)) {
        memcpy(T->matrices, matrices, 2 * words * sizeof(oef_word));
    } else {
        for (size_t i = 0; i < 2 * m * m; i++)
            prime->encode(prime, T->matrices + i * (size_t)prime->words,
                          matrices + i * (size_t)prime->plain_words);
    }
    if (F->p != 2) {
        T->coefficients = *F->coefficients;
        T->coefficients.multiply = multiply, T->coefficients.invert = invert;
        F->coefficients = &T->coefficients;
    }
    F->family = &T->family, F->encode = encode, F->decode = decode, F->invert = invert;
    if (F->blocks->lanes > 1) F->blocks->encode = encode_blocks, F->blocks->decode = decode_blocks;
    return OEF_OK;
}
