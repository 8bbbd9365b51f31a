/* Scalars rewritten in C, for the methods behind k * P and for a fixed base.
 *
 * What does not depend on the scalar (the trace, the table) is recorded once from the Python
 * method. The recoder lists the terms of the main loop, just as that method would add them. */
#ifndef OEF_RECODER_H
#define OEF_RECODER_H

#include "search/columns.h"
#include "group/program.h"
#include "recode/tau_naf.h"

/* Horner's rule, as in oefec.methods.horner: shift the sum so often, then add the term. A shift is
 * a doubling, or for the tau-NAF the Frobenius map. The list ends with shifts alone. */
typedef struct {
    uint32_t shifts;
    uint32_t entry; /* a register, a place in the table of a fixed base, or OEF_END */
    uint16_t rotation;
    bool negative;
} oef_term;

#define OEF_END UINT32_MAX

/* phi^rotation of a table entry, and the bits of a column that it covers. */
typedef struct {
    uint32_t bits, entry, rotation;
} oef_pattern;

/* Up to this degree the first pattern of every column is looked up rather than searched for. */
#define OEF_MEMO_DEGREE 13

typedef enum { OEF_NAF, OEF_TAU_NAF, OEF_CYCLIC_WINDOW, OEF_FIXED_BASE } oef_recoding;

typedef struct {
    oef_recoding kind;
    oef_program table;     /* from P in register 0 */
    const uint32_t *entry; /* the register of each entry afterwards */
    uint32_t registers;    /* those of the programs; the main loop has OEF_LOOP_REGISTERS more */

    int width;                   /* of a NAF, whose entry i is (2i + 1) P, or of a fixed base */
    const oef_tau_digit *alphas; /* for the tau-NAF, entry i is alphas[i] P */
    oef_ring ring;               /* for that, and for the cyclic window */

    /* For a fixed base: d 2^(w j) P for 0 < d <= 2^(w-1), packed, row j after row j - 1. The
     * scalar is shorter than all rows together. */
    const oef_word *multiples;

    /* The rest is the cyclic window's. */
    oef_program trace; /* leaves the trace of P in `trace_register`, which `table` keeps */
    uint32_t trace_register;
    /* For optimal covers, those of oef_all_covers and the patterns in its order. Otherwise NULL,
     * and the patterns in the order of the greedy cover, of which the last are the single bits. */
    char *covers;
    size_t cover_stride;
    const oef_pattern *patterns;
    uint16_t first_pattern[1 << OEF_MEMO_DEGREE];
} oef_recoder;

#define OEF_LOOP_REGISTERS 2

/* Completes a cyclic window recoder whose ring, patterns and covers are set. */
void oef_recoder_init_cyclic(oef_recoder *);

/* Room for the terms of any scalar of this size, and for the recoder's own notes behind them. */
size_t oef_term_capacity(const oef_recoder *, size_t bits);

/* Unless `trace_zero`, the cyclic window also adds the multiple of the trace that P needs.
 * Returns the number of terms, with the end. */
size_t oef_recode(const oef_recoder *, oef_term *terms, oef_scalar k, bool trace_zero);

/* The non-zero digits of the width-w NAF of |k|, among k.bits + 1 zeros, least significant first. */
void oef_naf(int16_t *digits, oef_scalar k, int width);

/* Digit j of |k| in base 2^width, in (-2^(width-1), 2^(width-1)]. *carry starts at 0. */
static inline int32_t oef_signed_window(oef_scalar k, size_t j, int width, uint32_t *carry) {
    const uint32_t window = oef_scalar_bits(k, j * (size_t)width, width) + *carry;
    *carry = window > UINT32_C(1) << (width - 1);
    return (int32_t)window - (int32_t)(*carry << width);
}

#endif
