/* Products row by row, in the two carry chains of x86-64's ADX. */
#include "field/multiword/multiword.h"

#ifdef __x86_64__
#define HAS_ADX true
#define SUFFIX "-adx"
#define COUNTS(X) X(2) X(3) X(4) X(5) X(6)
#define FORMS SPARSE_FORMS_TO_6
#include "field/multiword/kernels.inc"

bool oef_select_multiword_adx(oef_field *F) {
    if (F->prime.limbs > OEF_ADX_LIMBS) return false;
    select_kernel(F);
    if (MULTIWORD(F)->is_complex) F->formulas = oef_complex_formulas_adx(F);
    return true;
}
#endif
