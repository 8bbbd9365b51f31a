/* Many independent sums of packed points, which are queued and then taken together in blocks. */
#ifndef OEF_SUMS_H
#define OEF_SUMS_H

#include "group/block_law.h"

#define OEF_MOST_SUMS 256

typedef struct {
    int count;
    oef_word *results[OEF_MOST_SUMS + OEF_MOST_LANES];
    const oef_word *left[OEF_MOST_SUMS + OEF_MOST_LANES], *right[OEF_MOST_SUMS + OEF_MOST_LANES];
} oef_sum_list;

typedef struct {
    const oef_curve *curve;
    oef_block_law law;
    oef_sum_list chords, tangents;
} oef_sums;

/* Call oef_sums_free afterwards, also on failure. */
oef_status oef_sums_init(oef_sums *, const oef_curve *);
void oef_sums_free(oef_sums *);

/* Finishes all that was asked for. Until then, a result may be written at any time, and must be no
 * other sum's operand. It may be an operand of its own sum. */
void oef_sums_flush(oef_sums *);

static inline void oef_sums_queue(oef_sums *sums, oef_sum_list *list, oef_word *r,
                                  const oef_word *P, const oef_word *Q) {
    const int i = list->count++;
    list->results[i] = r, list->left[i] = P, list->right[i] = Q;
    if (sums->chords.count + sums->tangents.count == OEF_MOST_SUMS) oef_sums_flush(sums);
}

/* r = P + Q, for any two points. */
static inline void oef_sums_add(oef_sums *sums, oef_word *r, const oef_word *P, const oef_word *Q) {
    oef_sums_queue(sums, &sums->chords, r, P, Q);
}

static inline void oef_sums_double(oef_sums *sums, oef_word *r, const oef_word *P) {
    oef_sums_queue(sums, &sums->tangents, r, P, P);
}

/* In each of `rows` tables of `length` packed points, which lie one after another and start with
 * some P, fills in 2 P, 3 P and so on. False if interrupted. */
bool oef_fill_multiples(oef_sums *, oef_word *tables, size_t rows, size_t length, oef_poll *);

#endif
