/* The body of both AVX2 kernels, over the lane primitives of the file that includes it.
 *
 * With w = LANE_BITS, a kernel is
 *   narrow if p < 2^(w-1) and every dot product is below min(4p, 2^w) * 2^w. Then R = 2^w;
 *   wide otherwise, which implies p > 2^(w-3). Sums are kept in two parts, and R = 2^(2w).
 */
#include <stdlib.h>

#include "jacobian.h"

#define LANES (256 / LANE_BITS)
#define MAX_VECTORS (OEF_MAX_DEGREE / LANES)
#define VECTORS(m) (((m) + LANES - 1) / LANES)

/* a - b mod p, for a < p and b <= p. */
AVX2_TEMPLATE vec lanes_sub(const oef_field *F, vec a, vec b, const bool wide) {
    vec p = load(F->splat.p), difference = LANE_OP(sub_epi)(a, b);
    if (!wide) return LANE_OP(min_epu)(difference, LANE_OP(add_epi)(difference, p));
    vec no_borrow = LANE_OP(cmpeq_epi)(LANE_OP(max_epu)(a, b), a);
    return LANE_OP(add_epi)(difference, _mm256_andnot_si256(no_borrow, p));
}

/* a - bound where that is not negative, else a. */
AVX2_TEMPLATE vec lanes_below(vec a, const oef_word *bound) {
    return LANE_OP(min_epu)(a, LANE_OP(sub_epi)(a, load(bound)));
}

AVX2_TEMPLATE vec lanes_add(const oef_field *F, vec a, vec b, const bool wide) {
    if (wide) return lanes_sub(F, a, LANE_OP(sub_epi)(load(F->splat.p), b), wide);
    return lanes_below(LANE_OP(add_epi)(a, b), F->splat.p);
}

AVX2_TEMPLATE sums no_sums(void) {
    vec zero = _mm256_setzero_si256();
    return (sums){{zero, zero}, {zero, zero}};
}

/* A wide sum divided by 2^w mod p: positive, and below 40 * 2^w. */
AVX2_TEMPLATE vec fold_wide(const oef_field *F, accumulator sum) {
    vec lower = SUM_OP(sub_epi)(sum.wrapped, SUM_OP(slli_epi)(sum.upper, LANE_BITS));
    vec upper = SUM_OP(add_epi)(SUM_OP(add_epi)(sum.upper, load(F->splat.bias)),
                                SUM_OP(srli_epi)(lower, LANE_BITS));
    return SUM_OP(sub_epi)(upper, cancel_sum(F, sum.wrapped));
}

/* Montgomery's reduction: sum / R in [0, p). */
AVX2_TEMPLATE vec reduce(const oef_field *F, sums sum, const bool wide) {
    vec even = wide ? fold_wide(F, sum.even) : sum.even.wrapped;
    vec odd = wide ? fold_wide(F, sum.odd) : sum.odd.wrapped;
    vec upper = upper_halves(even, odd); /* below 40 < p if wide, and below 4p if narrow */
    if (!wide) upper = lanes_below(lanes_below(upper, F->splat.twice_p), F->splat.p);
    return lanes_sub(F, upper, cancel_sums(F, even, odd), wide);
}

/* A sparse matrix. A term gathers 32-bit pieces of one input vector and weighs them, for the even
 * and for the odd lanes of an output vector; a diagonal or a permutation takes one term. */
typedef struct {
    uint32_t gather[2][8], weights[2][8];
    int source;
} map_term;

struct oef_map {
    int end[MAX_VECTORS];
    map_term terms[];
};

#define LANES_PER_PIECE (32 / LANE_BITS)

/* A row's weights for one piece of the input, as factors. */
static uint32_t piece_weights(const oef_field *F, const uint64_t *row, int piece) {
    uint64_t packed = 0;
    for (int i = 0; i < LANES_PER_PIECE; i++) {
        uint64_t weight = row[piece * LANES_PER_PIECE + i];
        if (weight > LARGEST_FACTOR) weight = (weight - F->p) & UINT64_MAX >> (64 - LANE_BITS);
        packed |= weight << i * LANE_BITS;
    }
    return (uint32_t)packed;
}

