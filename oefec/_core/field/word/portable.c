/* The plain C kernel: one 64-bit word a lane, and an accumulator of one, two or three words. */
#include <stdlib.h>

#include "formula/template.h"
#include "field/word/word.h"

/* Up to this degree products and squares are unrolled whole. */
#define UNROLLED_DEGREE 13
#define FOLDED_DEGREES(X) X(2) X(3) X(4) X(5) X(6) X(7) X(8)

#include "field/word/accumulators.inc"

/* A sparse matrix, row by row. */
struct oef_map {
    int row_end[OEF_MAX_DEGREE];
    struct {
        uint64_t weight;
        int column;
    } terms[];
};

static oef_map *new_map(const oef_field *F, oef_matrix weights) {
    size_t m = (size_t)F->degree;
    oef_map *map = malloc(sizeof *map + m * m * sizeof map->terms[0]);
    for (int i = 0, count = 0; map && i < F->degree; i++) {
        for (int j = 0; j < F->degree; j++) {
            if (!weights[i][j]) continue;
            map->terms[count].weight = weights[i][j];
            map->terms[count++].column = j;
        }
        map->row_end[i] = count;
    }
    return map;
}

/* A row has at most m terms below p^2, so the bounds of a product hold for it. */
OEF_TEMPLATE void apply(const oef_field *F, const oef_map *map, oef_word *r, const oef_word *a,
                        const int width) {
    oef_word_element copy;
    if (r == a) {
        oef_copy(F, copy, a);
        a = copy;
    }
    for (int i = 0, term = 0, m = F->degree; i < m; i++) {
        accumulator sum = {0, 0, 0};
        for (; term < map->row_end[i]; term++)
            accumulate(&sum, map->terms[term].weight, a[map->terms[term].column], width);
        r[i] = reduce(F, sum, width);
    }
}

OEF_TEMPLATE uint64_t scale(const oef_field *F, const oef_constant *c, uint64_t lane,
                            const int width) {
    accumulator product = {0, 0, 0};
    const int product_width = width == 1 ? 1 : 2;
    accumulate(&product, lane, c->scaled[0], product_width);
    return reduce(F, product, product_width);
}

/* The sum of a[i] * lanes[-i]. */
OEF_TEMPLATE uint64_t dot(const oef_field *F, const uint64_t *a, const uint64_t *lanes,
                          const int m, const int width) {
    accumulator sum = {0, 0, 0};
    OEF_UNROLL for (int i = 0; i < m; i++) add_term(&sum, a[i], lanes[-i], !i, width);
    return reduce(F, sum, width);
}

/* Lane j of a square modulo a binomial. Its terms pair off around the middle, which is lane j / 2.
 * Those at distance 0 and m / 2 have no partner. */
OEF_TEMPLATE uint64_t symmetric_dot(const oef_field *F, const uint64_t *middle, const int is_odd,
                                    const int m, const int width) {
    accumulator sum = {0, 0, 0};
    OEF_UNROLL for (int d = 1; 2 * d - is_odd < m; d++)
        add_term(&sum, middle[d], middle[is_odd - d], d == 1, width);
    double_sum(&sum, width);
    if (!is_odd) accumulate(&sum, middle[0], middle[0], width);
    if (m % 2 == is_odd) accumulate(&sum, middle[(m + 1) / 2], middle[-(m / 2)], width);
    return reduce(F, sum, width);
}

/* For a binomial, lanes[-i] = omega * lanes[m - i] for i from 1 to `count`. */
OEF_TEMPLATE void extend(const oef_field *F, uint64_t *lanes, const int count, const int m,
                         const int width) {
    const uint64_t omega = WORD(F)->omega.value;
    if (width == FOLDED && __builtin_expect(omega >> 16 == 0, 1)) {
        OEF_UNROLL for (int i = 1; i <= count; i++) lanes[-i] = scale_folded(F, lanes[m - i], omega);
    } else if (width == FOLDED && (F->p - omega) >> 16 == 0) {
        OEF_UNROLL for (int i = 1; i <= count; i++)
            lanes[-i] = scale_folded(F, F->p - lanes[m - i], F->p - omega);
    } else if (width == FOLDED) {
        OEF_UNROLL for (int i = 1; i <= count; i++)
            lanes[-i] = reduce_folded(F, product_of(lanes[m - i], WORD(F)->omega.scaled[0]));
    } else if (WORD(F)->extension == OEF_EXTEND_LAZY) {
        OEF_UNROLL for (int i = 1; i <= count; i++) lanes[-i] = omega * lanes[m - i];
    } else {
        for (int i = 1; i <= count; i++) lanes[-i] = scale(F, &WORD(F)->omega, lanes[m - i], width);
    }
}

