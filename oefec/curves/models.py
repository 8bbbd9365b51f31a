"""Edwards and Montgomery curves."""

from __future__ import annotations

from typing import Any, SupportsIndex

from oefec._base.counting import uncounted
from oefec.arithmetic.element import FieldElement
from oefec.curves.model_curve import ModelCurve, roots_of
from oefec.curves.point import Point
from oefec.engine.forms import Edwards, Montgomery, TwistedEdwards
from oefec.fields.field import Field


def _elements(field: object, *values: object) -> list[FieldElement]:
    if not isinstance(field, Field):
        raise TypeError(f"a curve needs a field made by GF, not {type(field).__name__}")
    return [*map(field, values)]


class EdwardsCurve(ModelCurve, forms=(TwistedEdwards, Edwards)):
    """The twisted Edwards curve a x^2 + y^2 = 1 + d x^2 y^2, whose neutral point is (0, 1).

    It is an `EllipticCurve` whose points have these coordinates. Its sums are right for all points,
    also where the usual formulas fail. `E(math.inf, y)` and `E(x, math.inf)` are its points at
    infinity, if it has any.

    Args:
        field: A field of odd characteristic.
        a: A field element or an integer, other than 0.
        d: A field element or an integer, other than 0 and a.
        c: With a = 1, it gives x^2 + y^2 = c^2 (1 + d x^2 y^2), whose neutral point is (0, c).
        order: The number of points, which is verified.
        subgroup_order: The order of the subgroup in use, which is verified.
        generator: A point or a pair that generates the subgroup.
        name: A name to show in files and tables.

    >>> from oefec import GF, EdwardsCurve
    >>> E = EdwardsCurve(GF(13), 1, 2)
    >>> E, E.order()
    (x^2 + y^2 = 1 + 2*x^2*y^2 over GF(13), 8)
    >>> 2 * E(4, 4), 8 * E(4, 4)
    ((1, 0), (0, 1))
    """

    def __init__(
        self,
        field: Field,
        a: object,
        d: object,
        *,
        c: object = None,
        order: SupportsIndex | str | None = None,
        subgroup_order: SupportsIndex | str | None = None,
        generator: object = None,
        name: str | None = None,
    ) -> None:
        with uncounted():
            first, second = _elements(field, a, d)
            if c is not None and first != 1:
                raise ValueError("c= is for x^2 + y^2 = c^2 (1 + d x^2 y^2), so a must be 1")
            self._start(TwistedEdwards(first, second) if c is None else Edwards(field(c), second))
            self._state(order, subgroup_order, generator, name)

    @property
    def _form(self) -> TwistedEdwards:
        return self.engine.form  # type: ignore[return-value]

    def coefficients(self) -> tuple[FieldElement, FieldElement]:
        """Returns the pair (a, d) of the curve's equation.

        >>> from oefec import GF, EdwardsCurve
        >>> EdwardsCurve(GF(13), -1, 2).coefficients()
        (12, 2)
        """
        return self._form.a, self._form.d

    def is_complete(self) -> bool:
        """Tells whether the usual Edwards formula gives the sum of every pair of points.

        That is so exactly if a is a square and d is not. Then no point lies at infinity.

        >>> from oefec import GF, EdwardsCurve
        >>> EdwardsCurve(GF(13), 1, 2).is_complete(), EdwardsCurve(GF(13), 1, 4).is_complete()
        (True, False)
        """
        return not self.points_at_infinity()

    def points_at_infinity(self) -> list[Point]:
        """Returns the points that have an infinite coordinate.

        If a d is a square, there are two of order 2 with an infinite x. If d is a square, two of
        order 4 with an infinite y follow.

        >>> from oefec import GF, EdwardsCurve
        >>> EdwardsCurve(GF(13), 2, 4).points_at_infinity()
        [(6, inf), (7, inf)]
        """
        (a, d, c), zero = self._form.coefficients, self.engine.field.zero()
        with uncounted():
            pairs = [(zero, y) for y in roots_of(a, c**2 * d)]
            pairs += [(x, zero) for x in roots_of(c**0, c**2 * d)]
        return [self._point(x, y, is_infinite=True) for x, y in pairs]

    def lift_y(self, y: object, all: bool = False) -> Any:
        """Returns the point with this y whose x has the smaller `to_integer()`.

        Args:
            y: An element of the field, or a value that the field converts, such as an integer.
            all: Whether to give the list of all such points with a finite x, which may be empty.

        Raises:
            ValueError: No point has this y and a finite x, and `all` is not set.

        >>> from oefec import GF, EdwardsCurve
        >>> EdwardsCurve(GF(13), 1, 2).lift_y(4, all=True)
        [(4, 4), (9, 4)]
        """
        ordinate = self.engine.field(y)
        points = [self._point(x, ordinate) for x in roots_of(*self._form.square_of_x(ordinate))]
        if not points and not all:
            raise ValueError(f"no point of the curve has y = {ordinate} and a finite x")
        return points if all else points[0]

    def montgomery(self) -> MontgomeryCurve:
        """Returns the equivalent Montgomery curve M.

        `M(P)` maps the point (x, y) to ((1 + y) / (1 - y), (1 + y) / ((1 - y) x)), and `E(Q)` maps
        it back.

        >>> from oefec import GF, EdwardsCurve
        >>> E = EdwardsCurve(GF(13), 1, 2)
        >>> E.montgomery(), E.montgomery()(E(4, 4))
        (-4*y^2 = x^3 - 6*x^2 + x over GF(13), (7, 5))
        """
        with uncounted():
            return self._in_form(self._form.montgomery())  # type: ignore[no-any-return]

    def montgomery_form(self) -> tuple[FieldElement, FieldElement]:
        """Returns the coefficients A and B of `montgomery()`.

        >>> from oefec import GF, EdwardsCurve
        >>> E = EdwardsCurve(GF(13), 1, 2)
        >>> E.montgomery_form()
        (7, 9)
        """
        return self.montgomery().coefficients()

    def multiply_x(self, k: SupportsIndex, x: object) -> FieldElement | None:
        """Always raises `TypeError`, as the x of an Edwards point P does not fix that of k * P.

        Use the Montgomery curve instead, whose x is (1 + y) / (1 - y).

        Args:
            k: The integer.
            x: The x of P.

        >>> from oefec import GF, EdwardsCurve
        >>> E = EdwardsCurve(GF(13), 1, 2)
        >>> y = E(4, 4).y()
        >>> E.montgomery().multiply_x(2, (1 + y) / (1 - y))
        1
        """
        raise TypeError(
            "on an Edwards curve the x of P does not determine that of k P; use "
            "E.montgomery().multiply_x with (1 + y) / (1 - y)"
        )


