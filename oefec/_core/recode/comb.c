#include "recode/comb.h"

#include <stdlib.h>

#include "recode/trace_multiple.h"

const oef_name oef_comb_recodings[] = {OEF_COMB_RECODINGS(OEF_AS_NAME){NULL, 0}};

/* For each column from the lowest, the subset of each group, negated if it is subtracted. */
typedef struct {
    int16_t *subsets;
    int columns;
    oef_i128 dropped;
} comb;

static inline int all_of(int size) { return (1 << size) - 1; }

static inline int bits_at(const oef_i128 *digits, int size, int j) {
    int subset = 0;
    while (size--) subset = 2 * subset + (int)(digits[size] >> j & 1);
    return subset;
}

/* The recodings "plain" and "complement". */
static void by_columns(const oef_comb_recoder *recoder, comb *r, oef_i128 *digits) {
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

/* The greedy recoding adds 0, 1 or 2 to all digits of a group and halves them: 1 for the column's
 * shift, and 1 for a minus sign. What a choice of signs is judged by is a sum over the groups, of
 * these four counts in the bytes of a word. */
enum {
    HAS_ODD = 1,         /* digits in the next column */
    HAS_EVEN = 1 << 8,
    RAISES_MOST = 1 << 16, /* the largest of all digits ends above its half, rounded down */
    KEEPS_LEAST = 1 << 24, /* the least ends at its half */
};

typedef struct {
    oef_i128 least, most;
    int low[2];         /* the two lowest bits of its digits */
    int subset[2];      /* for each shift */
    uint32_t counts[3]; /* for each number added */
} group;

static inline void weigh(group *G, int size, oef_i128 least, oef_i128 most) {
    const int all = all_of(size), odd[] = {G->low[1], G->low[1] ^ G->low[0], G->low[1] ^ all};
    const oef_i128 above = G->least - (least & ~1), below = (most | 1) - G->most;
    G->subset[0] = G->low[0], G->subset[1] = G->low[0] ^ all;
    OEF_UNROLL for (int added = 0; added < 3; added++)
        G->counts[added] = (uint32_t)((odd[added] != 0) * HAS_ODD + (odd[added] != all) * HAS_EVEN +
                                      (below < added) * RAISES_MOST +
                                      (above < 2 - added) * KEEPS_LEAST);
}

/* A key that orders the choices by their cost, the spread that they leave, the shift and the signs.
 * Its lowest byte has a bit for each group with a subset, the last group lowest, set for a minus. A
 * choice that widens the halved spread less one by `too_wide` or more is not taken. */
static inline uint32_t best_signs(const group *groups, int count, uint32_t shift, uint32_t too_wide) {
    uint32_t sums[1 << OEF_MAX_GREEDY_GROUPS], choices = 1, terms = 0, best = UINT32_MAX;
    sums[0] = 0;
    for (int g = 0; g < count; g++) sums[0] += groups[g].counts[shift];
    for (const group *G = groups + count; G-- != groups;) {
        if (!G->subset[shift]) continue;
        const uint32_t change = G->counts[shift + 1] - G->counts[shift];
        for (uint32_t signs = 0; signs < choices; signs++) sums[choices + signs] = sums[signs] + change;
        choices *= 2, terms++;
    }
    for (uint32_t signs = 0; signs < choices; signs++) {
        const uint32_t sum = sums[signs], odd = sum & 0xff, even = sum >> 8 & 0xff;
        const uint32_t widening = (uint32_t)((sum >> 16 & 0xff) != 0) + (sum >> 24 != 0);
        const uint32_t cost = terms + (odd < even ? odd : even);
        const uint32_t key = cost << 11 | widening << 9 | shift << 8 | signs;
        const uint32_t allowed = key | -(uint32_t)(widening >= too_wide);
        best = allowed < best ? allowed : best;
    }
    return best;
}

/* Adds a number to the group's digits, and divides them by 2^halvings. */
static inline void advance(group *G, oef_i128 *digits, int size, int added, int halvings) {
    G->least = (G->least + added) >> halvings, G->most = (G->most + added) >> halvings;
    for (int i = 0; i < size; i++) digits[i] = (digits[i] + added) >> halvings;
    G->low[0] = bits_at(digits, size, 0), G->low[1] = bits_at(digits, size, 1);
}

static void greedily(const oef_comb_recoder *recoder, comb *r, oef_i128 *digits) {
    const uint8_t *sizes = recoder->sizes;
    const int count = recoder->groups;
    group groups[OEF_MAX_GREEDY_GROUPS];
    for (int g = 0, first = 0; g < count; first += sizes[g++]) {
        group *G = groups + g;
        G->least = G->most = oef_least_digit(digits + first, sizes[g]);
        for (int i = first; i < first + sizes[g]; i++)
            G->most = digits[i] > G->most ? digits[i] : G->most;
        advance(G, digits + first, sizes[g], 0, 0);
    }
    for (r->columns = 0, r->dropped = 0;; r->columns++) {
        oef_i128 least = digits[0], most = digits[0];
        for (const group *G = groups; G < groups + count; G++)
            least = G->least < least ? G->least : least, most = G->most > most ? G->most : most;
        if (least == most) break;
        for (int g = 0; g < count; g++) weigh(groups + g, sizes[g], least, most);
        const oef_i128 room = most - least - ((most >> 1) - (least >> 1) - 1);
        const uint32_t too_wide = room < 3 ? (uint32_t)room : 3;
        const uint32_t unshifted = best_signs(groups, count, 0, too_wide);
        const uint32_t shifted = best_signs(groups, count, 1, too_wide);
        uint32_t signs = shifted < unshifted ? shifted : unshifted;
        const int shift = shifted < unshifted;
        r->dropped -= (oef_i128)shift << r->columns;
        for (int g = count, first = recoder->ring.m; g--;) {
            const int subset = groups[g].subset[shift], negative = (subset != 0) & (int)(signs & 1);
            signs >>= subset != 0, first -= sizes[g];
            r->subsets[r->columns * count + g] = (int16_t)(subset * (1 - 2 * negative));
            advance(groups + g, digits + first, sizes[g], shift + negative, 1);
        }
    }
    r->dropped += digits[0] * ((oef_i128)1 << r->columns);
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
    comb c = {.subsets = (int16_t *)(terms + most_terms(recoder))};
    (recoder->recoding == OEF_GREEDY ? greedily : by_columns)(recoder, &c, digits);
    OEF_CHECK((size_t)c.columns <= most_columns(recoder));

    oef_trace_multiple owed = {0};
    if (!trace_zero) owed = oef_owed_trace(&recoder->ring, c.dropped);
    oef_horner sum = {terms, 0};
    for (int j = c.columns > owed.length ? c.columns : owed.length; j--;) {
        const uint32_t *entries = base->entry;
        sum.shifts++;
        for (int g = 0; j < c.columns && g < recoder->groups; g++) {
            const int subset = c.subsets[j * recoder->groups + g];
            if (subset) oef_add_term(&sum, entries[abs(subset) - 1], 0, subset < 0);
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
