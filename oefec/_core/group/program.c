#include "group/program.h"

#include <stdlib.h>

const oef_name oef_operations[] = {OEF_OPERATIONS(OEF_AS_NAME){NULL, 0}};

static bool is_batched(uint32_t operation) { return operation >= OEF_FIRST_BATCHED; }

static bool is_in_range(const oef_curve *E, const oef_instruction *step, uint32_t registers,
                        size_t maps) {
    const uint32_t frobenius_order = (uint32_t)(E->field->degree / E->subfield_degree);
    return step->operation < OEF_OPERATION_COUNT && step->target < registers &&
           step->left < registers && step->right < registers &&
           (step->operation != OEF_APPLY || step->argument < maps) &&
           (step->operation != OEF_FROBENIUS || step->argument < frobenius_order) &&
           (step->operation != OEF_DOUBLE || step->argument);
}

/* What is known of a register at some place in a program. */
typedef struct {
    const oef_instruction *batch; /* the last that wrote it */
    bool may_be_projective;
} register_state;

static bool batch_is_valid(const oef_instruction *batch, size_t room, register_state *R) {
    const uint32_t count = batch->argument;
    if (!count || count > room) return false;
    for (uint32_t i = 0; i < count; i++) {
        const oef_instruction *step = batch + i;
        if (step->operation != batch->operation || step->argument != count - i ||
            R[step->target].batch == batch)
            return false;
        R[step->target] = (register_state){batch, false};
    }
    for (const oef_instruction *step = batch; step < batch + count; step++) {
        const register_state P = R[step->left], Q = R[step->right];
        if (P.batch == batch || Q.batch == batch) return false;
        if (step->operation == OEF_ADD_AFFINE && (P.may_be_projective || Q.may_be_projective))
            return false;
    }
    return true;
}

bool oef_program_is_valid(const oef_curve *E, oef_program program, uint32_t registers) {
    for (size_t i = 0; i < program.length; i++)
        if (!is_in_range(E, program.instructions + i, registers, program.map_count)) return false;
    register_state *R = registers <= OEF_MAX_REGISTERS ? calloc(registers, sizeof *R) : NULL;
    bool is_valid = R;
    for (size_t i = 0; is_valid && i < program.length;) {
        const oef_instruction *step = program.instructions + i;
        if (is_batched(step->operation)) {
            is_valid = batch_is_valid(step, program.length - i, R);
            i += step->argument;
        } else {
            R[step->target].may_be_projective = step->operation == OEF_ADD ||
                                                step->operation == OEF_DOUBLE ||
                                                step->operation == OEF_TRIPLE ||
                                                R[step->left].may_be_projective;
            i++;
        }
    }
    free(R);
    return is_valid;
}

oef_status oef_machine_init(oef_machine *machine, const oef_curve *E, oef_law law,
                            uint32_t registers) {
    const size_t scratch = (size_t)registers * (size_t)E->field->words;
    const size_t size = oef_point_size(E->field, law.system->coordinates);
    const size_t bytes = registers * size + 2 * scratch * sizeof(oef_word) + _Alignof(oef_point);
    machine->curve = E, machine->law = law, machine->poll = (oef_poll){0};
    machine->point_size = size;
    machine->memory = bytes > sizeof machine->room ? malloc(bytes) : NULL;
    void *memory = bytes > sizeof machine->room ? machine->memory : machine->room;
    if (!memory) return OEF_NO_MEMORY;
    machine->registers = oef_align(memory, _Alignof(oef_point));
    machine->denominators = (oef_word *)oef_register(machine, registers);
    machine->inverses = machine->denominators + scratch;
    for (uint32_t i = 0; i < registers; i++) oef_register(machine, i)->kind = OEF_INFINITY;
    return OEF_OK;
}

void oef_machine_free(oef_machine *machine) { free(machine->memory); }

void oef_machine_load(oef_machine *machine, size_t i, const oef_point *P) {
    oef_point_enter(machine->curve, &machine->law, oef_register(machine, i), P);
}

#define TARGET oef_register(machine, step->target)
#define LEFT oef_register(machine, step->left)
#define RIGHT oef_register(machine, step->right)

/* Makes each target an addend: from its operand, or if `in_place` from itself. */
static void normalise_batch(oef_machine *machine, const oef_instruction *batch, bool in_place) {
    const oef_curve *E = machine->curve;
    const oef_law *law = &machine->law;
    size_t words = (size_t)E->field->words, count = 0;
    for (const oef_instruction *step = batch; step < batch + batch->argument; step++) {
        const oef_point *P = in_place ? TARGET : LEFT;
        if (oef_is_general(P)) oef_addend_begin(E, law, machine->denominators + words * count++, P);
    }
    oef_invert_many(E->field, machine->inverses, machine->denominators, count);
    count = 0;
    for (const oef_instruction *step = batch; step < batch + batch->argument; step++) {
        const oef_point *P = in_place ? TARGET : LEFT;
        if (oef_is_general(P))
            oef_addend_finish(E, law, TARGET, P, machine->inverses + words * count++);
        else
            oef_point_copy(E, law, TARGET, P);
    }
}

