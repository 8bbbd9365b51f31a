#include "base/prime.h"
#include "base/residues.h"

OEF_TEMPLATE void square(const oef_prime *n, uint64_t *a, const int limbs) {
    uint64_t t[2 * OEF_MAX_LIMBS];
    long_product(t, a, a, limbs, true, false);
    montgomery_reduce(n, a, t, limbs, false);
}

OEF_TEMPLATE bool passes(const oef_prime *n, const int limbs) {
    const int bits = (int)oef_bit_length(n->p, limbs);
    oef_limbs one = {0}, power;
    one[(bits - 1) / 64] = UINT64_C(1) << (bits - 1) % 64;
    for (int i = bits - 1; i < 64 * limbs; i++) add(n, one, one, one, limbs);
    add(n, power, one, one, limbs);
    int twos = 1; /* in n - 1 */
    while (!oef_bit(n->p, (size_t)twos)) twos++;
    for (int i = bits - 1; i-- > twos;) {
        square(n, power, limbs);
        if (oef_bit(n->p, (size_t)i)) add(n, power, power, power, limbs);
    }
    if (!__builtin_memcmp(power, one, (size_t)limbs * sizeof *one)) return true;
    for (oef_limbs sum; twos--; square(n, power, limbs)) {
        add(n, sum, power, one, limbs);
        if (!oef_bit_length(sum, limbs)) return true;
    }
    return false;
}

bool oef_passes_base_2(const uint64_t *number, int limbs) {
    oef_prime n = {.minus_inverse = -oef_word_inverse(number[0])};
    for (int i = 0; i < limbs; i++) n.p[i] = number[i];
    return limbs == 2   ? passes(&n, 2)
           : limbs == 3 ? passes(&n, 3)
           : limbs == 4 ? passes(&n, 4)
                        : passes(&n, 5);
}
