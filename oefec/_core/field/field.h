/* A finite field GF(p^m) = GF(p)[x] / f, as a table of functions on its elements.
 *
 * An element is `words` words long. What they mean is known only to the field's family, which has a
 * folder here: word/ for odd p of one word, multiword/ for longer p, and binary/ for p = 2. A family
 * keeps its constants in a private struct that begins with the table. All other code is written
 * once, over the table.
 *
 * Unless a function says otherwise, it takes and gives elements in their one reduced form, so equal
 * elements have equal bytes. Its output may be the same as any input, and no alignment beyond that
 * of oef_word is needed. Zero is all zeros. For odd p no element is all ones. For p = 2 the number
 * of words is even, and a sum is their exclusive or. Threads may share a field. */
#ifndef OEF_FIELD_H
#define OEF_FIELD_H

#include "base/prime.h"

/* No field has longer elements, or longer lists of coefficients. That is room for 8,192 bits in up
 * to 32 coefficients, each padded to whole words. It is a bound, and sizes no stored element. */
#define OEF_MAX_WORDS 160

/* The type of a temporary element, as in `OEF_ELEMENT(F) a, b;`. It has the field's own length, so
 * it takes at most 1,280 bytes of stack. Each function has a fixed number of these, or says what
 * bounds them. */
#define OEF_ELEMENT(F) _Alignas(32) __typeof__(oef_word[(F)->words])

typedef struct oef_field oef_field;
typedef struct oef_family oef_family;
typedef struct oef_formulas oef_formulas; /* formula/template.h has it */
typedef struct oef_block_kernel oef_block_kernel; /* blocks.h has it */

typedef void oef_unary(const oef_field *, oef_word *r, const oef_word *a);
typedef void oef_binary(const oef_field *, oef_word *r, const oef_word *a, const oef_word *b);
/* Two independent products, either of which may be a square. r0 must not be a1, b1 or r1. */
typedef void oef_paired(const oef_field *, oef_word *r0, const oef_word *a0, const oef_word *b0,
                        oef_word *r1, const oef_word *a1, const oef_word *b1);

/* Mirrors oefec.arithmetic.products. */
#define OEF_PRODUCT_ALGORITHMS(X)              \
    X(OEF_ACCUMULATE, "accumulate")         \
    X(OEF_SCHOOLBOOK, "schoolbook")         \
    X(OEF_KARATSUBA_HIGH, "karatsuba-high") \
    X(OEF_KARATSUBA_LOW, "karatsuba-low")   \
    X(OEF_KARATSUBA, "karatsuba")
typedef enum { OEF_PRODUCT_ALGORITHMS(OEF_AS_CONSTANT) OEF_PRODUCTS } oef_product_algorithm;

/* Mirrors oefec.fields.inverses and binary_inverses. The first is for any field, the last two are
 * for p = 2, and the rest for odd p. The closed form needs a binomial of degree 2 or 3. */
#define OEF_INVERSE_ALGORITHMS(X)        \
    X(OEF_ITOH_TSUJII, "itoh-tsujii") \
    X(OEF_IE, "ie")                   \
    X(OEF_IP, "ip")                   \
    X(OEF_IM, "im")                   \
    X(OEF_CLOSED_FORM, "closed-form") \
    X(OEF_EUCLID, "euclid")           \
    X(OEF_ALMOST_INVERSE, "almost-inverse")
typedef enum { OEF_INVERSE_ALGORITHMS(OEF_AS_CONSTANT) } oef_inverse_algorithm;

/* How a^(2^power) is taken. Mirrors oefec.fields.binary. */
#define OEF_MAP_ALGORITHMS(X)               \
    X(OEF_BY_RULE, "auto")               \
    X(OEF_BY_SQUARING, "squaring")       \
    X(OEF_BY_QUADRUPLING, "quadrupling") \
    X(OEF_BY_TABLE, "table")
typedef enum { OEF_MAP_ALGORITHMS(OEF_AS_CONSTANT) } oef_map_algorithm;

