/* AVX2 and FMA on x86-64, and with it BMI2 and ADX where the CPU has them. */
#include "field/binary/binary.h"
#include "field/multiword/multiword.h"
#include "forms/forms.h"

#ifdef __x86_64__
#include <cpuid.h>

static bool is_present(void) { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"); }

static bool select_word(oef_field *F) {
    return oef_select_avx2_spread_16(F) || oef_select_avx2_spread_32(F);
}

static bool select_blocks(oef_field *F) {
    return oef_select_avx2_blocks_16(F) || oef_select_avx2_blocks_reals(F) ||
           oef_select_avx2_blocks_32(F) || oef_select_avx2_blocks_64(F);
}

static bool select_multiword(oef_field *F) {
    unsigned eax, ebx, ecx, edx;
    return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && ebx & bit_BMI2 && ebx & bit_ADX &&
           oef_select_multiword_adx(F);
}

static bool select_binary(oef_field *F) {
    return __builtin_cpu_supports("pclmul") && oef_select_clmul_avx(F);
}
#else
static bool is_present(void) { return false; }
#endif

extern const oef_instruction_set oef_clmul_set;

const oef_instruction_set oef_avx2_set = {
    .name = "avx2",
    .is_present = is_present,
    .fallback = &oef_clmul_set,
#ifdef __x86_64__
    .word = select_word,
    .word_blocks = select_blocks,
    .multiword = select_multiword,
    .binary = select_binary,
    .binary_look_up = oef_select_look_up_avx2,
#endif
};
