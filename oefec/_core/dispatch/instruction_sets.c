#include "dispatch/dispatch.h"

/* The best come first: OEFEC_CPU=auto takes the first that the CPU has. */
#define INSTRUCTION_SETS(X) \
    X(oef_ifma_set)         \
    X(oef_avx512_set)       \
    X(oef_avx2_set)         \
    X(oef_neon_set)         \
    X(oef_clmul_set)        \
    X(oef_portable_set)     \
    X(oef_papers_set)

#define DECLARE(set) extern const oef_instruction_set set;
INSTRUCTION_SETS(DECLARE)

#define ADDRESS(set) &set,
const oef_instruction_set *const oef_instruction_sets[] = {INSTRUCTION_SETS(ADDRESS) NULL};
