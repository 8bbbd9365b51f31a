"""Points of a curve."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, SupportsIndex

from oefec._base.arguments import integer, is_numpy_vector, maybe_integer, scalar
from oefec._base.counting import active_scope, as_check
from oefec._core._native import PointState
from oefec._stored import Reduced, stored
from oefec.arithmetic.element import FieldElement
from oefec.engine.choice import Choice, multiply, record_plan
from oefec.formulas.models.weierstrass import Affine
from oefec.methods.registry import Method
from oefec.methods.trace import trace
from oefec.plans.facts import Multiplier
from oefec.plans.group import Group
from oefec.plans.law import AFFINE, MIXED, SAKAI_SAKURAI_ALWAYS, Law, choose_law
from oefec.plans.reference import reference_group

if TYPE_CHECKING:
    from oefec.curves.curve import EllipticCurve
    from oefec.curves.fixed_base import FixedBase


class Point(PointState):
    """A point in affine coordinates, or the point at infinity, made by calling its curve.

    It remembers whether its trace is zero and whether the subgroup's order kills it (None until
    known), and passes that on to its sums, multiples and conjugates.
    """

    __slots__ = ()
    __array_ufunc__ = None  # NumPy's scalars then defer to the operators here

    _curve: EllipticCurve
    _xy: Affine
    _trace_zero: bool | None
    _prime_order: bool | None

    def __init__(self, *_: object) -> None:
        raise TypeError("a point is made by calling its curve: E(x, y)")

    def curve(self) -> EllipticCurve:
        return self._curve

    def xy(self) -> tuple[FieldElement, FieldElement]:
        if self._xy is None:
            raise ValueError("the point at infinity has no coordinates; test with is_zero() first")
        return self._xy

    def is_zero(self) -> bool:
        return self._xy is None

    def to_bytes(self, compressed: bool = False) -> bytes:
        """SEC 1's encoding, which `E.from_bytes` reads."""
        from oefec.codecs.sec1 import encode

        return encode(self._curve._equation, self._xy, compressed)

    def order(self) -> int:
        return 1 if self._xy is None else self._curve._orders.order_of(self)

    def multiply(self, k: SupportsIndex, method: str | Method = "auto", **options: Any) -> Point:
        """k times the point, by a method of `E.methods()` or by a function over a `Group`.

        Every method takes `coordinates=`, `doubling=` and `frobenius=`; other options go to the
        method.

        >>> import oefec
        >>> P = oefec.curve("kobayashi-7").generator()
        >>> P.multiply(3**100, method="cyclic-window", table_size=8) == 3**100 * P
        True
        """
        return multiply(self, scalar(k), method, options)

    def double(
        self, times: SupportsIndex = 1, method: str = "auto", *, coordinates: str = "auto"
    ) -> Point:
        """2^times times the point. "repeated" is projective unless `coordinates` says otherwise,
        and "chained" is in Lim and Hwang's coordinates. "mueller", "sakai-sakurai", "algorithm-a",
        "algorithm-b" and "adachi-hirata", the better of the last two, are affine."""
        count = integer(times, "times", least=0)
        preferred = MIXED if method in ("auto", "repeated") and count > 1 else AFFINE
        law = choose_law(self._curve._engine, coordinates, method, preferred)
        if count == 1 and law == AFFINE:
            return self + self
        if method == "sakai-sakurai":
            law = SAKAI_SAKURAI_ALWAYS
        return self._image(self._apply(lambda group, P, _: group.double(P, count), law))

    def frobenius(self, i: SupportsIndex = 1) -> Point:
        """phi^i of the point, where phi is the q-power map of the least field that defines the
        curve."""
        return self._alike(self._affine_group().frobenius(self._xy, i))

    def trace(self) -> Point:
        """The sum of the point's conjugates under phi."""
        law = choose_law(self._curve._engine)
        total = self._image(self._apply(lambda group, P, _: trace(group, P), law))
        self._trace_zero = total.is_zero()
        return total

    def _apply(self, function: Method, law: Law) -> Affine:
        return record_plan(self._curve, 0, Choice("", function, law, {}))._apply(self._xy)

    def _affine_group(self) -> Group:
        return reference_group(self._curve, AFFINE)

    def _has_trace_zero(self) -> bool:
        if self._trace_zero is None:
            with as_check():
                self.trace()
        return bool(self._trace_zero)

    def _has_prime_order(self) -> bool:
        if self._prime_order is None:
            with as_check():
                self._prime_order = (self._curve.subgroup_order() * self).is_zero()
        return self._prime_order

    def _image(self, xy: Affine) -> Point:
        """The image under an element of Z[phi], which stays in each subgroup but may enter one."""
        return make_point(self._curve, xy, self._trace_zero or None, self._prime_order or None)

    def _alike(self, xy: Affine) -> Point:
        """The image under an automorphism."""
        return make_point(self._curve, xy, self._trace_zero, self._prime_order)

    def _multiply_with(self, multiplier: Multiplier, k: int) -> Point:
        xy, self._trace_zero = multiplier(k, self._xy, self._trace_zero)
        return self._image(xy)

    def precompute(self, w: SupportsIndex | None = None) -> FixedBase:
        """The point with a table of its multiples, which makes `k * that` several times as fast. A
        digit has w bits; by default the table takes up to about 4 MB."""
        from oefec.curves.fixed_base import FixedBase

        return FixedBase(self, w)

    def _times(self, k: SupportsIndex) -> Point:
        """k * P, unless PointState found a recoder for it."""
        if type(k) is not int:
            number = maybe_integer(k)
            return times_many(k, self) if number is None else self * number
        multiplier = self._curve._engine.automatic.get(k.bit_length())
        if multiplier is None or active_scope.get() is not None:
            return self.multiply(k)
        return self._multiply_with(multiplier, k)

    def __add__(self, other: Point | int) -> Point:
        if not isinstance(other, Point):  # 0 stands for infinity, so that `sum` works
            return self if maybe_integer(other) == 0 else NotImplemented
        other, engine = self._curve._own_point(other), self._curve._engine
        if engine.kernel and active_scope.get() is None:
            xy = engine.kernel.add(self._xy, other._xy)
        else:
            xy = self._affine_group().add(self._xy, other._xy)
        return make_point(
            self._curve,
            xy,
            _sum_in_subgroup(self._trace_zero, other._trace_zero),
            _sum_in_subgroup(self._prime_order, other._prime_order),
        )

    __radd__ = __add__

    def __neg__(self) -> Point:
        return self._alike(self._affine_group().negate(self._xy))

    def __pos__(self) -> Point:
        return self

    def __sub__(self, other: Point | int) -> Point:
        return self + -other if isinstance(other, Point) else self.__add__(other)

    def __rsub__(self, other: int) -> Point:
        return -self if maybe_integer(other) == 0 else NotImplemented

    def __bool__(self) -> bool:
        return self._xy is not None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Point):
            return self._xy is None if maybe_integer(other) == 0 else NotImplemented
        return self._xy == other._xy and self._curve._has_equation_of(other._curve)

    def __hash__(self) -> int:
        return hash(self._xy or 0)

    def __repr__(self) -> str:
        return "O" if self._xy is None else repr(self._xy)

    def _repr_latex_(self) -> str:
        if self._xy is None:
            return r"$\mathcal{O}$"
        return rf"$\left({self._xy[0]._latex()},\ {self._xy[1]._latex()}\right)$"

    def __reduce__(self) -> Reduced:
        return stored("point", self._curve, self._xy)


def make_point(
    curve: EllipticCurve,
    xy: Affine,
    trace_zero: bool | None = None,
    prime_order: bool | None = None,
) -> Point:
    """Unchecked: the coordinates are elements of the curve's own field object, and lie on it."""
    point = PointState.__new__(Point)
    point._curve = curve
    point._xy = xy
    point._trace_zero = trace_zero
    point._prime_order = prime_order
    return point


def times_many(scalars: Any, base: Point | FixedBase) -> Any:
    """The operator's answer for anything but an integer."""
    if not is_numpy_vector(scalars):
        return NotImplemented
    from oefec.batches.many import multiply_many

    return multiply_many(scalars, base)


def _sum_in_subgroup(first: bool | None, second: bool | None) -> bool | None:
    """Adding a member of a subgroup neither enters nor leaves it."""
    return second if first else first if second else None
