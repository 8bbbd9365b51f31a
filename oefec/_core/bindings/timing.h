/* Loops over single operations, so that they can be timed with no Python between them. */
#ifndef OEF_TIMING_H
#define OEF_TIMING_H

#include "field/field.h"

#define OEF_TIMED_OPERATIONS(X)                                                                   \
    X(OEF_TIME_ADD, "add")                                                                        \
    X(OEF_TIME_SUB, "sub")                                                                        \
    X(OEF_TIME_MUL, "mul")                                                                        \
    X(OEF_TIME_SQR, "sqr")                                                                        \
    X(OEF_TIME_MUL_PAIR, "mul_pair") /* the pairs need an even count */                           \
    X(OEF_TIME_SQR_PAIR, "sqr_pair")                                                              \
    X(OEF_TIME_FROBENIUS, "frobenius")                                                            \
    X(OEF_TIME_INV, "inv")             /* of non-zero a, as are the next two */                   \
    X(OEF_TIME_INV_PAIR, "inv_pair")   /* two inverses from one inversion */                      \
    X(OEF_TIME_INV_BY, "inv_by")       /* by the algorithm */                                        \
    X(OEF_TIME_QUADRUPLE, "quadruple") /* for p = 2 */
typedef enum { OEF_TIMED_OPERATIONS(OEF_AS_CONSTANT) } oef_timed_operation;
extern const oef_name oef_timed_operations[];

/* Goes `rounds` times through `count` independent operands, `words` apart, and leaves the results
 * in r. */
void oef_repeat_field(const oef_field *, oef_timed_operation, oef_inverse_algorithm, oef_word *r,
                      const oef_word *a, const oef_word *b, size_t count, size_t rounds);

/* Inverts `count` non-zero residues of odd p in place, by the field's choice. They are plain if p has
 * one word, and otherwise as the field stores its coefficients. */
void oef_repeat_subfield(const oef_field *, uint64_t *residues, size_t count);

#endif
