#include "multiply/multiscalar.h"

#include <stdlib.h>
#include <string.h>

#include "recode/fixed_base.h"
#include "recode/naf.h"

#define DIGIT_BITS 74 /* of a difference of base-phi digits, at most */
#define STRAUS_POINTS 64

/* The machine's registers. SUM is free until Horner's rule. */
enum { SUM, ADDEND, OPPOSITE, FIRST_BUCKET };

typedef struct {
    int count;
    oef_scalar parts[OEF_MAX_DEGREE]; /* part i goes with phi^i */
    uint8_t bytes[OEF_MAX_DEGREE][24];
} cut_scalar;

static void cut(const oef_multiscalar_shape *shape, cut_scalar *r, oef_scalar k) {
    r->count = 1, r->parts[0] = k;
    if (!shape->ring) return;
    oef_i128 digits[OEF_MAX_DEGREE];
    oef_cyclic_digits(shape->ring, digits, k);
    r->count = shape->ring->m - shape->trace_zero;
    for (int i = 0; i < r->count; i++) {
        const oef_i128 digit = digits[i] - (shape->trace_zero ? digits[r->count] : 0);
        const oef_u128 size = (oef_u128)(digit < 0 ? -digit : digit);
        const uint64_t words[3] = {(uint64_t)size, (uint64_t)(size >> 64), 0};
        OEF_UNROLL for (int b = 0; b < 24; b++) r->bytes[i][b] = (uint8_t)(words[b / 8] >> b % 8 * 8);
        r->parts[i] = (oef_scalar){r->bytes[i], (size_t)oef_bit_length_128(size), digit < 0};
    }
}

static size_t table_length(const oef_multiscalar *s) { return (size_t)1 << (s->shape.width - 2); }

/* For the digits 1 to 2^(w-1) of a window. */
static uint32_t bucket_for(const oef_multiscalar *s, size_t window, uint32_t digit) {
    return (uint32_t)(s->columns + (window << (s->shape.width - 1))) + digit - 1;
}

oef_status oef_multiscalar_init(oef_multiscalar *s, const oef_curve *E, oef_law law,
                                oef_multiscalar_shape shape) {
    const size_t width = (size_t)shape.width, size = 2 * (size_t)E->field->words;
    s->shape = shape, s->windows = shape.is_pippenger ? shape.bits / width + 1 : 0;
    s->columns = (shape.ring ? DIGIT_BITS : shape.bits) + width + 1;
    s->tables = shape.is_pippenger ? NULL
                                   : malloc(STRAUS_POINTS * (table_length(s) + 1) * size * 8);
    s->digits = malloc(s->columns * sizeof *s->digits);
    const uint32_t count = bucket_for(s, s->windows, 1);
    const oef_status status =
        oef_machine_init(&s->machine, E, law, FIRST_BUCKET + (shape.in_system ? count : 0));
    /* Straus's tables are affine either way, and are summed there. */
    if (oef_buckets_init(&s->buckets, E, shape.in_system ? 1 : count) || status) return OEF_NO_MEMORY;
    return s->digits && (s->tables || shape.is_pippenger) ? OEF_OK : OEF_NO_MEMORY;
}

void oef_multiscalar_free(oef_multiscalar *s) {
    oef_buckets_free(&s->buckets);
    oef_machine_free(&s->machine);
    free(s->tables), free(s->digits);
}

static inline oef_point *system_bucket(const oef_multiscalar *s, size_t bucket) {
    return oef_register(&s->machine, FIRST_BUCKET + bucket);
}

static inline void add_in_system(oef_multiscalar *s, uint32_t bucket, const oef_point *P) {
    oef_point *sum = system_bucket(s, bucket);
    oef_point_add(s->machine.curve, &s->machine.law, sum, sum, P);
}

/* Loads phi^power P, negated if asked, as the ADDEND. */
static oef_point *enter(oef_multiscalar *s, const oef_word *P, int power, bool negative) {
    oef_point *room = oef_register(&s->machine, SUM);
    oef_unpack(s->machine.curve, room, P);
    oef_conjugate_point(s->machine.curve, room, room, power, negative, OEF_BY_RULE);
    oef_machine_load(&s->machine, ADDEND, room);
    return oef_register(&s->machine, ADDEND);
}

/* In a system, add_to_windows has loaded both signs of phi^power P. */
static inline void add_conjugate(oef_multiscalar *s, uint32_t bucket, const oef_word *P, int power,
                                 bool negative) {
    if (s->shape.in_system)
        add_in_system(s, bucket, oef_register(&s->machine, negative ? OPPOSITE : ADDEND));
    else
        oef_buckets_add(&s->buckets, bucket, P, power, negative);
}

/* The buckets are too many for the cache, so all of a part's are sent for before the first is used. */
static void add_to_windows(oef_multiscalar *s, oef_scalar part, const oef_word *P, int power) {
    const int width = s->shape.width;
    uint32_t carry = 0;
    for (size_t j = 0; j < s->windows; j++) {
        s->digits[j] = (int16_t)oef_signed_window(part, j, width, &carry);
        const uint32_t bucket = bucket_for(s, j, (uint32_t)abs(s->digits[j]));
        if (!s->shape.in_system)
            __builtin_prefetch(oef_bucket(&s->buckets, bucket));
        else
            for (size_t byte = 0; byte < s->machine.point_size; byte += 64)
                __builtin_prefetch((char *)system_bucket(s, bucket) + byte);
    }
    if (s->shape.in_system && part.bits)
        oef_point_negate(s->machine.curve, &s->machine.law, oef_register(&s->machine, OPPOSITE),
                         enter(s, P, power, false));
    for (size_t j = 0; j < s->windows; j++) {
        const int digit = s->digits[j];
        if (digit)
            add_conjugate(s, bucket_for(s, j, (uint32_t)abs(digit)), P, power,
                          (digit < 0) != part.negative);
    }
    const uint32_t end = (uint32_t)(s->windows * (size_t)width);
    if (carry) add_conjugate(s, end, P, power, part.negative);
    for (uint32_t bit = end; bit < part.bits; bit++)
        if (oef_scalar_bits(part, bit, 1)) add_conjugate(s, bit, P, power, part.negative);
}

