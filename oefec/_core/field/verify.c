/* The verify build: every call through a field's function table checks the contract of field.h,
 * on its operands and on its result. */
#include "field/field.h"

#ifdef OEF_VERIFY
static void check(const oef_field *F, const oef_word *a) { OEF_CHECK(F->family->is_reduced(F, a)); }

#define CHECKED(name)                                                                             \
    static void name(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b) {     \
        check(F, a), check(F, b);                                                                 \
        F->unchecked.name(F, r, a, b);                                                            \
        check(F, r);                                                                              \
    }
CHECKED(add) CHECKED(sub) CHECKED(mul)

static void square(const oef_field *F, oef_word *r, const oef_word *a) {
    check(F, a);
    F->unchecked.square(F, r, a);
    check(F, r);
}

static void mul_pair(const oef_field *F, oef_word *r0, const oef_word *a0, const oef_word *b0,
                     oef_word *r1, const oef_word *a1, const oef_word *b1) {
    OEF_CHECK(r0 != a1 && r0 != b1 && r0 != r1);
    check(F, a0), check(F, b0), check(F, a1), check(F, b1);
    F->unchecked.mul_pair(F, r0, a0, b0, r1, a1, b1);
    check(F, r0), check(F, r1);
}

static void frobenius(const oef_field *F, oef_word *r, const oef_word *a, int power) {
    OEF_CHECK(0 < power && power < F->degree);
    check(F, a);
    F->unchecked.frobenius(F, r, a, power);
    check(F, r);
}

bool oef_is_verify_build(void) { return true; }

void oef_add_checks(oef_field *F) {
#define WRAP(name) F->unchecked.name = F->name, F->name = name
    WRAP(add), WRAP(sub), WRAP(mul), WRAP(square), WRAP(mul_pair), WRAP(frobenius);
}

#else

bool oef_is_verify_build(void) { return false; }
void oef_add_checks(oef_field *F) { (void)F; }

#endif
