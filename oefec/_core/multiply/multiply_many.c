/* Each multiplication is a lane of a block, with its own list of terms, and a block's lanes are a
 * team. All teams build their tables together, and then take one step each in every round.
 *
 * The sums stay in their blocks throughout. Only the tables go back to packed points, because each
 * lane reads an entry of its own. */
#include <stdlib.h>
#include <string.h>

#include "multiply/multiply.h"

#define MOST_BYTES ((size_t)8 << 20) /* of registers and terms, unless one team needs more */

/* A step in which some lanes add and others double costs as much as both kinds of slope. So a lane
 * that has fewer steps to take than another waits, until it has no slack left. */
typedef struct {
    size_t first; /* the multiplication in lane 0; any lanes beyond the last one repeat it */
    oef_point_block *registers, sum;
    oef_word *entries; /* packed: each register in turn, for each lane in turn */
    bool has_finite_entries;
    bool is_dense; /* it has more sums than doubles */
    oef_lane_mask doubling, ended, urgent; /* wants a double; has no term left; has no slack */
    const oef_term *next[OEF_MOST_LANES];
    uint32_t shifts[OEF_MOST_LANES]; /* still owed before the next term */
    uint32_t slack[OEF_MOST_LANES];  /* the rounds that a lane may yet wait */
} team;

typedef struct {
    const oef_recoder *recoder;
    oef_block_law law;
    size_t lanes, size, total; /* of a block; of a packed point; of all the multiplications */
    team *teams, *end;
    bool *is_entry; /* whether a term reads each register; a last flag takes all other terms */
    oef_poll *poll;
} batch;

static size_t place_of(const batch *b, const team *t, size_t lane) {
    return t->first + lane < b->total ? t->first + lane : b->total - 1;
}

static bool should_stop(batch *b) {
    return oef_should_stop(b->poll, (uint32_t)(b->lanes * (size_t)(b->end - b->teams)),
                           OEF_OPERATIONS_PER_POLL);
}

/* Writes P as the packed points of register i, and leaves each lane's address in `places`. */
static void write_out(batch *b, const team *t, size_t i, const oef_point_block *P,
                      oef_word **places) {
    for (size_t lane = 0; lane < b->lanes; lane++)
        places[lane] = t->entries + (i * b->lanes + lane) * b->size;
    oef_scatter_points(&b->law, places, P);
}

static void apply(batch *b, team *t, const oef_instruction *step, const oef_endomorphism *map) {
    const oef_curve *E = b->law.curve;
    oef_word *places[OEF_MOST_LANES];
    OEF_POINT(E->field, point, 2);
    write_out(b, t, step->target, t->registers + step->left, places);
    for (size_t lane = 0; lane < b->lanes; lane++) {
        oef_unpack(E, point, places[lane]);
        oef_apply(E, map, point, OEF_BY_RULE);
        oef_pack(E, places[lane], point);
    }
    oef_gather_points(&b->law, t->registers + step->target, (const oef_word *const *)places);
}

static bool run_program(batch *b, oef_program program) {
    oef_block_law *law = &b->law;
    for (const oef_instruction *step = program.instructions; program.length--; step++) {
        const uint32_t times = step->operation == OEF_DOUBLE ? step->argument : 1;
        for (uint32_t turn = 0; turn < times; turn++, oef_block_finish(law)) {
            if (should_stop(b)) return false;
            for (team *t = b->teams; t < b->end; t++) {
                oef_point_block *r = t->registers + step->target;
                const oef_point_block *P = turn ? r : t->registers + step->left;
                switch (step->operation) {
                case OEF_DOUBLE: oef_block_begin(law, r, P, NULL, 0, law->all); break;
                case OEF_NEGATE: oef_block_conjugate(law, r, P, 0, true); break;
                case OEF_FROBENIUS:
                    oef_block_conjugate(law, r, P, (int)step->argument, false);
                    break;
                case OEF_APPLY: apply(b, t, step, program.maps + step->argument); break;
                case OEF_NORMALISE: oef_block_conjugate(law, r, P, 0, false); break;
                default: oef_block_begin(law, r, P, t->registers + step->right, law->all, 0);
                }
            }
        }
    }
    return true;
}

