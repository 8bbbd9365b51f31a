/* Single products for odd p < 2^32, in eight lanes a vector. */
#include "field/lanes/packed_32.inc"

#define KERNEL_NAME VECTOR_NAME "-32"
#define PRIME_DEGREES(X) X(5) X(7)
#define LONG_PRIME_DEGREES(X) X(11) X(13)

/* The upper halves of a * c->scaled, and of its matching multiple. A `uniform` c has one value. */
VECTOR_TEMPLATE void scaled_halves(const oef_field *F, const oef_constant *c, vec a, vec *product,
                                 vec *cancelled, const bool uniform) {
    vec odd = odd_32(a), p = SPLAT(p);
    vec scaled = load(c->scaled), quotient = load(c->over_p);
    vec odd_scaled = uniform ? scaled : odd_32(scaled);
    vec odd_quotient = uniform ? quotient : odd_32(quotient);
    *product = upper_halves(mul_even_32(a, scaled), mul_even_32(odd, odd_scaled));
    *cancelled = upper_halves(mul_even_32(mul_even_32(a, quotient), p),
                              mul_even_32(mul_even_32(odd, odd_quotient), p));
}

VECTOR_TEMPLATE vec with_first_lane(vec a, vec first) { return with_first_32(a, first); }

VECTOR_TEMPLATE vec arrange(vec lanes) { return lanes; }

/* A window whose even lanes are those from `lane` on. */
VECTOR_TEMPLATE vec even_window(const vec *lanes, const int lane) {
    vec aligned = window(lanes, 8 * (lane / 2));
    return lane % 2 ? odd_32(aligned) : aligned;
}

VECTOR_TEMPLATE vec both_halves(vec sum) {
    return add_64(sum, PERMUTE_QUADS(sum, 2, 3, 0, 1));
}

/* `toeplitz` for at most four lanes: the upper half of a vector takes term i, and the lower i + 4. */
VECTOR_TEMPLATE void half_toeplitz(const oef_field *F, sums *out, const oef_word *a, const vec *lanes,
                                 const int first, const int m, const bool wide) {
    OEF_UNROLL for (int term = 0; term < m / 8 * 4 + m % 8; term++) {
        const int i = term / 4 * 8 + term % 4;
        vec later = i + 4 < m ? repeat_32(a, 4 * (i + 4)) : zeros();
        vec coefficients = merge_halves(later, repeat_32(a, 4 * i));
        if (needs_room(F, term, wide)) make_room(F, &out->even), make_room(F, &out->odd);
        accumulate(&out->even, coefficients, even_window(lanes, first - i - 4), !term, wide);
        accumulate(&out->odd, coefficients, even_window(lanes, first - i - 3), !term, wide);
    }
    if (!wide && WORD(F)->folds) make_room(F, &out->even), make_room(F, &out->odd);
    out->even = (accumulator){both_halves(out->even.wrapped), both_halves(out->even.upper)};
    out->odd = (accumulator){both_halves(out->odd.wrapped), both_halves(out->odd.upper)};
}

/* Output lane l is the sum of a_i * lanes[first + l - i]. */
VECTOR_TEMPLATE void toeplitz(const oef_field *F, sums *out, const oef_word *a, const vec *lanes,
                            const int first, const int m, const bool wide) {
    if (m > 8 && (m - 1) % 8 < 4 && first == (m + 7) / 8 * 16 - 8) { /* the last vector */
        half_toeplitz(F, out, a, lanes, first, m, wide);
        return;
    }
    OEF_UNROLL for (int i = 0; i < m; i++) {
        vec coefficient = repeat_32(a, 4 * i);
        if (needs_room(F, i, wide)) make_room(F, &out->even), make_room(F, &out->odd);
        accumulate(&out->even, coefficient, even_window(lanes, first - i), !i, wide);
        accumulate(&out->odd, coefficient, even_window(lanes, first - i + 1), !i, wide);
    }
}

#include "field/lanes/spread.inc"
