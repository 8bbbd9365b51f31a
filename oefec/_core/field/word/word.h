/* The family of fields with odd p < 2^64 and m <= 32, for any irreducible f. This header is private
 * to it: to this folder, which has the set-up and the portable kernel, and to lanes/.
 *
 * Let top(v) be the coefficient of x^(m-1) in v, and k the least positive exponent below m in f
 * (0 for a binomial). An element v is stored as m lanes
 *
 *     s_j(v) = R * top(x^(m-1-k-j) * v) mod p,    0 <= j < m,
 *
 * where R is the Montgomery radix of the kernel. For a binomial these are v's coefficients
 * times R; for a trinomial, those rotated by k, with k of them rescaled. The definition extends
 * to negative j, and gives every product the same Toeplitz form, whatever f is:
 *
 *     s_j(a b) = sum over i of a_i * s_(j-i)(b).
 *
 * So a product extends b by m - 1 lanes (omega * b for a binomial), converts a to coefficients
 * (nothing for a binomial), and takes m dot products with one reduction each.
 *
 * Lanes lie in [0, p), and lanes of padding are zero.
 *
 * A kernel's selector reads p, the degree, the constants' values and the extension, which it may
 * make LAZY. In the table it sets kernel, words, add, sub, mul and formulas, and it may set square
 * and mul_pair. Here it sets apply, new_map, lane_bits, lanes and radix, and what else it
 * reads itself. If it cannot allocate, it declines. The set-up derives the rest. */
#ifndef OEF_WORD_H
#define OEF_WORD_H

#include "field/field.h"

/* X(m) for each degree that has a kernel. */
#define OEF_DEGREES_FROM_3(X)                                                                     \
    X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15) X(16) X(17) X(18)      \
    X(19) X(20) X(21) X(22) X(23) X(24) X(25) X(26) X(27) X(28) X(29) X(30) X(31) X(32)
#define OEF_DEGREES(X) X(1) X(2) OEF_DEGREES_FROM_3(X)

typedef oef_word oef_word_element[OEF_MAX_DEGREE]; /* room for any element of this family */
typedef uint64_t oef_matrix[OEF_MAX_DEGREE][OEF_MAX_DEGREE];
typedef struct oef_map oef_map; /* a linear map on lanes, laid out by its kernel */

/* How a product finds the lanes s_(-1)(b), ..., s_(1-m)(b). */
typedef enum {
    OEF_EXTEND_LAZY,      /* x^m = omega: omega * b unreduced, as the accumulator has room */
    OEF_EXTEND_SCALED,    /* x^m = omega: omega * b mod p */
    OEF_EXTEND_TRINOMIAL, /* x^m = beta x + omega: s_(j-m) = beta s_(j-1) + omega s_j, and the
                             coefficients are omega s_(m-1), s_0, ..., s_(m-2) */
    OEF_EXTEND_MAPPED     /* any other f: through the maps `extend` and `convert` */
} oef_extension;

/* A constant of the modulus. `scaled` is it times the radix of the kernel's product by it, and
 * `over_p` that times 1/p; the packed kernels have both for each lane of a vector. */
typedef struct {
    _Alignas(32) oef_word scaled[4], over_p[4];
    uint64_t value;
} oef_constant;

typedef struct {
    oef_field table;

    void (*apply)(const oef_field *, const oef_map *, oef_word *r, const oef_word *a);
    /* r_i = sum of weights[i][j] * a_j / R; rows past m may be in use. NULL if out of memory. */
    oef_map *(*new_map)(const oef_field *, oef_matrix weights);
    /* Called once the maps exist, if not NULL. */
    oef_status (*use_diagonals)(oef_field *, oef_matrix diagonals);
    bool is_wide, folds, has_short_sums; /* see lanes/packed.inc */
    int lane_bits, lanes;            /* lanes includes the padding */
    uint64_t p_inverse;              /* 1/p mod 2^64 */
    uint64_t radix;                  /* R mod p: a reduction divides by it */
    bool is_plain;                   /* if so, only the maps divide by it, and elements have R = 1 */
    uint64_t complement, fold_limit; /* see reduce_folded in accumulators.inc */
    oef_extension extension;
    oef_constant omega, beta;

    void *kernel_constants; /* what a kernel allocates for itself, if anything; freed with free() */

    /* For packed lanes, repeated across 32 bytes so that they are plain memory operands. */
    struct {
        _Alignas(32) oef_word p[4], twice_p[4], p_inverse[4], bias[4], last_mask[4];
    } splat;

    oef_word_element one, tail; /* x^m = sum of tail[i] x^i, in plain integers */
    struct {
        oef_map *extend, *convert, *encode, *decode, *frobenius[OEF_MAX_DEGREE];
        oef_constant *diagonals; /* if each Frobenius map only scales the lanes */
    } maps;
    int constant_lane;           /* the only lane that an element of GF(p) uses */
    uint64_t unit, unit_inverse; /* that lane of `one`, and its inverse */
    uint64_t unit_squared;
    oef_coefficient_kernel coefficients;
} oef_word_field;

/* The private struct of a field of this family. */
#define WORD(F) \
    _Generic((F), const oef_field *: (const oef_word_field *)(F), oef_field *: (oef_word_field *)(F))

extern const oef_family oef_word_family;
extern const oef_coefficient_kernel oef_coefficients_32, oef_coefficients_64;
oef_selector oef_select_word_portable, oef_select_word_optimal;

/* Sets the table's `coefficients` and `optimal`, from the tail. */
void oef_set_word_coefficients(oef_field *);

/* Single lanes of an element, whatever their width. */
typedef uint16_t __attribute__((may_alias)) oef_lane_16;
typedef uint32_t __attribute__((may_alias)) oef_lane_32;

static inline uint64_t oef_get_lane(const oef_field *F, const oef_word *a, int lane) {
    if (WORD(F)->lane_bits == 16) return ((const oef_lane_16 *)a)[lane];
    return WORD(F)->lane_bits == 32 ? ((const oef_lane_32 *)a)[lane] : a[lane];
}

static inline void oef_set_lane(const oef_field *F, oef_word *r, int lane, uint64_t value) {
    if (WORD(F)->lane_bits == 16)
        ((oef_lane_16 *)r)[lane] = (uint16_t)value;
    else if (WORD(F)->lane_bits == 32)
        ((oef_lane_32 *)r)[lane] = (uint32_t)value;
    else
        r[lane] = value;
}

/* Whether a dot product stays below `limit`, if the extension is at most `growth` * (p - 1): one
 * term is at most (p-1)^2 and the other m - 1 at most growth * (p-1)^2. */
static inline bool oef_sum_is_below(const oef_field *F, uint64_t growth, oef_u128 limit) {
    oef_u128 terms = 1 + (oef_u128)growth * (unsigned)(F->degree - 1);
    return (oef_u128)(F->p - 1) * (F->p - 1) <= (limit - 1) / terms;
}

#endif
