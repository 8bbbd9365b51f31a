#include "group/block_law.h"

#include <stdlib.h>
#include <string.h>

/* The scratch begins with these blocks, which all share, and then has a slope for each pending
 * block. T, U and V are temporaries. A slope fits from T on, and a point from U on. */
enum { A1, A2, A3, MINUS_A4, ZERO, ONE, PRODUCT, V, T, U, SHARED_BLOCKS = T + OEF_SLOPE_BLOCKS };

#define SHARED(name) (law->scratch + (name) * law->size)
#define OWN(name) (own + OEF_##name * law->size)
#define Y(xy) ((xy) + law->size)
#define ON_BLOCKS(function, ...) law->field->blocks->function(law->field, __VA_ARGS__)
#define ADD(r, a, b) ON_BLOCKS(add, r, a, b, 1)
#define SUB(r, a, b) ON_BLOCKS(sub, r, a, b, 1)
#define MUL(r, a, b) ON_BLOCKS(mul, r, a, b, NULL, 1)

static size_t packed_size(const oef_block_law *law) { return 2 * (size_t)law->field->words; }
static size_t lanes_of(const oef_block_law *law) { return (size_t)law->field->blocks->lanes; }

oef_status oef_block_law_init(oef_block_law *law, const oef_curve *E, size_t most,
                              size_t spare_blocks) {
    const oef_field *F = E->field;
    *law = (oef_block_law){
        .curve = E, .field = F, .size = (size_t)F->blocks->words, .all = oef_all_lanes(F)};
    const size_t own = (SHARED_BLOCKS + OEF_SLOPE_BLOCKS * most) * law->size;
    const size_t spare = spare_blocks * law->size;
    const size_t packed = lanes_of(law) * packed_size(law);
    law->pending = malloc(most * sizeof *law->pending + 64 +
                          (own + spare + packed + packed_size(law)) * sizeof(oef_word));
    if (!law->pending) return OEF_NO_MEMORY;
    law->scratch = oef_align(law->pending + most, 64);
    law->spare = law->scratch + own, law->packed = law->spare + spare;
    memset(law->packed + packed, 0, packed_size(law) * sizeof(oef_word));
    const oef_word *constants[] = {E->a1, E->a2, E->a3, E->a4, F->zero, F->one};
    for (size_t c = E->is_short ? MINUS_A4 : A1; c <= ONE; c++)
        oef_gather(F, SHARED(c), constants[c], 0, 1);
    SUB(SHARED(MINUS_A4), SHARED(ZERO), SHARED(MINUS_A4));
    return OEF_OK;
}

void oef_block_law_free(oef_block_law *law) { free(law->pending); }

/* r = b + c a, where c is a1 or a2. */
static void add_times(oef_block_law *law, oef_word *r, const oef_word *b, size_t c,
                      const oef_word *a) {
    if (c != A1 || !law->curve->is_binary) MUL(SHARED(V), SHARED(c), a), a = SHARED(V);
    ADD(r, b, a);
}

/* r = y + a1 x + a3, so that the point opposite (x, y) is (x, -r). A short equation returns y. */
static const oef_word *with_cross_terms(oef_block_law *law, oef_word *r, const oef_word *x,
                                        const oef_word *y) {
    if (law->curve->is_short) return y;
    add_times(law, r, y, A1, x);
    if (!law->curve->is_binary) ADD(r, r, SHARED(A3));
    return r;
}

static oef_word *slope_at(const oef_block_law *law, size_t i) {
    return SHARED(SHARED_BLOCKS + OEF_SLOPE_BLOCKS * i);
}

