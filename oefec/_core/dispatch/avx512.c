/* AVX-512 on x86-64, with and without its fused integer products: IFMA for 52 bits, and VNNI for 16. */
#include "forms/forms.h"

#if defined(OEF_EMULATE)
#define CPU_HAS(feature) true
#elif defined(OEF_BUILDS_AVX512)
#define CPU_HAS(feature) __builtin_cpu_supports(feature)
#else
#define CPU_HAS(feature) false
#endif

static bool is_present(void) {
    return CPU_HAS("avx512f") && CPU_HAS("avx512bw") && CPU_HAS("avx512dq");
}

static bool has_ifma(void) {
    return is_present() && CPU_HAS("avx512ifma") && CPU_HAS("avx512vnni");
}

#ifdef OEF_BUILDS_AVX512
static bool select_blocks(oef_field *F) {
    return oef_select_avx512_blocks_16(F) || oef_select_avx512_blocks_reals(F) ||
           oef_select_avx512_blocks_32(F) || oef_select_avx512_blocks_64(F);
}

static bool select_fused_blocks(oef_field *F) {
    return oef_select_ifma_blocks_16(F) || oef_select_ifma_blocks_64(F);
}
#endif

extern const oef_instruction_set oef_avx2_set;

const oef_instruction_set oef_avx512_set = {
    .name = "avx512",
    .is_present = is_present,
    .fallback = &oef_avx2_set,
#ifdef OEF_BUILDS_AVX512
    .word_blocks = select_blocks,
#endif
};

const oef_instruction_set oef_ifma_set = {
    .name = "avx512-ifma",
    .is_present = has_ifma,
    .fallback = &oef_avx512_set,
#ifdef OEF_BUILDS_AVX512
    .word_blocks = select_fused_blocks,
#endif
};
