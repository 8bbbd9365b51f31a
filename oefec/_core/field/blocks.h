/* Arithmetic on blocks, which hold one element in each lane of a vector. Arrays are stored as
 * blocks, and batches of points stay in them from their first step to their last.
 *
 * A block is `rows` rows of `lanes` items, each of `lane_bytes`. An element is the items at one
 * place in all the rows. Only the kernel knows what they mean, and equal elements need not have
 * equal bytes. A field that has no lane kernel has blocks of one lane, which are its elements.
 *
 * Every lane of an operand must hold some element, and all zeros is zero. A result may be the same
 * as any operand. Blocks are fastest at multiples of 64 bytes, but need only a word's alignment.
 *
 * All arithmetic on blocks and quads must run under OEF_ROUND_TO_NEAREST. */
#ifndef OEF_BLOCKS_H
#define OEF_BLOCKS_H

#include "field/field.h"
#include "simd/rounding.h"

#define OEF_MOST_LANES 32
typedef uint32_t oef_lane_mask; /* bit i stands for lane i */

/* The type of a temporary block, which takes at most 2 kB of stack. */
#define OEF_BLOCK(F) _Alignas(64) __typeof__(oef_word[(F)->blocks->words])

/* A point (X, Y, Z, T) of -x^2 + y^2 = 1 + d x^2 y^2 as a quad, which has its coordinates side by
 * side in four lanes. The formulas are those of oefec.formulas.coordinates.edwards, with no guard:
 * where a sum is exceptional, it and all that follows from it are zero in every coordinate. Each
 * function takes phi^power of its last operand, and negates that if asked. */
#define OEF_MOST_QUAD_WORDS 56
typedef struct {
    void (*gather)(const oef_field *, oef_word *quad, const oef_word *four_elements);
    void (*scatter)(const oef_field *, oef_word *four_elements, const oef_word *quad);
    void (*twice)(const oef_field *, oef_word *r, const oef_word *P);
    void (*conjugate)(const oef_field *, oef_word *r, const oef_word *P, int power, bool negative);
    void (*add)(const oef_field *, oef_word *r, const oef_word *P, const oef_word *Q, int power,
                bool negative);
} oef_quad_kernel;

/* A slope is three blocks. The fall is y_P - y_Q and the run is x_Q - x_P, or any pair in that
 * ratio for a tangent. The excess 2 x_P + x_Q is not reduced, and serves only as a `less`. */
enum { OEF_EXCESS, OEF_FALL, OEF_RUN, OEF_SLOPE_BLOCKS };

struct oef_block_kernel {
    const char *name; /* the one that users see */
    int lanes, rows, lane_bytes;
    int words; /* of a block */

    /* These three take `count` blocks that lie one after another. A product subtracts the one block
     * `less`, unless that is NULL. */
    void (*add)(const oef_field *, oef_word *r, const oef_word *a, const oef_word *b, size_t count);
    void (*sub)(const oef_field *, oef_word *r, const oef_word *a, const oef_word *b, size_t count);
    void (*mul)(const oef_field *, oef_word *r, const oef_word *a, const oef_word *b,
                const oef_word *less, size_t count);
    void (*square)(const oef_field *, oef_word *r, const oef_word *a, const oef_word *less);
    oef_lane_mask (*zeros)(const oef_field *, const oef_word *a);
    /* Takes a in the lanes of the mask, and b in the others. */
    void (*select)(const oef_field *, oef_word *r, oef_lane_mask, const oef_word *a,
                   const oef_word *b);

    /* Each lane reads or writes one element, at `offset` words past its own pointer. */
    void (*gather)(const oef_field *, oef_word *r, const oef_word *const *sources, int offset);
    void (*scatter)(const oef_field *, oef_word *const *targets, int offset, const oef_word *a);

    /* Between `count` blocks and their elements' coefficients, as F->encode takes them. Encoding
     * stops before the first block that has a coefficient too large for it, or a negative one, and
     * returns the number that it has done. No coefficient below p is too large. */
    size_t (*encode)(const oef_field *, oef_word *r, const uint64_t *plain, bool is_signed,
                     size_t count);
    void (*decode)(const oef_field *, uint64_t *plain, const oef_word *a, size_t count);

    /* A point is two blocks. These find the slope of the line through P and Q, and return the lanes
     * whose run is zero. The tangent is to y^2 = x^3 + a x + b, and may be NULL. */
    oef_lane_mask (*chord)(const oef_field *, oef_word *slope, const oef_word *P,
                           const oef_word *Q);
    oef_lane_mask (*tangent)(const oef_field *, oef_word *slope, const oef_word *P,
                             const oef_word *minus_a);

    /* The rest may be NULL. They always are, unless each Frobenius map only scales the rows. Powers
     * are below m. The chord's Q is two adjacent elements of each source, to that lane's power of
     * p, and with the second negated in the lanes of the mask. */
    void (*frobenius)(const oef_field *, oef_word *r, const oef_word *a, int power);
    void (*invert)(const oef_field *, oef_word *r, const oef_word *a);
    oef_lane_mask (*chord_to_conjugates)(const oef_field *, oef_word *slope, const oef_word *P,
                                         const oef_word *const *sources, const uint8_t *powers,
                                         oef_lane_mask negatives);
    const oef_quad_kernel *quads;
};

/* The kernel of one lane, for a finished table; NULL if out of memory. */
oef_block_kernel *oef_new_single_lane(const oef_field *);

static inline oef_lane_mask oef_all_lanes(const oef_field *F) {
    return UINT32_MAX >> (OEF_MOST_LANES - F->blocks->lanes);
}

static inline void oef_copy_block(const oef_field *F, oef_word *r, const oef_word *a) {
    if (r != a) oef_copy_words(r, a, F->blocks->words);
}

/* For an `encode` that needs all of `count` coefficients to lie in [0, p). */
static inline bool oef_are_residues(const oef_field *F, const uint64_t *plain, bool is_signed,
                                    int count) {
    for (int i = 0; i < count; i++)
        if (plain[i] >= F->p || (is_signed && plain[i] >> 63)) return false;
    return true;
}

/* Between a block and `count` elements that lie `step` words apart. The last fills any lanes that
 * are left, so a step of 0 puts one element in all. */
void oef_gather(const oef_field *, oef_word *r, const oef_word *elements, size_t step,
                size_t count);
void oef_scatter(const oef_field *, oef_word *elements, size_t step, size_t count,
                 const oef_word *a);

/* No lane is zero. */
void oef_invert_block(const oef_field *, oef_word *r, const oef_word *a);
/* a^(p^power), for 0 <= power < m. */
void oef_block_frobenius(const oef_field *, oef_word *r, const oef_word *a, int power);

/* The type of a temporary with room for all the elements of a block, and the most words of one. */
#define OEF_MOST_SCATTERED (OEF_MOST_LANES * OEF_MAX_DEGREE)
#define OEF_SCATTERED(F) _Alignas(32) __typeof__(oef_word[(F)->blocks->lanes * (F)->words])

#endif
