/* The constants and the linear maps of a field of the word family. word.h has the notation. */
#include <stdlib.h>
#include <string.h>

#include "field/word/word.h"

/* The map that multiplies by factor * matrix. */
static oef_map *scaled_map(const oef_field *F, oef_matrix matrix, uint64_t factor) {
    oef_matrix weights = {{0}};
    factor = oef_mul_mod(factor, WORD(F)->radix, F->p);
    for (int i = 0; i < WORD(F)->lanes; i++)
        for (int j = 0; j < F->degree; j++)
            if (matrix[i][j]) weights[i][j] = oef_mul_mod(matrix[i][j], factor, F->p);
    return WORD(F)->new_map(F, weights);
}

/* r += factor * a, on m coefficients. */
static void add_multiple(const oef_field *F, uint64_t *r, const uint64_t *a, uint64_t factor) {
    for (int i = 0; factor && i < F->degree; i++)
        r[i] = oef_add_mod(r[i], oef_mul_mod(a[i], factor, F->p), F->p);
}

/* Lane j of x^i is top(x^(m-1-k-j+i)), a sequence that obeys the recurrence of f. */
static oef_map *encoding(const oef_field *F, const uint64_t *tail, int k, uint64_t radix) {
    int m = F->degree;
    uint64_t sequence[3 * OEF_MAX_DEGREE] = {0}, *top = sequence + OEF_MAX_DEGREE;
    top[m - 1] = 1;
    if (k) top[-1] = oef_inverse_mod(tail[0], F->p);
    for (int n = m; n < 2 * m - 1; n++)
        for (int i = 0; i < m; i++)
            top[n] = oef_add_mod(top[n], oef_mul_mod(tail[i], top[n - m + i], F->p), F->p);
    oef_matrix matrix = {{0}};
    for (int j = 0; j < m; j++)
        for (int i = 0; i < m; i++) matrix[j][i] = top[m - 1 - k - j + i];
    return scaled_map(F, matrix, radix);
}

/* Column j is the element that lane j stands for: x^k times the j-th Horner polynomial of f. */
static void lane_basis(const oef_field *F, const uint64_t *tail, int k, oef_matrix matrix) {
    int m = F->degree;
    uint64_t basis[OEF_MAX_DEGREE] = {0};
    basis[k] = 1;
    for (int j = 0; j < m; j++) {
        for (int i = 0; i < m; i++) matrix[i][j] = basis[i];
        uint64_t overflow = basis[m - 1];
        memmove(basis + 1, basis, (size_t)(m - 1) * sizeof *basis);
        basis[0] = 0;
        add_multiple(F, basis, tail, overflow);
        basis[k] = oef_sub_mod(basis[k], tail[m - 1 - j], F->p);
    }
}

/* Row lanes - d gives s_(-d), by s_n = sum of tail[i] * s_(n+m-i). */
static oef_map *extension(const oef_field *F, const uint64_t *tail) {
    int m = F->degree;
    oef_matrix matrix = {{0}};
    for (int d = 1; d < m; d++) {
        uint64_t *row = matrix[WORD(F)->lanes - d];
        for (int i = 0; i < m; i++) {
            int n = m - i - d;
            if (n >= 0)
                row[n] = oef_add_mod(row[n], tail[i], F->p);
            else
                add_multiple(F, row, matrix[WORD(F)->lanes + n], tail[i]);
        }
    }
    return scaled_map(F, matrix, 1);
}

/* Each power of the Frobenius map, from the images of the unit lanes. */
static bool precompute_frobenius(oef_field *F) {
    int m = F->degree;
    oef_word_element images[OEF_MAX_DEGREE] = {{0}};
    oef_matrix matrix = {{0}}, diagonals = {{0}};
    bool is_diagonal = true;
    for (int j = 0; j < m; j++) diagonals[0][j] = 1;
    for (int power = 1; power < m; power++) {
        for (int j = 0; j < m; j++) {
            if (power == 1) {
                oef_set_lane(F, images[j], j, 1);
                oef_pow(F, images[j], images[j], &F->p, (size_t)F->prime.bits);
            } else {
                oef_frobenius(F, images[j], images[j], 1);
            }
            for (int i = 0; i < m; i++) {
                matrix[i][j] = oef_get_lane(F, images[j], i);
                is_diagonal &= i == j || !matrix[i][j];
            }
            diagonals[power][j] = matrix[j][j];
        }
        if (!(WORD(F)->maps.frobenius[power] = scaled_map(F, matrix, 1))) return false;
    }
    return !is_diagonal || !WORD(F)->use_diagonals || !WORD(F)->use_diagonals(F, diagonals);
}

