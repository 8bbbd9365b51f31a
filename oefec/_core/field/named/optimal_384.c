/* OEFs whose p has three words. */
#include "field/named/named.h"

#define N 3
#define NAME "oef-384"
#define DEGREES(X) X(1) X(2)
#define KERNELS oef_optimal_384

#include "field/named/optimal_limbs.inc"
