"""Pairings by Miller's algorithm: Miller, "The Weil pairing, and its efficient calculation".

Where a line passes through the point at which it is read, the first coefficient of its expansion
there stands for its value. So no point needs to be shifted by another, which a tiny curve may lack.
"""

from collections.abc import Iterator
from typing import Any, TypeAlias

from oefec._base.arguments import brief
from oefec._base.counting import record
from oefec.arithmetic.element import AnyField, FieldElement
from oefec.formulas import affine
from oefec.formulas.models.weierstrass import Affine, Weierstrass

Finite: TypeAlias = tuple[FieldElement, FieldElement]
# Whether it doubles; the two points; the slope of their line, or None if vertical; and their sum.
Line: TypeAlias = tuple[bool, Affine, Affine, Any, Affine]


def lines(E: Weierstrass, P: Finite, n: int) -> Iterator[Line]:
    """Each step of the binary method for n P."""
    T: Affine = P
    for bit in f"{n:b}"[1:]:
        for doubles in (True, False)[: 1 + int(bit)]:
            addend = T if doubles else P
            slope, total = affine.along_line(E, T, addend) if T and addend else (None, addend)
            if T:
                record("curve", "double" if doubles else "add")
            yield doubles, T, addend, slope, total
            T = total


def miller(E: Weierstrass, P: Finite, Q: Finite, n: int) -> tuple[FieldElement, FieldElement]:
    """The numerator and denominator at Q of the monic function whose divisor is
    n (P) - (n P) - (n - 1) (O), for n other than 0."""
    top = bottom = Q[0].parent().one()
    total: Affine = P
    for doubles, T, addend, slope, total in lines(E, P, abs(n)):
        if doubles:
            top, bottom = top**2, bottom**2
        if T and addend and total:
            top = top * (Q[1] - T[1] - slope * (Q[0] - T[0]) or _on_line(E, Q, T, addend, total))
            bottom = bottom * vertical(E, Q, total)
        elif T:
            top = top * vertical(E, Q, T)
    if n < 0:
        return bottom, top * vertical(E, Q, total) if total else top
    return top, bottom


def vertical(E: Weierstrass, Q: Finite, through: Finite) -> FieldElement:
    """The expansions at Q are in x - x_Q, or if Q has order 2 in y - y_Q."""
    x, y = Q
    if difference := x - through[0]:
        return difference
    if affine.negate(E, Q) != Q:
        return x.parent().one()
    return ((3 * x + 2 * E.a2) * x + E.a4 - E.a1 * y) ** -1  # type: ignore[no-any-return]


def _on_line(E: Weierstrass, Q: Finite, *points: Finite) -> FieldElement:
    """The line at a point, times the line at the opposite point, is minus the product of the
    verticals through its three points."""
    if not (gap := 2 * Q[1] + E.cross_terms(Q[0])):
        return Q[0].parent().one()
    first, second, third = (vertical(E, Q, point) for point in points)
    return first * second * third / gap  # type: ignore[no-any-return]


def weil(E: Weierstrass, P: Affine, Q: Affine, n: int) -> FieldElement:
    """n kills both points."""
    if P is None or Q is None or P == Q:
        return E.a1.parent().one()  # type: ignore[no-any-return]
    (a, b), (c, d) = miller(E, P, Q, n), miller(E, Q, P, n)
    value = a * d / (b * c)
    return -value if n % 2 else value


def reduced_miller(E: Weierstrass, P: Affine, Q: Affine, n: int, exponent: int) -> FieldElement:
    """That function at Q, for any integer n, raised to the exponent: Tate's pairing if n kills P,
    and the ate pairing if n is the trace less one."""
    if P is None or Q is None or not n:
        return E.a1.parent().one()  # type: ignore[no-any-return]
    top, bottom = miller(E, P, Q, n)
    return (top / bottom) ** exponent


def final_power(field: AnyField, n: int, k: int | None, q: int | None) -> tuple[int, int]:
    """The degree of GF(q) over GF(p), and (q^k - 1) / n modulo the order of the field's units. By
    default q^k is the size of the field."""
    p, m, units = field.characteristic(), field.degree(), field.order() - 1
    if q is not None:
        if (degree := next((d for d in range(1, m + 1) if m % d == 0 and p**d == q), 0)) == 0:
            raise ValueError(f"q must be the size of a subfield of {field}, and {brief(q)} is not")
        k = m // degree if k is None else k
    elif m % (k := k or 1) == 0 or m == 1:
        degree = max(m // k, 1)
    else:
        raise ValueError(f"k = {brief(k)} does not divide the degree of {field}; pass q= too")
    exponent, rest = divmod((pow(p, degree * k, n * units) - 1) % (n * units), n)
    if rest:
        raise ValueError(
            f"n = {brief(n)} does not divide q^k - 1, so the pairing's values are not in that "
            "field; extend the curve's field by the degree E.embedding_degree(n)"
        )
    return degree, exponent


def additive_image(E: Weierstrass, P: Finite) -> FieldElement:
    """For a point whose order is the characteristic p: the second coefficient at infinity of the
    function whose divisor is p (P) - p (O). It is an isomorphism onto an additive group: Rueck,
    "On the discrete logarithm in the divisor class group of curves"."""
    total = P[0].parent().zero()
    for doubles, _, _, slope, _ in lines(E, P, P[0].parent().characteristic()):
        total = (2 * total if doubles else total) + (-E.a1 if slope is None else slope)
    return total
