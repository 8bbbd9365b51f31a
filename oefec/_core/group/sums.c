/* The chord and tangent law of oefec.formulas.affine on blocks, with Montgomery's trick across them:
 * 5M + S for a sum on a short equation, and 5M + 2S for a double. */
#include "group/sums.h"

#include <stdlib.h>

/* What is kept of each block between the two passes; and the blocks that precede all those. */
enum { X, Y, BOTH_X, NUMERATOR, DENOMINATOR, KEPT };
enum { A1, A2, A3, A4, PRODUCT, T, U, SHARED_BLOCKS };

static void gather_one(const oef_field *F, oef_word *block, const oef_word *const *source, int at) {
    oef_copy(F, block, *source + at);
}

static void scatter_one(const oef_field *F, oef_word *const *target, int at, const oef_word *block) {
    oef_copy(F, *target + at, block);
}

static size_t block_words(const oef_sums *sums) {
    return (size_t)(sums->blocks.lanes * sums->curve->field->words);
}

oef_status oef_sums_init(oef_sums *sums, const oef_curve *E) {
    const oef_field *F = E->field;
    const oef_block_kernel single = {1, F->add, F->sub, F->mul, F->square, gather_one, scatter_one};
    sums->curve = E, sums->blocks = F->blocks.lanes ? F->blocks : single;
    sums->chords.count = sums->tangents.count = 0;
    const size_t size = block_words(sums), blocks = OEF_MOST_SUMS / (size_t)sums->blocks.lanes + 2;
    const size_t bytes = (SHARED_BLOCKS + KEPT * blocks) * size * sizeof(oef_word) + 64;
    /* Only whole blocks have rows of padding, which must be zero. */
    if (!(sums->memory = F->blocks.lanes ? calloc(1, bytes) : malloc(bytes))) return OEF_NO_MEMORY;
    sums->scratch = oef_align(sums->memory, 64);
    const oef_word *constants[] = {E->a1, E->a2, E->a3, E->a4}, *same[OEF_MOST_LANES];
    for (size_t c = A1; c <= A4; c++) {
        for (int i = 0; i < OEF_MOST_LANES; i++) same[i] = constants[c];
        sums->blocks.gather(F, sums->scratch + c * size, same, 0);
    }
    return OEF_OK;
}

void oef_sums_free(oef_sums *sums) { free(sums->memory); }

void oef_sums_add_with_care(oef_sums *sums, oef_word *r, const oef_word *P, const oef_word *Q) {
    const oef_curve *E = sums->curve;
    const int words = E->field->words;
    if (oef_is_infinity(E, P) || oef_is_infinity(E, Q))
        oef_copy_packed(E, r, oef_is_infinity(E, P) ? Q : P);
    else if (!oef_equal(E->field, P, Q))
        oef_sums_queue(sums, &sums->chords, r, P, Q);
    else if (oef_are_opposite(E, P, P + words, Q + words))
        oef_copy_packed(E, r, E->infinity);
    else
        oef_sums_queue(sums, &sums->tangents, r, P, P);
}

#define SHARED(name) (sums->scratch + (name) * size)
#define OWN(name) (own + (name) * size)
#define ADD(r, a, b) sums->blocks.add(F, r, a, b)
#define SUB(r, a, b) sums->blocks.sub(F, r, a, b)
#define MUL(r, a, b) sums->blocks.mul(F, r, a, b)
#define SQR(r, a) sums->blocks.square(F, r, a)

/* r += c a, where c is a1 or a2. */
static void add_times(oef_sums *sums, oef_word *r, size_t c, const oef_word *a) {
    const oef_field *F = sums->curve->field;
    const size_t size = block_words(sums);
    if (c != A1 || !sums->curve->is_binary) MUL(SHARED(U), SHARED(c), a), a = SHARED(U);
    ADD(r, r, a);
}

static void find_slopes(oef_sums *sums, oef_word *own, const oef_sum_list *list, int first) {
    const oef_curve *E = sums->curve;
    const oef_field *F = E->field;
    const size_t size = block_words(sums);
    oef_word *numerator = OWN(NUMERATOR), *denominator = OWN(DENOMINATOR), *t = SHARED(T);
    sums->blocks.gather(F, OWN(X), list->left + first, 0);
    sums->blocks.gather(F, OWN(Y), list->left + first, F->words);
    if (list == &sums->chords) {
        sums->blocks.gather(F, t, list->right + first, 0);
        sums->blocks.gather(F, numerator, list->right + first, F->words);
        SUB(denominator, t, OWN(X));
        ADD(OWN(BOTH_X), t, OWN(X));
        SUB(numerator, numerator, OWN(Y));
        return;
    }
    SQR(t, OWN(X));
    ADD(OWN(BOTH_X), OWN(X), OWN(X));
    ADD(denominator, OWN(Y), OWN(Y));
    ADD(numerator, t, SHARED(A4));
    ADD(t, t, t);
    ADD(numerator, numerator, t);
    if (!E->is_short) { /* 2 a2 x - a1 y above, and a1 x + a3 below */
        if (!E->is_binary) add_times(sums, numerator, A2, OWN(BOTH_X));
        SUB(t, t, t);
        add_times(sums, t, A1, OWN(Y));
        SUB(numerator, numerator, t);
        add_times(sums, denominator, A1, OWN(X));
        ADD(denominator, denominator, SHARED(A3));
    }
}

