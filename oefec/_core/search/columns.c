/* Parity classes, and shortest covers. */
#include "search/columns.h"

#include <stdlib.h>
#include <string.h>

#define UNREACHED 0xff
#define STEPS_PER_POLL (1 << 20)

static void add_orbit(oef_columns *table, uint32_t column, int distance) {
    oef_orbit orbit = {column, 0};
    for (bool negative = false; table->distance[column] == UNREACHED; orbit.size++) {
        table->distance[column] = (uint8_t)distance;
        if (column < orbit.least) orbit.least = column;
        column = oef_next_rotation(column, table->m, &negative);
    }
    if (orbit.size) table->orbits[table->orbit_count++] = orbit;
}

oef_status oef_columns_init(oef_columns *table, int m, const int8_t *entries, int count) {
    const size_t classes = (size_t)1 << (m - 1);
    *table = (oef_columns){.m = m, .count = m * count};
    table->patterns = calloc((size_t)table->count, sizeof *table->patterns);
    table->distance = malloc(classes);
    /* Fewer than 2^(m/2 + 2) classes lie in short orbits. */
    table->orbits = malloc((classes / (size_t)m + ((size_t)4 << m / 2)) * sizeof *table->orbits);
    if (!table->patterns || !table->distance || !table->orbits) return OEF_NO_MEMORY;

    for (int p = 0; p < table->count; p++) {
        oef_column_pattern *pattern = table->patterns + p;
        const int8_t *entry = entries + p / m * m;
        pattern->last = entry[m - 1 - p % m];
        for (int i = 0, from = (m - p % m) % m; i < m; i++, from = from + 1 < m ? from + 1 : 0) {
            pattern->coefficients[i] = (int16_t)(entry[from] - pattern->last);
            pattern->parity |= (uint32_t)(pattern->coefficients[i] & 1) << i;
        }
    }
    memset(table->distance, UNREACHED, classes);
    add_orbit(table, 0, 0);
    for (uint32_t i = 0; i < table->orbit_count; i++) { /* breadth first */
        const uint32_t from = table->orbits[i].least;
        for (int p = 0; p < table->count; p++)
            add_orbit(table, from ^ table->patterns[p].parity, table->distance[from] + 1);
    }
    return OEF_OK;
}

void oef_columns_free(oef_columns *table) {
    free(table->patterns), free(table->distance), free(table->orbits);
    free(table->values), free(table->pairs);
}

/* The slot of the pair with this sum, or the empty one where it belongs. A slot is 0, or holds a
 * set top bit and the two terms. */
static inline uint32_t *pair_slot(const oef_columns *table, oef_u128 sum) {
    const uint64_t mixer = UINT64_C(0x9e3779b97f4a7c15), folded = (uint64_t)(sum >> 64) * mixer;
    const uint64_t key = ((uint64_t)sum ^ folded) * mixer;
    for (size_t i = (key ^ key >> 32) * mixer >> (64 - table->pair_bits);; i++) {
        uint32_t *slot = table->pairs + (i & (((size_t)1 << table->pair_bits) - 1));
        if (!*slot || table->values[*slot >> 16 & 0xfff] + table->values[*slot & 0xfff] == sum)
            return slot;
    }
}

/* Coefficients of a column less m / 2 terms stay below 2^6 in size, so equal values are equal
 * vectors. */
oef_status oef_columns_index(oef_columns *table) {
    const uint32_t terms = 2 * (uint32_t)table->count;
    if (table->pairs) return OEF_OK;
    table->pair_bits = 32 - __builtin_clz(terms * terms);
    free(table->values);
    if (!(table->values = malloc(terms * sizeof *table->values))) return OEF_NO_MEMORY;
    if (!(table->pairs = calloc((size_t)1 << table->pair_bits, sizeof *table->pairs)))
        return OEF_NO_MEMORY;
    for (int p = 0; p < table->count; p++) {
        oef_u128 value = 0;
        for (int i = table->m; i--;) {
            const oef_u128 coefficient = (oef_u128)table->patterns[p].coefficients[i];
            value = (value << 7) + coefficient;
        }
        table->values[2 * p] = value, table->values[2 * p + 1] = -value;
    }
    for (uint32_t s = 0; s < terms; s++) {
        for (uint32_t t = s; t < terms; t++) {
            uint32_t *slot = pair_slot(table, table->values[s] + table->values[t]);
            if (!*slot) *slot = UINT32_C(1) << 31 | s << 16 | t;
        }
    }
    return OEF_OK;
}

