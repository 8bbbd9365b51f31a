/* The curve y^2 + a1 xy + a3 y = x^3 + a2 x^2 + a4 x + a6, and its points. */
#ifndef OEF_POINT_H
#define OEF_POINT_H

#include "field/field.h"

typedef struct {
    const oef_field *field;
    bool is_short;  /* a1 = a2 = a3 = 0 */
    bool is_binary; /* p = 2, a1 = 1 and a3 = a4 = 0 */
    int subfield_degree; /* the coefficients lie in GF(p^subfield_degree) */
    const oef_word *a1, *a2, *a3, *a4, *a6;
    const oef_word *infinity;        /* see packed.h; it starts with a word of ones */
    _Alignas(32) oef_word storage[]; /* of those six */
} oef_curve;

/* An affine point is (x, y). A projective one is finite, and is in the coordinate system of the law
 * that made it. */
typedef enum { OEF_INFINITY, OEF_AFFINE, OEF_PROJECTIVE } oef_point_kind;

/* Its elements lie one after another. A point has room for as many as its coordinate system asks
 * for, and at least two. */
typedef struct {
    oef_point_kind kind;
    /* Read only if the point is projective. Then it has just the two affine coordinates of its
     * system's own model, such as x and lambda. */
    bool on_model;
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

#endif
