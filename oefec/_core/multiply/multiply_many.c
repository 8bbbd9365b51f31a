/* Each multiplication is a lane of a block, with its own list of terms, and a block's lanes are a
 * team. All teams build their tables together, and then take one step each in every round.
 *
 * The sums stay in their blocks throughout. Only the tables go back to packed points, because each
 * lane reads an entry of its own. */
#include <stdlib.h>
#include <string.h>

#include "multiply/multiply.h"

#define MOST_BYTES ((size_t)8 << 20) /* of registers and terms, unless one team needs more */
#define EACH_LANE(lane, mask)                                                                     \
    for (oef_lane_mask left = (mask), lane; left && (lane = (oef_lane_mask)__builtin_ctz(left), 1); \
         left &= left - 1)

/* A step in which some lanes add and others double costs as much as both kinds of slope. So a lane
 * that has fewer steps to take than another waits, until it has no slack left. */
typedef struct {
    size_t first; /* the multiplication in lane 0; any lanes beyond the last one repeat it */
    oef_point_block *registers, sum;
    oef_word *entries;           /* packed: each register in turn, for each lane in turn */
    bool has_finite_entries;
    oef_lane_mask doubling, ended, urgent; /* wants a double; has no term left; has no slack */
    const oef_term *next[OEF_MOST_LANES];
    uint32_t shifts[OEF_MOST_LANES]; /* still owed before the next term */
    size_t slack[OEF_MOST_LANES];
} team;

typedef struct {
    const oef_recoder *recoder;
    oef_block_law law;
    size_t lanes, size, total; /* of a block; of a packed point; of all the multiplications */
    team *teams, *end;
    bool *is_entry; /* for each register, and then for what is none */
    oef_poll *poll;
} batch;

static size_t place_of(const batch *b, const team *t, size_t lane) {
    return t->first + lane < b->total ? t->first + lane : b->total - 1;
}

static bool should_stop(batch *b) {
    return oef_should_stop(b->poll, (uint32_t)(b->lanes * (size_t)(b->end - b->teams)),
                           OEF_OPERATIONS_PER_POLL);
}

/* The packed places of a register, to which it is written. */
static void write_out(batch *b, const team *t, size_t i, const oef_point_block *P, oef_word **places) {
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
                case OEF_FROBENIUS: oef_block_conjugate(law, r, P, (int)step->argument, false); break;
                case OEF_APPLY: apply(b, t, step, program.maps + step->argument); break;
                case OEF_NORMALISE: oef_block_conjugate(law, r, P, 0, false); break;
                default: oef_block_begin(law, r, P, t->registers + step->right, law->all, 0);
                }
            }
        }
    }
    return true;
}

/* Reads the next term of each of these lanes, which have just taken one or have just begun. */
static void look_ahead(const batch *b, team *t, oef_lane_mask lanes) {
    const oef_word *multiples = b->recoder->multiples;
    oef_lane_mask doubling = 0, ended = 0;
    EACH_LANE(lane, lanes) {
        const oef_term term = *t->next[lane];
        t->shifts[lane] = term.shifts;
        doubling |= (oef_lane_mask)(term.shifts != 0) << lane;
        ended |= (oef_lane_mask)(term.entry == OEF_END) << lane;
    }
    t->doubling |= b->recoder->frobenius_order ? 0 : doubling, t->ended |= ended;
    EACH_LANE(lane, multiples ? lanes & ~ended : 0) {
        const oef_word *entry = multiples + t->next[lane]->entry * b->size;
        __builtin_prefetch(entry), __builtin_prefetch(entry + b->size - 1);
    }
}

/* Lists the terms of each lane from `terms` on, and returns where they end. */
static oef_term *recode(batch *b, team *t, oef_term *terms, const oef_scalar *scalars,
                        oef_lane_mask trace_zero) {
    const oef_recoder *recoder = b->recoder;
    const uint32_t doubles = recoder->frobenius_order ? 0 : UINT32_MAX;
    const uint32_t registers = recoder->multiples ? 0 : recoder->registers;
    bool *const is_entry = b->is_entry;
    size_t longest = 0;
    t->doubling = t->ended = t->urgent = 0;
    for (oef_lane_mask lane = 0; lane < b->lanes; lane++) {
        const oef_term *term = t->next[lane] = terms;
        size_t steps = recoder->recode(recoder, terms, scalars[place_of(b, t, lane)],
                                       trace_zero >> lane & 1);
        for (terms += steps; term < terms; term++) {
            steps += term->shifts & doubles;
            is_entry[term->entry < registers ? term->entry : registers] = true;
        }
        t->slack[lane] = steps, longest = steps > longest ? steps : longest;
    }
    for (oef_lane_mask lane = 0; lane < b->lanes; lane++)
        t->urgent |= (oef_lane_mask)!(t->slack[lane] = longest - t->slack[lane]) << lane;
    look_ahead(b, t, b->law.all);
    return terms;
}

