#include "recode/fixed_base.h"

#include <stdlib.h>

static size_t capacity(const oef_recoder *recoder, size_t bits) {
    return bits / (size_t)((const oef_fixed_recoder *)recoder)->width + 3;
}

static size_t recode(const oef_recoder *recoder, oef_term *terms, oef_scalar k, bool trace_zero) {
    const int width = ((const oef_fixed_recoder *)recoder)->width;
    oef_horner sum = {terms, 0};
    uint32_t carry = 0;
    (void)trace_zero;
    for (uint32_t row = 0; row * (size_t)width <= k.bits; row++) {
        const int32_t digit = oef_signed_window(k, row, width, &carry);
        const uint32_t entry = (row << (width - 1)) + (uint32_t)abs(digit) - 1;
        if (digit) oef_add_term(&sum, entry, 0, (digit < 0) != k.negative);
    }
    return oef_end_terms(&sum, terms);
}

void oef_fixed_recoder_init(oef_fixed_recoder *recoder, int width, const oef_word *multiples) {
    const oef_recoder base = {.capacity = capacity, .recode = recode, .multiples = multiples};
    *recoder = (oef_fixed_recoder){base, width};
}
