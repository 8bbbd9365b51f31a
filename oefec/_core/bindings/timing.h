/* Loops over single operations, so that they can be timed with no Python between them. */
#ifndef OEF_TIMING_H
#define OEF_TIMING_H

#include "field/named/named.h"
#include "field/powers.h"

typedef enum {
    OEF_TIME_ADD,
    OEF_TIME_SUB,
    OEF_TIME_MUL,
    OEF_TIME_SQR,
    OEF_TIME_MUL_PAIR, /* the pairs need an even count */
    OEF_TIME_SQR_PAIR,
    OEF_TIME_FROBENIUS,
    OEF_TIME_INV,          /* of non-zero a, as are the next three */
    OEF_TIME_INV_PAIR,     /* two inverses from one inversion */
    OEF_TIME_INV_CONSTANT, /* of a in GF(p), for odd p */
    OEF_TIME_INV_BY,       /* by an oef_inverse_method */
    OEF_TIME_MUL_BY,       /* by an oef_product_method, for odd p */
    OEF_TIME_QUADRUPLE,    /* for p = 2 */
    OEF_TIME_BLOCK_ADD,    /* on whole blocks, of which the count is a multiple */
    OEF_TIME_BLOCK_MUL,
    OEF_TIME_BLOCK_SQR,
} oef_timed_operation;

/* Goes `rounds` times through `count` independent operands, `words` apart, and leaves the results
 * in r. */
void oef_repeat_field(const oef_field *, oef_timed_operation, int method, oef_word *r,
                      const oef_word *a, const oef_word *b, size_t count, size_t rounds);

#endif
