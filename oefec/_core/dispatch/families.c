#include "dispatch/dispatch.h"
#include "field/binary/binary.h"
#include "field/multiword/multiword.h"
#include "field/word/word.h"

static const oef_family *const families[] = {&oef_word_family, &oef_multiword_family,
                                             &oef_quadratic_family, &oef_binary_family, NULL};

const oef_family *oef_family_for(bool is_binary, int limbs, int degree) {
    const oef_family *const *family = families;
    while (*family && !(*family)->takes(is_binary, limbs, degree)) family++;
    return *family;
}
