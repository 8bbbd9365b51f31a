/* OEFs whose sums of products fit one word: half of the degrees, so that they build in parallel. */
#include "field/named/named.h"

typedef uint64_t sum;
#define NAME "oef-64"
#define DEGREES(X) X(5) X(6) X(7) X(10)
#define BARE_DEGREES(X) X(17)
#define KERNELS oef_optimal_64_low

#include "field/named/optimal_word.inc"
