/* What every kernel shares: words, compiler helpers, and arithmetic modulo one word. prime.h adds
 * what is known of a prime, and residues.h the arithmetic modulo a prime of several words.
 *
 * Nothing in this folder knows of a field or a curve. A number of several words has its least
 * significant word first. No function of the kernels calls Python or keeps global state, and one
 * that allocates reports a failure as OEF_NO_MEMORY or NULL. */
#ifndef OEF_BASE_H
#define OEF_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint64_t oef_word;
__extension__ typedef unsigned __int128 oef_u128;
__extension__ typedef __int128 oef_i128;

/* A template: its constant arguments (degree, width) are folded into each caller. Under
 * ASan it stays one function, since instrumenting every copy takes many minutes. */
#if defined(__SANITIZE_ADDRESS__)
#define OEF_TEMPLATE static inline
#define OEF_UNROLL
#elif defined(__clang__)
#pragma clang diagnostic ignored "-Wpass-failed" /* a loop that stays rolled is still right */
#define OEF_TEMPLATE static inline __attribute__((always_inline))
#define OEF_UNROLL _Pragma("clang loop unroll(full)")
#else
#define OEF_TEMPLATE static inline __attribute__((always_inline))
#define OEF_UNROLL _Pragma("GCC unroll 32")
#endif

/* A bound that the code relies on. The verify build, with -DOEF_VERIFY, aborts if it is broken. */
#ifdef OEF_VERIFY
_Noreturn void oef_check_failed(const char *condition, const char *file, int line);
#define OEF_CHECK(condition) ((condition) ? (void)0 : oef_check_failed(#condition, __FILE__, __LINE__))
#else
#define OEF_CHECK(condition) ((void)0)
#endif

/* The greatest degree of a field of odd characteristic, and of a base-phi expansion. */
#define OEF_MAX_DEGREE 32

/* A choice that Python makes by name is listed once, as X(constant, "name"). These two make an enum
 * and a table from such a list. The bindings read the table, which ends with a NULL name. */
typedef struct {
    const char *name;
    int value;
} oef_name;
#define OEF_AS_CONSTANT(constant, name) constant,
#define OEF_AS_NAME(constant, name) {name, constant},

typedef enum { OEF_OK, OEF_NO_MEMORY, OEF_INTERRUPTED } oef_status;

/* Lets a long call be stopped. `interrupt` may be NULL. */
typedef struct {
    bool (*interrupt)(void *context);
    void *context;
    uint32_t work; /* since it was last called */
    bool has_stopped;
} oef_poll;

static inline bool oef_should_stop(oef_poll *poll, uint32_t work, uint32_t work_per_call) {
    if (poll->interrupt && !poll->has_stopped && (poll->work += work) >= work_per_call)
        poll->work = 0, poll->has_stopped = poll->interrupt(poll->context);
    return poll->has_stopped;
}

/* The slowest group operation, an affine sum over a dense modulus of degree 32, takes about 0.1 ms. */
#define OEF_OPERATIONS_PER_POLL 512

/* For memory with that much to spare: aligned_alloc takes several times as long as malloc. */
static inline void *oef_align(void *memory, size_t alignment) {
    return (char *)memory + -(uintptr_t)memory % alignment;
}

static inline void oef_copy_words(oef_word *r, const oef_word *a, int words) {
    if (words == 4) /* one vector: a single move, which the next load can forward from */
        __builtin_memmove(r, a, 4 * sizeof(oef_word));
    else if (words == 1)
        *r = *a;
    else
        __builtin_memmove(r, a, (size_t)words * sizeof(oef_word));
}

static inline bool oef_words_are_zero(const oef_word *a, int words) {
    oef_word any = 0;
    for (int i = 0; i < words; i++) any |= a[i];
    return !any;
}

static inline int oef_bit_length_128(oef_u128 n) {
    uint64_t high = (uint64_t)(n >> 64), low = (uint64_t)n;
    return high ? 128 - __builtin_clzll(high) : low ? 64 - __builtin_clzll(low) : 0;
}

/* A word d, prepared for many divisions. */
typedef struct {
    uint64_t shifted; /* d << shift, which has its top bit set */
    int shift;
    uint64_t reciprocal; /* floor((2^128 - 1) / shifted) - 2^64 */
} oef_divisor;

static inline oef_divisor oef_make_divisor(uint64_t d) {
    int shift = __builtin_clzll(d);
    return (oef_divisor){d << shift, shift, (uint64_t)(~(oef_u128)0 / (d << shift))};
}

/* (*remainder, word) divided by d, where *remainder < d: Moeller and Granlund, "Improved division
 * by invariant integers", Algorithm 4. */
static inline uint64_t oef_divide_word(const oef_divisor *by, uint64_t *remainder, uint64_t word) {
    uint64_t divisor = by->shifted, low = word << by->shift;
    uint64_t high = *remainder << by->shift | word >> 1 >> (63 - by->shift);
    oef_u128 estimate = (oef_u128)high * by->reciprocal + ((oef_u128)high << 64 | low);
    uint64_t quotient = (uint64_t)(estimate >> 64) + 1, rest = low - quotient * divisor;
    uint64_t too_large = -(uint64_t)(rest > (uint64_t)estimate);
    quotient += too_large, rest += too_large & divisor;
    if (__builtin_expect(rest >= divisor, 0)) quotient++, rest -= divisor;
    *remainder = rest >> by->shift;
    return quotient;
}

/* 1 / a mod 2^64 for odd a, which is its own to 3 bits; each Newton step doubles that. */
static inline uint64_t oef_word_inverse(uint64_t a) {
    uint64_t inverse = a;
    for (int i = 0; i < 5; i++) inverse *= 2 - a * inverse;
    return inverse;
}

/* Inputs and outputs below lie in [0, p). */

static inline uint64_t oef_sub_mod(uint64_t a, uint64_t b, uint64_t p) {
#ifdef __x86_64__ /* half the instructions of what compilers make of the mask, and no branch */
    uint64_t wrapped;
    __asm__("sub %[b], %[a]; lea (%[a], %[p]), %[wrapped]; cmovc %[wrapped], %[a]"
            : [a] "+&r"(a), [wrapped] "=r"(wrapped)
            : [b] "rm"(b), [p] "r"(p)
            : "cc");
    return a;
#else
    return a - b + (p & -(uint64_t)(a < b));
#endif
}

static inline uint64_t oef_add_mod(uint64_t a, uint64_t b, uint64_t p) {
    return oef_sub_mod(a, p - b, p);
}

static inline uint64_t oef_mul_mod(uint64_t a, uint64_t b, uint64_t p) {
    return p >> 32 ? (uint64_t)((oef_u128)a * b % p) : a * b % p;
}

/* 1/a for a != 0, by Euclid. The cofactors alternate in sign, so their sizes (at most p) are
 * tracked unsigned. */
static inline uint64_t oef_inverse_mod(uint64_t a, uint64_t p) {
    uint64_t r0 = p, r1 = a, s0 = 0, s1 = 1;
    bool negative = false;
    while (r1 > 1) {
        /* A 32-bit division is up to three times as quick. */
        uint64_t quotient = p >> 32 ? r0 / r1 : (uint32_t)r0 / (uint32_t)r1;
        uint64_t r2 = p >> 32 ? r0 % r1 : (uint32_t)r0 % (uint32_t)r1;
        uint64_t s2 = s0 + quotient * s1;
        r0 = r1, r1 = r2, s0 = s1, s1 = s2;
        negative = !negative;
    }
    return negative ? p - s1 : s1;
}

#endif
