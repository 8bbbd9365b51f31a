/* The projective laws of y^2 = x^3 + a x + b, as templates over the field's operations, so that a
 * kernel can inline its own. Products that do not depend on each other are issued as pairs. */
#ifndef OEF_LAWS_H
#define OEF_LAWS_H

#include "group/group.h"

typedef struct {
    oef_binary *add, *sub;
    int words;
    oef_binary *mul; /* both NULL for those of the function table */
    oef_paired *mul_pair;
} oef_inlined;

#define ADD(r, a, b) inlined.add(F, r, a, b)
#define SUB(r, a, b) inlined.sub(F, r, a, b)
#define MUL(r, a, b) (inlined.mul ? inlined.mul : F->mul)(F, r, a, b)
#define MUL2(r0, a0, b0, r1, a1, b1) \
    (inlined.mul ? inlined.mul_pair : F->mul_pair)(F, r0, a0, b0, r1, a1, b1)
#define COPY(r, a) oef_copy_words(r, a, inlined.words)
#define IS_ZERO(a) oef_words_are_zero(a, inlined.words)

#include "field/laws/jacobian.inc"
#include "field/laws/lim_hwang.inc"

#undef ADD
#undef SUB
#undef MUL
#undef MUL2
#undef COPY
#undef IS_ZERO

/* The last arguments of these fill in an oef_inlined. */
#define OEF_DEFINE_SUM(name, law, attributes, ...)                                                \
    attributes static void name##_##law##_add(const oef_curve *E, oef_point *r,                   \
                                              const oef_point *P, const oef_point *Q) {           \
        oef_##law##_add(E, r, P, Q, (oef_inlined){__VA_ARGS__});                                  \
    }
#define OEF_DEFINE_JACOBIAN(name, attributes, ...)                                                \
    OEF_DEFINE_SUM(name, jacobian, attributes, __VA_ARGS__)                                       \
    attributes static void name##_jacobian_twice(const oef_curve *E, oef_point *r,                \
                                                 const oef_point *P) {                            \
        oef_jacobian_twice(E, r, P, (oef_inlined){__VA_ARGS__});                                  \
    }
#define OEF_DEFINE_LIM_HWANG(name, attributes, ...)                                               \
    OEF_DEFINE_SUM(name, lim_hwang, attributes, __VA_ARGS__)                                      \
    attributes static void name##_lim_hwang_double(const oef_curve *E, oef_point *r,              \
                                                   const oef_point *P, uint32_t k, bool chained) { \
        oef_lim_hwang_double(E, r, P, k, chained, (oef_inlined){__VA_ARGS__});                    \
    }
#define OEF_LAWS(jacobian, lim_hwang)                                                             \
    {jacobian##_jacobian_add, jacobian##_jacobian_twice, lim_hwang##_lim_hwang_add,               \
     lim_hwang##_lim_hwang_double}
#define OEF_DEFINE_LAWS(linkage, name, ...)                                                       \
    OEF_DEFINE_JACOBIAN(name, __VA_ARGS__)                                                        \
    OEF_DEFINE_LIM_HWANG(name, __VA_ARGS__)                                                       \
    linkage const oef_laws name = OEF_LAWS(name, name);

#endif
