/* Arrays of elements, stored as blocks one after another. Any lanes that are left in the last block
 * repeat the last element. So they are never zero unless it is, and operations keep them so.
 *
 * The caller of the coding and of the inversion must round to nearest, as field/blocks.h says. */
#ifndef OEF_ARRAYS_H
#define OEF_ARRAYS_H

#include "field/blocks.h"

static inline size_t oef_blocks_for(const oef_field *F, size_t count) {
    return (count + (size_t)F->blocks->lanes - 1) / (size_t)F->blocks->lanes;
}

/* From and to `count` elements that lie `step` words apart. */
void oef_array_gather(const oef_field *, oef_word *r, const oef_word *elements, size_t step,
                      size_t count);
void oef_array_scatter(const oef_field *, oef_word *elements, size_t step, size_t count,
                       const oef_word *a);

/* From and to coefficients, as F->encode takes them. If p is odd and of one word they may be any
 * integers, signed or not. */
void oef_array_encode(const oef_field *, oef_word *r, const uint64_t *plain, bool is_signed,
                      size_t count);
void oef_array_decode(const oef_field *, uint64_t *plain, const oef_word *a, size_t count);

/* Copies `count` elements, from a's place `from` to r's place `to`. An array that was put together
 * in this way must then be padded. */
void oef_array_copy(const oef_field *, oef_word *r, size_t to, const oef_word *a, size_t from,
                    size_t count);
void oef_array_pad(const oef_field *, oef_word *r, size_t count);

/* Writes 1 for each element that is zero, and otherwise 0. */
void oef_array_zeros(const oef_field *, uint8_t *flags, const oef_word *a, size_t count);

/* Of whole blocks with no zero, by Montgomery's trick in each lane. r and a must not overlap. */
void oef_invert_blocks(const oef_field *, oef_word *r, const oef_word *a, size_t blocks);

#endif
