/* Scalars rewritten in C, for the listed methods and for a fixed base.
 *
 * A recoder lists the terms of a method's main loop, just as the Python method would add them, or
 * writes the instructions if the method is not one loop of that kind. What does not depend on the
 * scalar, such as the table, can be recorded once from that method. Each recoder has a header here
 * with a type of its own, which begins with an oef_recoder, and multiply/ reads only that. A recoder
 * does not own what it points to, and threads may share one. */
#ifndef OEF_RECODE_H
#define OEF_RECODE_H

#include "recode/expansion.h"
#include "recode/writer.h"

/* Horner's rule, as in a method's main loop: shift the sum so often, then add the term. A shift is
 * a doubling, or the Frobenius map. The list ends with shifts alone. */
typedef struct {
    uint32_t shifts;
    uint32_t entry; /* a register, a place in the table of a fixed base, or OEF_END */
    uint16_t rotation;
    bool negative;
} oef_term;

#define OEF_END UINT32_MAX

/* A program that leaves the trace of P in a register, which the recoder's `table` keeps. */
typedef struct {
    oef_program program;
    uint32_t result;
} oef_trace;

typedef struct oef_recoder oef_recoder;
struct oef_recoder {
    /* Room for the terms of any scalar of this size, and for the recoder's own notes behind them. */
    size_t (*capacity)(const oef_recoder *, size_t bits);
    /* Writes the terms, and returns their number, with the end. If there is a `trace` and it is not
     * zero, they include the multiple of it that P needs. glv.h gives the flag another meaning. */
    size_t (*recode)(const oef_recoder *, oef_term *terms, oef_scalar k, bool trace_zero);
    /* In place of those two, for one point at a time: writes what follows the `table`, and returns
     * the value that is k P. */
    oef_value (*write)(const oef_recoder *, oef_writer *, oef_scalar k, bool trace_zero);

    /* The caller sets these three. */
    oef_program table;     /* from P in register 0 */
    const uint32_t *entry; /* the register of each entry afterwards */
    uint32_t registers;    /* those of the programs; the main loop has OEF_LOOP_REGISTERS more */

    uint32_t frobenius_order;  /* m if a shift is the Frobenius map, and 0 if it is a doubling */
    const oef_word *multiples; /* packed points, if the entries are these and P is not read */
    const oef_trace *trace;    /* if the terms depend on whether the trace is zero */
};

#define OEF_LOOP_REGISTERS 2

/* For the recoders: a list of terms in the making. */
typedef struct {
    oef_term *next;
    uint32_t shifts; /* owed to the sum so far */
} oef_horner;

static inline void oef_add_term(oef_horner *sum, uint32_t entry, uint32_t rotation, bool negative) {
    *sum->next++ = (oef_term){sum->shifts, entry, (uint16_t)rotation, negative};
    sum->shifts = 0;
}

/* The same if `is_wanted`, with no branch: the term is written, and then kept or not. */
static inline void oef_add_term_if(oef_horner *sum, bool is_wanted, uint32_t entry, bool negative) {
    *sum->next = (oef_term){sum->shifts, entry, 0, negative};
    sum->next += is_wanted;
    sum->shifts &= -(uint32_t)!is_wanted;
}

/* The same for several: keeps the first `count` of the terms that were written from `next` on, each
 * with no shifts. */
static inline void oef_keep_terms(oef_horner *sum, uint32_t count) {
    sum->next->shifts = sum->shifts;
    sum->next += count;
    sum->shifts &= -(uint32_t)!count;
}

/* Ends the list that starts at `terms`, and returns its length. */
static inline size_t oef_end_terms(oef_horner *sum, oef_term *terms) {
    oef_add_term(sum, OEF_END, 0, false);
    terms->shifts = 0; /* of nothing */
    return (size_t)(sum->next - terms);
}

#endif
