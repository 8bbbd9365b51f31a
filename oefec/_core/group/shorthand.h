/* Shorthand for formulas that are written over the function table of a field named F. */
#ifndef OEF_FORMULAS_H
#define OEF_FORMULAS_H

#include "field/field.h"

#define ADD(r, a, b) F->add(F, r, a, b)
#define SUB(r, a, b) F->sub(F, r, a, b)
#define MUL(r, a, b) F->mul(F, r, a, b)
#define MUL2(r0, a0, b0, r1, a1, b1) F->mul_pair(F, r0, a0, b0, r1, a1, b1)
#define SQR(r, a) F->mul(F, r, a, a)
#define TWICE(r, a) F->add(F, r, a, a)
#define THRICE(r, a) oef_thrice(F, r, a)

static inline void oef_thrice(const oef_field *F, oef_word *r, const oef_word *a) {
    oef_element twice;
    TWICE(twice, a);
    ADD(r, twice, a);
}

#endif
