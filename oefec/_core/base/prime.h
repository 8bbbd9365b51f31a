/* GF(p) itself: what every kernel keeps of the prime, and arithmetic on primes of several words.
 * Words come least significant first. */
#ifndef OEF_PRIME_H
#define OEF_PRIME_H

#include "base/base.h"

#define OEF_MAX_LIMBS 9
#define OEF_TABLE_BITS 16 /* primes below 2^16 keep a table of all inverses */

typedef uint64_t oef_limbs[OEF_MAX_LIMBS];
typedef struct oef_prime oef_prime;
typedef void oef_prime_binary(const oef_prime *, uint64_t *r, const uint64_t *a, const uint64_t *b);

struct oef_prime {
    int limbs, bits;
    oef_limbs p;
    oef_limbs half; /* (p - 1) / 2 */

    /* p - 1 = 2^twos (2 odd_half + 1). For g of order 2^twos, `unity` holds each g^(-2^i). */
    int twos;
    oef_limbs odd_half;
    uint64_t *unity;

    uint64_t minus_inverse; /* -1/p mod 2^64, for odd p */

    /* One word. */
    oef_divisor divisor;
    uint64_t reciprocal; /* floor((2^64 - 1) / p) */
    uint16_t *inverses;  /* or NULL */

    /* Several words. A residue v is stored as v R mod p, where `mul` divides by R. */
    oef_limbs radix_squared, plus_one; /* the last is p + 1 */
    oef_prime_binary *add, *sub, *mul;
};

/* Fills in all but `unity` and the part for several words. Call oef_prime_free afterwards, also on
 * failure. */
oef_status oef_prime_init(oef_prime *, const uint64_t *p, int limbs);
void oef_prime_free(oef_prime *);

/* How an inverse in GF(p) is taken. Without a table, the first stands for the quickest way: the
 * combined steps for p of one word, and Euclid's, as division steps, for longer p. */
#define OEF_SUBFIELD_ALGORITHMS(X)      \
    X(OEF_SUBFIELD_TABLE, "table")   \
    X(OEF_SUBFIELD_EUCLID, "euclid") \
    X(OEF_SUBFIELD_COMBINED, "combined")
typedef enum { OEF_SUBFIELD_ALGORITHMS(OEF_AS_CONSTANT) } oef_subfield_algorithm;

/* 1 / a for a in (0, p) and odd p, by binary and Euclidean steps combined. r may be a. */
uint64_t oef_combined_inverse(const oef_prime *, uint64_t a);
void oef_combined_invert(const oef_prime *, uint64_t *r, const uint64_t *a);

/* The inverse of a stored residue a != 0 of several words. r may be a. */
void oef_multiword_invert(const oef_prime *, uint64_t *r, const uint64_t *a, oef_subfield_algorithm);

/* The same for a plain residue of one word. */
__attribute__((pure)) uint64_t oef_invert_without_table(const oef_prime *, uint64_t a,
                                                        oef_subfield_algorithm);
static inline uint64_t oef_word_invert(const oef_prime *prime, uint64_t a, oef_subfield_algorithm how) {
    if (how == OEF_SUBFIELD_TABLE && prime->inverses) return prime->inverses[a];
    return oef_invert_without_table(prime, a, how);
}

/* Whether n, odd and of exactly 2 to 5 words, is a strong probable prime to the base 2. */
bool oef_passes_base_2(const uint64_t *n, int limbs);

/* The `count` lowest base-p digits of a number, which is overwritten. p has one word. */
void oef_prime_digits(const oef_prime *, uint64_t *digits, int count, uint64_t *number, int words);
/* The first `count` base-p digits of a binary fraction below 1, the first of them last. The rest
 * of the fraction stays in its place. p has one word. */
void oef_fraction_digits(const oef_prime *, uint64_t *digits, int count, uint64_t *fraction,
                         int words);

static inline bool oef_bit(const uint64_t *words, size_t i) { return words[i / 64] >> i % 64 & 1; }

static inline size_t oef_bit_length(const uint64_t *words, int count) {
    while (count && !words[count - 1]) count--;
    return count ? (size_t)(64 * count - __builtin_clzll(words[count - 1])) : 0;
}

#endif
