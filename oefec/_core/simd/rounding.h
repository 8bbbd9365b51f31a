/* The lanes of doubles are exact only if the CPU rounds to nearest. Another library in the process,
 * such as one for interval arithmetic, may have left the thread in another mode. So each job on
 * blocks or quads rounds to nearest while it runs, and then gives the thread its own mode back. */
#ifndef OEF_ROUNDING_H
#define OEF_ROUNDING_H

#include <fenv.h>
#include <stdbool.h>

typedef struct {
    bool was_directed;
    fenv_t saved; /* only if it was */
} oef_rounding;

/* By trial, because fegetround may read the x87 unit's mode and not that of the vectors. Doubles
 * from 2^52 are integers, and a directed mode rounds both sums to the same one. */
static inline bool oef_rounds_to_nearest(void) {
    const volatile double whole = 0x1p52;
    return whole + 0.25 != whole + 0.75;
}

static inline void oef_round_to_nearest(oef_rounding *outer) {
    outer->was_directed = !oef_rounds_to_nearest();
    if (outer->was_directed) fegetenv(&outer->saved), fesetround(FE_TONEAREST);
}

static inline void oef_restore_rounding(const oef_rounding *outer) {
    if (outer->was_directed) fesetenv(&outer->saved);
}

/* A statement that does both, for the rest of its scope. */
#define OEF_ROUND_TO_NEAREST                                                                      \
    oef_rounding outer_rounding __attribute__((cleanup(oef_restore_rounding)));                   \
    oef_round_to_nearest(&outer_rounding)

#endif