static void add_to_columns(oef_multiscalar *s, oef_scalar part, const oef_word *table, int power) {
    memset(s->digits, 0, (part.bits + 1) * sizeof *s->digits);
    oef_naf(s->digits, part, s->shape.width);
    for (uint32_t bit = 0; bit <= part.bits; bit++) {
        const int digit = s->digits[bit];
        if (!digit) continue;
        const oef_word *entry = table + (size_t)(abs(digit) / 2) * s->buckets.size;
        const bool negative = (digit < 0) != part.negative;
        if (s->shape.in_system)
            add_in_system(s, bit, enter(s, entry, power, negative));
        else
            oef_buckets_add(&s->buckets, bit, entry, power, negative);
    }
}

/* Each table is P, 3P, ..., and then a place for the power of two that its next level adds. */
static void fill_tables(oef_multiscalar *s, const oef_word *points, size_t count) {
    oef_sums *sums = &s->buckets.sums;
    const size_t size = s->buckets.size, length = table_length(s), stride = (length + 1) * size;
    for (size_t i = 0; i < count; i++) {
        oef_copy_packed(sums->curve, s->tables + i * stride, points + i * size);
        oef_copy_packed(sums->curve, s->tables + i * stride + length * size, points + i * size);
    }
    for (size_t known = 1; known < length; known *= 2) {
        for (oef_word *table = s->tables; table < s->tables + count * stride; table += stride)
            oef_sums_double(sums, table + length * size, table + length * size);
        oef_sums_flush(sums);
        for (oef_word *table = s->tables; table < s->tables + count * stride; table += stride)
            for (size_t i = 0; i < known; i++)
                oef_sums_add(sums, table + (known + i) * size, table + i * size, table + length * size);
        oef_sums_flush(sums);
    }
}

bool oef_multiscalar_add(oef_multiscalar *s, const oef_scalar *scalars, const oef_word *points,
                         size_t count, oef_poll *poll) {
    const size_t size = s->buckets.size;
    cut_scalar k;
    for (size_t i = 0; i < count; i++) {
        if (oef_should_stop(poll, (uint32_t)s->columns, OEF_OPERATIONS_PER_POLL)) return false;
        const size_t place = i % STRAUS_POINTS, left = count - i;
        if (s->tables && !place)
            fill_tables(s, points + i * size, left < STRAUS_POINTS ? left : STRAUS_POINTS);
        cut(&s->shape, &k, scalars[i]);
        for (int power = 0; power < k.count; power++) {
            if (s->tables)
                add_to_columns(s, k.parts[power], s->tables + place * (table_length(s) + 1) * size,
                               power);
            else
                add_to_windows(s, k.parts[power], points + i * size, power);
        }
    }
    return true;
}

/* Adds one bucket to another. */
static inline void pour(oef_multiscalar *s, uint32_t target, uint32_t source) {
    if (s->shape.in_system)
        add_in_system(s, target, system_bucket(s, source));
    else if (s->buckets.is_full[source])
        oef_buckets_add(&s->buckets, target, oef_bucket(&s->buckets, source), 0, false);
}

/* From the top bit down: the buckets whose digit has it go to its column, and to the digit without
 * it. That is two sums a bucket, as with running sums, but none waits for another. */
static bool empty_windows(oef_multiscalar *s, oef_poll *poll) {
    oef_buckets *b = &s->buckets;
    const uint32_t width = (uint32_t)s->shape.width, largest = UINT32_C(1) << (width - 1);
    for (uint32_t bit = width; s->windows && bit--; oef_buckets_settle(b)) {
        const uint32_t least = UINT32_C(1) << bit;
        for (uint32_t j = 0; j < s->windows; j++) {
            for (uint32_t digit = least; digit < 2 * least && digit <= largest; digit++) {
                if (oef_should_stop(poll, 2, OEF_OPERATIONS_PER_POLL)) return false;
                const uint32_t bucket = bucket_for(s, j, digit);
                pour(s, j * width + bit, bucket);
                if (digit > least) pour(s, bucket - least, bucket);
            }
        }
    }
    return true;
}

bool oef_multiscalar_finish(oef_multiscalar *s, oef_poll *poll) {
    oef_machine *machine = &s->machine;
    oef_point *sum = oef_register(machine, SUM), *addend = oef_register(machine, ADDEND);
    oef_buckets_settle(&s->buckets);
    if (!empty_windows(s, poll)) return false;
    sum->kind = OEF_INFINITY;
    for (size_t bit = s->columns; bit--;) {
        if (oef_should_stop(poll, 2, OEF_OPERATIONS_PER_POLL)) return false;
        oef_point_double(machine->curve, &machine->law, sum, sum, 1);
        if (s->shape.in_system)
            addend = system_bucket(s, bit);
        else if (s->buckets.is_full[bit])
            oef_unpack(machine->curve, addend, oef_bucket(&s->buckets, bit));
        else
            continue;
        oef_point_add(machine->curve, &machine->law, sum, sum, addend);
    }
    return true;
}
