/* For blocks.inc: from elements, each with its lanes side by side, to rows of integers and back. */

#define PER_WORD (64 / LANE_BITS)

/* The elements of a block: each at an offset from a pointer, or adjacent if `list` is NULL. */
typedef struct {
    oef_word *const *list;
    oef_word *first;
    int offset, words, lane_bits; /* the last two are those of an element */
} elements;

VECTOR_TEMPLATE oef_word *element_at(const elements e, int lane) {
    return e.list ? e.list[lane] + e.offset : e.first + lane * e.words;
}

/* Transposes, in each word, the square of 64 / bits vectors by as many lanes. Where one side has
 * wider lanes, its vectors beyond the first are zero, or are not read. */
VECTOR_TEMPLATE void transpose_words(vec *v, const int bits) {
    OEF_UNROLL for (int i = 0; i < 32 / bits; i++) {
        const vec a = v[i], b = v[i + 32 / bits];
        v[i] = merge_32(a, shift_up_64(b, 32));
        v[i + 32 / bits] = merge_32(shift_down_64(a, 32), b);
    }
    if (bits > 16) return;
    OEF_UNROLL for (int i = 0; i < 4; i += 2) {
        const vec a = v[i], b = v[i + 1];
        v[i] = merge_16(a, shift_up_32(b, 16)), v[i + 1] = merge_16(shift_down_32(a, 16), b);
    }
}

/* Two words of each element that goes to lane k of the even words of a row, or of the odd ones. */
VECTOR_TEMPLATE void find_pieces(oef_word **pieces, const elements e, int word, int k, int odd) {
    OEF_UNROLL for (int i = 0; i < VECTOR_PIECES; i++)
        pieces[i] = element_at(e, (2 * i + odd) * PER_WORD + k) + word;
}

#if LANE_BITS == 16
typedef uint16_t lane_integer;
#elif LANE_BITS == 32
typedef uint32_t lane_integer;
#else
typedef uint64_t lane_integer;
#endif

/* The first word of a pair. An odd number of words ends with one that overlaps the one before. */
static inline int first_word(const elements e, int pair) {
    return pair + 1 < e.words ? pair : pair - 1;
}

/* The rows that two words of the elements hold. */
#define MOST_IN_A_PAIR 8
VECTOR_TEMPLATE void read_pair(vec *rows, const elements e, int word) {
    const int per_word = 64 / e.lane_bits;
    vec v[2][4] = {{zeros(), zeros(), zeros(), zeros()}, {zeros(), zeros(), zeros(), zeros()}};
    OEF_UNROLL for (int k = 0; k < PER_WORD; k++) {
        oef_word *pieces[2][VECTOR_PIECES];
        find_pieces(pieces[0], e, word, k, 0), find_pieces(pieces[1], e, word, k, 1);
        const vec even = load_pieces(pieces[0]), odd = load_pieces(pieces[1]);
        v[0][k] = zip_first(even, odd), v[1][k] = zip_second(even, odd);
    }
    OEF_UNROLL for (int i = 0; i < 2; i++) {
        transpose_words(v[i], e.lane_bits < LANE_BITS ? e.lane_bits : LANE_BITS);
        OEF_UNROLL for (int j = 0; j < per_word; j++) rows[i * per_word + j] = v[i][j];
    }
}

/* Writes at least the first m rows, and at most OEF_MAX_DEGREE. */
VECTOR_TEMPLATE void read_rows(vec *rows, const elements e, int m) {
    const int per_word = 64 / e.lane_bits;
    if (e.words == 1) {
        lane_integer lanes[LANES];
        for (int i = 0; i < LANES; i++) lanes[i] = (lane_integer)*element_at(e, i);
        rows[0] = load(lanes);
        return;
    }
    for (int pair = 0; pair * per_word < m; pair += 2)
        read_pair(rows + first_word(e, pair) * per_word, e, first_word(e, pair));
}

/* Rows from m on become the elements' padding. */
VECTOR_TEMPLATE void write_rows(const elements e, const vec *rows, int m) {
    const int per_word = 64 / e.lane_bits;
    if (e.words == 1) {
        lane_integer lanes[LANES];
        store(lanes, rows[0]);
        for (int i = 0; i < LANES; i++) *element_at(e, i) = lanes[i];
        return;
    }
    for (int pair = 0; pair < e.words; pair += 2) {
        const int word = first_word(e, pair);
        vec v[2][4] = {{zeros(), zeros(), zeros(), zeros()}, {zeros(), zeros(), zeros(), zeros()}};
        OEF_UNROLL for (int i = 0; i < 2; i++) {
            OEF_UNROLL for (int j = 0; j < per_word; j++)
                if (per_word == 1 || (word + i) * per_word + j < m)
                    v[i][j] = rows[(word + i) * per_word + j];
            transpose_words(v[i], e.lane_bits < LANE_BITS ? e.lane_bits : LANE_BITS);
        }
        OEF_UNROLL for (int k = 0; k < PER_WORD; k++) {
            oef_word *pieces[2][VECTOR_PIECES];
            find_pieces(pieces[0], e, word, k, 0), find_pieces(pieces[1], e, word, k, 1);
            store_pieces(pieces[0], zip_first(v[0][k], v[1][k]));
            store_pieces(pieces[1], zip_second(v[0][k], v[1][k]));
        }
    }
}

/* Makes the `call` with `e` as the field's own elements. Narrow lanes occur in reals, and in packed
 * rows of their own width. */
#define WITH_ELEMENTS(F, pointers, offset, call)                                                  \
    do {                                                                                          \
        if (!(pointers)) __builtin_unreachable();                                                 \
        elements e = {(oef_word *const *)(pointers), NULL, offset, (F)->words, 64};               \
        if ((KIND == OEF_PACKED_16 || KIND == OEF_REALS) && WORD(F)->lane_bits == 16)             \
            e.lane_bits = 16, call;                                                               \
        else if ((KIND == OEF_PACKED_32 || KIND == OEF_REALS) && WORD(F)->lane_bits == 32)        \
            e.lane_bits = 32, call;                                                               \
        else                                                                                      \
            call;                                                                                 \
    } while (0)

VECTOR __attribute__((noinline))
static void read_elements(const oef_field *F, vec *rows, const oef_word *const *sources,
                          int offset) {
    WITH_ELEMENTS(F, sources, offset, read_rows(rows, e, F->degree));
}

VECTOR_TEMPLATE void write_elements(const oef_field *F, oef_word *const *targets, int offset,
                                    const vec *rows) {
    WITH_ELEMENTS(F, targets, offset, write_rows(e, rows, F->degree));
}
