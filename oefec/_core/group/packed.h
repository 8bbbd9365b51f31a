/* A packed point is x and then y, `2 * words` long. The curve's `infinity` is a pair that is no point. */
#ifndef OEF_PACKED_H
#define OEF_PACKED_H

#include "group/group.h"
#include "simd/simd.h"

static inline bool oef_is_infinity(const oef_curve *E, const oef_word *P) {
    return *P == UINT64_MAX &&
           !__builtin_memcmp(P, E->infinity, 2 * (size_t)E->field->words * sizeof *P);
}

/* r is P, or apart from it. */
static inline void oef_copy_packed(const oef_curve *E, oef_word *r, const oef_word *P) {
    const int words = E->field->words;
    if (words == 4) {
        OEF_UNROLL for (int i = 0; i < 4; i++) ((oef_pair *)r)[i] = ((const oef_pair *)P)[i];
    } else {
        oef_copy_words(r, P, 2 * words);
    }
}

/* r = phi^power P, negated if asked. r may be P. */
static inline void oef_conjugate_packed(const oef_curve *E, oef_word *r, const oef_word *P,
                                        int power, bool negative) {
    const int words = E->field->words;
    if (oef_is_infinity(E, P))
        oef_copy_packed(E, r, P);
    else
        oef_conjugate_affine(E, r, r + words, P, P + words, power, negative, OEF_BY_RULE);
}

static inline void oef_unpack(const oef_curve *E, oef_point *r, const oef_word *P) {
    r->kind = oef_is_infinity(E, P) ? OEF_INFINITY : OEF_AFFINE;
    oef_copy_packed(E, r->elements, P);
}

/* P is not projective. */
static inline void oef_pack(const oef_curve *E, oef_word *r, const oef_point *P) {
    OEF_CHECK(P->kind != OEF_PROJECTIVE);
    oef_copy_packed(E, r, P->kind == OEF_INFINITY ? E->infinity : P->elements);
}

#endif
