/* The 2^w-ary method: the NAF in blocks of w digits from the top. Entry i is (i + 1) P. A block of
 * zeros has a run of doublings of its own, which a list of terms cannot say. */
#ifndef OEF_NAF_BLOCKS_H
#define OEF_NAF_BLOCKS_H

#include "recode/recode.h"

typedef struct {
    oef_recoder base;
    int width;
} oef_block_recoder;

void oef_block_recoder_init(oef_block_recoder *, int width);

#endif
