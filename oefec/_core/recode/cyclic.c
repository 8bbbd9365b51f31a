#include "recode/cyclic.h"

#include "recode/trace_multiple.h"

/* The first pattern, from `index` on, that a non-zero column contains. */
static inline uint32_t search_pattern(const oef_pattern *patterns, uint32_t column,
                                      uint32_t index) {
    while (patterns[index].bits & ~column) index++;
    return index;
}

static inline int weight(uint32_t column) { /* the builtin is a library call without POPCNT */
    column -= column >> 1 & 0x55555555;
    column = (column & 0x33333333) + (column >> 2 & 0x33333333);
    return (int)(((column + (column >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
}

/* A column may be taken as (1, ..., 1) less its complement. Returns the one that is covered. */
static inline uint32_t covered_side(const oef_cyclic_recoder *recoder, uint32_t column,
                                    bool *negative) {
    const int m = recoder->ring.m;
    *negative = recoder->covers ? column >> (m - 1) : 2 * weight(column) > m;
    return column ^ (-(uint32_t)*negative >> (32 - m));
}

static inline const oef_cover *stored_cover(const oef_cyclic_recoder *recoder, uint32_t side) {
    return (const void *)(recoder->covers + recoder->cover_stride * side);
}

static int ones_left_out(const oef_cyclic_recoder *recoder, uint32_t column) {
    bool negative;
    const uint32_t side = covered_side(recoder, column, &negative);
    const int ones = recoder->covers ? stored_cover(recoder, side)->ones : 0;
    return negative ? 1 - ones : ones;
}

static inline void add_cover(const oef_cyclic_recoder *recoder, oef_horner *sum, uint32_t column) {
    bool negative;
    column = covered_side(recoder, column, &negative);
    if (recoder->covers) {
        const oef_cover *cover = stored_cover(recoder, column);
        for (int i = 0; i < cover->length; i++) {
            const oef_pattern *pattern = recoder->patterns + cover->terms[i] / 2;
            oef_add_term(sum, recoder->base.entry[pattern->entry], pattern->rotation,
                         cover->terms[i] % 2 != negative);
        }
        return;
    }
    /* Clearing bits never makes an earlier pattern fit, so the first that does is taken again. */
    for (uint32_t index = 0; column; column ^= recoder->patterns[index].bits) {
        index = recoder->ring.m <= OEF_MEMO_DEGREE
                    ? recoder->first_pattern[column]
                    : search_pattern(recoder->patterns, column, index);
        const oef_pattern *pattern = recoder->patterns + index;
        oef_add_term(sum, recoder->base.entry[pattern->entry], pattern->rotation, negative);
    }
}

/* Bit i of column j is bit j of digit i. Blocks of 8 by 8 bits are transposed within a word (Warren,
 * "Hacker's Delight", 7-3). */
static void transpose(uint32_t *columns, int count, const oef_i128 *digits, int m) {
    for (int first = 0; first < m; first += 8) {
        uint64_t blocks[OEF_MAX_COLUMNS / 8];
        for (int word = 0; 32 * word < count; word++) {
            uint64_t four[4] = {0};
            for (int i = first + 8 < m ? first + 8 : m; i-- > first;) {
                const uint32_t bits = (uint32_t)(word ? digits[i] >> 32 * word : digits[i]);
                OEF_UNROLL for (int b = 0; b < 4; b++) four[b] = four[b] << 8 | (bits >> 8 * b & 0xff);
            }
            OEF_UNROLL for (int b = 0; b < 4; b++) blocks[4 * word + b] = four[b];
        }
        for (int b = 0; 8 * b < count; b++) {
            uint64_t block = blocks[b], moved;
            moved = (block ^ block >> 7) & UINT64_C(0x00aa00aa00aa00aa), block ^= moved ^ moved << 7;
            moved = (block ^ block >> 14) & UINT64_C(0x0000cccc0000cccc), block ^= moved ^ moved << 14;
            moved = (block ^ block >> 28) & UINT64_C(0x00000000f0f0f0f0), block ^= moved ^ moved << 28;
            OEF_UNROLL for (int j = 0; j < 8; j++)
                columns[8 * b + j] =
                    (first ? columns[8 * b + j] : 0) | (uint32_t)(uint8_t)(block >> 8 * j) << first;
        }
    }
}

static size_t recode(const oef_recoder *restrict base, oef_term *restrict terms, oef_scalar k,
                     bool trace_zero) {
    const oef_cyclic_recoder *recoder = (const oef_cyclic_recoder *)base;
    const oef_ring *ring = &recoder->ring;
    oef_i128 digits[OEF_MAX_DEGREE];
    oef_cyclic_digits(ring, digits, k);
    const oef_i128 least = oef_least_digit(digits, ring->m);
    oef_u128 any = 0;
    for (int i = 0; i < ring->m; i++) any |= (oef_u128)(digits[i] -= least);
    int count = oef_bit_length_128(any);
    uint32_t columns[OEF_MAX_COLUMNS];
    transpose(columns, count, digits, ring->m);

    oef_trace_multiple owed = {0};
    if (!trace_zero) {
        oef_i128 dropped = least;
        for (int j = 0; j < count; j++)
            dropped += ones_left_out(recoder, columns[j]) * ((oef_i128)1 << j);
        owed = oef_owed_trace(ring, dropped);
        while (count < owed.length) columns[count++] = 0;
    }
    oef_horner sum = {terms, 0};
    for (int j = count; j--;) {
        sum.shifts++;
        add_cover(recoder, &sum, columns[j]);
        oef_add_trace(&sum, &recoder->trace, &owed, j);
    }
    return oef_end_terms(&sum, terms);
}

/* The digits have at most 10 bits more than q, whatever the scalar, and a column has at most m / 2
 * terms and one for the trace. */
static size_t capacity(const oef_recoder *base, size_t bits) {
    const oef_ring *ring = &((const oef_cyclic_recoder *)base)->ring;
    return (void)bits, (size_t)((64 - ring->divisor.shift + 10) * (ring->m / 2 + 1) + 1);
}

void oef_cyclic_recoder_init(oef_cyclic_recoder *recoder, const oef_ring *ring, oef_trace trace,
                             const oef_pattern *patterns, const char *covers, size_t cover_stride) {
    recoder->base = (oef_recoder){.capacity = capacity, .recode = recode, .trace = &recoder->trace};
    recoder->ring = *ring, recoder->trace = trace, recoder->patterns = patterns;
    recoder->covers = covers, recoder->cover_stride = cover_stride;
    if (covers || ring->m > OEF_MEMO_DEGREE) return;
    for (uint32_t column = 1; !(column >> ring->m); column++)
        recoder->first_pattern[column] = (uint16_t)search_pattern(patterns, column, 0);
}
