/* GF(p^m) = GF(p)[x] / f for any irreducible f: with p < 2^64 and m <= 32, or with p < 2^576 and
 * m <= 2, or with p = 2 and m <= 576. field_multiword.c has the representation of the second kind,
 * and gf2.h that of the third.
 *
 * For odd p < 2^64, let top(v) be the coefficient of x^(m-1) in v, and k the least positive
 * exponent below m in f (0 for a binomial). An element v is stored as m lanes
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
 * Contract of every function here, unless it says otherwise: lanes lie in [0, p) and padding
 * lanes are zero, on input and on output, so equal elements have equal bytes. An output may be
 * the same as any input. No alignment beyond that of oef_word is needed.
 */
#ifndef OEF_FIELD_H
#define OEF_FIELD_H

#include "field/binary/binary.h"
#include "base/prime.h"

typedef uint64_t oef_word;
typedef oef_word oef_element[OEF_MAX_DEGREE]; /* room for any element; `words` are in use */
typedef uint64_t oef_matrix[OEF_MAX_DEGREE][OEF_MAX_DEGREE];

typedef struct oef_map oef_map; /* a linear map on lanes, laid out by its kernel */
typedef struct oef_laws oef_laws;
typedef struct oef_coefficient_kernel oef_coefficient_kernel;

typedef void oef_binary(const oef_field *, oef_word *r, const oef_word *a, const oef_word *b);
/* Two independent products. r0 must not be a1, b1 or r1. */
typedef void oef_paired(const oef_field *, oef_word *r0, const oef_word *a0, const oef_word *b0,
                        oef_word *r1, const oef_word *a1, const oef_word *b1);

/* Arithmetic on blocks of `lanes` elements, each `lanes * words` long. A gather reads an element at
 * `offset` words past each source, and a scatter writes one past each target. */
typedef struct {
    int lanes; /* 0 if the kernel has no blocks */
    oef_binary *add, *sub, *mul;
    void (*square)(const oef_field *, oef_word *r, const oef_word *a);
    void (*gather)(const oef_field *, oef_word *block, const oef_word *const *sources, int offset);
    void (*scatter)(const oef_field *, oef_word *const *targets, int offset, const oef_word *block);
} oef_block_kernel;

/* How a product finds the lanes s_(-1)(b), ..., s_(1-m)(b). */
typedef enum {
    OEF_EXTEND_LAZY,      /* x^m = omega: omega * b unreduced, as the accumulator has room */
    OEF_EXTEND_SCALED,    /* x^m = omega: omega * b mod p */
    OEF_EXTEND_TRINOMIAL, /* x^m = beta x + omega: s_(j-m) = beta s_(j-1) + omega s_j, and the
                             coefficients are omega s_(m-1), s_0, ..., s_(m-2) */
    OEF_EXTEND_MAPPED     /* any other f: through the maps `extend` and `convert` */
} oef_extension;

/* A constant of the modulus. `scaled` is it times the radix of the kernel's product by it, and
 * `over_p` that times 1/p; the AVX2 kernels have both for each lane of a vector. */
typedef struct {
    _Alignas(32) oef_word scaled[4], over_p[4];
    uint64_t value;
} oef_constant;

struct oef_field {
    /* The function table, chosen once from the shape and the CPU. */
    const char *kernel;
    oef_binary *add, *sub, *mul; /* mul(r, a, a) squares */
    oef_paired *mul_pair;
    /* Coefficients are plain integers of prime.limbs words each, or for p = 2 packed bits, apart
     * from the element. */
    void (*encode)(const oef_field *, oef_word *r, const uint64_t *coefficients);
    void (*decode)(const oef_field *, uint64_t *coefficients, const oef_word *a);
    void (*frobenius)(const oef_field *, oef_word *r, const oef_word *a, int power); /* power > 0 */
    /* The same from power 0 and negated if asked, without a branch; or NULL. */
    void (*signed_frobenius)(const oef_field *, oef_word *r, const oef_word *a, int power,
                             bool negative);
    oef_block_kernel blocks;
    const oef_laws *laws;                       /* NULL for p = 2 */
    const oef_coefficient_kernel *coefficients; /* likewise */

    uint64_t p, p_inverse; /* the lowest word of p, and 1/p mod 2^64 */
    int degree, words;
    oef_prime prime;
    bool is_binomial;
    oef_element zero, one;
    oef_element tail; /* x^m = sum of tail[i] x^i, as the coefficient kernel's residues */
    int small_omega;  /* for p of several words: tail[0] if that is near zero, else 0 */

    oef_gf2 gf2; /* for p = 2 */

    /* The rest is for odd p of one word. */
    void (*apply)(const oef_field *, const oef_map *, oef_word *r, const oef_word *a);
    /* r_i = sum of weights[i][j] * a_j / R; rows past m may be in use. NULL if out of memory. */
    oef_map *(*new_map)(const oef_field *, oef_matrix weights);
    /* Called once the maps exist, if not NULL. */
    oef_status (*use_diagonals)(oef_field *, oef_matrix diagonals);
    bool folds, has_short_sums; /* see field_avx2.inc */
    int lane_bits, lanes; /* lanes includes the padding */
    uint64_t radix;       /* R mod p: a reduction divides by it */
    uint64_t complement, fold_limit; /* see reduce_folded in accumulators.inc */
    oef_extension extension;
    oef_constant omega, beta;

