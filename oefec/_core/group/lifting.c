#include "group/lifting.h"

#include <stdlib.h>

#include "field/strip_roots.h"
#include "group/shorthand.h"
#include "group/solving.h"

#define WORDS ((size_t)F->words)
#define LANES ((size_t)F->blocks->lanes)
#define SIZE ((size_t)F->blocks->words)

/* The c of (y - middle(x))^2 = x^3 + c2 x^2 + c1 x + c0, each in all the lanes of a block. */
static void complete_the_square(const oef_curve *E, oef_word *blocks) {
    const oef_field *F = E->field;
    OEF_ELEMENT(F) constant, slope, c;
    oef_middle_ordinate(E, constant, F->zero), oef_middle_ordinate(E, slope, F->one);
    SUB(slope, slope, constant);
    SQR(c, constant), ADD(c, c, E->a6);
    oef_gather(F, blocks, c, 0, 1);
    MUL(c, constant, slope), TWICE(c, c), ADD(c, c, E->a4);
    oef_gather(F, blocks + SIZE, c, 0, 1);
    SQR(c, slope), ADD(c, c, E->a2);
    oef_gather(F, blocks + 2 * SIZE, c, 0, 1);
}

static void evaluate_cubic(const oef_field *F, oef_word *r, const oef_word *c, const oef_word *x) {
    F->blocks->add(F, r, x, c + 2 * SIZE, 1);
    for (size_t i = 2; i--;) {
        F->blocks->mul(F, r, r, x, NULL, 1);
        F->blocks->add(F, r, r, c + i * SIZE, 1);
    }
}

/* Each of these points has a square in place of its y. The list has room for a whole strip. */
static void take_roots(const oef_curve *E, oef_root_finder *finder, oef_word *roots, oef_word **points,
                       size_t count) {
    const oef_field *F = E->field;
    for (size_t i = count; i % LANES; i++) points[i] = points[count - 1];
    for (size_t i = 0; i * LANES < count; i++)
        F->blocks->gather(F, finder->spare + i * SIZE, (const oef_word *const *)points + i * LANES,
                          F->words);
    oef_strip_roots(finder, roots, finder->spare, count);
    for (size_t i = 0; i * LANES < count; i++)
        F->blocks->scatter(F, points + i * LANES, F->words, roots + i * SIZE);
    for (size_t i = 0; !E->is_short && i < count; i++)
        oef_ordinate_from_root(E, points[i] + WORDS, points[i]);
}

/* Half of all x have no point. The others wait until they fill a strip, so no lane takes a root in vain. */
static void lift_odd(const oef_curve *E, oef_root_finder *finder, oef_word *room, oef_word *points,
                     const oef_word *x, size_t count) {
    const oef_field *F = E->field;
    _Alignas(64) oef_word cubic[3 * SIZE];
    oef_word *waiting[OEF_STRIP];
    size_t queued = 0;
    complete_the_square(E, cubic);
    for (size_t size; count; count -= size) {
        size = count < OEF_STRIP ? count : OEF_STRIP;
        oef_array_scatter(F, points, 2 * WORDS, size, x);
        for (size_t i = 0; i * LANES < size; i++, x += SIZE) evaluate_cubic(F, room + i * SIZE, cubic, x);
        oef_array_scatter(F, points + WORDS, 2 * WORDS, size, room);
        const oef_strip_mask squares = oef_strip_squares(finder, room, size);
        for (size_t i = 0; i < size; i++, points += 2 * WORDS) {
            if (squares >> i & 1)
                waiting[queued++] = points;
            else
                oef_copy_packed(E, points, E->infinity);
            if (queued == OEF_STRIP) take_roots(E, finder, room, waiting, queued), queued = 0;
        }
    }
    if (queued) take_roots(E, finder, room, waiting, queued);
}

/* A strip shares the inversion of its a1 x + a3. Blocks are single elements here. */
static void lift_binary(const oef_curve *E, oef_word *room, oef_word *points, const oef_word *x,
                        size_t count) {
    const oef_field *F = E->field;
    oef_word *inverses = room + OEF_STRIP * WORDS;
    for (size_t size; count; count -= size) {
        size = count < OEF_STRIP ? count : OEF_STRIP;
        for (size_t i = 0; i < size; i++) {
            oef_word *b = room + i * WORDS;
            oef_linear_coefficient(E, b, x + i * WORDS);
            if (oef_is_zero(F, b)) oef_copy(F, b, F->one);
        }
        oef_invert_many(F, inverses, room, size);
        for (size_t i = 0; i < size; i++, x += WORDS, points += 2 * WORDS) {
            oef_copy(F, points, x);
            if (!oef_lift_binary(E, points + WORDS, x, inverses + i * WORDS))
                oef_copy_packed(E, points, E->infinity);
        }
    }
}

oef_status oef_lift_array(const oef_curve *E, const oef_field *prime, oef_word *points,
                          const oef_word *abscissas, size_t count) {
    OEF_ROUND_TO_NEAREST;
    const oef_field *F = E->field;
    OEF_CHECK(F->p != 2 || LANES == 1);
    oef_word *room = aligned_alloc(64, 2 * oef_blocks_for(F, OEF_STRIP) * SIZE * sizeof *room);
    if (!room) return OEF_NO_MEMORY;
    oef_status status = OEF_OK;
    if (F->p == 2) {
        lift_binary(E, room, points, abscissas, count);
    } else {
        oef_root_finder finder;
        status = oef_root_finder_init(&finder, F, prime);
        if (!status) lift_odd(E, &finder, room, points, abscissas, count);
        oef_root_finder_free(&finder);
    }
    free(room);
    return status;
}

void oef_keep_low_ordinates(const oef_curve *E, oef_word *points, size_t count, uint64_t most) {
    const oef_field *F = E->field;
    uint64_t y[F->plain_words];
    for (; count--; points += 2 * WORDS) {
        if (oef_is_infinity(E, points)) continue;
        F->decode(F, y, points + WORDS);
        if (!y[F->degree - 1] || y[F->degree - 1] > most) oef_copy_packed(E, points, E->infinity);
    }
}
