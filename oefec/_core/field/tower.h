/* A tower stores and computes as its flat field does, and takes and gives coefficients in a basis
 * of its own. That basis starts with 1, so a constant is the same in both. */
#ifndef OEF_TOWER_H
#define OEF_TOWER_H

#include "field/field.h"

/* Turns a field that is not yet in use into a tower. `flat` is another that was made with the same
 * arguments, and `prime` is GF(p); both must outlive it. There are two matrices of `degree` rows,
 * each row given as coefficients: the tower's basis in the flat one, and then the reverse. */
oef_status oef_make_tower(oef_field *, const oef_field *flat, const oef_field *prime,
                          const uint64_t *matrices);

#endif
