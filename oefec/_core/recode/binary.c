#include "recode/binary.h"

static size_t capacity(const oef_recoder *recoder, size_t bits) { return (void)recoder, bits + 1; }

static size_t recode(const oef_recoder *recoder, oef_term *terms, oef_scalar k, bool trace_zero) {
    oef_horner sum = {terms, 0};
    (void)trace_zero;
    for (size_t i = k.bits; i--;) {
        sum.shifts++;
        oef_add_term_if(&sum, oef_scalar_bits(k, i, 1), recoder->entry[0], k.negative);
    }
    return oef_end_terms(&sum, terms);
}

void oef_binary_recoder_init(oef_recoder *recoder) {
    *recoder = (oef_recoder){.capacity = capacity, .recode = recode};
}
