/* For laws.h: Lim and Hwang's projective coordinates. Mirrors oefec.formulas.lim_hwang. */

/* P itself, or if it is affine its form (x, 2y, 1), written to `room`. */
OEF_TEMPLATE const oef_point *oef_as_lim_hwang(const oef_field *F, oef_point *room,
                                               const oef_point *P, const oef_inlined inlined) {
    if (P->kind != OEF_AFFINE) return P;
    COPY(room->x, P->x);
    ADD(room->y, P->y, P->y);
    COPY(room->z, F->one);
    room->kind = OEF_LIM_HWANG;
    return room;
}

OEF_TEMPLATE void oef_lim_hwang_double(const oef_curve *E, oef_point *r, const oef_point *P,
                                       uint32_t k, bool chained, const oef_inlined inlined) {
    const oef_field *F = E->field;
    _Alignas(32) oef_element a, b, c, w, t;
    P = oef_as_lim_hwang(F, r, P, inlined);
    for (uint32_t i = 0; i < k; i++, P = r) {
        if (P->kind == OEF_INFINITY || IS_ZERO(P->y)) {
            r->kind = OEF_INFINITY;
            return;
        }
        if (!chained && E->a4_shape == OEF_A4_MINUS_3) {
            MUL2(t, P->z, P->z, c, P->y, P->y);
            ADD(a, P->x, t);
            SUB(t, P->x, t);
            MUL2(a, a, t, b, P->x, c);
            ADD(t, a, a);
            ADD(a, a, t);
        } else {
            const bool has_a = chained || E->a4_shape == OEF_A4_GENERAL;
            if (has_a && !(chained && i)) {
                MUL(w, P->z, P->z);
                MUL(w, w, w);
                MUL(w, w, E->a4);
            }
            MUL2(a, P->x, P->x, c, P->y, P->y);
            ADD(t, a, a);
            ADD(a, a, t);
            if (has_a) ADD(a, a, w);
            MUL2(r->z, P->y, P->z, b, c, P->x);
        }
        MUL2(t, a, a, c, c, c);
        ADD(b, b, b);
        SUB(r->x, t, b);
        ADD(t, r->x, r->x);
        SUB(b, b, t);
        if (chained && i + 1 < k)
            MUL2(t, b, a, w, c, w);
        else if (!chained && E->a4_shape == OEF_A4_MINUS_3)
            MUL2(t, b, a, r->z, P->y, P->z);
        else
            MUL(t, b, a);
        SUB(r->y, t, c);
        r->kind = OEF_LIM_HWANG;
    }
}

OEF_TEMPLATE void oef_lim_hwang_add(const oef_curve *E, oef_point *r, const oef_point *P,
                                    const oef_point *Q, const oef_inlined inlined) {
    const oef_field *F = E->field;
    if (!oef_order_operands(E, r, &P, &Q)) return;
    oef_point room;
    _Alignas(32) oef_element a, b, c, d, t, u, common_z;
    P = oef_as_lim_hwang(F, &room, P, inlined);
    const oef_word *x = P->x, *y = P->y, *z = P->z;
    MUL(t, z, z);
    MUL2(u, t, Q->x, t, t, z);
    MUL(t, t, Q->y);
    if (Q->kind == OEF_AFFINE) {
        ADD(t, t, t);
    } else {
        MUL2(c, Q->z, Q->z, common_z, z, Q->z);
        MUL2(a, c, x, c, c, Q->z);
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
    MUL2(t, u, u, r->z, u, z);
    MUL2(a, a, t, b, b, c);
    MUL2(u, d, d, b, b, t);
    SUB(r->x, u, a);
    ADD(u, r->x, r->x);
    SUB(a, a, u);
    MUL(a, a, d);
    SUB(r->y, a, b);
    r->kind = OEF_LIM_HWANG;
}
