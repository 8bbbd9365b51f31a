"""The curve forms of the std-curves format, each as a Weierstrass equation and a map of points.
For the last three: Bernstein, Birkner, Joye, Lange, Peters, "Twisted Edwards Curves", section 3."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from oefec.arithmetic.element import FieldElement
from oefec.formulas.models.weierstrass import Affine, ShortModel, Weierstrass


class Model(NamedTuple):
    invariants: Sequence[FieldElement]
    image: Callable[[FieldElement, FieldElement], Affine] = lambda x, y: (x, y)


def general(*invariants: FieldElement) -> Model:
    return Model(invariants)


def weierstrass(a: FieldElement, b: FieldElement) -> Model:
    """y^2 = x^3 + ax + b, or in characteristic 2, y^2 + xy = x^3 + ax^2 + b."""
    zero, one = a.parent().zero(), a.parent().one()
    is_binary = a.parent().characteristic() == 2
    return Model((one, a, zero, zero, b) if is_binary else (zero, zero, zero, a, b))


def short_coefficients(
    invariants: Sequence[FieldElement],
) -> tuple[FieldElement, FieldElement] | None:
    """The a and b from which `weierstrass` gives this equation, if there are any."""
    a, b = invariants[1 if invariants[0].parent().characteristic() == 2 else 3], invariants[4]
    return (a, b) if weierstrass(a, b).invariants == tuple(invariants) else None


def montgomery(A: FieldElement, B: FieldElement) -> Model:
    """B v^2 = u^3 + A u^2 + u."""
    p, zero = A.parent().characteristic(), A.parent().zero()
    if p == 2 or not B * (A**2 - 4):
        raise ValueError("the curve is singular; this form needs odd p, and other parameters")
    scaled = Weierstrass([zero, A / B, zero, 1 / B**2, zero])
    if p == 3:
        return Model(scaled.invariants, lambda u, v: (u / B, v / B))
    short = ShortModel(scaled)
    return Model(short.equation.invariants, lambda u, v: short.enter((u / B, v / B)))


def twisted_edwards(a: FieldElement, d: FieldElement) -> Model:
    """a x^2 + y^2 = 1 + d x^2 y^2."""
    if not a * d * (a - d):
        raise ValueError("the curve is singular: a and d must be distinct and not zero")
    model = montgomery(2 * (a + d) / (a - d), 4 / (a - d))

    def image(x: FieldElement, y: FieldElement) -> Affine:
        if a * x**2 + y**2 != 1 + d * (x * y) ** 2:
            raise ValueError("the point is not on the curve")
        if not x:  # the neutral point, or that of order 2
            return None if y == 1 else model.image(x, x)
        u = (1 + y) / (1 - y)
        return model.image(u, u / x)

    return Model(model.invariants, image)


def edwards(c: FieldElement, d: FieldElement) -> Model:
    """x^2 + y^2 = c^2 (1 + d x^2 y^2)."""
    if not c * d * (1 - d * c**4):
        raise ValueError("the curve is singular: c, d and 1 - d c^4 must not be zero")
    model = twisted_edwards(c.parent().one(), d * c**4)
    return Model(model.invariants, lambda x, y: model.image(x / c, y / c))


GENERAL = "GeneralWeierstrass"  # oefec's own: the format has no form for five coefficients
FORMS: dict[str, tuple[Callable[..., Model], tuple[str, ...]]] = {
    "Weierstrass": (weierstrass, ("a", "b")),
    "Montgomery": (montgomery, ("a", "b")),
    "TwistedEdwards": (twisted_edwards, ("a", "d")),
    "Edwards": (edwards, ("c", "d")),
    GENERAL: (general, ("a1", "a2", "a3", "a4", "a6")),
}
