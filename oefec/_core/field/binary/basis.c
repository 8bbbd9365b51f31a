/* The tables of a change of basis in GF(2^n). */
#include <stdlib.h>

#include "field/binary/binary.h"

/* Gauss and Jordan's elimination leaves one bit in each image, beside the element that it is from. */
bool oef_gf2_change_of_basis(const oef_field *F, oef_word **there, oef_word **back,
                             oef_gf2_words *images) {
    const int n = F->degree, words = F->words;
    oef_gf2_words *sources = calloc((size_t)n, sizeof *sources);
    const oef_word *source_of_bit[OEF_GF2_MAX_DEGREE] = {0};
    *there = oef_gf2_new_table(F), *back = oef_gf2_new_table(F);
    const bool has_room = sources && *there && *back;
    for (int i = 0; has_room && i < n; i++) {
        sources[i][i / 64] = UINT64_C(1) << i % 64;
        oef_gf2_add_image(F, *there, i, images[i]);
    }
    for (int i = 0; has_room && i < n; i++) {
        OEF_CHECK(!oef_is_zero(F, images[i]));
        const size_t pivot = oef_bit_length(images[i], words) - 1;
        source_of_bit[pivot] = sources[i];
        for (int j = 0; j < n; j++) {
            if (j == i || !oef_bit(images[j], pivot)) continue;
            oef_xor(images[j], images[j], images[i], words);
            oef_xor(sources[j], sources[j], sources[i], words);
        }
    }
    for (int bit = 0; bit < OEF_GF2_MAX_DEGREE; bit++)
        if (source_of_bit[bit]) oef_gf2_add_image(F, *back, bit, source_of_bit[bit]);
    free(sources);
    return has_room;
}
