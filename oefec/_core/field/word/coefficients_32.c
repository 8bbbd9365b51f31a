/* Coefficients for p < 2^32. An unreduced sum is kept modulo p 2^32, in one word. */
#include "field/named/named.h"
#include "field/word/word.h"

typedef uint64_t residue;
typedef uint64_t sum;
#define KERNEL oef_coefficients_32

static inline sum product(const oef_field *F, residue a, residue b) { return (void)F, a * b; }

static inline sum sum_add(const oef_field *F, sum a, sum b) {
    return oef_add_mod(a, b, F->p << 32);
}

static inline sum sum_sub(const oef_field *F, sum a, sum b) {
    return oef_sub_mod(a, b, F->p << 32);
}

/* Barrett's quotient is short by at most one. */
static inline residue reduce(const oef_field *F, sum a) {
    uint64_t rest = a - (uint64_t)((oef_u128)a * F->prime.reciprocal >> 64) * F->p;
    return rest < F->p ? rest : rest - F->p;
}

#include "field/word/residues.inc"
