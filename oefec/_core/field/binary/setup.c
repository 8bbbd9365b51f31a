/* The constants and the function table of GF(2^n). See binary.h for the notation. */
#include <stdlib.h>
#include <string.h>

#include "field/binary/binary.h"

static void add(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b) {
    oef_xor(r, a, b, F->words);
}

static void encode(const oef_field *F, oef_word *r, const uint64_t *bits) {
    for (int i = 0; i < F->words; i++) r[i] = i < GF2(F)->words ? bits[i] : 0;
}

static void decode(const oef_field *F, uint64_t *bits, const oef_word *a) {
    oef_copy_words(bits, a, GF2(F)->words);
}

static void frobenius(const oef_field *F, oef_word *r, const oef_word *a, int power) {
    oef_gf2_frobenius(F, r, a, power, OEF_BY_RULE);
}

static void set_sparse(oef_gf2_sparse *r, uint64_t word) {
    r->word = (oef_pair){word, 0};
    for (; word; word &= word - 1) r->powers[r->weight++] = word & -word;
}

/* The long division of x^(128 W) by F, a bit at a time. */
static void find_barrett_constant(oef_gf2 *f) {
    oef_gf2_words rest;
    memcpy(rest, f->aligned, sizeof rest);
    for (int bit = 64 * f->words; bit--;) {
        const uint64_t top = rest[f->words - 1] >> 63;
        f->barrett[bit / 64] |= top << bit % 64;
        for (int i = f->words; i--;)
            rest[i] = (rest[i] << 1 | (i ? rest[i - 1] >> 63 : 0)) ^ (f->aligned[i] & -top);
    }
}

static oef_status set_up(oef_field *F, const uint64_t *tail, const oef_instruction_set *set) {
    const int degree = F->degree;
    oef_gf2 *f = GF2(F);
    const int W = f->words = (degree + 63) / 64, s = f->spare = 64 * W - degree;
    F->words = W + W % 2, F->plain_words = W, F->one = f->one, f->one[0] = 1;
    F->add = F->sub = add, F->invert = oef_gf2_invert, F->frobenius_by = oef_gf2_frobenius;
    F->encode = encode, F->decode = decode, F->frobenius = frobenius;

    memcpy(f->modulus, tail, (size_t)W * sizeof *tail);
    f->modulus[degree / 64] |= UINT64_C(1) << degree % 64;
    for (int i = 0; i < W; i++)
        f->aligned[i] = tail[i] << s | (i ? tail[i - 1] >> 1 >> (63 - s) : 0);
    find_barrett_constant(f);
    const int T = (int)(oef_bit_length(f->aligned, W) + 63) / 64;
    f->fold_words = T <= 2 && T < W ? T : 0;
    for (int t = 0; t < f->fold_words; t++) {
        set_sparse(f->aligned_tail + t, f->aligned[t]);
        set_sparse(f->tail + t, tail[t]);
    }
    f->last_mask = W % 2 ? (oef_pair){UINT64_MAX >> s, 0} : (oef_pair){UINT64_MAX, UINT64_MAX >> s};

    OEF_SELECT(F, set, binary);
    OEF_SELECT(F, set, binary_look_up);
    return (f->tables = calloc(1, sizeof *f->tables)) ? OEF_OK : OEF_NO_MEMORY;
}

static void release(oef_field *F) {
    for (int power = 0; GF2(F)->tables && power < F->degree; power++)
        free(GF2(F)->tables->table[power]);
    free(GF2(F)->tables);
}

static bool takes(bool is_binary, int limbs, int degree) {
    return (void)limbs, is_binary && degree <= OEF_GF2_MAX_DEGREE;
}

static bool is_reduced(const oef_field *F, const oef_word *a) {
    return oef_bit_length(a, F->words) <= (size_t)F->degree;
}

const oef_family oef_binary_family = {takes, sizeof(oef_gf2), set_up, release, is_reduced};
