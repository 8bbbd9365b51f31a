#include "multiply/multiscalar.h"

#include <stdlib.h>
#include <string.h>

#include "recode/fixed_base.h"
#include "recode/naf.h"

#define DIGIT_BITS 74 /* of a difference of base-phi digits, at most */
#define STRAUS_POINTS 64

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

oef_status oef_multiscalar_init(oef_multiscalar *s, const oef_curve *E,
                                oef_multiscalar_shape shape) {
    const size_t width = (size_t)shape.width, size = 2 * (size_t)E->field->words;
    s->shape = shape, s->windows = shape.is_pippenger ? shape.bits / width + 1 : 0;
    s->columns = (shape.ring ? DIGIT_BITS : shape.bits) + width + 1;
    s->tables = shape.is_pippenger ? NULL
                                   : malloc(STRAUS_POINTS * (table_length(s) + 1) * size * 8);
    s->digits = malloc(s->columns * sizeof *s->digits);
    if (oef_buckets_init(&s->buckets, E, bucket_for(s, s->windows, 1))) return OEF_NO_MEMORY;
    return s->digits && (s->tables || shape.is_pippenger) ? OEF_OK : OEF_NO_MEMORY;
}

void oef_multiscalar_free(oef_multiscalar *s) {
    oef_buckets_free(&s->buckets);
    free(s->tables), free(s->digits);
}

/* The buckets are too many for the cache, so all of a part's are sent for before the first is used. */
static void add_to_windows(oef_multiscalar *s, oef_scalar part, const oef_word *P, int power) {
    const int width = s->shape.width;
    uint32_t carry = 0;
    for (size_t j = 0; j < s->windows; j++) {
        s->digits[j] = (int16_t)oef_signed_window(part, j, width, &carry);
        __builtin_prefetch(oef_bucket(&s->buckets, bucket_for(s, j, (uint32_t)abs(s->digits[j]))));
    }
    for (size_t j = 0; j < s->windows; j++) {
        const int digit = s->digits[j];
        if (digit)
            oef_buckets_add(&s->buckets, bucket_for(s, j, (uint32_t)abs(digit)), P, power,
                            (digit < 0) != part.negative);
    }
    const uint32_t end = (uint32_t)(s->windows * (size_t)width);
    if (carry) oef_buckets_add(&s->buckets, end, P, power, part.negative);
    for (uint32_t bit = end; bit < part.bits; bit++)
        if (oef_scalar_bits(part, bit, 1)) oef_buckets_add(&s->buckets, bit, P, power, part.negative);
}

static void add_to_columns(oef_multiscalar *s, oef_scalar part, const oef_word *table, int power) {
    memset(s->digits, 0, (part.bits + 1) * sizeof *s->digits);
    oef_naf(s->digits, part, s->shape.width);
    for (uint32_t bit = 0; bit <= part.bits; bit++) {
        const int digit = s->digits[bit];
        if (digit)
            oef_buckets_add(&s->buckets, bit, table + (size_t)(abs(digit) / 2) * s->buckets.size,
                            power, (digit < 0) != part.negative);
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
                if (!b->is_full[bucket]) continue;
                oef_buckets_add(b, j * width + bit, oef_bucket(b, bucket), 0, false);
                if (digit > least) oef_buckets_add(b, bucket - least, oef_bucket(b, bucket), 0, false);
            }
        }
    }
    return true;
}

bool oef_multiscalar_finish(oef_multiscalar *s, oef_machine *machine) {
    oef_point *sum = oef_register(machine, 0), *addend = oef_register(machine, 1);
    oef_buckets_settle(&s->buckets);
    if (!empty_windows(s, &machine->poll)) return false;
    sum->kind = OEF_INFINITY;
    for (size_t bit = s->columns; bit--;) {
        if (!oef_machine_double(machine, sum, sum, 1)) return false;
        if (!s->buckets.is_full[bit]) continue;
        oef_unpack(machine->curve, addend, oef_bucket(&s->buckets, bit));
        oef_point_add(machine->curve, &machine->law, sum, sum, addend);
    }
    return true;
}
