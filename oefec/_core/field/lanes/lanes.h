/* The vector kernels of the word family, for p < 2^32. They store elements as word/word.h says, in
 * lanes of 16 or 32 bits that are padded to whole vectors.
 *
 * A single product spreads one element over the lanes. A block puts a different element in each
 * lane, and so needs no shuffle. avx2.inc is the body of both kernels, and states their bounds. */
#ifndef OEF_LANES_H
#define OEF_LANES_H

#include "field/word/word.h"

#ifdef __x86_64__
/* They need AVX2, and p < 2^16 or p < 2^32. */
oef_selector oef_select_avx2_16, oef_select_avx2_32;
#endif

#endif
