#include "group/sums.h"

/* Each of the two lists may end in a block that is not full. */
static size_t most_blocks(const oef_curve *E) {
    return OEF_MOST_SUMS / (size_t)E->field->blocks->lanes + 2;
}

oef_status oef_sums_init(oef_sums *sums, const oef_curve *E) {
    OEF_ROUND_TO_NEAREST;
    sums->curve = E, sums->chords.count = sums->tangents.count = 0;
    return oef_block_law_init(&sums->law, E, most_blocks(E), 2 * (most_blocks(E) + 1));
}

void oef_sums_free(oef_sums *sums) { oef_block_law_free(&sums->law); }

void oef_sums_flush(oef_sums *sums) {
    OEF_ROUND_TO_NEAREST;
    oef_block_law *law = &sums->law;
    const int lanes = law->field->blocks->lanes;
    oef_sum_list *lists[] = {&sums->chords, &sums->tangents};
    oef_point_block addend = {law->spare, 0}, blocks[OEF_MOST_SUMS + 2], *sum = blocks;
    oef_word *free_room = law->spare;
    for (int kind = 0; kind < 2; kind++) {
        oef_sum_list *list = lists[kind];
        const oef_lane_mask adding = list == &sums->chords ? law->all : 0;
        for (int i = list->count; i % lanes; i = ++list->count) { /* the last sum fills its block */
            list->results[i] = list->results[i - 1];
            list->left[i] = list->left[i - 1], list->right[i] = list->right[i - 1];
        }
        for (int first = 0; first < list->count; first += lanes, sum++) {
            sum->xy = free_room += 2 * law->size;
            oef_gather_points(law, sum, list->left + first);
            if (adding) oef_gather_points(law, &addend, list->right + first);
            oef_block_begin(law, sum, sum, &addend, adding, law->all & ~adding);
        }
    }
    oef_block_finish(law);
    sum = blocks;
    for (int kind = 0; kind < 2; lists[kind++]->count = 0)
        for (int first = 0; first < lists[kind]->count; first += lanes)
            oef_scatter_points(law, lists[kind]->results + first, sum++);
}

bool oef_fill_multiples(oef_sums *sums, oef_word *tables, size_t rows, size_t length,
                        oef_poll *poll) {
    const size_t size = 2 * (size_t)sums->curve->field->words;
    for (size_t known = 1; known < length; known *= 2, oef_sums_flush(sums)) {
        for (size_t row = 0; row < rows; row++) {
            oef_word *table = tables + row * length * size;
            for (size_t i = 0; i < known && known + i < length; i++) {
                if (oef_should_stop(poll, 1, OEF_OPERATIONS_PER_POLL)) return false;
                oef_sums_add(sums, table + (known + i) * size, table + (known - 1) * size,
                             table + i * size);
            }
        }
    }
    return true;
}
