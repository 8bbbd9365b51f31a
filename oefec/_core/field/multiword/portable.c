/* Products in plain C, column by column. */
#include "field/multiword/templates.h"

#define DEFINE(n) DEFINE_PRODUCTS(dot, n) DEFINE_WIDE(n, false)
LIMB_COUNTS(DEFINE)

bool oef_select_multiword_portable(oef_field *F) {
#define ROW(n) PRODUCTS("multiword-" #n, dot, n)
    static const products by_limbs[] = {LIMB_COUNTS(ROW)};
    return use_products(F, by_limbs + F->prime.limbs);
}