/* Lists the terms of each lane from `terms` on, and returns where they end. */
static oef_term *recode(batch *b, team *t, oef_term *terms, const oef_scalar *scalars,
                        oef_lane_mask trace_zero) {
    const oef_recoder *recoder = b->recoder;
    const uint32_t doubles = recoder->frobenius_order ? 0 : UINT32_MAX; /* a mask for the shifts */
    const uint32_t registers = recoder->multiples ? 0 : recoder->registers;
    bool *const is_entry = b->is_entry;
    uint32_t longest = 0, sums = 0, all_steps = 0;
    t->doubling = t->ended = t->urgent = 0;
    for (oef_lane_mask lane = 0; lane < b->lanes; lane++) {
        const oef_term *term = t->next[lane] = terms;
        uint32_t steps = (uint32_t)recoder->recode(recoder, terms, scalars[place_of(b, t, lane)],
                                                   trace_zero >> lane & 1);
        t->shifts[lane] = 0, t->ended |= (oef_lane_mask)(steps == 1) << lane, sums += steps;
        for (terms += steps; term < terms; term++) {
            steps += term->shifts & doubles;
            is_entry[term->entry < registers ? term->entry : registers] = true;
        }
        t->slack[lane] = steps, longest = steps > longest ? steps : longest, all_steps += steps;
    }
    t->is_dense = doubles && sums > all_steps / 2;
    if (t->is_dense) longest += longest / 10; /* so that its lanes can keep to one column */
    for (oef_lane_mask lane = 0; lane < b->lanes; lane++)
        t->urgent |= (oef_lane_mask)!(t->slack[lane] = longest - t->slack[lane]) << lane;
    return terms;
}

/* Counts down in the lanes of the mask, and returns all that are at zero. Here and below, a branch
 * on a lane's bit would often be mispredicted. */
static oef_lane_mask count_down(const batch *b, uint32_t *counters, oef_lane_mask lanes) {
    oef_lane_mask at_zero = 0;
    for (size_t lane = b->lanes; lane--;)
        at_zero = 2 * at_zero + !(counters[lane] -= lanes >> lane & 1);
    return at_zero;
}

/* Lists the next term of each lane, and moves on in those that add. */
static void take_terms(const batch *b, team *t, oef_conjugate_list *list, oef_lane_mask adding) {
    const oef_word *multiples = b->recoder->multiples, *table = multiples ? multiples : t->entries;
    const size_t to_lane = multiples ? 0 : b->size, to_entry = b->size * (multiples ? 1 : b->lanes);
    const oef_term *const any = t->next[__builtin_ctz(adding)];
    oef_lane_mask negatives = 0, powers = 0, doubling = 0, ended = 0;
    memset(list->powers, 0, sizeof list->powers);
    for (size_t lane = b->lanes; lane--;) {
        const uint32_t adds = adding >> lane & 1;
        const oef_term *const choices[] = {any, t->next[lane]}, *term = choices[adds];
        const oef_term *next = t->next[lane] += adds;
        list->points[lane] = table + lane * to_lane + term->entry * to_entry;
        powers |= list->powers[lane] = term->rotation;
        negatives = 2 * negatives + term->negative;
        doubling = 2 * doubling + ((t->shifts[lane] |= next->shifts & -adds) != 0);
        ended = 2 * ended + (next->entry == OEF_END);
        if (multiples) {
            const oef_word *entry =
                multiples + (next->entry == OEF_END ? 0 : next->entry) * b->size;
            __builtin_prefetch(entry), __builtin_prefetch(entry + b->size - 1);
        }
    }
    list->negatives = negatives, list->has_power = powers, list->are_finite = t->has_finite_entries;
    t->doubling = b->recoder->frobenius_order ? 0 : doubling, t->ended = ended;
}

/* Begins the team's next step. False if it had none left. */
static bool advance(batch *b, team *t) {
    const uint32_t order = b->recoder->frobenius_order;
    oef_lane_mask doubling = t->doubling, adding = b->law.all & ~t->doubling & ~t->ended;
    oef_lane_mask waiting = 0;
    if (order) { /* then p = 2 */
        OEF_CHECK(b->lanes == 1);
        oef_block_conjugate(&b->law, &t->sum, &t->sum, (int)(t->next[0]->shifts % order), false);
    }
    if (!(doubling | adding)) return false;
    const bool sums_can_wait = !(adding & t->urgent), doubles_can_wait = !(doubling & t->urgent);
    if (adding && doubles_can_wait && (t->is_dense || !sums_can_wait))
        waiting = doubling, doubling = 0;
    else if (doubling && sums_can_wait)
        waiting = adding, adding = 0;
    if (waiting) t->urgent = count_down(b, t->slack, waiting);
    if (doubling) t->doubling = b->law.all & ~count_down(b, t->shifts, doubling);
    if (adding) {
        oef_conjugate_list list;
        take_terms(b, t, &list, adding);
        oef_block_accumulate(&b->law, &t->sum, &list, adding, doubling);
    } else {
        oef_block_begin(&b->law, &t->sum, &t->sum, NULL, 0, doubling);
    }
    return true;
}

