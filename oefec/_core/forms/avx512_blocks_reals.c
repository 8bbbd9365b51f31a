#include "forms/forms.h"
#ifdef OEF_BUILDS_AVX512
#include "simd/avx512.h"
#define SELECT oef_select_avx512_blocks_reals
#include "field/lanes/reals.inc"
#include "field/lanes/blocks.inc"
#endif
