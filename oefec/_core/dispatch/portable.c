/* Plain C, which has a kernel for every shape that a family takes. */
#include "field/binary/binary.h"
#include "field/multiword/multiword.h"
#include "forms/forms.h"

static bool is_present(void) { return true; }

/* Any other field keeps its blocks of one lane. */
static bool select_blocks(oef_field *F) { return oef_select_portable_blocks_reals(F), true; }

const oef_instruction_set oef_portable_set = {
    .name = "portable",
    .is_present = is_present,
    .word = oef_select_word_portable,
    .word_blocks = select_blocks,
    .multiword = oef_select_multiword_portable,
    .binary = oef_select_comb,
    .binary_look_up = oef_select_look_up_portable,
};
