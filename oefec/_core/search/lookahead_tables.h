/* The tables of recode/lookahead.h, for a window table of at most OEF_LOOKAHEAD_DEGREE coefficients. */
#ifndef OEF_LOOKAHEAD_TABLES_H
#define OEF_LOOKAHEAD_TABLES_H

#include "recode/lookahead.h"
#include "search/columns.h"

/* `registers` has that of each entry. Call oef_lookahead_tables_free afterwards, also on
 * failure. */
oef_status oef_lookahead_tables_init(oef_lookahead_tables *, const oef_columns *,
                                     const uint32_t *registers);
void oef_lookahead_tables_free(oef_lookahead_tables *);

#endif
