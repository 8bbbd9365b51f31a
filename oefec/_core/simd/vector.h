/* The vector interface. A `vec` is 32 or 64 bytes, which each operation reads as lanes of its own
 * width, or as doubles if its name says "real". Where registers have 16 bytes, it is two of them.
 *
 * A form defines VECTOR_NAME, REGISTER_BYTES and VECTOR, the attribute of a function that uses it.
 * Then it includes this header, and defines the operations that are only declared here. The rest
 * are plain enough for the compiler's own vector arithmetic. */
#ifndef OEF_VECTOR_H
#define OEF_VECTOR_H

#include <string.h>

#include "simd/simd.h"

#define VECTOR_BYTES (REGISTER_BYTES == 64 ? 64 : 32)
#define VECTOR_WORDS (VECTOR_BYTES / 8)
#define VECTOR_REGISTERS (REGISTER_BYTES == 64 ? 32 : 16)
#define VECTOR_TEMPLATE OEF_TEMPLATE VECTOR

typedef uint16_t lanes_16 __attribute__((vector_size(REGISTER_BYTES)));
typedef uint32_t lanes_32 __attribute__((vector_size(REGISTER_BYTES)));
typedef uint64_t lanes_64 __attribute__((vector_size(REGISTER_BYTES)));
typedef int16_t signed_16 __attribute__((vector_size(REGISTER_BYTES)));
typedef int32_t signed_32 __attribute__((vector_size(REGISTER_BYTES)));
typedef double reals __attribute__((vector_size(REGISTER_BYTES)));
typedef uint64_t in_memory __attribute__((vector_size(REGISTER_BYTES), aligned(8), may_alias));

/* OPERATION defines a function by its value on each register, and AS reads an operand there. */
#if REGISTER_BYTES == 16
typedef struct {
    lanes_64 halves[2];
} vec;
/* Not a loop over the halves, which takes GCC many times as long to compile. */
#define OPERATION(name, parameters, value)                                                        \
    VECTOR_TEMPLATE vec name parameters {                                                         \
        lanes_64 first_half, second_half;                                                         \
        { enum { half = 0 }; first_half = (lanes_64)(value); }                                    \
        { enum { half = 1 }; second_half = (lanes_64)(value); }                                   \
        return (vec){{first_half, second_half}};                                                  \
    }
#define AS(type, v) ((type)(v).halves[half])
OPERATION(load, (const void *source), ((const in_memory *)source)[half])
VECTOR_TEMPLATE void store(void *target, vec v) {
    ((in_memory *)target)[0] = v.halves[0], ((in_memory *)target)[1] = v.halves[1];
}
#else
typedef lanes_64 vec;
#define OPERATION(name, parameters, value) \
    VECTOR_TEMPLATE vec name parameters { return (vec)(value); }
#define AS(type, v) ((type)(v))
OPERATION(load, (const void *source), *(const in_memory *)source)
VECTOR_TEMPLATE void store(void *target, vec v) { *(in_memory *)target = v; }
#endif

#define INFIX(name, type, sign) OPERATION(name, (vec a, vec b), AS(type, a) sign AS(type, b))
#define SHIFT(name, type, sign) OPERATION(name, (vec a, const int bits), AS(type, a) sign bits)
#define INTRINSIC(name, type, f) OPERATION(name, (vec a, vec b), f(AS(type, a), AS(type, b)))

OPERATION(splat_32, (uint32_t value), (lanes_32){0} + value)
OPERATION(splat_64, (uint64_t value), (lanes_64){0} + value)
VECTOR_TEMPLATE vec zeros(void) { return splat_64(0); }

INFIX(bits_and, lanes_64, &) INFIX(bits_or, lanes_64, |) INFIX(bits_xor, lanes_64, ^)
INFIX(bits_less, lanes_64, &~)
INFIX(add_16, lanes_16, +) INFIX(add_32, lanes_32, +) INFIX(add_64, lanes_64, +)
INFIX(sub_16, lanes_16, -) INFIX(sub_32, lanes_32, -) INFIX(sub_64, lanes_64, -)
INFIX(mul_low_16, lanes_16, *) INFIX(mul_low_32, lanes_32, *)
INFIX(add_real, reals, +) INFIX(sub_real, reals, -) INFIX(mul_real, reals, *)
SHIFT(shift_up_32, lanes_32, <<) SHIFT(shift_down_32, lanes_32, >>)
SHIFT(shift_up_64, lanes_64, <<) SHIFT(shift_down_64, lanes_64, >>)
SHIFT(shift_signed_16, signed_16, >>) SHIFT(shift_signed_32, signed_32, >>)
INFIX(shift_each_down_64, lanes_64, >>)

VECTOR_TEMPLATE vec bits_select(vec mask, vec set, vec clear) {
    return bits_xor(clear, bits_and(mask, bits_xor(set, clear)));
}

/* A comparison is unsigned, and sets all the bits of each lane where it holds. */
INFIX(equal_16, lanes_16, ==) INFIX(equal_32, lanes_32, ==) INFIX(equal_64, lanes_64, ==)
INFIX(below_64, lanes_64, <)

