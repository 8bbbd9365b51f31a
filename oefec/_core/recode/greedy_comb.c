/* In each column, this recoding adds 0, 1 or 2 to all digits of a group and halves them: 1 for the
 * column's shift, and 1 for the group's minus sign.
 *
 * A choice is judged by the two lowest bits of the digits, and by the least and the largest digit
 * of each group. So only those two are followed in full. */
#include "recode/comb.h"

/* One for each group, or for each of eight choices. A comparison gives all ones where it holds. */
typedef uint16_t lanes __attribute__((vector_size(2 * OEF_MAX_GREEDY_GROUPS)));

/* What is counted over the groups for a choice, each in four bits of a lane. */
enum {
    HAS_ODD = 0x1,        /* the group has an odd digit in the next column */
    HAS_EVEN = 0x10,      /* or an even one */
    RAISES_MOST = 0x100,  /* the largest of all digits ends above its half, rounded down */
    KEEPS_LEAST = 0x1000, /* the least of all digits ends at its half */
};

typedef struct {
    int count, longest;
    lanes all;                /* the subset that is the whole group */
    lanes low[OEF_MAX_GROUP]; /* the lowest bits of digit i of each group, with their carry */
    oef_i128 least[OEF_MAX_GREEDY_GROUPS], most[OEF_MAX_GREEDY_GROUPS];
} groups;

static inline lanes lesser(lanes a, lanes b) { return b ^ ((a ^ b) & (lanes)(a < b)); }

/* Adds `count` bits of the original digits, from bit `first`, to `low` at bit `place`. */
static void take_bits(groups *G, const uint8_t *sizes, const oef_i128 *digits, int first, int count,
                      int place) {
    for (int g = 0; g < G->count; g++)
        for (int i = 0; i < sizes[g]; i++)
            G->low[i][g] += (uint16_t)((*digits++ >> first & ((1 << count) - 1)) << place);
}

static inline lanes subsets_at(const groups *G, int bit) {
    lanes subsets = {0};
    for (int i = G->longest; i--;) subsets += subsets + (G->low[i] >> bit & 1);
    return subsets & G->all;
}

/* Each group's counts for each number added. `odd` has the subset of its odd digits. */
OEF_TEMPLATE void weigh(const groups *G, const int count, lanes *counts, lanes odd, oef_i128 least,
                        oef_i128 most) {
    lanes above = {0}, below = {0};
    OEF_UNROLL for (int g = 0; g < count; g++) {
        const oef_i128 up = G->least[g] - (least & ~1), down = (most | 1) - G->most[g];
        above[g] = up < 2 ? (uint16_t)up : 2, below[g] = down < 2 ? (uint16_t)down : 2;
    }
    const lanes second = subsets_at(G, 1), next[] = {second, second ^ odd, second ^ G->all};
    OEF_UNROLL for (uint16_t added = 0; added < 3; added++)
        counts[added] = ((lanes)(next[added] != 0) & HAS_ODD) +
                        ((lanes)(next[added] != G->all) & HAS_EVEN) +
                        ((lanes)(below < added) & RAISES_MOST) +
                        ((lanes)(above + added < 2) & KEEPS_LEAST);
}

/* The best choice with a given shift has the fewest groups with odd digits, or with even ones. It
 * may also avoid raising the largest digit, keeping the least, or both. Once these aims are fixed,
 * each group can choose its sign alone. So eight choices are enough to compare, one for each lane.
 *
 * Returns their keys. From the top, a key has the cost, the widening, the shift, and a bit for each
 * group's minus sign. The widening, from 0 to 2, is how far the spread ends above the least that it
 * might. */
OEF_TEMPLATE lanes try_signs(const int count, lanes subsets, const lanes *counts, uint16_t shift,
                             uint16_t too_wide) {
    const lanes aim = {0, 1, 2, 3, 4, 5, 6, 7}, is_taken = (lanes)(subsets != 0);
    const lanes avoided = HAS_ODD + (aim & 1) * (HAS_EVEN - HAS_ODD) + (aim >> 1 & 1) * RAISES_MOST +
                          (aim >> 2) * KEEPS_LEAST;
    const lanes changes = (counts[shift + 1] - counts[shift]) & is_taken;
    lanes sum = {0}, signs = {0};
    uint16_t terms = 0;
    OEF_UNROLL for (int g = 0; g < count; g++) {
        const lanes plus = (lanes){0} + counts[shift][g], change = (lanes){0} + changes[g];
        const lanes minus = (lanes)(((plus + change) & avoided) < (plus & avoided));
        sum += plus + (change & minus), signs += signs - minus, terms -= is_taken[g];
    }
    const lanes widening = 2 + (lanes)((sum & 0xf00) == 0) + (lanes)(sum >> 12 == 0);
    const lanes cost = terms + lesser(sum & 15, sum >> 4 & 15);
    return cost << 11 | widening << 9 | (uint16_t)(shift << 8) | signs | (lanes)(widening >= too_wide);
}

