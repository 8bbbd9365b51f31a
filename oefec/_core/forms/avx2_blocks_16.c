#include "forms/forms.h"
#ifdef OEF_BUILDS_AVX2
#include "simd/avx2.h"
#define SELECT oef_select_avx2_blocks_16
#include "field/lanes/packed_16.inc"
#include "field/lanes/packed_rows.inc"
#include "field/lanes/blocks.inc"
#endif
