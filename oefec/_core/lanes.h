/* Single lanes of an element, whatever their width. Narrow lanes exist only on x86-64. */
#ifndef OEF_LANES_H
#define OEF_LANES_H

#include "field.h"

static inline uint64_t oef_get_lane(const oef_field *F, const oef_word *a, int lane) {
    int bit = lane * F->lane_bits;
    return a[bit / 64] >> bit % 64 & UINT64_MAX >> (64 - F->lane_bits);
}

/* The lane must be zero beforehand. */
static inline void oef_set_lane(const oef_field *F, oef_word *r, int lane, uint64_t value) {
    int bit = lane * F->lane_bits;
    r[bit / 64] |= value << bit % 64;
}

#endif
