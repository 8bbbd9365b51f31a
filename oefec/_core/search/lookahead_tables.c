#include "search/lookahead_tables.h"

#include <stdlib.h>

/* The search for the choices of one orbit. */
typedef struct {
    const oef_columns *table;
    oef_per_cover *choices;
    uint32_t column;
    int length, count, covers_tried;
    int patterns[OEF_LOOKAHEAD_DEGREE / 2];
} search;

/* Bit 1 of each coefficient of the column less the signed patterns. The top bit of `signs` is that of
 * the first pattern. */
static uint16_t carry_of(const search *s, int signs) {
    const int length = s->length;
    uint16_t carry = 0;
    for (int i = 0; i < s->table->m; i++) {
        int left = s->column >> i & 1;
        for (int t = 0; t < length; t++) {
            const int coefficient = s->table->patterns[s->patterns[t]].coefficients[i];
            left -= signs >> (length - 1 - t) & 1 ? -coefficient : coefficient;
        }
        carry |= (uint16_t)((left >> 1 & 1) << i);
    }
    return carry;
}

/* Keeps each choice of signs whose carry is new. */
static void try_signs(search *s) {
    const int m = s->table->m, length = s->length;
    for (int signs = 0; !(signs >> length) && s->count < OEF_CHOICES; signs++) {
        const uint16_t carry = s->choices[0][s->count] = carry_of(s, signs);
        int first = 0;
        while (s->choices[0][first] != carry) first++;
        if (first < s->count) continue;
        for (int t = 0; t < length; t++) {
            const int row = 1 + 2 * (s->patterns[t] / m) + (signs >> (length - 1 - t) & 1);
            s->choices[1 + t][s->count] = (uint16_t)(2 * m * row + s->patterns[t] % m);
        }
        s->count++;
    }
    s->covers_tried++;
}

static bool has_enough(const search *s) {
    return s->count == OEF_CHOICES || s->covers_tried == OEF_CHOICES;
}

/* Each way to finish the cover modulo 2, with patterns from `first` on. */
static void try_covers(search *s, uint32_t column, int taken, int first) {
    const int left = s->length - taken;
    if (!left) {
        try_signs(s);
        return;
    }
    for (int p = first; p < s->table->count && !has_enough(s); p++) {
        const uint32_t less = column ^ s->table->patterns[p].parity;
        if (s->table->distance[less] >= left) continue;
        s->patterns[taken] = p;
        try_covers(s, less, taken + 1, p + 1);
    }
}

static void fill_orbit(oef_lookahead_tables *tables, const oef_columns *table, uint32_t number) {
    const int m = table->m;
    const oef_orbit orbit = table->orbits[number];
    search s = {.table = table, .choices = tables->choices + number * (tables->width + 1),
                .column = orbit.least, .length = table->distance[orbit.least]};
    try_covers(&s, orbit.least, 0, 0);
    for (int i = s.count; i < OEF_CHOICES; i++) s.choices[0][i] = s.choices[0][0];

    bool is_complement = false;
    for (uint32_t turn = 0, column = orbit.least; turn < orbit.size; turn++) {
        const uint32_t complement = column ^ ((UINT32_C(1) << m) - 1);
        tables->places[column] = (uint16_t)OEF_PLACE(number, (uint32_t)is_complement, turn);
        tables->places[complement] = (uint16_t)OEF_PLACE(number, (uint32_t)!is_complement, turn);
        tables->outlook[column] = tables->outlook[complement] =
            (int16_t)OEF_OUTLOOK(s.length, s.count);
        column = oef_next_rotation(column, m, &is_complement);
    }
}

static void fill_row(oef_signed_pattern *row, const oef_column_pattern *rotations, int m,
                     uint32_t entry, bool negative) {
    for (int i = 0; i < 2 * m; i++) {
        const oef_column_pattern *pattern = rotations + i % m;
        row[i].term = (oef_term){0, entry, (uint16_t)(i % m), negative};
        for (int n = 0; n < m; n++)
            row[i].coefficients[n] =
                (uint8_t)((negative ? -1 : 1) * (pattern->coefficients[n] + pattern->last));
    }
}

oef_status oef_lookahead_tables_init(oef_lookahead_tables *tables, const oef_columns *table,
                                     const uint32_t *registers) {
    const int m = table->m, signed_entries = 2 * table->count / m;
    /* The orbits were found breadth first, so the last has the longest covers. */
    const uint32_t longest = table->distance[table->orbits[table->orbit_count - 1].least];
    tables->width = longest > OEF_USUAL_TERMS ? longest : OEF_USUAL_TERMS;
    tables->places = malloc(sizeof *tables->places << m);
    tables->outlook = malloc(sizeof *tables->outlook << m);
    tables->patterns = calloc((size_t)(2 * m * (1 + signed_entries)), sizeof *tables->patterns);
    tables->choices = calloc(table->orbit_count * (tables->width + 1), sizeof *tables->choices);
    if (!tables->places || !tables->outlook || !tables->patterns || !tables->choices)
        return OEF_NO_MEMORY;
    for (int n = 0; n < signed_entries; n++)
        fill_row(tables->patterns + 2 * m * (1 + n), table->patterns + n / 2 * m, m,
                 registers[n / 2], n % 2);
    for (uint32_t i = 0; i < table->orbit_count; i++) fill_orbit(tables, table, i);
    return OEF_OK;
}

void oef_lookahead_tables_free(oef_lookahead_tables *tables) {
    free(tables->places), free(tables->outlook), free(tables->patterns), free(tables->choices);
}
