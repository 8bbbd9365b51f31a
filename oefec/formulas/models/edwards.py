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

    return max(_models(E), key=rank, default=None) if may_have_even_order(E) else None


def may_have_even_order(E: Weierstrass) -> bool:
    """Whether the cubic has a root, for p > 3. This spares a search for one on every curve of
    prime order, where `k * P` asks."""
    c0, c1, c2 = E.cubic()
    field = c0.parent()
    if field.characteristic() == 3:
        return True
    a, b = c1 - c2**2 / 3, c0 - c1 * c2 / 3 + 2 * c2**3 / 27
    if not (-4 * a**3 - 27 * b**2).is_square():
        return True  # it has exactly one
    third = (field.order() + 1) // 3  # of whichever of q - 1 and q + 1 is a multiple of 3
    if not a:
        return bool(b**third == 1)
    # By Cardano it has three if u / v is a cube, for u + v = -b and u v = -a^3 / 27. A Lucas
    # ladder takes the trace of u / v to that of its power.
    trace = -27 * b**2 / a**3 - 2
    low, high = field(2), trace
    for bit in f"{third:b}":
        middle = low * high - trace
        low, high = (middle, high**2 - 2) if bit == "1" else (low**2 - 2, middle)
    return bool(low == 2)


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
