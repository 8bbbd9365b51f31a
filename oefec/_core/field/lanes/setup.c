/* Which kind of rows takes a field, and their constants. Each kind's file explains its bounds. */
#include <stdlib.h>
#include <string.h>

#include "field/lanes/lanes.h"

void oef_fill_lanes(oef_word *vector, uint64_t value, int bits, int count) {
    value &= UINT64_MAX >> (64 - bits);
    for (int bit = 0; bit < bits * count; bit += bits) vector[bit / 64] |= value << bit % 64;
}

static bool is_narrow(const oef_field *F, int bits, uint64_t growth) {
    const uint64_t lane_limit = UINT64_C(1) << bits, largest = bits == 16 ? INT16_MAX : UINT32_MAX;
    const uint64_t upper_limit = 4 * F->p < lane_limit ? 4 * F->p : lane_limit;
    return 2 * F->p < lane_limit && growth * (F->p - 1) <= largest &&
           oef_sum_is_below(F, growth, (oef_u128)upper_limit << bits);
}

oef_packing oef_set_up_packed(oef_field *F, int bits) {
    const uint64_t p = F->p, step = (UINT64_C(1) << bits) % p, omega = WORD(F)->omega.value;
    const bool is_lazy = F->is_binomial && F->degree > 1 && is_narrow(F, bits, omega);
    const bool is_wide = WORD(F)->is_wide = !is_narrow(F, bits, 1) && (bits == 16 || p >> 31);
    WORD(F)->folds = !is_wide && !is_narrow(F, bits, 1);
    WORD(F)->has_short_sums =
        !is_wide && !(3 * p >> bits) &&
        (WORD(F)->folds || oef_sum_is_below(F, is_lazy ? omega : 1, (oef_u128)p << (bits + 1)));

    /* A wide sum's upper halves are not negative for 32 bits, and a Montgomery step subtracts less
     * than p. For 16 bits each of at most 17 pairs of products has an upper half from -p - 1. */
    const uint64_t bias = !is_wide ? p << bits : bits == 16 ? 19 * p : p;
    const int lanes = 256 / bits;
    oef_fill_lanes(WORD(F)->splat.p, p, bits, lanes);
    oef_fill_lanes(WORD(F)->splat.twice_p, 2 * p, bits, lanes);
    oef_fill_lanes(WORD(F)->splat.p_inverse, WORD(F)->p_inverse, bits, lanes);
    oef_fill_lanes(WORD(F)->splat.bias, bias, 2 * bits, lanes / 2);
    return (oef_packing){is_lazy, step, is_wide ? step * step % p : step};
}

static uint64_t bits_of(double value) {
    uint64_t bits;
    return memcpy(&bits, &value, sizeof bits), bits;
}

static int64_t centred(const oef_field *F, uint64_t value) {
    return (int64_t)(value > F->p / 2 ? value - F->p : value);
}

/* Whether a sum of so many products of residues, and four more residues, is exact in a double. */
static bool is_exact(const oef_field *F, uint64_t products) {
    const oef_u128 largest = F->p / 2 + 3;
    return products * largest * largest + 4 * largest + F->p <= (oef_u128)1 << 53;
}

static bool takes(const oef_field *F, oef_lane_kind kind) {
    if (WORD(F)->extension == OEF_EXTEND_MAPPED) return false;
    switch (kind) {
    case OEF_PACKED_16: return !(F->p >> 16) && is_narrow(F, 16, 1);
    case OEF_REALS: return !(F->p >> 26) && is_exact(F, (uint64_t)F->degree);
    case OEF_PACKED_32: return F->p >> 16 && !(F->p >> 32);
    default: return F->p >> 32;
    }
}

/* A product divides by the `radix`, and `row_times` by the `step`. */
typedef struct {
    oef_lane_kind kind;
    uint64_t radix, step;
} scaling;

