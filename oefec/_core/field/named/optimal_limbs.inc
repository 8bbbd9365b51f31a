/* The primitives of optimal.inc for p of N words, whose sums of products take 2 N. The top word of p
 * has from 1 to 62 bits. */
#include "base/residues.h"

typedef struct {
    uint64_t words[N];
} residue;
typedef struct {
    uint64_t words[2 * N];
} sum;
#define ZERO ((residue){{0}})
#define MOST_COEFFICIENTS 2
#define PRIMITIVE OEF_TEMPLATE

PRIMITIVE residue one(const oef_field *F) { return (void)F, (residue){{1}}; }
PRIMITIVE residue tail(const oef_field *F, int i) { return (residue){{i ? 0 : F->optimal.omega}}; }

PRIMITIVE bool equal(const oef_field *F, residue a, residue b) {
    return (void)F, !__builtin_memcmp(&a, &b, sizeof a);
}

PRIMITIVE residue loose_sum(const oef_field *F, residue a, residue b) {
    return (void)F, chain(a.words, a.words, b.words, N, false), a;
}

PRIMITIVE residue minus(const oef_field *F, residue a, residue b) {
    return sub(&F->prime, a.words, a.words, b.words, N), a;
}

PRIMITIVE residue inverse(const oef_field *F, residue a, oef_subfield_algorithm how) {
    return oef_multiword_invert(&F->prime, a.words, a.words, how), a;
}

PRIMITIVE sum as_sum(residue a) {
    sum r = {{0}};
    OEF_UNROLL for (int i = 0; i < N; i++) r.words[i] = a.words[i];
    return r;
}

PRIMITIVE sum columns(residue a, residue b, const bool is_square) {
    sum r;
    return product_by_columns(r.words, a.words, b.words, N, is_square), r;
}

PRIMITIVE sum product(const oef_field *F, residue a, residue b) {
    return (void)F, columns(a, b, false);
}

PRIMITIVE sum square_of(const oef_field *F, residue a) { return (void)F, columns(a, a, true); }

PRIMITIVE sum sum_add(const oef_field *F, sum a, sum b) {
    return (void)F, chain(a.words, a.words, b.words, 2 * N, false), a;
}

PRIMITIVE sum sum_sub(const oef_field *F, sum a, sum b) {
    return (void)F, chain(a.words, a.words, b.words, 2 * N, true), a;
}

PRIMITIVE sum times_omega(const oef_field *F, sum a) {
    column total = {0, 0, 0};
    OEF_UNROLL for (int i = 0; i < 2 * N; i++) {
        accumulate(&total, a.words[i], F->optimal.omega);
        a.words[i] = total.low, total = (column){total.high, 0, 0};
    }
    return a;
}

/* Two folds of high 2^n + low into high c + low. The first high has N words, and the second one. */
PRIMITIVE residue reduce(const oef_field *F, sum a) {
    const int spare = 64 * N - F->prime.bits;
    const uint64_t mask = UINT64_MAX >> spare, c = F->optimal.c;
    residue r;
    column total = {0, 0, 0};
    OEF_UNROLL for (int i = 0; i < N; i++) {
        const uint64_t low = i < N - 1 ? a.words[i] : a.words[i] & mask;
        total.high = with_carry(&total.low, total.low, low, 0, false);
        accumulate(&total, shifted_up(a.words[N + i], a.words[N + i - 1], spare), c);
        r.words[i] = total.low, total = (column){total.high, 0, 0};
    }
    const oef_u128 folded = (oef_u128)shifted_up(total.low, r.words[N - 1], spare) * c;
    r.words[N - 1] &= mask;
    chain(r.words, r.words, (oef_limbs){(uint64_t)folded, (uint64_t)(folded >> 64)}, N, false);
    subtract_if_possible(&F->prime, r.words, r.words, 0, N);
    return r;
}

#include "field/named/optimal.inc"
