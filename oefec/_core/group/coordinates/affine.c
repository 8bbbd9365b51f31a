/* Affine coordinates, on any curve, with each way to take a run of doublings in them. */
#include "group/coordinates/coordinates.h"
#include "group/direct_doubling.h"

#define DOUBLING(name) \
    static void name(const oef_curve *E, oef_point *r, const oef_point *P, uint32_t k)

DOUBLING(repeated) {
    for (oef_affine_copy(E, r, P); k && r->kind != OEF_INFINITY; k--) oef_affine_add(E, r, r, r);
}

/* A doubling that is left over is a plain one. */
static void in_pairs(const oef_curve *E, oef_point *r, const oef_point *P, uint32_t k,
                     void (*quadruple)(const oef_curve *, oef_point *)) {
    for (oef_affine_copy(E, r, P); k > 1 && r->kind != OEF_INFINITY; k -= 2) quadruple(E, r);
    repeated(E, r, r, k);
}

static void at_once(const oef_curve *E, oef_point *r, const oef_point *P, uint32_t k,
                    void (*multiply)(const oef_curve *, oef_point *, uint32_t)) {
    oef_affine_copy(E, r, P);
    if (r->kind != OEF_INFINITY) multiply(E, r, k);
}

DOUBLING(mueller) { in_pairs(E, r, P, k, oef_mueller); }
DOUBLING(algorithm_a) { in_pairs(E, r, P, k, oef_algorithm_a); }
DOUBLING(algorithm_b) { k == 1 ? repeated(E, r, P, k) : at_once(E, r, P, k, oef_algorithm_b); }
DOUBLING(adachi_hirata) { (k == 2 ? algorithm_a : algorithm_b)(E, r, P, k); }
DOUBLING(sakai_sakurai_always) { at_once(E, r, P, k, oef_sakai_sakurai); }
DOUBLING(sakai_sakurai) { (k == 1 ? repeated : sakai_sakurai_always)(E, r, P, k); }

static const oef_doubling doublings[] = {
    {"repeated", repeated, NULL},
    {"mueller", mueller, oef_unless_short},
    {"algorithm-a", algorithm_a, oef_unless_short},
    {"algorithm-b", algorithm_b, oef_unless_short},
    {"adachi-hirata", adachi_hirata, oef_unless_short},
    {"sakai-sakurai", sakai_sakurai, oef_unless_short},
    {"sakai-sakurai-always", sakai_sakurai_always, oef_unless_short},
    {NULL, NULL, NULL},
};

const oef_coordinates oef_affine_coordinates = {
    .name = "affine",
    .coordinates = 2,
    .add = oef_affine_add,
    .doublings = doublings,
};
