#include "forms/forms.h"
#ifdef OEF_BUILDS_AVX512
#define VECTOR_HAS_52
#include "simd/avx512.h"
#define SELECT oef_select_ifma_blocks_16
#include "field/lanes/packed_16.inc"
#include "field/lanes/packed_rows.inc"
#include "field/lanes/blocks.inc"
#endif
