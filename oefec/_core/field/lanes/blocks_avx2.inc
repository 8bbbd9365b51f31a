/* Blocks of LANES elements, for avx2.inc: row j is one vector with lane j of each element, so
 * that products need no shuffle. The sums and their bounds are those of a single product. */

AVX2_TEMPLATE vec row(const oef_word *block, int j) { return load(block + 4 * j); }

/* Interleaving transposes each 128-bit quarter of the matrix, and then two quarters swap. */
AVX2_TEMPLATE void transpose(vec *rows) {
    const int half = LANES / 2, quarter = LANES / 4;
    vec next[LANES];
    OEF_UNROLL for (int width = 1; width < half; width *= 2) {
        OEF_UNROLL for (int i = 0; i < half; i++) {
            const int from = i / quarter * half + i % quarter;
            next[2 * i] = LANE_OP(unpacklo_epi)(rows[from], rows[from + quarter]);
            next[2 * i + 1] = LANE_OP(unpackhi_epi)(rows[from], rows[from + quarter]);
        }
        OEF_UNROLL for (int i = 0; i < LANES; i++) rows[i] = next[i];
    }
    OEF_UNROLL for (int i = 0; i < half; i++) {
        rows[i] = _mm256_permute2x128_si256(next[i], next[half + i], 0x20);
        rows[half + i] = _mm256_permute2x128_si256(next[i], next[half + i], 0x31);
    }
}

AVX2 static void gather(const oef_field *F, oef_word *block, const oef_word *const *sources,
                        int offset) {
    for (int word = 0, words = F->words; word < words; word += 4, block += 4 * LANES) {
        vec rows[LANES];
        OEF_UNROLL for (int i = 0; i < LANES; i++) rows[i] = load(sources[i] + offset + word);
        transpose(rows);
        OEF_UNROLL for (int i = 0; i < LANES; i++) store(block + 4 * i, rows[i]);
    }
}

AVX2 static void scatter(const oef_field *F, oef_word *const *targets, int offset,
                         const oef_word *block) {
    for (int word = 0, words = F->words; word < words; word += 4, block += 4 * LANES) {
        vec rows[LANES];
        OEF_UNROLL for (int i = 0; i < LANES; i++) rows[i] = row(block, i);
        transpose(rows);
        OEF_UNROLL for (int i = 0; i < LANES; i++) store(targets[i] + offset + word, rows[i]);
    }
}

/* Row m + n is s_n(b) for -m < n < m, as the factors for the even and for the odd elements. */
typedef vec extended_rows[2][2 * OEF_MAX_DEGREE];

AVX2_TEMPLATE void append_row(const oef_field *F, extended_rows out, int n, vec *previous, vec lanes,
                              const bool wide) {
    OEF_SETTLE(lanes); /* or a loop of these becomes a slow memcpy */
    lanes = as_factor(F, lanes, wide);
    for (int odd = 0; odd < 2; odd++) out[odd][n] = block_factor(lanes, *previous, odd);
    *previous = lanes;
}

/* For any but the commonest moduli. Returns the coefficients of a, which may be in `room`. */
AVX2_TEMPLATE const oef_word *extend_rows(const oef_field *F, extended_rows out, oef_word *room,
                                          const oef_word *a, const oef_word *b, const bool wide) {
    const int m = F->degree;
    const bool is_trinomial = WORD(F)->extension == OEF_EXTEND_TRINOMIAL;
    vec previous = _mm256_setzero_si256();
    for (int j = 1; j < m; j++) {
        vec lanes = times_omega(F, row(b, j), wide);
        if (is_trinomial) {
            lanes = lanes_add(F, lanes, scale(F, &WORD(F)->beta, row(b, j - 1), wide), wide);
            store(room + 4 * j, row(a, j - 1));
        }
        append_row(F, out, j, &previous, lanes, wide);
    }
    for (int j = 0; j < m; j++) append_row(F, out, m + j, &previous, row(b, j), wide);
    if (is_trinomial) store(room, scale(F, &WORD(F)->omega, row(a, m - 1), wide));
    return is_trinomial ? room : a;
}

