/* Baby steps j P for 0 < j <= s, found by x so that each serves both signs, and giant steps of
 * (2s + 1) P. */
#include "search/search.h"

#include <stdlib.h>

#include "group/sums.h"

typedef struct {
    const oef_curve *curve;
    size_t size;            /* of a packed point */
    oef_word *baby, *giant; /* `count` points each */
    uint32_t count, *slots; /* a hash table of the j, by x */
    int slot_bits;
} steps;

/* k P by Horner's rule, with the baby steps as its table. */
static void multiply(const steps *s, oef_word *packed, oef_u128 k) {
    const oef_curve *E = s->curve;
    const int width = 31 - __builtin_clz(s->count);
    OEF_POINT(E->field, r, 2);
    OEF_POINT(E->field, addend, 2);
    r->kind = OEF_INFINITY;
    for (int bit = oef_bit_length_128(k); bit--;) {
        oef_affine_add(E, r, r, r);
        const size_t digit = bit % width ? 0 : (size_t)(k >> bit) % ((size_t)1 << width);
        if (!digit) continue;
        oef_unpack(E, addend, s->baby + (digit - 1) * s->size);
        oef_affine_add(E, r, r, addend);
    }
    oef_pack(E, packed, r);
}

static uint32_t *slot_of(const steps *s, const oef_word *x) {
    const oef_field *F = s->curve->field;
    uint64_t key = 0;
    for (int i = 0; i < F->words; i++) key = (key + x[i]) * UINT64_C(0x9e3779b97f4a7c15);
    for (size_t i = key >> (64 - s->slot_bits);; i++) {
        uint32_t *slot = s->slots + (i & (((size_t)1 << s->slot_bits) - 1));
        if (!*slot || oef_equal(F, s->baby + (*slot - 1) * s->size, x)) return slot;
    }
}

/* False if two steps share an x or one is infinity, since the order of P is then small. Otherwise
 * it is above 2s + 1, as there is one baby step more than s, and each giant step has at most one t. */
static bool take_baby_steps(steps *s, oef_sums *sums, const oef_point *P) {
    oef_pack(s->curve, s->baby, P);
    oef_fill_multiples(sums, s->baby, 1, s->count, &(oef_poll){0});
    for (uint32_t j = 1; j <= s->count; j++) {
        const oef_word *Q = s->baby + (j - 1) * s->size;
        uint32_t *slot = slot_of(s, Q);
        if (*slot || oef_is_infinity(s->curve, Q)) return false;
        *slot = j;
    }
    return true;
}

/* Step i is (q + 1 - t) P for t = first - i (2s + 1). */
static void take_giant_steps(steps *s, oef_sums *sums, oef_u128 scalar) {
    oef_word stride[s->size], next[s->size];
    const oef_word *last = s->baby + (s->count - 1) * s->size;
    multiply(s, s->giant, scalar);
    oef_sums_add(sums, stride, last, last - s->size);
    for (uint32_t known = 1; oef_sums_flush(sums), known < s->count; known *= 2) {
        if (known > 1) oef_copy_packed(s->curve, stride, next);
        for (uint32_t i = 0; i < known && known + i < s->count; i++)
            oef_sums_add(sums, s->giant + (known + i) * s->size, s->giant + i * s->size, stride);
        oef_sums_double(sums, next, stride);
    }
}

static int match_steps(const steps *s, int64_t first, int64_t bound, int64_t *trace) {
    const int words = s->curve->field->words;
    int found = 0;
    for (uint32_t i = 0; i < s->count && found < 2; i++) {
        const oef_word *Q = s->giant + i * s->size;
        int64_t j = 0;
        if (!oef_is_infinity(s->curve, Q)) {
            if (!(j = *slot_of(s, Q)) || j == s->count) continue;
            if (!oef_equal(s->curve->field, s->baby + (size_t)(j - 1) * s->size + words, Q + words))
                j = -j;
        }
        const int64_t t = first - i * (2 * (int64_t)s->count - 1) + j;
        if (t >= -bound) *trace = t, found++;
    }
    return found;
}

int oef_fitting_traces(const oef_curve *E, const oef_point *P, uint64_t units, uint64_t bound,
                       int64_t *trace) {
    steps s = {.curve = E, .size = 2 * (size_t)E->field->words, .count = 2};
    while ((uint64_t)s.count * (2 * s.count - 1) <= 2 * bound) s.count++;
    s.slot_bits = 34 - __builtin_clz(s.count);
    s.baby = malloc(2 * s.count * s.size * sizeof(oef_word));
    s.slots = calloc((size_t)1 << s.slot_bits, sizeof *s.slots);
    oef_sums sums;
    int found = oef_sums_init(&sums, E) || !s.baby || !s.slots ? -1 : 2;
    if (found > 0 && take_baby_steps(&s, &sums, P)) {
        const int64_t first = (int64_t)bound - (s.count - 1);
        s.giant = s.baby + s.count * s.size;
        take_giant_steps(&s, &sums, (oef_u128)((oef_i128)units + 2 - first));
        found = match_steps(&s, first, (int64_t)bound, trace);
    }
    oef_sums_free(&sums);
    free(s.baby), free(s.slots);
    return found;
}
