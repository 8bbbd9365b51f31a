/* Sums of points by bucket, with shared inversions.
 *
 * A point that finds its bucket full takes what is there out with it, and their sum comes back
 * later in the same way. So no two sums in flight touch one bucket, and a bucket that gets every
 * point is summed as a tree. */
#ifndef OEF_BUCKETS_H
#define OEF_BUCKETS_H

#include "group/sums.h"

typedef struct {
    oef_sums sums;
    size_t size;      /* of a packed point */
    oef_word *points; /* of each bucket, if it is full */
    bool *is_full;
    oef_word *pairs; /* in flight; the sum replaces the first */
    uint32_t bucket_of[OEF_MOST_SUMS];
    size_t in_flight;
    void *memory;
} oef_buckets;

/* Call oef_buckets_free afterwards, also on failure. */
oef_status oef_buckets_init(oef_buckets *, const oef_curve *, size_t count);
void oef_buckets_free(oef_buckets *);

/* Adds phi^power P, negated if asked. P may be the point of a bucket that nothing is added to. */
void oef_buckets_add(oef_buckets *, uint32_t bucket, const oef_word *P, int power, bool negative);

/* Until this is called, a bucket may lack some of what was added to it. */
void oef_buckets_settle(oef_buckets *);

static inline oef_word *oef_bucket(const oef_buckets *b, size_t bucket) {
    return b->points + bucket * b->size;
}

#endif
