/* The coordinate systems that the kernel has. Each is an oef_coordinates of group/group.h, defined in
 * a file of this folder and named on one line of list.c. No other code tells them apart.
 *
 * A system's sum and doublings take operands at infinity, affine ones and its own projective ones,
 * in any mix. They are right for equal and opposite points and for those of order 2, and they set
 * the result's `kind`, and its `has_cache` if the system has a cache. */
#ifndef OEF_COORDINATES_H
#define OEF_COORDINATES_H

#include "group/group.h"

extern const oef_coordinates *const oef_coordinate_systems[]; /* NULL ends it */

/* Fills in the law that has these names. Returns NULL, or why the curve has no such law. */
const char *oef_find_law(oef_law *, const oef_curve *, const char *coordinates,
                         const char *doubling, oef_map_method frobenius);

#endif
