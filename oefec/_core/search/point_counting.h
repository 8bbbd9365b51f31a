/* The quick case of oefec.curves.point_counting: one point that leaves one trace. */
#ifndef OEF_POINT_COUNTING_H
#define OEF_POINT_COUNTING_H

#include "group/group.h"

/* The number of t with |t| <= bound and (q + 1 - t) P = 0, or 2 if there may be more than one.
 * *trace is the last of them. P is affine, and the bound is below 2^34. -1 if out of memory. */
int oef_fitting_traces(const oef_curve *, const oef_point *P, uint64_t q, uint64_t bound,
                       int64_t *trace);

#endif
