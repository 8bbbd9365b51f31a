/* a^(2^power) in GF(2^n). The map is linear, so a table can hold the image of each 4 bits of a. */
#include <stdlib.h>
#include <string.h>

#include "field/binary/binary.h"

/* The rule takes a table for a power once that has cost as much as building one, about 4n
 * squarings, and only while the field's tables stay within this size. */
#define MOST_TABLE_BYTES ((size_t)32 << 20)
#define LEAST_TABLE_POWER 4 /* a look-up takes about as long as 3 squarings */
#define LEAST_QUADRATIC_POWER 16 /* there squarings are quicker, and the conjugate is free */

/* A multiple of 4, so that a look-up can take 16 bits a turn. */
static int count_windows(const oef_field *F) { return (F->degree + 15) / 16 * 4; }

static size_t table_bytes(const oef_field *F) {
    return (size_t)(count_windows(F) * 16 * F->words) * sizeof(oef_word);
}

oef_word *oef_gf2_new_table(const oef_field *F) {
    oef_word *table = aligned_alloc(64, table_bytes(F)); /* so that an image lies in few cache lines */
    return table ? memset(table, 0, table_bytes(F)) : NULL;
}

void oef_gf2_add_image(const oef_field *F, oef_word *table, int i, const oef_word *image) {
    const int words = F->words;
    oef_word *row = table + i / 4 * 16 * words;
    for (int bit = 1 << i % 4, u = 0; u < bit; u++)
        oef_xor(row + (bit + u) * words, row + u * words, image, words);
}

static void fill_by_powers_of_x(const oef_field *F, oef_word *table, int power) {
    oef_gf2_words image_of_x = {2}, image = {1};
    GF2(F)->square(F, image_of_x, image_of_x, power);
    for (int i = 0; i < F->degree; i++, F->mul(F, image, image, image_of_x))
        oef_gf2_add_image(F, table, i, image);
}

/* For any basis. The images of bits that no element has are never read. */
static void fill_by_squaring(const oef_field *F, oef_word *table, int power) {
    for (int i = 0; i < 4 * count_windows(F); i++) {
        oef_gf2_words image = {0};
        image[i / 64] = UINT64_C(1) << i % 64;
        GF2(F)->square(F, image, image, power);
        oef_gf2_add_image(F, table, i, image);
    }
}

__attribute__((noinline)) static oef_word *new_table(const oef_field *F, int power) {
    oef_word *table = oef_gf2_new_table(F);
    if (!table) return NULL;
    (GF2(F)->is_quadratic ? fill_by_squaring : fill_by_powers_of_x)(F, table, power);
    oef_word *first = NULL;
    if (__atomic_compare_exchange_n(GF2(F)->tables->table + power, &first, table, false,
                                    __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) {
        __atomic_fetch_add(&GF2(F)->tables->bytes, table_bytes(F), __ATOMIC_RELAXED);
        return table;
    }
    free(table); /* another thread was quicker */
    return first;
}

/* NULL if squarings should do the work. */
static const oef_word *table_for(const oef_field *F, int power, bool insist) {
    oef_gf2_tables *tables = GF2(F)->tables;
    const oef_word *table = __atomic_load_n(tables->table + power, __ATOMIC_ACQUIRE);
    if (table) return table;
    bool pays = __atomic_load_n(&tables->bytes, __ATOMIC_RELAXED) < MOST_TABLE_BYTES &&
                __atomic_add_fetch(tables->squarings + power, power, __ATOMIC_RELAXED) >
                    4 * F->degree;
    return insist || pays ? new_table(F, power) : NULL;
}

/* Four words: one vector with AVX2, and two without. */
typedef uint64_t quad __attribute__((vector_size(32), aligned(8), may_alias));

OEF_TEMPLATE void look_up(const oef_word *row, oef_word *r, const oef_word *a, int windows,
                          const int words) {
    quad sums[2][2] = {{{0}}}; /* for even and for odd windows, so that two chains overlap */
    oef_pair rest = {0};
    for (int turn = 0; 4 * turn < windows; turn++) {
        const uint64_t bits = a[turn / 4] >> turn % 4 * 16;
        if (!a[turn / 4]) { /* as half the words are, in the subfield of quadratic.c */
            row += 4 * 16 * words;
            continue;
        }
        OEF_UNROLL for (int j = 0; j < 4; j++, row += 16 * words) {
            const oef_word *image = row + (bits >> 4 * j & 15) * (unsigned)words;
            OEF_UNROLL for (int i = 0; i < words / 4; i++)
                sums[j % 2][i] ^= ((const quad *)image)[i];
            if (words % 4) rest ^= *(const oef_pair *)(image + words - 2);
        }
    }
    OEF_UNROLL for (int i = 0; i < words / 4; i++) ((quad *)r)[i] = sums[0][i] ^ sums[1][i];
    if (words % 4) *(oef_pair *)(r + words - 2) = rest;
}

#define DEFINE_LOOK_UP(name, attributes)                                                          \
    attributes static void name(const oef_field *F, const oef_word *table, oef_word *r,           \
                                const oef_word *a) {                                              \
        switch (F->words) {                                                                       \
        case 2: look_up(table, r, a, count_windows(F), 2); break;                                 \
        case 4: look_up(table, r, a, count_windows(F), 4); break;                                 \
        case 6: look_up(table, r, a, count_windows(F), 6); break;                                 \
        case 8: look_up(table, r, a, count_windows(F), 8); break;                                 \
        default: look_up(table, r, a, count_windows(F), 10);                                      \
        }                                                                                         \
    }
DEFINE_LOOK_UP(look_up_plain, )
bool oef_select_look_up_portable(oef_field *F) { return GF2(F)->look_up = look_up_plain, true; }

#ifdef __x86_64__
DEFINE_LOOK_UP(look_up_avx2, __attribute__((target("avx2"))))
bool oef_select_look_up_avx2(oef_field *F) { return GF2(F)->look_up = look_up_avx2, true; }
#endif

void oef_gf2_frobenius(const oef_field *F, oef_word *r, const oef_word *a, int power,
                       oef_map_algorithm algorithm) {
    const oef_word *table = NULL;
    const bool is_long = GF2(F)->is_quadratic ? power % OEF_QUADRATIC_BASE >= LEAST_QUADRATIC_POWER
                                              : power >= LEAST_TABLE_POWER;
    if (algorithm == OEF_BY_TABLE || (algorithm == OEF_BY_RULE && is_long))
        table = table_for(F, power, algorithm == OEF_BY_TABLE);
    if (table) {
        GF2(F)->look_up(F, table, r, a);
    } else if (algorithm == OEF_BY_QUADRUPLING && power > 1) {
        GF2(F)->quadruple(F, r, a, power / 2);
        if (power % 2) F->square(F, r, r);
    } else {
        GF2(F)->square(F, r, a, power);
    }
}
