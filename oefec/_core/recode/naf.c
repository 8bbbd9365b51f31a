#include "recode/naf.h"

#include <stdlib.h>

void oef_naf(int16_t *digits, oef_scalar k, int width) {
    uint32_t carry = 0;
    for (size_t i = 0; i <= k.bits;) {
        const uint32_t differing = oef_scalar_bits(k, i, 16) ^ (0xffff & -carry);
        i += (size_t)__builtin_ctz(differing | 0x10000);
        if (!differing) continue;
        const uint32_t window = oef_scalar_bits(k, i, width) + carry;
        carry = window >> (width - 1);
        digits[i] = (int16_t)((int)window - (int)(carry << width));
        i += (size_t)width;
    }
}

static size_t most_terms(const oef_naf_recoder *recoder, size_t bits) {
    return bits / (size_t)recoder->width + 3;
}

static size_t capacity(const oef_recoder *recoder, size_t bits) {
    const size_t for_digits = (bits + 1) * sizeof(int16_t) / sizeof(oef_term) + 1;
    return most_terms((const oef_naf_recoder *)recoder, bits) + for_digits;
}

int16_t *oef_naf_digits(const oef_naf_recoder *recoder, oef_term *terms, oef_scalar k) {
    return __builtin_memset(terms + most_terms(recoder, k.bits), 0, (k.bits + 1) * sizeof(int16_t));
}

size_t oef_naf_terms(const oef_naf_recoder *recoder, oef_term *terms, const int16_t *digits,
                     oef_scalar k) {
    const uint32_t *entries = recoder->base.entry;
    oef_horner sum = {terms, 0};
    for (size_t i = k.bits + 1; i--;) {
        const int digit = digits[i];
        sum.shifts++;
        oef_add_term_if(&sum, digit, entries[abs(digit) / 2], (digit < 0) != k.negative);
    }
    return oef_end_terms(&sum, terms);
}

static size_t recode(const oef_recoder *base, oef_term *terms, oef_scalar k, bool trace_zero) {
    const oef_naf_recoder *recoder = (const oef_naf_recoder *)base;
    int16_t *digits = oef_naf_digits(recoder, terms, k);
    (void)trace_zero;
    oef_naf(digits, k, recoder->width);
    return oef_naf_terms(recoder, terms, digits, k);
}

void oef_naf_recoder_init(oef_naf_recoder *recoder, int width) {
    *recoder = (oef_naf_recoder){{.capacity = capacity, .recode = recode}, width};
}