/* The fall is -(3 x^2 + 2 a2 x + a4 - a1 y), and the run 2 y + a1 x + a3. */
static oef_lane_mask find_tangent(oef_block_law *law, oef_word *own, const oef_word *xy) {
    if (law->curve->is_short && law->field->blocks->tangent)
        return ON_BLOCKS(tangent, own, xy, SHARED(MINUS_A4));
    oef_word *t = OWN(RUN);
    ON_BLOCKS(square, t, xy, NULL);
    if (law->curve->is_binary) {
        ADD(OWN(FALL), t, Y(xy));
        oef_copy_block(law->field, OWN(RUN), xy), oef_copy_block(law->field, OWN(EXCESS), xy);
        return ON_BLOCKS(zeros, xy);
    }
    SUB(OWN(FALL), SHARED(MINUS_A4), t);
    ADD(t, t, t);
    ADD(OWN(EXCESS), xy, xy);
    if (!law->curve->is_short) add_times(law, t, t, A2, OWN(EXCESS));
    SUB(OWN(FALL), OWN(FALL), t);
    if (!law->curve->is_short) add_times(law, OWN(FALL), OWN(FALL), A1, Y(xy));
    ADD(OWN(EXCESS), OWN(EXCESS), xy);
    ADD(OWN(RUN), with_cross_terms(law, t, xy, Y(xy)), Y(xy));
    return ON_BLOCKS(zeros, OWN(RUN));
}

/* The same as oef_block_begin, once the next slope is the chord to Q. No lane that adds has Q at
 * infinity. */
static void begin_from_chord(oef_block_law *law, oef_point_block *r, const oef_point_block *P,
                             oef_lane_mask same_x, oef_lane_mask adding, oef_lane_mask doubling) {
    oef_word *own = slope_at(law, law->count);
    const oef_lane_mask infinite = P->infinite, copying = adding & infinite;
    const oef_lane_mask asked = (adding | doubling) & ~infinite;
    if (copying) {
        ADD(SHARED(T), P->xy, OWN(RUN));
        SUB(SHARED(U), Y(P->xy), OWN(FALL));
        ON_BLOCKS(select, r->xy, copying, SHARED(T), P->xy);
        ON_BLOCKS(select, Y(r->xy), copying, SHARED(U), Y(P->xy));
    } else if (r->xy != P->xy) {
        oef_copy_words(r->xy, P->xy, 2 * (int)law->size);
    }
    if (same_x & adding) doubling |= same_x & adding & ON_BLOCKS(zeros, OWN(FALL));
    adding &= asked & ~same_x, doubling &= asked;
    if (doubling) {
        oef_word *tangent = adding ? SHARED(T) : own;
        doubling &= ~find_tangent(law, tangent, r->xy);
        for (size_t at = 0; adding && at < OEF_SLOPE_BLOCKS * law->size; at += law->size)
            ON_BLOCKS(select, own + at, adding, own + at, tangent + at);
    }
    const oef_lane_mask moving = adding | doubling;
    r->infinite = (infinite & ~copying) | (asked & ~moving);
    if (!moving) return;

    /* Montgomery's trick: each fall takes the product of the runs before it. */
    if (moving != law->all) ON_BLOCKS(select, OWN(RUN), moving, OWN(RUN), SHARED(ONE));
    if (law->count) {
        MUL(OWN(FALL), OWN(FALL), SHARED(PRODUCT));
        MUL(SHARED(PRODUCT), SHARED(PRODUCT), OWN(RUN));
    } else {
        oef_copy_block(law->field, SHARED(PRODUCT), OWN(RUN));
    }
    law->pending[law->count++] = (oef_pending_block){r->xy, moving};
}

void oef_block_begin(oef_block_law *law, oef_point_block *r, const oef_point_block *P,
                     const oef_point_block *Q, oef_lane_mask adding, oef_lane_mask doubling) {
    if (adding) adding &= ~Q->infinite;
    const oef_lane_mask same_x =
        adding ? ON_BLOCKS(chord, slope_at(law, law->count), P->xy, Q->xy) : 0;
    begin_from_chord(law, r, P, same_x, adding, doubling);
}

/* With s = fall / run, the line meets the curve a third time at (x + u, y - s u), where
 * u = s^2 - a1 s - a2 - excess. The sum is the opposite of that. */
