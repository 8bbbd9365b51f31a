#include "multiply/quads.h"

#include "field/blocks.h"

#define MOST_REGISTERS 48 /* 21 kB of stack */

typedef oef_word quad[OEF_MOST_QUAD_WORDS];

static bool run(const oef_curve *E, quad *registers, oef_program program) {
    const oef_field *F = E->field;
    const oef_quad_kernel *quads = F->blocks->quads;
    for (const oef_instruction *step = program.instructions; program.length--; step++) {
        oef_word *r = registers[step->target];
        const oef_word *P = registers[step->left];
        switch (step->operation) {
        case OEF_ADD:
        case OEF_ADD_AFFINE: quads->add(F, r, P, registers[step->right], 0, false); break;
        case OEF_DOUBLE:
            for (uint32_t i = 0; i < step->argument; i++, P = r) quads->twice(F, r, P);
            break;
        case OEF_FROBENIUS:
            quads->conjugate(F, r, P, (int)step->argument * E->subfield_degree, false);
            break;
        case OEF_NEGATE:
        case OEF_NORMALISE: quads->conjugate(F, r, P, 0, step->operation == OEF_NEGATE); break;
        default: return false;
        }
    }
    return true;
}

/* False unless the quad is the neutral point, or one that the law can take. */
static bool leave(const oef_field *F, oef_point *r, const oef_word *P) {
    const oef_word *X = r->elements, *Y = X + F->words, *Z = Y + F->words;
    F->blocks->quads->scatter(F, r->elements, P);
    r->kind = oef_is_zero(F, X) ? OEF_INFINITY : OEF_PROJECTIVE, r->on_model = false;
    return !oef_is_zero(F, Z) && (r->kind == OEF_PROJECTIVE || oef_equal(F, Y, Z));
}

/* For a list that has a term. */
static void add_terms(const oef_curve *E, oef_word *sum, quad *registers, const oef_term *term) {
    const oef_field *F = E->field;
    const oef_quad_kernel *quads = F->blocks->quads;
    const int degree = E->subfield_degree;
    quads->conjugate(F, sum, registers[term->entry], term->rotation * degree, term->negative);
    for (term++;; term++) {
        for (uint32_t i = term->shifts; i; i--) quads->twice(F, sum, sum);
        if (term->entry == OEF_END) return;
        quads->add(F, sum, sum, registers[term->entry], term->rotation * degree, term->negative);
    }
}

bool oef_multiply_in_quads(const oef_recoder *recoder, oef_machine *machine, oef_scalar k,
                           bool *trace_zero) {
    const oef_curve *E = machine->curve;
    const oef_field *F = E->field;
    const oef_point *P = oef_register(machine, 0);
    if (!machine->law.system->runs_in_quads || !F->blocks->quads || !oef_is_general(P) ||
        !recoder->recode || recoder->multiples || recoder->registers > MOST_REGISTERS ||
        recoder->capacity(recoder, k.bits) > OEF_TERMS_ON_STACK)
        return false;
    OEF_ROUND_TO_NEAREST;
    _Alignas(64) quad registers[MOST_REGISTERS], sum;
    oef_term terms[OEF_TERMS_ON_STACK];
    oef_point *r = oef_register(machine, recoder->registers);
    F->blocks->quads->gather(F, registers[0], P->elements);
    if (recoder->trace && !*trace_zero) {
        if (!run(E, registers, recoder->trace->program) ||
            !leave(F, r, registers[recoder->trace->result]))
            return false;
        *trace_zero = r->kind == OEF_INFINITY;
    }
    if (recoder->recode(recoder, terms, k, *trace_zero) == 1 || !run(E, registers, recoder->table))
        return false;
    add_terms(E, sum, registers, terms);
    return leave(F, r, sum);
}
