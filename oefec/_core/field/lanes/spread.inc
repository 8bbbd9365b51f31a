/* Single products, with one element spread across the lanes of vectors of 32 bytes. This is the body
 * of both kernels, over the primitives of the file that includes it. packed.inc states the bounds. */
#include "formula/template.h"

#define MAX_VECTORS (OEF_MAX_DEGREE / LANES)
#define VECTORS(m) (((m) + LANES - 1) / LANES)

#include "field/lanes/spread_maps.inc"

/* c * a mod p. The usual constants take a tenth of the latency of the general product. */
VECTOR_TEMPLATE vec scale(const oef_field *F, const oef_constant *c, vec a, const bool wide) {
    if (c->value == 2) return lanes_add(F, a, a, wide);
    if (c->value == 1) return a;
    if (LANE_BITS == 32 && (c->value == 3 || c->value == 5)) {
        vec twice = lanes_add(F, a, a, wide), thrice = lanes_add(F, twice, a, wide);
        return c->value == 3 ? thrice : lanes_add(F, thrice, twice, wide);
    }
    vec product, cancelled;
    scaled_halves(F, c, a, &product, &cancelled, true);
    return lanes_sub(F, product, cancelled, wide);
}

VECTOR_TEMPLATE vec times_omega(const oef_field *F, vec a, const bool wide) {
    if (wide || WORD(F)->extension != OEF_EXTEND_LAZY) return scale(F, &WORD(F)->omega, a, wide);
    if (WORD(F)->omega.value == 2) return LANE_OP(add)(a, a);
    return LANE_OP(mul_low)(a, load(WORD(F)->omega.scaled));
}

/* Moves lanes up by less than a vector; zeros come in below. */
VECTOR_TEMPLATE void move_up(vec *lanes, const int places, const int vectors) {
    vec padded[2 * MAX_VECTORS];
    OEF_UNROLL for (int v = 0; v < vectors; v++)
        padded[v] = zeros(), padded[vectors + v] = lanes[v];
    OEF_UNROLL for (int v = 0; v < vectors; v++)
        lanes[v] = window(padded, ((vectors + v) * LANES - places) * (LANE_BITS / 8));
}

/* Extends b and converts a for x^m = beta x + omega. Lane 0 of omega * b is not needed, so it
 * carries the one lane of a that is scaled. */
VECTOR_TEMPLATE void extend_trinomial(const oef_field *F, vec *extension, vec *converted,
                                    const oef_word *a, const oef_word *b, const int m,
                                    const bool wide) {
    const int vectors = VECTORS(m), top_bit = (m - 1) * LANE_BITS;
    vec top = shift_down_32(repeat_32(a, top_bit / 32 * 4), top_bit % 32);
    OEF_UNROLL for (int v = 0; v < vectors; v++) {
        extension[v] = scale(F, &WORD(F)->beta, load(b + 4 * v), wide);
        converted[v] = load(a + 4 * v);
    }
    move_up(extension, 1, vectors);
    move_up(converted, 1, vectors);
    converted[vectors - 1] = bits_and(converted[vectors - 1], SPLAT(last_mask));
    OEF_UNROLL for (int v = 0; v < vectors; v++) {
        vec lanes = v ? load(b + 4 * v) : with_first_lane(load(b), top);
        vec scaled = scale(F, &WORD(F)->omega, lanes, wide);
        extension[v] = lanes_add(F, extension[v], scaled, wide);
        if (!v) converted[0] = with_first_lane(converted[0], scaled);
    }
}

/* The operands of one product, in the form that `toeplitz` reads. */
typedef struct {
    vec lanes[2 * MAX_VECTORS]; /* the extension, then b */
    const oef_word *coefficients;
} operands;

