#include "recode/base_phi.h"

const oef_name oef_base_phi_methods[] = {OEF_BASE_PHI_METHODS(OEF_AS_NAME){NULL, 0}};

#define MOST_DIGITS (OEF_MAX_RING_DEGREE + OEF_EXTRA_DIGITS)

enum { POINT, SUM, INNER, SPARE, TABLE }; /* the registers; the table takes all from there on */

/* Without leading zeros. */
typedef struct {
    oef_i128 size[MOST_DIGITS];
    bool negative[MOST_DIGITS];
    int count, bits; /* the bits are those of the largest */
} digits;

/* A common shift adds a multiple of the trace, which #E(GF(q)) always kills. */
static void shift_up(const oef_ring *ring, oef_i128 *c, bool trace_zero) {
    const oef_i128 step = trace_zero ? 1 : oef_subfield_order(ring);
    oef_i128 least = oef_least_digit(c, ring->m);
    least -= (least % step + step) % step;
    for (int i = 0; i < ring->m; i++) c[i] -= least;
}

/* Algorithm 1. */
static void expand(const oef_base_phi_recoder *recoder, digits *c, oef_scalar k, bool trace_zero) {
    const oef_ring *ring = &recoder->ring;
    oef_phi_pair rest;
    if (trace_zero || !recoder->wraps) oef_remainder(recoder->moduli + trace_zero, &rest, k);
    if (recoder->wraps) {
        if (trace_zero)
            oef_wrapped_digits(ring, c->size, &rest);
        else
            oef_cyclic_digits(ring, c->size, k);
        shift_up(ring, c->size, trace_zero);
        c->count = ring->m;
    } else {
        c->count = oef_exact_digits(ring, c->size, &rest, recoder->method != OEF_PROPOSAL_1);
    }
    while (c->count && !c->size[c->count - 1]) c->count--;
    oef_i128 any = 0;
    for (int i = 0; i < c->count; i++) {
        c->negative[i] = c->size[i] < 0;
        any |= c->size[i] = c->negative[i] ? -c->size[i] : c->size[i];
    }
    c->bits = oef_bit_length_128((oef_u128)any);
}

/* q / 2, except on the tiny fields where the last digits absorb a rest. */
static uint32_t largest_digit(const oef_ring *ring, const digits *c) {
    uint32_t largest = (uint32_t)(ring->q / 2);
    for (int i = 0; i < c->count; i++)
        if (c->size[i] > largest) largest = (uint32_t)c->size[i];
    return largest;
}

/* Among the sizes of the digits: the least above this one, or UINT32_MAX. */
static uint32_t size_above(const digits *c, uint32_t size) {
    uint32_t least = UINT32_MAX;
    for (int i = 0; i < c->count; i++)
        if (c->size[i] > size && c->size[i] < least) least = (uint32_t)c->size[i];
    return least;
}

/* The greatest below this one, or 0. */
static uint32_t size_below(const digits *c, uint32_t size) {
    uint32_t most = 0;
    for (int i = 0; i < c->count; i++)
        if (c->size[i] < size && c->size[i] > most) most = (uint32_t)c->size[i];
    return most;
}

static oef_value conjugate(int i) { return i ? (oef_value)(TABLE + i) : POINT; }

/* Leaves phi^i P, with the sign of digit i, in conjugate(i). */
static void signed_conjugates(oef_writer *w, const digits *c) {
    for (int i = 1; i < c->count; i++) oef_write_frobenius(w, conjugate(i), conjugate(i - 1), 1);
    for (int i = 0; i < c->count; i++)
        if (c->negative[i]) oef_write(w, OEF_NEGATE, conjugate(i), conjugate(i), conjugate(i), 0);
}

/* The n-th multiple above P that a digit asks for is kept in TABLE + 2n, and made affine next to it. */
static oef_value mueller(oef_writer *w, const oef_ring *ring, const digits *c) {
    const uint32_t largest = largest_digit(ring, c);
    oef_value entries[MOST_DIGITS], multiple = POINT;
    for (int i = 0; i < c->count; i++) entries[i] = POINT;
    uint32_t kept = 0;
    for (uint32_t size = 2, wanted = size_above(c, 1); size <= largest; size++) {
        multiple = oef_write_add(w, size == wanted ? TABLE + 2 * kept++ : INNER, multiple, POINT);
        if (size != wanted) continue;
        for (int i = 0; i < c->count; i++)
            if (c->size[i] == size) entries[i] = multiple + 1;
        wanted = size_above(c, size);
    }
    for (uint32_t n = 0; n < kept; n++)
        oef_write(w, OEF_NORMALISE, TABLE + 2 * n + 1, TABLE + 2 * n, TABLE + 2 * n, kept - n);
    oef_running_sum sum = oef_begin_sum(SUM, SPARE, ring->m);
    for (int i = c->count; i--;) {
        sum.shifts++;
        if (c->size[i]) oef_write_term(w, &sum, entries[i], c->negative[i]);
    }
    return oef_write_shifts(w, &sum);
}

