/* The rest of the digits is never held whole. Each lane has the two lowest bits of its digit that
 * are still to come, plus a carry, plus BIAS. A cover has at most 7 terms, so a carry stays within
 * [-8, 8], and a lane is never negative. */
#include "recode/lookahead.h"

#include "recode/trace_multiple.h"

typedef uint64_t two_words __attribute__((vector_size(16)));
typedef int16_t eight_keys __attribute__((vector_size(16)));

#define BIAS 64
#define SPARE_COLUMNS 3 /* beyond the digits' own, before plain bits finish the work */
#define PLAIN_COLUMNS 5 /* the carries then differ by at most 16 */

/* The cover that a column has taken. */
typedef struct {
    const oef_signed_pattern *turned; /* the patterns, rotated as the column is in its orbit */
    const uint16_t *terms;            /* OEF_CHOICES apart */
    uint32_t length;
} cover;

static inline const oef_signed_pattern *pattern_of(cover taken, uint32_t i) {
    return taken.turned + taken.terms[i * OEF_CHOICES];
}

static inline eight_keys lesser(eight_keys a, eight_keys b) {
#ifdef __SSE2__
    return (eight_keys)_mm_min_epi16((__m128i)a, (__m128i)b);
#else
    return a ^ ((a ^ b) & (b < a));
#endif
}

static inline eight_keys outlooks(const uint16_t *carries, const int16_t *outlook, size_t above) {
#define AFTER(i) outlook[above ^ carries[i]]
    return (eight_keys){AFTER(0), AFTER(1), AFTER(2), AFTER(3), AFTER(4), AFTER(5), AFTER(6), AFTER(7)};
#undef AFTER
}

/* The number of the first carry that leaves the best outlook. Comparing in the lanes of a vector
 * takes half the instructions, and needs no branch. */
static inline uint32_t best_of(const uint16_t *carries, const int16_t *outlook, size_t above) {
    const eight_keys numbers = {0, 1, 2, 3, 4, 5, 6, 7};
    eight_keys best = lesser(outlooks(carries, outlook, above) + numbers,
                             outlooks(carries + 8, outlook, above) + (numbers + 8));
    best = lesser(best, (eight_keys)(two_words){((two_words)best)[1], ((two_words)best)[0]});
    best = lesser(best, (eight_keys)((two_words)best >> 32));
    best = lesser(best, (eight_keys)((two_words)best >> 16));
    return ((two_words)best)[0] % OEF_CHOICES;
}

/* The column above is turned back into the frame of the orbit's least column, where the carries were
 * found. For a complement, each carry differs by the column itself. */
static inline cover choose(const oef_lookahead_tables *tables, int m, uint32_t column, uint32_t above) {
    const uint32_t all = (UINT32_C(1) << m) - 1;
    const uint32_t place = tables->places[column &= all], turn = place & 15;
    oef_per_cover *choices = tables->choices + (place >> 5) * (tables->width + 1);
    above = (above & all) ^ (column & -(place >> 4 & 1));
    const uint32_t best = best_of(*choices, tables->outlook, (above << m | above) >> turn & all);
    const uint32_t length = (uint32_t)tables->outlook[column] / (OEF_CHOICES * OEF_CHOICES);
    return (cover){tables->patterns + turn, (const uint16_t *)(choices + 1) + best, length};
}