extern const oef_name oef_product_algorithms[], oef_inverse_algorithms[], oef_subfield_algorithms[],
    oef_map_algorithms[];

/* What a field takes where no algorithm is named, as in the point formulas. Zeros are the defaults,
 * and a paper's timings have the paper's own. Each must apply to the field. */
typedef struct {
    oef_product_algorithm product; /* only the kernels of dispatch/papers.c have a choice */
    oef_inverse_algorithm inversion;
    oef_subfield_algorithm subfield;
} oef_choices;

typedef struct oef_optimal_kernel oef_optimal_kernel; /* named/named.h has it */

/* The constants of an optimal extension field: p = 2^n - c and x^m = omega, both small. */
typedef struct {
    const oef_optimal_kernel *kernel; /* NULL for any other field */
    uint64_t c, omega;
    bool has_third_fold;
    const uint64_t *conjugates; /* a^(p^i) has a_j times entry i m + j; if the kernel is the table's */
} oef_optimal;

/* The algorithms that work on one coefficient at a time. A "constant" lies in GF(p). No input is
 * zero, but for those of `multiply`. */
typedef struct {
    void (*multiply)(const oef_field *, oef_word *r, const oef_word *a, const oef_word *b,
                     oef_product_algorithm);
    /* By any algorithm but OEF_ITOH_TSUJII. */
    void (*invert)(const oef_field *, oef_word *r, const oef_word *a, oef_inverse_algorithm,
                   oef_subfield_algorithm);
    void (*invert_constant)(const oef_field *, oef_word *r, const oef_word *a, oef_subfield_algorithm);
    bool (*constant_is_square)(const oef_field *, const oef_word *a);
    /* r = 1 / sqrt(a); false if a is no square in GF(p). */
    bool (*constant_inverse_root)(const oef_field *, oef_word *r, const oef_word *a);
    /* What that needs as prime.unity; NULL if out of memory. */
    uint64_t *(*roots_of_unity)(const oef_field *);
} oef_coefficient_kernel;

struct oef_field {
    oef_binary *add, *sub, *mul;
    oef_unary *square;
    oef_paired *mul_pair;
    /* Coefficients are plain integers of prime.limbs words each, or for p = 2 packed bits. They
     * fill `plain_words` words, apart from the element. */
    void (*encode)(const oef_field *, oef_word *r, const uint64_t *coefficients);
    void (*decode)(const oef_field *, uint64_t *coefficients, const oef_word *a);
    /* a != 0. */
    void (*invert)(const oef_field *, oef_word *r, const oef_word *a, oef_inverse_algorithm,
                   oef_subfield_algorithm);
    void (*frobenius)(const oef_field *, oef_word *r, const oef_word *a, int power); /* power > 0 */
    /* The same from power 0 and negated if asked, without a branch; or NULL. */
    void (*signed_frobenius)(const oef_field *, oef_word *r, const oef_word *a, int power,
                             bool negative);

    /* The shape. */
    int degree, words, plain_words;
    bool is_binomial; /* for odd p */
    uint64_t p;       /* its lowest word, which is 2 only if p is */
    const oef_word *zero, *one;

    /* `coefficients` is only for odd p, and the two after it only for p = 2. `frobenius_by` is NULL
     * where there is no choice. */
    const oef_formulas *formulas; /* or NULL, if the kernel compiles none of its own */
    const oef_coefficient_kernel *coefficients;
    void (*frobenius_by)(const oef_field *, oef_word *r, const oef_word *a, int power,
                         oef_map_algorithm); /* power > 0 */
    oef_unary *fourth_power;

    oef_choices choices;
    oef_optimal optimal;
    oef_block_kernel *blocks; /* freed with free() */
    const char *kernel; /* the name that users see */
    const oef_family *family;
    oef_prime prime;

#ifdef OEF_VERIFY
    struct {
        oef_binary *add, *sub, *mul;
        oef_unary *square;
        oef_paired *mul_pair;
        void (*frobenius)(const oef_field *, oef_word *r, const oef_word *a, int power);
    } unchecked;
#endif
};

