#include "group/chains.h"

#include <stdlib.h>

#include "field/arrays.h"

/* The points `first`, `first + step` and so on of `count`, for each lane of a block. */
typedef struct {
    size_t first, step, count;
} places;

/* A lane past the end points to `beyond`. Chains lie too far apart for the CPU to foresee, so it is
 * told where each lane's next point ends. Its start often shares a cache line with this one. */
static void point_to(const oef_block_law *law, oef_word **lanes, const oef_word *points, places at,
                     const oef_word *beyond) {
    const size_t size = 2 * (size_t)law->field->words, width = (size_t)law->field->blocks->lanes;
    size_t inside = width;
    while (inside && at.first + (inside - 1) * at.step >= at.count) lanes[--inside] = (oef_word *)beyond;
    for (size_t i = 0, word = at.first * size; i < inside; i++, word += at.step * size)
        __builtin_prefetch((lanes[i] = (oef_word *)points + word) + 2 * size - 1, 0, 2);
}

static void read_points(oef_block_law *law, oef_point_block *r, const oef_word *points, places at) {
    oef_word *sources[OEF_MOST_LANES];
    point_to(law, sources, points, at, law->curve->infinity);
    oef_gather_points(law, r, (const oef_word *const *)sources);
}

static void write_points(oef_block_law *law, oef_word *points, places at, const oef_point_block *P) {
    oef_word *targets[OEF_MOST_LANES], unwanted[2 * law->field->words];
    point_to(law, targets, points, at, unwanted);
    oef_scatter_points(law, targets, P);
}

oef_status oef_sum_chains(const oef_curve *E, oef_word *r, oef_word *carries, const oef_word *points,
                          size_t count, size_t length, oef_poll *poll) {
    OEF_ROUND_TO_NEAREST;
    const size_t chains = (count + length - 1) / length, lanes = (size_t)E->field->blocks->lanes;
    const size_t blocks = oef_blocks_for(E->field, chains);
    oef_block_law law;
    oef_status status = oef_block_law_init(&law, E, blocks, 2 * (blocks + 1));
    oef_point_block *sums = status ? NULL : malloc(blocks * sizeof *sums);
    if (!sums) {
        oef_block_law_free(&law);
        return OEF_NO_MEMORY;
    }
    oef_point_block addend = {law.spare, 0};
    for (size_t b = 0; b < blocks; b++) {
        sums[b].xy = law.spare + 2 * (b + 1) * law.size;
        read_points(&law, sums + b, carries, (places){b * lanes, 1, chains});
    }
    for (size_t i = 0; i < length && !status; i++) {
        for (size_t b = 0; b < blocks; b++) {
            read_points(&law, &addend, points, (places){b * lanes * length + i, length, count});
            oef_block_begin(&law, sums + b, sums + b, &addend, law.all, 0);
        }
        oef_block_finish(&law);
        for (size_t b = 0; r && b < blocks; b++)
            write_points(&law, r, (places){b * lanes * length + i, length, count}, sums + b);
        if (oef_should_stop(poll, (uint32_t)chains, OEF_OPERATIONS_PER_POLL)) status = OEF_INTERRUPTED;
    }
    for (size_t b = 0; b < blocks; b++) write_points(&law, carries, (places){b * lanes, 1, chains}, sums + b);
    free(sums);
    oef_block_law_free(&law);
    return status;
}
