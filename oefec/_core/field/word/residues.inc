/* The rest of what coefficients.inc needs, where a residue is a plain integer of one word. */

#define MOST_COEFFICIENTS OEF_MAX_DEGREE
#define ZERO 0

static inline residue one(const oef_field *F) { return (void)F, 1; }
static inline bool equal(const oef_field *F, residue a, residue b) { return (void)F, a == b; }
static inline sum as_sum(residue a) { return a; }

static inline residue plus(const oef_field *F, residue a, residue b) {
    return oef_add_mod(a, b, F->p);
}

static inline residue minus(const oef_field *F, residue a, residue b) {
    return oef_sub_mod(a, b, F->p);
}

static inline residue inverse(const oef_field *F, residue a, oef_subfield_algorithm how) {
    return oef_word_invert(&F->prime, a, how);
}

static inline residue load(const oef_field *F, const uint64_t *words, int i) {
    return (void)F, words[i];
}

static inline void store(const oef_field *F, uint64_t *words, int i, residue a) {
    (void)F, words[i] = a;
}

static inline residue tail(const oef_field *F, int i) { return WORD(F)->tail[i]; }

static inline void read_element(const oef_field *F, residue *r, const oef_word *a) {
    F->decode(F, r, a);
}

static inline void write_element(const oef_field *F, oef_word *r, const residue *a) {
    F->encode(F, r, a);
}

static inline residue read_constant(const oef_field *F, const oef_word *a) {
    return reduce(F, product(F, oef_get_lane(F, a, WORD(F)->constant_lane), WORD(F)->unit_inverse));
}

static inline void write_constant(const oef_field *F, oef_word *r, residue a) {
    oef_copy(F, r, F->zero);
    oef_set_lane(F, r, WORD(F)->constant_lane, reduce(F, product(F, a, WORD(F)->unit)));
}

#include "field/named/coefficients.inc"
