/* Products row by row, in the two carry chains of x86-64's ADX. */
#include "field/multiword/templates.h"

#ifdef __x86_64__
#define ADX_COUNTS(X) X(2) X(3) X(4) X(5) X(6)
#define DEFINE(n) DEFINE_PRODUCTS(dot_adx, n) DEFINE_WIDE(n, true)
ADX_COUNTS(DEFINE)

bool oef_select_multiword_adx(oef_field *F) {
#define ROW(n) PRODUCTS("multiword-" #n "-adx", dot_adx, n)
    static const products by_limbs[] = {ADX_COUNTS(ROW)};
    return F->prime.limbs <= OEF_ADX_LIMBS && use_products(F, by_limbs + F->prime.limbs);
}
#endif
