/* The point formulas that a field's kernel compiles again with its own sums, or also its products,
 * inlined. They are the projective laws of y^2 = x^3 + a x + b for odd p.
 *
 * They lie here, below group/, because the kernels include them. A coordinate system needs nothing
 * here unless a call for each field operation costs it too much. Products that do not depend on
 * each other are issued as pairs. */
#ifndef OEF_LAWS_H
#define OEF_LAWS_H

#include "field/laws/point.h"

struct oef_laws {
    oef_point_sum *jacobian_add, *lim_hwang_add;
    void (*jacobian_twice)(const oef_curve *, oef_point *r, const oef_point *P);
    /* If `chained`, a Z^4 is carried from each doubling to the next. */
    void (*lim_hwang_double)(const oef_curve *, oef_point *r, const oef_point *P, uint32_t k,
                             bool chained);
};

extern const oef_laws oef_generic_laws;

/* What a formula is compiled with. */
typedef struct {
    oef_word *temporaries[8];
    int words;
    oef_binary *add, *sub;
    oef_binary *mul; /* these three are all NULL for those of the function table */
    oef_unary *square;
    oef_paired *mul_pair;
} oef_inlined;

#define ADD(r, a, b) inlined.add(F, r, a, b)
#define SUB(r, a, b) inlined.sub(F, r, a, b)
#define MUL(r, a, b) (inlined.mul ? inlined.mul : F->mul)(F, r, a, b)
#define SQR(r, a) (inlined.mul ? inlined.square : F->square)(F, r, a)
#define MUL2(r0, a0, b0, r1, a1, b1) \
    (inlined.mul ? inlined.mul_pair : F->mul_pair)(F, r0, a0, b0, r1, a1, b1)
#define COPY(r, a) oef_copy_words(r, a, inlined.words)
#define IS_ZERO(a) oef_words_are_zero(a, inlined.words)
#define TEMPORARY(i) inlined.temporaries[i]
#define X(P) ((P)->elements)
#define Y(P) ((P)->elements + inlined.words)
#define Z(P) ((P)->elements + 2 * inlined.words)
#define ZZ(P) ((P)->elements + 3 * inlined.words)

#include "field/laws/jacobian.inc"
#include "field/laws/lim_hwang.inc"

#undef ADD
#undef SUB
#undef MUL
#undef SQR
#undef MUL2
#undef COPY
#undef IS_ZERO
#undef TEMPORARY
#undef X
#undef Y
#undef Z
#undef ZZ

/* Declares `inlined`. The temporaries are made here, where `words` may be a constant, and one by
 * one, so that the compiler can keep some of them in registers. */
#define OEF_INLINE(add, sub, words, mul, square, mul_pair)                                        \
    _Alignas(32) __typeof__(oef_word[words]) t0, t1, t2, t3, t4, t5, t6, t7;                      \
    const oef_inlined inlined = {                                                                 \
        {t0, t1, t2, t3, t4, t5, t6, t7}, words, add, sub, mul, square, mul_pair}

/* The last arguments of these are those of OEF_INLINE. */
#define OEF_DEFINE_SUM(name, law, attributes, ...)                                                \
    attributes static void name##_##law##_add(const oef_curve *E, oef_point *r,                   \
                                              const oef_point *P, const oef_point *Q) {           \
        OEF_INLINE(__VA_ARGS__);                                                                  \
        oef_##law##_add(E, r, P, Q, inlined);                                                     \
    }
#define OEF_DEFINE_JACOBIAN(name, attributes, ...)                                                \
    OEF_DEFINE_SUM(name, jacobian, attributes, __VA_ARGS__)                                       \
    attributes static void name##_jacobian_twice(const oef_curve *E, oef_point *r,                \
                                                 const oef_point *P) {                            \
        OEF_INLINE(__VA_ARGS__);                                                                  \
        oef_jacobian_twice(E, r, P, inlined);                                                     \
    }
#define OEF_DEFINE_LIM_HWANG(name, attributes, ...)                                               \
    OEF_DEFINE_SUM(name, lim_hwang, attributes, __VA_ARGS__)                                      \
    attributes static void name##_lim_hwang_double(const oef_curve *E, oef_point *r,              \
                                                   const oef_point *P, uint32_t k, bool chained) { \
        OEF_INLINE(__VA_ARGS__);                                                                  \
        oef_lim_hwang_double(E, r, P, k, chained, inlined);                                       \
    }
#define OEF_LAWS(jacobian, lim_hwang)                                                             \
    {jacobian##_jacobian_add, lim_hwang##_lim_hwang_add, jacobian##_jacobian_twice,               \
     lim_hwang##_lim_hwang_double}
#define OEF_DEFINE_LAWS(linkage, name, ...)                                                       \
    OEF_DEFINE_JACOBIAN(name, __VA_ARGS__)                                                        \
    OEF_DEFINE_LIM_HWANG(name, __VA_ARGS__)                                                       \
    linkage const oef_laws name = OEF_LAWS(name, name);

#endif