static void add_batch(oef_machine *machine, const oef_instruction *batch) {
    const oef_curve *E = machine->curve;
    if (machine->law.system->has_own_model) { /* which has no affine law here */
        for (const oef_instruction *step = batch; step < batch + batch->argument; step++)
            oef_point_add(E, &machine->law, TARGET, LEFT, RIGHT);
        normalise_batch(machine, batch, true);
        return;
    }
    size_t words = (size_t)E->field->words, count = 0;
    for (const oef_instruction *step = batch; step < batch + batch->argument; step++)
        count += oef_affine_begin(E, TARGET, machine->denominators + words * count, LEFT, RIGHT);
    oef_invert_many(E->field, machine->inverses, machine->denominators, count);
    count = 0;
    for (const oef_instruction *step = batch; step < batch + batch->argument; step++) {
        oef_point *sum = TARGET, *P = LEFT, *Q = RIGHT;
        if (sum->kind != OEF_INFINITY && P->kind != OEF_INFINITY && Q->kind != OEF_INFINITY)
            oef_affine_finish(E, sum, machine->inverses + words * count++, P, Q);
    }
}

/* False if the map has no formula for a point of this form, or that gives up. */
static bool apply_on_model(const oef_curve *E, const oef_law *law, oef_point *r, const oef_point *P,
                           const oef_endomorphism *map) {
    if (P->kind != OEF_PROJECTIVE) return false;
    const oef_field *F = E->field;
    const oef_formula *formula = P->on_model ? map->on_addend : map->on_general;
    const int count = P->on_model ? 2 : law->system->coordinates;
    if (!formula || formula->sizes[0] != count || formula->output_count != count) return false;
    OEF_POINT(F, raised, count);
    for (int i = 0; i < count * F->words; i += F->words)
        oef_frobenius_by(F, raised->elements + i, P->elements + i, map->power, law->frobenius);
    if (!formula->run(F, formula, r->elements, raised->elements, NULL)) return false;
    r->kind = OEF_PROJECTIVE, r->on_model = P->on_model;
    return true;
}

static void apply(const oef_curve *E, const oef_law *law, oef_point *r, const oef_point *P,
                  const oef_endomorphism *map) {
    if (apply_on_model(E, law, r, P, map)) return;
    OEF_POINT(E->field, image, 2);
    oef_point_normalise(E, law, image, P);
    oef_apply(E, map, image, law->frobenius);
    oef_point_enter(E, law, r, image);
}

/* A very long run is cut into pieces, so that it can be interrupted. */
bool oef_machine_double(oef_machine *machine, oef_point *r, const oef_point *P, uint32_t times) {
    for (uint32_t k; times; times -= k, P = r) {
        k = times < OEF_OPERATIONS_PER_POLL ? times : OEF_OPERATIONS_PER_POLL;
        if (oef_should_stop(&machine->poll, k, OEF_OPERATIONS_PER_POLL)) return false;
        oef_point_double(machine->curve, &machine->law, r, P, k);
    }
    return true;
}

oef_status oef_machine_run(oef_machine *machine, oef_program program) {
    const oef_curve *E = machine->curve;
    const oef_law *law = &machine->law;
    for (size_t i = 0; i < program.length; i++) {
        const oef_instruction *step = program.instructions + i;
        if (oef_should_stop(&machine->poll, 1, OEF_OPERATIONS_PER_POLL)) return OEF_INTERRUPTED;
        if (is_batched(step->operation) && law->system->affine_tables) {
            step->operation == OEF_NORMALISE ? normalise_batch(machine, step, false)
                                             : add_batch(machine, step);
            i += step->argument - 1;
            continue;
        }
        oef_point *r = TARGET, *P = LEFT;
        switch (step->operation) {
        case OEF_ADD:
        case OEF_ADD_AFFINE: oef_point_add(E, &machine->law, r, P, RIGHT); break;
        case OEF_TRIPLE: oef_point_triple(E, law, r, P); break;
        case OEF_NEGATE: oef_point_negate(E, law, r, P); break;
        case OEF_FROBENIUS: oef_point_frobenius(E, law, r, P, (int)step->argument); break;
        case OEF_APPLY: apply(E, law, r, P, program.maps + step->argument); break;
        case OEF_NORMALISE: oef_point_copy(E, law, r, P); break;
        case OEF_DOUBLE:
            if (!oef_machine_double(machine, r, P, step->argument)) return OEF_INTERRUPTED;
        }
    }
    return OEF_OK;
}
