/* The affine law on blocks of points, for any points in any lanes. Many blocks take a step
 * together, and share its one inversion. That is 5M + S for a sum on a short equation, and 5M + 2S
 * for a double. */
#ifndef OEF_BLOCK_LAW_H
#define OEF_BLOCK_LAW_H

#include "field/blocks.h"
#include "group/packed.h"

typedef struct {
    oef_word *xy; /* two blocks. A lane at infinity has any elements there */
    oef_lane_mask infinite;
} oef_point_block;

typedef struct {
    oef_word *xy;
    oef_lane_mask moving;
} oef_pending_block;

/* For one thread. */
typedef struct {
    const oef_curve *curve;
    const oef_field *field;
    size_t size; /* the words of a block */
    oef_lane_mask all;
    oef_pending_block *pending;
    size_t count;
    oef_word *scratch, *packed; /* blocks; and a packed point for each lane, and one of zeros */
    oef_word *spare;            /* blocks for the caller */
} oef_block_law;

/* A step has at most `most` blocks. Call oef_block_law_free afterwards, also on failure. */
oef_status oef_block_law_init(oef_block_law *, const oef_curve *, size_t most, size_t spare_blocks);
void oef_block_law_free(oef_block_law *);

/* Begins r = P + Q in the lanes `adding`, r = 2P in the lanes `doubling`, and r = P in the rest. Q
 * is NULL if no lane adds. r may be P or Q, which are not read again. r is complete, and may be
 * read, only once the step is finished. */
void oef_block_begin(oef_block_law *, oef_point_block *r, const oef_point_block *P,
                     const oef_point_block *Q, oef_lane_mask adding, oef_lane_mask doubling);
void oef_block_finish(oef_block_law *);

/* phi^power P, negated if asked. r may be P. */
void oef_block_conjugate(oef_block_law *, oef_point_block *r, const oef_point_block *P, int power,
                         bool negative);

/* From and to a packed point for each lane. */
void oef_gather_points(oef_block_law *, oef_point_block *r, const oef_word *const *points);
void oef_scatter_points(const oef_block_law *, oef_word *const *targets, const oef_point_block *P);

/* For each lane, phi^power of a packed point, which is negated if the lane is in the mask. */
typedef struct {
    const oef_word *points[OEF_MOST_LANES];
    uint16_t powers[OEF_MOST_LANES];
    oef_lane_mask negatives;
    bool has_power, are_finite; /* some power is not 0; no point need be checked for infinity */
} oef_conjugate_list;

/* oef_block_begin in place, with those points as Q. */
void oef_block_accumulate(oef_block_law *, oef_point_block *sum, const oef_conjugate_list *,
                          oef_lane_mask adding, oef_lane_mask doubling);

#endif
