"""Finding a twisted Edwards model of a curve."""

from collections.abc import Iterator

from oefec.arithmetic.element import FieldElement
from oefec.arithmetic.polynomial_roots import monic_roots
from oefec.formulas.models.weierstrass import Weierstrass


def edwards_parameters(E: Weierstrass, subfield_degree: int) -> dict[str, FieldElement] | None:
    """a and d, and the constants of the maps in `TwistedEdwards`, for odd p.

    The best model is defined over the curve's own field, where the Frobenius map then acts on each
    coordinate. Next, it has a = -1, which has the quickest sum; and next a = 1.
    """

    def rank(c: dict[str, FieldElement]) -> tuple[bool, ...]:
        return all(v.frobenius(subfield_degree) == v for v in c.values()), c["a"] == -1, c["a"] == 1

    return max(_models(E), key=rank, default=None)


def _models(E: Weierstrass) -> Iterator[dict[str, FieldElement]]:
    """One for each Montgomery form B v^2 = u^3 + A u^2 + u, and each scale s of x."""
    _, c1, c2 = cubic = E.cubic()
    for root in monic_roots(cubic):
        derivative = (3 * root + 2 * c2) * root + c1
        for over_B in [derivative.sqrt(), -derivative.sqrt()] if derivative.is_square() else []:
            a, d = (
                3 * root + c2 + 2 * over_B,
                3 * root + c2 - 2 * over_B,
            )  # (A + 2) / B, (A - 2) / B
            for s in [*(square.sqrt() for square in (-a, a) if square.is_square()), a**0]:
                maps = {"root": root, "over_B": over_B, "half_a1": E.a1 / 2, "half_a3": E.a3 / 2}
                yield {"a": a / s**2, "d": d / s**2, "s": s, **maps}
