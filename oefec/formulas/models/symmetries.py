"""The endomorphisms that can be read off an equation, as maps.

A curve with j = 0 or j = 1728 has an automorphism of order 3 or 4. One whose j lies in a subfield
is isomorphic to its conjugate, and that isomorphism after the subfield's Frobenius map is the
twisted Frobenius map: Galbraith, Lin and Scott, "Endomorphisms for faster elliptic curve
cryptography on a large class of curves", and for p = 2 Hankerson, Karabina and Menezes, "Analyzing
the Galbraith-Lin-Scott point multiplication method for elliptic curves over binary fields".
FourQ is known by its j, and fourq.py has its maps.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from oefec.arithmetic.element import AnyField, FieldElement
from oefec.formulas.models.binary import BinaryModel
from oefec.formulas.models.fourq import FourQ, as_fourq
from oefec.formulas.models.rational_map import Formula, RationalMap, linear_map
from oefec.formulas.models.weierstrass import ShortModel, Weierstrass


class Symmetries(NamedTuple):
    """Which of them a curve has."""

    units: int = 2  # 6 or 4 if the field has the automorphism; otherwise there are only 1 and -1
    power: int = 0  # the least d for which there is a twisted p^d-power map, or 0
    fourq: FourQ | None = None

    def __bool__(self) -> bool:
        return self.units > 2 or self.power > 0 or self.fourq is not None

    @property
    def need_the_order(self) -> bool:
        """Or a count over the subfield. With an automorphism, the order follows from p alone."""
        return self.units == 2 and self.power > 0


def symmetries_of(field: AnyField, E: Weierstrass, subfield_degree: int) -> Symmetries:
    """The supersingular curves of p = 2 and 3 are left out. So is a twisted Frobenius map that is a
    plain one, because the equation lies in the same subfield as j."""
    p, m, (c4, c6) = field.characteristic(), field.degree(), E.c_invariants()
    units = 6 if not c4 else 4 if p > 3 and not c6 else 2
    if units > 2 and (p <= 3 or pow(p, m, units) != 1):
        return Symmetries()
    if subfield_degree == 1:
        return Symmetries(units)
    if fourq := as_fourq(field, E):
        return Symmetries(fourq=fourq)
    j = E.j_invariant()
    degrees = (d for d in range(1, m + 1) if m % d == 0 and j.frobenius(d) == j)
    power = next(d for d in degrees if units == 2 or pow(p, d, units) == 1)
    return Symmetries(units, power if power % subfield_degree else 0)


def automorphism(field: AnyField, E: Weierstrass, units: int) -> tuple[RationalMap, FieldElement]:
    """One of order 3 if there are 6 units, or else of order 4, by the smaller root of unity; and
    that root, by which it multiplies the differential dx / y. The field must have it."""
    if units == 6:
        cube_roots = ((root - 1) / 2 for s in [field(-3).sqrt()] for root in (s, -s))
        root = min(cube_roots, key=FieldElement.to_integer)
        return _from_short_form(field, E, lambda x, y: (root * x, y), 0), root
    root = field(-1).sqrt()
    return _from_short_form(field, E, lambda x, y: (-x, root * y), 0), root


def special_twisted_frobenius(field: AnyField, E: Weierstrass, units: int, d: int) -> RationalMap:
    """For j = 0 or 1728, where the twist may also be of degree 3, 4 or 6."""
    short = E if E.is_short else ShortModel(E).equation
    u = (short.a6 if units == 6 else short.a4) ** ((1 - field.characteristic() ** d) // units)
    return _from_short_form(field, E, lambda x, y: (u**2 * x, u**3 * y), d)


class Twist(NamedTuple):
    """A curve as a quadratic twist of one over GF(p^d). The map is the Frobenius map of that base,
    carried over."""

    map: RationalMap
    base: Weierstrass
    is_trivial: bool  # the two are isomorphic over the whole field


def quadratic_twisted_frobenius(field: AnyField, E: Weierstrass, d: int) -> Twist:
    """For any other j."""
    p, zero = field.characteristic(), field.zero()
    if p == 2:
        return _binary_twist(field, E, d)
    if p == 3:
        return _ternary_twist(field, E, d)
    short = E if E.is_short else ShortModel(E).equation
    c = short.a6 / short.a4  # dividing x by c and y by c^(3/2) gives y^2 = x^3 + k x + k
    u, k = c ** ((1 - p**d) // 2), short.a4 / c**2
    psi = _from_short_form(field, E, lambda x, y: (u**2 * x, u**3 * y), d)
    return Twist(psi, Weierstrass([zero, zero, zero, k, k]), c.is_square())


def _binary_twist(field: AnyField, E: Weierstrass, d: int) -> Twist:
    """Adding z x to y, where z^2 + z = a, gives the base with a = 0."""
    model, conjugate = BinaryModel(E), BinaryModel(E.conjugate(d))
    one, a, zero, _, b = model.equation.invariants
    s = sum(a.frobenius(i) for i in range(d))  # z^(2^d) + z
    psi = _through(field, model, conjugate, lambda x, y: (x, y + s * x), d)
    return Twist(psi, Weierstrass([one, zero, zero, zero, b]), not a.trace())


def _ternary_twist(field: AnyField, E: Weierstrass, d: int) -> Twist:
    """The curve is v^2 = w^3 + c w^2 + constant, in w = x - shift and v = y + (a1 x + a3) / 2."""
    c0, c1, c = E.cubic()
    shift, conjugate, u = c1 / c, E.conjugate(d), c ** ((1 - 3**d) // 2)

    def formula(x: Any, y: Any) -> tuple[Any, Any]:
        image = u**2 * (x - shift.frobenius(d)) + shift
        return image, u**3 * (y + conjugate.cross_terms(x) / 2) - E.cross_terms(image) / 2

    zero, constant = field.zero(), ((shift + c) * shift + c1) * shift + c0
    base = Weierstrass([zero, field.one(), zero, zero, constant / c**3])
    return Twist(linear_map(field, formula, d), base, c.is_square())


def _from_short_form(field: AnyField, E: Weierstrass, formula: Formula, power: int) -> RationalMap:
    if E.is_short:
        return linear_map(field, formula, power)
    return _through(field, ShortModel(E), ShortModel(E.conjugate(power)), formula, power)


def _through(
    field: AnyField,
    model: ShortModel | BinaryModel,
    conjugate: ShortModel | BinaryModel,
    formula: Formula,
    power: int,
) -> RationalMap:
    """A formula on the models, for the curve's own equation."""
    return linear_map(
        field, lambda x, y: model.leave(formula(*conjugate.enter((x, y)) or ())), power
    )
