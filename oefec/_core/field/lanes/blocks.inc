/* The block kernel of field/blocks.h, over the kind of rows that was included before it.
 *
 * A kind has sums and differences of rows, and `row_times`, the product with a weight, which
 * `with_signs` negates in some lanes. It may also have loose rows, which wait for their reduction.
 *
 * Its products of polynomials come in PARTS, each a plain convolution of a `left_factor` and a
 * `right_factor` of each row. LEFT_PARTS of them in turn have the same right factors. `add_term`
 * adds TERMS products to an `accumulator`, and `finish` reduces the parts of a row. The last
 * argument of each says whether the field needs the kind's general reduction. */

#ifndef HAS_LOOSE_ROWS
#define loose_add row_add
#define loose_sub row_sub
#define loose_times row_times
#define tightened(F, a) (a)
#define row_is_loose row_is_reduced
#endif

#define ROW(block, j) load((block) + (j) * VECTOR_WORDS)
#define SET_ROW(block, j, row) store((block) + (j) * VECTOR_WORDS, row)
#define IS_GENERAL(F) ((KIND == OEF_PACKED_32 || KIND == OEF_WORDS) && LANE_FIELD(F)->is_general)

#ifdef OEF_VERIFY
VECTOR __attribute__((noinline)) static bool is_reduced(const oef_field *F, const oef_word *a) {
    for (int j = 0; j < F->degree; j++)
        if (!row_is_reduced(F, ROW(a, j))) return false;
    return true;
}
#endif

#include "field/lanes/block_products.inc"
#include "field/lanes/transposition.inc"

#define DEFINE_ROW_WISE(name, operation)                                                          \
    VECTOR static void name(const oef_field *restrict F, oef_word *r, const oef_word *a,          \
                            const oef_word *b, size_t count) {                                    \
        const size_t rows = count * (size_t)F->degree;                                            \
        for (size_t j = 0; j < rows; j++)                                                         \
            OEF_CHECK(row_is_reduced(F, ROW(a, j)) && row_is_reduced(F, ROW(b, j)));              \
        if (KIND == OEF_PACKED_32 && IS_GENERAL(F))                                               \
            for (size_t j = 0; j < rows; j++)                                                     \
                SET_ROW(r, j, operation(F, ROW(a, j), ROW(b, j), true));                          \
        else                                                                                      \
            for (size_t j = 0; j < rows; j++)                                                     \
                SET_ROW(r, j, operation(F, ROW(a, j), ROW(b, j), false));                         \
    }
DEFINE_ROW_WISE(block_add, row_add)
DEFINE_ROW_WISE(block_sub, row_sub)

VECTOR_TEMPLATE oef_lane_mask zero_lanes(vec row) {
    const vec are_zero = LANE_OP(equal)(significant_bits(row), zeros());
    if (!is_any(are_zero)) return 0;
    lane_integer lanes[LANES];
    oef_lane_mask mask = 0;
    store(lanes, are_zero);
    for (int i = 0; i < LANES; i++) mask |= (oef_lane_mask)(lanes[i] & 1) << i;
    return mask;
}

VECTOR static oef_lane_mask block_zeros(const oef_field *F, const oef_word *a) {
    vec any = zeros();
    for (int j = 0, m = F->degree; j < m; j++) any = bits_or(any, ROW(a, j));
    return zero_lanes(any);
}

/* Each word takes its own bits of the mask into all its lanes, and each lane then looks for one. */
VECTOR_TEMPLATE vec as_lanes(oef_lane_mask mask) {
    static const uint64_t shifts[] = {0, PER_WORD, 2 * PER_WORD, 3 * PER_WORD, 4 * PER_WORD,
                                      5 * PER_WORD, 6 * PER_WORD, 7 * PER_WORD};
    vec bits = bits_and(shift_each_down_64(splat_64(mask), load(shifts)), splat_64(15));
    uint64_t wanted = 1;
    OEF_UNROLL for (int width = LANE_BITS; width < 64; width *= 2) {
        bits = bits_or(bits, shift_up_64(bits, width));
        wanted |= wanted << (width + width / LANE_BITS);
    }
    return LANE_OP(equal)(bits_and(bits, splat_64(wanted)), splat_64(wanted));
}

VECTOR static void block_select(const oef_field *F, oef_word *r, oef_lane_mask mask,
                                const oef_word *a, const oef_word *b) {
    const vec lanes = as_lanes(mask);
    for (int j = 0, m = F->degree; j < m; j++)
        SET_ROW(r, j, bits_select(lanes, ROW(a, j), ROW(b, j)));
}

VECTOR static void block_gather(const oef_field *restrict F, oef_word *r,
                                const oef_word *const *sources, int offset) {
    const bool converts = KIND == OEF_REALS || LANE_FIELD(F)->converts, general = IS_GENERAL(F);
    const vec weight = splat_64(LANE_FIELD(F)->entering);
    vec rows[OEF_MAX_DEGREE];
    read_elements(F, rows, sources, offset);
    for (int j = 0, m = F->degree; j < m; j++) {
        vec row = row_from_integers(rows[j]);
        VECTOR_SETTLE(row); /* or the loop becomes a slow memcpy */
        SET_ROW(r, j, converts ? row_times(F, row, weight, general) : row);
    }
    OEF_CHECK(is_reduced(F, r));
}

