#include "group/ladder.h"

#include "group/shorthand.h"

void oef_ladder(const oef_field *F, const oef_rungs *R, const oef_word *u, const oef_word *a24,
                const uint64_t *k, size_t bits) {
    OEF_ELEMENT(F) plus, minus, s, t;
    while (bits--) {
        const int doubled = oef_bit(k, bits), summed = !doubled;
        ADD(plus, R->x[doubled], R->z[doubled]);
        SUB(minus, R->x[doubled], R->z[doubled]);
        ADD(s, R->x[summed], R->z[summed]);
        SUB(t, R->x[summed], R->z[summed]);
        MUL2(s, s, minus, t, t, plus);
        MUL2(plus, plus, plus, minus, minus, minus);

        ADD(R->x[summed], s, t);
        SUB(s, s, t);
        SUB(t, plus, minus);
        MUL2(R->x[summed], R->x[summed], R->x[summed], s, s, s);
        MUL2(R->x[doubled], plus, minus, plus, a24, t);
        ADD(plus, plus, minus);
        MUL2(R->z[summed], s, u, R->z[doubled], t, plus);
    }
}
