/* Edwards' formulas over the fields of complex.h, with every operation inlined. A product there is so
 * short that its call would add a fifth. */
#include "field/multiword/complex.h"
#include "formula/template.h"

#ifdef __x86_64__
#define DEFINE(name, is_mersenne)                                                                 \
    DEFINE_COMPLEX(name, is_mersenne, true)                                                       \
    OEF_DEFINE_FORMULAS(static, name##_formulas, OEF_EDWARDS_FORMULAS, &oef_generic_formulas, , 4, \
                        name##_add, name##_sub, NULL, NULL, name##_mul, name##_square, NULL)
DEFINE(mersenne, true)
DEFINE(near_mersenne, false)

const oef_formulas *oef_complex_formulas_adx(const oef_field *F) {
    return MULTIWORD(F)->fold.c == 1 ? &mersenne_formulas : &near_mersenne_formulas;
}
#endif