static void encode(const oef_field *F, oef_word *r, const uint64_t *coefficients) {
    oef_copy(F, r, F->zero);
    for (int i = 0; i < F->degree; i++) oef_set_lane(F, r, i, coefficients[i]);
    WORD(F)->apply(F, WORD(F)->maps.encode, r, r);
}

static void decode(const oef_field *F, uint64_t *coefficients, const oef_word *a) {
    oef_word_element plain;
    WORD(F)->apply(F, WORD(F)->maps.decode, plain, a);
    for (int i = 0; i < F->degree; i++) coefficients[i] = oef_get_lane(F, plain, i);
}

static void frobenius(const oef_field *F, oef_word *r, const oef_word *a, int power) {
    WORD(F)->apply(F, WORD(F)->maps.frobenius[power], r, a);
}

static oef_status set_up(oef_field *F, const uint64_t *tail, const oef_instruction_set *set) {
    const uint64_t p = F->p;
    const int degree = F->degree;
    int k = 0, middle_terms = 0;
    for (int i = degree - 1; i > 0; i--)
        if (tail[i]) k = i, middle_terms++;
    memcpy(WORD(F)->tail, tail, (size_t)degree * sizeof *tail);
    F->plain_words = degree, F->one = WORD(F)->one, WORD(F)->p_inverse = oef_word_inverse(p);
    oef_set_word_coefficients(F);
    F->invert = oef_invert_odd;
    F->encode = encode, F->decode = decode, F->frobenius = frobenius;
    WORD(F)->omega.value = tail[0];
    WORD(F)->beta.value = tail[k];
    WORD(F)->extension = !k                            ? OEF_EXTEND_SCALED
                         : k == 1 && middle_terms == 1 ? OEF_EXTEND_TRINOMIAL
                                                       : OEF_EXTEND_MAPPED;
    OEF_SELECT(F, set, word);

    oef_matrix basis = {{0}};
    lane_basis(F, tail, k, basis);
    const uint64_t radix = WORD(F)->is_plain ? 1 : WORD(F)->radix;
    WORD(F)->maps.encode = encoding(F, tail, k, radix);
    WORD(F)->maps.decode = scaled_map(F, basis, oef_inverse_mod(radix, p));
    if (!WORD(F)->maps.encode || !WORD(F)->maps.decode) return OEF_NO_MEMORY;
    if (WORD(F)->extension == OEF_EXTEND_MAPPED) {
        WORD(F)->maps.convert = scaled_map(F, basis, 1);
        WORD(F)->maps.extend = extension(F, tail);
        if (!WORD(F)->maps.convert || !WORD(F)->maps.extend) return OEF_NO_MEMORY;
    }

    const uint64_t one[OEF_MAX_DEGREE] = {1};
    encode(F, WORD(F)->one, one);
    WORD(F)->constant_lane = k ? degree - k : 0;
    WORD(F)->unit = oef_get_lane(F, F->one, WORD(F)->constant_lane);
    WORD(F)->unit_inverse = oef_inverse_mod(WORD(F)->unit, p);
    WORD(F)->unit_squared = oef_mul_mod(WORD(F)->unit, WORD(F)->unit, p);
    if (!precompute_frobenius(F)) return OEF_NO_MEMORY;
    OEF_SELECT(F, set, word_blocks);
    return OEF_OK;
}

static void release(oef_field *F) {
    free(WORD(F)->maps.extend), free(WORD(F)->maps.convert);
    free(WORD(F)->maps.encode), free(WORD(F)->maps.decode);
    free(WORD(F)->maps.diagonals), free(WORD(F)->kernel_constants);
    for (int power = 0; power < F->degree; power++) free(WORD(F)->maps.frobenius[power]);
}

static bool takes(bool is_binary, int limbs, int degree) {
    return !is_binary && limbs == 1 && degree <= OEF_MAX_DEGREE;
}

static bool is_reduced(const oef_field *F, const oef_word *a) {
    for (int i = 0; i < WORD(F)->lanes; i++)
        if (oef_get_lane(F, a, i) >= (i < F->degree ? F->p : 1)) return false;
    return true;
}

const oef_family oef_word_family = {takes, sizeof(oef_word_field), set_up, release, is_reduced};
