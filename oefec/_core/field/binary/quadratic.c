/* GF(2^254) with any modulus, stored as GF(2^127)[u] / (u^2 + u + 1) where the CPU has a carry-less
 * product. There GF(2^127) is GF(2)[z] / (z^127 + z^64 + 1), whose reduction takes only four shifts.
 *
 * An element is (a0 + a1 u) / z^128. Its words are the low ones of a0 and a1, and then their high
 * ones, so that one vector operation serves both. Only `encode` and `decode` see the powers of x. */
#include <stdlib.h>

#include "field/binary/binary.h"

#define DEGREE (2 * OEF_QUADRATIC_BASE)
#define WORDS 4

typedef oef_word element[WORDS];

static const element one = {2, 0, 2, 0}; /* z^128 = z^65 + z */

static void encode(const oef_field *F, oef_word *r, const uint64_t *bits) {
    GF2(F)->look_up(F, GF2(F)->from_powers, r, bits);
}

static void decode(const oef_field *F, uint64_t *bits, const oef_word *a) {
    GF2(F)->look_up(F, GF2(F)->to_powers, bits, a);
}

static void quadruple(const oef_field *F, oef_word *r, const oef_word *a, int times) {
    GF2(F)->square(F, r, a, 2 * times);
}

static void fourth_power(const oef_field *F, oef_word *r, const oef_word *a) { quadruple(F, r, a, 1); }

/* The conjugate over the norm, which lies in GF(2^127) and so takes a chain of half the length. */
static void invert_by_norm(const oef_field *F, oef_word *r, const oef_word *a) {
    element conjugate, norm;
    GF2(F)->square(F, conjugate, a, OEF_QUADRATIC_BASE);
    F->mul(F, norm, a, conjugate);
    oef_gf2_invert_in_subfield(F, norm, norm, OEF_QUADRATIC_BASE);
    F->mul(F, r, norm, conjugate);
}

static void invert(const oef_field *F, oef_word *r, const oef_word *a, oef_inverse_algorithm algorithm,
                   oef_subfield_algorithm subfield) {
    algorithm == OEF_ITOH_TSUJII ? invert_by_norm(F, r, a) : oef_gf2_invert(F, r, a, algorithm, subfield);
}

typedef struct {
    int length; /* 0 for zero; the coefficients beyond are zero */
    element at[DEGREE + 1];
} polynomial;

static void trim(const oef_field *F, polynomial *a) {
    while (a->length && oef_is_zero(F, a->at[a->length - 1])) a->length--;
}

/* Euclid's algorithm, which overwrites both. Returns the one that holds the result. */
static polynomial *common_divisor(const oef_field *F, polynomial *a, polynomial *b) {
    if (!b->length) return a;
    element inverse, quotient, term;
    invert_by_norm(F, inverse, b->at[b->length - 1]);
    for (; a->length >= b->length; trim(F, a)) {
        element *top = a->at + a->length - b->length;
        F->mul(F, quotient, a->at[a->length - 1], inverse);
        for (int i = 0; i < b->length; i++) {
            F->mul(F, term, quotient, b->at[i]);
            oef_xor(top[i], top[i], term, WORDS);
        }
    }
    return common_divisor(F, b, a);
}

typedef struct {
    element conjugates[DEGREE]; /* the bits of x^(2^i) modulo f */
    polynomial factor, copy, trace;
    oef_gf2_words powers[DEGREE]; /* of the root */
} workspace;

/* The trace of beta x, as a polynomial modulo f. */
static void trace_polynomial(const oef_field *F, workspace *room, oef_word *beta) {
    room->trace = (polynomial){.length = DEGREE};
    for (int i = 0; i < DEGREE; i++, F->square(F, beta, beta))
        for (int word = 0; word < WORDS; word++)
            for (uint64_t bits = room->conjugates[i][word]; bits; bits &= bits - 1) {
                oef_word *coefficient = room->trace.at[64 * word + __builtin_ctzll(bits)];
                oef_xor(coefficient, coefficient, beta, WORDS);
            }
    trim(F, &room->trace);
}

/* A root of f, by Berlekamp's trace algorithm: keep those roots r for which beta r has trace zero.
 * That is about half of them each time, and some beta of a basis parts any two. */
static void find_root(const oef_field *F, oef_word *root, workspace *room) {
    polynomial *factor = &room->factor;
    *factor = (polynomial){.length = DEGREE + 1};
    for (size_t i = 0; i <= DEGREE; i++)
        if (oef_bit(GF2(F)->modulus, i)) oef_copy(F, factor->at[i], one);
    for (int i = 0; i < DEGREE && factor->length > 2; i++) {
        const int bit = i + (i >= 191); /* the high word of a0 has 63 bits */
        element beta = {0};
        beta[bit / 64] = UINT64_C(1) << bit % 64;
        trace_polynomial(F, room, beta);
        room->copy = *factor;
        const polynomial *divisor = common_divisor(F, &room->copy, &room->trace);
        if (divisor->length > 1) *factor = *divisor;
    }
    OEF_CHECK(factor->length == 2);
    invert_by_norm(F, root, factor->at[1]);
    F->mul(F, root, root, factor->at[0]);
}

static oef_status set_up(oef_field *F, const uint64_t *tail, const oef_instruction_set *set) {
    oef_gf2 *f = GF2(F);
    const oef_status status = oef_binary_family.set_up(F, tail, set);
    if (status || !f->quadratic) return status;
    workspace *room = calloc(1, sizeof *room);
    if (!room) return OEF_NO_MEMORY;
    room->conjugates[0][0] = 2;
    for (int i = 1; i < DEGREE; i++) F->square(F, room->conjugates[i], room->conjugates[i - 1]);

    const oef_quadratic_kernel *kernel = f->quadratic;
    F->kernel = kernel->name, F->mul = kernel->mul, F->square = kernel->square;
    f->square = kernel->squares, f->quadruple = quadruple, F->fourth_power = fourth_power;
    F->one = one, F->invert = invert, F->encode = encode, F->decode = decode;
    F->formulas = kernel->formulas, f->is_quadratic = true;
    element root;
    find_root(F, root, room);
    oef_copy(F, room->powers[0], one);
    for (int i = 1; i < DEGREE; i++) F->mul(F, room->powers[i], room->powers[i - 1], root);
    const bool has_room = oef_gf2_change_of_basis(F, &f->from_powers, &f->to_powers, room->powers);
    free(room);
    return has_room ? OEF_OK : OEF_NO_MEMORY;
}

static void release(oef_field *F) {
    oef_binary_family.release(F);
    free(GF2(F)->from_powers), free(GF2(F)->to_powers);
}

static bool takes(bool is_binary, int limbs, int degree) {
    return (void)limbs, is_binary && degree == DEGREE;
}

static bool is_reduced(const oef_field *F, const oef_word *a) {
    return GF2(F)->is_quadratic ? !((a[2] | a[3]) >> 63) : oef_binary_family.is_reduced(F, a);
}

const oef_family oef_quadratic_family = {takes, sizeof(oef_gf2), set_up, release, is_reduced};
