"""The two endomorphisms of Costello and Longa, "FourQ: four-dimensional decompositions on a Q-curve
over the Mersenne prime", on any curve over GF((2^127 - 1)^2) that has FourQ's j or its conjugate.

Two isogenies of degree 2 lead up to W: y^2 = x^3 + (8 r5 - 30) x + 56 - 32 r5, for a root r5 of 5.
That has complex multiplication by the root of -10, and isogenies of degrees 2 and 5 from its
conjugate. So psi and phi each conjugate a point, go up, cross over, and come down by the duals.
"""

from typing import NamedTuple

from oefec.arithmetic.element import AnyField, FieldElement
from oefec.formulas.models.isogeny_chain import (
    IsogenyChain,
    OddIsogeny,
    Stages,
    TwoIsogeny,
    odd_isogeny,
)
from oefec.formulas.models.rational_map import Polynomial, linear_map
from oefec.formulas.models.weierstrass import ShortModel, Weierstrass

_P = 2**127 - 1
_ORDER = 392 * 73846995687063900142583536357581573884798075859800097461294096333596429543
# FourQ is -x^2 + y^2 = 1 + d x^2 y^2. These go with 1 and i.
_D = 4205857648805777768770, 125317048443780598345676279555970305165
_ROOT_OF_2, _ROOT_OF_MINUS_5 = 2**64, 87392807087336976318005368820707244464


class FourQ(NamedTuple):
    order: int
    maps: dict[str, Stages]  # by name; each follows the p-power map


class _Step(NamedTuple):
    """An isogeny of degree 2 from y^2 = x^3 + ax + b, whose kernel has the abscissa `root`.
    It takes x to x + t / (x - root), a to a - 5t, and b to b - 7 root t."""

    root: FieldElement
    t: FieldElement

    def scaled(self, factor: FieldElement) -> "_Step":
        """On the isomorphic curve whose abscissas are that many times as large."""
        return _Step(self.root * factor, self.t * factor**2)

    def dual(self) -> "_Step":
        """It arrives at abscissas that are four times as large as those at the start."""
        return _Step(-2 * self.root, 9 * self.root**2 - 4 * self.t)

    def conjugate(self) -> "_Step":
        return _Step(self.root.frobenius(), self.t.frobenius())


def as_fourq(field: AnyField, E: Weierstrass) -> FourQ | None:
    """None for any other curve."""
    if (field.characteristic(), field.degree()) != (_P, 2):
        return None
    model, root = ShortModel(E), field(-1).sqrt()
    a, b = model.equation.a4, model.equation.a6
    for i in root, -root:
        d = _D[0] + _D[1] * i
        own_a, own_b = -(d**2 - 14 * d + 1) / 48, (1 - d) * (d**2 + 34 * d + 1) / 864
        if a**3 * own_b**2 == own_a**3 * b**2:
            scale = b * own_a / (a * own_b)
            order = _ORDER if scale.is_square() else 2 * (_P**2 + 1) - _ORDER
            # The Edwards points (0, -1) and (i, 0), of orders 2 and 4, span the kernel.
            up = _way_up(model.equation, scale * (d - 1) / 6, -scale * (d + 5) / 12)
            return FourQ(order, _maps(field, E, i, up))
    return None


def _way_up(E: Weierstrass, of_two: FieldElement, of_four: FieldElement) -> tuple[_Step, _Step]:
    """From the abscissas of a point of order 4 and of its double, on a short equation."""
    first = _Step(of_two, 3 * of_two**2 + E.a4)
    root = of_four + first.t / (of_four - first.root)
    return first, _Step(root, 3 * root**2 + E.a4 - 5 * first.t)


def _crossings(r5: FieldElement, scale: FieldElement) -> tuple[_Step, Polynomial, Polynomial]:
    """On W with its abscissas scaled: the step of degree 2, and f and q for the degree 5."""

    def scaled(*coefficients: FieldElement) -> Polynomial:
        return tuple(c * scale**j for j, c in enumerate([r5**0, *coefficients]))[::-1]

    f = scaled(8 * r5, 260 + 40 * r5, 640 + 720 * r5, 4340 + 656 * r5, 960 + 1920 * r5)
    return _Step(4 * r5**0, 18 + 8 * r5).scaled(scale), f, scaled(4 * r5, 18 - 4 * r5 / 5)


def _maps(
    field: AnyField, E: Weierstrass, i: FieldElement, up: tuple[_Step, _Step]
) -> dict[str, Stages]:
    model, r5 = ShortModel(E), _ROOT_OF_MINUS_5 * i
    a = model.equation.a4 - 5 * sum(step.t for step in up)
    b = model.equation.a6 - 7 * sum(step.root * step.t for step in up)
    scale = b * (8 * r5 - 30) / (a * (56 - 32 * r5))  # from W to the curve at the top
    first, second = (step.conjugate() for step in up)
    climb = TwoIsogeny(-first.root, first.t), TwoIsogeny(first.root - second.root, second.t)
    enter = linear_map(field, lambda x, y: ShortModel(E.conjugate(1)).enter((x, y)))

    def stages(
        crossing: TwoIsogeny | OddIsogeny, offset: FieldElement, of_w: FieldElement
    ) -> Stages:
        """The crossing gives the abscissa less `offset`, and multiplies that of W by of_w^2."""
        u = of_w * scale ** ((_P - 1) // 2)
        third, fourth = up[1].dual().scaled(u**2), up[0].dual().scaled(4 * u**2)
        descent = (
            TwoIsogeny(offset - third.root, third.t),
            TwoIsogeny(third.root - fourth.root, fourth.t),
        )
        w = 1 / (4 * u)
        leave = linear_map(field, lambda x, y: model.leave(((x + fourth.root) * w**2, y * w**3)))
        return enter, IsogenyChain((*climb, crossing, *descent)), leave

    by_two, f, q = _crossings(-r5, scale.frobenius())  # on the conjugate of W
    return {
        "psi": stages(TwoIsogeny(second.root - by_two.root, by_two.t), by_two.root, _ROOT_OF_2 * i),
        "phi": stages(odd_isogeny(second.root, f, q), field.zero(), r5),
    }
