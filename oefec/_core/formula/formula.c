/* The formulas for a kernel that compiles none of its own, and finding a field's. */
#include "formula/template.h"
#include "simd/simd.h"

const oef_name oef_field_steps[] = {OEF_FIELD_STEPS(OEF_AS_NAME){NULL, 0}};

OEF_DEFINE_FORMULAS(, oef_generic_formulas, OEF_ODD_FORMULAS, NULL, , F->words, F->add, F->sub, NULL,
                    NULL, NULL, NULL, NULL)

/* For p = 2 a call would cost more than the sum, and on the commonest lengths so would a loop. */
#define DEFINE_BINARY(linkage, name, length)                                                      \
    OEF_TEMPLATE void name##_sum(const oef_field *F, oef_word *r, const oef_word *a,              \
                                 const oef_word *b) {                                             \
        (void)F;                                                                                  \
        oef_xor(r, a, b, length);                                                                 \
    }                                                                                             \
    OEF_DEFINE_FORMULAS(linkage, name, OEF_BINARY_FORMULAS, NULL, , length, name##_sum,           \
                        name##_sum, NULL, NULL, F->mul, F->square, NULL)
DEFINE_BINARY(, oef_binary_formulas_4, 4)
DEFINE_BINARY(static, binary_any, F->words)

static const oef_formulas *formulas_of(const oef_field *F) {
    if (F->formulas) return F->formulas;
    if (F->p == 2) return F->words == 4 ? &oef_binary_formulas_4 : &binary_any;
    return &oef_generic_formulas;
}

oef_formula_run *oef_interpreter(const oef_field *F) { return formulas_of(F)->interpreter; }

oef_formula_run *oef_generated(const oef_field *F, uint64_t fingerprint) {
    static const uint64_t fingerprints[] = {OEF_FINGERPRINTS};
    for (const oef_formulas *formulas = formulas_of(F); formulas; formulas = formulas->fallback)
        for (int i = 0; i < OEF_GENERATED; i++)
            if (fingerprints[i] == fingerprint && formulas->generated[i]) return formulas->generated[i];
    return NULL;
}