/* Four words are a quad. PERMUTE_QUADS takes words i, j, k and l of each, which are literals. The
 * zips take the first or the second word of each 16 bytes, from a and then from b. */
#ifdef __clang__
#define SHUFFLE(a, b, ...) ((lanes_64)__builtin_shufflevector((reals)(a), (reals)(b), __VA_ARGS__))
#else
#define SHUFFLE(a, b, ...) \
    ((lanes_64)__builtin_shuffle((reals)(a), (reals)(b), (lanes_64){__VA_ARGS__}))
#endif
#if REGISTER_BYTES == 16
#define PERMUTE_QUADS(v, i, j, k, l)                     \
    ((vec){{SHUFFLE((v).halves[0], (v).halves[1], i, j), \
            SHUFFLE((v).halves[0], (v).halves[1], k, l)}})
#define ZIP(s) s, s + 2
#elif REGISTER_BYTES == 32
#define PERMUTE_QUADS(v, i, j, k, l) SHUFFLE(v, v, i, j, k, l)
#define ZIP(s) s, s + 4, s + 2, s + 6
#else
#define PERMUTE_QUADS(v, i, j, k, l) SHUFFLE(v, v, i, j, k, l, i + 4, j + 4, k + 4, l + 4)
#define ZIP(s) s, s + 8, s + 2, s + 10, s + 4, s + 12, s + 6, s + 14
#endif
OPERATION(zip_first, (vec a, vec b), SHUFFLE(AS(lanes_64, a), AS(lanes_64, b), ZIP(0)))
OPERATION(zip_second, (vec a, vec b), SHUFFLE(AS(lanes_64, a), AS(lanes_64, b), ZIP(1)))

/* One quad in all of them. */
#if VECTOR_BYTES == 32
VECTOR_TEMPLATE vec load_repeated(const void *quad) { return load(quad); }
#else
VECTOR_TEMPLATE vec load_repeated(const void *quad);
#endif

/* Each 16 bytes from or to a place of its own. */
#define VECTOR_PIECES (VECTOR_BYTES / 16)
#if REGISTER_BYTES == 16
OPERATION(load_pieces, (oef_word *const *sources), *(const in_memory *)sources[half])
VECTOR_TEMPLATE void store_pieces(oef_word *const *targets, vec v) {
    *(in_memory *)targets[0] = v.halves[0], *(in_memory *)targets[1] = v.halves[1];
}
VECTOR_TEMPLATE bool is_any(vec v) {
    const lanes_64 either = v.halves[0] | v.halves[1];
    return either[0] | either[1];
}
#else
VECTOR_TEMPLATE vec load_pieces(oef_word *const *sources);
VECTOR_TEMPLATE void store_pieces(oef_word *const *targets, vec);
VECTOR_TEMPLATE bool is_any(vec);
#endif

VECTOR_TEMPLATE vec min_16(vec, vec); /* unsigned */
VECTOR_TEMPLATE vec min_32(vec, vec);
VECTOR_TEMPLATE vec merge_16(vec even, vec odd); /* those lanes of each */
VECTOR_TEMPLATE vec merge_32(vec even, vec odd);
VECTOR_TEMPLATE vec odd_32(vec);            /* each odd lane, also in the even one below it */
VECTOR_TEMPLATE vec mul_even_32(vec, vec);  /* unsigned, to 64 bits */
VECTOR_TEMPLATE vec mul_high_16(vec, vec);  /* unsigned */
VECTOR_TEMPLATE vec mul_pairs_16(vec, vec); /* signed: sums of neighbouring products, in 32 bits */
/* a b + c, fused or not. No kernel depends on which. */
VECTOR_TEMPLATE vec mul_add_real(vec a, vec b, vec c);

/* The same for `sum += a * b`, as a statement. A form may define it as one instruction, where GCC
 * would move the sum from register to register. */
#ifndef ADD_PRODUCT_REAL
#define ADD_PRODUCT_REAL(sum, a, b) ((sum) = mul_add_real(a, b, sum))
#endif

/* `sum += mul_pairs_16(a, b)`, likewise. */
#ifndef ADD_PAIRS_16
#define ADD_PAIRS_16(sum, a, b) ((sum) = add_32(sum, mul_pairs_16(a, b)))
#endif

/* For one element across a vector of 32 bytes. A form that has these defines VECTOR_SPREADS. */
#ifdef VECTOR_SPREADS
/* The 32 bytes from a constant even offset into consecutive vectors. Shuffles beat an unaligned
 * load, which would wait for the stores before it to retire. */
VECTOR_TEMPLATE vec window(const vec *vectors, int byte);
VECTOR_TEMPLATE vec pick_32(vec lanes, vec indices);
VECTOR_TEMPLATE vec merge_halves(vec low, vec high);
VECTOR_TEMPLATE vec with_first_32(vec lanes, vec first);
VECTOR_TEMPLATE vec swap_pairs_16(vec);
#endif

/* A form may define this, to keep a sum in its order. GCC would multiply first, and spill. */
#ifndef VECTOR_SETTLE
#define VECTOR_SETTLE(v) ((void)0)
#endif

#endif