/* Whether exactly `length` terms, from term `first` on, add up to the value. */
static bool find_terms(const oef_columns *table, uint16_t *terms, oef_u128 value, uint32_t parity,
                       int length, int first, oef_poll *poll) {
    if (table->distance[parity] > length) return false;
    if (!length) return !value;
    if (length == 2) {
        const uint32_t pair = *pair_slot(table, value);
        terms[0] = pair >> 16 & 0xfff, terms[1] = pair & 0xfff;
        return pair;
    }
    if (oef_should_stop(poll, (uint32_t)table->count, STEPS_PER_POLL)) return false;
    for (int t = first; t < 2 * table->count; t++) {
        *terms = (uint16_t)t;
        if (find_terms(table, terms + 1, value - table->values[t],
                       parity ^ table->patterns[t / 2].parity, length - 1, t, poll))
            return true;
    }
    return false;
}

static bool has_cover(const oef_columns *table, uint16_t *terms, uint32_t column, int length,
                      oef_poll *poll) {
    oef_u128 value = 0;
    for (int i = table->m; i--;) value = value << 7 | (column >> i & 1);
    return find_terms(table, terms, value, column, length, 0, poll);
}

int oef_shortest_cover(const oef_columns *table, uint16_t *terms, uint32_t column, oef_poll *poll) {
    for (int length = table->distance[column]; !poll->has_stopped; length++)
        if (has_cover(table, terms, column, length, poll)) return length;
    return -1;
}

/* All columns take each length in turn, so that a poor table is dropped before its long covers are
 * searched for. */
oef_status oef_total_length(const oef_columns *table, uint64_t *total, uint64_t cutoff,
                            oef_poll *poll) {
    bool *is_covered = calloc(table->orbit_count, sizeof *is_covered);
    if (!is_covered) return OEF_NO_MEMORY;
    uint16_t terms[OEF_COLUMN_DEGREE];
    *total = 0;
    for (const oef_orbit *orbit = table->orbits; orbit < table->orbits + table->orbit_count; orbit++)
        *total += (uint64_t)orbit->size * table->distance[orbit->least];
    for (int length = 0; length < table->m / 2; length++) {
        for (uint32_t i = 0; i < table->orbit_count && *total <= cutoff; i++) {
            const oef_orbit orbit = table->orbits[i];
            if (is_covered[i] || table->distance[orbit.least] > length) continue;
            is_covered[i] = has_cover(table, terms, orbit.least, length, poll);
            *total += is_covered[i] ? 0 : orbit.size;
        }
    }
    free(is_covered);
    return poll->has_stopped ? OEF_INTERRUPTED : OEF_OK;
}

static void rotate_cover(const oef_columns *table, oef_cover *r, const oef_column_sum *cover,
                         int rotation, bool negative) {
    r->length = (uint8_t)cover->length, r->ones = 0;
    for (int i = 0; i < cover->length; i++) {
        const int p = cover->terms[i] / 2, place = p % table->m + rotation;
        const int rotated = p + rotation - (place >= table->m ? table->m : 0);
        const bool subtracts = cover->terms[i] % 2 != negative;
        const int last = table->patterns[rotated].last;
        r->terms[i] = (uint16_t)(2 * rotated + subtracts);
        r->ones = (int8_t)(r->ones + (subtracts ? last : -last));
    }
}

oef_status oef_all_covers(const oef_columns *table, char **covers, size_t *stride, oef_poll *poll) {
    oef_column_sum *shortest = malloc(table->orbit_count * sizeof *shortest);
    if (!shortest) return OEF_NO_MEMORY;
    int longest = 0;
    for (uint32_t i = 0; i < table->orbit_count && !poll->has_stopped; i++) {
        const int length = oef_shortest_cover(table, shortest[i].terms, table->orbits[i].least, poll);
        shortest[i].length = (uint16_t)length;
        if (length > longest) longest = length;
    }
    *stride = sizeof(oef_cover) + (size_t)longest * sizeof(uint16_t);
    *covers = poll->has_stopped ? NULL : calloc((size_t)1 << (table->m - 1), *stride);
    for (uint32_t i = 0; *covers && i < table->orbit_count; i++) {
        uint32_t column = table->orbits[i].least;
        bool negative = false;
        for (int rotation = 0; rotation < (int)table->orbits[i].size; rotation++) {
            void *target = *covers + *stride * column;
            rotate_cover(table, target, shortest + i, rotation, negative);
            column = oef_next_rotation(column, table->m, &negative);
        }
    }
    free(shortest);
    return poll->has_stopped ? OEF_INTERRUPTED : *covers ? OEF_OK : OEF_NO_MEMORY;
}