static bool run_teams(batch *b, oef_word *results, oef_term *terms, const oef_scalar *scalars,
                      bool trace_zero) {
    const oef_recoder *recoder = b->recoder;
    const bool needs_traces = recoder->trace && !trace_zero;
    oef_word *places[OEF_MOST_LANES];
    if (needs_traces && !run_program(b, recoder->trace->program)) return false;
    const oef_lane_mask as_known = trace_zero ? b->law.all : 0;
    for (team *t = b->teams; t < b->end; t++)
        terms = recode(b, t, terms, scalars,
                       needs_traces ? t->registers[recoder->trace->result].infinite : as_known);
    if (!run_program(b, recoder->table)) return false;
    for (team *t = b->teams; t < b->end; t++) {
        t->has_finite_entries = !recoder->multiples;
        for (size_t i = 0; !recoder->multiples && i < recoder->registers; i++) {
            if (!b->is_entry[i]) continue;
            write_out(b, t, i, t->registers + i, places);
            t->has_finite_entries &= !t->registers[i].infinite;
        }
    }
    for (; b->teams < b->end; oef_block_finish(&b->law)) {
        if (should_stop(b)) return false;
        for (team *t = b->end; t-- > b->teams;) {
            if (advance(b, t)) continue;
            for (size_t lane = 0; lane < b->lanes; lane++)
                places[lane] = results + place_of(b, t, lane) * b->size;
            oef_scatter_points(&b->law, places, &t->sum);
            *t = *--b->end;
        }
    }
    return true;
}

/* Gives the next team its part of the memory, and its points. */
static void add_team(batch *b, size_t first, oef_word *entries, oef_point_block *registers,
                     const oef_word *points, size_t stride) {
    const size_t i = (size_t)(b->end - b->teams), count = b->recoder->registers;
    const size_t point_block = 2 * b->law.size;
    oef_word *blocks = b->law.spare + i * (count + 1) * point_block;
    team *t = b->end++;
    t->first = first, t->registers = registers + i * count;
    t->entries = entries + i * count * b->lanes * b->size;
    t->sum = (oef_point_block){memset(blocks, 0, point_block * sizeof *blocks), b->law.all};
    for (size_t j = 0; j < count; j++) t->registers[j].xy = blocks += point_block;
    if (b->recoder->multiples) return;
    const oef_word *sources[OEF_MOST_LANES] = {0};
    for (size_t lane = 0; lane < b->lanes; lane++)
        sources[lane] = points + place_of(b, t, lane) * stride * b->size;
    oef_gather_points(&b->law, t->registers, sources);
}

oef_status oef_multiply_many(const oef_recoder *recoder, const oef_curve *E, oef_word *results,
                             const oef_scalar *scalars, const oef_word *points, size_t stride,
                             size_t count, bool trace_zero, oef_poll *poll) {
    OEF_ROUND_TO_NEAREST;
    const size_t size = 2 * (size_t)E->field->words, registers = recoder->registers;
    const size_t lanes = (size_t)E->field->blocks->lanes, blocks = (count + lanes - 1) / lanes;
    size_t bits = 0;
    for (size_t i = 0; i < count; i++) bits = scalars[i].bits > bits ? scalars[i].bits : bits;
    const size_t entries = lanes * registers * size;
    const size_t terms = lanes * recoder->capacity(recoder, bits);
    const size_t team_bytes = sizeof(team) + registers * sizeof(oef_point_block) +
                              entries * sizeof(oef_word) + terms * sizeof(oef_term);
    const size_t wanted = OEF_MOST_IN_STEP / lanes;
    const size_t most = MOST_BYTES / team_bytes < wanted ? MOST_BYTES / team_bytes + 1 : wanted;
    const size_t turns = (blocks + most - 1) / most;
    const size_t teams = turns ? (blocks + turns - 1) / turns : 1;

    batch b = {.recoder = recoder, .lanes = lanes, .size = size, .total = count, .poll = poll};
    void *memory = malloc(teams * team_bytes + 64);
    oef_status status = oef_block_law_init(&b.law, E, teams, 2 * teams * (registers + 1));
    b.is_entry = calloc(registers + 1, sizeof *b.is_entry);
    if (!b.is_entry || !memory) status = OEF_NO_MEMORY;
    for (size_t first = 0; !status && first < count;) {
        oef_word *packed = oef_align(memory, 64);
        b.end = b.teams = (team *)(packed + teams * entries);
        oef_point_block *file = (oef_point_block *)(b.teams + teams);
        for (; b.end < b.teams + teams && first < count; first += lanes)
            add_team(&b, first, packed, file, points, stride);
        if (!run_teams(&b, results, (oef_term *)(file + teams * registers), scalars, trace_zero))
            status = OEF_INTERRUPTED;
    }
    oef_block_law_free(&b.law);
    free(b.is_entry), free(memory);
    return status;
}
