#include "group/law.h"

#define COLD __attribute__((noinline))

const oef_name oef_roles[] = {OEF_ROLES(OEF_AS_NAME){NULL, 0}};

static inline bool has(const oef_law *law, oef_role role) { return law->system->roles[role].run; }

static inline bool run(const oef_curve *E, const oef_law *law, oef_role role, oef_word *r,
                       const oef_word *P, const oef_word *Q) {
    const oef_formula *formula = law->system->roles + role;
    return formula->run(E->field, formula, r, P, Q);
}

/* For a role that makes a point. */
static inline bool make(const oef_curve *E, const oef_law *law, oef_role role, oef_point *r,
                        const oef_word *P, const oef_word *Q) {
    if (!run(E, law, role, r->elements, P, Q)) return false;
    r->kind = law->system->makes_projective ? OEF_PROJECTIVE : OEF_AFFINE, r->on_model = false;
    return true;
}

static inline bool is_addend(const oef_law *law, const oef_point *P) {
    if (law->system->has_own_model) return P->kind == OEF_PROJECTIVE && P->on_model;
    return P->kind == OEF_AFFINE;
}

/* A finite P as the formulas take it, perhaps written to `room`. NULL if it has no such form. */
static inline const oef_point *as_general(const oef_curve *E, const oef_law *law, oef_point *room,
                                          const oef_point *P) {
    if (oef_is_general(P) || !law->system->makes_projective) return P;
    const oef_role role = is_addend(law, P) ? OEF_ROLE_WIDEN : OEF_ROLE_LIFT;
    return make(E, law, role, room, P->elements, NULL) ? room : NULL;
}

void oef_point_copy(const oef_curve *E, const oef_law *law, oef_point *r, const oef_point *P) {
    if (r == P || (r->kind = P->kind) == OEF_INFINITY) return;
    const int count = oef_is_general(P) ? law->system->coordinates : 2;
    r->on_model = P->kind == OEF_PROJECTIVE && P->on_model;
    oef_copy_words(r->elements, P->elements, count * E->field->words);
}

void oef_point_enter(const oef_curve *E, const oef_law *law, oef_point *r, const oef_point *P) {
    const bool stays = law->system->affine_tables && !law->system->has_own_model;
    if (stays || P->kind == OEF_INFINITY || as_general(E, law, r, P) != r) oef_affine_copy(E, r, P);
}

static bool are_equal(const oef_curve *E, const oef_law *law, const oef_point *P,
                      const oef_point *Q) {
    OEF_POINT(E->field, difference, 2);
    run(E, law, OEF_ROLE_COMPARE, difference->elements, P->elements, Q->elements);
    return oef_words_are_zero(difference->elements, 2 * E->field->words);
}

COLD static void add_by_affine_law(const oef_curve *E, const oef_law *law, oef_point *r,
                                   const oef_point *P, const oef_point *Q) {
    OEF_POINT(E->field, first, 2);
    OEF_POINT(E->field, second, 2);
    oef_point_normalise(E, law, first, P);
    oef_point_normalise(E, law, second, Q);
    oef_affine_add(E, r, first, second);
}

/* Opposite points are common, as in a trace, and are told with no inversion. So are equal ones. */
COLD static void add_exceptional(const oef_curve *E, const oef_law *law, oef_point *r,
                                 const oef_point *P, const oef_point *Q) {
    OEF_POINT(E->field, left, law->system->coordinates);
    OEF_POINT(E->field, right, law->system->coordinates);
    const oef_point *first = as_general(E, law, left, P), *second = as_general(E, law, right, Q);
    if (first && second && law->system->makes_projective) {
        if (are_equal(E, law, first, second)) {
            oef_point_double(E, law, r, Q, 1);
            return;
        }
        if (make(E, law, OEF_ROLE_NEGATE, right, second->elements, NULL) &&
            are_equal(E, law, first, right)) {
            r->kind = OEF_INFINITY;
            return;
        }
    }
    add_by_affine_law(E, law, r, P, Q);
}

