/* The points above all the x of an array. */
#ifndef OEF_LIFTING_H
#define OEF_LIFTING_H

#include "group/packed.h"

/* Writes the packed point that oef_curve_lift gives for each x, or else infinity. `prime` is as
 * oef_root_finder_init takes it. */
oef_status oef_lift_array(const oef_curve *, const oef_field *prime, oef_word *points,
                          const oef_word *abscissas, size_t count);

/* Puts infinity in place of each point unless the last coefficient of its y lies in [1, most]. p is odd
 * and has one word. */
void oef_keep_low_ordinates(const oef_curve *, oef_word *points, size_t count, uint64_t most);

#endif