/* Fills the terms, at most 8, by which one input vector acts on these rows. Returns how many. */
static int fill_terms(const oef_field *F, map_term *terms, uint64_t (*rows)[OEF_MAX_DEGREE],
                      int source) {
    int most = 0;
    for (int lane = 0; lane < LANES; lane++) {
        int count = 0, slot = lane / 2 * (LANE_BITS / 16);
        for (int piece = 0; piece < 8; piece++) {
            uint32_t weights = piece_weights(F, rows[lane], 8 * source + piece);
            if (!weights) continue;
            terms[count].source = source;
            terms[count].gather[lane % 2][slot] = (uint32_t)piece;
            terms[count++].weights[lane % 2][slot] = weights;
        }
        if (count > most) most = count;
    }
    return most;
}

static oef_map *new_map(const oef_field *F, oef_matrix weights) {
    int vectors = F->lanes / LANES, count = 0;
    oef_map *map = calloc(1, sizeof *map + (size_t)(8 * vectors * vectors) * sizeof(map_term));
    for (int v = 0; map && v < vectors; v++) {
        for (int source = 0; source < vectors; source++)
            count += fill_terms(F, map->terms + count, weights + v * LANES, source);
        map->end[v] = count;
    }
    return map;
}

/* A lane sums at most m products of factors, so the bounds of a dot product hold for it. */
AVX2_TEMPLATE void map_vectors(const oef_field *F, const oef_map *map, vec *out,
                               const oef_word *a, const int vectors, const bool wide) {
    const map_term *term = map->terms;
    for (int v = 0; v < vectors; v++) {
        sums sum = no_sums();
        for (; term < map->terms + map->end[v]; term++) {
            vec in = as_factor(F, load(vectors == 1 ? a : a + 4 * term->source), wide);
            accumulate(&sum.even, _mm256_permutevar8x32_epi32(in, load(term->gather[0])),
                       load(term->weights[0]), wide);
            accumulate(&sum.odd, _mm256_permutevar8x32_epi32(in, load(term->gather[1])),
                       load(term->weights[1]), wide);
        }
        out[v] = reduce(F, sum, wide);
    }
}

AVX2_TEMPLATE vec times_omega(const oef_field *F, vec a, const bool wide) {
    if (!wide && F->extension == OEF_EXTEND_LAZY)
        return LANE_OP(mullo_epi)(a, load(F->splat.omega));
    vec product, cancelled;
    omega_halves(F, a, &product, &cancelled);
    return lanes_sub(F, product, cancelled, wide);
}

/* The operands of one product, in the form that `toeplitz` reads. */
typedef struct {
    vec lanes[2 * MAX_VECTORS]; /* the extension, then b */
    const oef_word *coefficients;
} operands;

AVX2_TEMPLATE void prepare(const oef_field *F, operands *out, oef_word *scratch,
                           const oef_word *a, const oef_word *b, const int m, const bool wide,
                           const bool binomial) {
    const int vectors = VECTORS(m);
    vec extension[MAX_VECTORS], converted[MAX_VECTORS];
    if (binomial) {
        vec scaled[2 * MAX_VECTORS];
        OEF_UNROLL for (int v = 0; v < vectors; v++) {
            scaled[v] = _mm256_setzero_si256();
            scaled[vectors + v] = times_omega(F, load(b + 4 * v), wide);
            converted[v] = load(a + 4 * v);
        }
        OEF_UNROLL for (int v = 0; v < vectors; v++) /* lane m - 1 moves to the very end */
            extension[v] = window(scaled, (v * LANES + m) * (LANE_BITS / 8));
    } else if (vectors == 1) {
        map_vectors(F, F->extend, extension, b, 1, wide);
        map_vectors(F, F->convert, converted, a, 1, wide);
    } else {
        F->apply(F, F->extend, (oef_word *)extension, b);
        F->apply(F, F->convert, (oef_word *)converted, a);
    }
    OEF_UNROLL for (int v = 0; v < vectors; v++) {
        out->lanes[v] = arrange(as_factor(F, extension[v], wide));
        out->lanes[vectors + v] = arrange(as_factor(F, load(b + 4 * v), wide));
    }
    out->coefficients = a;
    if (!binomial || (wide && LANE_BITS == 16)) {
        OEF_UNROLL for (int v = 0; v < vectors; v++)
            store(scratch + 4 * v, as_factor(F, converted[v], wide));
        /* Broadcasts from memory cost no shuffle: keep the compiler from forwarding the stores. */
        __asm__("" : "+r"(scratch));
        out->coefficients = scratch;
    }
}

