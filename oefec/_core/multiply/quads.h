/* One multiplication in Edwards coordinates, with X, Y, Z and T side by side in the lanes. */
#ifndef OEF_QUADS_H
#define OEF_QUADS_H

#include "recode/recode.h"

#define OEF_TERMS_ON_STACK 512

/* Takes P from register 0, and leaves k P in the first register behind the recoder's own, as the
 * machine's law would. `trace_zero` is as for oef_multiply. Returns false, with the recoder's
 * registers as they were, if the field has no quads, the law or the recoder is another kind, the
 * work is long, or a sum was exceptional. */
bool oef_multiply_in_quads(const oef_recoder *, oef_machine *, oef_scalar k, bool *trace_zero);

#endif
