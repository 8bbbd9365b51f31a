#include "multiply/buckets.h"

#include <stdlib.h>

oef_status oef_buckets_init(oef_buckets *b, const oef_curve *E, size_t count) {
    b->size = 2 * (size_t)E->field->words, b->in_flight = 0;
    b->is_full = calloc(count, sizeof *b->is_full);
    b->memory = malloc((count + 2 * OEF_MOST_SUMS) * b->size * sizeof(oef_word) + 64);
    if (oef_sums_init(&b->sums, E) || !b->is_full || !b->memory) return OEF_NO_MEMORY;
    b->pairs = oef_align(b->memory, 64), b->points = b->pairs + 2 * OEF_MOST_SUMS * b->size;
    return OEF_OK;
}

void oef_buckets_free(oef_buckets *b) {
    oef_sums_free(&b->sums);
    free(b->is_full), free(b->memory);
}

/* Where a point for this bucket goes: into it, or next to the one that it held. */
static inline oef_word *make_way(oef_buckets *b, uint32_t bucket) {
    if ((b->is_full[bucket] ^= true)) return oef_bucket(b, bucket);
    oef_word *pair = b->pairs + 2 * b->size * b->in_flight;
    b->bucket_of[b->in_flight++] = bucket;
    oef_copy_packed(b->sums.curve, pair + b->size, oef_bucket(b, bucket));
    return pair;
}

static void land(oef_buckets *b) {
    const size_t count = b->in_flight, step = 2 * b->size;
    for (oef_word *pair = b->pairs; pair < b->pairs + count * step; pair += step)
        oef_sums_add(&b->sums, pair, pair, pair + b->size);
    oef_sums_flush(&b->sums);
    b->in_flight = 0;
    for (size_t i = 0; i < count; i++) /* a new pair is never further on than the one it takes up */
        oef_copy_packed(b->sums.curve, make_way(b, b->bucket_of[i]), b->pairs + i * step);
}

void oef_buckets_add(oef_buckets *b, uint32_t bucket, const oef_word *P, int power, bool negative) {
    oef_conjugate_packed(b->sums.curve, make_way(b, bucket), P, power, negative);
    while (b->in_flight == OEF_MOST_SUMS) land(b);
}

void oef_buckets_settle(oef_buckets *b) {
    while (b->in_flight) land(b);
}
