#include "group/sec1.h"

#include "field/numbers.h"
#include "group/shorthand.h"
#include "group/solving.h"

/* The first byte. To COMPRESSED and HYBRID is added the bit of y. */
enum { AT_INFINITY = 0, COMPRESSED = 2, UNCOMPRESSED = 4, HYBRID = 6 };

/* Most significant byte first. Compilers make one swap of each whole word's bytes. */
static void write_element(const oef_field *F, uint8_t *bytes, size_t size, const oef_word *a) {
    uint64_t number[oef_number_words(F)], *word = number;
    oef_to_number(F, number, a);
    for (; size >= 8; size -= 8) {
        const uint64_t value = *word++;
        uint8_t *const first = bytes + size - 8;
        OEF_UNROLL for (int i = 0; i < 8; i++) first[i] = (uint8_t)(value >> (56 - 8 * i));
    }
    for (; size--; *word >>= 8) bytes[size] = (uint8_t)*word;
}

static bool read_element(const oef_field *F, oef_word *r, const uint8_t *bytes, size_t size) {
    uint64_t number[oef_number_words(F)], *word = number;
    oef_copy_words(number, F->zero, oef_number_words(F));
    for (; size >= 8; size -= 8) {
        uint64_t value = 0;
        const uint8_t *const first = bytes + size - 8;
        OEF_UNROLL for (int i = 0; i < 8; i++) value = value << 8 | first[i];
        *word++ = value;
    }
    for (size_t i = 0; i < size; i++) *word = *word << 8 | bytes[i];
    return oef_from_number(F, r, number);
}

size_t oef_encode_point(const oef_curve *E, uint8_t *bytes, const oef_point *P, size_t size,
                        bool compressed) {
    const oef_field *F = E->field;
    if (P->kind == OEF_INFINITY) return bytes[0] = AT_INFINITY, 1;
    bytes[0] = (uint8_t)(compressed ? COMPRESSED + oef_ordinate_bit(E, X(P), Y(P)) : UNCOMPRESSED);
    write_element(F, bytes + 1, size, X(P));
    if (compressed) return 1 + size;
    write_element(F, bytes + 1 + size, size, Y(P));
    return 1 + 2 * size;
}

bool oef_decode_point(const oef_curve *E, oef_point *r, const uint8_t *bytes, size_t length,
                      size_t size) {
    const oef_field *F = E->field;
    if (length == 1) return r->kind = OEF_INFINITY, bytes[0] == AT_INFINITY;
    r->kind = OEF_AFFINE;
    if (length == 1 + size && (bytes[0] & ~1) == COMPRESSED) {
        if (!read_element(F, X(r), bytes + 1, size) || !oef_curve_lift(E, Y(r), X(r), NULL)) return false;
        if (oef_ordinate_bit(E, X(r), Y(r)) == (bytes[0] & 1)) return true;
        oef_conjugate_point(E, r, r, 0, true, OEF_BY_RULE);
        return !oef_are_opposite(E, X(r), Y(r), Y(r)); /* else the bit is as it was */
    }
    if (length != 1 + 2 * size || (bytes[0] != UNCOMPRESSED && (bytes[0] & ~1) != HYBRID)) return false;
    return read_element(F, X(r), bytes + 1, size) && read_element(F, Y(r), bytes + 1 + size, size) &&
           oef_curve_contains(E, X(r), Y(r)) &&
           (bytes[0] == UNCOMPRESSED || oef_ordinate_bit(E, X(r), Y(r)) == (bytes[0] & 1));
}
