/* Loops over single operations, so that they can be timed with no Python between them.
 * Each goes `rounds` times through `count` independent operands, and leaves the results in r. */
#ifndef OEF_TIMING_H
#define OEF_TIMING_H

#include "field.h"

typedef enum {
    OEF_TIME_ADD,
    OEF_TIME_SUB,
    OEF_TIME_MUL,
    OEF_TIME_SQR,
    OEF_TIME_MUL_PAIR, /* the pairs need an even count */
    OEF_TIME_SQR_PAIR,
    OEF_TIME_FROBENIUS,
    OEF_TIME_INV,      /* of non-zero a */
    OEF_TIME_INV_PAIR, /* two inverses from one inversion */
} oef_timed_operation;

/* Elements are `words` apart. */
void oef_repeat_field(const oef_field *, oef_timed_operation, oef_word *r, const oef_word *a,
                      const oef_word *b, size_t count, size_t rounds);

/* Inverses of non-zero residues. */
void oef_repeat_subfield_inverse(uint64_t p, uint64_t *r, const uint64_t *a, size_t count,
                                 size_t rounds);

#endif
