/* Z[tau] embeds in the 2-adic integers, where tau is the even root of z^2 - t z + 2. The low bits
 * of x + y tau there give the next digit, and the number of zeros after it.
 *
 * A jump multiplies by the conjugate of tau^16 at most, whose coefficients are below 2^9; with the
 * digit and the form of the norm that is well within the headroom. The expansion is a few digits
 * longer than log2 of the norm, and so shorter than k.bits by most of the headroom. */
#include "recode/tau_naf.h"

#include "base/prime.h"

#define LONGEST_JUMP 16

/* r = a x + b y + carry, divided exactly by 2^shift. */
static void combine(uint64_t *r, int64_t a, const uint64_t *x, int64_t b, const uint64_t *y,
                    int64_t carry, int shift, int limbs) {
    oef_i128 sum = carry;
    for (int i = 0; i < limbs; i++, sum >>= 64)
        r[i] = (uint64_t)(sum += (oef_i128)a * x[i] + (oef_i128)b * y[i]);
    for (int i = 0; i < limbs - 1; i++) r[i] = r[i] >> shift | r[i + 1] << (64 - shift);
    r[limbs - 1] = (uint64_t)((int64_t)r[limbs - 1] >> shift);
}

/* Writes the non-zero digits among k.bits zeros, least significant first: u for alphas[u / 2], and
 * -u for its negative. */
static void expand(int16_t *digits, oef_scalar k, int t, int width, const oef_tau_digit *alphas) {
    const int limbs = (int)(k.bits / 128);
    uint64_t values[2][2][OEF_TAU_MAX_LIMBS] = {{{0}}}, root = 0;
    for (int byte = 0; byte < 16 * limbs; byte++)
        values[0][byte / 8 / limbs][byte / 8 % limbs] |= (uint64_t)k.bytes[byte] << byte % 8 * 8;
    oef_tau_digit conjugates[LONGEST_JUMP + 1] = {{1, 0}}; /* the powers of t - tau */
    for (int i = 0; i < LONGEST_JUMP; i++) {
        conjugates[i + 1] = (oef_tau_digit){t * conjugates[i].x + 2 * conjugates[i].y,
                                            -conjugates[i].x};
        root = (uint64_t)t * (root * root + 2); /* right to at least one more bit each time */
    }
    for (size_t place = 0, turn = 0;; turn ^= 1) {
        const uint64_t *x = values[turn][0], *y = values[turn][1];
        if (!oef_bit_length(x, limbs) && !oef_bit_length(y, limbs)) return;
        uint64_t image = x[0] + y[0] * root;
        int64_t dx = 0, dy = 0; /* minus the digit */
        if (image & 1) {
            const int u = (int)((int64_t)(image << (64 - width)) >> (64 - width));
            const int sign = u < 0 ? -1 : 1;
            digits[place] = (int16_t)u;
            dx = -sign * alphas[sign * u / 2].x, dy = -sign * alphas[sign * u / 2].y;
            image += (uint64_t)dx + (uint64_t)dy * root;
        }
        const int jump = __builtin_ctzll(image | 1 << LONGEST_JUMP);
        const int64_t c = conjugates[jump].x, d = conjugates[jump].y, e = c + t * d;
        combine(values[!turn][0], c, x, -2 * d, y, c * dx - 2 * d * dy, jump, limbs);
        combine(values[!turn][1], d, x, e, y, d * dx + e * dy, jump, limbs);
        place += (size_t)jump;
    }
}

static size_t recode(const oef_recoder *base, oef_term *terms, oef_scalar k, bool trace_zero) {
    const oef_tau_recoder *recoder = (const oef_tau_recoder *)base;
    int16_t *digits = oef_naf_digits(&recoder->naf, terms, k);
    (void)trace_zero;
    expand(digits, k, recoder->t, recoder->naf.width, recoder->alphas);
    return oef_naf_terms(&recoder->naf, terms, digits, k);
}

void oef_tau_recoder_init(oef_tau_recoder *recoder, int width, const oef_tau_digit *alphas, int t,
                          int m) {
    oef_naf_recoder_init(&recoder->naf, width);
    recoder->naf.base.recode = recode, recoder->naf.base.frobenius_order = (uint32_t)m;
    recoder->t = t, recoder->alphas = alphas;
}
