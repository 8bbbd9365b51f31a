/* The vector interface in the compiler's own vector arithmetic, for any CPU. */
#ifndef OEF_PORTABLE_H
#define OEF_PORTABLE_H

#define VECTOR_NAME "portable"
#define REGISTER_BYTES 16
#define VECTOR
#include "simd/vector.h"

#define LESSER(type) \
    (AS(type, b) ^ ((AS(type, a) ^ AS(type, b)) & (type)(AS(type, a) < AS(type, b))))
#define LOWER(type, v, bits) (AS(type, v) << bits >> bits)
#define UPPER(type, v, bits) (AS(type, v) >> bits)

OPERATION(min_16, (vec a, vec b), LESSER(lanes_16))
OPERATION(min_32, (vec a, vec b), LESSER(lanes_32))
OPERATION(merge_16, (vec even, vec odd), LOWER(lanes_32, even, 16) | UPPER(lanes_32, odd, 16) << 16)
OPERATION(merge_32, (vec even, vec odd), LOWER(lanes_64, even, 32) | UPPER(lanes_64, odd, 32) << 32)
OPERATION(odd_32, (vec a), UPPER(lanes_64, a, 32) | UPPER(lanes_64, a, 32) << 32)
OPERATION(mul_even_32, (vec a, vec b), LOWER(lanes_64, a, 32) * LOWER(lanes_64, b, 32))
OPERATION(mul_high_16, (vec a, vec b),
          LOWER(lanes_32, a, 16) * LOWER(lanes_32, b, 16) >> 16 |
          UPPER(lanes_32, a, 16) * UPPER(lanes_32, b, 16) >> 16 << 16)
OPERATION(mul_pairs_16, (vec a, vec b),
          ((signed_32)(AS(lanes_32, a) << 16) >> 16) * ((signed_32)(AS(lanes_32, b) << 16) >> 16) +
          UPPER(signed_32, a, 16) * UPPER(signed_32, b, 16))
OPERATION(mul_add_real, (vec a, vec b, vec c), AS(reals, a) * AS(reals, b) + AS(reals, c))

#endif
