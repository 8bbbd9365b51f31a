#include "bindings/multipliers.h"

#include "field/field.h"

/* A step is CHAINS instructions that do not wait for one another, which covers the latency of every
 * multiplier times its number of ports. They are written out, so that each chain has a register.
 * The empty assembly hides each value from the compiler. */
#define FOUR(X, i, ...) X(i, __VA_ARGS__) X(i + 1, __VA_ARGS__) X(i + 2, __VA_ARGS__) X(i + 3, __VA_ARGS__)
#define TWELVE(X, i, ...) FOUR(X, i, __VA_ARGS__) FOUR(X, i + 4, __VA_ARGS__) FOUR(X, i + 8, __VA_ARGS__)

#define VECTOR_PRODUCT(i, type, next)          \
    {                                          \
        type x = values[i];                    \
        x = next;                              \
        __asm__ volatile("" : IN_A_VECTOR(x)); \
        values[i] = x;                         \
    }

#define LOOP(name, target, type, next)                              \
    target static void name(size_t steps) {                         \
        type factor = {0}, values[CHAINS] = {0};                    \
        __asm__("" : IN_A_VECTOR(factor));                          \
        while (steps--) { EACH_CHAIN(VECTOR_PRODUCT, type, next) }  \
    }

#define WORD_PRODUCT(i, a, b)                                                    \
    {                                                                            \
        __asm__ volatile("" : "+r"(a), "+r"(b));                                 \
        const oef_u128 wide = (oef_u128)a * b;                                   \
        __asm__ volatile("" ::"r"((uint64_t)wide), "r"((uint64_t)(wide >> 64))); \
    }

#define WORD_LOOP(name, target)                             \
    target static void name(size_t steps) {                 \
        uint64_t a = 0, b = 0;                              \
        while (steps--) { EACH_CHAIN(WORD_PRODUCT, a, b) }  \
    }

#ifdef __aarch64__
#define CHAINS 24
#define EACH_CHAIN(X, ...) TWELVE(X, 0, __VA_ARGS__) TWELVE(X, 12, __VA_ARGS__)
#else
#define CHAINS 12
#define EACH_CHAIN(X, ...) TWELVE(X, 0, __VA_ARGS__)
#endif

#define WITH(features) __attribute__((target(features)))
#define LIST(is_present, kind, lanes, run) \
    if (is_present) list[count++] = (oef_multiplier){kind, CHAINS * lanes, run}

#if defined(__x86_64__)
#include <immintrin.h>

#define IN_A_VECTOR "+x"
#define HAS __builtin_cpu_supports

WORD_LOOP(words_mulx, WITH("bmi2"))
LOOP(short_128, , __m128i, _mm_madd_epi16(x, factor))
LOOP(short_256, WITH("avx2"), __m256i, _mm256_madd_epi16(x, factor))
LOOP(short_512, WITH("avx512bw"), __m512i, _mm512_madd_epi16(x, factor))
LOOP(long_128, , __m128i, _mm_mul_epu32(x, factor))
LOOP(long_256, WITH("avx2"), __m256i, _mm256_mul_epu32(x, factor))
LOOP(long_512, WITH("avx512f"), __m512i, _mm512_mul_epu32(x, factor))
LOOP(double_256, WITH("fma"), __m256d, _mm256_fmadd_pd(factor, factor, x))
LOOP(double_512, WITH("avx512f"), __m512d, _mm512_fmadd_pd(factor, factor, x))
LOOP(ifma_512, WITH("avx512ifma"), __m512i, _mm512_madd52lo_epu64(x, factor, factor))
LOOP(binary_128, WITH("pclmul"), __m128i, _mm_clmulepi64_si128(x, factor, 0))
LOOP(binary_256, WITH("vpclmulqdq,avx2"), __m256i, _mm256_clmulepi64_epi128(x, factor, 0))
LOOP(binary_512, WITH("vpclmulqdq,avx512f"), __m512i, _mm512_clmulepi64_epi128(x, factor, 0))

static int list_of_this_architecture(oef_multiplier *list) {
    int count = 0;
    LIST(HAS("bmi2"), "64-bit", 1, words_mulx);
    LIST(true, "16-bit", 8, short_128);
    LIST(HAS("avx2"), "16-bit", 16, short_256);
    LIST(HAS("avx512bw"), "16-bit", 32, short_512);
    LIST(true, "32-bit", 2, long_128);
    LIST(HAS("avx2"), "32-bit", 4, long_256);
    LIST(HAS("avx512f"), "32-bit", 8, long_512);
    LIST(HAS("fma"), "double", 4, double_256);
    LIST(HAS("avx512f"), "double", 8, double_512);
    LIST(HAS("avx512ifma"), "52-bit", 8, ifma_512);
    LIST(HAS("pclmul"), "carry-less", 1, binary_128);
    LIST(HAS("vpclmulqdq") && HAS("avx2"), "carry-less", 2, binary_256);
    LIST(HAS("vpclmulqdq") && HAS("avx512f"), "carry-less", 4, binary_512);
    return count;
}
#elif defined(__aarch64__)
#include <arm_neon.h>

#define IN_A_VECTOR "+w"
#ifdef __clang__
#define WITH_PMULL WITH("aes")
#else
#define WITH_PMULL WITH("+crypto")
#endif

LOOP(short_128, , uint32x4_t,
     vmlal_high_u16(x, vreinterpretq_u16_u32(factor), vreinterpretq_u16_u32(factor)))
LOOP(long_128, , uint64x2_t,
     vmlal_high_u32(x, vreinterpretq_u32_u64(factor), vreinterpretq_u32_u64(factor)))
LOOP(double_128, , float64x2_t, vfmaq_f64(x, factor, factor))
LOOP(binary_128, WITH_PMULL, poly64x2_t, vreinterpretq_p64_p128(vmull_high_p64(x, factor)))

extern const oef_instruction_set oef_clmul_set;

static int list_of_this_architecture(oef_multiplier *list) {
    int count = 0;
    LIST(true, "16-bit", 4, short_128);
    LIST(true, "32-bit", 2, long_128);
    LIST(true, "double", 2, double_128);
    LIST(oef_clmul_set.is_present(), "carry-less", 1, binary_128);
    return count;
}
#else
static int list_of_this_architecture(oef_multiplier *list) { return (void)list, 0; }
#endif

WORD_LOOP(words, )

int oef_list_multipliers(oef_multiplier *list) {
    int count = list_of_this_architecture(list);
    LIST(true, "64-bit", 1, words);
    return count;
}
