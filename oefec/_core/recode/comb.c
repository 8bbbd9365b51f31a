#include "recode/comb.h"

#include <stdlib.h>

#include "recode/trace_multiple.h"

const oef_name oef_comb_recodings[] = {OEF_COMB_RECODINGS(OEF_AS_NAME){NULL, 0}};

static inline int all_of(int size) { return (1 << size) - 1; }

static inline int bits_at(const oef_i128 *digits, int size, int j) {
    int subset = 0;
    while (size--) subset = 2 * subset + (int)(digits[size] >> j & 1);
    return subset;
}

/* The recodings "plain" and "complement". */
static void by_columns(const oef_comb_recoder *recoder, oef_comb *r, oef_i128 *digits) {
    const uint8_t *sizes = recoder->sizes;
    oef_i128 any = 0;
    r->dropped = oef_least_digit(digits, recoder->ring.m);
    for (int i = 0; i < recoder->ring.m; i++) any |= digits[i] -= r->dropped;
    r->columns = oef_bit_length_128((oef_u128)any);
    for (int j = 0; j < r->columns; j++) {
        int16_t *column = r->subsets + j * recoder->groups;
        int saved = 0; /* by the complement */
        for (int g = 0, first = 0; g < recoder->groups; first += sizes[g++]) {
            column[g] = (int16_t)bits_at(digits + first, sizes[g], j);
            saved += (column[g] == all_of(sizes[g])) - !column[g];
        }
        if (saved <= 0 || recoder->recoding == OEF_PLAIN) continue;
        for (int g = 0; g < recoder->groups; g++) column[g] = (int16_t)(column[g] - all_of(sizes[g]));
        r->dropped += (oef_i128)1 << j;
    }
}

/* The digits' spread has at most 10 bits more than q. The greedy recoding halves it but for 1, and
 * takes at least 1 off, which makes up to 3 columns more. */
static size_t most_columns(const oef_comb_recoder *recoder) {
    return (size_t)(64 - recoder->ring.divisor.shift + 13);
}

static size_t most_terms(const oef_comb_recoder *recoder) {
    return most_columns(recoder) * (size_t)(recoder->groups + 1) + 1;
}

static size_t capacity(const oef_recoder *base, size_t bits) {
    const oef_comb_recoder *recoder = (const oef_comb_recoder *)base;
    const size_t subsets = most_columns(recoder) * (size_t)recoder->groups;
    return (void)bits, most_terms(recoder) + subsets * sizeof(int16_t) / sizeof(oef_term) + 1;
}

static size_t recode(const oef_recoder *base, oef_term *terms, oef_scalar k, bool trace_zero) {
    const oef_comb_recoder *recoder = (const oef_comb_recoder *)base;
    oef_i128 digits[OEF_MAX_RING_DEGREE];
    oef_cyclic_digits(&recoder->ring, digits, k);
    oef_comb c = {.subsets = (int16_t *)(terms + most_terms(recoder))};
    if (recoder->recoding == OEF_GREEDY)
        oef_greedy_comb(recoder, &c, digits);
    else
        by_columns(recoder, &c, digits);
    OEF_CHECK((size_t)c.columns <= most_columns(recoder));

    oef_trace_multiple owed = {0};
    if (!trace_zero) owed = oef_owed_trace(&recoder->ring, c.dropped);
    oef_horner sum = {terms, 0};
    for (int j = c.columns > owed.length ? c.columns : owed.length; j--;) {
        const uint32_t *entries = base->entry;
        sum.shifts++;
        for (int g = 0; j < c.columns && g < recoder->groups; g++) {
            const int subset = c.subsets[j * recoder->groups + g];
            oef_add_term_if(&sum, subset, entries[abs(subset) - (subset != 0)], subset < 0);
            entries += all_of(recoder->sizes[g]);
        }
        oef_add_trace(&sum, &recoder->trace, &owed, j);
    }
    return oef_end_terms(&sum, terms);
}

void oef_comb_recoder_init(oef_comb_recoder *recoder, const oef_ring *ring, oef_trace trace,
                           oef_comb_recoding recoding, const uint8_t *sizes, int groups) {
    const oef_recoder base = {.capacity = capacity, .recode = recode, .trace = &recoder->trace};
    *recoder = (oef_comb_recoder){base, *ring, trace, recoding, sizes, groups};
}
