#include "forms/forms.h"
#include "simd/portable.h"
#define SELECT oef_select_portable_blocks_reals
#include "field/lanes/reals.inc"
#include "field/lanes/blocks.inc"
