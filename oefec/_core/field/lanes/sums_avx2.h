#ifndef OEF_SUMS_AVX2_H
#define OEF_SUMS_AVX2_H

#include "simd/avx2.h"

/* Sums of products in lanes of twice the width. `wrapped` is the sum modulo the lane; a wide
 * kernel also sums the products' upper halves in `upper`, from which the rest is recovered. */
typedef struct {
    vec wrapped, upper;
} accumulator;

/* The sums for the even and for the odd lanes of one output vector. */
typedef struct {
    accumulator even, odd;
} sums;

#endif
