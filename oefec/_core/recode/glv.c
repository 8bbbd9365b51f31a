#include "recode/glv.h"

#include <stdlib.h>

#include "recode/naf.h"

/* r += a * word, on that many limbs. */
static void add_product(uint64_t *r, const uint64_t *a, uint64_t word, size_t limbs) {
    oef_u128 sum = 0;
    for (size_t i = 0; i < limbs; i++, sum >>= 64) {
        sum += (oef_u128)a[i] * word + r[i];
        r[i] = (uint64_t)sum;
    }
}

static void negate(uint64_t *r, size_t limbs) {
    bool carry = true;
    for (size_t i = 0; i < limbs; i++) carry = __builtin_add_overflow(~r[i], carry, r + i);
}

static uint64_t scalar_word(oef_scalar k, size_t i) {
    return 64 * i < k.bits ? oef_load_word(k.bytes + 8 * i) : 0;
}

/* Babai's rounding: (|k|, 0, ...) less the lattice vector whose coordinates are nearest to its own. */
static void split(const oef_lattice *lattice, size_t count, uint64_t *parts, oef_scalar k) {
    const size_t limbs = lattice->part_limbs, point = lattice->point, length = point + limbs;
    OEF_CHECK(k.bits <= 64 * point);
    uint64_t coordinate[length], *rounded = coordinate + point;
    for (size_t i = 0; i < count * limbs; i++) parts[i] = i < limbs ? scalar_word(k, i) : 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < length; j++) coordinate[j] = (uint64_t)(j + 1 == point) << 63;
        for (size_t j = 0; 64 * j < k.bits; j++)
            add_product(coordinate + j, lattice->fractions + i * length, scalar_word(k, j), length - j);
        negate(rounded, limbs);
        const uint64_t *vector = lattice->basis + i * count * limbs;
        for (size_t part = 0; part < count * limbs; part += limbs)
            for (size_t j = 0; j < limbs; j++)
                add_product(parts + part + j, vector + part, rounded[j], limbs - j);
    }
}

/* Writes the NAF of the size of a part among zeros, and returns whether the part is negative. */
static bool recode_part(const oef_lattice *lattice, int16_t *digits, uint64_t *part, int width) {
    const size_t limbs = lattice->part_limbs;
    const bool negative = part[limbs - 1] >> 63;
    uint8_t bytes[8 * limbs + 8];
    if (negative) negate(part, limbs);
    for (size_t i = 0; i <= limbs; i++) oef_store_word(bytes + 8 * i, i < limbs ? part[i] : 0);
    oef_naf(digits, (oef_scalar){bytes, lattice->part_bits, false}, width);
    return negative;
}

/* Of one NAF. */
static size_t most_digits(const oef_glv_recoder *recoder) {
    const size_t first = recoder->lattices[0].unsplit_bits, second = recoder->lattices[1].unsplit_bits;
    return (first > second ? first : second) + 1;
}

static size_t most_terms(const oef_glv_recoder *recoder) {
    return (size_t)recoder->parts * (most_digits(recoder) / (size_t)recoder->width + 1) + 2;
}

static size_t capacity(const oef_recoder *base, size_t bits) {
    const oef_glv_recoder *recoder = (const oef_glv_recoder *)base;
    const size_t digit_bytes = (size_t)recoder->parts * most_digits(recoder) * sizeof(int16_t);
    (void)bits;
    return most_terms(recoder) + digit_bytes / sizeof(oef_term) + 1;
}

/* Notes the place and the part of each digit other than zero in a term's `shifts`, from the top, and
 * returns their end. Each is written, and kept if it is odd, which takes no branch. */
OEF_TEMPLATE oef_term *find_digits(oef_term *term, const int16_t *digits, size_t length,
                                   const size_t count) {
    for (size_t place = length; place--;) {
        OEF_UNROLL for (size_t i = 0; i < count; i++) {
            term->shifts = (uint32_t)(place * OEF_MOST_PARTS + i);
            term += digits[i * length + place] & 1;
        }
    }
    return term;
}

static size_t recode(const oef_recoder *base, oef_term *terms, oef_scalar k, bool in_subgroup) {
    const oef_glv_recoder *recoder = (const oef_glv_recoder *)base;
    const oef_lattice *lattice = recoder->lattices + in_subgroup;
    const bool is_split = k.bits > lattice->unsplit_bits;
    const size_t count = is_split ? (size_t)recoder->parts : 1;
    const size_t length = (is_split ? lattice->part_bits : k.bits) + 1;
    int16_t *digits = __builtin_memset(terms + most_terms(recoder), 0, count * length * sizeof *digits);
    bool negative[OEF_MOST_PARTS] = {k.negative};
    if (is_split) {
        uint64_t parts[count * lattice->part_limbs];
        split(lattice, count, parts, k);
        for (size_t i = 0; i < count; i++) {
            uint64_t *part = parts + i * lattice->part_limbs;
            negative[i] = recode_part(lattice, digits + i * length, part, recoder->width) != k.negative;
        }
    } else {
        oef_naf(digits, k, recoder->width);
    }

    oef_term *const end = count == 4   ? find_digits(terms, digits, length, 4)
                          : count == 2 ? find_digits(terms, digits, length, 2)
                                       : find_digits(terms, digits, length, count);
    const int row_bits = recoder->width - 2;
    uint32_t above = 0; /* the place of the term before */
    for (oef_term *term = terms; term < end; term++) {
        const uint32_t place = term->shifts / OEF_MOST_PARTS, i = term->shifts % OEF_MOST_PARTS;
        const int digit = digits[i * length + place];
        const uint32_t entry = base->entry[(i << row_bits) + (uint32_t)abs(digit) / 2];
        *term = (oef_term){above - place, entry, 0, (digit < 0) != negative[i]};
        above = place;
    }
    return oef_end_terms(&(oef_horner){end, above}, terms);
}

void oef_glv_recoder_init(oef_glv_recoder *recoder, int width, int parts) {
    *recoder = (oef_glv_recoder){
        .base = {.capacity = capacity, .recode = recode}, .width = width, .parts = parts};
}
