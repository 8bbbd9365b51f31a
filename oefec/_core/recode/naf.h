/* The width-w NAF. Entry i is (2i + 1) P. */
#ifndef OEF_NAF_H
#define OEF_NAF_H

#include "recode/recode.h"

typedef struct {
    oef_recoder base;
    int width;
} oef_naf_recoder;

void oef_naf_recoder_init(oef_naf_recoder *, int width);

/* The non-zero digits of the width-w NAF of |k|, among k.bits + 1 zeros, least significant first. */
void oef_naf(int16_t *digits, oef_scalar k, int width);

/* For any recoder of odd digits that lie at least `width` apart. The first clears k.bits + 1 digits
 * behind the room for the terms, and the second lists the terms of those digits. */
int16_t *oef_naf_digits(const oef_naf_recoder *, oef_term *terms, oef_scalar k);
size_t oef_naf_terms(const oef_naf_recoder *, oef_term *terms, const int16_t *digits, oef_scalar k);

#endif
