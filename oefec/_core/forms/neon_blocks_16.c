#include "forms/forms.h"
#ifdef OEF_BUILDS_NEON
#include "simd/neon.h"
#define SELECT oef_select_neon_blocks_16
#include "field/lanes/packed_16.inc"
#include "field/lanes/packed_rows.inc"
#include "field/lanes/blocks.inc"
#endif
