/* Lim and Hwang, section 3.2, for coefficients.inc. Mirrors oefec.fields.products.
 * Each polynomial product writes 2n - 1 sums from n coefficients each. */

#define MOST_SUMS (2 * MOST_COEFFICIENTS)

typedef void polynomial_product(const oef_field *, sum *r, const residue *a, const residue *b,
                                int n);

static void clear(sum *r, int count) {
    for (int i = 0; i < count; i++) r[i] = as_sum(ZERO);
}

static void reduced_terms(const oef_field *F, sum *r, const residue *a, const residue *b, int n) {
    clear(r, 2 * n - 1);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) r[i + j] = sum_add(F, r[i + j], as_sum(mul(F, a[i], b[j])));
}

static void all_terms(const oef_field *F, sum *r, const residue *a, const residue *b, int n) {
    clear(r, 2 * n - 1);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) r[i + j] = plus_product(F, r[i + j], a[i], b[j]);
}

static void paired_terms(const oef_field *F, sum *r, const residue *a, const residue *b, int n) {
    sum diagonal[MOST_COEFFICIENTS];
    clear(r, 2 * n - 1);
    for (int j = 0; j < n; j++) {
        r[2 * j] = diagonal[j] = product(F, a[j], b[j]);
        for (int i = 0; i < j; i++) {
            sum total = sum_sub(F, r[i + j], sum_add(F, diagonal[i], diagonal[j]));
            r[i + j] = plus_product(F, total, add(F, a[i], a[j]), add(F, b[i], b[j]));
        }
    }
}

static void by_halves(const oef_field *F, sum *r, const residue *a, const residue *b, int n,
                      polynomial_product *inner) {
    if (n < 2) {
        inner(F, r, a, b, n);
        return;
    }
    const int low = (n + 1) / 2, high = n - low;
    residue a_sum[MOST_COEFFICIENTS], b_sum[MOST_COEFFICIENTS];
    sum middle[MOST_SUMS];
    for (int i = 0; i < MOST_COEFFICIENTS / 2; i++) {
        a_sum[i] = i < high ? add(F, a[i], a[low + i]) : i < low ? a[i] : ZERO;
        b_sum[i] = i < high ? add(F, b[i], b[low + i]) : i < low ? b[i] : ZERO;
    }
    clear(r, 2 * n);
    inner(F, r, a, b, low);
    inner(F, r + 2 * low, a + low, b + low, high);
    inner(F, middle, a_sum, b_sum, low);
    for (int i = 0; i < 2 * low - 1; i++) {
        middle[i] = sum_sub(F, middle[i], r[i]);
        if (i < 2 * high - 1) middle[i] = sum_sub(F, middle[i], r[2 * low + i]);
    }
    for (int i = 0; i < 2 * low - 1; i++) r[low + i] = sum_add(F, r[low + i], middle[i]);
}

static void multiply(const oef_field *F, oef_word *r, const oef_word *a, const oef_word *b,
                     oef_product_method method) {
    const int m = F->degree, tail_terms = F->is_binomial ? 1 : m;
    residue left[MOST_COEFFICIENTS], right[MOST_COEFFICIENTS];
    sum sums[MOST_SUMS];
    read_element(F, left, a);
    read_element(F, right, b);
    if (method == OEF_SCHOOLBOOK)
        reduced_terms(F, sums, left, right, m);
    else if (method == OEF_KARATSUBA_LOW)
        paired_terms(F, sums, left, right, m);
    else
        by_halves(F, sums, left, right, m, method == OEF_KARATSUBA ? paired_terms : all_terms);
    for (int k = 2 * m - 2; k >= m; k--) {
        residue high = reduce(F, sums[k]);
        for (int i = 0; i < tail_terms; i++)
            sums[k - m + i] = plus_product(F, sums[k - m + i], high, tail(F, i));
    }
    for (int k = 0; k < m; k++) left[k] = reduce(F, sums[k]);
    write_element(F, r, left);
}
