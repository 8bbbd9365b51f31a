/* For spread.inc: the point formulas, with this kernel's operations inlined. */

/* An addition is three instructions a vector, so the point formulas inline the short ones. */
OEF_DEFINE_WITH_SUMS(formulas_double, VECTOR, 8, add_double_narrow, sub_double_narrow)
OEF_DEFINE_WITH_SUMS(formulas_narrow, VECTOR, 4, add_single_narrow, sub_single_narrow)
OEF_DEFINE_WITH_SUMS(formulas_wide, VECTOR, 4, add_single_wide, sub_single_wide)

/* Common fields of one register inline the products too, which saves an eighth of the time. */
VECTOR_TEMPLATE void common_products(const oef_field *F, const int count, oef_word *const *r,
                                   const oef_word **a, const oef_word *const *b, const int m) {
    if (!is_common(F)) __builtin_unreachable();
    OEF_UNROLL for (int i = 0; i < count; i++) __asm__("" : "+r"(a[i])); /* as in `prepare` */
    products(F, count, r, a, b, m, false);
}

#define DEFINE_COMMON_FORMULAS(m)                                                                     \
    VECTOR_TEMPLATE void common_mul_##m(const oef_field *F, oef_word *r, const oef_word *a,         \
                                      const oef_word *b) {                                        \
        common_products(F, 1, &r, &a, &b, m);                                                     \
    }                                                                                             \
    VECTOR_TEMPLATE void common_square_##m(const oef_field *F, oef_word *r, const oef_word *a) {    \
        common_mul_##m(F, r, a, a);                                                               \
    }                                                                                             \
    VECTOR_TEMPLATE void common_pair_##m(const oef_field *F, oef_word *r0, const oef_word *a0,      \
                                       const oef_word *b0, oef_word *r1, const oef_word *a1,      \
                                       const oef_word *b1) {                                      \
        common_products(F, 2, (oef_word *[]){r0, r1}, (const oef_word *[]){a0, a1},               \
                        (const oef_word *[]){b0, b1}, m);                                         \
    }                                                                                             \
    OEF_DEFINE_FORMULAS(static, formulas_##m, OEF_HOTTEST_FORMULAS, &formulas_narrow, VECTOR, 4,            \
                        add_single_narrow, sub_single_narrow, NULL, NULL, common_mul_##m,         \
                        common_square_##m, common_pair_##m)

/* The others have a product without the branches that other fields need. */
#define DEFINE_COMMON_PRODUCT(m)                                                                  \
    BINARY(common_mul_##m) { common_products(F, 1, &r, &a, &b, m); }
#define LONG_CASE(m) case m: F->mul = common_mul_##m, F->mul_pair = oef_mul_in_turn; break;
LONG_PRIME_DEGREES(DEFINE_COMMON_PRODUCT)

#if REGISTER_BYTES == 16
#define COMMON_CASE LONG_CASE
PRIME_DEGREES(DEFINE_COMMON_PRODUCT)
#else
#define COMMON_CASE(m) case m: F->formulas = &formulas_##m; break;
PRIME_DEGREES(DEFINE_COMMON_FORMULAS)
#endif
