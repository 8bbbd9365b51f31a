/* The binary method, from left to right. Its one entry is P. */
#ifndef OEF_RECODE_BINARY_H
#define OEF_RECODE_BINARY_H

#include "recode/recode.h"

void oef_binary_recoder_init(oef_recoder *);

#endif
