/* The vector kernels of the word family. Each is written once, over simd/vector.h, and forms/
 * builds it for each instruction set. There are three ways to fill the lanes:
 *
 *   spread.inc  one element across them, for single products with p < 2^32. Elements are stored as
 *               word/word.h says, in lanes of 16 or 32 bits that are padded to whole vectors;
 *   blocks.inc  a different element in each, so that products need no shuffle (field/blocks.h);
 *   quads.inc   the four coordinates of an Edwards point.
 *
 * Row j of a block is the lane s_j of word/word.h for each of its elements, with a radix R of the
 * block's own. The rows are of one of four kinds, whose files state their bounds: packed_16.inc,
 * packed_32.inc, reals.inc and words.inc. The modulus is a binomial or x^m - beta x - omega. */
#ifndef OEF_LANES_H
#define OEF_LANES_H

#include "field/blocks.h"
#include "field/word/word.h"

typedef enum { OEF_PACKED_16, OEF_PACKED_32, OEF_REALS, OEF_WORDS } oef_lane_kind;

/* A constant is kept as the word that repeats across a vector. A weight is a constant as
 * `row_times` takes it. */
typedef struct {
    oef_block_kernel table;
    bool is_general; /* it needs the slower of its kind's two reductions */
    bool is_lazy;    /* omega times a row is left unreduced */
    bool negates;    /* the same for -omega times the negated row */
    bool converts;   /* a gather must change the radix, or centre the residues */
    uint64_t stretch; /* that omega or -omega, and otherwise 1 */
    uint64_t p, minus_p, p_inverse; /* as the kind's reduction takes them */

    /* Weights. Those of the coding are for the constant coefficient, and for the others. */
    uint64_t omega, beta, entering, leaving, encoding[2], decoding[2];
    /* Only if the Frobenius maps are diagonal. Power i has m + 1 weights, from diagonals[i (m + 1)]
     * on. The conjugates are the same as m elements, times `entering`. */
    uint64_t *diagonals;
    oef_word *conjugates;
    _Alignas(64) uint64_t storage[];
} oef_lane_field;

#define LANE_FIELD(F) ((const oef_lane_field *)(F)->blocks)

/* Gives a finished field a block kernel of this kind, with all but its functions. Returns NULL, and
 * changes nothing, if the kind does not take its shape, or if out of memory. */
oef_lane_field *oef_new_lanes(oef_field *, oef_lane_kind, int vector_bytes);

/* Sets what packed.inc reads of the word family's struct, for lanes of 16 or 32 bits. */
typedef struct {
    bool is_lazy;
    uint64_t step, radix; /* 2^bits and R, modulo p */
} oef_packing;
oef_packing oef_set_up_packed(oef_field *, int bits);

/* The low `bits` bits of the value, in the first `count` lanes of that width. */
void oef_fill_lanes(oef_word *vector, uint64_t value, int bits, int count);

#endif
