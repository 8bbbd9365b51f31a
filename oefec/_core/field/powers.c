#include "field/powers.h"

const oef_name oef_power_algorithms[] = {OEF_POWER_ALGORITHMS(OEF_AS_NAME){NULL, 0}};

/* The product of bases[i]^(part i), with one squaring a bit for them all. */
static void simultaneous(const oef_field *F, oef_word *r, const oef_word *bases, int count,
                         const oef_exponent *e) {
    oef_copy(F, r, F->one);
    for (size_t bit = e->bits; bit--;) {
        F->square(F, r, r);
        for (int i = 0; i < count; i++)
            if (oef_bit(e->words + i * F->prime.limbs, bit)) F->mul(F, r, r, bases + i * F->words);
    }
}

/* Line 2 of Algorithm 6: the product of the even conjugates, and of the odd ones. */
static void conjugates_by_parity(const oef_field *F, oef_word *even, oef_word *odd) {
    OEF_ELEMENT(F) conjugate;
    oef_frobenius(F, odd, even, 1);
    oef_copy(F, conjugate, odd);
    for (int i = 2; i < F->degree - 1; i++) {
        oef_frobenius(F, conjugate, conjugate, 1);
        if (i % 2) F->mul(F, odd, odd, conjugate);
    }
    oef_frobenius(F, conjugate, odd, 1);
    F->mul(F, even, even, conjugate);
}

void oef_power(const oef_field *F, oef_word *r, const oef_word *a, const oef_exponent *e) {
    if (e->algorithm == OEF_BINARY) {
        oef_pow(F, r, a, e->words, e->bits);
        return;
    }
    const int count = e->parts < F->degree ? e->parts : F->degree;
    OEF_ELEMENT(F) bases[count]; /* at most 40 kB */
    oef_copy(F, bases[0], a);
    if (e->algorithm != OEF_BY_FROBENIUS_FIXED)
        for (int i = 1; i < count; i++) oef_frobenius(F, bases[i], bases[i - 1], 1);
    else if (F->degree > 1)
        conjugates_by_parity(F, bases[0], bases[1]);
    simultaneous(F, r, (const oef_word *)bases, count, e);
}