static scaling set_up_kind(oef_field *F, oef_lane_field *lanes, oef_lane_kind kind) {
    const uint64_t p = F->p, omega = WORD(F)->omega.value, wrapped = (uint64_t)F->degree - 1;
    if (kind == OEF_REALS) {
        const int64_t small = centred(F, omega);
        lanes->is_lazy = F->is_binomial && is_exact(F, 1 + wrapped * (uint64_t)llabs(small));
        lanes->stretch = bits_of(lanes->is_lazy ? (double)small : 1);
        lanes->p = p, lanes->minus_p = bits_of(-(double)p);
        lanes->p_inverse = bits_of(1 / (double)p);
        return (scaling){kind, 1, 1};
    }
    uint64_t radix, step;
    if (kind == OEF_WORDS) {
        lanes->is_general = p != -(uint64_t)UINT32_MAX;
        const uint64_t size = (uint64_t)llabs(centred(F, omega));
        const bool has_room = F->is_binomial && size < 256 && wrapped * size < 1023;
        lanes->is_lazy = has_room && size == omega, lanes->negates = has_room && size != omega;
        lanes->p = p, lanes->p_inverse = -WORD(F)->p_inverse;
        step = radix = oef_mul_mod(-p % p, lanes->is_general ? UINT64_C(1) << 32 : 1, p);
    } else {
        const oef_packing packing = oef_set_up_packed(F, kind == OEF_PACKED_16 ? 16 : 32);
        lanes->is_general = WORD(F)->is_wide, radix = packing.radix, step = packing.step;
        lanes->is_lazy = packing.is_lazy && kind == OEF_PACKED_32;
    }
    lanes->stretch = lanes->is_lazy ? omega : lanes->negates ? p - omega : 1;
    return (scaling){kind, radix, step};
}

static int lane_bits(oef_lane_kind kind) {
    return kind == OEF_PACKED_16 ? 16 : kind == OEF_PACKED_32 ? 32 : 64;
}

static uint64_t weight(const oef_field *F, scaling by, uint64_t value) {
    uint64_t word = 0;
    value = oef_mul_mod(value, by.step, F->p);
    if (by.kind == OEF_REALS) return bits_of((double)centred(F, value));
    oef_fill_lanes(&word, value, lane_bits(by.kind), 64 / lane_bits(by.kind));
    return word;
}

static void set_diagonals(const oef_field *F, oef_lane_field *lanes, scaling by,
                          uint64_t entering) {
    const int m = F->degree;
    const uint64_t p = F->p, scale = oef_mul_mod(entering, by.step, p);
    oef_word_element ones = {0}, image;
    for (int j = 0; j < m; j++) oef_set_lane(F, ones, j, 1);
    lanes->conjugates = lanes->storage, lanes->diagonals = lanes->storage + m * F->words;
    for (int power = 0; power < m; power++) {
        oef_word *conjugate = lanes->conjugates + power * F->words;
        oef_frobenius(F, image, ones, power);
        for (int j = 0; j < m; j++) {
            const uint64_t value = oef_get_lane(F, image, j);
            lanes->diagonals[power * (m + 1) + j] = weight(F, by, value);
            oef_set_lane(F, conjugate, j, oef_mul_mod(value, scale, p));
        }
    }
}

oef_lane_field *oef_new_lanes(oef_field *F, oef_lane_kind kind, int vector_bytes) {
    if (!takes(F, kind)) return NULL;
    const int m = F->degree, lane_bytes = lane_bits(kind) / 8;
    const uint64_t p = F->p;
    const bool is_diagonal = F->is_binomial && (p - 1) % (unsigned)m == 0;
    const size_t stored = is_diagonal ? (size_t)(m * (F->words + m + 1)) : 0;
    const size_t bytes = sizeof(oef_lane_field) + (stored + 7) / 8 * 64;
    oef_lane_field *lanes = aligned_alloc(64, bytes);
    if (!lanes) return NULL;
    memset(lanes, 0, bytes);
    F->blocks = &lanes->table;
    F->blocks->lanes = vector_bytes / lane_bytes, F->blocks->lane_bytes = lane_bytes;
    F->blocks->rows = m, F->blocks->words = m * vector_bytes / 8;

    const scaling by = set_up_kind(F, lanes, kind);
    const uint64_t over_radix = oef_inverse_mod(by.radix, p);
    const uint64_t leaving = oef_mul_mod(WORD(F)->radix, over_radix, p);
    const uint64_t entering = oef_inverse_mod(leaving, p);
    lanes->converts = kind == OEF_REALS || leaving != 1;
    lanes->entering = weight(F, by, entering), lanes->leaving = weight(F, by, leaving);
    lanes->omega = weight(F, by, WORD(F)->omega.value);
    lanes->beta = weight(F, by, WORD(F)->beta.value);
    /* A trinomial's constant coefficient is omega times the last lane. */
    const uint64_t constant = F->is_binomial ? 1 : WORD(F)->omega.value;
    lanes->encoding[0] = weight(F, by, oef_mul_mod(by.radix, oef_inverse_mod(constant, p), p));
    lanes->decoding[0] = weight(F, by, oef_mul_mod(over_radix, constant, p));
    lanes->encoding[1] = weight(F, by, by.radix), lanes->decoding[1] = weight(F, by, over_radix);
    if (is_diagonal) set_diagonals(F, lanes, by, entering);
    return lanes;
}
