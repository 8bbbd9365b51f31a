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
static inline uint32_t covered_side(uint32_t column, int m, uint32_t negative) {
    return column ^ (-negative >> (32 - m));
}

static inline const oef_cover *stored_cover(const oef_cyclic_recoder *recoder, uint32_t column) {
    const int m = recoder->ring.m;
    const uint32_t side = covered_side(column, m, column >> (m - 1));
    return (const void *)(recoder->covers + recoder->cover_stride * side);
}

static int ones_left_out(const oef_cyclic_recoder *recoder, uint32_t column) {
    if (!recoder->covers) return 2 * weight(column) > recoder->ring.m;
    const int ones = stored_cover(recoder, column)->ones;
    return column >> (recoder->ring.m - 1) ? 1 - ones : ones;
}

static inline void add_greedy_cover(const oef_cyclic_recoder *recoder, oef_horner *sum,
                                    uint32_t column) {
    const bool negative = 2 * weight(column) > recoder->ring.m;
    column = covered_side(column, recoder->ring.m, negative);
    /* Clearing bits never makes an earlier pattern fit, so the first that does is taken again. */
    for (uint32_t index = 0; column; column ^= recoder->patterns[index].bits) {
        index = recoder->ring.m <= OEF_MEMO_DEGREE
                    ? recoder->first_pattern[column]
                    : search_pattern(recoder->patterns, column, index);
        const oef_pattern *pattern = recoder->patterns + index;
        oef_add_term(sum, recoder->base.entry[pattern->entry], pattern->rotation, negative);
    }
}

/* Bit i of column j is bit j of digit i. It fills whole groups of 8 columns. */
static void transpose(uint32_t *columns, int count, const oef_i128 *digits, int m) {
    for (int first = 0; first < m; first += OEF_DIGIT_LANES) {
        oef_bytes bytes[OEF_MAX_COLUMNS / 8];
        oef_spread_digits(bytes, count, digits + first, m - first);
        for (int n = 0; 8 * n < count; n++) {
            OEF_UNROLL for (int bit = 0; bit < 8; bit++) {
                const uint32_t column = oef_column_of(bytes[n], bit);
                columns[8 * n + bit] = first ? columns[8 * n + bit] | column << first : column;
            }
        }
    }
}

static size_t list_greedy(const oef_cyclic_recoder *restrict recoder, oef_term *restrict terms,
                          const uint32_t *columns, int count, const oef_trace_multiple *owed) {
    oef_horner sum = {terms, 0};
    for (int j = count; j--;) {
        sum.shifts++;
        add_greedy_cover(recoder, &sum, columns[j]);
        oef_add_trace(&sum, &recoder->trace, owed, j);
    }
    return oef_end_terms(&sum, terms);
}

/* Each column writes as many terms as the longest cover has, since a branch on the length would
 * often be mispredicted. The covers are all looked up first: where the next terms go depends on
 * their lengths, and a processor may hold back every load until it knows that. */
OEF_TEMPLATE size_t list_optimal(const oef_cyclic_recoder *restrict recoder, oef_term *restrict terms,
                                 const uint32_t *columns, int count, const oef_trace_multiple *owed,
                                 const size_t longest) {
    struct {
        const uint16_t *terms;
        uint32_t length, negative;
    } covers[OEF_MAX_COLUMNS];
    for (int j = 0; j < count; j++) {
        const oef_cover *cover = stored_cover(recoder, columns[j]);
        covers[j].terms = cover->terms, covers[j].length = cover->length;
        covers[j].negative = columns[j] >> (recoder->ring.m - 1);
    }
    oef_horner sum = {terms, 0};
    for (int j = count; j--;) {
        const uint32_t length = covers[j].length;
        sum.shifts++;
        _Pragma("GCC unroll 3") for (size_t i = 0; i < longest; i++)
            sum.next[i] = recoder->terms[covers[j].terms[i] ^ covers[j].negative];
        oef_keep_terms(&sum, length);
        oef_add_trace(&sum, &recoder->trace, owed, j);
    }
    return oef_end_terms(&sum, terms);
}

static size_t recode(const oef_recoder *restrict base, oef_term *restrict terms, oef_scalar k,
                     bool trace_zero) {
    const oef_cyclic_recoder *recoder = (const oef_cyclic_recoder *)base;
    const oef_ring *ring = &recoder->ring;
    oef_i128 digits[OEF_MAX_DEGREE];
    oef_cyclic_digits(ring, digits, k);
    int count;
    const oef_i128 least = oef_less_the_least(digits, ring->m, &count);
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
    if (!recoder->covers) return list_greedy(recoder, terms, columns, count, &owed);
    const size_t longest = (recoder->cover_stride - sizeof(oef_cover)) / sizeof(uint16_t);
    return longest == 1   ? list_optimal(recoder, terms, columns, count, &owed, 1)
           : longest == 2 ? list_optimal(recoder, terms, columns, count, &owed, 2)
           : longest == 3 ? list_optimal(recoder, terms, columns, count, &owed, 3)
                          : list_optimal(recoder, terms, columns, count, &owed, longest);
}

/* The digits have at most 10 bits more than q, whatever the scalar, and a column has at most m / 2
 * terms and one for the trace. */
static size_t capacity(const oef_recoder *base, size_t bits) {
    const oef_ring *ring = &((const oef_cyclic_recoder *)base)->ring;
    return (void)bits, (size_t)((64 - ring->divisor.shift + 10) * (ring->m / 2 + 1) + 1);
}

void oef_cyclic_recoder_init(oef_cyclic_recoder *recoder, const oef_ring *ring, oef_trace trace,
                             const oef_pattern *patterns) {
    recoder->base = (oef_recoder){.capacity = capacity, .recode = recode, .trace = &recoder->trace};
    recoder->ring = *ring, recoder->trace = trace, recoder->patterns = patterns;
    recoder->covers = NULL;
    if (!patterns || ring->m > OEF_MEMO_DEGREE) return;
    for (uint32_t column = 1; !(column >> ring->m); column++)
        recoder->first_pattern[column] = (uint16_t)search_pattern(patterns, column, 0);
}

void oef_take_optimal_covers(oef_cyclic_recoder *recoder, int patterns, const char *covers,
                             size_t stride) {
    const int m = recoder->ring.m;
    recoder->covers = covers, recoder->cover_stride = stride;
    for (int n = 0; n < 2 * patterns; n++)
        recoder->terms[n] = (oef_term){0, recoder->base.entry[n / 2 / m], (uint16_t)(n / 2 % m), n % 2};
}