/* Algorithm 2. Q begins as a value of T, whose register T must then leave alone. */
static oef_value cheon(oef_writer *w, const digits *c) {
    oef_value T = OEF_NOTHING, Q = OEF_NOTHING;
    signed_conjugates(w, c);
    for (uint32_t size = size_below(c, UINT32_MAX); size;) {
        for (int i = 0; i < c->count; i++)
            if (c->size[i] == size) T = oef_write_add(w, Q == INNER ? SPARE : INNER, T, conjugate(i));
        for (const uint32_t next = size_below(c, size); size > next; size--)
            Q = oef_write_add(w, SUM, Q, T);
    }
    return Q;
}

/* Algorithm 3. */
static oef_value mbb(oef_writer *w, const digits *c) {
    oef_running_sum sum = oef_begin_sum(SUM, SPARE, 0);
    signed_conjugates(w, c);
    for (int j = c->bits; j--;) {
        sum.shifts++;
        for (int i = 0; i < c->count; i++)
            if (c->size[i] >> j & 1) oef_write_term(w, &sum, conjugate(i), false);
    }
    return oef_write_shifts(w, &sum);
}

static oef_value window_sum(uint32_t a) { return a == 1 ? POINT : TABLE + a; }

/* S_a for each a below 2^width, where bit i of a stands for phi^i P, or else for 2^i P. */
static void window_sums(oef_writer *w, int width, bool by_phi) {
    for (uint32_t a = 2; !(a >> width); a += 2) {
        const oef_value half = window_sum(a / 2);
        oef_write(w, by_phi ? OEF_FROBENIUS : OEF_ADD_AFFINE, window_sum(a), half, half, 1);
        oef_write(w, OEF_ADD_AFFINE, window_sum(a + 1), window_sum(a), POINT, 1);
    }
}

/* Algorithm 4: a window takes one bit of `width` digits. */
static oef_value proposal_1(oef_writer *w, const oef_ring *ring, const digits *c, int width) {
    oef_value Q = OEF_NOTHING;
    window_sums(w, width, true);
    for (int j = c->bits; j--;) {
        Q = oef_write_double(w, SUM, Q, 1);
        oef_running_sum T = oef_begin_sum(INNER, SPARE, ring->m);
        for (int i = c->count, first = (i - 1) / width * width; i; first -= width) {
            uint32_t a = 0;
            while (i > first) a = 2 * a + (uint32_t)(c->size[--i] >> j & 1);
            T.shifts += (uint32_t)width;
            if (a) oef_write_term(w, &T, window_sum(a), false);
        }
        Q = oef_write_add(w, SUM, Q, oef_write_shifts(w, &T));
    }
    return Q;
}

/* Algorithm 5: a window takes `width` bits of one digit. */
static oef_value proposal_2(oef_writer *w, const oef_ring *ring, const digits *c, int width) {
    oef_value Q = OEF_NOTHING;
    window_sums(w, width, false);
    for (int round = (c->bits + width - 1) / width; round--;) {
        Q = oef_write_double(w, SUM, Q, (uint32_t)width);
        oef_running_sum T = oef_begin_sum(INNER, SPARE, ring->m);
        for (int i = c->count; i--;) {
            const uint32_t a = (uint32_t)(c->size[i] >> round * width) & ((UINT32_C(1) << width) - 1);
            T.shifts++;
            if (a) oef_write_term(w, &T, window_sum(a), c->negative[i]);
        }
        Q = oef_write_add(w, SUM, Q, oef_write_shifts(w, &T));
    }
    return Q;
}

static oef_value write_method(const oef_recoder *base, oef_writer *w, oef_scalar k,
                              bool trace_zero) {
    const oef_base_phi_recoder *recoder = (const oef_base_phi_recoder *)base;
    digits c;
    expand(recoder, &c, k, trace_zero);
    switch (recoder->method) {
    case OEF_MUELLER: return mueller(w, &recoder->ring, &c);
    case OEF_CHEON: return cheon(w, &c);
    case OEF_MBB: return mbb(w, &c);
    case OEF_PROPOSAL_1: return proposal_1(w, &recoder->ring, &c, recoder->width);
    default: return proposal_2(w, &recoder->ring, &c, recoder->width);
    }
}

uint32_t oef_base_phi_recoder_init(oef_base_phi_recoder *recoder) {
    const uint32_t most_digits = (uint32_t)recoder->ring.m + OEF_EXTRA_DIGITS;
    recoder->base = (oef_recoder){.write = write_method, .trace = &recoder->trace};
    switch (recoder->method) {
    case OEF_MUELLER: return TABLE + 2 * most_digits;
    case OEF_CHEON:
    case OEF_MBB: return TABLE + most_digits;
    default: return TABLE + (UINT32_C(1) << recoder->width);
    }
}
