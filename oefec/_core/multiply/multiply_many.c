/* Each multiplication is a lane with its own list of terms. In a round every lane asks for its next
 * sum or double, so lanes need not agree on what they do, and none waits for another. */
#include <stdlib.h>

#include "multiply/multiply.h"

#define MOST_BYTES ((size_t)8 << 20) /* of registers and terms, unless one lane needs more */
#define LOOK_AHEAD 8

typedef struct {
    oef_term *next;
    oef_word *sum, *registers; /* register i is `stride` words after register i - 1 */
} lane;

typedef struct {
    const oef_recoder *recoder;
    oef_sums sums;
    lane lanes[OEF_MOST_SUMS];
    size_t count, size, stride; /* the size is that of a packed point */
    oef_poll *poll;
} batch;

static void apply_packed(const oef_curve *E, const oef_endomorphism *map, oef_word *r,
                         const oef_word *P) {
    OEF_POINT(E->field, point, 2);
    oef_unpack(E, point, P);
    oef_apply(E, map, point, OEF_BY_RULE);
    oef_pack(E, r, point);
}

static bool run_program(batch *b, oef_program program) {
    const oef_curve *E = b->sums.curve;
    for (const oef_instruction *step = program.instructions; program.length--; step++) {
        const uint32_t times = step->operation == OEF_DOUBLE ? step->argument : 1;
        for (uint32_t turn = 0; turn < times; turn++, oef_sums_flush(&b->sums)) {
            if (oef_should_stop(b->poll, (uint32_t)b->count, OEF_OPERATIONS_PER_POLL)) return false;
            for (const lane *l = b->lanes; l < b->lanes + b->count; l++) {
                oef_word *r = l->registers + step->target * b->stride;
                const oef_word *P = turn ? r : l->registers + step->left * b->stride;
                switch (step->operation) {
                case OEF_DOUBLE: oef_sums_double(&b->sums, r, P); break;
                case OEF_NEGATE: oef_conjugate_packed(E, r, P, 0, true); break;
                case OEF_FROBENIUS: oef_conjugate_packed(E, r, P, (int)step->argument, false); break;
                case OEF_APPLY: apply_packed(E, program.maps + step->argument, r, P); break;
                case OEF_NORMALISE: oef_copy_packed(E, r, P); break;
                default: oef_sums_add(&b->sums, r, P, l->registers + step->right * b->stride);
                }
            }
        }
    }
    return true;
}

static inline const oef_word *next_entry(const batch *b, const lane *l) {
    const oef_word *multiples = b->recoder->multiples;
    const size_t entry = l->next->entry == OEF_END ? 0 : l->next->entry;
    return multiples ? multiples + entry * b->size : l->registers + entry * b->stride;
}

/* Asks for the lane's next sum or double. False if it has none left. */
static inline bool advance(batch *b, lane *l) {
    const oef_recoder *recoder = b->recoder;
    const oef_curve *E = b->sums.curve;
    oef_term *term = l->next;
    if (term->shifts && !recoder->frobenius_order) {
        term->shifts--;
        oef_sums_double(&b->sums, l->sum, l->sum);
        return true;
    }
    if (term->shifts)
        oef_conjugate_packed(E, l->sum, l->sum, (int)(term->shifts % recoder->frobenius_order),
                             false);
    if (term->entry == OEF_END) return false;
    oef_word *addend = l->registers + recoder->registers * b->stride;
    oef_conjugate_packed(E, addend, next_entry(b, l), term->rotation, term->negative);
    oef_sums_add(&b->sums, l->sum, l->sum, addend);
    l->next++;
    return true;
}

static bool run_lanes(batch *b, oef_term *terms, const oef_scalar *scalars, bool trace_zero) {
    const oef_recoder *recoder = b->recoder;
    const bool needs_traces = recoder->trace && !trace_zero;
    if (needs_traces && !run_program(b, recoder->trace->program)) return false;
    const size_t to_trace = needs_traces ? recoder->trace->result * b->stride : 0;
    for (size_t i = 0; i < b->count; i++) {
        const oef_word *trace = b->lanes[i].registers + to_trace;
        terms += recoder->recode(recoder, b->lanes[i].next = terms, scalars[i],
                                 !needs_traces || oef_is_infinity(b->sums.curve, trace));
    }
    if (!run_program(b, recoder->table)) return false;
    while (b->count) {
        if (oef_should_stop(b->poll, (uint32_t)b->count, OEF_OPERATIONS_PER_POLL)) return false;
        for (size_t i = b->count; i--;) {
            if (i >= LOOK_AHEAD) __builtin_prefetch(next_entry(b, b->lanes + i - LOOK_AHEAD));
            if (!advance(b, b->lanes + i)) b->lanes[i] = b->lanes[--b->count];
        }
        oef_sums_flush(&b->sums);
    }
    return true;
}

oef_status oef_multiply_many(const oef_recoder *recoder, const oef_curve *E, oef_word *results,
                             const oef_scalar *scalars, const oef_word *points, size_t stride,
                             size_t count, bool trace_zero, oef_poll *poll) {
    const size_t size = 2 * (size_t)E->field->words, registers = recoder->registers + 1;
    size_t bits = 0;
    for (size_t i = 0; i < count; i++) bits = scalars[i].bits > bits ? scalars[i].bits : bits;
    const size_t capacity = recoder->capacity(recoder, bits);
    const size_t lane_bytes = registers * size * sizeof(oef_word) + capacity * sizeof(oef_term);
    size_t most = MOST_BYTES / lane_bytes + 1;
    most = most < OEF_MOST_SUMS ? most : OEF_MOST_SUMS;
    const size_t turns = count / most + (count % most || !count), lanes = (count + turns - 1) / turns;

    /* One point more keeps the registers of a lane off each other's cache sets. */
    batch b = {.recoder = recoder, .size = size, .stride = (lanes + 1) * size, .poll = poll};
    void *memory = malloc((lanes + 1) * lane_bytes + 64);
    oef_status status = oef_sums_init(&b.sums, E);
    if (!memory) status = OEF_NO_MEMORY;
    for (size_t first = 0; !status && first < count; first += lanes) {
        oef_word *file = oef_align(memory, 64);
        oef_term *terms = (oef_term *)(file + registers * b.stride);
        b.count = count - first < lanes ? count - first : lanes;
        for (size_t i = 0; i < b.count; i++) {
            b.lanes[i] = (lane){NULL, results + (first + i) * size, file + i * size};
            oef_copy_packed(E, b.lanes[i].sum, E->infinity);
            oef_copy_packed(E, b.lanes[i].registers, points + (first + i) * stride * size);
        }
        if (!run_lanes(&b, terms, scalars + first, trace_zero)) status = OEF_INTERRUPTED;
    }
    oef_sums_free(&b.sums);
    free(memory);
    return status;
}
