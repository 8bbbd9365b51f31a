/* The interpreter and the generated formulas, as templates over a kernel's operations. */
#ifndef OEF_TEMPLATE_H
#define OEF_TEMPLATE_H

#include "formula/formula.h"

#define OEF_TEMPORARIES 10 /* as in oefec.formulas.programs.c_source */

/* What a formula is compiled with. */
typedef struct {
    int words;
    oef_binary *add, *sub;
    /* NULL, or a + b and a + p - b with no reduction. The product must then take one factor below
     * 2p, which is the headroom that the generator assumes. */
    oef_binary *lazy_add, *lazy_sub;
    oef_binary *mul; /* these three are all NULL for those of the function table */
    oef_unary *square;
    oef_paired *mul_pair;
} oef_inlined;

#define ADD(r, a, b) inlined.add(F, r, a, b)
#define SUB(r, a, b) inlined.sub(F, r, a, b)
#define ADD_LAZY(r, a, b) (inlined.lazy_add ? inlined.lazy_add : inlined.add)(F, r, a, b)
#define SUB_LAZY(r, a, b) (inlined.lazy_sub ? inlined.lazy_sub : inlined.sub)(F, r, a, b)
#define MUL(r, a, b) (inlined.mul ? inlined.mul : F->mul)(F, r, a, b)
#define SQR(r, a) (inlined.mul ? inlined.square : F->square)(F, r, a)
#define COPY(r, a) oef_copy_words(r, a, inlined.words)
#define GUARD(a) if (__builtin_expect(oef_words_are_zero(a, inlined.words), 0)) return false

/* A kernel that gains nothing from a pair keeps its own squaring. */
OEF_TEMPLATE void oef_two_products(const oef_field *F, const oef_inlined inlined, oef_word *r0,
                                   const oef_word *a0, const oef_word *b0, bool is_square0,
                                   oef_word *r1, const oef_word *a1, const oef_word *b1,
                                   bool is_square1) {
    if (inlined.mul ? inlined.mul_pair != NULL : F->mul_pair != oef_mul_in_turn) {
        (inlined.mul ? inlined.mul_pair : F->mul_pair)(F, r0, a0, b0, r1, a1, b1);
    } else {
        is_square0 ? SQR(r0, a0) : MUL(r0, a0, b0);
        is_square1 ? SQR(r1, a1) : MUL(r1, a1, b1);
    }
}

#define MUL_MUL(r, a, b, s, c, d) oef_two_products(F, inlined, r, a, b, false, s, c, d, false)
#define MUL_SQR(r, a, b, s, c) oef_two_products(F, inlined, r, a, b, false, s, c, c, true)
#define SQR_MUL(r, a, s, c, d) oef_two_products(F, inlined, r, a, a, true, s, c, d, false)
#define SQR_SQR(r, a, s, c) oef_two_products(F, inlined, r, a, a, true, s, c, c, true)
#define AT(elements, i) ((elements) + (i) * inlined.words)
#define T(i) temporaries[i]
#define UNUSED __attribute__((unused))
#define FORMULA(number)                                                                           \
    OEF_TEMPLATE bool oef_generated_##number(                                                     \
        const oef_field *F UNUSED, const oef_word *constants UNUSED, oef_word *r,                 \
        const oef_word *P, const oef_word *Q UNUSED, oef_word *const *temporaries UNUSED,         \
        const oef_inlined inlined)

#include "formula/generated.inc"

