/* An OEF's table on the scalar code of named/, with plain coefficients. */
#include "field/multiword/multiword.h"
#include "field/named/named.h"

/* A product in GF(p), by the kernel of degree 1. */
static void prime_mul(const oef_prime *prime, uint64_t *r, const uint64_t *a, const uint64_t *b) {
    (prime->limbs == 2 ? oef_optimal_256 : oef_optimal_384)(1)->scale(field_of(prime), r, a, b);
}

bool oef_select_multiword_optimal(oef_field *F) {
    if (!F->optimal.kernel) return false;
    oef_use_optimal(F);
    F->prime.mul = prime_mul, MULTIWORD(F)->radix_words = 0;
    return true;
}