/* Covers the columns from the lowest up, and returns their number. It leaves the carries in *left. */
static int cover_columns(const oef_lookahead_tables tables, int m, cover *covers, oef_bytes *left,
                         const oef_i128 *digits, int bits) {
    oef_bytes bytes[OEF_MAX_COLUMNS / 8];
    oef_spread_digits(bytes, bits + SPARE_COLUMNS + 2, digits, m);
    oef_bytes twice = ((bytes[0] & 3) + BIAS) << 1; /* the rest, but for the lowest bit */
    int j = 0;
    for (;; j++) {
        oef_bytes rest = *left = twice >> 1;
        if (j >= bits && !(oef_column_of((oef_bytes)(rest != rest[0]), 0) << (32 - m))) break;
        if (j == bits + SPARE_COLUMNS) break;
        const cover taken = covers[j] =
            choose(&tables, m, oef_column_of(twice, 1), oef_column_of(twice, 2));
        const oef_bytes bit = (oef_bytes)((two_words)bytes[(j + 2) / 8] >> (j + 2) % 8) & 1;
        twice = rest + (bit << 2) + BIAS;
        /* This leaves the lanes all even or all odd, so rounding down takes one number from each. */
        OEF_UNROLL for (uint32_t i = 0; i < OEF_USUAL_TERMS; i++)
            twice -= pattern_of(taken, i)->coefficients;
        for (uint32_t i = OEF_USUAL_TERMS; i < taken.length; i++)
            twice -= pattern_of(taken, i)->coefficients;
    }
    return j;
}

static size_t recode(const oef_recoder *restrict base, oef_term *restrict terms, oef_scalar k,
                     bool trace_zero) {
    const oef_lookahead_recoder *recoder = (const oef_lookahead_recoder *)base;
    const int m = recoder->ring.m;
    oef_i128 digits[OEF_DIGIT_LANES];
    oef_cyclic_digits(&recoder->ring, digits, k);
    const oef_i128 first_digit = digits[0];
    int bits;
    oef_less_the_least(digits, m, &bits);
    cover covers[OEF_MAX_COLUMNS];
    oef_bytes left;
    const int count = cover_columns(recoder->tables, m, covers, &left, digits, bits);

    int top = count; /* more, if the covers have not used up the carries */
    if (count == bits + SPARE_COLUMNS) {
        uint8_t least = left[0];
        for (int i = 1; i < m; i++) least = left[i] < least ? left[i] : least;
        left -= least, top += PLAIN_COLUMNS;
    } else {
        left = (oef_bytes){0};
    }
    oef_trace_multiple owed = {0};
    if (!trace_zero) {
        oef_i128 covered = left[0];
        for (int j = count; j--;) {
            covered *= 2;
            for (uint32_t i = 0; i < recoder->tables.width; i++)
                covered += (int8_t)pattern_of(covers[j], i)->coefficients[0];
        }
        owed = oef_owed_trace(&recoder->ring, first_digit - covered);
    }

    oef_horner sum = {terms, 0};
    for (int j = top > owed.length ? top : owed.length; j--;) {
        sum.shifts++;
        if (j < count) {
            const cover taken = covers[j];
            OEF_UNROLL for (uint32_t i = 0; i < OEF_USUAL_TERMS; i++)
                sum.next[i] = pattern_of(taken, i)->term;
            for (uint32_t i = OEF_USUAL_TERMS; i < taken.length; i++)
                sum.next[i] = pattern_of(taken, i)->term;
            oef_keep_terms(&sum, taken.length);
        } else if (j < top) {
            for (int i = 0; i < m; i++)
                if (left[i] >> (j - count) & 1) oef_add_term(&sum, base->entry[0], (uint32_t)i, false);
        }
        oef_add_trace(&sum, &recoder->trace, &owed, j);
    }
    return oef_end_terms(&sum, terms);
}

/* The digits have at most 10 bits more than q, whatever the scalar, and each column may have a term
 * for the trace. */
static size_t capacity(const oef_recoder *base, size_t bits) {
    const oef_lookahead_recoder *recoder = (const oef_lookahead_recoder *)base;
    const size_t columns = (size_t)(64 - recoder->ring.divisor.shift + 10 + SPARE_COLUMNS);
    return (void)bits,
           columns * (recoder->tables.width + 1) + PLAIN_COLUMNS * (size_t)recoder->ring.m + 1;
}

void oef_lookahead_recoder_init(oef_lookahead_recoder *recoder, const oef_ring *ring,
                                oef_trace trace, const oef_lookahead_tables *tables) {
    recoder->base = (oef_recoder){.capacity = capacity, .recode = recode, .trace = &recoder->trace};
    recoder->ring = *ring, recoder->trace = trace, recoder->tables = *tables;
}
