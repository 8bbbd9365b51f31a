/* The walks of oefec.theory.rho, which explains them. The keys differ from those of the reference,
 * since these come from the words as they are stored; the logarithm is the same. */
#include "search/search.h"

#include "group/sums.h"

/* Words go in pairs, each into a product of its own whose high half is folded in. */
OEF_TEMPLATE uint64_t key_of(const oef_word *a, int words) {
    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t key = 0, salt = UINT64_C(0x243f6a8885a308d3);
    for (int i = 0; i < words; i += 2, salt += golden) {
        const oef_u128 product = (oef_u128)(a[i] ^ salt) * (i + 1 < words ? a[i + 1] ^ golden : golden);
        key += (uint64_t)product ^ (uint64_t)(product >> 64);
    }
    return key;
}

static inline void conjugate(const oef_curve *E, oef_word *r, const oef_word *a, int power) {
    if (E->field->signed_frobenius)
        E->field->signed_frobenius(E->field, r, a, power * E->subfield_degree, false);
    else
        oef_frobenius(E->field, r, a, power * E->subfield_degree);
}

/* The key of the class of X. The class's representative is phi^power X or its opposite, and *turn is
 * 2 power or 2 power + 1. Each choice is a coin's toss, so none is left to a branch. */
OEF_TEMPLATE uint64_t classify(const oef_walks *walks, const oef_word *X, size_t *turn, int words) {
    const oef_curve *E = walks->curve;
    uint64_t key = key_of(X, words), power = 0;
    *turn = 0;
    if (oef_is_infinity(E, X)) return key;
    _Alignas(32) oef_word x[OEF_MAX_WORDS], y[OEF_MAX_WORDS], opposite[OEF_MAX_WORDS];
    for (int i = 1; i < walks->conjugates; i++) {
        conjugate(E, x, X, i);
        const uint64_t other = key_of(x, words), is_less = -(uint64_t)(other < key);
        key ^= (key ^ other) & is_less, power ^= (power ^ (uint64_t)i) & is_less;
    }
    const oef_word *ordinate = X + words;
    if (walks->conjugates > 1) conjugate(E, y, ordinate, (int)power), ordinate = y;
    if (E->is_short)
        oef_neg(E->field, opposite, ordinate);
    else
        oef_conjugate_any(E, x, opposite, X, X + words, (int)power, true, OEF_BY_RULE);
    *turn = 2 * power + (key_of(opposite, words) < key_of(ordinate, words));
    return key;
}

oef_status oef_walk(const oef_walks *walks, oef_landmark *landmarks, size_t *found) {
    const int words = walks->curve->field->words;
    const size_t size = 2 * (size_t)words;
    const uint64_t n = walks->order;
    oef_sums sums;
    const oef_status status = oef_sums_init(&sums, walks->curve);
    *found = 0;
    for (int round = 0; !status && round < OEF_WALK_ROUNDS; round++) {
        for (size_t i = 0; i < walks->count; i++) {
            oef_walker *w = walks->walkers + i;
            oef_word *X = walks->points + i * size;
            size_t turn;
            const uint64_t key =
                words == 4 ? classify(walks, X, &turn, 4) : classify(walks, X, &turn, words);
            if (!(key & walks->rarity)) landmarks[(*found)++] = (oef_landmark){key, w->a, w->b};
            if (!round)
                w->first = w->least = key, w->is_trapped = false;
            else if (key == w->first)
                w->is_trapped = true;
            w->least = key < w->least ? key : w->least;
            const bool is_least_of_two = key == w->before && key < w->last;
            w->before = w->last, w->last = key;
            if (is_least_of_two || (w->is_trapped && key == w->least)) {
                w->a = oef_add_mod(w->a, w->a, n), w->b = oef_add_mod(w->b, w->b, n);
                w->is_trapped = false;
                oef_sums_add(&sums, X, X, X);
                continue;
            }
            /* The rarity takes low bits, and the least of several keys is short of high ones. */
            const size_t choice = (key >> 24 & 0xffff) * walks->choices >> 16;
            const size_t step = choice * 2 * (size_t)walks->conjugates + turn;
            w->a = oef_add_mod(w->a, walks->multiples[step], n);
            oef_sums_add(&sums, X, X, walks->steps + step * size);
        }
        oef_sums_flush(&sums);
    }
    oef_sums_free(&sums);
    return status;
}
