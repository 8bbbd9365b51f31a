/* The carry-less product: PCLMULQDQ on x86-64, and PMULL on arm64. */
#include "field/binary/binary.h"

#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

static bool is_present(void) {
#if defined(__x86_64__)
    return __builtin_cpu_supports("pclmul") && __builtin_cpu_supports("ssse3");
#elif defined(__aarch64__) && defined(__linux__)
    return getauxval(AT_HWCAP) & HWCAP_PMULL;
#elif defined(__aarch64__) && defined(__APPLE__)
    return true;
#else
    return false;
#endif
}

extern const oef_instruction_set oef_portable_set;

const oef_instruction_set oef_clmul_set = {
    .name = "clmul",
    .is_present = is_present,
    .fallback = &oef_portable_set,
#if defined(__x86_64__) || defined(__aarch64__)
    .binary = oef_select_clmul,
#endif
};
