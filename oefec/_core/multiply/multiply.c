#include "multiply/multiply.h"

#include <stdlib.h>

#include "multiply/quads.h"

static inline void load_multiple(const oef_machine *machine, oef_point *r, const oef_word *packed,
                                 bool negative) {
    const oef_curve *E = machine->curve;
    const oef_field *F = E->field;
    if (!E->is_short || oef_is_infinity(E, packed)) {
        oef_unpack(E, r, packed);
        if (negative) oef_point_negate(E, &machine->law, r, r);
        return;
    }
    const oef_word *operands[] = {packed + F->words, F->zero}; /* a branch would be a coin toss */
    r->kind = OEF_AFFINE;
    oef_copy(F, oef_abscissa(r), packed);
    F->sub(F, oef_ordinate(E, r), operands[negative], operands[!negative]);
}

/* Returns r, or else the entry itself. */
static const oef_point *load_term(const oef_recoder *recoder, oef_machine *machine, oef_point *r,
                                  const oef_term *term) {
    const oef_curve *E = machine->curve;
    if (recoder->multiples) {
        load_multiple(machine, r, recoder->multiples + 2 * (size_t)E->field->words * term->entry,
                      term->negative);
        return r;
    }
    oef_point *entry = oef_register(machine, term->entry);
    if (entry->kind != OEF_PROJECTIVE) {
        oef_conjugate_point(E, r, entry, term->rotation, term->negative, machine->law.frobenius);
        return r;
    }
    if (term->rotation) oef_point_frobenius(E, &machine->law, r, entry, term->rotation), entry = r;
    if (term->negative) oef_point_negate(E, &machine->law, r, entry), entry = r;
    return entry;
}

static oef_status add_terms(const oef_recoder *recoder, oef_machine *machine, const oef_term *term) {
    const oef_curve *E = machine->curve;
    oef_point *sum = oef_register(machine, recoder->registers);
    oef_point *room = oef_register(machine, recoder->registers + 1);
    for (const oef_term *ahead = term; recoder->multiples && ahead->entry != OEF_END; ahead++)
        __builtin_prefetch(recoder->multiples + 2 * (size_t)E->field->words * ahead->entry);
    for (sum->kind = OEF_INFINITY;; term++) {
        const oef_point *addend = term->entry == OEF_END ? NULL : load_term(recoder, machine, room, term);
        if (recoder->frobenius_order)
            oef_point_frobenius(E, &machine->law, sum, sum,
                                (int)(term->shifts % recoder->frobenius_order));
        else if (term->shifts && !oef_machine_double(machine, sum, sum, term->shifts))
            return OEF_INTERRUPTED;
        if (!addend) break;
        oef_point_add(E, &machine->law, sum, sum, addend);
    }
    return OEF_OK;
}

static oef_status write_and_run(const oef_recoder *recoder, oef_machine *machine, oef_scalar k,
                                bool trace_zero, oef_point *r) {
    oef_writer writer;
    oef_writer_init(&writer);
    const oef_value product = recoder->write(recoder, &writer, k, trace_zero);
    oef_status status = writer.status;
    if (!status) status = oef_machine_run(machine, recoder->table);
    if (!status) status = oef_machine_run(machine, writer.program);
    oef_writer_free(&writer);
    if (status || product == OEF_NOTHING)
        r->kind = OEF_INFINITY;
    else
        oef_point_copy(machine->curve, &machine->law, r, oef_register(machine, product));
    return status;
}