/* For a binomial: m (m + 1) / 2 products, and half as many by omega as a product takes. */
OEF_TEMPLATE void square(const oef_field *F, oef_word *r, const oef_word *a, const int m,
                         const int width) {
    uint64_t extended[2 * OEF_MAX_DEGREE], *lanes = extended + m;
    OEF_UNROLL for (int i = 0; i < m; i++) lanes[i] = a[i];
    extend(F, lanes, m / 2, m, width);
    if (m <= UNROLLED_DEGREE) {
        OEF_UNROLL for (int j = 0; j < m; j++) r[j] = symmetric_dot(F, lanes + j / 2, j % 2, m, width);
        return;
    }
    for (int j = 0; j < m; j += 2) {
        r[j] = symmetric_dot(F, lanes + j / 2, 0, m, width);
        if (j + 1 < m) r[j + 1] = symmetric_dot(F, lanes + j / 2, 1, m, width);
    }
}

OEF_TEMPLATE void mul(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b,
                      const int m, const int width) {
    if (width == FOLDED && WORD(F)->extension != OEF_EXTEND_LAZY) __builtin_unreachable();
    uint64_t extended[2 * OEF_MAX_DEGREE], *lanes = extended + m;
    oef_word_element coefficients;
    OEF_UNROLL for (int i = 0; i < m; i++) lanes[i] = b[i];
    if (WORD(F)->extension == OEF_EXTEND_MAPPED) {
        WORD(F)->apply(F, WORD(F)->maps.extend, extended, b);
        WORD(F)->apply(F, WORD(F)->maps.convert, coefficients, a);
    } else if (WORD(F)->extension == OEF_EXTEND_TRINOMIAL) {
        coefficients[0] = scale(F, &WORD(F)->omega, a[m - 1], width);
        for (int i = 1; i < m; i++) {
            uint64_t shifted =
                WORD(F)->beta.value == 1 ? b[i - 1] : scale(F, &WORD(F)->beta, b[i - 1], width);
            extended[i] = oef_add_mod(shifted, scale(F, &WORD(F)->omega, b[i], width), F->p);
            coefficients[i] = a[i - 1];
        }
    } else {
        extend(F, lanes, m - 1, m, width);
        OEF_UNROLL for (int i = 0; i < m; i++) coefficients[i] = a[i];
    }
    if (m <= UNROLLED_DEGREE) {
        OEF_UNROLL for (int j = 0; j < m; j++) r[j] = dot(F, coefficients, lanes + j, m, width);
    } else {
        for (int j = 0; j < m; j++) r[j] = dot(F, coefficients, lanes + j, m, width);
    }
}

#define BINARY(name) \
    static void name(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b)
#define UNARY(name) static void name(const oef_field *F, oef_word *r, const oef_word *a)
#define LANE_WISE(operation, m) \
    { const uint64_t p = F->p; OEF_UNROLL for (int i = 0; i < m; i++) r[i] = operation(a[i], b[i], p); }
