/* What is written once over a block kernel, and the kernel whose blocks are single elements. */
#include "field/blocks.h"

#include <stdlib.h>

void oef_gather(const oef_field *F, oef_word *r, const oef_word *elements, size_t step,
                size_t count) {
    const oef_word *sources[OEF_MOST_LANES] = {0};
    for (size_t i = 0; i < (size_t)F->blocks->lanes; i++)
        sources[i] = elements + (i < count ? i : count - 1) * step;
    F->blocks->gather(F, r, sources, 0);
}

void oef_scatter(const oef_field *F, oef_word *elements, size_t step, size_t count,
                 const oef_word *a) {
    OEF_ELEMENT(F) unwanted;
    oef_word *targets[OEF_MOST_LANES] = {0};
    for (size_t i = 0; i < (size_t)F->blocks->lanes; i++)
        targets[i] = i < count ? elements + i * step : unwanted;
    F->blocks->scatter(F, targets, 0, a);
}

void oef_invert_block(const oef_field *F, oef_word *r, const oef_word *a) {
    const size_t lanes = (size_t)F->blocks->lanes, words = (size_t)F->words;
    if (F->blocks->invert) {
        F->blocks->invert(F, r, a);
    } else {
        OEF_SCATTERED(F) elements, inverses;
        oef_scatter(F, elements, words, lanes, a);
        oef_invert_many(F, inverses, elements, lanes);
        oef_gather(F, r, inverses, words, lanes);
    }
}

void oef_block_frobenius(const oef_field *F, oef_word *r, const oef_word *a, int power) {
    const size_t lanes = (size_t)F->blocks->lanes, words = (size_t)F->words;
    if (!power) {
        oef_copy_block(F, r, a);
    } else if (F->blocks->frobenius) {
        F->blocks->frobenius(F, r, a, power);
    } else {
        OEF_SCATTERED(F) elements;
        oef_scatter(F, elements, words, lanes, a);
        for (oef_word *e = elements; e < elements + lanes * words; e += words)
            F->frobenius(F, e, e, power);
        oef_gather(F, r, elements, words, lanes);
    }
}

#define EACH_ELEMENT(at) for (size_t at = 0; at < count * (size_t)F->words; at += (size_t)F->words)

static void add(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b,
                size_t count) {
    EACH_ELEMENT(at) F->add(F, r + at, a + at, b + at);
}

static void sub(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b,
                size_t count) {
    EACH_ELEMENT(at) F->sub(F, r + at, a + at, b + at);
}

static void mul(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b,
                const oef_word *less, size_t count) {
    OEF_ELEMENT(F) product;
    EACH_ELEMENT(at) {
        F->mul(F, less ? product : r + at, a + at, b + at);
        if (less) F->sub(F, r + at, product, less);
    }
}

static void square(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *less) {
    OEF_ELEMENT(F) product;
    F->square(F, less ? product : r, a);
    if (less) F->sub(F, r, product, less);
}

static oef_lane_mask zeros(const oef_field *F, const oef_word *a) { return oef_is_zero(F, a); }

static oef_lane_mask chord(const oef_field *F, oef_word *slope, const oef_word *P,
                           const oef_word *Q) {
    oef_word *excess = slope + OEF_EXCESS * F->words, *run = slope + OEF_RUN * F->words;
    F->sub(F, run, Q, P);
    F->sub(F, slope + OEF_FALL * F->words, P + F->words, Q + F->words);
    F->add(F, excess, P, Q);
    F->add(F, excess, excess, P);
    return oef_is_zero(F, run);
}

static void choose(const oef_field *F, oef_word *r, oef_lane_mask mask, const oef_word *a,
                   const oef_word *b) {
    oef_copy(F, r, mask ? a : b);
}

static void gather(const oef_field *F, oef_word *r, const oef_word *const *sources, int offset) {
    oef_copy(F, r, *sources + offset);
}

static void scatter(const oef_field *F, oef_word *const *targets, int offset, const oef_word *a) {
    oef_copy(F, *targets + offset, a);
}

/* Only the word family's encoding needs its coefficients reduced. */
static size_t encode(const oef_field *F, oef_word *r, const uint64_t *plain, bool is_signed,
                     size_t count) {
    const int checked = F->p != 2 && F->prime.limbs == 1 ? F->degree : 0;
    for (size_t done = 0; done < count; done++, r += F->words, plain += F->plain_words) {
        if (!oef_are_residues(F, plain, is_signed, checked)) return done;
        F->encode(F, r, plain);
    }
    return count;
}

static void decode(const oef_field *F, uint64_t *plain, const oef_word *a, size_t count) {
    for (; count--; a += F->words, plain += F->plain_words) F->decode(F, plain, a);
}

oef_block_kernel *oef_new_single_lane(const oef_field *F) {
    oef_block_kernel *kernel = malloc(sizeof *kernel);
    if (kernel)
        *kernel = (oef_block_kernel){
            .name = F->kernel, .lanes = 1, .rows = 1, .lane_bytes = 8 * F->words, .words = F->words,
            .add = add, .sub = sub, .mul = mul, .square = square, .zeros = zeros, .select = choose,
            .gather = gather, .scatter = scatter, .encode = encode, .decode = decode,
            .chord = chord,
        };
    return kernel;
}
