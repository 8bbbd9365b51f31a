#include "field/totals.h"

#define LANES ((size_t)F->blocks->lanes)
#define SIZE ((size_t)F->blocks->words)
#define RUN 8 /* blocks that are totalled side by side, so that no product waits for the last */

static void join_blocks(const oef_field *F, oef_total kind, oef_word *r, const oef_word *a,
                        size_t count) {
    kind == OEF_SUM ? F->blocks->add(F, r, r, a, count) : F->blocks->mul(F, r, r, a, NULL, count);
}

/* By the chain of Itoh and Tsujii. */
void oef_conjugate_total(const oef_field *F, oef_total kind, oef_word *r, const oef_word *a, int first,
                         int step, int count) {
    OEF_ROUND_TO_NEAREST;
    OEF_BLOCK(F) total, shifted;
    oef_block_frobenius(F, total, a, first);
    for (int bit = 30 - __builtin_clz((unsigned)count), held = 1; bit >= 0; bit--) {
        oef_block_frobenius(F, shifted, total, held * step);
        join_blocks(F, kind, total, shifted, 1);
        held *= 2;
        if (count >> bit & 1) {
            oef_block_frobenius(F, shifted, a, first + held++ * step);
            join_blocks(F, kind, total, shifted, 1);
        }
    }
    oef_copy_block(F, r, total);
}

void oef_binary_traces(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *mask,
                       size_t count) {
    for (; count--; r += F->words, a += F->words) {
        oef_word bits = 0;
        for (int i = 0; i < F->words; i++) bits ^= a[i] & mask[i];
        const oef_word trace = -(oef_word)__builtin_parityll(bits);
        for (int i = 0; i < F->words; i++) r[i] = F->one[i] & trace;
    }
}

/* Joins the first lanes of a block to the carry. Unless r is NULL, it takes each total on the way. */
static void join_lanes(const oef_field *F, oef_total kind, oef_word *r, oef_word *carry,
                       const oef_word *a, size_t count) {
    const size_t words = (size_t)F->words;
    OEF_SCATTERED(F) elements;
    const oef_word *last = carry;
    oef_scatter(F, elements, words, count, a);
    for (oef_word *e = elements; e < elements + count * words; last = e, e += words)
        (kind == OEF_SUM ? F->add : F->mul)(F, e, e, last);
    oef_copy(F, carry, last);
    if (r) oef_gather(F, r, elements, words, count);
}

void oef_array_total(const oef_field *F, oef_total kind, oef_word *r, const oef_word *a,
                     const oef_word *factors, size_t count) {
    OEF_ROUND_TO_NEAREST;
    const size_t whole = count / LANES, width = whole < RUN ? whole : RUN;
    _Alignas(64) oef_word totals[RUN * SIZE], products[RUN * SIZE]; /* at most 16 kB each */
    oef_copy(F, r, kind == OEF_SUM ? F->zero : F->one);
    for (size_t i = 0; i < width; i++) oef_gather(F, totals + i * SIZE, r, 0, 1);
    for (size_t i = 0; i < whole; i += RUN) {
        const size_t run = whole - i < RUN ? whole - i : RUN;
        if (factors) F->blocks->mul(F, products, a + i * SIZE, factors + i * SIZE, NULL, run);
        join_blocks(F, kind, totals, factors ? products : a + i * SIZE, run);
    }
    for (size_t i = 1; i < width; i++) join_blocks(F, kind, totals, totals + i * SIZE, 1);
    if (whole) join_lanes(F, kind, NULL, r, totals, LANES);
    if (!(count % LANES)) return;
    if (factors) F->blocks->mul(F, products, a + whole * SIZE, factors + whole * SIZE, NULL, 1);
    join_lanes(F, kind, NULL, r, factors ? products : a + whole * SIZE, count % LANES);
}

void oef_running_totals(const oef_field *F, oef_total kind, oef_word *r, oef_word *carry,
                        const oef_word *a, size_t count) {
    OEF_ROUND_TO_NEAREST;
    for (size_t i = 0; i < count; i += LANES, r += SIZE, a += SIZE)
        join_lanes(F, kind, r, carry, a, count - i < LANES ? count - i : LANES);
}