static void begin(groups *G, const uint8_t *sizes, const oef_i128 *digits) {
    for (int g = 0; g < G->count; digits += sizes[g++]) {
        G->all[g] = (uint16_t)((1 << sizes[g]) - 1);
        G->longest = sizes[g] > G->longest ? sizes[g] : G->longest;
        G->least[g] = G->most[g] = oef_least_digit(digits, sizes[g]);
        for (int i = 0; i < sizes[g]; i++)
            G->most[g] = digits[i] > G->most[g] ? digits[i] : G->most[g];
    }
}

OEF_TEMPLATE void recode(const oef_comb_recoder *recoder, oef_comb *r, const oef_i128 *digits,
                         const int count) {
    groups G = {.count = count};
    begin(&G, recoder->sizes, digits);
    take_bits(&G, recoder->sizes, digits, 0, 2, 0);
    r->dropped = 0;
    for (int j = 0;; j++) {
        oef_i128 least = G.least[0], most = G.most[0];
        OEF_UNROLL for (int g = 1; g < count; g++) {
            least = G.least[g] < least ? G.least[g] : least;
            most = G.most[g] > most ? G.most[g] : most;
        }
        if (least == most) {
            r->columns = j, r->dropped += least * ((oef_i128)1 << j);
            return;
        }
        if (j % 13 == 0) /* 15 bits and a carry fit a lane */
            take_bits(&G, recoder->sizes, digits, j + 2, 13, 2);

        const lanes odd = subsets_at(&G, 0), subsets[] = {odd, odd ^ G.all};
        /* The spread must shrink, and the least that it might end at is this much lower. */
        const oef_i128 room = most - least - ((most >> 1) - (least >> 1) - 1);
        const uint16_t too_wide = room < 3 ? (uint16_t)room : 3;
        lanes counts[3];
        weigh(&G, count, counts, odd, least, most);
        const lanes keys = lesser(try_signs(count, subsets[0], counts, 0, too_wide),
                                  try_signs(count, subsets[1], counts, 1, too_wide));
        uint16_t best = keys[0];
        OEF_UNROLL for (int i = 1; i < 8; i++) best = keys[i] < best ? keys[i] : best;

        const uint16_t shift = best >> 8 & 1, signs = (uint16_t)(best << (8 - count));
        const lanes minus = (lanes)(((lanes){128, 64, 32, 16, 8, 4, 2, 1} & signs) != 0);
        const lanes added = shift - minus, column = (subsets[shift] ^ minus) - minus;
        for (int i = 0; i < G.longest; i++) G.low[i] = (G.low[i] + added) >> 1;
        OEF_UNROLL for (int g = 0; g < count; g++) {
            r->subsets[j * count + g] = (int16_t)column[g];
            G.least[g] = (G.least[g] + added[g]) >> 1, G.most[g] = (G.most[g] + added[g]) >> 1;
        }
        r->dropped -= (oef_i128)shift << j;
    }
}

void oef_greedy_comb(const oef_comb_recoder *recoder, oef_comb *r, const oef_i128 *digits) {
    switch (recoder->groups) { /* as a constant, it keeps the lanes in registers */
    case 1: recode(recoder, r, digits, 1); break;
    case 2: recode(recoder, r, digits, 2); break;
    case 3: recode(recoder, r, digits, 3); break;
    case 4: recode(recoder, r, digits, 4); break;
    case 5: recode(recoder, r, digits, 5); break;
    case 6: recode(recoder, r, digits, 6); break;
    case 7: recode(recoder, r, digits, 7); break;
    default: recode(recoder, r, digits, OEF_MAX_GREEDY_GROUPS);
    }
}
