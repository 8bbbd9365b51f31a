/* For laws.h: Lim and Hwang's projective coordinates. Mirrors oefec.formulas.lim_hwang. */

/* P itself, or if it is affine its form (x, 2y, 1), written to `room`. */
OEF_TEMPLATE const oef_point *oef_as_lim_hwang(const oef_field *F, oef_point *room,
                                               const oef_point *P, const oef_inlined inlined) {
    if (P->kind != OEF_AFFINE) return P;
    COPY(X(room), X(P));
    ADD(Y(room), Y(P), Y(P));
    COPY(Z(room), F->one);
    room->kind = OEF_PROJECTIVE;
    return room;
}

OEF_TEMPLATE void oef_lim_hwang_double(const oef_curve *E, oef_point *r, const oef_point *P,
                                       uint32_t k, bool chained, const oef_inlined inlined) {
    const oef_field *F = E->field;
    oef_word *a = TEMPORARY(0), *b = TEMPORARY(1), *c = TEMPORARY(2);
    oef_word *w = TEMPORARY(3), *t = TEMPORARY(4);
    P = oef_as_lim_hwang(F, r, P, inlined);
    for (uint32_t i = 0; i < k; i++, P = r) {
        if (P->kind == OEF_INFINITY || IS_ZERO(Y(P))) {
            r->kind = OEF_INFINITY;
            return;
        }
        if (!chained && E->a4_shape == OEF_A4_MINUS_3) {
            MUL2(t, Z(P), Z(P), c, Y(P), Y(P));
            ADD(a, X(P), t);
            SUB(t, X(P), t);
            MUL2(a, a, t, b, X(P), c);
            ADD(t, a, a);
            ADD(a, a, t);
        } else {
            const bool has_a = chained || E->a4_shape == OEF_A4_GENERAL;
            if (has_a && !(chained && i)) {
                SQR(w, Z(P));
                SQR(w, w);
                MUL(w, w, E->a4);
            }
            MUL2(a, X(P), X(P), c, Y(P), Y(P));
            ADD(t, a, a);
            ADD(a, a, t);
            if (has_a) ADD(a, a, w);
            MUL2(Z(r), Y(P), Z(P), b, c, X(P));
        }
        MUL2(t, a, a, c, c, c);
        ADD(b, b, b);
        SUB(X(r), t, b);
        ADD(t, X(r), X(r));
        SUB(b, b, t);
        if (chained && i + 1 < k)
            MUL2(t, b, a, w, c, w);
        else if (!chained && E->a4_shape == OEF_A4_MINUS_3)
            MUL2(t, b, a, Z(r), Y(P), Z(P));
        else
            MUL(t, b, a);
        SUB(Y(r), t, c);
        r->kind = OEF_PROJECTIVE;
    }
}

OEF_TEMPLATE void oef_lim_hwang_add(const oef_curve *E, oef_point *r, const oef_point *P,
                                    const oef_point *Q, const oef_inlined inlined) {
    const oef_field *F = E->field;
    if (!oef_order_operands(E, r, &P, &Q, 3)) return;
    oef_word *a = TEMPORARY(0), *b = TEMPORARY(1), *c = TEMPORARY(2);
    oef_word *d = TEMPORARY(3), *t = TEMPORARY(4), *u = TEMPORARY(5);
    oef_word *common_z = TEMPORARY(6), *two_y = TEMPORARY(7);
    const oef_word *x = X(P), *y = Y(P), *z = Z(P);
    if (P->kind == OEF_AFFINE) ADD(two_y, y, y), y = two_y, z = F->one;
    SQR(t, z);
    MUL2(u, t, X(Q), t, t, z);
    MUL(t, t, Y(Q));
    if (Q->kind == OEF_AFFINE) {
        ADD(t, t, t);
    } else {
        MUL2(c, Z(Q), Z(Q), common_z, z, Z(Q));
        MUL2(a, c, x, c, c, Z(Q));
        MUL(c, c, y);
        x = a, y = c, z = common_z;
    }
    SUB(b, x, u);
    ADD(a, x, u);
    SUB(d, y, t);
    ADD(c, y, t);
    if (IS_ZERO(b)) {
        if (IS_ZERO(d))
            F->laws->lim_hwang_double(E, r, Q, 1, false);
        else
            r->kind = OEF_INFINITY;
        return;
    }
    ADD(u, b, b);
    MUL2(t, u, u, Z(r), u, z);
    MUL2(a, a, t, b, b, c);
    MUL2(u, d, d, b, b, t);
    SUB(X(r), u, a);
    ADD(u, X(r), X(r));
    SUB(a, a, u);
    MUL(a, a, d);
    SUB(Y(r), a, b);
    r->kind = OEF_PROJECTIVE;
}
