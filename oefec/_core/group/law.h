/* The group in a coordinate system, whose formulas were traced. Mirrors oefec.plans.reference.
 *
 * A formula has no exceptional cases of its own. Where one of its guards fails, the step is taken
 * here, at worst by the affine law. Operands are of any kind, and a result may be an operand. */
#ifndef OEF_LAW_H
#define OEF_LAW_H

#include "formula/formula.h"
#include "group/group.h"

/* oefec.formulas.coordinates.roles says what each computes, and Python reads this list. */
#define OEF_ROLES(X)                                                                              \
    X(OEF_ROLE_ADD, "add") X(OEF_ROLE_ADD_MIXED, "add_mixed")                                     \
    X(OEF_ROLE_ADD_ADDENDS, "add_addends") X(OEF_ROLE_COMPARE, "compare")                         \
    X(OEF_ROLE_DOUBLE, "double") X(OEF_ROLE_DOUBLE_ADDEND, "double_addend")                       \
    X(OEF_ROLE_TRIPLE, "triple")                                                                  \
    X(OEF_ROLE_NEGATE, "negate") X(OEF_ROLE_NEGATE_ADDEND, "negate_addend")                       \
    X(OEF_ROLE_WIDEN, "widen") X(OEF_ROLE_LIFT, "lift")                                           \
    X(OEF_ROLE_DENOMINATOR, "denominator") X(OEF_ROLE_RESCALE, "rescale")                         \
    X(OEF_ROLE_MODEL_DENOMINATOR, "model_denominator") X(OEF_ROLE_MODEL_RESCALE, "model_rescale") \
    X(OEF_ROLE_START_RUN, "start_run") X(OEF_ROLE_CONTINUE_RUN, "continue_run")                   \
    X(OEF_ROLE_END_RUN, "end_run")                                                                \
    X(OEF_ROLE_TIMES_2, "double_times(2)") X(OEF_ROLE_TIMES_3, "double_times(3)")                 \
    X(OEF_ROLE_TIMES_4, "double_times(4)") X(OEF_ROLE_TIMES_5, "double_times(5)")                 \
    X(OEF_ROLE_TIMES_6, "double_times(6)") X(OEF_ROLE_TIMES_7, "double_times(7)")                 \
    X(OEF_ROLE_TIMES_8, "double_times(8)")
typedef enum { OEF_ROLES(OEF_AS_CONSTANT) OEF_ROLE_COUNT } oef_role;
extern const oef_name oef_roles[];

/* All zeros but for `affine_tables` and `coordinates` is the affine law itself. */
typedef struct {
    int coordinates;        /* of a projective point; from 2 to OEF_MAX_COORDINATES */
    bool makes_projective;  /* false if its formulas give affine points */
    bool has_own_model;     /* its addends are on that model, and not the curve's affine points */
    bool affine_tables;     /* if not, batches invert nothing */
    bool commutes;          /* the Frobenius map acts on each coordinate */
    bool runs_in_quads;     /* it commutes, and is the one whose formulas field/blocks.h has */
    uint32_t longest_run;   /* of doublings that its formulas take at once */
    oef_formula roles[OEF_ROLE_COUNT]; /* `run` is NULL in those that it lacks */
} oef_system;

/* How a group adds, doubles and takes phi. Mirrors oefec.plans.law. */
typedef struct {
    const oef_system *system;
    oef_map_algorithm frobenius;
} oef_law;

void oef_point_copy(const oef_curve *, const oef_law *, oef_point *r, const oef_point *P);
/* An affine P in the form that the law starts from. r is not P. */
void oef_point_enter(const oef_curve *, const oef_law *, oef_point *r, const oef_point *P);
void oef_point_add(const oef_curve *, const oef_law *, oef_point *r, const oef_point *P,
                   const oef_point *Q);
/* r = 2^k P, for k >= 1. */
void oef_point_double(const oef_curve *, const oef_law *, oef_point *r, const oef_point *P,
                      uint32_t k);
void oef_point_triple(const oef_curve *, const oef_law *, oef_point *r, const oef_point *P);
void oef_point_negate(const oef_curve *, const oef_law *, oef_point *r, const oef_point *P);
/* The power is from 0 to below m / subfield_degree. */
void oef_point_frobenius(const oef_curve *, const oef_law *, oef_point *r, const oef_point *P,
                         int power);
/* The affine form of P. r needs room for only two elements. */
void oef_point_normalise(const oef_curve *, const oef_law *, oef_point *r, const oef_point *P);
/* The same in place, for a projective P, in two halves. Between them the caller inverts the
 * denominator, with others. */
void oef_normalise_begin(const oef_curve *, const oef_law *, oef_word *denominator, oef_point *P);
void oef_normalise_finish(const oef_curve *, const oef_law *, oef_point *P, const oef_word *inverse);

static inline bool oef_is_general(const oef_point *P) {
    return P->kind == OEF_PROJECTIVE && !P->on_model;
}

/* Making a general point an addend takes two halves, between which the caller inverts the
 * denominator, alone or with others. */
void oef_addend_begin(const oef_curve *, const oef_law *, oef_word *denominator, const oef_point *P);
void oef_addend_finish(const oef_curve *, const oef_law *, oef_point *r, const oef_point *P,
                       const oef_word *inverse);

#endif