/* Of finite points, in any mix of forms. */
COLD static bool add_any(const oef_curve *E, const oef_law *law, oef_point *r, const oef_point *P,
                         const oef_point *Q) {
    if (is_addend(law, P) && !is_addend(law, Q)) return add_any(E, law, r, Q, P);
    if (is_addend(law, P) && has(law, OEF_ROLE_ADD_ADDENDS))
        return make(E, law, OEF_ROLE_ADD_ADDENDS, r, P->elements, Q->elements);
    OEF_POINT(E->field, left, law->system->coordinates);
    OEF_POINT(E->field, right, law->system->coordinates);
    if (!(P = as_general(E, law, left, P))) return false;
    if (is_addend(law, Q)) return make(E, law, OEF_ROLE_ADD_MIXED, r, P->elements, Q->elements);
    Q = as_general(E, law, right, Q);
    return Q && make(E, law, OEF_ROLE_ADD, r, P->elements, Q->elements);
}

void oef_point_add(const oef_curve *E, const oef_law *law, oef_point *r, const oef_point *P,
                   const oef_point *Q) {
    bool is_done = true;
    if (oef_is_general(P) && is_addend(law, Q))
        is_done = make(E, law, OEF_ROLE_ADD_MIXED, r, P->elements, Q->elements);
    else if (oef_is_general(P) && oef_is_general(Q))
        is_done = make(E, law, OEF_ROLE_ADD, r, P->elements, Q->elements);
    else if (P->kind == OEF_INFINITY || Q->kind == OEF_INFINITY)
        oef_point_copy(E, law, r, P->kind == OEF_INFINITY ? Q : P);
    else if (has(law, OEF_ROLE_ADD))
        is_done = add_any(E, law, r, P, Q);
    else
        oef_affine_add(E, r, P, Q);
    if (!is_done) add_exceptional(E, law, r, P, Q);
}

/* For a role that takes one general point, and a finite P of any form. */
COLD static bool make_from_any(const oef_curve *E, const oef_law *law, oef_role role, oef_point *r,
                               const oef_point *P) {
    OEF_POINT(E->field, room, law->system->coordinates);
    return has(law, role) && (P = as_general(E, law, room, P)) &&
           make(E, law, role, r, P->elements, NULL);
}

static inline void double_once(const oef_curve *E, const oef_law *law, oef_point *r,
                               const oef_point *P) {
    const bool is_done = oef_is_general(P) ? make(E, law, OEF_ROLE_DOUBLE, r, P->elements, NULL)
                         : is_addend(law, P) && has(law, OEF_ROLE_DOUBLE_ADDEND)
                             ? make(E, law, OEF_ROLE_DOUBLE_ADDEND, r, P->elements, NULL)
                             : make_from_any(E, law, OEF_ROLE_DOUBLE, r, P);
    if (!is_done) add_by_affine_law(E, law, r, P, P);
}

/* k is from 2 to the longest run. */
COLD static bool double_in_one_run(const oef_curve *E, const oef_law *law, oef_point *r,
                                   const oef_point *P, uint32_t k) {
    const uint32_t role = OEF_ROLE_TIMES_2 + k - 2;
    if (role < OEF_ROLE_COUNT && has(law, role)) return make_from_any(E, law, role, r, P);
    OEF_POINT(E->field, room, OEF_MAX_COORDINATES);
    oef_word *state = room->elements;
    if (!(P = as_general(E, law, room, P))) return false;
    bool is_defined = run(E, law, OEF_ROLE_START_RUN, state, P->elements, NULL);
    for (; is_defined && k > 2; k--) is_defined = run(E, law, OEF_ROLE_CONTINUE_RUN, state, state, NULL);
    return is_defined && make(E, law, OEF_ROLE_END_RUN, r, state, NULL);
}

void oef_point_double(const oef_curve *E, const oef_law *law, oef_point *r, const oef_point *P,
                      uint32_t k) {
    if (r == P && oef_is_general(P) && law->system->longest_run == 1) /* a main loop's case */
        while (k && run(E, law, OEF_ROLE_DOUBLE, r->elements, r->elements, NULL)) k--;
    for (uint32_t taken; k && P->kind != OEF_INFINITY; k -= taken, P = r) {
        taken = k < law->system->longest_run ? k : law->system->longest_run;
        if (taken < 2 || !double_in_one_run(E, law, r, P, taken))
            double_once(E, law, r, P), taken = 1;
    }
    r->kind = P->kind;
}