OEF_TEMPLATE bool oef_interpret(const oef_field *F, const oef_formula *f, oef_word *r,
                                const oef_word *P, const oef_word *Q, oef_word *frame,
                                const oef_inlined inlined) {
    oef_word *place = frame;
    for (int i = 0; i < f->sizes[0]; i++, place += inlined.words) COPY(place, AT(P, i));
    for (int i = 0; i < f->sizes[1]; i++, place += inlined.words) COPY(place, AT(Q, i));
    for (int i = 0; i < f->constant_count; i++) COPY(AT(place, i), AT(f->constants, i));
    for (const oef_field_step *step = f->steps;; step++) {
        oef_word *target = frame + step->target;
        const oef_word *a = frame + step->left, *b = frame + step->right;
        /* Tests in the order of frequency are predicted better than a jump through a table. */
        if (step->operation == OEF_STEP_ADD) {
            ADD(target, a, b);
        } else if (step->operation == OEF_STEP_SUB) {
            SUB(target, a, b);
        } else if (step->operation == OEF_STEP_PAIR) {
            step++;
            oef_two_products(F, inlined, target, a, b, a == b, frame + step->target,
                             frame + step->left, frame + step->right, step->left == step->right);
        } else if (step->operation == OEF_STEP_END) {
            break;
        } else if (step->operation == OEF_STEP_GUARD) {
            GUARD(a);
        } else if (step->operation == OEF_STEP_MUL) {
            MUL(target, a, b);
        } else if (step->operation == OEF_STEP_SQR) {
            SQR(target, a);
        } else {
            oef_invert(F, target, a);
        }
    }
    for (int i = 0; i < f->output_count; i++) COPY(AT(r, i), frame + f->outputs[i]);
    return true;
}

#undef ADD
#undef SUB
#undef ADD_LAZY
#undef SUB_LAZY
#undef MUL
#undef SQR
#undef COPY
#undef GUARD
#undef MUL_MUL
#undef MUL_SQR
#undef SQR_MUL
#undef SQR_SQR
#undef AT
#undef T
#undef UNUSED
#undef FORMULA

struct oef_formulas {
    oef_formula_run *interpreter, *generated[OEF_GENERATED];
    const oef_formulas *fallback; /* for the generated ones that are NULL here; or NULL */
};

extern const oef_formulas oef_generic_formulas; /* for odd p, with nothing inlined */
extern const oef_formulas oef_binary_formulas_4; /* for p = 2 and four words, with the sums inlined */

#define OEF_FORMULA_RUN(name, attributes)                                                         \
    attributes static bool name(const oef_field *F, const oef_formula *f, oef_word *r,            \
                                const oef_word *P, const oef_word *Q)

/* The temporaries are made here, where `words` may be a constant, and one by one, so that the
 * compiler can keep some of them in registers. */
#define OEF_DEFINE_GENERATED(number, name, attributes, words, ...)                                \
    OEF_FORMULA_RUN(name##_##number, attributes) {                                                \
        _Alignas(32) __typeof__(oef_word[words]) t0, t1, t2, t3, t4, t5, t6, t7, t8, t9;          \
        oef_word *const temporaries[OEF_TEMPORARIES] = {t0, t1, t2, t3, t4, t5, t6, t7, t8, t9};  \
        return oef_generated_##number(F, f->constants, r, P, Q, temporaries,                      \
                                      (oef_inlined){words, __VA_ARGS__});                         \
    }
#define OEF_LIST_GENERATED(number, name) [number] = name##_##number,

/* `list` is one of those in generated.inc. The last arguments are the members of oef_inlined. */
#define OEF_DEFINE_FORMULAS(linkage, name, list, fallback, attributes, words, ...)                \
    OEF_FORMULA_RUN(name##_interpreter, attributes) {                                             \
        _Alignas(32) oef_word frame[f->frame * (words)];                                          \
        return oef_interpret(F, f, r, P, Q, frame, (oef_inlined){words, __VA_ARGS__});            \
    }                                                                                             \
    list(OEF_DEFINE_GENERATED, name, attributes, words, __VA_ARGS__)                              \
    linkage const oef_formulas name = {name##_interpreter, {list(OEF_LIST_GENERATED, name)}, fallback};

/* For a kernel that inlines only its sums. */
#define OEF_DEFINE_WITH_SUMS(name, attributes, words, add, sub)                                   \
    OEF_DEFINE_FORMULAS(static, name, OEF_ODD_FORMULAS, NULL, attributes, words, add, sub, NULL,  \
                        NULL, NULL, NULL, NULL)

#endif
