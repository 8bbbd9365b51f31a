"""What a curve's equation alone tells."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, SupportsIndex

from oefec._base.arguments import OneValue, integer, scalar
from oefec._base.counting import as_check, uncounted
from oefec.arithmetic.element import FieldElement
from oefec.curves.point import Point
from oefec.curves.rational_function import as_polynomial, trusted_function
from oefec.engine.engine import Engine
from oefec.engine.weil_descent import magic_numbers
from oefec.fields.field import Field
from oefec.fields.polynomial import Polynomial, PolynomialRing
from oefec.formulas.models.solving import ordinates
from oefec.theory.division import as_polynomials, division, two_division


def _one_of(invariants: Callable[[Any], tuple[FieldElement, ...]], index: int, name: str) -> Any:
    def method(self: CurveEquation) -> FieldElement:
        return invariants(self)[index]

    item = f"{invariants.__name__}()[{index}]"
    method.__name__ = name
    method.__doc__ = f"""Returns {name} of the Weierstrass equation, which is `{item}`.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [2, 4])
        >>> E.{name}() == E.{item}
        True
        """
    return method


class CurveEquation(OneValue):
    """The first base of `EllipticCurve`."""

    engine: Engine

    def base_field(self) -> Field:
        """Returns the field in which the coordinates of the points lie.

        `base_ring` is another name for it.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).base_field()
        GF(11)
        """
        return self.engine.field

    base_ring = base_field

    def a_invariants(self) -> tuple[FieldElement, ...]:
        """Returns the coefficients (a1, a2, a3, a4, a6) of the Weierstrass equation.

        The equation is y^2 + a1 xy + a3 y = x^3 + a2 x^2 + a4 x + a6. `ainvs` is another name for
        this method, and `a1()` to `a6()` return one coefficient each.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [2, 4])
        >>> E.a_invariants(), E.a6()
        ((0, 0, 0, 2, 4), 4)
        """
        return self.engine.equation.invariants

    def b_invariants(self) -> tuple[FieldElement, ...]:
        """Returns the standard quantities (b2, b4, b6, b8) of the Weierstrass equation.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [2, 4]).b_invariants()
        (0, 4, 5, 7)
        """
        return self.engine.equation.b_invariants()

    def c_invariants(self) -> tuple[FieldElement, ...]:
        """Returns the standard quantities (c4, c6) of the Weierstrass equation.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [2, 4]).c_invariants()
        (3, 9)
        """
        return self.engine.equation.c_invariants()

    ainvs = a_invariants
    a1, a2, a3, a4, a6 = map(_one_of, [a_invariants] * 5, range(5), ["a1", "a2", "a3", "a4", "a6"])
    b2, b4, b6, b8 = map(_one_of, [b_invariants] * 4, range(4), ["b2", "b4", "b6", "b8"])
    c4, c6 = map(_one_of, [c_invariants] * 2, range(2), ["c4", "c6"])

    def discriminant(self) -> FieldElement:
        """Returns the discriminant, which is -16 (4 a^3 + 27 b^2) for y^2 = x^3 + ax + b.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [2, 4]).discriminant()
        1
        """
        return self.engine.field(self.engine.equation.discriminant())

    def j_invariant(self) -> FieldElement:
        """Returns the j-invariant.

        Two curves have the same j-invariant exactly if they are isomorphic over some extension
        field.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [2, 4]).j_invariant()
        5
        """
        return self.engine.field(self.engine.equation.j_invariant())

    def is_on_curve(self, x: object, y: object) -> bool:
        """Tells whether x and y satisfy the curve's equation.

        Args:
            x: An element of the field, or a value that the field converts, such as an integer.
            y: The other coordinate, in the same forms.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).is_on_curve(3, 8)
        True
        """
        with as_check():
            return self.engine.equation.contains(*map(self.engine.field, (x, y)))

    def is_x_coord(self, x: object) -> bool:
        """Tells whether some point of the curve has this x.

        Args:
            x: An element of the field, or a value that the field converts, such as an integer.

        >>> from oefec import GF, EllipticCurve
        >>> [x for x in range(11) if EllipticCurve(GF(11), [1, 1]).is_x_coord(x)]
        [0, 1, 2, 3, 4, 6, 8]
        """
        return bool(ordinates(self.engine.equation, self.engine.field(x)))

    def division_polynomial(
        self, m: SupportsIndex, x: object = None, two_torsion_multiplicity: SupportsIndex = 2
    ) -> Any:
        """Returns the m-th division polynomial, or its value at x.

        Its roots are the x of the points P for which m * P is infinity. `torsion_polynomial` is
        another name for it.

        Args:
            m: A positive integer.
            x: An element or a point, at which to give only the value.
            two_torsion_multiplicity: For even m, the power of 2 y + a1 x + a3 in it. 2 and 0 give a
                polynomial in x. With 1 it is the textbook's psi_m, which involves y.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.division_polynomial(3), E.division_polynomial(7, 3)
        (3*x^4 + 6*x^2 + x + 10, 0)
        """
        n, field, E = integer(scalar(m, "m"), "m", least=1), self.engine.field, self.engine.equation
        twos = integer(two_torsion_multiplicity, "two_torsion_multiplicity", 0, 2) * (n % 2 == 0)
        if x is None or isinstance(x, Polynomial):
            with uncounted():
                b, variable = as_polynomials(field, E, n)
                psi = division(b, variable, n) * two_division(b, variable) ** (twos // 2)
                f, ring = as_polynomial(field, psi), PolynomialRing(field)
            if twos != 1:
                return f if x is None else f(x)
            if x is None:
                return trusted_function(f * ring([E.a3, E.a1]), 2 * f, ring(1))
        if isinstance(x, Point | tuple):
            x, y = self.engine.as_point(x).xy()
        elif twos == 1:
            raise TypeError("with two_torsion_multiplicity=1, x must be a point")
        place = x if isinstance(x, FieldElement) else field(x)
        value = division(invariants := E.b_invariants(), place, n) * field.one()
        if twos == 1:
            return value * (2 * y + E.cross_terms(place))
        return value * two_division(invariants, place) if twos else value

    torsion_polynomial = division_polynomial

    def two_division_polynomial(self, x: object = None) -> Any:
        """Returns `division_polynomial(2, x)`, whose roots are the x of the points of order 2.

        Args:
            x: An element or a point, at which to give only the value.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).two_division_polynomial()
        4*x^3 + 4*x + 4
        """
        return self.division_polynomial(2, x)

    def two_torsion_rank(self) -> int:
        """Returns 0, 1 or 2, for a curve with 0, 1 or 3 points of order 2.

        It does not need the number of points.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [-1, 0]).two_torsion_rank()
        2
        """
        return len(self.division_polynomial(2).roots()).bit_length()

    def montgomery_form(self) -> tuple[FieldElement, FieldElement]:
        """Returns A and B of an isomorphic Montgomery curve B v^2 = u^3 + A u^2 + u.

        Raises:
            ValueError: The curve has no Montgomery form.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 0]).montgomery_form()
        (0, 1)
        """
        model = self.engine.facts.montgomery_model()
        return model.A, model.B

    def ghs_magic_numbers(self) -> dict[int, int]:
        """Returns the numbers that measure the risk of a Weil descent attack on a binary curve.

        The curve must be ordinary, over GF(2^n). The result maps each divisor d of n to the "magic
        number" m of the descent to GF(2^d). The attack of Gaudry, Hess and Smart leads to a curve
        of genus 2^(m-1) or one less, so a small m above 1 is a danger.

        >>> import oefec
        >>> oefec.curve("lee-chee-e1").ghs_magic_numbers()
        {1: 11, 11: 1, 17: 11, 187: 1}
        """
        return magic_numbers(self.engine.facts)