    /* AVX2 constants, repeated across a vector so that they are plain memory operands. */
    struct {
        _Alignas(32) oef_word p[4], twice_p[4], p_inverse[4], bias[4], last_mask[4];
    } splat;

    struct {
        oef_map *extend, *convert, *encode, *decode, *frobenius[OEF_MAX_DEGREE];
        oef_constant *diagonals; /* if each Frobenius map only scales the lanes */
    } maps;
    int constant_lane;           /* the only lane that an element of GF(p) uses */
    uint64_t unit, unit_inverse; /* that lane of `one`, and its inverse */

#ifdef OEF_VERIFY
    struct {
        oef_binary *add, *sub, *mul;
        oef_paired *mul_pair;
        void (*frobenius)(const oef_field *, oef_word *r, const oef_word *a, int power);
    } unchecked;
#endif
};

/* In the verify build, wraps a finished function table in checks of the contract. */
void oef_add_checks(oef_field *);
bool oef_is_verify_build(void);

bool oef_cpu_has_avx2(void);

/* p is odd and has exactly `limbs` words, as has each coefficient in x^m = sum of tail[i] x^i. The
 * caller has checked that p is prime and f irreducible. Call oef_field_free afterwards, also on
 * failure, as after oef_gf2_init. */
oef_status oef_field_init(oef_field *, const uint64_t *p, int limbs, int degree,
                          const uint64_t *tail, bool avx2);
void oef_field_free(oef_field *);

/* The product of a^(p^(first + i step)) for i < count: at least one power, and each below m.
 * r must not be a. */
void oef_conjugate_product(const oef_field *, oef_word *r, const oef_word *a, int first, int step,
                           int count);
/* The norm down to GF(p), as an element. */
void oef_norm(const oef_field *, oef_word *r, const oef_word *a);
/* a != 0. */
void oef_invert(const oef_field *, oef_word *r, const oef_word *a);
/* `count` non-zero elements, `words` apart. r and a must not overlap. */
void oef_invert_many(const oef_field *, oef_word *r, const oef_word *a, size_t count);
/* The exponent has exactly `bits` bits. */
void oef_pow(const oef_field *, oef_word *r, const oef_word *a, const uint64_t *exponent,
             size_t bits);

static inline void oef_copy_words(oef_word *r, const oef_word *a, int words) {
    if (words == 4) /* one vector: a single move, which the next load can forward from */
        __builtin_memmove(r, a, 4 * sizeof(oef_word));
    else if (words == 1)
        *r = *a;
    else
        __builtin_memmove(r, a, (size_t)words * sizeof(oef_word));
}

static inline bool oef_words_are_zero(const oef_word *a, int words) {
    oef_word any = 0;
    for (int i = 0; i < words; i++) any |= a[i];
    return !any;
}

static inline void oef_copy(const oef_field *F, oef_word *r, const oef_word *a) {
    oef_copy_words(r, a, F->words);
}

static inline bool oef_is_zero(const oef_field *F, const oef_word *a) {
    return oef_words_are_zero(a, F->words);
}

static inline bool oef_equal(const oef_field *F, const oef_word *a, const oef_word *b) {
    return !__builtin_memcmp(a, b, (size_t)F->words * sizeof(oef_word));
}

static inline void oef_neg(const oef_field *F, oef_word *r, const oef_word *a) {
    F->sub(F, r, F->zero, a);
}

static inline void oef_square(const oef_field *F, oef_word *r, const oef_word *a) {
    if (F->gf2.square)
        F->gf2.square(F, r, a, 1);
    else
        F->mul(F, r, a, a);
}

/* a^(p^power) for 0 <= power < m. */
static inline void oef_frobenius(const oef_field *F, oef_word *r, const oef_word *a, int power) {
    if (power)
        F->frobenius(F, r, a, power);
    else
        oef_copy(F, r, a);
}

/* The two halves of oef_field_init, by the size of p. */
oef_status oef_set_up_lanes(oef_field *, const uint64_t *tail, bool avx2);
void oef_set_up_multiword(oef_field *, const uint64_t *tail, bool avx2);

/* For the kernels. Each `select` reads p, degree, the constants' values and the extension, which it
 * may make LAZY, and fills in the function table and the rest of the constants. */
void oef_select_portable(oef_field *);
void oef_select_avx2_16(oef_field *);
void oef_select_avx2_32(oef_field *);
oef_paired oef_mul_in_turn;

/* Whether a dot product stays below `limit`, if the extension is at most `growth` * (p - 1): one
 * term is at most (p-1)^2 and the other m - 1 at most growth * (p-1)^2. */
static inline bool oef_sum_is_below(const oef_field *F, uint64_t growth, oef_u128 limit) {
    oef_u128 terms = 1 + (oef_u128)growth * (unsigned)(F->degree - 1);
    return (oef_u128)(F->p - 1) * (F->p - 1) <= (limit - 1) / terms;
}

#endif
