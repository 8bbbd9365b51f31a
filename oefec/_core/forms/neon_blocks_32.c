#include "forms/forms.h"
#ifdef OEF_BUILDS_NEON
#include "simd/neon.h"
#define SELECT oef_select_neon_blocks_32
#include "field/lanes/packed_32.inc"
#include "field/lanes/packed_rows.inc"
#include "field/lanes/blocks.inc"
#endif