#define DEFINE_DEGREE(m)                               \
    BINARY(add_##m) LANE_WISE(oef_add_mod, m)          \
    BINARY(sub_##m) LANE_WISE(oef_sub_mod, m)          \
    BINARY(mul_##m##_1) { mul(F, r, a, b, m, 1); }     \
    BINARY(mul_##m##_2) { mul(F, r, a, b, m, 2); }     \
    BINARY(mul_##m##_3) { mul(F, r, a, b, m, 3); }     \
    UNARY(square_##m##_1) { square(F, r, a, m, 1); }   \
    UNARY(square_##m##_2) { square(F, r, a, m, 2); }   \
    UNARY(square_##m##_3) { square(F, r, a, m, 3); }
OEF_DEGREES(DEFINE_DEGREE)

/* The fields of proof systems' curves, whose formulas inline the sums. */
#define DEFINE_FOLDED(m)                                                                          \
    __attribute__((noinline)) BINARY(mul_##m##_folded) { mul(F, r, a, b, m, FOLDED); }            \
    __attribute__((noinline)) UNARY(square_##m) { square(F, r, a, m, FOLDED); }                   \
    OEF_TEMPLATE void inlined_add_##m(const oef_field *F, oef_word *r, const oef_word *a,         \
                                      const oef_word *b) LANE_WISE(oef_add_mod, m)                \
    OEF_TEMPLATE void inlined_sub_##m(const oef_field *F, oef_word *r, const oef_word *a,         \
                                      const oef_word *b) LANE_WISE(oef_sub_mod, m)                \
    OEF_DEFINE_FORMULAS(static, formulas_##m, OEF_MAIN_FORMULAS, NULL, , m, inlined_add_##m,          \
                        inlined_sub_##m, NULL, NULL, mul_##m##_folded, square_##m, NULL)
FOLDED_DEGREES(DEFINE_FOLDED)

#define DEFINE_APPLY(width)                                                                     \
    static void apply_##width(const oef_field *F, const oef_map *map, oef_word *r,              \
                              const oef_word *a) { apply(F, map, r, a, width); }
DEFINE_APPLY(1) DEFINE_APPLY(2) DEFINE_APPLY(3) DEFINE_APPLY(FOLDED)

static bool has_room(const oef_field *F, uint64_t growth, int width) {
    if (((oef_u128)growth * (F->p - 1)) >> 64) return false;
    /* Three words: m terms below 2^128, so the top word is below m. */
    return width == 3 || oef_sum_is_below(F, growth, (oef_u128)(width == 1 ? 1 : F->p) << 64);
}

static void select_folded(oef_field *F) {
#define FOLDED_CASE(m) \
    case m: F->mul = mul_##m##_folded, F->square = square_##m, F->formulas = &formulas_##m; break;
    switch (F->degree) { FOLDED_DEGREES(FOLDED_CASE) default: return; }
    F->kernel = "portable-folded";
    WORD(F)->apply = apply_FOLDED, WORD(F)->extension = OEF_EXTEND_LAZY;
    WORD(F)->omega.scaled[0] = oef_mul_mod(WORD(F)->omega.value, -F->p, F->p);
    WORD(F)->radix = WORD(F)->complement = -F->p, WORD(F)->fold_limit = -(UINT64_C(1) << 35);
}

bool oef_select_word_portable(oef_field *F) {
#define ROW(m)                                                        \
    [m] = {add_##m, sub_##m, {mul_##m##_1, mul_##m##_2, mul_##m##_3}, \
           {square_##m##_1, square_##m##_2, square_##m##_3}},
    static const struct {
        oef_binary *add, *sub, *mul[3];
        oef_unary *square[3];
    } by_degree[] = {OEF_DEGREES(ROW)};
    static const char *const names[] = {"portable-64", "portable-128", "portable-192"};

    int width = has_room(F, 1, 1) ? 1 : has_room(F, 1, 2) ? 2 : 3;
    if (WORD(F)->extension == OEF_EXTEND_SCALED && has_room(F, WORD(F)->omega.value, width))
        WORD(F)->extension = OEF_EXTEND_LAZY;
    F->kernel = names[width - 1];
    F->add = by_degree[F->degree].add;
    F->sub = by_degree[F->degree].sub;
    F->mul = by_degree[F->degree].mul[width - 1];
    if (F->is_binomial) F->square = by_degree[F->degree].square[width - 1];
    WORD(F)->apply = width == 1 ? apply_1 : width == 2 ? apply_2 : apply_3;
    WORD(F)->new_map = new_map;
    WORD(F)->lane_bits = 64;
    WORD(F)->lanes = F->words = F->degree;

    uint64_t p = F->p, word = -p % p; /* 2^64 mod p */
    WORD(F)->radix = p - (width == 3 ? oef_mul_mod(word, word, p) : word);
    WORD(F)->omega.scaled[0] = oef_mul_mod(WORD(F)->omega.value, p - word, p);
    WORD(F)->beta.scaled[0] = oef_mul_mod(WORD(F)->beta.value, p - word, p);
    if (!(-p >> 32) && F->is_binomial) select_folded(F);
    return true;
}
