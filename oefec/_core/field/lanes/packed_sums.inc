/* For packed_16.inc and packed_32.inc: sums of products, in lanes of twice their width. */
#include "field/lanes/lanes.h"

#define SPLAT(name) load_repeated(WORD(F)->splat.name)

/* The four bytes at this offset, in every lane of that width. */
VECTOR_TEMPLATE vec repeat_32(const oef_word *source, const int byte) {
    uint32_t bits;
    memcpy(&bits, (const char *)source + byte, sizeof bits);
    return splat_32(bits);
}

/* `wrapped` is the sum modulo the lane. A wide kernel also sums the products' upper halves in
 * `upper`, from which the rest is recovered. */
typedef struct {
    vec wrapped, upper;
} accumulator;

/* The sums for the even and for the odd lanes of one output vector. */
typedef struct {
    accumulator even, odd;
} sums;

VECTOR_TEMPLATE sums no_sums(void) { return (sums){{zeros(), zeros()}, {zeros(), zeros()}}; }

VECTOR_TEMPLATE void add_halves(accumulator *sum, vec whole, vec upper, const bool first,
                                const bool wide) {
    sum->wrapped = first ? whole : SUM_OP(add)(sum->wrapped, whole);
    sum->upper = !wide ? zeros() : first ? upper : SUM_OP(add)(sum->upper, upper);
    VECTOR_SETTLE(sum->wrapped);
    if (wide) VECTOR_SETTLE(sum->upper);
}
