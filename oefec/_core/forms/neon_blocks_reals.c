#include "forms/forms.h"
#ifdef OEF_BUILDS_NEON
#include "simd/neon.h"
#define SELECT oef_select_neon_blocks_reals
#include "field/lanes/reals.inc"
#include "field/lanes/blocks.inc"
#endif
