/* What a point formula reads: the curve y^2 + a1 xy + a3 y = x^3 + a2 x^2 + a4 x + a6, and its
 * points. group/group.h has the functions on them. */
#ifndef OEF_POINT_H
#define OEF_POINT_H

#include "field/field.h"

typedef struct {
    const oef_field *field;
    bool is_short;  /* a1 = a2 = a3 = 0 */
    bool is_binary; /* p = 2, a1 = 1 and a3 = a4 = 0 */
    bool a6_is_one;
    enum { OEF_A2_GENERAL, OEF_A2_ZERO, OEF_A2_ONE } a2_shape;
    enum { OEF_A4_GENERAL, OEF_A4_ZERO, OEF_A4_MINUS_3 } a4_shape;
    int subfield_degree; /* the coefficients lie in GF(p^subfield_degree) */
    const oef_word *a1, *a2, *a3, *a4, *a6;
    const oef_word *infinity;        /* see group/sums.h; it starts with a word of ones */
    _Alignas(32) oef_word storage[]; /* of those six */
} oef_curve;

/* An affine point is (x, y). A projective one is finite, and is in the coordinate system of the law
 * that made it. */
typedef enum { OEF_INFINITY, OEF_AFFINE, OEF_PROJECTIVE } oef_point_kind;

/* Its elements lie one after another. A point has room for as many as its coordinate system asks
 * for, and at least two. Some may be a cache of values that follow from the others. */
typedef struct {
    oef_point_kind kind;
    bool has_cache; /* read only if the point is projective */
    _Alignas(32) oef_word elements[];
} oef_point;

/* The bytes from one point to the next. */
static inline size_t oef_point_size(const oef_field *F, int elements) {
    return sizeof(oef_point) + (size_t)(elements * F->words + 3) / 4 * 4 * sizeof(oef_word);
}

/* Declares a pointer to a temporary point with room for this many elements. */
#define OEF_POINT(F, name, elements)                                                   \
    _Alignas(32) oef_word name##_room[oef_point_size(F, elements) / sizeof(oef_word)]; \
    oef_point *const name = (oef_point *)name##_room

/* r = P + Q, and r = 2^k P for k >= 1. The operands are of any kind, and r may be one of them. */
typedef void oef_point_sum(const oef_curve *, oef_point *r, const oef_point *P, const oef_point *Q);
typedef void oef_point_doubling(const oef_curve *, oef_point *r, const oef_point *P, uint32_t k);

/* A projective P has this many coordinates. Its cache is not copied. r may be P. */
void oef_point_copy(const oef_curve *, oef_point *r, const oef_point *P, int coordinates);

/* Opens a projective sum: makes *Q the simpler operand. False if that is the point at infinity,
 * and the sum is in r already. */
OEF_TEMPLATE bool oef_order_operands(const oef_curve *E, oef_point *r, const oef_point **P,
                                     const oef_point **Q, int coordinates) {
    const oef_point *first = *P;
    if (first->kind < (*Q)->kind) *P = *Q, *Q = first;
    if ((*Q)->kind != OEF_INFINITY) return true;
    oef_point_copy(E, r, *P, coordinates);
    return false;
}

#endif
