/* Points as bytes. Mirrors oefec.codecs.sec1. `size` is the number of bytes that p^m - 1 takes. */
#ifndef OEF_SEC1_H
#define OEF_SEC1_H

#include "group/group.h"

#define OEF_MAX_ENCODED (1 + 2 * 8 * OEF_MAX_WORDS)

/* P is not projective. Returns the number of bytes that it wrote, at most 1 + 2 size. */
size_t oef_encode_point(const oef_curve *, uint8_t *bytes, const oef_point *P, size_t size,
                        bool compressed);
/* From any bytes at all; false if they are not the encoding of a point of this curve. */
bool oef_decode_point(const oef_curve *, oef_point *r, const uint8_t *bytes, size_t length, size_t size);

#endif
