#include "group/block_law.h"

#include <stdlib.h>
#include <string.h>

/* The blocks of the scratch: those that all share, and then those that each pending one keeps. */
enum { A1, A2, A3, A4, ZERO, ONE, PRODUCT, T, U, V, SHARED_BLOCKS };
enum { BOTH_X, NUMERATOR, DENOMINATOR, KEPT };

#define SHARED(name) (law->scratch + (name) * law->size)
#define OWN(name) (own + (name) * law->size)
#define Y(xy) ((xy) + law->size)
#define ON_BLOCKS(function, ...) law->field->blocks->function(law->field, __VA_ARGS__)
#define ADD(r, a, b) ON_BLOCKS(add, r, a, b, 1)
#define SUB(r, a, b) ON_BLOCKS(sub, r, a, b, 1)
#define MUL(r, a, b) ON_BLOCKS(mul, r, a, b, NULL, 1)

static size_t packed_size(const oef_block_law *law) { return 2 * (size_t)law->field->words; }
static size_t lanes_of(const oef_block_law *law) { return (size_t)law->field->blocks->lanes; }

oef_status oef_block_law_init(oef_block_law *law, const oef_curve *E, size_t most, size_t spare_blocks) {
    const oef_field *F = E->field;
    *law = (oef_block_law){
        .curve = E, .field = F, .size = (size_t)F->blocks->words, .all = oef_all_lanes(F)};
    const size_t own = (SHARED_BLOCKS + KEPT * most) * law->size, spare = spare_blocks * law->size;
    const size_t packed = lanes_of(law) * packed_size(law);
    law->pending = malloc(most * sizeof *law->pending + 64 +
                          (own + spare + packed + packed_size(law)) * sizeof(oef_word));
    if (!law->pending) return OEF_NO_MEMORY;
    law->scratch = oef_align(law->pending + most, 64);
    law->spare = law->scratch + own, law->packed = law->spare + spare;
    memset(law->packed + packed, 0, packed_size(law) * sizeof(oef_word));
    const oef_word *constants[] = {E->a1, E->a2, E->a3, E->a4, F->zero, F->one};
    for (size_t c = E->is_short ? A4 : A1; c <= ONE; c++) oef_gather(F, SHARED(c), constants[c], 0, 1);
    return OEF_OK;
}

void oef_block_law_free(oef_block_law *law) { free(law->pending); }

/* r = b + c a, where c is a1 or a2. */
static void add_times(oef_block_law *law, oef_word *r, const oef_word *b, size_t c, const oef_word *a) {
    if (c != A1 || !law->curve->is_binary) MUL(SHARED(V), SHARED(c), a), a = SHARED(V);
    ADD(r, b, a);
}

/* r = y + a1 x + a3, so that the point opposite (x, y) is (x, -r). On a short equation y will do. */
static const oef_word *with_cross_terms(oef_block_law *law, oef_word *r, const oef_word *x,
                                        const oef_word *y) {
    if (law->curve->is_short) return y;
    add_times(law, r, y, A1, x);
    if (!law->curve->is_binary) ADD(r, r, SHARED(A3));
    return r;
}

/* The slope (3 x^2 + 2 a2 x + a4 - a1 y) / (2 y + a1 x + a3). */
static void find_tangent(oef_block_law *law, oef_word *numerator, oef_word *denominator,
                         const oef_word *xy) {
    oef_word *t = denominator;
    ON_BLOCKS(square, t, xy, NULL);
    if (law->curve->is_binary) {
        ADD(numerator, t, Y(xy));
        oef_copy_block(law->field, denominator, xy);
        return;
    }
    ADD(numerator, t, SHARED(A4));
    ADD(t, t, t);
    ADD(numerator, numerator, t);
    if (!law->curve->is_short) {
        ADD(t, xy, xy);
        add_times(law, numerator, numerator, A2, t);
        MUL(t, SHARED(A1), Y(xy));
        SUB(numerator, numerator, t);
    }
    ADD(denominator, with_cross_terms(law, t, xy, Y(xy)), Y(xy));
}

/* Fills in what a pending block keeps. Returns the lanes that have a slope; the rest of those that
 * were asked for go to infinity. */
