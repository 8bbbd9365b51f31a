#include "group/program.h"

#include <stdlib.h>

#include "group/direct_doubling.h"
#include "group/coordinates/lopez_dahab.h"

static bool is_batched(uint32_t operation) {
    return operation == OEF_NORMALISE || operation == OEF_ADD_AFFINE;
}

static bool is_in_range(const oef_curve *E, const oef_instruction *step, uint32_t registers) {
    const uint32_t frobenius_order = (uint32_t)(E->field->degree / E->subfield_degree);
    return step->operation < OEF_OPERATIONS && step->target < registers && step->left < registers &&
           step->right < registers &&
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
        if (!is_in_range(E, program.instructions + i, registers)) return false;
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
                                                R[step->left].may_be_projective;
            i++;
        }
    }
    free(R);
    return is_valid;
}

oef_status oef_machine_init(oef_machine *machine, const oef_curve *E, oef_law law,
                            uint32_t registers) {
    size_t scratch = (size_t)registers * (size_t)E->field->words, alignment = _Alignof(oef_point);
    const size_t bytes = registers * sizeof(oef_point) + 2 * scratch * sizeof(oef_word) + alignment;
    machine->curve = E, machine->law = law, machine->poll = (oef_poll){0};
    machine->memory = bytes > sizeof machine->room ? malloc(bytes) : NULL;
    void *memory = bytes > sizeof machine->room ? machine->memory : machine->room;
    machine->add = law.coordinates == OEF_IN_AFFINE        ? oef_affine_add
                   : law.coordinates == OEF_IN_LIM_HWANG   ? E->field->laws->lim_hwang_add
                   : law.coordinates == OEF_IN_LOPEZ_DAHAB ? oef_lopez_dahab_add
                                                           : E->field->laws->jacobian_add;
    if (!memory) return OEF_NO_MEMORY;
    machine->registers = oef_align(memory, alignment);
    machine->denominators = (oef_word *)(machine->registers + registers);
    machine->inverses = machine->denominators + scratch;
    for (uint32_t i = 0; i < registers; i++) machine->registers[i].kind = OEF_INFINITY;
    return OEF_OK;
}

void oef_machine_free(oef_machine *machine) { free(machine->memory); }

static void normalise_batch(oef_machine *machine, const oef_instruction *batch) {
    const oef_curve *E = machine->curve;
    oef_point *R = machine->registers;
    size_t words = (size_t)E->field->words, count = 0;
    for (const oef_instruction *step = batch; step < batch + batch->argument; step++)
        if (oef_is_projective(R + step->left))
            oef_point_denominator(E, machine->denominators + words * count++, R + step->left);
    oef_invert_many(E->field, machine->inverses, machine->denominators, count);
    count = 0;
    for (const oef_instruction *step = batch; step < batch + batch->argument; step++) {
        if (oef_is_projective(R + step->left))
            oef_point_rescale(E, R + step->target, R + step->left,
                              machine->inverses + words * count++);
        else
            oef_point_copy(E, R + step->target, R + step->left);
    }
}

static void add_batch(oef_machine *machine, const oef_instruction *batch) {
    const oef_curve *E = machine->curve;
    oef_point *R = machine->registers;
    size_t words = (size_t)E->field->words, count = 0;
    for (const oef_instruction *step = batch; step < batch + batch->argument; step++)
        count += oef_affine_begin(E, R + step->target, machine->denominators + words * count,
                                  R + step->left, R + step->right);
    oef_invert_many(E->field, machine->inverses, machine->denominators, count);
    count = 0;
    for (const oef_instruction *step = batch; step < batch + batch->argument; step++) {
        oef_point *sum = R + step->target, *P = R + step->left, *Q = R + step->right;
        if (sum->kind != OEF_INFINITY && P->kind != OEF_INFINITY && Q->kind != OEF_INFINITY)
            oef_affine_finish(E, sum, machine->inverses + words * count++, P, Q);
    }
}

static void double_affine(const oef_curve *E, oef_point *P, uint32_t k, oef_doubling doubling) {
    if (doubling == OEF_ADACHI_HIRATA) doubling = k == 2 ? OEF_ALGORITHM_A : OEF_ALGORITHM_B;
    while (k && P->kind != OEF_INFINITY) {
        if (doubling == OEF_REPEATED || (k == 1 && doubling != OEF_SAKAI_SAKURAI_ALWAYS)) {
            oef_affine_add(E, P, P, P);
            k--;
        } else if (doubling == OEF_MUELLER || doubling == OEF_ALGORITHM_A) {
            (doubling == OEF_MUELLER ? oef_mueller : oef_algorithm_a)(E, P);
            k -= 2;
        } else {
            (doubling == OEF_ALGORITHM_B ? oef_algorithm_b : oef_sakai_sakurai)(E, P, k);
            k = 0;
        }
    }
}

/* r = 2^k P, for k >= 1. */
static inline void double_point(const oef_machine *machine, oef_point *r, const oef_point *P,
                                uint32_t k) {
    const oef_curve *E = machine->curve;
    const oef_law law = machine->law;
    if (law.coordinates == OEF_IN_LIM_HWANG) {
        E->field->laws->lim_hwang_double(E, r, P, k, law.doubling == OEF_CHAINED);
    } else if (law.coordinates == OEF_IN_AFFINE) {
        oef_point_copy(E, r, P);
        double_affine(E, r, k, law.doubling);
    } else if (law.coordinates == OEF_IN_LOPEZ_DAHAB) {
        for (; k; k--, P = r) oef_lopez_dahab_double(E, r, P);
    } else {
        for (; k; k--, P = r) E->field->laws->jacobian_twice(E, r, P);
    }
}

/* A very long run is cut into pieces, so that it can be interrupted. */
bool oef_machine_double(oef_machine *machine, oef_point *r, const oef_point *P, uint32_t times) {
    for (uint32_t k; times; times -= k, P = r) {
        k = times < OEF_OPERATIONS_PER_POLL ? times : OEF_OPERATIONS_PER_POLL;
        if (oef_should_stop(&machine->poll, k, OEF_OPERATIONS_PER_POLL)) return false;
        double_point(machine, r, P, k);
    }
    return true;
}

oef_status oef_machine_run(oef_machine *machine, oef_program program) {
    const oef_curve *E = machine->curve;
    const oef_coordinates coordinates = machine->law.coordinates;
    for (size_t i = 0; i < program.length; i++) {
        const oef_instruction *step = program.instructions + i;
        oef_point *r = machine->registers + step->target;
        const oef_point *P = machine->registers + step->left, *Q = machine->registers + step->right;
        if (oef_should_stop(&machine->poll, 1, OEF_OPERATIONS_PER_POLL)) return OEF_INTERRUPTED;
        if (coordinates != OEF_IN_JACOBIAN && is_batched(step->operation)) {
            (step->operation == OEF_NORMALISE ? normalise_batch : add_batch)(machine, step);
            i += step->argument - 1;
            continue;
        }
        switch (step->operation) {
        case OEF_ADD:
        case OEF_ADD_AFFINE: machine->add(E, r, P, Q); break;
        case OEF_NEGATE: oef_point_negate(E, r, P); break;
        case OEF_FROBENIUS:
            oef_point_frobenius(E, r, P, (int)step->argument, machine->law.frobenius);
            break;
        case OEF_NORMALISE: oef_point_copy(E, r, P); break;
        case OEF_DOUBLE:
            if (!oef_machine_double(machine, r, P, step->argument)) return OEF_INTERRUPTED;
        }
    }
    return OEF_OK;
}
