/* OEFs whose p has one word, and whose sums of products take two. */
#include "field/named/named.h"

typedef oef_u128 sum;
#define NAME "oef-128"
#define DEGREES(X) X(2) X(3) X(4) X(5) X(6) X(7)
#define KERNELS oef_optimal_128

#include "field/named/optimal_word.inc"
