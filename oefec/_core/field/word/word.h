/* Single lanes of an element, whatever their width. Narrow lanes exist only on x86-64. */
#ifndef OEF_LANES_H
#define OEF_LANES_H

#include "field/field.h"

typedef uint16_t __attribute__((may_alias)) oef_lane_16;
typedef uint32_t __attribute__((may_alias)) oef_lane_32;

static inline uint64_t oef_get_lane(const oef_field *F, const oef_word *a, int lane) {
    if (F->lane_bits == 16) return ((const oef_lane_16 *)a)[lane];
    return F->lane_bits == 32 ? ((const oef_lane_32 *)a)[lane] : a[lane];
}

static inline void oef_set_lane(const oef_field *F, oef_word *r, int lane, uint64_t value) {
    if (F->lane_bits == 16)
        ((oef_lane_16 *)r)[lane] = (uint16_t)value;
    else if (F->lane_bits == 32)
        ((oef_lane_32 *)r)[lane] = (uint32_t)value;
    else
        r[lane] = value;
}

#endif
