/* A fixed base, whose table leaves no doubling to do. */
#ifndef OEF_FIXED_BASE_H
#define OEF_FIXED_BASE_H

#include "recode/recode.h"

typedef struct {
    oef_recoder base;
    int width;
} oef_fixed_recoder;

/* `multiples` holds d 2^(w j) P for 0 < d <= 2^(w-1), packed, row j after row j - 1. Each scalar is
 * shorter than all rows together. */
void oef_fixed_recoder_init(oef_fixed_recoder *, int width, const oef_word *multiples);

/* Digit j of |k| in base 2^width, in (-2^(width-1), 2^(width-1)]. *carry starts at 0. */
static inline int32_t oef_signed_window(oef_scalar k, size_t j, int width, uint32_t *carry) {
    const uint32_t window = oef_scalar_bits(k, j * (size_t)width, width) + *carry;
    *carry = window > UINT32_C(1) << (width - 1);
    return (int32_t)window - (int32_t)(*carry << width);
}

#endif
