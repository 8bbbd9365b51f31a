"""Finding a twisted Edwards model of a curve."""

from collections.abc import Iterator

from oefec.arithmetic.element import FieldElement
from oefec.formulas.models.montgomery import montgomery_roots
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
    for root, derivative in montgomery_roots(E):
        A_over_B, square_root = 3 * root + E.cubic()[2], derivative.sqrt()
        for over_B in square_root, -square_root:
            a, d = A_over_B + 2 * over_B, A_over_B - 2 * over_B
            for s in [*(square.sqrt() for square in (-a, a) if square.is_square()), a**0]:
                maps = {"root": root, "over_B": over_B, "half_a1": E.a1 / 2, "half_a3": E.a3 / 2}
                yield {"a": a / s**2, "d": d / s**2, "s": s, **maps}
