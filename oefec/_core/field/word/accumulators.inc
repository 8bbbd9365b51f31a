/* For portable.c: sums of products in a `width` of one, two or three words, and their
 * reduction. */

/* A fourth width: three words, for p = 2^64 - c with c < 2^32, which reduce in one step. */
#define FOLDED 4

typedef struct {
    uint64_t low, high, top;
} accumulator;

OEF_TEMPLATE accumulator product_of(uint64_t a, uint64_t b) {
    accumulator product = {0, 0, 0};
#ifdef __x86_64__ /* here and below, compilers move halves and carries through the stack */
    __asm__("mulq %3" : "=a"(product.low), "=d"(product.high) : "0"(a), "rm"(b) : "cc");
#else
    product.low = a * b, product.high = (uint64_t)((oef_u128)a * b >> 64);
#endif
    return product;
}

OEF_TEMPLATE void accumulate(accumulator *sum, uint64_t a, uint64_t b, const int width) {
    if (width == 1) {
        OEF_CHECK(!(((oef_u128)a * b + sum->low) >> 64));
        sum->low += a * b;
        return;
    }
#ifdef __x86_64__
    if (width >= 3) {
        __asm__("mulq %[b]; add %%rax, %[low]; adc %%rdx, %[high]; adc $0, %[top]"
                : [low] "+r"(sum->low), [high] "+r"(sum->high), [top] "+r"(sum->top), "+a"(a)
                : [b] "rm"(b)
                : "rdx", "cc");
        return;
    }
#endif
    oef_u128 total = (oef_u128)sum->high << 64 | sum->low;
    const bool carries = __builtin_add_overflow(total, (oef_u128)a * b, &total);
    OEF_CHECK(width >= 3 || !carries);
    *sum = (accumulator){(uint64_t)total, (uint64_t)(total >> 64), width >= 3 ? sum->top + carries : 0};
}

OEF_TEMPLATE void add_term(accumulator *sum, uint64_t a, uint64_t b, const bool is_first,
                           const int width) {
    if (is_first && width >= 3)
        *sum = product_of(a, b);
    else
        accumulate(sum, a, b, width);
}

OEF_TEMPLATE void double_sum(accumulator *sum, const int width) {
#ifdef __x86_64__
    if (width >= 3) {
        __asm__("add %0, %0; adc %1, %1; adc %2, %2"
                : "+r"(sum->low), "+r"(sum->high), "+r"(sum->top) : : "cc");
        return;
    }
#endif
    (void)width;
    *sum = (accumulator){sum->low << 1, sum->high << 1 | sum->low >> 63, sum->top << 1 | sum->high >> 63};
}

/* h in [0, p) with h * 2^64 = -word mod p. */
static inline uint64_t cancel_word(const oef_field *F, uint64_t word) {
    return (uint64_t)((oef_u128)(word * WORD(F)->p_inverse) * F->p >> 64);
}

/* sum / 2^64 is high - cancelled + top c, which is not negative once a borrow has moved to the top.
 * With top < m <= 8 it is below p, unless the high word lies within 2^35 of overflowing. */
OEF_TEMPLATE uint64_t reduce_folded(const oef_field *F, accumulator sum) {
    const uint64_t cancelled = product_of(sum.low * WORD(F)->p_inverse, F->p).high;
#ifdef __x86_64__
    __asm__("sub %2, %0; sbb $0, %1" : "+r"(sum.high), "+r"(sum.top) : "r"(cancelled) : "cc");
#else
    sum.top -= __builtin_sub_overflow(sum.high, cancelled, &sum.high);
#endif
    const uint64_t folded = sum.top * WORD(F)->complement;
    if (__builtin_expect(sum.high >= WORD(F)->fold_limit, 0) && (int64_t)sum.top >= 0 &&
        sum.high >= F->p - folded)
        return sum.high + folded - F->p;
    OEF_CHECK(sum.high + folded < F->p);
    return sum.high + folded;
}

/* factor * a in one word, but perhaps not below p. For a factor below 2^16 the carry is rare. */
OEF_TEMPLATE uint64_t scale_folded(const oef_field *F, uint64_t a, uint64_t factor) {
    const accumulator product = product_of(a, factor);
    const uint64_t folded = product.high * WORD(F)->complement;
    uint64_t sum;
    if (__builtin_expect(__builtin_add_overflow(product.low, folded, &sum), 0))
        __asm__ volatile("" : "=r"(sum) : "0"(sum + WORD(F)->complement)); /* keeps it a branch */
    return sum;
}

/* sum / R in [0, p), with R = -2^64 for one or two words, -2^128 for three, and 2^64 if folded.
 * Two words need sum < p * 2^64. Three hold any sum, since top < 2^32 < p there. */
OEF_TEMPLATE uint64_t reduce(const oef_field *F, accumulator sum, const int width) {
    if (width == FOLDED) return reduce_folded(F, sum);
    uint64_t high = sum.high, cancelled = cancel_word(F, sum.low);
    OEF_CHECK(width == 1 || (width == 2 ? high : sum.top) < F->p);
    if (width == 1) return cancelled;
    if (width == 2) return oef_sub_mod(cancelled, high, F->p);
    oef_u128 rest = ((oef_u128)sum.top << 64 | high) + (F->p - cancelled);
    return oef_sub_mod(cancel_word(F, (uint64_t)rest), (uint64_t)(rest >> 64), F->p);
}
