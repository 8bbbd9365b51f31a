#include "forms/forms.h"
#ifdef OEF_BUILDS_AVX512
#define VECTOR_HAS_52
#include "simd/avx512.h"
#define SELECT oef_select_ifma_blocks_64
#include "field/lanes/words.inc"
#include "field/lanes/blocks.inc"
#endif
