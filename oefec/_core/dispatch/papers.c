/* The scalar code of the papers, on any CPU: an OEF has plain coefficients and reduces by 2^n = c. It
 * is there to compare algorithms, and comes after the portable set, so it is never the default. */
#include "field/multiword/multiword.h"
#include "field/word/word.h"

static bool is_present(void) { return true; }

static bool without_lanes(oef_field *F) { return (void)F, true; }

extern const oef_instruction_set oef_portable_set;

const oef_instruction_set oef_papers_set = {
    .name = "papers",
    .is_present = is_present,
    .fallback = &oef_portable_set,
    .word = oef_select_word_optimal,
    .word_blocks = without_lanes,
    .multiword = oef_select_multiword_optimal,
};