static oef_lane_mask find_slopes(oef_block_law *law, oef_word *own, const oef_word *P,
                                 const oef_word *Q, oef_lane_mask adding, oef_lane_mask doubling) {
    if (adding) {
        SUB(OWN(DENOMINATOR), Q, P);
        SUB(OWN(NUMERATOR), Y(Q), Y(P));
        const oef_lane_mask same_x = adding & ON_BLOCKS(zeros, OWN(DENOMINATOR));
        if (same_x) doubling |= same_x & ON_BLOCKS(zeros, OWN(NUMERATOR));
        adding &= ~same_x;
    }
    if (doubling && adding) {
        find_tangent(law, SHARED(T), SHARED(U), P);
        ON_BLOCKS(select, OWN(NUMERATOR), adding, OWN(NUMERATOR), SHARED(T));
        ON_BLOCKS(select, OWN(DENOMINATOR), adding, OWN(DENOMINATOR), SHARED(U));
        ON_BLOCKS(select, SHARED(T), adding, Q, P), Q = SHARED(T);
    } else if (doubling) {
        find_tangent(law, OWN(NUMERATOR), OWN(DENOMINATOR), P), Q = P;
    }
    if (doubling) doubling &= ~ON_BLOCKS(zeros, OWN(DENOMINATOR));
    if (adding | doubling) ADD(OWN(BOTH_X), P, Q);
    return adding | doubling;
}

void oef_block_begin(oef_block_law *law, oef_point_block *r, const oef_point_block *P,
                     const oef_point_block *Q, oef_lane_mask adding, oef_lane_mask doubling) {
    oef_word *own = SHARED(SHARED_BLOCKS + KEPT * law->count);
    if (adding) adding &= ~Q->infinite;
    const oef_lane_mask copying = adding & P->infinite, asked = (adding | doubling) & ~P->infinite;
    const oef_lane_mask moving =
        find_slopes(law, own, P->xy, adding ? Q->xy : NULL, adding & asked, doubling & asked);
    r->infinite = (P->infinite & ~copying) | (asked & ~moving);
    for (size_t at = 0; at <= law->size; at += law->size) {
        if (copying)
            ON_BLOCKS(select, r->xy + at, copying, Q->xy + at, P->xy + at);
        else
            oef_copy_block(law->field, r->xy + at, P->xy + at);
    }
    if (!moving) return;

    /* Montgomery's trick: each numerator takes the product of the denominators before it. */
    if (moving != law->all) ON_BLOCKS(select, OWN(DENOMINATOR), moving, OWN(DENOMINATOR), SHARED(ONE));
    if (law->count) {
        MUL(OWN(NUMERATOR), OWN(NUMERATOR), SHARED(PRODUCT));
        MUL(SHARED(PRODUCT), SHARED(PRODUCT), OWN(DENOMINATOR));
    } else {
        oef_copy_block(law->field, SHARED(PRODUCT), OWN(DENOMINATOR));
    }
    law->pending[law->count++] = (oef_pending_block){r->xy, moving};
}

/* The line meets the curve a third time at (x, y_P + slope (x - x_P)), and the sum is its opposite. */
static void follow_slopes(oef_block_law *law, oef_word *own, oef_pending_block block) {
    oef_word *slope = OWN(NUMERATOR), *x = OWN(BOTH_X), *xy = block.xy;
    const bool is_whole = block.moving == law->all;
    ON_BLOCKS(square, x, slope, x);
    if (!law->curve->is_short) {
        add_times(law, x, x, A1, slope);
        SUB(x, x, SHARED(A2));
    }
    SUB(SHARED(T), xy, x);
    ON_BLOCKS(mul, is_whole ? Y(xy) : slope, slope, SHARED(T),
              with_cross_terms(law, SHARED(U), x, Y(xy)), 1);
    if (is_whole) {
        oef_copy_block(law->field, xy, x);
    } else {
        ON_BLOCKS(select, xy, block.moving, x, xy);
        ON_BLOCKS(select, Y(xy), block.moving, slope, Y(xy));
    }
}