/* Leaves k P, in whatever form, in the first register behind the recoder's own. */
static oef_status run_recoder(const oef_recoder *recoder, oef_machine *machine, oef_scalar k,
                              bool *trace_zero) {
    oef_status status = OEF_OK;
    if (oef_multiply_in_quads(recoder, machine, k, trace_zero)) return status;
    if (recoder->trace && !*trace_zero) {
        oef_point *trace = oef_register(machine, recoder->trace->result);
        if ((status = oef_machine_run(machine, recoder->trace->program))) return status;
        *trace_zero = trace->kind == OEF_INFINITY;
        const oef_system *system = machine->law.system;
        if (recoder->recode && system->affine_tables && !system->has_own_model)
            oef_point_normalise(machine->curve, &machine->law, trace, trace);
    }
    if (recoder->write)
        return write_and_run(recoder, machine, k, *trace_zero,
                             oef_register(machine, recoder->registers));
    const size_t capacity = recoder->capacity(recoder, k.bits);
    oef_term room[OEF_TERMS_ON_STACK];
    oef_term *terms = capacity <= OEF_TERMS_ON_STACK ? room : malloc(capacity * sizeof *terms);
    if (!terms) return OEF_NO_MEMORY;
    recoder->recode(recoder, terms, k, *trace_zero);
    status = oef_machine_run(machine, recoder->table);
    if (!status) status = add_terms(recoder, machine, terms);
    if (terms != room) free(terms);
    return status;
}

oef_status oef_multiply(const oef_recoder *recoder, oef_machine *machine, oef_scalar k,
                        bool *trace_zero) {
    const oef_status status = run_recoder(recoder, machine, k, trace_zero);
    if (!status)
        oef_point_normalise(machine->curve, &machine->law, oef_register(machine, 0),
                            oef_register(machine, recoder->registers));
    return status;
}

/* Packs `count` registers from `first` on, with one inversion. */
static void pack_registers(oef_machine *machine, oef_word *results, size_t first, size_t count) {
    const oef_curve *E = machine->curve;
    size_t words = (size_t)E->field->words, taken = 0;
    for (size_t i = 0; i < count; i++) {
        oef_point *P = oef_register(machine, first + i);
        if (P->kind == OEF_PROJECTIVE)
            oef_normalise_begin(E, &machine->law, machine->denominators + words * taken++, P);
    }
    oef_invert_many(E->field, machine->inverses, machine->denominators, taken);
    taken = 0;
    for (size_t i = 0; i < count; i++) {
        oef_point *P = oef_register(machine, first + i);
        if (P->kind == OEF_PROJECTIVE)
            oef_normalise_finish(E, &machine->law, P, machine->inverses + words * taken++);
        oef_pack(E, results + 2 * words * i, P);
    }
}

oef_status oef_multiply_in_turn(const oef_recoder *recoder, oef_machine *machine, oef_word *results,
                                const oef_scalar *scalars, const oef_word *points, size_t stride,
                                size_t count, bool trace_zero) {
    const oef_curve *E = machine->curve;
    const size_t size = 2 * (size_t)E->field->words, first = recoder->registers + OEF_LOOP_REGISTERS;
    OEF_POINT(E->field, P, 2);
    for (size_t i = 0; i < count; i++) {
        if (oef_should_stop(&machine->poll, (uint32_t)scalars[i].bits, OEF_OPERATIONS_PER_POLL))
            return OEF_INTERRUPTED;
        oef_unpack(E, P, points + i * stride * size);
        oef_machine_load(machine, 0, P);
        bool is_zero = trace_zero;
        const oef_status status = run_recoder(recoder, machine, scalars[i], &is_zero);
        if (status) return status;
        oef_point_copy(E, &machine->law, oef_register(machine, first + i),
                       oef_register(machine, recoder->registers));
    }
    pack_registers(machine, results, first, count);
    return OEF_OK;
}

oef_status oef_tabulate(oef_machine *machine, oef_word *multiples, size_t rows, int width) {
    const oef_curve *E = machine->curve;
    const size_t length = (size_t)1 << (width - 1), size = 2 * (size_t)E->field->words;
    oef_point *base = oef_register(machine, 0);
    for (size_t row = 0; row < rows; row++) {
        oef_point_normalise(E, &machine->law, base, base);
        oef_pack(E, multiples + row * length * size, base);
        if (!oef_machine_double(machine, base, base, (uint32_t)width)) return OEF_INTERRUPTED;
    }
    oef_sums sums;
    oef_status status = oef_sums_init(&sums, E);
    if (!status && !oef_fill_multiples(&sums, multiples, rows, length, &machine->poll))
        status = OEF_INTERRUPTED;
    oef_sums_free(&sums);
    return status;
}
