/* The method of Gallant, Lambert and Vanstone: a scalar is split by a reduced lattice basis, and the
 * width-w NAFs of its parts share their doublings. Mirrors oefec.integers.lattices and
 * oefec.methods.glv. The entries are a row of odd multiples for each part, one row after another. */
#ifndef OEF_GLV_H
#define OEF_GLV_H

#include "recode/recode.h"

#define OEF_MOST_PARTS 4

/* Numbers are in two's complement, and all arithmetic on parts is modulo 2^(64 part_limbs). That is
 * exact, since a part is known to be below 2^part_bits in size, with part_bits < 64 part_limbs. */
typedef struct {
    size_t part_bits;
    size_t unsplit_bits; /* a scalar no longer than this, which is at least part_bits, stays whole */
    size_t part_limbs;
    size_t point; /* the words of a fraction below its binary point; no scalar has more */
    const uint64_t *fractions; /* the coordinates of (1, 0, ...), of point + part_limbs words each */
    const uint64_t *basis;     /* vector after vector, of part_limbs words for each coordinate */
} oef_lattice;

typedef struct {
    oef_recoder base;
    int width, parts;
    /* For any point, and for one of the subgroup. `recode` takes the second if its flag is set. */
    oef_lattice lattices[2];
} oef_glv_recoder;

/* The caller sets the lattices. */
void oef_glv_recoder_init(oef_glv_recoder *, int width, int parts);

#endif
