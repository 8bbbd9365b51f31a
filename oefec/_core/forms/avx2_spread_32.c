#include "forms/forms.h"
#ifdef OEF_BUILDS_AVX2
#include "simd/avx2.h"
#define SELECT oef_select_avx2_spread_32
#include "field/lanes/spread_32.inc"
#endif
