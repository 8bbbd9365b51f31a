/* The beam search over signs and carries. oefec.recoding.carries explains it, and the constants.
 *
 * Before column j, what is left of digit i is (digit >> j) + carry. A column has at most 10 terms
 * with coefficients up to 2 in size, so carries stay below 22. */
#include <stdlib.h>
#include <string.h>

#include "search/columns.h"

#define COVERS_TRIED 16
#define NEAR_COLUMNS 4
#define SPARE_COLUMNS 3
#define LANES ((int)(sizeof(oef_coefficients) / sizeof(int16_t)))

typedef struct {
    oef_coefficients carry;
    uint32_t parity; /* of the next column */
    int terms, score, parent;
    oef_column_sum column;
} state;

typedef struct {
    const oef_columns *table;
    int beam, kept, column;
    state *next; /* the best `kept` so far, in order */

    oef_coefficients bits, high; /* bit j of each digit; the rest if `is_near`, else its last bit */
    bool is_near;
    int bound;      /* the cost of the best finish in earlier columns */
    int best_cost;  /* in this one too */
    state finish;
    int finish_column;

    const state *from;
    int parent, covers_left;
    uint16_t patterns[OEF_COLUMN_DEGREE];
} search;

/* 16 log2(n), with a straight line between powers of two. */
static int logarithm(int n) {
    const int exponent = 31 - __builtin_clz((unsigned)n);
    return 16 * exponent + (n << 4 >> exponent);
}

static bool has_room(const search *s, int score) {
    return s->kept < s->beam || score < s->next[s->kept - 1].score;
}

static void keep(search *s, const state *candidate) {
    int place = 0;
    while (place < s->kept && (s->next[place].parity != candidate->parity ||
                               memcmp(s->next[place].carry, candidate->carry, sizeof s->bits)))
        place++;
    if (place == s->beam) place--;
    if (place < s->kept && s->next[place].score <= candidate->score) return;
    s->kept += place == s->kept;
    for (; place && s->next[place - 1].score > candidate->score; place--)
        s->next[place] = s->next[place - 1];
    s->next[place] = *candidate;
}

/* `left` is this column less its terms, and so even. `parity` is that of the next. */
static void consider(search *s, const int16_t *left, const oef_column_sum *column, uint32_t parity) {
    const int m = s->table->m;
    state candidate = {.parity = parity, .terms = s->from->terms + column->length};
    oef_coefficients rest;
    int sum = 0, squares = 0;
    for (int i = 0; i < LANES; i++) {
        candidate.carry[i] = (int16_t)(left[i] >> 1);
        rest[i] = (int16_t)(candidate.carry[i] + s->high[i]);
        sum += rest[i], squares += rest[i] * rest[i];
    }
    candidate.score = 16 * candidate.terms + 11 * s->table->distance[parity];
    if (s->is_near) candidate.score += logarithm(m * (squares + 2) - sum * sum);

    const bool is_finished = s->is_near && !squares;
    if (!is_finished && !has_room(s, candidate.score)) return;
    candidate.parent = s->parent, candidate.column = *column;
    if (!is_finished) {
        keep(s, &candidate);
    } else if (2 * candidate.terms + s->column < s->best_cost) {
        s->best_cost = 2 * candidate.terms + s->column;
        s->finish = candidate, s->finish_column = s->column;
    }
}

/* Changing the sign of a pattern changes the next column by that pattern, modulo 2. So most choices
 * are ruled out before their carries are computed. */
static void try_signs(search *s, const int16_t *whole, int length) {
    const oef_column_pattern *patterns = s->table->patterns;
    const int least_score = 16 * (s->from->terms + length) + s->is_near * logarithm(2 * s->table->m);
    oef_column_sum column = {.length = (uint16_t)length};
    uint32_t first_parity = 0;
    for (unsigned signs = 0; signs < 1u << length; signs++) {
        uint32_t parity = first_parity;
        for (int n = 0; n < length; n++) {
            const unsigned negative = signs >> (length - 1 - n) & 1;
            column.terms[n] = (uint16_t)(2u * s->patterns[n] + negative);
            parity ^= patterns[s->patterns[n]].parity & -negative;
        }
        if (parity && !has_room(s, least_score + 11 * s->table->distance[parity])) continue;
        oef_coefficients left;
        memcpy(left, whole, sizeof left);
        for (int n = 0; n < length; n++) {
            const int16_t *pattern = patterns[s->patterns[n]].coefficients;
            const int16_t factor = column.terms[n] % 2 ? 1 : -1;
            for (int i = 0; i < LANES; i++) left[i] = (int16_t)(left[i] + factor * pattern[i]);
        }
        for (int i = 0; !signs && i < s->table->m; i++)
            parity = first_parity |= (uint32_t)((left[i] >> 1 ^ s->high[i]) & 1) << i;
        consider(s, left, &column, parity);
    }
}