static void follow_slopes(oef_block_law *law, oef_word *own, oef_pending_block block) {
    oef_word *s = OWN(FALL), *u = OWN(EXCESS), *xy = block.xy;
    const bool is_whole = block.moving == law->all;
    ON_BLOCKS(square, u, s, u);
    if (!law->curve->is_short) {
        add_times(law, SHARED(T), SHARED(A2), A1, s);
        SUB(u, u, SHARED(T));
    }
    if (!is_whole) ON_BLOCKS(select, u, block.moving, u, SHARED(ZERO));
    ADD(xy, xy, u);
    ON_BLOCKS(mul, is_whole ? Y(xy) : s, s, u, with_cross_terms(law, SHARED(U), xy, Y(xy)), 1);
    if (!is_whole) ON_BLOCKS(select, Y(xy), block.moving, s, Y(xy));
}

void oef_block_finish(oef_block_law *law) {
    if (law->count) oef_invert_block(law->field, SHARED(PRODUCT), SHARED(PRODUCT));
    while (law->count) {
        oef_word *own = slope_at(law, --law->count);
        MUL(OWN(FALL), OWN(FALL), SHARED(PRODUCT));
        if (law->count) MUL(SHARED(PRODUCT), SHARED(PRODUCT), OWN(RUN));
        follow_slopes(law, own, law->pending[law->count]);
    }
}

static void negate_lanes(oef_block_law *law, oef_word *xy, oef_lane_mask lanes) {
    if (!lanes) return;
    SUB(SHARED(T), SHARED(ZERO), with_cross_terms(law, SHARED(T), xy, Y(xy)));
    ON_BLOCKS(select, Y(xy), lanes, SHARED(T), Y(xy));
}

void oef_block_conjugate(oef_block_law *law, oef_point_block *r, const oef_point_block *P,
                         int power, bool negative) {
    r->infinite = P->infinite;
    for (size_t at = 0; at <= law->size; at += law->size)
        oef_block_frobenius(law->field, r->xy + at, P->xy + at,
                            power * law->curve->subfield_degree);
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

void oef_scatter_points(const oef_block_law *law, oef_word *const *targets,
                        const oef_point_block *P) {
    ON_BLOCKS(scatter, targets, 0, P->xy);
    ON_BLOCKS(scatter, targets, law->field->words, Y(P->xy));
    for (oef_lane_mask left = P->infinite; left; left &= left - 1)
        oef_copy_packed(law->curve, targets[__builtin_ctz(left)], law->curve->infinity);
}

void oef_block_accumulate(oef_block_law *law, oef_point_block *sum, const oef_conjugate_list *list,
                          oef_lane_mask adding, oef_lane_mask doubling) {
    const oef_curve *E = law->curve;
    const oef_word *room[OEF_MOST_LANES], *const *points = list->points;
    oef_point_block Q = {SHARED(U), 0};
    if (list->has_power && E->is_short && law->field->blocks->chord_to_conjugates) {
        uint8_t powers[OEF_MOST_LANES];
        for (int i = 0; i < OEF_MOST_LANES; i++)
            powers[i] = (uint8_t)(list->powers[i] * (uint16_t)E->subfield_degree);
        if (!list->are_finite) points = note_infinite(law, &Q, room, points);
        const oef_lane_mask same_x = ON_BLOCKS(chord_to_conjugates, slope_at(law, law->count),
                                               sum->xy, points, powers, list->negatives);
        begin_from_chord(law, sum, sum, same_x, adding & ~Q.infinite, doubling);
        return;
    }
    for (size_t i = 0; list->has_power && i < lanes_of(law); i++) {
        oef_word *conjugate = law->packed + i * packed_size(law);
        oef_conjugate_packed(E, conjugate, points[i], list->powers[i], false);
        room[i] = conjugate;
    }
    oef_gather_points(law, &Q, list->has_power ? room : points);
    negate_lanes(law, Q.xy, list->negatives);
    oef_block_begin(law, sum, sum, &Q, adding, doubling);
}
