#include "field/arrays.h"

#include <string.h>

#define LANES ((size_t)F->blocks->lanes)
#define SIZE ((size_t)F->blocks->words)

/* The type of a temporary for the coefficients of a block. It takes at most 8 kB. */
#define PLAIN_BLOCK __typeof__(uint64_t[LANES * (size_t)F->plain_words])

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

void oef_array_gather(const oef_field *F, oef_word *r, const oef_word *elements, size_t step,
                      size_t count) {
    OEF_ROUND_TO_NEAREST;
    for (size_t i = 0; i < count; i += LANES, r += SIZE)
        oef_gather(F, r, elements + i * step, step, count - i);
}

void oef_array_scatter(const oef_field *F, oef_word *elements, size_t step, size_t count,
                       const oef_word *a) {
    OEF_ROUND_TO_NEAREST;
    for (size_t i = 0; i < count; i += LANES, a += SIZE)
        oef_scatter(F, elements + i * step, step, count - i, a);
}

/* A block that is short, or has coefficients that must first be reduced. Then p has one word. */
static void encode_with_care(const oef_field *F, oef_word *r, const uint64_t *plain, bool is_signed,
                             size_t count) {
    const size_t m = (size_t)F->degree;
    PLAIN_BLOCK residues;
    for (size_t lane = 0; lane < LANES; lane++) {
        for (size_t i = 0; i < m; i++) {
            const uint64_t c = plain[least(lane, count - 1) * m + i];
            residues[lane * m + i] =
                is_signed && c >> 63 ? oef_sub_mod(0, -c % F->p, F->p) : c % F->p;
        }
    }
    F->blocks->encode(F, r, residues, false, 1);
}

void oef_array_encode(const oef_field *F, oef_word *r, const uint64_t *plain, bool is_signed,
                      size_t count) {
    const size_t step = LANES * (size_t)F->plain_words, whole = count / LANES;
    for (size_t i = 0; i * LANES < count; i++) {
        i += F->blocks->encode(F, r + i * SIZE, plain + i * step, is_signed, whole - i);
        if (i * LANES < count)
            encode_with_care(F, r + i * SIZE, plain + i * step, is_signed, count - i * LANES);
    }
}

void oef_array_decode(const oef_field *F, uint64_t *plain, const oef_word *a, size_t count) {
    const size_t words = (size_t)F->plain_words, whole = count / LANES, rest = count % LANES;
    F->blocks->decode(F, plain, a, whole);
    if (!rest) return;
    PLAIN_BLOCK last;
    F->blocks->decode(F, last, a + whole * SIZE, 1);
    memcpy(plain + whole * LANES * words, last, rest * words * sizeof *plain);
}

/* Within one block on each side. A lone item has a constant size, which spares a call a row. */
static void copy_lanes(const oef_field *F, char *r, const char *a, size_t count) {
    const size_t item = (size_t)F->blocks->lane_bytes, row = LANES * item, bytes = count * item;
    for (int j = F->blocks->rows; j--; r += row, a += row) {
        bytes == 2   ? memcpy(r, a, 2)
        : bytes == 4 ? memcpy(r, a, 4)
        : bytes == 8 ? memcpy(r, a, 8)
                     : memcpy(r, a, bytes);
    }
}

void oef_array_copy(const oef_field *F, oef_word *r, size_t to, const oef_word *a, size_t from,
                    size_t count) {
    const size_t item = (size_t)F->blocks->lane_bytes, last = LANES - 1;
    const int shift = __builtin_ctz((unsigned)F->blocks->lanes);
    for (size_t taken; count; count -= taken, to += taken, from += taken) {
        char *target = (char *)(r + (to >> shift) * SIZE) + (to & last) * item;
        const char *source = (const char *)(a + (from >> shift) * SIZE) + (from & last) * item;
        if (!((to | from) & last) && count > last) {
            taken = count & ~last;
            memcpy(target, source, (taken >> shift) * SIZE * sizeof *r);
        } else {
            taken = least(count, least(LANES - (to & last), LANES - (from & last)));
            copy_lanes(F, target, source, taken);
        }
    }
}

void oef_array_pad(const oef_field *F, oef_word *r, size_t count) {
    for (size_t i = count; i % LANES; i++) oef_array_copy(F, r, i, r, count - 1, 1);
}

void oef_array_zeros(const oef_field *F, uint8_t *flags, const oef_word *a, size_t count) {
    memset(flags, 0, count);
    for (size_t i = 0; i < count; i += LANES, a += SIZE)
        for (oef_lane_mask mask = F->blocks->zeros(F, a); mask; mask &= mask - 1)
            flags[least(i + (size_t)__builtin_ctz(mask), count - 1)] = 1;
}

void oef_invert_blocks(const oef_field *F, oef_word *r, const oef_word *a, size_t blocks) {
    if (!blocks) return;
    const size_t last = (blocks - 1) * SIZE;
    OEF_BLOCK(F) inverse;
    oef_copy_block(F, r, a);
    for (size_t i = SIZE; i <= last; i += SIZE)
        F->blocks->mul(F, r + i, r + i - SIZE, a + i, NULL, 1);
    oef_invert_block(F, inverse, r + last);
    for (size_t i = last; i; i -= SIZE) {
        F->blocks->mul(F, r + i, inverse, r + i - SIZE, NULL, 1);
        F->blocks->mul(F, inverse, inverse, a + i, NULL, 1);
    }
    oef_copy_block(F, r, inverse);
}