#define DEFINE_EXTEND_ROWS(wide)                                                                  \
    AVX2 __attribute__((noinline)) static const oef_word *extend_rows_##wide(                     \
        const oef_field *F, extended_rows out, oef_word *room, const oef_word *a,                 \
        const oef_word *b) { return extend_rows(F, out, room, a, b, wide); }
DEFINE_EXTEND_ROWS(0) DEFINE_EXTEND_ROWS(1)

/* Row j of a product: its sum for the even elements, or that for the odd ones and then the row. */
AVX2_TEMPLATE void block_row(const oef_field *F, oef_word *r, accumulator *even, const vec *left,
                             const vec *last, const int factors, const bool odd, const bool wide) {
    accumulator sum = no_sums().even;
    __asm__("" : "+r"(last)); /* or the compiler passes rows on from register to register */
    OEF_UNROLL for (int i = 0; i < factors; i++) {
        if (needs_room(F, i, wide)) make_room(F, &sum);
        accumulate(&sum, left[i], last[-LANES_PER_PIECE * i], !i, wide);
    }
    if (odd) {
        store(r, reduce(F, (sums){*even, sum}, wide));
    } else {
        even->wrapped = sum.wrapped;
        if (wide) even->upper = sum.upper;
    }
}

/* The even elements, and then the odd ones, so that the rows of a stay in registers. A `common`
 * field's product is unrolled whole. */
AVX2_TEMPLATE void block_product(const oef_field *F, oef_word *r, const oef_word *a,
                                 const oef_word *b, const int m, const bool wide, const bool common) {
    if (common && !is_common(F)) __builtin_unreachable();
    const int factors = (m + LANES_PER_PIECE - 1) / LANES_PER_PIECE;
    const vec zero = _mm256_setzero_si256();
    _Alignas(32) oef_word room[4 * OEF_MAX_DEGREE];
    extended_rows right;
    if (!wide && m <= 16 && WORD(F)->extension == OEF_EXTEND_LAZY) {
        vec previous = zero, omega = load(WORD(F)->omega.scaled);
        OEF_UNROLL for (int n = 1; n < 2 * m; n++) {
            vec lanes = n < m ? LANE_OP(mullo_epi)(row(b, n), omega) : row(b, n - m);
            append_row(F, right, n, &previous, lanes, wide);
        }
    } else {
        a = (wide ? extend_rows_1 : extend_rows_0)(F, right, room, a, b);
    }

    accumulator even[OEF_MAX_DEGREE];
    OEF_UNROLL for (int odd = 0; odd < 2; odd++) {
        vec left[OEF_MAX_DEGREE];
        OEF_UNROLL for (int i = 0; i < factors; i++) {
            const int j = LANES_PER_PIECE * i;
            const vec next = j + 1 < m ? as_factor(F, row(a, j + 1), wide) : zero;
            left[i] = block_factor(as_factor(F, row(a, j), wide), next, odd);
        }
#define EACH_ROW                \
    for (int j = 0; j < m; j++) \
        block_row(F, r + 4 * j, even + j, left, right[odd] + m + j, factors, odd, wide)
        if (common) {
            OEF_UNROLL EACH_ROW;
        } else {
            _Pragma("GCC unroll 1") EACH_ROW;
        }
    }
}