static void gather_terms(batch *b, team *t, oef_point_block *addend, oef_lane_mask adding) {
    const oef_word *multiples = b->recoder->multiples, *table = multiples ? multiples : t->entries;
    const size_t to_lane = multiples ? 0 : b->size, to_entry = b->size * (multiples ? 1 : b->lanes);
    oef_conjugate_list list;
    oef_lane_mask negatives = 0, powers = 0;
    memset(list.powers, 0, sizeof list.powers);
    EACH_LANE(lane, adding) {
        const oef_term *term = t->next[lane]++;
        list.points[lane] = table + lane * to_lane + term->entry * to_entry;
        powers |= list.powers[lane] = term->rotation;
        negatives |= (oef_lane_mask)term->negative << lane;
    }
    EACH_LANE(lane, b->law.all & ~adding) list.points[lane] = list.points[__builtin_ctz(adding)];
    list.negatives = negatives, list.has_power = powers, list.are_finite = t->has_finite_entries;
    look_ahead(b, t, adding);
    oef_gather_conjugates(&b->law, addend, &list);
}

/* Begins the team's next step. False if it had none left. */
static bool advance(batch *b, team *t) {
    const uint32_t order = b->recoder->frobenius_order;
    oef_lane_mask doubling = t->doubling, adding = b->law.all & ~t->doubling & ~t->ended, waiting = 0;
    if (order) { /* then p = 2 */
        OEF_CHECK(b->lanes == 1);
        oef_block_conjugate(&b->law, &t->sum, &t->sum, (int)(t->next[0]->shifts % order), false);
    }
    if (!(doubling | adding)) return false;
    if (!(adding & t->urgent))
        waiting = adding, adding = 0;
    else if (!(doubling & t->urgent))
        waiting = doubling, doubling = 0;
    EACH_LANE(lane, waiting) t->urgent |= (oef_lane_mask)!--t->slack[lane] << lane;
    EACH_LANE(lane, doubling) t->doubling ^= (oef_lane_mask)!--t->shifts[lane] << lane;
    oef_point_block addend = {b->law.spare, 0};
    if (adding) gather_terms(b, t, &addend, adding);
    oef_block_begin(&b->law, &t->sum, &t->sum, &addend, adding, doubling);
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
    oef_word *blocks = b->law.spare + (1 + i * (count + 1)) * point_block;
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
    const size_t size = 2 * (size_t)E->field->words, registers = recoder->registers;
    const size_t lanes = (size_t)E->field->blocks->lanes, blocks = (count + lanes - 1) / lanes;
    size_t bits = 0;
    for (size_t i = 0; i < count; i++) bits = scalars[i].bits > bits ? scalars[i].bits : bits;
    const size_t entries = lanes * registers * size, terms = lanes * recoder->capacity(recoder, bits);
    const size_t team_bytes = sizeof(team) + registers * sizeof(oef_point_block) +
                              entries * sizeof(oef_word) + terms * sizeof(oef_term);
    /* Inverting a block costs three products a lane, so wider ones need more lanes to share it. */
    const size_t wanted = (lanes > 16 ? OEF_MOST_IN_STEP : OEF_MOST_IN_STEP / 2) / lanes;
    const size_t most = MOST_BYTES / team_bytes < wanted ? MOST_BYTES / team_bytes + 1 : wanted;
    const size_t turns = (blocks + most - 1) / most, teams = turns ? (blocks + turns - 1) / turns : 1;

    batch b = {.recoder = recoder, .lanes = lanes, .size = size, .total = count, .poll = poll};
    void *memory = malloc(teams * team_bytes + 64);
    oef_status status = oef_block_law_init(&b.law, E, teams, 2 * (1 + teams * (registers + 1)));
    if (!(b.is_entry = calloc(registers + 1, sizeof *b.is_entry)) || !memory) status = OEF_NO_MEMORY;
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
