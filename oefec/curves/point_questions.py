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
        """The two coordinates of a point other than infinity.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1])(3, 8).xy()
        (3, 8)
        """
        if self.affine is None:
            raise ValueError("the point at infinity has no coordinates; test with is_zero() first")
        return self.affine

    def x(self) -> FieldElement:
        """The first of `xy()`.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1])(3, 8).x()
        3
        """
        return self.xy()[0]

    def y(self) -> FieldElement:
        """The second of `xy()`.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1])(3, 8).y()
        8
        """
        return self.xy()[1]

    def weierstrass(self) -> Any:
        """Its image on `E.weierstrass()`.

        >>> from oefec import GF, EdwardsCurve
        >>> EdwardsCurve(GF(13), 1, 2)(4, 4).weierstrass()
        (2, 2)
        """
        return self.engine.curve.weierstrass()(self)

    def change_ring(self: _Point, field: Any) -> _Point:
        """The same point on `E.change_ring(field)`; `base_extend` is the same.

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
        """The least n > 0 that takes it to infinity; `additive_order()` is the same.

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
        """Whether the curve's `subgroup_order()` times it is infinity.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E(3, 8).is_in_subgroup(), E(2, 0).is_in_subgroup()
        (True, False)
        """
        return self.engine.is_in_subgroup(self)  # type: ignore[no-any-return]

    def has_order(self, n: SupportsIndex) -> bool:
        """Whether its order is exactly n. That needs the factors of n, and no count of points.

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
        """Verifies a claim about its order, and raises ValueError if that is wrong. The point does
        not keep it; `E.set_order` is what spares a count.

        Args:
            value: The order.
            multiple: A multiple of the order.
            check: With False nothing happens.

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
        """The least k >= 0 for which it is k * base. ValueError if there is none.

        Args:
            base: A point. For a pair of independent points the answer is a pair too.
            order: A multiple of the base's order, which spares a count of the points.
            bounds: A pair of integers. Then k is the least from the first to the second, in a group
                of any size.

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
        """Every Q of the curve for which m * Q is this point, in order.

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
        """Whether it is m times a point of the curve.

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
        """The Weil pairing with Q, an n-th root of unity.

        Args:
            Q: A point of the same curve.
            n: A positive integer that kills both points.
            algorithm: One of Sage's names, which changes nothing.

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
        """The reduced Tate pairing with Q: Miller's function raised to (q^k - 1) / n.

        Args:
            Q: A point of the same curve.
            n: A divisor of q^k - 1 that kills this point.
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
        """The ate pairing with Q, on a curve that is defined over GF(q). This point lies over
        GF(q).

        Args:
            Q: A point that the q-power map multiplies by q.
            n: A divisor of q^k - 1 that kills both points.
            k: The embedding degree.
            t: The curve's trace over GF(q).
            q: By default q^k is the size of the curve's field.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(31, 3), [1, 3])
        >>> P = E(1, 6)
        >>> P.ate_pairing(E(0), 41, 10, -9, q=31)
        1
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
