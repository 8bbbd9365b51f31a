/* For avx2.inc: the point formulas, with this kernel's operations inlined. */

/* An addition is three instructions a vector, so the point formulas inline the short ones. */
OEF_DEFINE_LAWS(static, laws_double, AVX2, add_double_narrow, sub_double_narrow, 8, NULL, NULL, NULL)
OEF_DEFINE_LAWS(static, laws_narrow, AVX2, add_single_narrow, sub_single_narrow, 4, NULL, NULL, NULL)
OEF_DEFINE_LAWS(static, laws_wide, AVX2, add_single_wide, sub_single_wide, 4, NULL, NULL, NULL)

/* Common fields of one vector inline the products too, which saves an eighth of the time. */
AVX2_TEMPLATE void common_products(const oef_field *F, const int count, oef_word *const *r,
                                   const oef_word **a, const oef_word *const *b, const int m) {
    if (!is_common(F)) __builtin_unreachable();
    OEF_UNROLL for (int i = 0; i < count; i++) __asm__("" : "+r"(a[i])); /* as in `prepare` */
    products(F, count, r, a, b, m, false);
}

#define DEFINE_COMMON_LAWS(m)                                                                     \
    AVX2_TEMPLATE void common_mul_##m(const oef_field *F, oef_word *r, const oef_word *a,         \
                                      const oef_word *b) {                                        \
        common_products(F, 1, &r, &a, &b, m);                                                     \
    }                                                                                             \
    AVX2_TEMPLATE void common_square_##m(const oef_field *F, oef_word *r, const oef_word *a) {    \
        common_mul_##m(F, r, a, a);                                                               \
    }                                                                                             \
    AVX2_TEMPLATE void common_pair_##m(const oef_field *F, oef_word *r0, const oef_word *a0,      \
                                       const oef_word *b0, oef_word *r1, const oef_word *a1,      \
                                       const oef_word *b1) {                                      \
        common_products(F, 2, (oef_word *[]){r0, r1}, (const oef_word *[]){a0, a1},               \
                        (const oef_word *[]){b0, b1}, m);                                         \
    }                                                                                             \
    OEF_DEFINE_JACOBIAN(laws_##m, AVX2, add_single_narrow, sub_single_narrow, 4, common_mul_##m,  \
                        common_square_##m, common_pair_##m)                                       \
    static const oef_laws laws_##m = OEF_LAWS(laws_##m, laws_narrow);
PRIME_DEGREES(DEFINE_COMMON_LAWS)

/* Those of two vectors have a product without the branches that other fields need. */
#define DEFINE_COMMON_PRODUCT(m)                                                                  \
    BINARY(common_mul_##m) { common_products(F, 1, &r, &a, &b, m); }
LONG_PRIME_DEGREES(DEFINE_COMMON_PRODUCT)
