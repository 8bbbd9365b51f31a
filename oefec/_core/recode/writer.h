/* Writes a program for one scalar, as oefec.plans.steps.Recorder writes a plan: an operation on the
 * point at infinity is left out, and a sum of one value with itself is a doubling.
 *
 * A value is the register that holds it, or OEF_NOTHING. Each operation is told where to put its
 * result, and returns the value. That is an operand if there was nothing to do, so the caller must
 * not overwrite a register that another value still stands for. */
#ifndef OEF_WRITER_H
#define OEF_WRITER_H

#include "group/program.h"

typedef uint32_t oef_value;
#define OEF_NOTHING UINT32_MAX

typedef struct {
    oef_program program;
    size_t capacity;
    oef_status status;         /* once memory has run out, the program is not to be run */
    oef_instruction room[512]; /* 10 kB, which spares most multiplications a malloc */
} oef_writer;

void oef_writer_init(oef_writer *);
void oef_writer_free(oef_writer *);
/* Makes room for one more instruction. */
void oef_writer_grow(oef_writer *);

static inline oef_value oef_write(oef_writer *w, oef_operation operation, uint32_t target,
                                  oef_value left, oef_value right, uint32_t argument) {
    if (w->program.length == w->capacity) oef_writer_grow(w);
    w->program.instructions[w->program.length++] =
        (oef_instruction){operation, target, left, right, argument};
    return target;
}

static inline oef_value oef_write_double(oef_writer *w, uint32_t target, oef_value P,
                                         uint32_t times) {
    return P == OEF_NOTHING || !times ? P : oef_write(w, OEF_DOUBLE, target, P, P, times);
}

static inline oef_value oef_write_add(oef_writer *w, uint32_t target, oef_value P, oef_value Q) {
    if (P == OEF_NOTHING || Q == OEF_NOTHING) return P == OEF_NOTHING ? Q : P;
    return P == Q ? oef_write_double(w, target, P, 1) : oef_write(w, OEF_ADD, target, P, Q, 0);
}

/* The power is below the order of phi. */
static inline oef_value oef_write_frobenius(oef_writer *w, uint32_t target, oef_value P,
                                            uint32_t power) {
    return P == OEF_NOTHING || !power ? P : oef_write(w, OEF_FROBENIUS, target, P, P, power);
}

/* A sum by Horner's rule, which is kept in the register `home`. */
typedef struct {
    oef_value total;
    uint32_t home, spare;     /* `spare` takes negated terms */
    uint32_t frobenius_order; /* m if a shift is the Frobenius map, and 0 if it is a doubling */
    uint32_t shifts;          /* owed to the total */
} oef_running_sum;

static inline oef_running_sum oef_begin_sum(uint32_t home, uint32_t spare, int frobenius_order) {
    return (oef_running_sum){OEF_NOTHING, home, spare, (uint32_t)frobenius_order, 0};
}

/* Takes the shifts that are owed, as one run, and returns the total. */
static inline oef_value oef_write_shifts(oef_writer *w, oef_running_sum *sum) {
    const uint32_t order = sum->frobenius_order, shifts = sum->shifts;
    sum->shifts = 0;
    return sum->total = order ? oef_write_frobenius(w, sum->home, sum->total, shifts % order)
                              : oef_write_double(w, sum->home, sum->total, shifts);
}

/* Shifts, and then adds a point that is not OEF_NOTHING. */
static inline void oef_write_term(oef_writer *w, oef_running_sum *sum, oef_value P, bool negative) {
    const bool is_first = oef_write_shifts(w, sum) == OEF_NOTHING;
    if (negative) P = oef_write(w, OEF_NEGATE, is_first ? sum->home : sum->spare, P, P, 0);
    sum->total = oef_write_add(w, sum->home, sum->total, P);
}

#endif
