"""Points of a curve."""

from __future__ import annotations

from typing import Any, SupportsIndex

from oefec._base.arguments import integer, maybe_integer, scalar
from oefec._base.sage_names import only_in_sage
from oefec._core._native import compiled
from oefec._stored import Reduced, stored
from oefec.arithmetic.element import element_latex
from oefec.curves.encodings import encode_point
from oefec.curves.fixed_base import FixedBase, times_many
from oefec.curves.point_questions import PointQuestions
from oefec.engine.engine import Engine
from oefec.engine.scalars import lifted
from oefec.formulas.coordinates.system import Coordinates
from oefec.formulas.models.weierstrass import Affine
from oefec.integers.frobenius_integer import FrobeniusInteger, pair_in
from oefec.methods.listing import Method
from oefec.plans.known import known_of_sum
from oefec.plans.law import AFFINE, MIXED, SAKAI_SAKURAI_ALWAYS, choose_law


@only_in_sage(
    "base_ring codomain dehomogenize domain has_finite_order has_infinite_order height "
    "is_finite_order normalize_coordinates padic_elliptic_logarithm plot scale_by",
    discrete_log="Q.log(P) for P.discrete_log(Q)",
    element="the point itself",
    parent="curve()",
    scheme="curve()",
)
class Point(PointQuestions):
    """A point in affine coordinates, or the point at infinity, made by calling its curve.

    It remembers whether its trace is zero and whether the subgroup's order kills it, once that is
    known, and passes that on to its sums, multiples and conjugates.
    """

    __slots__ = ()
    __array_ufunc__ = None  # NumPy's scalars then defer to the operators here

    engine: Engine

    def __init__(self, *_: object) -> None:
        raise TypeError("a point is made by calling its curve: E(x, y)")

    def curve(self) -> Any:
        """Its `EllipticCurve`."""
        return self.engine.curve

    def is_zero(self) -> bool:
        return self.affine is None

    @compiled("P.to_bytes(compressed)")
    def to_bytes(self, compressed: bool | None = None, *, format: str = "sec1") -> bytes:
        """Its encoding, which `E.from_bytes` reads.

        Args:
            compressed: By default SEC 1's is not, and an upstream one is if it can be.
            format: "sec1", or "upstream" for that of the curve's authors.

        >>> import oefec
        >>> oefec.curve("ecgfp5").generator().to_bytes(format="upstream").hex()[:16]
        '0400000000000000'
        """
        return encode_point(self, compressed, format)

    def multiply(self, k: SupportsIndex, method: str | Method = "auto", **options: Any) -> Point:
        """k times the point, by a method of `E.methods()` or by a function over a `Group`.

        Every method takes `coordinates=`, `doubling=`, `frobenius=`, `mul=` and `inverse=`; other
        options go to the method.

        >>> import oefec
        >>> P = oefec.curve("kobayashi-7").generator()
        >>> P.multiply(3**100, method="cyclic-window", table_size=8) == 3**100 * P
        True
        """
        product: Point | None = self._by_kept_recoder(k, method, options)
        if product is None:
            return self.engine.multiply(scalar(lifted(k)), self, method, options)
        return product

    def double(
        self,
        times: SupportsIndex = 1,
        method: str = "auto",
        *,
        coordinates: str | type[Coordinates] = "auto",
    ) -> Point:
        """2^times times the point. "auto" is projective for a run, and "chained" is in Lim and
        Hwang's coordinates. "repeated" is affine unless `coordinates` says otherwise, as are
        "mueller", "sakai-sakurai", "algorithm-a", "algorithm-b" and "adachi-hirata", the better of
        the last two."""
        count, engine = integer(times, "times", least=0), self.engine
        preferred = MIXED if method == "auto" and count > 1 else AFFINE
        law = choose_law(engine.facts, coordinates, method, preferred)
        if count == 1 and law == AFFINE:
            return self + self
        if method == "sakai-sakurai":
            law = SAKAI_SAKURAI_ALWAYS
        doubled = engine.dispatcher.apply(
            lambda group, P, _: group.double(P, count), law, self.affine
        )
        return engine.image(self, doubled)

    @compiled("P.frobenius(i)")
    def frobenius(self, i: SupportsIndex = 1) -> Point:
        """phi^i of the point, where phi is the q-power map of the least field that defines the
        curve."""
        return self._alike(self.engine.backends.now().affine_group.frobenius(self.affine, i))

    def trace(self) -> Point:
        """The sum of the point's conjugates under phi."""
        total = self.engine.image(self, self.engine.dispatcher.trace(self.affine))
        self.known = self.known._replace(trace_zero=total.is_zero())
        return total

    def _alike(self, xy: Affine) -> Point:
        """The image under an automorphism."""
        return self.engine.point(xy, self.known)  # type: ignore[no-any-return]

    def precompute(self, w: SupportsIndex | None = None) -> FixedBase:
        """The point with a table of its multiples, which makes `k * that` several times as fast. A
        digit has w bits; by default the table takes up to about 4 MB."""
        return FixedBase(self, w)

    def _times(self, k: SupportsIndex) -> Any:
        """k * P, unless the bindings found a recoder for it."""
        if isinstance(k, FrobeniusInteger):
            x, y = pair_in(self.engine.facts.ring, k)
            return x * self + y * self.frobenius()
        if type(k) is not int and maybe_integer(k := lifted(k)) is None:
            return times_many(k, self)
        return self.engine.times(scalar(k), self)

    @compiled("P + Q")
    def __add__(self, other: Point | int) -> Point:
        if not isinstance(other, Point):  # 0 stands for infinity, so that `sum` works
            return self if maybe_integer(other) == 0 else NotImplemented
        engine = self.engine
        other = other if other.engine is engine else engine.own(other)
        xy = engine.backends.now().add(self.affine, other.affine)
        return engine.point(xy, known_of_sum(self.known, other.known))  # type: ignore[no-any-return]

    __radd__ = __add__

    @compiled("-P")
    def __neg__(self) -> Point:
        return self._alike(self.engine.backends.now().affine_group.negate(self.affine))

    def __pos__(self) -> Point:
        return self

    @compiled("P - Q")
    def __sub__(self, other: Point | int) -> Point:
        return self + -other if isinstance(other, Point) else self.__add__(other)

    def __rsub__(self, other: int) -> Point:
        return -self if maybe_integer(other) == 0 else NotImplemented

    def __bool__(self) -> bool:
        return self.affine is not None

    @compiled("P == Q")
    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Point):
            return self.affine is None if maybe_integer(other) == 0 else NotImplemented
        return self.affine == other.affine and self.engine.has_equation_of(other.engine)

    @compiled("hash(P)")
    def __hash__(self) -> int:
        return hash(self.affine or 0)

    def __repr__(self) -> str:
        return "O" if self.affine is None else repr(self.affine)

    def _repr_latex_(self) -> str:
        if self.affine is None:
            return r"$\mathcal{O}$"
        return rf"$\left({element_latex(self.affine[0])},\ {element_latex(self.affine[1])}\right)$"

    def __reduce__(self) -> Reduced:
        return stored("point", self.engine.curve, self.affine, *self.known)
