/* The choice of a field's family and kernel. It is made once, when the field is made, from its shape
 * and an instruction set, and never from its name.
 *
 * families.c lists the families, and instruction_sets.c the instruction sets. Each other file here
 * defines an oef_instruction_set of field/field.h. It does so on every architecture, so that the
 * name is known everywhere, and `is_present` says whether this CPU can run it. Outside the
 * families' own folders, only this one and forms/ include their headers. */
#ifndef OEF_DISPATCH_H
#define OEF_DISPATCH_H

#include "field/field.h"

/* The best come first, and NULL ends the list. "portable" is always present, so one that comes
 * after it is taken only by name. */
extern const oef_instruction_set *const oef_instruction_sets[];

/* The family that takes this shape, or NULL. p has `limbs` words. */
const oef_family *oef_family_for(bool is_binary, int limbs, int degree);

/* That of GF(2^n) in a normal basis, for every n that has a family. Its tail is followed, on as many
 * words again, by the bits of the element whose conjugates are the basis. */
extern const oef_family oef_normal_family;

#endif
