/* Vectors of 256 bits, for functions that are marked AVX2. */
#ifndef OEF_AVX2_H
#define OEF_AVX2_H

#include <immintrin.h>
#include <string.h>

#include "simd/simd.h"

#define AVX2 __attribute__((target("avx2")))
#define AVX2_TEMPLATE OEF_TEMPLATE AVX2

typedef __m256i vec;

AVX2_TEMPLATE vec load(const void *source) { return _mm256_loadu_si256(source); }
AVX2_TEMPLATE void store(void *target, vec v) { _mm256_storeu_si256(target, v); }

AVX2_TEMPLATE vec broadcast_32(const oef_word *source, const int byte) {
    int32_t bits;
    memcpy(&bits, (const char *)source + byte, sizeof bits);
    return _mm256_set1_epi32(bits);
}

/* The 32 bytes from an even offset into consecutive vectors. Shuffles beat an unaligned load,
 * which would wait for the stores before it to retire. */
AVX2_TEMPLATE vec window(const vec *vectors, const int byte) {
    const vec *first = vectors + byte / 32;
    if (byte % 32 == 0) return first[0];
    vec middle = _mm256_permute2x128_si256(first[0], first[1], 0x21);
    vec low = byte % 32 < 16 ? first[0] : middle, high = byte % 32 < 16 ? middle : first[1];
    switch (byte % 16) { /* the shift must be a literal */
    case 2: return _mm256_alignr_epi8(high, low, 2);
    case 4: return _mm256_alignr_epi8(high, low, 4);
    case 6: return _mm256_alignr_epi8(high, low, 6);
    case 8: return _mm256_alignr_epi8(high, low, 8);
    case 10: return _mm256_alignr_epi8(high, low, 10);
    case 12: return _mm256_alignr_epi8(high, low, 12);
    case 14: return _mm256_alignr_epi8(high, low, 14);
    default: return low;
    }
}

/* Keeps a sum in its order. GCC would take all products first, and spill them. */
#define OEF_SETTLE(v) __asm__("" : "+x"(v))

#endif
