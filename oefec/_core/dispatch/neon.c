/* NEON, which every arm64 CPU has. */
#include "forms/forms.h"

#ifdef OEF_BUILDS_NEON
static bool is_present(void) { return true; }

static bool select_word(oef_field *F) {
    return oef_select_neon_spread_16(F) || oef_select_neon_spread_32(F);
}

static bool select_blocks(oef_field *F) {
    return oef_select_neon_blocks_16(F) || oef_select_neon_blocks_reals(F) ||
           oef_select_neon_blocks_32(F);
}
#else
static bool is_present(void) { return false; }
#endif

extern const oef_instruction_set oef_clmul_set;

const oef_instruction_set oef_neon_set = {
    .name = "neon",
    .is_present = is_present,
    .fallback = &oef_clmul_set,
#ifdef OEF_BUILDS_NEON
    .word = select_word,
    .word_blocks = select_blocks,
#endif
};
