/* Shorthand for formulas that are written over the function table of a field named F. */
#ifndef OEF_SHORTHAND_H
#define OEF_SHORTHAND_H

#include "field/field.h"

#define ADD(r, a, b) F->add(F, r, a, b)
#define SUB(r, a, b) F->sub(F, r, a, b)
#define MUL(r, a, b) F->mul(F, r, a, b)
#define MUL2(r0, a0, b0, r1, a1, b1) F->mul_pair(F, r0, a0, b0, r1, a1, b1)
#define SQR(r, a) F->square(F, r, a)
#define TWICE(r, a) F->add(F, r, a, a)
#define THRICE(r, a) oef_thrice(F, r, a)

#define COORDINATE(P, i) ((P)->elements + (i) * F->words)
#define X(P) COORDINATE(P, 0)
#define Y(P) COORDINATE(P, 1)
#define Z(P) COORDINATE(P, 2)

static inline void oef_thrice(const oef_field *F, oef_word *r, const oef_word *a) {
    OEF_ELEMENT(F) twice;
    TWICE(twice, a);
    ADD(r, twice, a);
}

#endif
