/* Many independent affine sums, which share one inversion and, in blocks, the lanes of vectors.
 *
 * A packed point is x and then y, `2 * words` long. The curve's `infinity` is a pair that is no
 * point. */
#ifndef OEF_SUMS_H
#define OEF_SUMS_H

#include "group/group.h"
#include "simd/simd.h"

#define OEF_MOST_SUMS 256

typedef struct {
    int count;
    oef_word *results[OEF_MOST_SUMS + OEF_MOST_LANES];
    const oef_word *left[OEF_MOST_SUMS + OEF_MOST_LANES], *right[OEF_MOST_SUMS + OEF_MOST_LANES];
} oef_sum_list;

typedef struct {
    const oef_curve *curve;
    oef_block_kernel blocks;
    oef_sum_list chords, tangents;
    oef_word *scratch;
    void *memory;
} oef_sums;

/* Call oef_sums_free afterwards, also on failure. */
oef_status oef_sums_init(oef_sums *, const oef_curve *);
void oef_sums_free(oef_sums *);

/* Finishes all that was asked for. Until then, a result may be written at any time, and must be no
 * other sum's operand. It may be an operand of its own sum. */
void oef_sums_flush(oef_sums *);

/* For the inline functions below. */
void oef_sums_add_with_care(oef_sums *, oef_word *r, const oef_word *P, const oef_word *Q);

static inline bool oef_is_infinity(const oef_curve *E, const oef_word *P) {
    return *P == UINT64_MAX &&
           !__builtin_memcmp(P, E->infinity, 2 * (size_t)E->field->words * sizeof *P);
}

/* r is P, or apart from it. */
static inline void oef_copy_packed(const oef_curve *E, oef_word *r, const oef_word *P) {
    const int words = E->field->words;
    if (words == 4) {
        OEF_UNROLL for (int i = 0; i < 4; i++) ((oef_pair *)r)[i] = ((const oef_pair *)P)[i];
    } else {
        oef_copy_words(r, P, 2 * words);
    }
}

static inline void oef_sums_queue(oef_sums *sums, oef_sum_list *list, oef_word *r,
                                  const oef_word *P, const oef_word *Q) {
    const int i = list->count++;
    list->results[i] = r, list->left[i] = P, list->right[i] = Q;
    if (sums->chords.count + sums->tangents.count == OEF_MOST_SUMS) oef_sums_flush(sums);
}

/* r = P + Q, for any two points. One word nearly always shows that the sum is an ordinary one. */
static inline void oef_sums_add(oef_sums *sums, oef_word *r, const oef_word *P, const oef_word *Q) {
    if (*P == *Q || *P == UINT64_MAX || *Q == UINT64_MAX)
        oef_sums_add_with_care(sums, r, P, Q);
    else
        oef_sums_queue(sums, &sums->chords, r, P, Q);
}

static inline void oef_sums_double(oef_sums *sums, oef_word *r, const oef_word *P) {
    if (!sums->curve->is_short || *P == UINT64_MAX || !P[sums->curve->field->words])
        oef_sums_add_with_care(sums, r, P, P);
    else
        oef_sums_queue(sums, &sums->tangents, r, P, P);
}

/* r = phi^power P, negated if asked. r may be P. */
static inline void oef_conjugate_packed(const oef_curve *E, oef_word *r, const oef_word *P,
                                        int power, bool negative) {
    const int words = E->field->words;
    if (oef_is_infinity(E, P))
        oef_copy_packed(E, r, P);
    else
        oef_conjugate_affine(E, r, r + words, P, P + words, power, negative, OEF_BY_RULE);
}

void oef_unpack(const oef_curve *, oef_point *r, const oef_word *P);
/* P is not projective. */
void oef_pack(const oef_curve *, oef_word *r, const oef_point *P);

/* In each of `rows` tables of `length` packed points, which lie one after another and start with
 * some P, fills in 2 P, 3 P and so on. False if interrupted. */
bool oef_fill_multiples(oef_sums *, oef_word *tables, size_t rows, size_t length, oef_poll *);

#endif
