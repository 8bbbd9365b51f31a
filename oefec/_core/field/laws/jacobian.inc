/* For laws.h: Jacobian and mixed coordinates (Cohen, Miyaji, Ono, "Efficient elliptic curve
 * exponentiation using mixed coordinates"). Mirrors oefec.formulas.jacobian. */

/* 4M + 6S; 4M + 4S for a = -3; 3M + 4S for a = 0; 2M + 4S from an affine point. Where that needs
 * z^2, each operation ends by squaring its new z: off the critical path, and for the next one. */
OEF_TEMPLATE void oef_jacobian_twice(const oef_curve *E, oef_point *r, const oef_point *P,
                                     const oef_inlined inlined) {
    const oef_field *F = E->field;
    if (P->kind == OEF_INFINITY || IS_ZERO(Y(P))) {
        r->kind = OEF_INFINITY;
        return;
    }
    const bool affine = P->kind == OEF_AFFINE, needs_zz = E->a4_shape != OEF_A4_ZERO;
    oef_word *slope = TEMPORARY(0), *yy = TEMPORARY(1), *s = TEMPORARY(2);
    oef_word *t = TEMPORARY(3), *u = TEMPORARY(4);
    const oef_word *zz = ZZ(P);
    if (!affine && needs_zz && !P->has_cache) SQR(s, Z(P)), zz = s;
    if (!affine && E->a4_shape == OEF_A4_MINUS_3) {
        SUB(u, X(P), zz);
        ADD(t, X(P), zz);
        MUL2(t, t, u, yy, Y(P), Y(P));
        ADD(slope, t, t);
        ADD(slope, slope, t);
    } else {
        if (!affine && needs_zz) SQR(u, zz);
        MUL2(t, X(P), X(P), yy, Y(P), Y(P));
        if (!affine && needs_zz) MUL(u, u, E->a4);
        ADD(slope, t, t);
        ADD(slope, slope, t);
        if (needs_zz) ADD(slope, slope, affine ? E->a4 : u);
    }
    /* slope = 3 x^2 + a z^4. */
    ADD(yy, yy, yy);
    ADD(u, Y(P), Y(P));
    MUL2(t, slope, slope, s, yy, X(P));
    if (affine) {
        SQR(yy, yy);
        COPY(Z(r), u);
    } else {
        MUL2(Z(r), u, Z(P), yy, yy, yy);
    }
    ADD(s, s, s);
    ADD(u, s, s);
    SUB(X(r), t, u);
    SUB(s, s, X(r));
    if ((r->has_cache = needs_zz))
        MUL2(s, s, slope, ZZ(r), Z(r), Z(r));
    else
        MUL(s, s, slope);
    ADD(yy, yy, yy);
    SUB(Y(r), s, yy);
    r->kind = OEF_PROJECTIVE;
}

/* 12M + 4S; 8M + 3S if one point is affine; 4M + 2S if both are. */
OEF_TEMPLATE void oef_jacobian_add(const oef_curve *E, oef_point *r, const oef_point *P,
                                   const oef_point *Q, const oef_inlined inlined) {
    const oef_field *F = E->field;
    if (!oef_order_operands(E, r, &P, &Q, 3)) return;
    /* Over a common denominator z, P = (x, y) and Q = (x + run, y + rise). */
    oef_word *run = TEMPORARY(0), *rise = TEMPORARY(1), *square = TEMPORARY(2);
    oef_word *scaled_x = TEMPORARY(3), *scaled_y = TEMPORARY(4), *common_z = TEMPORARY(5);
    oef_word *t = TEMPORARY(6), *u = TEMPORARY(7);
    const oef_word *x = X(P), *y = Y(P), *z = Z(P), *zz = ZZ(P);
    const bool affine = P->kind == OEF_AFFINE;
    if (!affine && !P->has_cache) SQR(square, z), zz = square;
    if (affine) {
        SUB(run, X(Q), x);
        SUB(rise, Y(Q), y);
        SQR(t, run);
    } else {
        MUL2(run, zz, X(Q), rise, z, Y(Q));
        if (Q->kind != OEF_AFFINE) {
            MUL2(u, Z(Q), Z(Q), scaled_y, Z(Q), y);
            MUL2(scaled_x, u, x, scaled_y, u, scaled_y);
            MUL(common_z, z, Z(Q));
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
        SQR(square, rise);
        COPY(Z(r), run);
    } else {
        MUL2(Z(r), run, z, square, rise, rise);
    }
    MUL2(run, t, run, u, t, x); /* run^3, and x run^2 */
    if ((r->has_cache = E->a4_shape != OEF_A4_ZERO)) SQR(ZZ(r), Z(r));
    SUB(t, square, run);
    SUB(t, t, u);
    SUB(X(r), t, u);
    SUB(u, u, X(r));
    MUL2(t, run, y, u, u, rise);
    SUB(Y(r), u, t);
    r->kind = OEF_PROJECTIVE;
}
