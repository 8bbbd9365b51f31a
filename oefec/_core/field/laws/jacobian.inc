/* For laws.h: Jacobian and mixed coordinates (Cohen, Miyaji, Ono, "Efficient elliptic curve
 * exponentiation using mixed coordinates"). Mirrors oefec.formulas.jacobian. */

/* 4M + 6S; 4M + 4S for a = -3; 3M + 4S for a = 0; 2M + 4S from an affine point. Where that needs
 * z^2, each operation ends by squaring its new z: off the critical path, and for the next one. */
OEF_TEMPLATE void oef_jacobian_twice(const oef_curve *E, oef_point *r, const oef_point *P,
                                     const oef_inlined inlined) {
    const oef_field *F = E->field;
    if (P->kind == OEF_INFINITY || IS_ZERO(P->y)) {
        r->kind = OEF_INFINITY;
        return;
    }
    const bool affine = P->kind == OEF_AFFINE, needs_zz = E->a4_shape != OEF_A4_ZERO;
    _Alignas(32) oef_element slope, yy, s, t, u;
    const oef_word *zz = P->zz;
    if (!affine && needs_zz && !P->has_zz) MUL(s, P->z, P->z), zz = s;
    if (!affine && E->a4_shape == OEF_A4_MINUS_3) {
        SUB(u, P->x, zz);
        ADD(t, P->x, zz);
        MUL2(t, t, u, yy, P->y, P->y);
        ADD(slope, t, t);
        ADD(slope, slope, t);
    } else {
        if (!affine && needs_zz) MUL(u, zz, zz);
        MUL2(t, P->x, P->x, yy, P->y, P->y);
        if (!affine && needs_zz) MUL(u, u, E->a4);
        ADD(slope, t, t);
        ADD(slope, slope, t);
        if (needs_zz) ADD(slope, slope, affine ? E->a4 : u);
    }
    /* slope = 3 x^2 + a z^4. */
    ADD(yy, yy, yy);
    ADD(u, P->y, P->y);
    MUL2(t, slope, slope, s, yy, P->x);
    if (affine) {
        MUL(yy, yy, yy);
        COPY(r->z, u);
    } else {
        MUL2(r->z, u, P->z, yy, yy, yy);
    }
    ADD(s, s, s);
    ADD(u, s, s);
    SUB(r->x, t, u);
    SUB(s, s, r->x);
    if ((r->has_zz = needs_zz))
        MUL2(s, s, slope, r->zz, r->z, r->z);
    else
        MUL(s, s, slope);
    ADD(yy, yy, yy);
    SUB(r->y, s, yy);
    r->kind = OEF_JACOBIAN;
}

/* 12M + 4S; 8M + 3S if one point is affine; 4M + 2S if both are. */
OEF_TEMPLATE void oef_jacobian_add(const oef_curve *E, oef_point *r, const oef_point *P,
                                   const oef_point *Q, const oef_inlined inlined) {
    const oef_field *F = E->field;
    if (!oef_order_operands(E, r, &P, &Q)) return;
    /* Over a common denominator z, P = (x, y) and Q = (x + run, y + rise). */
    _Alignas(32) oef_element run, rise, square, scaled_x, scaled_y, common_z, t, u;
    const oef_word *x = P->x, *y = P->y, *z = P->z, *zz = P->zz;
    const bool affine = P->kind == OEF_AFFINE;
    if (!affine && !P->has_zz) MUL(square, z, z), zz = square;
    if (affine) {
        SUB(run, Q->x, x);
        SUB(rise, Q->y, y);
        MUL(t, run, run);
    } else {
        MUL2(run, zz, Q->x, rise, z, Q->y);
        if (Q->kind != OEF_AFFINE) {
            MUL2(u, Q->z, Q->z, scaled_y, Q->z, y);
            MUL2(scaled_x, u, x, scaled_y, u, scaled_y);
            MUL(common_z, z, Q->z);
            x = scaled_x, y = scaled_y, z = common_z;
        }
        SUB(run, run, x);
        MUL2(rise, rise, zz, t, run, run);
        SUB(rise, rise, y);
    }
    if (IS_ZERO(run)) {
        if (IS_ZERO(rise))
            F->laws->jacobian_twice(E, r, Q);
        else
            r->kind = OEF_INFINITY;
        return;
    }
    if (affine) {
        MUL(square, rise, rise);
        COPY(r->z, run);
    } else {
        MUL2(r->z, run, z, square, rise, rise);
    }
    MUL2(run, t, run, u, t, x); /* run^3, and x run^2 */
    if ((r->has_zz = E->a4_shape != OEF_A4_ZERO)) MUL(r->zz, r->z, r->z);
    SUB(t, square, run);
    SUB(t, t, u);
    SUB(r->x, t, u);
    SUB(u, u, r->x);
    MUL2(t, run, y, u, u, rise);
    SUB(r->y, u, t);
    r->kind = OEF_JACOBIAN;
}
