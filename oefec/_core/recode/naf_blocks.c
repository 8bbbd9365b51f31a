#include "recode/naf_blocks.h"

#include <stdlib.h>

#include "recode/naf.h"

static oef_value write_blocks(const oef_recoder *base, oef_writer *w, oef_scalar k,
                              bool trace_zero) {
    const size_t width = (size_t)((const oef_block_recoder *)base)->width;
    int16_t *digits = calloc(k.bits + 1, sizeof *digits);
    (void)trace_zero;
    if (!digits) return w->status = OEF_NO_MEMORY, OEF_NOTHING;
    oef_naf(digits, k, 2);
    oef_running_sum sum = oef_begin_sum(base->registers, base->registers + 1, 0);
    for (size_t left = k.bits + (digits[k.bits] != 0); left;) {
        int block = 0;
        for (; left && sum.shifts < width; sum.shifts++) block = 2 * block + digits[--left];
        oef_write_shifts(w, &sum);
        if (block) oef_write_term(w, &sum, base->entry[abs(block) - 1], (block < 0) != k.negative);
    }
    free(digits);
    return sum.total;
}

void oef_block_recoder_init(oef_block_recoder *recoder, int width) {
    *recoder = (oef_block_recoder){{.write = write_blocks}, width};
}
