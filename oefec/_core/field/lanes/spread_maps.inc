/* Linear maps on lanes, for spread.inc. */
#include <stdlib.h>

/* A sparse matrix. A term gathers 32-bit pieces of one input vector and weighs them, for the even
 * and for the odd lanes of an output vector; a diagonal or a permutation takes one term. */
typedef struct {
    _Alignas(16) uint32_t gather[2][8], weights[2][8];
    int source;
} map_term;

struct oef_map {
    int end[MAX_VECTORS];
    map_term terms[];
};

#define LANES_PER_PIECE (32 / LANE_BITS)
#define LARGEST_FACTOR (LANE_BITS == 16 ? INT16_MAX : UINT32_MAX)

/* A row's weights for one piece of the input, as factors. */
static uint32_t piece_weights(const oef_field *F, const uint64_t *row, int piece) {
    uint64_t packed = 0;
    for (int i = 0; i < LANES_PER_PIECE; i++) {
        uint64_t weight = row[piece * LANES_PER_PIECE + i];
        if (weight > LARGEST_FACTOR) weight = (weight - F->p) & UINT64_MAX >> (64 - LANE_BITS);
        packed |= weight << i * LANE_BITS;
    }
    return (uint32_t)packed;
}

/* Fills the terms, at most 8, by which one input vector acts on these rows. Returns how many. */
static int fill_terms(const oef_field *F, map_term *terms, uint64_t (*rows)[OEF_MAX_DEGREE],
                      int source) {
    int most = 0;
    for (int lane = 0; lane < LANES; lane++) {
        int count = 0, slot = lane / 2 * (LANE_BITS / 16);
        for (int piece = 0; piece < 8; piece++) {
            uint32_t weights = piece_weights(F, rows[lane], 8 * source + piece);
            if (!weights) continue;
            terms[count].source = source;
            terms[count].gather[lane % 2][slot] = (uint32_t)piece;
            terms[count++].weights[lane % 2][slot] = weights;
        }
        if (count > most) most = count;
    }
    return most;
}

static oef_map *new_map(const oef_field *F, oef_matrix weights) {
    int vectors = WORD(F)->lanes / LANES, count = 0;
    oef_map *map = calloc(1, sizeof *map + (size_t)(8 * vectors * vectors) * sizeof(map_term));
    for (int v = 0; map && v < vectors; v++) {
        for (int source = 0; source < vectors; source++)
            count += fill_terms(F, map->terms + count, weights + v * LANES, source);
        map->end[v] = count;
    }
    return map;
}

/* A lane sums at most m products of factors, so the bounds of a dot product hold for it. */
VECTOR_TEMPLATE void map_vectors(const oef_field *F, const oef_map *map, vec *out,
                               const oef_word *a, const int vectors, const bool wide) {
    const map_term *term = map->terms;
    for (int v = 0; v < vectors; v++) {
        sums sum = no_sums();
        for (; term < map->terms + map->end[v]; term++) {
            vec in = as_factor(F, load(vectors == 1 ? a : a + 4 * term->source), wide);
            if (needs_room(F, 4, wide)) make_room(F, &sum.even), make_room(F, &sum.odd);
            accumulate(&sum.even, pick_32(in, load(term->gather[0])),
                       load(term->weights[0]), false, wide);
            accumulate(&sum.odd, pick_32(in, load(term->gather[1])),
                       load(term->weights[1]), false, wide);
        }
        out[v] = reduce(F, sum, wide);
    }
}