/* Offers a kernel to a field that is being set up. If the kernel takes that shape, this fills in
 * what the family's header asks for. If not, it changes nothing and returns false. */
typedef bool oef_selector(oef_field *);

/* A kind of CPU, with its kernels for each family; dispatch/ lists them. Where a selector is NULL or
 * declines, or the CPU lacks the instructions, the fallback is asked. Every chain of fallbacks ends
 * with the portable set, which declines nothing. */
typedef struct oef_instruction_set {
    const char *name; /* a value of OEFEC_CPU */
    bool (*is_present)(void);
    const struct oef_instruction_set *fallback;
    oef_selector *word, *word_blocks, *multiword, *binary, *binary_look_up;
} oef_instruction_set;

#define OEF_SELECT(F, set, selector)                                                              \
    for (const oef_instruction_set *asked = (set);                                                \
         !(asked->selector && asked->is_present() && asked->selector(F));)                        \
    asked = asked->fallback

/* One way of storing elements. */
struct oef_family {
    bool (*takes)(bool is_binary, int limbs, int degree);
    size_t size; /* of its private struct */
    /* Takes a struct of zeros in which `degree`, `p`, `prime`, `zero` and `choices` are set, and
     * completes the table. `square` and `mul_pair` come derived from `mul`, for a kernel to replace. */
    oef_status (*set_up)(oef_field *, const uint64_t *tail, const oef_instruction_set *);
    /* Frees what set_up allocated, also after a failure. It may be NULL. */
    void (*release)(oef_field *);
    bool (*is_reduced)(const oef_field *, const oef_word *a);
};

/* The field with x^m = tail, which is given as coefficients; NULL if out of memory. p has exactly
 * `limbs` words. The caller has checked that p is prime, that f is irreducible, and that the family
 * takes them. */
oef_field *oef_field_new(const oef_family *, const uint64_t *p, int limbs, int degree,
                         const uint64_t *tail, const oef_instruction_set *, oef_choices);
void oef_field_free(oef_field *); /* or NULL */

/* In the verify build, wraps a finished function table in checks of the contract. */
void oef_add_checks(oef_field *);
bool oef_is_verify_build(void);

/* For the tables: a pair of products one after the other, and `invert` for any odd p. */
oef_paired oef_mul_in_turn;
void oef_invert_odd(const oef_field *, oef_word *r, const oef_word *a, oef_inverse_algorithm,
                    oef_subfield_algorithm);

/* The product of a^(p^(first + i step)) for i < count: at least one power, and each below m.
 * r must not be a. */
void oef_conjugate_product(const oef_field *, oef_word *r, const oef_word *a, int first, int step,
                           int count);
/* The norm down to GF(p), as an element. */
void oef_norm(const oef_field *, oef_word *r, const oef_word *a);
/* `count` non-zero elements, `words` apart. r and a must not overlap. */
void oef_invert_many(const oef_field *, oef_word *r, const oef_word *a, size_t count);
/* The exponent has exactly `bits` bits. */
void oef_pow(const oef_field *, oef_word *r, const oef_word *a, const uint64_t *exponent,
             size_t bits);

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

/* a != 0. */
static inline void oef_invert(const oef_field *F, oef_word *r, const oef_word *a) {
    F->invert(F, r, a, F->choices.inversion, F->choices.subfield);
}

/* a^(p^power) for 0 <= power < m. */
static inline void oef_frobenius(const oef_field *F, oef_word *r, const oef_word *a, int power) {
    if (power)
        F->frobenius(F, r, a, power);
    else
        oef_copy(F, r, a);
}

/* The same by an algorithm, which only characteristic 2 has a choice of. */
static inline void oef_frobenius_by(const oef_field *F, oef_word *r, const oef_word *a, int power,
                                    oef_map_algorithm algorithm) {
    if (F->frobenius_by && power)
        F->frobenius_by(F, r, a, power, algorithm);
    else
        oef_frobenius(F, r, a, power);
}

#endif
