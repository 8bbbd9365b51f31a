"""The named inversions of Lim and Hwang, "Fast Implementation of Elliptic Curve Arithmetic in
GF(p^n)", section 3.3. That of Bailey and Paar is `Arithmetic.invert`.

The counts follow the paper's Table 6, by the rules of residues.py. Leading coefficients that cancel
are not computed. Products with the first B = 0 and C = 1 are free, as are those with the zeros and
the leading one of a binomial; any other modulus is taken as dense.
"""

from collections.abc import Callable

from oefec.arithmetic.coefficients import Arithmetic, Coefficients
from oefec.arithmetic.residues import ONE, ZERO, Omega, Polynomial, Residue


def algorithm_ie(field: Arithmetic, A: Coefficients, subfield: str) -> Coefficients:
    """Computes 1 / A modulo f by the extended Euclidean algorithm. It keeps A B = F and A C = G
    modulo f. Each round cancels the leading coefficient of F, for one inversion in GF(p).

    It is Algorithm IE, Table 3 of Lim and Hwang, "Fast Implementation of Elliptic Curve Arithmetic
    in GF(p^n)". A constant A needs a case of its own, which the paper lacks.
    """
    p, n = field.p, field.degree
    B, C, F, G = _start(field, A)  # 1
    if G.degree == 0:
        return _divide(field, C, G[0], subfield)
    while F.degree != 0:  # 2
        if F.degree < G.degree:  # 2-1
            F, B, G, C = G, C, F, B
        d, e = F.degree, G.degree  # 2-2
        j = d - e
        alpha = F[d] * _inverse(field, G[e], subfield) % p
        F = Polynomial((F[i] - alpha * G[i - j]) % p for i in range(d))
        B = Polynomial((B[i] - alpha * C[i - j]) % p for i in range(n))
    return _divide(field, B, F[0], subfield)  # 3


def algorithm_ip(field: Arithmetic, A: Coefficients, subfield: str) -> Coefficients:
    """Computes 1 / A modulo f as Algorithm IE does, with about half its inversions in GF(p). Each
    round cancels two coefficients of F, by subtracting (alpha x^j + beta x^(j-1)) G.

    It is Algorithm IP, Table 4 of Lim and Hwang, "Fast Implementation of Elliptic Curve Arithmetic
    in GF(p^n)". The steps are reconstructed from the text around that table.
    """
    p, n = field.p, field.degree
    B, C, F, G = _start(field, A)
    if G.degree == 0:
        return _divide(field, C, G[0], subfield)
    while F.degree != 0:
        if F.degree < G.degree:
            F, B, G, C = G, C, F, B
        d, e = F.degree, G.degree
        j = d - e
        u = _inverse(field, G[e], subfield)
        alpha = F[d] * u % p
        if j > 0:
            beta = (F[d - 1] - alpha * G[e - 1]) % p * u % p
            F = Polynomial(
                (F[i] - alpha * G[i - j] - beta * G[i - j + 1]) % p for i in range(d - 1)
            )
            B = Polynomial((B[i] - alpha * C[i - j] - beta * C[i - j + 1]) % p for i in range(n))
        else:
            F = Polynomial((F[i] - alpha * G[i]) % p for i in range(d))
            B = Polynomial((B[i] - alpha * C[i]) % p for i in range(n))
    return _divide(field, B, F[0], subfield)


def algorithm_im(field: Arithmetic, A: Coefficients, subfield: str) -> Coefficients:
    """Computes 1 / A modulo f as Algorithm IP does, with a single inversion in GF(p) at the end.
    A B = F still holds if F and B are both multiplied by alpha, so no round needs to divide.

    It is Algorithm IM, Table 5 of Lim and Hwang, "Fast Implementation of Elliptic Curve Arithmetic
    in GF(p^n)". The steps are reconstructed from the text around that table, whose update of B
    stops one coefficient short.
    """
    p, n = field.p, field.degree
    B, C, F, G = _start(field, A)
    if G.degree == 0:
        return _divide(field, C, G[0], subfield)
    while F.degree != 0:
        if F.degree < G.degree:
            F, B, G, C = G, C, F, B
        d, e = F.degree, G.degree
        j = d - e
        if j > 0:
            alpha = G[e] * G[e] % p
            beta = F[d] * G[e] % p
            gamma = (G[e] * F[d - 1] - F[d] * G[e - 1]) % p
            F = Polynomial(
                (alpha * F[i] - (beta * G[i - j] + gamma * G[i - j + 1])) % p for i in range(d - 1)
            )
            B = Polynomial(
                (alpha * B[i] - (beta * C[i - j] + gamma * C[i - j + 1])) % p for i in range(n)
            )
        else:
            alpha, beta = G[e], F[d]
            F = Polynomial((alpha * F[i] - beta * G[i]) % p for i in range(d))
            B = Polynomial((alpha * B[i] - beta * C[i]) % p for i in range(n))
    return _divide(field, B, F[0], subfield)


def closed_form(field: Arithmetic, A: Coefficients, subfield: str) -> Coefficients:
    """Computes 1 / A modulo x^2 - omega or x^3 - omega, as a polynomial T over the constant
    F0 = A T.

    The formulas are in section 3.3 of Lim and Hwang, "Fast Implementation of Elliptic Curve
    Arithmetic in GF(p^n)". For n = 3 they divide by A2 F0 = T1^2 - T0 T2, which fails where A2 = 0.
    """
    p, omega = field.p, Omega(field.omega)
    if field.degree == 2:
        A0, A1 = map(Residue, A)
        T = [ZERO - A0, A1]
        F0 = (omega * (A1 * A1) - A0 * A0) % p
    else:
        A0, A1, A2 = map(Residue, A)
        T0 = (A0 * A0 - omega * (A1 * A2)) % p
        T1 = (omega * (A2 * A2) - A0 * A1) % p
        T2 = (A1 * A1 - A0 * A2) % p
        T = [T0, T1, T2]
        F0 = (A0 * T0 + omega * (A1 * T2 + A2 * T1)) % p
    scale = _inverse(field, F0, subfield)
    return tuple([(scale * T_i % p).value for T_i in T])


def _start(field: Arithmetic, A: Coefficients) -> tuple[Polynomial, ...]:
    """Returns B = 0, C = 1, F = f and G = A."""
    f = [*map(Residue, field.modulus)]
    if field.is_binomial:
        f = [Omega(field.modulus[0]), *[ZERO] * (field.degree - 1), ONE]
    return Polynomial([]), Polynomial([ONE]), Polynomial(f), Polynomial(map(Residue, A))


def _inverse(field: Arithmetic, a: Residue, subfield: str) -> Residue:
    return Residue(field.prime.inverse(a.value, subfield))


def _divide(field: Arithmetic, B: Polynomial, F0: Residue, subfield: str) -> Coefficients:
    """Returns the n coefficients of B / F0."""
    scale = _inverse(field, F0, subfield)
    return tuple([(scale * B[i] % field.p).value for i in range(field.degree)])


def itoh_tsujii(field: Arithmetic, a: Coefficients, subfield: str) -> Coefficients:
    return field.invert(a, subfield)


INVERSES: dict[str, Callable[[Arithmetic, Coefficients, str], Coefficients]] = {
    "itoh-tsujii": itoh_tsujii,
    "bailey-paar": itoh_tsujii,
    "ie": algorithm_ie,
    "ip": algorithm_ip,
    "im": algorithm_im,
    "closed-form": closed_form,
}
