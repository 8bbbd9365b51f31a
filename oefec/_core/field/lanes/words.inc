/* Rows of whole words, for 2^32 < p < 2^64, whose products are made of narrower ones.
 *
 * A product has parts, each a limb of a times a limb of b. The limbs leave so much room that a part
 * takes 1,023 terms, and that those of b can be multiplied by an omega below 256. So a sum needs no
 * carry until its end. It is then cut into four digits, 32 bits apart and each below 2^56.
 *
 * The Goldilocks form p = 2^64 - 2^32 + 1 reduces those by sums alone, with R = 2^64. Any other p
 * is `general`, and takes three of Montgomery's steps, with R = 2^96. */
#include "field/lanes/lanes.h"

#define KIND OEF_WORDS
#define KIND_NAME "64"
#define LANE_BITS 64
#define LANE_OP(name) name##_64
#define LANES VECTOR_WORDS
#define TERMS 1
#define LEFT_PARTS 2
#define IS_OWN_FACTOR(part) false
#define INPUT_BITS 64
#define UNROLLED_DEGREES(X) X(1, 0) X(2, 0) X(3, 0) X(5, 0) X(6, 0) X(1, 1) X(2, 1) X(3, 1)
#define REDUCTIONS(X) X(0) X(1)

#define row_is_reduced(F, a) (!is_any(bits_less(splat_64(1), below_64(a, splat_64((F)->p)))))
#define with_signs(F, weight, lanes) bits_select(lanes, sub_64(splat_64((F)->p), weight), weight)
#define row_from_integers(a) (a)
#define row_to_integers(F, a) (a)
#define significant_bits(a) (a)

VECTOR_TEMPLATE vec row_sub(const oef_field *F, vec a, vec b, const bool general) {
    (void)general;
    return add_64(sub_64(a, b), bits_and(below_64(a, b), splat_64(LANE_FIELD(F)->p)));
}

VECTOR_TEMPLATE vec row_add(const oef_field *F, vec a, vec b, const bool general) {
    return row_sub(F, a, sub_64(splat_64(LANE_FIELD(F)->p), b), general);
}

VECTOR_TEMPLATE vec low_bits(vec a, const int bits) {
    return bits_and(a, splat_64(UINT64_MAX >> (64 - bits)));
}

typedef vec accumulator;
#define twice(sum) add_64(sum, sum)
#define needs_room(F, terms, general) false
#define make_room(F, sum) ((void)0)
#define stretched mul_even_32

#ifdef VECTOR_HAS_52
/* a is cut at bit 52, and b in halves. The odd parts hold what lies from bit 52 of a product on. */
#define PARTS 4
#define PLACE_OF(part) ((part) / 2 * 32 + (part) % 2 * 52)
#define left_factor(row, neighbour, part) (row)
#define right_factor(row, neighbour, part) \
    ((void)(neighbour), (part) / 2 ? shift_down_64(row, 32) : low_bits(row, 32))

VECTOR_TEMPLATE vec plus_term(vec sum, vec a, vec b, const int part) {
    if (part % 2 == 0) return add_low_52(sum, a, b);
    return add_low_52(add_high_52(sum, a, b), shift_down_64(a, 52), b);
}
#else
/* a is cut in halves, and b in limbs of 22 bits. */
#define PARTS 6
#define PLACE_OF(part) ((part) % 2 * 32 + (part) / 2 * 22)
#define left_factor(row, neighbour, part) ((part) % 2 ? odd_32(row) : (row))

VECTOR_TEMPLATE vec right_factor(vec row, vec neighbour, const int part) {
    const vec limb = shift_down_64(row, part / 2 * 22);
    return (void)neighbour, part < 4 ? low_bits(limb, 22) : limb;
}

VECTOR_TEMPLATE vec plus_term(vec sum, vec a, vec b, const int part) {
    return (void)part, add_64(sum, mul_even_32(a, b));
}
#endif

VECTOR_TEMPLATE void add_term(vec *sum, vec a, vec b, const bool first, const int part,
                              const bool general) {
    (void)general, *sum = plus_term(first ? zeros() : *sum, a, b, part);
    VECTOR_SETTLE(*sum);
}

/* With f = 2^32, f^2 = f - 1 and f^3 = -1. So the digits over f^2 are t1 + t2 + (t3 - t0 - t1) f,
 * which 2^25 p makes positive. The upper half of the factor of f is then folded again. */
VECTOR_TEMPLATE vec reduce_goldilocks(const oef_field *F, const vec *t) {
    const vec low = add_64(add_64(t[1], t[2]), splat_64(1 << 25));
    const vec high = sub_64(add_64(t[3], splat_64((uint64_t)UINT32_MAX << 25)), add_64(t[0], t[1]));
    const vec folded = add_64(low, mul_even_32(odd_32(high), splat_64(UINT32_MAX)));
    return row_add(F, shift_up_64(high, 32), folded, false);
}

/* (digit mod 2^32 + q p) / 2^32, for the q < 2^32 that makes it an integer. That is below p. */
VECTOR_TEMPLATE vec cancel_digit(const oef_field *F, vec digit) {
    const vec p = splat_64(LANE_FIELD(F)->p);
    const vec q = mul_even_32(digit, splat_64(LANE_FIELD(F)->p_inverse));
    const vec carry = shift_down_64(add_64(mul_even_32(q, p), low_bits(digit, 32)), 32);
    return add_64(mul_even_32(q, odd_32(p)), carry);
}

/* What is left beside the last step is at most 1,023 p^2 / 2^96 + p / 2^32, and so below p. */
VECTOR_TEMPLATE vec reduce_general(const oef_field *F, vec *t) {
    OEF_UNROLL for (int i = 0; i < 2; i++) {
        const vec moved = cancel_digit(F, t[i]);
        t[i + 1] = add_64(add_64(t[i + 1], shift_down_64(t[i], 32)), low_bits(moved, 32));
        t[i + 2] = add_64(t[i + 2], shift_down_64(moved, 32));
    }
    return row_add(F, cancel_digit(F, t[2]), add_64(t[3], shift_down_64(t[2], 32)), true);
}

VECTOR_TEMPLATE vec finish(const oef_field *F, const vec *parts, const bool general) {
    vec t[4] = {zeros(), zeros(), zeros(), zeros()};
    OEF_UNROLL for (int part = 0; part < PARTS; part++) {
        const int digit = PLACE_OF(part) / 32, offset = PLACE_OF(part) % 32;
        t[digit] = add_64(t[digit], low_bits(shift_up_64(parts[part], offset), 32));
        t[digit + 1] = add_64(t[digit + 1], shift_down_64(parts[part], 32 - offset));
    }
    OEF_CHECK(!is_any(shift_down_64(bits_or(bits_or(t[0], t[1]), bits_or(t[2], t[3])), 56)));
    return general ? reduce_general(F, t) : reduce_goldilocks(F, t);
}

/* This is long, and seldom hot, so it is not inlined. */
VECTOR __attribute__((noinline)) static vec row_times(const oef_field *F, vec a, vec weight,
                                                      bool general) {
    vec parts[PARTS];
    OEF_UNROLL for (int part = 0; part < PARTS; part++)
        parts[part] =
            plus_term(zeros(), left_factor(a, a, part), right_factor(weight, a, part), part);
    return finish(F, parts, general);
}