VECTOR static void block_scatter(const oef_field *restrict F, oef_word *const *targets, int offset,
                                 const oef_word *a) {
    OEF_CHECK(is_reduced(F, a));
    const bool converts = KIND == OEF_REALS || LANE_FIELD(F)->converts, general = IS_GENERAL(F);
    const vec weight = splat_64(LANE_FIELD(F)->leaving);
    vec rows[OEF_MAX_DEGREE];
    for (int j = 0, m = F->degree; j < m; j++) {
        vec row = ROW(a, j);
        VECTOR_SETTLE(row);
        rows[j] = row_to_integers(F, converts ? row_times(F, row, weight, general) : row);
    }
    write_elements(F, targets, offset, rows);
}

VECTOR static void block_frobenius(const oef_field *restrict F, oef_word *r, const oef_word *a,
                                   int power) {
    OEF_CHECK(0 <= power && power < F->degree && is_reduced(F, a));
    const bool general = IS_GENERAL(F);
    const uint64_t *weights = LANE_FIELD(F)->diagonals + power * (F->degree + 1);
    for (int j = 0, m = F->degree; j < m; j++)
        SET_ROW(r, j, row_times(F, ROW(a, j), splat_64(weights[j]), general));
}

/* Itoh and Tsujii's chain gives the product of a's other conjugates, and with it the norm, which
 * Fermat's theorem inverts. A row serves as a weight there, so the radix must equal the step. */
VECTOR static void block_invert(const oef_field *restrict F, oef_word *r, const oef_word *a) {
    const int m = F->degree;
    OEF_BLOCK(F) others, t;
    oef_copy_block(F, others, a);
    for (int bit = 30 - __builtin_clz((unsigned)m - 1); bit >= 0; bit--) {
        block_frobenius(F, t, others, (m - 1) >> (bit + 1));
        F->blocks->mul(F, others, others, t, NULL, 1);
        if (!((m - 1) >> bit & 1)) continue;
        block_frobenius(F, t, others, 1);
        F->blocks->mul(F, others, a, t, NULL, 1);
    }
    block_frobenius(F, others, others, 1);
    F->blocks->mul(F, t, others, a, NULL, 1);
    vec square = ROW(t, 0), inverse = square;
    for (uint64_t exponent = F->p - 2; exponent >>= 1;) {
        square = row_times(F, square, square, false);
        if (exponent & 1) inverse = row_times(F, inverse, square, false);
    }
    for (int j = 0; j < m; j++) SET_ROW(r, j, row_times(F, ROW(others, j), inverse, false));
}

/* A trinomial keeps coefficient i in row i - 1, and the constant in the last. */
static inline int row_of(const oef_field *F, int i) {
    return F->is_binomial ? i : i ? i - 1 : F->degree - 1;
}

VECTOR static size_t block_encode(const oef_field *restrict F, oef_word *r, const uint64_t *plain,
                                  bool is_signed, size_t count) {
    const int m = F->degree;
    const bool general = IS_GENERAL(F);
    const vec largest = splat_64(UINT64_MAX >> (INPUT_BITS < 64 ? 64 - INPUT_BITS : is_signed));
    for (size_t done = 0; done < count; done++, r += m * VECTOR_WORDS, plain += m * LANES) {
        vec any = zeros(), rows[OEF_MAX_DEGREE];
        for (int i = 0; i < m * PER_WORD; i += PER_WORD) {
            OEF_UNROLL for (int k = 0; k < PER_WORD; k++) any = bits_or(any, ROW(plain, i + k));
        }
        if (is_any(bits_less(any, largest))) return done;
        read_rows(rows, (elements){NULL, (oef_word *)plain, 0, m, 64}, m);
        for (int i = 0; i < m; i++) {
            const vec weight = splat_64(LANE_FIELD(F)->encoding[i > 0]);
            SET_ROW(r, row_of(F, i), row_times(F, row_from_integers(rows[i]), weight, general));
        }
        OEF_CHECK(is_reduced(F, r));
    }
    return count;
}

VECTOR static void block_decode(const oef_field *restrict F, uint64_t *plain, const oef_word *a,
                                size_t count) {
    const int m = F->degree;
    const bool general = IS_GENERAL(F);
    for (; count--; a += m * VECTOR_WORDS, plain += m * LANES) {
        OEF_CHECK(is_reduced(F, a));
        vec rows[OEF_MAX_DEGREE];
        for (int i = 0; i < m; i++) {
            const vec weight = splat_64(LANE_FIELD(F)->decoding[i > 0]);
            rows[i] = row_to_integers(F, row_times(F, ROW(a, row_of(F, i)), weight, general));
        }
        write_rows((elements){NULL, plain, 0, m, 64}, rows, m);
    }
}

#include "field/lanes/slopes.inc"
#ifdef WITH_QUADS
#include "field/lanes/quads.inc"
#endif

bool SELECT(oef_field *F) {
    oef_lane_field *lanes = oef_new_lanes(F, KIND, VECTOR_BYTES);
    if (!lanes) return false;
    oef_block_kernel *table = &lanes->table;
    table->name = VECTOR_NAME "-" KIND_NAME;
    table->add = block_add, table->sub = block_sub;
    table->zeros = block_zeros, table->select = block_select;
    table->gather = block_gather, table->scatter = block_scatter;
    table->encode = block_encode, table->decode = block_decode;
    table->chord = block_chord, table->tangent = block_tangent;
    select_products(F);
    if (!lanes->diagonals) return true;
    table->frobenius = block_frobenius;
    if (F->words > 1) table->chord_to_conjugates = block_chord_to_conjugates;
    if (F->degree > 1 && KIND != OEF_WORDS && !IS_GENERAL(F)) table->invert = block_invert;
#ifdef WITH_QUADS
    if (lanes->is_lazy) table->quads = quads_of_degree(F->degree);
#endif
    return true;
}