#define DEFINE_BLOCK_PRODUCT(m, wide) \
    BINARY(block_mul_##m##_##wide) { block_product(F, r, a, b, m, wide, false); }
#define DEFINE_BLOCK_DEGREE(m) DEFINE_BLOCK_PRODUCT(m, 0) DEFINE_BLOCK_PRODUCT(m, 1)
OEF_DEGREES_FROM_3(DEFINE_BLOCK_DEGREE)

/* Rows of padding are zero, and may take part. */
#define ROW_WISE(operation, wide)                                                                 \
    {                                                                                             \
        for (int left = F->degree; left > 0; left -= 4, r += 16, a += 16, b += 16) {              \
            OEF_UNROLL for (int j = 0; j < 4; j++)                                                \
                store(r + 4 * j, operation(F, row(a, j), row(b, j), wide));                       \
        }                                                                                         \
    }
BINARY(block_add_0) ROW_WISE(lanes_add, false)
BINARY(block_add_1) ROW_WISE(lanes_add, true)
BINARY(block_sub_0) ROW_WISE(lanes_sub, false)
BINARY(block_sub_1) ROW_WISE(lanes_sub, true)

static void block_square(const oef_field *F, oef_word *r, const oef_word *a) {
    F->blocks.mul(F, r, a, a);
}

#if LANE_BITS == 32
/* Modulo a lazy binomial, terms i and j - i of a square are equal. */
AVX2_TEMPLATE void lazy_block_square(const oef_field *F, oef_word *r, const oef_word *a, const int m) {
    accumulator even[OEF_MAX_DEGREE];
    vec scaled[OEF_MAX_DEGREE];
    OEF_UNROLL for (int i = m / 2; i < m; i++)
        scaled[i] = _mm256_mullo_epi32(row(a, i), load(WORD(F)->omega.scaled));
    OEF_UNROLL for (int odd = 0; odd < 2; odd++) {
        vec rows[OEF_MAX_DEGREE], wrapped[OEF_MAX_DEGREE];
        OEF_UNROLL for (int i = 0; i < m; i++) {
            rows[i] = odd ? odd_lanes(row(a, i)) : row(a, i);
            if (i >= m / 2) wrapped[i] = odd ? odd_lanes(scaled[i]) : scaled[i];
        }
        OEF_UNROLL for (int j = 0; j < m; j++) {
            accumulator sum = no_sums().even;
            bool is_first = true;
            OEF_UNROLL for (int i = 0; i < m; i++) {
                const int other = (j - i + m) % m;
                if (i >= other) continue;
                accumulate(&sum, rows[i], i > j ? wrapped[other] : rows[other], is_first, false);
                is_first = false;
            }
            const int half = (j + j % 2 * m) / 2; /* m is odd */
            sum.wrapped = _mm256_add_epi64(sum.wrapped, sum.wrapped);
            accumulate(&sum, rows[half], half > j ? wrapped[half] : rows[half], false, false);
            if (odd)
                store(r + 4 * j, reduce(F, (sums){even[j], sum}, false));
            else
                even[j] = sum;
        }
    }
}
#define DEFINE_COMMON_BLOCKS(m)                                                                   \
    BINARY(common_block_mul_##m) { block_product(F, r, a, b, m, false, true); }                   \
    AVX2 static void block_square_##m(const oef_field *F, oef_word *r, const oef_word *a) {       \
        lazy_block_square(F, r, a, m);                                                            \
    }
PRIME_DEGREES(DEFINE_COMMON_BLOCKS)
#endif

static void select_blocks(oef_field *F, bool wide) {
#define BLOCK_ROW(m) [m] = {block_mul_##m##_0, block_mul_##m##_1},
    static oef_binary *const by_degree[][2] = {OEF_DEGREES_FROM_3(BLOCK_ROW)};
    F->blocks = (oef_block_kernel){
        .lanes = LANES,
        .add = wide ? block_add_1 : block_add_0,
        .sub = wide ? block_sub_1 : block_sub_0,
        .mul = by_degree[F->degree][wide],
        .square = block_square,
        .gather = gather,
        .scatter = scatter,
    };
#if LANE_BITS == 32
#define BLOCK_CASE(m) \
    case m: F->blocks.mul = common_block_mul_##m, F->blocks.square = block_square_##m; break;
    if (is_common(F)) switch (F->degree) { PRIME_DEGREES(BLOCK_CASE) }
#endif
}
