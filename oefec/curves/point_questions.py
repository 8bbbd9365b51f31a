"""What users ask of a point beyond its arithmetic, by SageMath's names."""

from __future__ import annotations

import operator
from collections.abc import Callable
from itertools import islice
from typing import Any, SupportsIndex, TypeVar

from oefec._base.arguments import brief, integer, is_list_like, one_of, scalar
from oefec._base.counting import as_check, uncounted
from oefec._core._native import RawPoint
from oefec.arithmetic.element import FieldElement
from oefec.theory import pairings
from oefec.theory.logarithms import bounded_logarithm, coordinates, logarithm
from oefec.theory.structure import divided

_MOST_LISTED = 2**21

_Point = TypeVar("_Point", bound="PointQuestions")


def require_listable(count: int) -> None:
    if count > _MOST_LISTED:
        raise ValueError(f"there are {brief(count)} such points, and at most 2^21 are listed")


def _positive(value: object, name: str) -> int:
    return integer(scalar(value, name), name, least=1)


def pair_of(values: Any, complaint: str) -> list[Any]:
    if not is_list_like(values) or len(pair := [*islice(values, 3)]) != 2:
        raise TypeError(complaint)
    return pair


def orderings(rank: Callable[[Any], tuple[Any, ...]]) -> list[Callable[[Any, Any], bool]]:
    """The methods for <, <=, > and >=."""

    def method(compare: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
        return lambda P, Q: (
            compare(rank(P), rank(P.engine.own(Q))) if isinstance(Q, RawPoint) else NotImplemented
        )

    return [*map(method, (operator.lt, operator.le, operator.gt, operator.ge))]


class PointQuestions(RawPoint):
    """The base of `Point`. It has indices but no length, so that NumPy takes it for one value."""

    __slots__ = ()

    __lt__, __le__, __gt__, __ge__ = orderings(lambda P: P.affine or ())

    def __getitem__(self, index: Any) -> Any:
        """Of (x, y, 1), or of (0, 1, 0) at infinity."""
        zero, one = self.engine.field.zero(), self.engine.field.one()
        return ((*self.affine, one) if self.affine else (zero, one, zero))[index]

    def xy(self) -> tuple[FieldElement, FieldElement]:
        """Returns the coordinates (x, y).

        Raises:
            ValueError: The point is at infinity.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1])(3, 8).xy()
        (3, 8)
        """
        if self.affine is None:
            raise ValueError("the point at infinity has no coordinates; test with is_zero() first")
        return self.affine

    def x(self) -> FieldElement:
        """Returns the x coordinate of a point that is not at infinity.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1])(3, 8).x()
        3
        """
        return self.xy()[0]

    def y(self) -> FieldElement:
        """Returns the y coordinate of a point that is not at infinity.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1])(3, 8).y()
        8
        """
        return self.xy()[1]

    def weierstrass(self) -> Any:
        """Returns the corresponding point on the Weierstrass model of its curve.

        >>> from oefec import GF, EdwardsCurve
        >>> EdwardsCurve(GF(13), 1, 2)(4, 4).weierstrass()
        (2, 2)
        """
        return self.engine.curve.weierstrass()(self)

    def change_ring(self: _Point, field: Any) -> _Point:
        """Returns the same point on the curve over another field.

        `base_extend` is another name for it.

        Args:
            field: A field that holds the coordinates, or an `Embedding`.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1])(3, 8).change_ring(GF(121)).curve().order()
        140
        """
        engine, xy = self.engine.curve.change_ring(field).engine, self.affine
        return engine.point(engine.coordinates(xy and (*map(field, xy),)))  # type: ignore[no-any-return]

    base_extend = change_ring

    def order(self) -> int:
        """Returns the least n > 0 for which n * P is the neutral point.

        `additive_order` is another name for it.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1])(3, 8).order()
        7
        """
        if self.affine is None:
            return 1
        engine = self.engine
        with uncounted():
            is_member = bool(engine.orders.known_subgroup_order) and engine.is_in_subgroup(self)
        return engine.orders.order_of(self.affine, is_member)  # type: ignore[no-any-return]

    additive_order = order

    def is_in_subgroup(self) -> bool:
        """Tells whether the order of the point divides the curve's `subgroup_order()`.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E(3, 8).is_in_subgroup(), E(2, 0).is_in_subgroup()
        (True, False)
        """
        return self.engine.is_in_subgroup(self)  # type: ignore[no-any-return]

    def has_order(self, n: SupportsIndex) -> bool:
        """Tells whether the order of the point is exactly n.

        It factors n, and does not need the number of points of the curve.

        Args:
            n: A positive integer.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1])(3, 8).has_order(14)
        False
        """
        number, orders = _positive(n, "n"), self.engine.orders
        with uncounted():
            return not number * self and orders.factored_order(self.affine, number)[0] == number

    def set_order(
        self,
        value: SupportsIndex | None = None,
        *,
        multiple: SupportsIndex | None = None,
        check: bool = True,
    ) -> None:
        """Verifies a claim about the order of the point.

        The point does not keep the value. To avoid counting points, use `EllipticCurve.set_order`.

        Args:
            value: The order.
            multiple: A multiple of the order.
            check: With False nothing happens.

        Raises:
            ValueError: The claim is wrong.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1])(3, 8).set_order(7)
        """
        if check and value is not None and not self.has_order(value):
            raise ValueError(f"the order of the point is not {brief(scalar(value))}")
        with uncounted():
            if check and multiple is not None and _positive(multiple, "the multiple") * self:
                raise ValueError(
                    f"the order of the point does not divide {brief(scalar(multiple))}"
                )

    def log(self, base: Any, order: SupportsIndex | None = None, *, bounds: Any = None) -> Any:
        """Returns the discrete logarithm, the least k >= 0 for which this point is k * base.

        Args:
            base: A point. For a pair of independent points the answer is a pair too.
            order: A multiple of the base's order. With it the curve's points need not be counted.
            bounds: A pair of integers. Then k is the least from the first to the second, in a group
                of any size.

        Raises:
            ValueError: There is no such k.

        >>> from oefec import GF, EllipticCurve
        >>> P = EllipticCurve(GF(2**31 - 1), [1, 5]).gen(0)
        >>> (123456789 * P).log(P), (-5 * P).log(P, bounds=(-10, 10))
        (123456789, -5)
        """
        own = self.engine.own
        if not isinstance(base, RawPoint):
            if order is not None or bounds is not None:
                raise TypeError("order= and bounds= go with one point as the base")
            return coordinates(self, *map(own, pair_of(base, "the base is a point, or two points")))
        if bounds is not None:
            least, most = map(scalar, pair_of(bounds, "the bounds are a pair of integers"))
            return bounded_logarithm(self, own(base), least, most)
        return logarithm(self, own(base), None if order is None else _positive(order, "the order"))

    def _divided(self, m: SupportsIndex) -> tuple[int, Any]:
        if not (number := scalar(m, "m")):
            raise ValueError("a point is divided by an m other than 0")
        with uncounted():
            return divided(self if number > 0 else -1 * self, abs(number))

    def division_points(self: _Point, m: SupportsIndex) -> list[_Point]:
        """Returns the sorted list of all points Q for which m * Q is this point.

        Args:
            m: Any integer but 0.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1])(3, 8).division_points(2)
        [(0, 10), (1, 6)]
        """
        count, points = self._divided(m)
        require_listable(count)
        with uncounted():
            return sorted(points)

    def is_divisible_by(self, m: SupportsIndex) -> bool:
        """Tells whether this point is m times some point of the curve.

        Args:
            m: Any integer but 0.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1])(3, 8).is_divisible_by(7)
        False
        """
        return self._divided(m)[0] > 0

    def _killed_by(self, n: SupportsIndex, *others: RawPoint) -> int:
        number = _positive(n, "n")
        with as_check():
            if any(number * P for P in (self, *others)):
                which = "both points" if others else "the first point"
                raise ValueError(f"the pairing needs {which} to have an order that divides n")
        return number

    def weil_pairing(
        self, Q: RawPoint, n: SupportsIndex, algorithm: str | None = None
    ) -> FieldElement:
        """Returns the Weil pairing of this point with Q, which is an n-th root of unity.

        Args:
            Q: A point of the same curve.
            n: A positive multiple of the orders of both points.
            algorithm: This option is accepted for SageMath's sake, and changes nothing.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [-1, 0])
        >>> E(0, 0).weil_pairing(E(1, 0), 2)
        10
        """
        one_of(algorithm, (None, "pari", "sage"), "algorithm")
        other = self.engine.own(Q)
        number = self._killed_by(n, other)
        return pairings.weil(self.engine.equation, self.affine, other.affine, number)

    def _final_power(self, n: int, k: object, q: object) -> tuple[int, int]:
        k, q = (None if v is None else _positive(v, name) for v, name in ((k, "k"), (q, "q")))
        return pairings.final_power(self.engine.field, n, k, q)

    def tate_pairing(
        self,
        Q: RawPoint,
        n: SupportsIndex,
        k: SupportsIndex | None = None,
        q: SupportsIndex | None = None,
    ) -> FieldElement:
        """Returns the reduced Tate pairing of this point with Q.

        That is the value of Miller's function, raised to the power (q^k - 1) / n.

        Args:
            Q: A point of the same curve.
            n: A multiple of this point's order that divides q^k - 1.
            k: The embedding degree.
            q: The size of a subfield. By default q^k is the size of the curve's field.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11, 2, "i^2 + 1", name="i"), [1, 0])
        >>> E(5, 3).tate_pairing(E(-5, "3*i"), 3, 2)
        3*i + 5
        """
        other, number = self.engine.own(Q), self._killed_by(n)
        _, exponent = self._final_power(number, k, q)
        E = self.engine.equation
        return pairings.reduced_miller(E, self.affine, other.affine, number, exponent)

    def ate_pairing(
        self,
        Q: RawPoint,
        n: SupportsIndex,
        k: SupportsIndex,
        t: SupportsIndex,
        q: SupportsIndex | None = None,
    ) -> FieldElement:
        """Returns the ate pairing of this point with Q.

        The curve's coefficients and this point must lie in a subfield GF(q).

        Args:
            Q: A point that the q-power map multiplies by q.
            n: A multiple of the orders of both points that divides q^k - 1.
            k: The embedding degree.
            t: The curve's trace over GF(q).
            q: The size of the subfield. By default q^k is the size of the curve's field.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11, 3), [1, 1])
        >>> P, R = E(3, 8), E.torsion_basis(7)[0]
        >>> Q = R.frobenius() - R
        >>> P.ate_pairing(Q, n=7, k=3, t=-2).multiplicative_order()
        7
        """
        engine, other = self.engine, self.engine.own(Q)
        number, trace = self._killed_by(n, other), scalar(t, "t")
        degree, exponent = self._final_power(number, k, q)
        size, power = (
            engine.field.characteristic() ** degree,
            degree // engine.facts.subfield_degree,
        )
        if degree % engine.facts.subfield_degree or (size + 1 - trace) % number:
            raise ValueError("the curve must be defined over GF(q), and n must divide q + 1 - t")
        with as_check():
            conjugate = engine.backends.now().affine_group.frobenius
            if any(
                conjugate(P.affine, power) != (by * P).affine
                for P, by in ((self, 1), (other, size))
            ):
                raise ValueError(
                    "the ate pairing needs the q-power map to fix the first point, and to multiply "
                    "the second by q; R.frobenius() - R is such a second point if n kills R"
                )
        E = engine.equation
        return pairings.reduced_miller(E, other.affine, self.affine, trace - 1, exponent)
