#include "program.h"

#include <stdlib.h>

/* The slowest operation, an affine sum over a dense modulus of degree 32, takes about 0.1 ms. */
#define OPERATIONS_PER_POLL 512

static bool is_batched(uint32_t operation) {
    return operation == OEF_NORMALISE || operation == OEF_ADD_AFFINE;
}

bool oef_program_is_valid(const oef_curve *E, oef_program program, uint32_t registers) {
    uint32_t frobenius_order = (uint32_t)(E->field->degree / E->subfield_degree);
    for (size_t i = 0; i < program.length; i++) {
        const oef_instruction *step = program.instructions + i;
        if (step->operation >= OEF_OPERATIONS || step->target >= registers ||
            step->left >= registers || step->right >= registers)
            return false;
        if (step->operation == OEF_FROBENIUS && step->argument >= frobenius_order) return false;
        if (!is_batched(step->operation)) continue;
        if (!step->argument || step->argument > registers || step->argument > program.length - i ||
            step->target == step->left || step->target == step->right)
            return false;
        if (step->argument > 1 &&
            (step[1].operation != step->operation || step[1].argument != step->argument - 1))
            return false;
    }
    return true;
}

oef_status oef_machine_init(oef_machine *machine, const oef_curve *E, oef_coordinates coordinates,
                            uint32_t registers) {
    size_t scratch = (size_t)registers * (size_t)E->field->words, alignment = _Alignof(oef_point);
    /* Aligned by hand: aligned_alloc takes several times as long. */
    char *memory =
        malloc(registers * sizeof(oef_point) + 2 * scratch * sizeof(oef_word) + alignment);
    *machine = (oef_machine){.curve = E, .coordinates = coordinates, .memory = memory};
    if (!memory) return OEF_NO_MEMORY;
    machine->registers = (oef_point *)(void *)(memory + -(uintptr_t)memory % alignment);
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
        if (R[step->left].kind == OEF_JACOBIAN)
            oef_copy(E->field, machine->denominators + words * count++, R[step->left].z);
    oef_invert_many(E->field, machine->inverses, machine->denominators, count);
    count = 0;
    for (const oef_instruction *step = batch; step < batch + batch->argument; step++) {
        if (R[step->left].kind == OEF_JACOBIAN)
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

static bool is_interrupted(oef_machine *machine) {
    return machine->interrupt && ++machine->operations % OPERATIONS_PER_POLL == 0 &&
           machine->interrupt(machine->context);
}

oef_status oef_machine_run(oef_machine *machine, oef_program program) {
    const oef_curve *E = machine->curve;
    const oef_jacobian_law *jacobian = E->field->jacobian;
    const bool affine = machine->coordinates == OEF_IN_AFFINE;
    const bool batches = machine->coordinates != OEF_IN_JACOBIAN;
    for (size_t i = 0; i < program.length; i++) {
        const oef_instruction *step = program.instructions + i;
        oef_point *r = machine->registers + step->target;
        const oef_point *P = machine->registers + step->left, *Q = machine->registers + step->right;
        if (is_interrupted(machine)) return OEF_INTERRUPTED;
        if (batches && is_batched(step->operation)) {
            (step->operation == OEF_NORMALISE ? normalise_batch : add_batch)(machine, step);
            i += step->argument - 1;
            continue;
        }
        switch (step->operation) {
        case OEF_ADD:
        case OEF_ADD_AFFINE: (affine ? oef_affine_add : jacobian->add)(E, r, P, Q); break;
        case OEF_NEGATE: oef_point_negate(E, r, P); break;
        case OEF_FROBENIUS: oef_point_frobenius(E, r, P, (int)step->argument); break;
        case OEF_NORMALISE: oef_point_copy(E, r, P); break;
        case OEF_DOUBLE:
            for (uint32_t n = 0; n < step->argument; n++, P = r) {
                if (is_interrupted(machine)) return OEF_INTERRUPTED;
                if (affine)
                    oef_affine_add(E, r, P, P);
                else
                    jacobian->twice(E, r, P);
            }
        }
    }
    return OEF_OK;
}
