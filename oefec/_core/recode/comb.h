/* Lim and Lee's comb over base-phi digits. Mirrors oefec.integers.recoding.comb.
 *
 * The entries are the sums of the non-empty subsets of each group of conjugates, group after group,
 * and in each in the order of the subsets as numbers. */
#ifndef OEF_COMB_H
#define OEF_COMB_H

#include "recode/recode.h"

#define OEF_MAX_GROUP 15
#define OEF_MAX_GREEDY_GROUPS 8

#define OEF_COMB_RECODINGS(X)       \
    X(OEF_GREEDY, "greedy")         \
    X(OEF_COMPLEMENT, "complement") \
    X(OEF_PLAIN, "plain")
typedef enum { OEF_COMB_RECODINGS(OEF_AS_CONSTANT) } oef_comb_recoding;
extern const oef_name oef_comb_recodings[];

typedef struct {
    oef_recoder base;
    oef_ring ring;
    oef_trace trace;
    oef_comb_recoding recoding;
    const uint8_t *sizes; /* of the groups: each from 1 to OEF_MAX_GROUP, and m in all */
    int groups;
} oef_comb_recoder;

void oef_comb_recoder_init(oef_comb_recoder *, const oef_ring *, oef_trace, oef_comb_recoding,
                           const uint8_t *sizes, int groups);

/* For each column from the lowest, the subset of each group, negated if it is subtracted. They add
 * up to the digits less `dropped`. */
typedef struct {
    int16_t *subsets;
    int columns;
    oef_i128 dropped;
} oef_comb;

/* The recoding "greedy", which has a file of its own. */
void oef_greedy_comb(const oef_comb_recoder *, oef_comb *, const oef_i128 *digits);

#endif