void oef_block_finish(oef_block_law *law) {
    if (law->count) oef_invert_block(law->field, SHARED(PRODUCT), SHARED(PRODUCT));
    while (law->count) {
        oef_word *own = SHARED(SHARED_BLOCKS + KEPT * --law->count);
        MUL(OWN(NUMERATOR), OWN(NUMERATOR), SHARED(PRODUCT));
        if (law->count) MUL(SHARED(PRODUCT), SHARED(PRODUCT), OWN(DENOMINATOR));
        follow_slopes(law, own, law->pending[law->count]);
    }
}

static void negate_lanes(oef_block_law *law, oef_word *xy, oef_lane_mask lanes) {
    if (!lanes) return;
    SUB(SHARED(T), SHARED(ZERO), with_cross_terms(law, SHARED(T), xy, Y(xy)));
    ON_BLOCKS(select, Y(xy), lanes, SHARED(T), Y(xy));
}

void oef_block_conjugate(oef_block_law *law, oef_point_block *r, const oef_point_block *P, int power,
                         bool negative) {
    r->infinite = P->infinite;
    for (size_t at = 0; at <= law->size; at += law->size)
        oef_block_frobenius(law->field, r->xy + at, P->xy + at, power * law->curve->subfield_degree);
    negate_lanes(law, r->xy, negative ? law->all : 0);
}

/* Returns the points, or a copy in `room` that has zeros in place of each infinity. */
static const oef_word *const *note_infinite(const oef_block_law *law, oef_point_block *r,
                                            const oef_word **room, const oef_word *const *points) {
    const size_t lanes = lanes_of(law);
    bool any = false;
    r->infinite = 0;
    for (size_t i = 0; i < lanes; i++) any |= *points[i] == UINT64_MAX;
    if (!any) return points;
    for (size_t i = 0; i < lanes; i++) {
        const bool is_infinite = oef_is_infinity(law->curve, points[i]);
        room[i] = is_infinite ? law->packed + lanes * packed_size(law) : points[i];
        r->infinite |= (oef_lane_mask)is_infinite << i;
    }
    return room;
}

void oef_gather_points(oef_block_law *law, oef_point_block *r, const oef_word *const *points) {
    const oef_word *room[OEF_MOST_LANES];
    points = note_infinite(law, r, room, points);
    ON_BLOCKS(gather, r->xy, points, 0);
    ON_BLOCKS(gather, Y(r->xy), points, law->field->words);
}

void oef_scatter_points(const oef_block_law *law, oef_word *const *targets, const oef_point_block *P) {
    ON_BLOCKS(scatter, targets, 0, P->xy);
    ON_BLOCKS(scatter, targets, law->field->words, Y(P->xy));
    for (oef_lane_mask left = P->infinite; left; left &= left - 1)
        oef_copy_packed(law->curve, targets[__builtin_ctz(left)], law->curve->infinity);
}

void oef_gather_conjugates(oef_block_law *law, oef_point_block *r, const oef_conjugate_list *list) {
    const oef_curve *E = law->curve;
    const oef_word *room[OEF_MOST_LANES], *const *points = list->points;
    oef_lane_mask negatives = list->negatives;
    if (list->has_power && law->field->blocks->gather_conjugates) {
        const oef_lane_mask with_weights = E->is_short ? negatives : 0;
        uint8_t powers[OEF_MOST_LANES];
        for (int i = 0; i < OEF_MOST_LANES; i++)
            powers[i] = (uint8_t)(list->powers[i] * (uint16_t)E->subfield_degree);
        r->infinite = 0;
        if (!list->are_finite) points = note_infinite(law, r, room, points);
        ON_BLOCKS(gather_conjugates, r->xy, points, powers, with_weights);
        negatives ^= with_weights;
    } else {
        for (size_t i = 0; list->has_power && i < lanes_of(law); i++) {
            oef_word *conjugate = law->packed + i * packed_size(law);
            oef_conjugate_packed(E, conjugate, points[i], list->powers[i], false);
            room[i] = conjugate;
        }
        oef_gather_points(law, r, list->has_power ? room : points);
    }
    negate_lanes(law, r->xy, negatives);
}
