/* Coefficients for p < 2^64. An unreduced sum is kept modulo p 2^64, in two words. */
#include "field/named/named.h"
#include "field/word/word.h"

typedef uint64_t residue;
typedef oef_u128 sum;
#define KERNEL oef_coefficients_64

static inline sum product(const oef_field *F, residue a, residue b) { return (void)F, (sum)a * b; }

static inline sum sum_sub(const oef_field *F, sum a, sum b) {
    return a - b + ((sum)(F->p & -(uint64_t)(a < b)) << 64);
}

static inline sum sum_add(const oef_field *F, sum a, sum b) {
    return sum_sub(F, a, ((sum)F->p << 64) - b);
}

static inline residue reduce(const oef_field *F, sum a) {
    uint64_t remainder = (uint64_t)(a >> 64);
    oef_divide_word(&F->prime.divisor, &remainder, (uint64_t)a);
    return remainder;
}

#include "field/word/residues.inc"
