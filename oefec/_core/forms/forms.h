/* The lane kernels of field/lanes/, built for each form of the vector interface. Each file here
 * names a form and a kernel, and defines one selector. It is empty where the build lacks that form.
 *
 * Products of whole words are quicker in scalar registers than in vectors of 16 bytes, and so are
 * packed ones in plain C. AVX-512 takes AVX2's single products, as an element seldom fills it. */
#ifndef OEF_FORMS_H
#define OEF_FORMS_H

#include "field/lanes/lanes.h"
#include "simd/simd.h"

oef_selector oef_select_avx2_spread_16, oef_select_avx2_spread_32, oef_select_avx2_blocks_16,
    oef_select_avx2_blocks_32, oef_select_avx2_blocks_reals, oef_select_avx2_blocks_64;
oef_selector oef_select_avx512_blocks_16, oef_select_avx512_blocks_32,
    oef_select_avx512_blocks_reals, oef_select_avx512_blocks_64;
oef_selector oef_select_ifma_blocks_16, oef_select_ifma_blocks_64;
oef_selector oef_select_neon_spread_16, oef_select_neon_spread_32, oef_select_neon_blocks_16,
    oef_select_neon_blocks_32, oef_select_neon_blocks_reals;
oef_selector oef_select_portable_blocks_reals;

#endif
