/* The digits of a base-phi expansion side by side, a byte of each in every lane, so that a column is
 * one bit of each lane. */
#ifndef OEF_DIGIT_BYTES_H
#define OEF_DIGIT_BYTES_H

#include "recode/expansion.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define OEF_MAX_COLUMNS 96 /* digits differ by less than 2^73, and carries add a few columns */
#define OEF_DIGIT_LANES 16

typedef uint8_t oef_bytes __attribute__((vector_size(OEF_DIGIT_LANES)));

/* Takes the least digit, which it returns, from all. *bits is then the length of the greatest. */
static inline oef_i128 oef_less_the_least(oef_i128 *digits, int m, int *bits) {
    const oef_i128 least = oef_least_digit(digits, m);
    oef_u128 any = 0;
    for (int i = 0; i < m; i++) any |= (oef_u128)(digits[i] -= least);
    *bits = oef_bit_length_128(any);
    return least;
}

/* Byte b of each of 16 words, for b from 0 to 3. */
static inline void oef_split_words(oef_bytes *bytes, const uint32_t *words) {
#ifdef __SSE2__
    __m128i four[4];
    OEF_UNROLL for (int i = 0; i < 4; i++)
        four[i] = _mm_setr_epi32((int)words[4 * i], (int)words[4 * i + 1], (int)words[4 * i + 2],
                                 (int)words[4 * i + 3]);
    OEF_UNROLL for (int b = 0; b < 4; b++) {
#define BYTE_OF(i) _mm_and_si128(_mm_srli_epi32(four[i], 8 * b), _mm_set1_epi32(0xff))
        bytes[b] = (oef_bytes)_mm_packus_epi16(_mm_packs_epi32(BYTE_OF(0), BYTE_OF(1)),
                                               _mm_packs_epi32(BYTE_OF(2), BYTE_OF(3)));
#undef BYTE_OF
    }
#else
    for (int b = 0; b < 4; b++)
        for (int i = 0; i < OEF_DIGIT_LANES; i++) bytes[b][i] = (uint8_t)(words[i] >> 8 * b);
#endif
}

/* Lane i of bytes[n] becomes byte n of digit i, for the bytes that hold the first `columns` bits.
 * Lanes beyond the digits are zero. They are written four bytes at a time. */
static inline void oef_spread_digits(oef_bytes *bytes, int columns, const oef_i128 *digits, int m) {
    for (int n = 0; 8 * n < columns; n += 4) {
        uint32_t words[OEF_DIGIT_LANES];
        _Pragma("GCC unroll 16") for (int i = 0; i < OEF_DIGIT_LANES; i++)
            words[i] = i < m ? (uint32_t)(n ? digits[i] >> 8 * n : digits[i]) : 0;
        oef_split_words(bytes + n, words);
    }
}

/* Bit i of the result is that bit of lane i. */
static inline uint32_t oef_column_of(oef_bytes lanes, int bit) {
#ifdef __SSE2__
    return (uint32_t)_mm_movemask_epi8(_mm_slli_epi16((__m128i)lanes, 7 - bit));
#else
    uint32_t column = 0;
    for (int half = 0; half < 2; half++) { /* the product moves bit 8 i to bit 56 + i */
        const uint64_t word = oef_load_word((const uint8_t *)&lanes + 8 * half);
        const uint64_t bits = word >> bit & UINT64_C(0x0101010101010101);
        column |= (uint32_t)(bits * UINT64_C(0x0102040810204080) >> 56) << 8 * half;
    }
    return column;
#endif
}

#endif