/* `form` is WORD(F)->extension, but SCALED for both kinds of binomial. */
VECTOR_TEMPLATE void prepare(const oef_field *F, operands *out, oef_word *scratch,
                           const oef_word *a, const oef_word *b, const int m, const bool wide,
                           const oef_extension form) {
    const int vectors = VECTORS(m);
    vec extension[MAX_VECTORS], converted[MAX_VECTORS];
    if (form == OEF_EXTEND_SCALED) {
        OEF_UNROLL for (int v = 0; v < vectors; v++) {
            extension[v] = times_omega(F, load(b + 4 * v), wide);
            converted[v] = load(a + 4 * v);
        }
    } else if (form == OEF_EXTEND_TRINOMIAL) {
        extend_trinomial(F, extension, converted, a, b, m, wide);
    } else {
        map_vectors(F, WORD(F)->maps.extend, extension, b, vectors, wide);
        map_vectors(F, WORD(F)->maps.convert, converted, a, vectors, wide);
    }
    if (form != OEF_EXTEND_MAPPED) /* lane m - 1 moves to the very end, next to b */
        move_up(extension, vectors * LANES - m, vectors);
    OEF_UNROLL for (int v = 0; v < vectors; v++) {
        out->lanes[v] = arrange(as_factor(F, extension[v], wide));
        out->lanes[vectors + v] = arrange(as_factor(F, load(b + 4 * v), wide));
    }
    out->coefficients = a;
    if (form != OEF_EXTEND_SCALED || (wide && LANE_BITS == 16)) {
        OEF_UNROLL for (int v = 0; v < vectors; v++)
            store(scratch + 4 * v, as_factor(F, converted[v], wide));
        /* Broadcasts from memory cost no shuffle: keep the compiler from forwarding the stores. */
        __asm__("" : "+r"(scratch));
        out->coefficients = scratch;
    }
}

/* `count` independent products, phase by phase, so that each hides the other's latency. */
VECTOR_TEMPLATE void products(const oef_field *F, const int count, oef_word *const *r,
                            const oef_word *const *a, const oef_word *const *b, const int m,
                            const bool wide) {
    const int vectors = VECTORS(m);
    operands in[2];
    _Alignas(32) oef_word scratch[2][4 * MAX_VECTORS];
#define PREPARE_EACH(form)                     \
    OEF_UNROLL for (int i = 0; i < count; i++) \
        prepare(F, in + i, scratch[i], a[i], b[i], m, wide, form)
    if (__builtin_expect(WORD(F)->extension <= OEF_EXTEND_SCALED, 1)) {
        PREPARE_EACH(OEF_EXTEND_SCALED);
    } else if (WORD(F)->extension == OEF_EXTEND_TRINOMIAL) {
        PREPARE_EACH(OEF_EXTEND_TRINOMIAL);
    } else {
        PREPARE_EACH(OEF_EXTEND_MAPPED);
    }
    sums sum[2][MAX_VECTORS];
    OEF_UNROLL for (int i = 0; i < count; i++) {
        OEF_UNROLL for (int v = 0; v < vectors; v++) {
            sum[i][v] = no_sums();
            toeplitz(F, &sum[i][v], in[i].coefficients, in[i].lanes, (vectors + v) * LANES, m,
                     wide);
        }
    }
    OEF_UNROLL for (int i = 0; i < count; i++) {
        OEF_UNROLL for (int v = 0; v < vectors; v++) {
            vec lanes = reduce(F, sum[i][v], wide);
            if ((v + 1) * LANES > m) lanes = bits_and(lanes, SPLAT(last_mask));
            store(r[i] + 4 * v, lanes);
        }
    }
}

#define BINARY(name) \
    VECTOR static void name(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b)

