"""The chord and tangent law of any Weierstrass equation (Silverman, III.2.3).

On a short equation a sum takes I + 2M + S, and a double I + 2M + 2S. On y^2 + xy = x^3 + ax^2 + b
in characteristic 2 both take I + 2M + S.
"""

from collections.abc import Sequence
from typing import Any

from oefec.arithmetic.batch_inversion import invert_all
from oefec.formulas.models.weierstrass import Affine, Weierstrass
from oefec.formulas.programs.running import by_curve_constant


def negate(E: Weierstrass, P: Affine) -> Affine:
    if P is None:
        return None
    x, y = P
    if E.is_binary:
        return x, x + y
    return x, -y if E.is_short else -(y + E.cross_terms(x))


def add(E: Weierstrass, P: Affine, Q: Affine) -> Affine:
    return add_all(E, [(P, Q)])[0]


def add_all(E: Weierstrass, pairs: Sequence[tuple[Affine, Affine]]) -> list[Affine]:
    """The sum of each pair, with one inversion for all the slopes at 3M for each but one."""
    slopes = [_slope(E, P, Q) if P and Q else None for P, Q in pairs]
    inverses = iter(invert_all([slope[1] for slope in slopes if slope]))
    sums: list[Affine] = []
    for (P, Q), slope in zip(pairs, slopes, strict=True):
        if P is None or Q is None:
            sums.append(P or Q)
        else:
            sums.append(slope and third_point(E, P, Q, slope[0] * next(inverses)))
    return sums


def along_line(E: Weierstrass, P: tuple[Any, Any], Q: tuple[Any, Any]) -> tuple[Any, Affine]:
    """The slope of the line through two finite points, and their sum. Both are None if the line is
    vertical."""
    if (fraction := _slope(E, P, Q)) is None:
        return None, None
    slope = fraction[0] * fraction[1] ** -1
    return slope + P[0] if E.is_binary and P[0] == Q[0] else slope, third_point(E, P, Q, slope)


def _slope(E: Weierstrass, P: tuple[Any, Any], Q: tuple[Any, Any]) -> tuple[Any, Any] | None:
    """The numerator and denominator for the line through P and Q; None if it is vertical."""
    (x1, y1), (x2, y2) = P, Q
    if x1 != x2:
        return y2 - y1, x2 - x1
    if E.is_binary:  # third_point adds the rest of the tangent's slope, x + y / x
        return (y1, x1) if y1 == y2 and x1 != 0 else None
    denominator = y1 + y2 if E.is_short else y1 + y2 + E.cross_terms(x1)
    if denominator == 0:
        return None
    return tangent_numerator(E, P), denominator


def tangent_numerator(E: Weierstrass, P: tuple[Any, Any]) -> Any:
    (x, y), numerator = P, 3 * P[0] ** 2 + E.a4
    if E.is_short:
        return numerator
    return numerator + 2 * by_curve_constant(x, E.a2) - by_curve_constant(y, E.a1)


def third_point(E: Weierstrass, P: tuple[Any, Any], Q: tuple[Any, Any], slope: Any) -> Affine:
    """The opposite of the point where the line meets the curve again."""
    (x1, y1), (x2, _) = P, Q
    if E.is_binary:
        slope = slope if x1 != x2 else slope + x1
        x3 = slope**2 + slope + E.a2 + x1 + x2
        return x3, slope * (x1 + x3) + x3 + y1
    x3 = (slope**2 if E.is_short else slope * (slope + E.a1) - E.a2) - x1 - x2
    y3 = slope * (x1 - x3) - y1
    return x3, y3 if E.is_short else y3 - E.cross_terms(x3)