static void finish(oef_sums *sums, oef_word *own, oef_word *const *results) {
    const oef_curve *E = sums->curve;
    const oef_field *F = E->field;
    const size_t size = block_words(sums);
    oef_word *slope = OWN(NUMERATOR), *x = SHARED(T);
    SQR(x, slope);
    if (!E->is_short) {
        add_times(sums, x, A1, slope);
        SUB(x, x, SHARED(A2));
    }
    SUB(x, x, OWN(BOTH_X));
    SUB(OWN(X), OWN(X), x);
    MUL(slope, slope, OWN(X));
    sums->blocks.scatter(F, results, 0, x);
    if (!E->is_short) {
        add_times(sums, OWN(Y), A1, x);
        ADD(OWN(Y), OWN(Y), SHARED(A3));
    }
    SUB(slope, slope, OWN(Y));
    sums->blocks.scatter(F, results, F->words, slope);
}

static void invert_block(oef_sums *sums, oef_word *block) {
    const oef_field *F = sums->curve->field;
    oef_word elements[2][block_words(sums)]; /* at most 40 kB */
    oef_word *places[2][OEF_MOST_LANES];
    for (int i = 0; i < sums->blocks.lanes; i++)
        for (int side = 0; side < 2; side++) places[side][i] = elements[side] + i * F->words;
    sums->blocks.scatter(F, places[0], 0, block);
    oef_invert_many(F, elements[1], elements[0], (size_t)sums->blocks.lanes);
    sums->blocks.gather(F, block, (const oef_word *const *)places[1], 0);
}

void oef_sums_flush(oef_sums *sums) {
    const oef_field *F = sums->curve->field;
    const size_t size = block_words(sums);
    const int lanes = sums->blocks.lanes;
    oef_sum_list *lists[] = {&sums->chords, &sums->tangents};
    oef_word *const start = SHARED(SHARED_BLOCKS), *const product = SHARED(PRODUCT), *own = start;

    /* Each numerator takes the product of the denominators before it. */
    for (int kind = 0; kind < 2; kind++) {
        oef_sum_list *list = lists[kind];
        for (int i = list->count; i % lanes; i = ++list->count) { /* the last sum fills its block */
            list->results[i] = list->results[i - 1];
            list->left[i] = list->left[i - 1], list->right[i] = list->right[i - 1];
        }
        for (int first = 0; first < list->count; first += lanes, own += KEPT * size) {
            find_slopes(sums, own, list, first);
            if (own == start) {
                oef_copy_words(product, OWN(DENOMINATOR), (int)size);
            } else {
                MUL(OWN(NUMERATOR), OWN(NUMERATOR), product);
                MUL(product, product, OWN(DENOMINATOR));
            }
        }
    }
    if (own != start) invert_block(sums, product);
    for (int kind = 2; kind--;) {
        for (oef_sum_list *list = lists[kind]; list->count;) {
            list->count -= lanes, own -= KEPT * size;
            MUL(OWN(NUMERATOR), OWN(NUMERATOR), product);
            if (own != start) MUL(product, product, OWN(DENOMINATOR));
            finish(sums, own, list->results + list->count);
        }
    }
}

void oef_unpack(const oef_curve *E, oef_point *r, const oef_word *P) {
    r->kind = oef_is_infinity(E, P) ? OEF_INFINITY : OEF_AFFINE;
    oef_copy_packed(E, r->elements, P);
}

void oef_pack(const oef_curve *E, oef_word *r, const oef_point *P) {
    OEF_CHECK(P->kind != OEF_PROJECTIVE);
    oef_copy_packed(E, r, P->kind == OEF_INFINITY ? E->infinity : P->elements);
}

bool oef_fill_multiples(oef_sums *sums, oef_word *tables, size_t rows, size_t length,
                        oef_poll *poll) {
    const size_t size = 2 * (size_t)sums->curve->field->words;
    for (size_t known = 1; known < length; known *= 2, oef_sums_flush(sums)) {
        for (oef_word *table = tables; table < tables + rows * length * size; table += length * size) {
            for (size_t i = 0; i < known && known + i < length; i++) {
                if (oef_should_stop(poll, 1, OEF_OPERATIONS_PER_POLL)) return false;
                oef_sums_add(sums, table + (known + i) * size, table + (known - 1) * size,
                             table + i * size);
            }
        }
    }
    return true;
}
