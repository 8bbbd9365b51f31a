/* OEFs whose p has two words. */
#include "field/named/named.h"

#define N 2
#define NAME "oef-256"
#define DEGREES(X) X(1) X(2)
#define KERNELS oef_optimal_256

#include "field/named/optimal_limbs.inc"