/* Beyond one register a single product fills the CPU, and pairs are taken in turn. */
#define DEFINE_PRODUCTS(m, wide)                                                                  \
    __attribute__((noinline)) BINARY(mul_##m##_##wide) { products(F, 1, &r, &a, &b, m, wide); }   \
    VECTOR static void pair_##m##_##wide(const oef_field *F, oef_word *r0, const oef_word *a0,      \
                                       const oef_word *b0, oef_word *r1, const oef_word *a1,      \
                                       const oef_word *b1) {                                      \
        if (m > LANES || REGISTER_BYTES == 16)                                                    \
            mul_##m##_##wide(F, r0, a0, b0), mul_##m##_##wide(F, r1, a1, b1);                     \
        else                                                                                      \
            products(F, 2, (oef_word *[]){r0, r1}, (const oef_word *[]){a0, a1},                  \
                     (const oef_word *[]){b0, b1}, m, wide);                                      \
    }
#define DEFINE_DEGREE(m) DEFINE_PRODUCTS(m, 0) DEFINE_PRODUCTS(m, 1)
OEF_DEGREES_FROM_3(DEFINE_DEGREE)

#define LANE_WISE(operation, vectors, wide)                                                       \
    {                                                                                             \
        for (int v = 0, count = vectors; v < count; v++)                                          \
            store(r + 4 * v, operation(F, load(a + 4 * v), load(b + 4 * v), wide));               \
    }
#define DEFINE_LINEAR(name, vectors, wide)                                                        \
    BINARY(add_##name) LANE_WISE(lanes_add, vectors, wide)                                        \
    BINARY(sub_##name) LANE_WISE(lanes_sub, vectors, wide)                                        \
    VECTOR static void apply_##name(const oef_field *F, const oef_map *map, oef_word *r,            \
                                  const oef_word *a) {                                            \
        vec out[MAX_VECTORS];                                                                     \
        const int count = vectors;                                                                \
        map_vectors(F, map, out, a, count, wide);                                                 \
        for (int v = 0; v < count; v++) store(r + 4 * v, out[v]);                                 \
    }                                                                                             \
    VECTOR static void diagonal_##name(const oef_field *F, oef_word *r, const oef_word *a,          \
                                     int power, bool negative) {                                  \
        const int count = vectors;                                                                \
        const oef_constant *c = WORD(F)->maps.diagonals + (2 * power + negative) * count;         \
        for (int v = 0; v < count; v++) {                                                         \
            vec product, cancelled;                                                               \
            scaled_halves(F, c + v, load(a + 4 * v), &product, &cancelled, false);                \
            store(r + 4 * v, lanes_sub(F, product, cancelled, wide));                             \
        }                                                                                         \
    }
DEFINE_LINEAR(single_narrow, 1, false)
DEFINE_LINEAR(single_wide, 1, true)
DEFINE_LINEAR(several_narrow, F->words / 4, false)
DEFINE_LINEAR(several_wide, F->words / 4, true)

DEFINE_LINEAR(double_narrow, 2, false)

/* Subfield curves have a prime degree, and mostly a binomial, which is lazy in 32-bit lanes. */
static inline bool is_common(const oef_field *F) {
    return (LANE_BITS == 16 ? WORD(F)->extension <= OEF_EXTEND_SCALED
                            : WORD(F)->extension == OEF_EXTEND_LAZY) &&
           !WORD(F)->folds;
}

#include "field/lanes/spread_formulas.inc"

typedef struct {
    oef_binary *add, *sub;
    void (*apply)(const oef_field *, const oef_map *, oef_word *, const oef_word *);
    void (*diagonal)(const oef_field *, oef_word *, const oef_word *, int, bool);
    const oef_formulas *formulas;
} linear_functions;

static const linear_functions *linear_kernel(const oef_field *F) {
#define LINEAR(name, law) {add_##name, sub_##name, apply_##name, diagonal_##name, &law}
    static const linear_functions by_vectors[3][2] = {
        {LINEAR(single_narrow, formulas_narrow), LINEAR(single_wide, formulas_wide)},
        {LINEAR(double_narrow, formulas_double), LINEAR(several_wide, oef_generic_formulas)},
        {LINEAR(several_narrow, oef_generic_formulas), LINEAR(several_wide, oef_generic_formulas)},
    };
    return &by_vectors[VECTORS(F->degree) < 3 ? VECTORS(F->degree) - 1 : 2][WORD(F)->is_wide];
}