void oef_point_triple(const oef_curve *E, const oef_law *law, oef_point *r, const oef_point *P) {
    if (P->kind != OEF_INFINITY && make_from_any(E, law, OEF_ROLE_TRIPLE, r, P)) return;
    OEF_POINT(E->field, twice, law->system->coordinates);
    oef_point_double(E, law, twice, P, 1);
    oef_point_add(E, law, r, twice, P);
}

void oef_point_negate(const oef_curve *E, const oef_law *law, oef_point *r, const oef_point *P) {
    if (P->kind == OEF_PROJECTIVE && P->on_model) {
        run(E, law, OEF_ROLE_NEGATE_ADDEND, r->elements, P->elements, NULL);
        r->kind = OEF_PROJECTIVE, r->on_model = true;
    } else if (P->kind != OEF_PROJECTIVE || !make(E, law, OEF_ROLE_NEGATE, r, P->elements, NULL)) {
        oef_point_normalise(E, law, r, P);
        oef_conjugate_point(E, r, r, 0, true, OEF_BY_RULE);
    }
}

void oef_point_frobenius(const oef_curve *E, const oef_law *law, oef_point *r, const oef_point *P,
                         int power) {
    if (!power) {
        oef_point_copy(E, law, r, P);
        return;
    }
    if (P->kind == OEF_PROJECTIVE && !law->system->commutes) oef_point_normalise(E, law, r, P), P = r;
    if ((r->kind = P->kind) == OEF_INFINITY) return;
    const oef_field *F = E->field;
    const int count = oef_is_general(P) ? law->system->coordinates : 2;
    r->on_model = P->kind == OEF_PROJECTIVE && P->on_model;
    for (int i = 0; i < count * F->words; i += F->words)
        oef_frobenius_by(F, r->elements + i, P->elements + i, power * E->subfield_degree,
                         law->frobenius);
}

void oef_point_normalise(const oef_curve *E, const oef_law *law, oef_point *r, const oef_point *P) {
    if (P->kind != OEF_PROJECTIVE) {
        oef_affine_copy(E, r, P);
        return;
    }
    OEF_POINT(E->field, room, law->system->coordinates);
    OEF_ELEMENT(E->field) inverse;
    P = as_general(E, law, room, P); /* an addend on a model came from a general point */
    run(E, law, OEF_ROLE_DENOMINATOR, inverse, P->elements, NULL);
    oef_invert(E->field, inverse, inverse);
    run(E, law, OEF_ROLE_RESCALE, r->elements, P->elements, inverse);
    r->kind = OEF_AFFINE;
}

void oef_normalise_begin(const oef_curve *E, const oef_law *law, oef_word *denominator,
                         oef_point *P) {
    run(E, law, OEF_ROLE_DENOMINATOR, denominator, as_general(E, law, P, P)->elements, NULL);
}

void oef_normalise_finish(const oef_curve *E, const oef_law *law, oef_point *P,
                          const oef_word *inverse) {
    run(E, law, OEF_ROLE_RESCALE, P->elements, P->elements, inverse);
    P->kind = OEF_AFFINE;
}

void oef_addend_begin(const oef_curve *E, const oef_law *law, oef_word *denominator,
                      const oef_point *P) {
    run(E, law, law->system->has_own_model ? OEF_ROLE_MODEL_DENOMINATOR : OEF_ROLE_DENOMINATOR,
        denominator, P->elements, NULL);
}

void oef_addend_finish(const oef_curve *E, const oef_law *law, oef_point *r, const oef_point *P,
                       const oef_word *inverse) {
    const bool on_model = law->system->has_own_model;
    run(E, law, on_model ? OEF_ROLE_MODEL_RESCALE : OEF_ROLE_RESCALE, r->elements, P->elements,
        inverse);
    r->kind = on_model ? OEF_PROJECTIVE : OEF_AFFINE, r->on_model = on_model;
}
