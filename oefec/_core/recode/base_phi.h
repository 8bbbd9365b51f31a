/* The five methods of Lee, Chee, Hwang and Ryou. Mirrors oefec.methods.base_phi.
 *
 * Their tables depend on the digits, or their loops are nested, so they write whole programs. */
#ifndef OEF_BASE_PHI_H
#define OEF_BASE_PHI_H

#include "recode/recode.h"
#include "recode/remainder.h"

#define OEF_BASE_PHI_METHODS(X)     \
    X(OEF_MUELLER, "mueller")       \
    X(OEF_CHEON, "cheon")           \
    X(OEF_MBB, "mbb")               \
    X(OEF_PROPOSAL_1, "proposal-1") \
    X(OEF_PROPOSAL_2, "proposal-2")
typedef enum { OEF_BASE_PHI_METHODS(OEF_AS_CONSTANT) } oef_base_phi_method;
extern const oef_name oef_base_phi_methods[];

/* The caller sets all but `base`. */
typedef struct {
    oef_recoder base;
    oef_base_phi_method method; /* the first two need q < 2^31 */
    int width;                  /* of a proposal's window */
    bool wraps;                 /* whether Proposal 1 shifts m digits up, or takes remainders */
    oef_ring ring;
    oef_modulus moduli[2]; /* for any point, and for one of trace zero */
    oef_trace trace;
} oef_base_phi_recoder;

/* Returns the number of registers that its programs use. */
uint32_t oef_base_phi_recoder_init(oef_base_phi_recoder *);

#endif
