/* Taking one number from all m digits drops that multiple of the trace, which is added back along
 * with the columns. Mirrors `sum_columns` in oefec.methods.frobenius_digits. */
#ifndef OEF_TRACE_MULTIPLE_H
#define OEF_TRACE_MULTIPLE_H

#include "recode/recode.h"

/* A NAF of so many digits, which are 1 at the bits of `plus` and -1 at those of `minus`. */
typedef struct {
    oef_u128 plus, minus;
    int length;
} oef_trace_multiple;

/* That of the number nearest to zero which acts on the trace as `dropped` does. */
static inline oef_trace_multiple oef_owed_trace(const oef_ring *ring, oef_i128 dropped) {
    const oef_i128 order = oef_subfield_order(ring), owed = (dropped % order + order) % order;
    const bool negative = 2 * owed > order;
    const oef_u128 size = (oef_u128)(negative ? order - owed : owed);
    const oef_u128 up = (3 * size & ~size) >> 1, down = (size & ~(3 * size)) >> 1;
    return (oef_trace_multiple){negative ? down : up, negative ? up : down, oef_bit_length_128(up)};
}

static inline void oef_add_trace(oef_horner *sum, const oef_trace *trace,
                                 const oef_trace_multiple *owed, int column) {
    if (column < owed->length && (owed->plus | owed->minus) >> column & 1)
        oef_add_term(sum, trace->result, 0, owed->minus >> column & 1);
}

#endif
