/* The Python face of the kernels. The .pxi files here convert values, own memory and release the
 * GIL, and do no arithmetic; _native.pyx includes them all. timing.h has the loops that they time.
 *
 * They check every length, index and range before C sees it, and C trusts them. They see a field
 * only as its table. They list no name that C knows: each such list is read from its C table. Of
 * oefec they import only counting, _progress, fields.bits and fields.element. */
#ifndef OEF_BINDINGS_H
#define OEF_BINDINGS_H

#include "group/group.h"

/* Cython has no arrays of variable length. So a value on its way in or out of a kernel waits in
 * room for the longest field: OEF_MAX_WORDS words for an element, and this for an affine point. */
typedef union {
    oef_point point;
    char bytes[sizeof(oef_point) + 2 * OEF_MAX_WORDS * sizeof(oef_word)];
} oef_affine_room;

#endif
