/* OEFs whose sums of products fit one word: the degrees that optimal_64_low.c lacks. */
#include "field/named/named.h"

typedef uint64_t sum;
#define NAME "oef-64"
#define DEGREES(X) X(11) X(12) X(13)
#define KERNELS oef_optimal_64_high

#include "field/named/optimal_word.inc"