static void splat_constant(const oef_field *F, oef_constant *c, uint64_t radix) {
    uint64_t scaled = c->value * radix % F->p;
    oef_fill_lanes(c->scaled, scaled, LANE_BITS, LANES);
    oef_fill_lanes(c->over_p, scaled * WORD(F)->p_inverse, LANE_BITS, LANES);
}

static void diagonal_frobenius(const oef_field *F, oef_word *r, const oef_word *a, int power) {
    F->signed_frobenius(F, r, a, power, false);
}

static oef_status use_diagonals(oef_field *F, oef_matrix diagonals) {
    const int m = F->degree, vectors = VECTORS(m);
    const size_t bytes = (size_t)(2 * m * vectors) * sizeof(oef_constant);
    if (!(WORD(F)->maps.diagonals = aligned_alloc(_Alignof(oef_constant), bytes)))
        return OEF_NO_MEMORY;
    memset(WORD(F)->maps.diagonals, 0, bytes);
    for (int map = 0; map < 2 * m; map++) {
        for (int j = 0; j < m; j++) {
            oef_constant *c = WORD(F)->maps.diagonals + map * vectors + j / LANES;
            const uint64_t weight = map % 2 ? F->p - diagonals[map / 2][j] : diagonals[map / 2][j];
            const uint64_t scaled = (weight << LANE_BITS) % F->p;
            oef_set_lane(F, c->scaled, j % LANES, scaled);
            oef_set_lane(F, c->over_p, j % LANES, scaled * WORD(F)->p_inverse);
        }
    }
    F->signed_frobenius = linear_kernel(F)->diagonal, F->frobenius = diagonal_frobenius;
    return OEF_OK;
}

bool SELECT(oef_field *F) {
#define ROW(m) [m] = {{mul_##m##_0, mul_##m##_1}, {pair_##m##_0, pair_##m##_1}},
    static const struct {
        oef_binary *mul[2];
        oef_paired *pair[2];
    } by_degree[] = {OEF_DEGREES_FROM_3(ROW)};

    const int m = F->degree;
    if (F->p >> LANE_BITS || m < 3) return false; /* below degree 3, scalar code is quicker */
    const oef_packing packing = oef_set_up_packed(F, LANE_BITS);
    const bool wide = WORD(F)->is_wide;
    if (packing.is_lazy) WORD(F)->extension = OEF_EXTEND_LAZY;

    F->kernel = wide ? KERNEL_NAME "-wide" : WORD(F)->folds ? KERNEL_NAME "-folded" : KERNEL_NAME;
    F->mul = by_degree[m].mul[wide];
    F->mul_pair = by_degree[m].pair[wide];
    const linear_functions *linear = linear_kernel(F);
    F->add = linear->add, F->sub = linear->sub, WORD(F)->apply = linear->apply;
    F->formulas = linear->formulas;
    if (!wide && is_common(F)) switch (m) { PRIME_DEGREES(COMMON_CASE) LONG_PRIME_DEGREES(LONG_CASE) }
    WORD(F)->new_map = new_map, WORD(F)->use_diagonals = use_diagonals;
    WORD(F)->lane_bits = LANE_BITS;
    WORD(F)->lanes = VECTORS(m) * LANES;
    F->words = VECTORS(m) * 4;

    WORD(F)->radix = packing.radix;
    splat_constant(F, &WORD(F)->omega, packing.is_lazy ? 1 : packing.step);
    splat_constant(F, &WORD(F)->beta, packing.step);
    oef_fill_lanes(WORD(F)->splat.last_mask, UINT64_MAX, LANE_BITS, (m - 1) % LANES + 1);
    return true;
}