class MontgomeryCurve(ModelCurve, forms=(Montgomery,)):
    """The Montgomery curve B y^2 = x^3 + A x^2 + x.

    It is an `EllipticCurve` whose points have these coordinates.

    Args:
        field: A field of odd characteristic.
        A: A field element or an integer, other than 2 and -2.
        B: A field element or an integer, other than 0.
        order: The number of points, which is verified.
        subgroup_order: The order of the subgroup in use, which is verified.
        generator: A point or a pair that generates the subgroup.
        name: A name to show in files and tables.

    >>> from oefec import GF, MontgomeryCurve
    >>> M = MontgomeryCurve(GF(13), 7, 9)
    >>> M, 2 * M(7, 5), M.multiply_x(2, 7)
    (-4*y^2 = x^3 - 6*x^2 + x over GF(13), (1, 1), 1)
    """

    def __init__(
        self,
        field: Field,
        A: object,
        B: object = 1,
        *,
        order: SupportsIndex | str | None = None,
        subgroup_order: SupportsIndex | str | None = None,
        generator: object = None,
        name: str | None = None,
    ) -> None:
        with uncounted():
            self._start(Montgomery(*_elements(field, A, B)))
            self._state(order, subgroup_order, generator, name)

    @property
    def _form(self) -> Montgomery:
        return self.engine.form  # type: ignore[return-value]

    def coefficients(self) -> tuple[FieldElement, FieldElement]:
        """Returns the pair (A, B) of the curve's equation.

        `montgomery_form` is another name for it.

        >>> import oefec
        >>> oefec.curve("curve25519").coefficients()
        (486662, 1)
        """
        return self._form.A, self._form.B

    montgomery_form = coefficients

    def edwards(self) -> EdwardsCurve:
        """Returns the equivalent Edwards curve E.

        `E(P)` maps the point (x, y) to (x / y, (x - 1) / (x + 1)), and `M(Q)` maps it back.

        >>> from oefec import GF, MontgomeryCurve
        >>> MontgomeryCurve(GF(13), 7, 9).edwards()
        x^2 + y^2 = 1 + 2*x^2*y^2 over GF(13)
        """
        with uncounted():
            return self._in_form(self._form.edwards())  # type: ignore[no-any-return]

    def multiply_x(self, k: SupportsIndex, x: object) -> FieldElement | None:
        """Returns the x of k * P from the x of P alone, or None if k * P is infinity.

        Args:
            k: Any integer.
            x: The x of P in the curve's own coordinates. An x that no point of the curve has
                belongs to the quadratic twist, and is multiplied there.

        >>> from oefec import GF, MontgomeryCurve
        >>> M = MontgomeryCurve(GF(13), 7, 9)
        >>> M.multiply_x(2, 7), 2 * M(7, 5)
        (1, (1, 1))
        """
        form, field = self._form, self.engine.field
        with uncounted():
            X, _ = form.image(field(x), field.zero())  # type: ignore[misc]
        if (product := super().multiply_x(k, X)) is None:
            return None
        with uncounted():
            return form.preimage((product, field.zero()))[0]  # type: ignore[no-any-return]