static void try_covers(search *s, const int16_t *left, uint32_t parity, int length, int chosen,
                       int first) {
    if (chosen == length) {
        s->covers_left--;
        try_signs(s, left, length);
        return;
    }
    for (int p = first; p < s->table->count && s->covers_left; p++) {
        const uint32_t less = parity ^ s->table->patterns[p].parity;
        if (s->table->distance[less] >= length - chosen) continue;
        s->patterns[chosen] = (uint16_t)p;
        try_covers(s, left, less, length, chosen + 1, p + 1);
    }
}

static void extend(search *s) {
    oef_coefficients left;
    uint32_t parity = 0;
    for (int i = 0; i < LANES; i++) left[i] = (int16_t)(s->from->carry[i] + s->bits[i]);
    for (int i = 0; i < s->table->m; i++) parity |= (uint32_t)(left[i] & 1) << i;
    const int shortest = s->table->distance[parity];
    s->covers_left = COVERS_TRIED;
    for (int length = shortest; length <= shortest + (parity != 0); length++)
        if (2 * (s->from->terms + length) + s->column < s->bound)
            try_covers(s, left, parity, length, 0, 0);
}

/* What the search left unfinished, as plain bits. Returns the number of columns. */
static int finish_plainly(oef_column_sum *columns, const int16_t *rest, int m) {
    int least = 0, any = 0, count = 0;
    for (int i = 0; i < m; i++) least = rest[i] < least ? rest[i] : least;
    for (int i = 0; i < m; i++) any |= rest[i] - least;
    for (; any >> count; count++) {
        oef_column_sum *column = columns + count;
        column->length = 0;
        for (int i = 0; i < m; i++)
            if ((rest[i] - least) >> count & 1) column->terms[column->length++] = (uint16_t)(2 * i);
    }
    return count;
}

oef_status oef_search_columns(const oef_columns *table, oef_column_sum *columns, int *count,
                              const oef_i128 *digits, int beam) {
    oef_i128 least = 0, most = 0;
    for (int i = 0; i < table->m; i++) {
        least = digits[i] < least ? digits[i] : least;
        most = digits[i] > most ? digits[i] : most;
    }
    const int bits = oef_bit_length_128((oef_u128)(most - least)), end = bits + SPARE_COLUMNS;
    state *states = calloc((size_t)((end + 1) * beam), sizeof *states); /* a row for each column */
    if (!states) return OEF_NO_MEMORY;

    search s = {.table = table, .beam = beam, .kept = 1, .best_cost = INT32_MAX};
    for (; s.column < end && s.kept; s.column++) {
        const int parents = s.kept;
        s.is_near = s.column >= bits - NEAR_COLUMNS;
        for (int i = 0; i < table->m; i++) {
            s.bits[i] = digits[i] >> s.column & 1;
            s.high[i] = (int16_t)(digits[i] >> (s.column + 1) & (s.is_near ? -1 : 1));
        }
        s.next = states + (s.column + 1) * beam, s.kept = 0, s.bound = s.best_cost;
        for (s.parent = 0; s.parent < parents; s.parent++) {
            s.from = states + s.column * beam + s.parent;
            extend(&s);
        }
    }

    const bool is_finished = s.best_cost != INT32_MAX;
    const state *last = is_finished ? &s.finish : s.next;
    const int searched = *count = is_finished ? s.finish_column + 1 : end;
    if (!is_finished) {
        for (int i = 0; i < table->m; i++) s.high[i] = (int16_t)(s.high[i] + last->carry[i]);
        *count += finish_plainly(columns + end, s.high, table->m);
    }
    for (int j = searched; j--; last = states + j * beam + last->parent) columns[j] = last->column;
    free(states);
    return OEF_OK;
}
