/* The laws for a kernel that inlines nothing. */
#include "field/laws/laws.h"

OEF_DEFINE_LAWS(, oef_generic_laws, , E->field->add, E->field->sub, E->field->words, NULL, NULL, NULL)

void oef_point_copy(const oef_curve *E, oef_point *r, const oef_point *P, int coordinates) {
    if (r == P) return;
    r->kind = P->kind, r->has_cache = false;
    if (P->kind == OEF_INFINITY) return;
    const int count = P->kind == OEF_AFFINE ? 2 : coordinates;
    oef_copy_words(r->elements, P->elements, count * E->field->words);
}
