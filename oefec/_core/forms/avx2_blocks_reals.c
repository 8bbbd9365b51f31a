#include "forms/forms.h"
#ifdef OEF_BUILDS_AVX2
#include "simd/avx2.h"
#define SELECT oef_select_avx2_blocks_reals
#include "field/lanes/reals.inc"
#include "field/lanes/blocks.inc"
#endif
