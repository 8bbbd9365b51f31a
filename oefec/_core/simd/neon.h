/* The vector interface on NEON, in pairs of registers. */
#ifndef OEF_NEON_H
#define OEF_NEON_H

#ifdef __aarch64__
#include <arm_neon.h>
#define VECTOR_SETTLE(v) __asm__("" : "+w"((v).halves[0]), "+w"((v).halves[1]))
#else
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/arm/neon.h>
#endif

#define VECTOR_NAME "neon"
#define REGISTER_BYTES 16
#define VECTOR
#define VECTOR_SPREADS
#include "simd/vector.h"

OEF_TEMPLATE uint16x8_t high_products(uint16x8_t a, uint16x8_t b) {
    return vuzp2q_u16((uint16x8_t)vmull_u16(vget_low_u16(a), vget_low_u16(b)),
                      (uint16x8_t)vmull_high_u16(a, b));
}

OEF_TEMPLATE int32x4_t paired_products(int16x8_t a, int16x8_t b) {
    return vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
}

INTRINSIC(min_16, uint16x8_t, vminq_u16)
INTRINSIC(min_32, uint32x4_t, vminq_u32)
INTRINSIC(mul_high_16, uint16x8_t, high_products)
INTRINSIC(mul_pairs_16, int16x8_t, paired_products)
OPERATION(mul_even_32, (vec a, vec b),
          vmull_u32(vmovn_u64(AS(uint64x2_t, a)), vmovn_u64(AS(uint64x2_t, b))))
OPERATION(merge_16, (vec even, vec odd),
          vbslq_u32(vdupq_n_u32(UINT16_MAX), AS(uint32x4_t, even), AS(uint32x4_t, odd)))
OPERATION(merge_32, (vec even, vec odd),
          vbslq_u64(vdupq_n_u64(UINT32_MAX), AS(uint64x2_t, even), AS(uint64x2_t, odd)))
OPERATION(odd_32, (vec a), vtrn2q_u32(AS(uint32x4_t, a), AS(uint32x4_t, a)))
OPERATION(swap_pairs_16, (vec a), vrev32q_u16(AS(uint16x8_t, a)))
OPERATION(mul_add_real, (vec a, vec b, vec c),
          vfmaq_f64(AS(float64x2_t, c), AS(float64x2_t, a), AS(float64x2_t, b)))

/* Lane i has the bytes from 4 i on. */
OPERATION(pick_32, (vec lanes, vec indices),
          vqtbl2q_u8(((uint8x16x2_t){{(uint8x16_t)lanes.halves[0], (uint8x16_t)lanes.halves[1]}}),
                     (uint8x16_t)(AS(lanes_32, indices) * 0x04040404u + 0x03020100u)))

VECTOR_TEMPLATE vec merge_halves(vec low, vec high) {
    return (vec){{low.halves[0], high.halves[1]}};
}

VECTOR_TEMPLATE vec with_first_32(vec lanes, vec first) {
    lanes_32 low = (lanes_32)lanes.halves[0];
    low[0] = ((lanes_32)first.halves[0])[0];
    return (vec){{(lanes_64)low, lanes.halves[1]}};
}

OEF_TEMPLATE uint8x16_t half_window(const vec *vectors, const int byte) {
    const uint8x16_t low = (uint8x16_t)vectors[byte / 32].halves[byte / 16 % 2];
    if (byte % 16 == 0) return low;
    const uint8x16_t high = (uint8x16_t)vectors[(byte + 16) / 32].halves[(byte / 16 + 1) % 2];
#define FROM(offset) case offset: return vextq_u8(low, high, offset);
    switch (byte % 16) { FROM(2) FROM(4) FROM(6) FROM(8) FROM(10) FROM(12) }
    return vextq_u8(low, high, 14);
}
OPERATION(window, (const vec *vectors, const int byte), half_window(vectors, byte + 16 * half))

#endif