/* `count` independent products, phase by phase, so that each hides the other's latency. */
AVX2_TEMPLATE void products(const oef_field *F, const int count, oef_word *const *r,
                            const oef_word *const *a, const oef_word *const *b, const int m,
                            const bool wide) {
    const int vectors = VECTORS(m);
    operands in[2];
    _Alignas(32) oef_word scratch[2][4 * MAX_VECTORS];
    if (F->extension == OEF_EXTEND_MAPPED) {
        OEF_UNROLL for (int i = 0; i < count; i++)
            prepare(F, in + i, scratch[i], a[i], b[i], m, wide, false);
    } else {
        OEF_UNROLL for (int i = 0; i < count; i++)
            prepare(F, in + i, scratch[i], a[i], b[i], m, wide, true);
    }
    sums sum[2][MAX_VECTORS];
    OEF_UNROLL for (int i = 0; i < count; i++) {
        OEF_UNROLL for (int v = 0; v < vectors; v++) {
            sum[i][v] = no_sums();
            toeplitz(&sum[i][v], in[i].coefficients, in[i].lanes, (vectors + v) * LANES, m, wide);
        }
    }
    OEF_UNROLL for (int i = 0; i < count; i++) {
        OEF_UNROLL for (int v = 0; v < vectors; v++) {
            vec lanes = reduce(F, sum[i][v], wide);
            if ((v + 1) * LANES > m) lanes = _mm256_and_si256(lanes, load(F->splat.last_mask));
            store(r[i] + 4 * v, lanes);
        }
    }
}

#define BINARY(name) \
    AVX2 static void name(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b)

/* Beyond one vector a single product fills the CPU, and pairs are taken in turn. */
#define DEFINE_PRODUCTS(m, wide)                                                                  \
    BINARY(mul_##m##_##wide) { products(F, 1, &r, &a, &b, m, wide); }                             \
    AVX2 static void pair_##m##_##wide(const oef_field *F, oef_word *r0, const oef_word *a0,      \
                                       const oef_word *b0, oef_word *r1, const oef_word *a1,      \
                                       const oef_word *b1) {                                      \
        if (m > LANES)                                                                            \
            oef_mul_in_turn(F, r0, a0, b0, r1, a1, b1);                                           \
        else                                                                                      \
            products(F, 2, (oef_word *[]){r0, r1}, (const oef_word *[]){a0, a1},                  \
                     (const oef_word *[]){b0, b1}, m, wide);                                      \
    }
#define DEFINE_DEGREE(m) DEFINE_PRODUCTS(m, 0) DEFINE_PRODUCTS(m, 1)
OEF_DEGREES_FROM_3(DEFINE_DEGREE)

#define LANE_WISE(operation, vectors, wide)                                                       \
    {                                                                                             \
        for (int v = 0; v < vectors; v++)                                                         \
            store(r + 4 * v, operation(F, load(a + 4 * v), load(b + 4 * v), wide));               \
    }
