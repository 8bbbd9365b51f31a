/* Lim and Hwang, section 3.2. Mirrors oefec.arithmetic.products.
 * Each polynomial product writes 2n - 1 sums from n coefficients each. */

#define MOST_SUMS (2 * MOST_COEFFICIENTS)

/* Coefficient k of a b. */
ALGORITHM sum term(const oef_field *F, const residue *a, const residue *b, int n, int k) {
    const int first = k < n ? 0 : k - n + 1;
    sum total = product(F, a[first], b[k - first]);
    EACH for (int i = first + 1; i <= k - first; i++) total = plus_product(F, total, a[i], b[k - i]);
    return total;
}

ALGORITHM void reduced_terms(const oef_field *F, sum *r, const residue *a, const residue *b, int n) {
    EACH for (int k = 0; k < 2 * n - 1; k++) {
        const int first = k < n ? 0 : k - n + 1;
        r[k] = as_sum(ZERO);
        EACH for (int i = first; i <= k - first; i++)
            r[k] = sum_add(F, r[k], as_sum(mul(F, a[i], b[k - i])));
    }
}

ALGORITHM void all_terms(const oef_field *F, sum *r, const residue *a, const residue *b, int n) {
    EACH for (int k = 0; k < 2 * n - 1; k++) r[k] = term(F, a, b, n, k);
}

/* a_i b_j + a_j b_i = (a_i + a_j)(b_i + b_j) - a_i b_i - a_j b_j. Term k subtracts a run of the
 * a_i b_i, which is a difference of two of their running sums. */
ALGORITHM void paired_terms(const oef_field *F, sum *r, const residue *a, const residue *b, int n) {
    sum diagonal[MOST_COEFFICIENTS], run = as_sum(ZERO);
    EACH for (int k = 0; k < 2 * n - 1; k++) {
        if (k < n) diagonal[k] = product(F, a[k], b[k]);
        run = k < n ? sum_add(F, run, diagonal[k]) : sum_sub(F, run, diagonal[k - n]);
        if (k == 0 || k == 2 * n - 2) {
            r[k] = diagonal[k / 2];
            continue;
        }
        sum total = k % 2 ? as_sum(ZERO) : sum_add(F, diagonal[k / 2], diagonal[k / 2]);
        EACH for (int i = k < n ? 0 : k - n + 1; i < (k + 1) / 2; i++)
            total = plus_product(F, total, loose_sum(F, a[i], a[k - i]), loose_sum(F, b[i], b[k - i]));
        r[k] = sum_sub(F, total, run);
    }
}

ALGORITHM void plain_or_paired(const oef_field *F, sum *r, const residue *a, const residue *b, int n,
                               bool is_paired) {
    if (is_paired)
        paired_terms(F, r, a, b, n);
    else
        all_terms(F, r, a, b, n);
}

/* For n > 1. */
ALGORITHM void by_halves(const oef_field *F, sum *r, const residue *a, const residue *b, int n,
                         bool is_paired) {
    const int low = (n + 1) / 2, high = n - low;
    residue a_sum[MOST_COEFFICIENTS], b_sum[MOST_COEFFICIENTS];
    sum middle[MOST_SUMS];
    EACH for (int i = 0; i < (MOST_COEFFICIENTS + 1) / 2; i++) {
        a_sum[i] = i < high ? loose_sum(F, a[i], a[low + i]) : i < low ? a[i] : ZERO;
        b_sum[i] = i < high ? loose_sum(F, b[i], b[low + i]) : i < low ? b[i] : ZERO;
    }
    r[2 * low - 1] = as_sum(ZERO);
    plain_or_paired(F, r, a, b, low, is_paired);
    plain_or_paired(F, r + 2 * low, a + low, b + low, high, is_paired);
    plain_or_paired(F, middle, a_sum, b_sum, low, is_paired);
    EACH for (int i = 0; i < 2 * low - 1; i++) {
        middle[i] = sum_sub(F, middle[i], r[i]);
        if (i < 2 * high - 1) middle[i] = sum_sub(F, middle[i], r[2 * low + i]);
    }
    EACH for (int i = 0; i < 2 * low - 1; i++) r[low + i] = sum_add(F, r[low + i], middle[i]);
}

ALGORITHM void polynomial_product(const oef_field *F, sum *r, const residue *a, const residue *b,
                                  int n, oef_product_algorithm algorithm) {
    if (algorithm == OEF_SCHOOLBOOK)
        reduced_terms(F, r, a, b, n);
    else if (n < 2 || algorithm == OEF_ACCUMULATE || algorithm == OEF_KARATSUBA_LOW)
        plain_or_paired(F, r, a, b, n, algorithm == OEF_KARATSUBA_LOW);
    else
        by_halves(F, r, a, b, n, algorithm == OEF_KARATSUBA);
}

/* The remainder of 2m - 1 sums modulo x^m - omega, with one reduction for each coefficient. */
ALGORITHM void binomial_remainder(const oef_field *F, residue *r, const sum *sums, int m) {
    EACH for (int k = 0; k < m; k++)
        r[k] = reduce(F, k < m - 1 ? sum_add(F, sums[k], times_omega(F, sums[m + k])) : sums[k]);
}
