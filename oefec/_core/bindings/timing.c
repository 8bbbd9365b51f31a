#include "bindings/timing.h"

const oef_name oef_timed_operations[] = {OEF_TIMED_OPERATIONS(OEF_AS_NAME){NULL, 0}};

#define EACH(stride, call)                                  \
    for (size_t round = 0; round < rounds; round++)         \
        for (size_t i = 0; i < count * words; i += stride * words) call; \
    break

void oef_repeat_field(const oef_field *F, oef_timed_operation operation,
                      oef_inverse_algorithm algorithm,
                      oef_word *r, const oef_word *a, const oef_word *b, size_t count,
                      size_t rounds) {
    const size_t words = (size_t)F->words;
    if (operation == OEF_TIME_SQR_PAIR) b = a;
    switch (operation) {
    case OEF_TIME_ADD: EACH(1, F->add(F, r + i, a + i, b + i));
    case OEF_TIME_SUB: EACH(1, F->sub(F, r + i, a + i, b + i));
    case OEF_TIME_MUL: EACH(1, F->mul(F, r + i, a + i, b + i));
    case OEF_TIME_SQR: EACH(1, F->square(F, r + i, a + i));
    case OEF_TIME_QUADRUPLE: EACH(1, F->fourth_power(F, r + i, a + i));
    case OEF_TIME_MUL_PAIR:
    case OEF_TIME_SQR_PAIR:
        EACH(2, F->mul_pair(F, r + i, a + i, b + i, r + i + words, a + i + words, b + i + words));
    case OEF_TIME_FROBENIUS: EACH(1, oef_frobenius(F, r + i, a + i, F->degree > 1));
    case OEF_TIME_INV: EACH(1, oef_invert(F, r + i, a + i));
    case OEF_TIME_INV_PAIR: EACH(2, oef_invert_many(F, r + i, a + i, 2));
    case OEF_TIME_INV_BY: EACH(1, F->invert(F, r + i, a + i, algorithm, F->choices.subfield));
    }
}

void oef_repeat_subfield(const oef_field *F, uint64_t *residues, size_t count) {
    const oef_prime *prime = &F->prime;
    for (uint64_t *a = residues; count--; a += prime->limbs) {
        if (prime->limbs == 1)
            *a = oef_word_invert(prime, *a, F->choices.subfield);
        else
            oef_multiword_invert(prime, a, a, F->choices.subfield);
    }
}