#define DEFINE_LINEAR(name, vectors, wide)                                                        \
    BINARY(add_##name) LANE_WISE(lanes_add, vectors, wide)                                        \
    BINARY(sub_##name) LANE_WISE(lanes_sub, vectors, wide)                                        \
    AVX2 static void apply_##name(const oef_field *F, const oef_map *map, oef_word *r,            \
                                  const oef_word *a) {                                            \
        vec out[MAX_VECTORS];                                                                     \
        const int count = vectors;                                                                \
        map_vectors(F, map, out, a, count, wide);                                                 \
        for (int v = 0; v < count; v++) store(r + 4 * v, out[v]);                                 \
    }
DEFINE_LINEAR(single_narrow, 1, false)
DEFINE_LINEAR(single_wide, 1, true)
DEFINE_LINEAR(several_narrow, F->words / 4, false)
DEFINE_LINEAR(several_wide, F->words / 4, true)

/* With one vector an addition is three instructions, so the point formulas inline it. */
OEF_DEFINE_JACOBIAN(static, jacobian_narrow, AVX2, add_single_narrow, sub_single_narrow, 4)
OEF_DEFINE_JACOBIAN(static, jacobian_wide, AVX2, add_single_wide, sub_single_wide, 4)

static bool is_narrow(const oef_field *F, uint64_t growth) {
    uint64_t lane_limit = UINT64_C(1) << LANE_BITS;
    uint64_t upper_limit = 4 * F->p < lane_limit ? 4 * F->p : lane_limit;
    return 2 * F->p < lane_limit && growth * (F->p - 1) <= LARGEST_FACTOR &&
           oef_sum_is_below(F, growth, (oef_u128)upper_limit << LANE_BITS);
}

/* The low `bits` bits of the value, in the first `count` lanes of that width. */
static void splat(oef_word *vector, uint64_t value, int bits, int count) {
    value &= UINT64_MAX >> (64 - bits);
    for (int bit = 0; bit < bits * count; bit += bits) vector[bit / 64] |= value << bit % 64;
}

void SELECT(oef_field *F) {
#define ROW(m) [m] = {{mul_##m##_0, mul_##m##_1}, {pair_##m##_0, pair_##m##_1}},
    static const struct {
        oef_binary *mul[2];
        oef_paired *pair[2];
    } by_degree[] = {OEF_DEGREES_FROM_3(ROW)};
#define LINEAR(name, law) {add_##name, sub_##name, apply_##name, &law}
    static const struct {
        oef_binary *add, *sub;
        void (*apply)(const oef_field *, const oef_map *, oef_word *, const oef_word *);
        const oef_jacobian_law *jacobian;
    } linear[2][2] = {
        {LINEAR(single_narrow, jacobian_narrow), LINEAR(single_wide, jacobian_wide)},
        {LINEAR(several_narrow, oef_generic_jacobian), LINEAR(several_wide, oef_generic_jacobian)},
    };

    const int m = F->degree;
    const bool wide = !is_narrow(F, 1), several = m > LANES;
    if (F->extension == OEF_EXTEND_SCALED && is_narrow(F, F->omega))
        F->extension = OEF_EXTEND_LAZY;
    F->kernel = wide ? KERNEL_NAME "-wide" : KERNEL_NAME;
    F->mul = by_degree[m].mul[wide];
    F->mul_pair = by_degree[m].pair[wide];
    F->add = linear[several][wide].add;
    F->sub = linear[several][wide].sub;
    F->apply = linear[several][wide].apply;
    F->jacobian = linear[several][wide].jacobian;
    F->new_map = new_map;
    F->lane_bits = LANE_BITS;
    F->lanes = VECTORS(m) * LANES;
    F->words = VECTORS(m) * 4;

    uint64_t p = F->p, step = (UINT64_C(1) << LANE_BITS) % p;
    F->radix = wide ? step * step % p : step;
    F->omega_scaled = F->extension == OEF_EXTEND_LAZY ? F->omega : F->omega * step % p;
    splat(F->splat.p, p, LANE_BITS, LANES);
    splat(F->splat.twice_p, 2 * p, LANE_BITS, LANES);
    splat(F->splat.p_inverse, F->p_inverse, LANE_BITS, LANES);
    splat(F->splat.omega, F->omega_scaled, LANE_BITS, LANES);
    splat(F->splat.omega_over_p, F->omega_scaled * F->p_inverse, LANE_BITS, LANES);
    splat(F->splat.bias, BIAS_IN_P * p, 2 * LANE_BITS, LANES / 2);
    splat(F->splat.last_mask, UINT64_MAX, LANE_BITS, (m - 1) % LANES + 1);
}
