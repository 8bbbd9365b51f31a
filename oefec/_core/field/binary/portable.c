/* GF(2^n) in plain C: the left-to-right comb with windows of 4 bits (Lopez and Dahab, "High-speed
 * software multiplication in GF(2^m)"), and a shift for each term of the modulus. */
#include "field/binary/binary.h"

typedef oef_u128 wide;
#define ZERO ((wide)0)
#define NAME "comb"
#define TARGET
#define TEMPLATE OEF_TEMPLATE

TEMPLATE wide load(const oef_word *a) { return (wide)a[1] << 64 | a[0]; }
TEMPLATE void store(oef_word *r, wide a) {
    *(oef_pair *)r = (oef_pair){(uint64_t)a, (uint64_t)(a >> 64)};
}
TEMPLATE wide straddle(wide a, wide b) { return a >> 64 | b << 64; }
TEMPLATE wide high_word(wide a) { return a >> 64; }
TEMPLATE wide top_bits(wide a, int count) { return (uint64_t)a >> 1 >> (63 - count); }

#define SPREAD_2(n) n, n + 1, n + 4, n + 5
#define SPREAD_4(n) SPREAD_2(n), SPREAD_2(n + 16), SPREAD_2(n + 64), SPREAD_2(n + 80)
#define SPREAD_6(n) SPREAD_4(n), SPREAD_4(n + 256), SPREAD_4(n + 1024), SPREAD_4(n + 1280)
static const uint16_t spread_byte[256] = {SPREAD_6(0), SPREAD_6(4096), SPREAD_6(16384),
                                          SPREAD_6(20480)};

static wide spread(uint64_t a) {
    uint64_t low = 0, high = 0;
    OEF_UNROLL for (int i = 0; i < 4; i++) {
        low |= (uint64_t)spread_byte[a >> 8 * i & 255] << 16 * i;
        high |= (uint64_t)spread_byte[a >> (32 + 8 * i) & 255] << 16 * i;
    }
    return (wide)high << 64 | low;
}

TEMPLATE wide spread_low(wide a) { return spread((uint64_t)a); }
TEMPLATE wide spread_high(wide a) { return spread((uint64_t)(a >> 64)); }

#define TWICE_2(n) n, n + 0x1, n + 0x10, n + 0x11
#define TWICE_4(n) TWICE_2(n), TWICE_2(n + 0x100), TWICE_2(n + 0x1000), TWICE_2(n + 0x1100)
#define TWICE_6(n) TWICE_4(n), TWICE_4(n + 0x10000), TWICE_4(n + 0x100000), TWICE_4(n + 0x110000)
static const uint32_t byte_spread_twice[256] = {TWICE_6(0), TWICE_6(0x1000000), TWICE_6(0x10000000),
                                                TWICE_6(0x11000000)};

static wide half_spread_twice(uint32_t a) {
    const uint32_t *table = byte_spread_twice;
    const uint64_t low = table[a & 255] | (uint64_t)table[a >> 8 & 255] << 32;
    return (wide)(table[a >> 16 & 255] | (uint64_t)table[a >> 24] << 32) << 64 | low;
}

TEMPLATE void spread_twice(wide *low, wide *high, wide a, const bool is_high) {
    const uint64_t word = (uint64_t)(is_high ? a >> 64 : a);
    *low = half_spread_twice((uint32_t)word), *high = half_spread_twice((uint32_t)(word >> 32));
}

/* An integer product by 2^e is the quickest shift into two words. A pentanomial takes no loop. */
TEMPLATE wide times_sparse(wide a, const oef_gf2_sparse *b) {
    wide sum = 0;
    OEF_UNROLL for (int i = 0; i < 4; i++) sum ^= (wide)(uint64_t)a * b->powers[i];
    for (int i = 4; __builtin_expect(i < b->weight, 0); i++) sum ^= (wide)(uint64_t)a * b->powers[i];
    return sum;
}

TEMPLATE void product(wide *terms, const oef_word *a, const oef_word *b, const int W) {
    uint64_t multiples[16][OEF_GF2_MAX_WORDS + 1], c[2 * OEF_GF2_MAX_WORDS];
    OEF_UNROLL for (int i = 0; i <= W; i++) {
        const uint64_t word = i < W ? b[i] : 0, below = i ? b[i - 1] : 0;
        uint64_t column[16] = {0, word, [2] = word << 1 | below >> 63,
                               [4] = word << 2 | below >> 62, [8] = word << 3 | below >> 61};
        OEF_UNROLL for (int u = 0; u < 16; u++)
            multiples[u][i] = column[u] = column[u & -u] ^ column[u & (u - 1)];
    }
    OEF_UNROLL for (int k = 0; k < 2 * W; k++) c[k] = 0;
    for (int place = 60; place >= 0; place -= 4) {
        OEF_UNROLL for (int k = 2 * W - 1; k >= 0; k--) c[k] = c[k] << 4 | (k ? c[k - 1] >> 60 : 0);
        OEF_UNROLL for (int i = 0; i < W; i++) {
            const uint64_t *multiple = multiples[a[i] >> place & 15];
            OEF_UNROLL for (int j = 0; j <= W; j++) c[i + j] ^= multiple[j];
        }
    }
    OEF_UNROLL for (int k = 0; k < 2 * W; k++) terms[k] = c[k];
}

#include "field/binary/products.inc"

bool oef_select_comb(oef_field *F) { return select_kernel(F); }
