/* The sum of many multiples. Mirrors oefec.batches.sorting.
 *
 * Each scalar is cut into parts: itself alone, or its base-phi digits. Both methods end with one sum
 * for each bit of a part, and Horner's rule over those. The buckets, of which those sums are the
 * first, are affine and share inversions, or else are points of the law's coordinate system. */
#ifndef OEF_MULTISCALAR_H
#define OEF_MULTISCALAR_H

#include "multiply/buckets.h"
#include "recode/recode.h"

typedef struct {
    bool is_pippenger; /* else Straus's */
    int width;         /* of a window, or of the NAF: from 2 to 15, or to 8 */
    size_t bits;       /* that a part is expected to have; those of a longer one cost a sum each */
    const oef_ring *ring; /* NULL for whole scalars, which then have at most `bits` bits */
    bool trace_zero;      /* of every point, which saves a digit */
    bool in_system;       /* the buckets are registers of the machine */
} oef_multiscalar_shape;

typedef struct {
    oef_multiscalar_shape shape;
    oef_buckets buckets; /* one for each bit, and then Pippenger's for each window */
    oef_machine machine;
    size_t columns, windows;
    oef_word *tables; /* Straus's */
    int16_t *digits;
} oef_multiscalar;

/* Call oef_multiscalar_free afterwards, also on failure. */
oef_status oef_multiscalar_init(oef_multiscalar *, const oef_curve *, oef_law, oef_multiscalar_shape);
void oef_multiscalar_free(oef_multiscalar *);

/* Takes in these terms, whose points are packed. False if interrupted. */
bool oef_multiscalar_add(oef_multiscalar *, const oef_scalar *scalars, const oef_word *points,
                         size_t count, oef_poll *);

/* Leaves the sum in register 0 of its machine. False if interrupted. */
bool oef_multiscalar_finish(oef_multiscalar *, oef_poll *);

#endif
