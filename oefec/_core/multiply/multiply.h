/* Scalar multiplication wholly in C: of one point, or of many, in step or in turn. multiscalar.h has
 * the sum of many multiples.
 *
 * The loops here add up the terms that a recoder lists, or run the program that it writes, and do not
 * know which recoder it is. Each call is for one thread, allocates what it needs, and stops soon
 * after its poll asks it to. */
#ifndef OEF_MULTIPLY_H
#define OEF_MULTIPLY_H

#include "recode/recode.h"
#include "group/sums.h"

/* Replaces P in register 0 by the affine k P. If *trace_zero is false and the recoder has a
 * `trace`, this reports there whether that is zero. A fixed base does not read P. */
oef_status oef_multiply(const oef_recoder *, oef_machine *, oef_scalar k, bool *trace_zero);

/* results[i] = scalars[i] * points[i * stride], all packed, in affine coordinates. The stride is 1
 * or 0, and the results are apart from the points. The recoder is one that lists terms. Mirrors
 * oefec.batches.lockstep. */
#define OEF_MOST_IN_STEP 256
oef_status oef_multiply_many(const oef_recoder *, const oef_curve *, oef_word *results,
                             const oef_scalar *scalars, const oef_word *points, size_t stride,
                             size_t count, bool trace_zero, oef_poll *);

/* The same one after another, by any recoder, under the machine's law. They share the inversion that
 * ends them, for which the machine has `count` more registers than one multiplication needs. */
oef_status oef_multiply_in_turn(const oef_recoder *, oef_machine *, oef_word *results,
                                const oef_scalar *scalars, const oef_word *points, size_t stride,
                                size_t count, bool trace_zero);

/* Fills in the `multiples` of a fixed base, which is in register 0. */
oef_status oef_tabulate(oef_machine *, oef_word *multiples, size_t rows, int width);

#endif
