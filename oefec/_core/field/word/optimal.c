/* OEFs on the scalar code of named/: as a kernel with plain coefficients, and as the named algorithms
 * of any other kernel. The lanes of a binomial are its coefficients times R, so those run on the
 * lanes as they are, and correct the power of R at the end. */
#include <stdlib.h>
#include <string.h>

#include "field/named/named.h"
#include "field/word/word.h"

static oef_status use_diagonals(oef_field *F, oef_matrix diagonals) {
    const size_t m = (size_t)F->degree;
    uint64_t *conjugates = WORD(F)->kernel_constants = malloc(m * m * sizeof *conjugates);
    if (!conjugates) return OEF_NO_MEMORY;
    for (size_t i = 0; i < m; i++) memcpy(conjugates + i * m, diagonals[i], m * sizeof *conjugates);
    F->optimal.conjugates = conjugates, F->frobenius = F->optimal.kernel->frobenius;
    return OEF_OK;
}

/* Sums and maps are the portable kernel's. */
bool oef_select_word_optimal(oef_field *F) {
    if (!F->optimal.kernel || !oef_select_word_portable(F)) return false;
    oef_use_optimal(F);
    WORD(F)->is_plain = true, WORD(F)->use_diagonals = use_diagonals;
    return true;
}

static void read_lanes(const oef_field *F, uint64_t *r, const oef_word *a) {
    for (int i = 0, m = F->degree; i < m; i++) r[i] = oef_get_lane(F, a, i);
}

/* r = factor * lanes. */
static void write_lanes(const oef_field *F, oef_word *r, uint64_t *lanes, uint64_t factor) {
    F->optimal.kernel->scale(F, lanes, lanes, &factor);
    oef_copy(F, r, F->zero);
    for (int i = 0, m = F->degree; i < m; i++) oef_set_lane(F, r, i, lanes[i]);
}

static void multiply(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b,
                     oef_product_algorithm algorithm) {
    oef_word_element left, right;
    read_lanes(F, left, a), read_lanes(F, right, b);
    F->optimal.kernel->products[algorithm](F, left, left, right);
    write_lanes(F, r, left, WORD(F)->unit_inverse);
}

static const oef_coefficient_kernel *for_any_modulus(const oef_field *F) {
    return F->p >> 32 ? &oef_coefficients_64 : &oef_coefficients_32;
}

static void invert(const oef_field *F, oef_word *r, const oef_word *a,
                   oef_inverse_algorithm algorithm,
                   oef_subfield_algorithm subfield) {
    oef_word_element lanes;
    read_lanes(F, lanes, a);
    if (F->optimal.kernel->inverses[algorithm](F, lanes, lanes, subfield))
        write_lanes(F, r, lanes, WORD(F)->unit_squared);
    else
        for_any_modulus(F)->invert(F, r, a, algorithm, subfield);
}

void oef_set_word_coefficients(oef_field *F) {
    oef_coefficient_kernel *kernel = &WORD(F)->coefficients;
    *kernel = *for_any_modulus(F), F->coefficients = kernel;
    if (oef_find_optimal(F, WORD(F)->tail) && F->optimal.kernel->has_named)
        kernel->multiply = multiply, kernel->invert = invert;
}
