/* Products in plain C, column by column. */
#define HAS_ADX false
#define SUFFIX ""
#define COUNTS LIMB_COUNTS
#define FORMS SPARSE_FORMS
#include "field/multiword/kernels.inc"

bool oef_select_multiword_portable(oef_field *F) {
    select_kernel(F);
    return true;
}
