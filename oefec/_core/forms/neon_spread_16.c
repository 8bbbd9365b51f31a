#include "forms/forms.h"
#ifdef OEF_BUILDS_NEON
#include "simd/neon.h"
#define SELECT oef_select_neon_spread_16
#include "field/lanes/spread_16.inc"
#endif
