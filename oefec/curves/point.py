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
    """A point of an elliptic curve. `E(x, y)` makes one, and `E(0)` is the point at infinity.

    Points have the operators `P + Q`, `P - Q`, `-P` and `k * P`, and `sum` adds a list of them.
    They can be compared, sorted and used as keys.

    Some methods of multiplication must first check that a point lies in the subgroup, or that its
    `trace()` is zero. A point remembers the answers, and passes them on to its sums, multiples and
    Frobenius images.

    >>> from oefec import GF, EllipticCurve
    >>> E = EllipticCurve(GF(11), [1, 1])
    >>> P = E(3, 8)
    >>> P + P, -P, 7 * P
    ((6, 6), (3, 3), O)
    """

    __slots__ = ()
    __array_ufunc__ = None  # NumPy's scalars then defer to the operators here

    engine: Engine

    def __init__(self, *_: object) -> None:
        raise TypeError("a point is made by calling its curve: E(x, y)")

    def curve(self) -> Any:
        """Returns the curve on which the point lies.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E(3, 8).curve()
        y^2 = x^3 + x + 1 over GF(11)
        """
        return self.engine.curve

    def is_zero(self) -> bool:
        """Tells whether this is the neutral point, which on a Weierstrass curve is infinity.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E(3, 8).is_zero(), (7 * E(3, 8)).is_zero()
        (False, True)
        """
        return self.affine is None

    @compiled("P.to_bytes(compressed)")
    def to_bytes(self, compressed: bool | None = None, *, format: str = "sec1") -> bytes:
        """Encodes the point as bytes, which `EllipticCurve.from_bytes` reads.

        Args:
            compressed: Whether to use the short form, which has only one coordinate and a sign. By
                default SEC 1 uses the long form, and "upstream" the short one if it has that.
            format: "sec1" for the SEC 1 standard, or "upstream" for the encoding of the curve's
                authors.

        >>> import oefec
        >>> oefec.curve("ecgfp5").generator().to_bytes(format="upstream").hex()[:16]
        '0400000000000000'
        """
        return encode_point(self, compressed, format)

    def multiply(self, k: SupportsIndex, method: str | Method = "auto", **options: Any) -> Point:
        """Returns k times the point, computed by the method that you choose.

        Every method gives the same point as `k * P`. They differ in the operations that they take,
        which `count_operations` and `oefec.plan` show.

        Args:
            k: Any integer.
            method: "auto", one of `E.methods()`, or your own function `f(group, P, k)` that works
                through a `Group`.
            **options: Every method takes `coordinates`, a name or a `Coordinates` class, and
                `doubling`, which says how consecutive doublings are done. It also takes
                `frobenius`, `mul` and `inverse`, which name algorithms for the `FieldElement`
                methods of those names. Other options go to the method, such as `w` for the width of
                "wnaf".

        Raises:
            ValueError: The method or an option does not apply to this curve.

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
        """Returns the point doubled a number of times, which is 2^times * P.

        Args:
            times: The number of doublings, at least 0.
            method: "auto" works in projective coordinates if there are several doublings.
                "repeated" doubles one step at a time, and "chained" shares work between the steps
                in Lim and Hwang's coordinates. "mueller", "sakai-sakurai", "algorithm-a" and
                "algorithm-b" are affine formulas that save inversions, and "adachi-hirata" takes
                the better of the last two.
            coordinates: The name or the class of a coordinate system. By default "repeated" is
                affine.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E(3, 8).double(2), E(3, 8).double(2, "algorithm-a"), 4 * E(3, 8)
        ((0, 10), (0, 10), (0, 10))
        """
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
        """Returns the image of the point under phi, applied i times.

        Here phi is the Frobenius map, which raises both coordinates to the power q, where GF(q) is
        the smallest field that holds the curve's coefficients.

        Args:
            i: Any integer.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11, 3), [1, 1])
        >>> P = E.generator()
        >>> P.frobenius().x() == P.x() ** 11, P.frobenius(3) == P
        (True, True)
        """
        return self._alike(self.engine.backends.now().affine_group.frobenius(self.affine, i))

    def trace(self) -> Point:
        """Returns P + phi(P) + ... + phi^(m-1)(P), where phi is the map of `frobenius()`.

        Here m is the degree of the curve's field over the smallest field that holds its
        coefficients. The sum is a point over that smaller field.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11, 3), [1, 1])
        >>> E(3, 8).trace() == 3 * E(3, 8), E.generator().trace()
        (True, O)
        """
        total = self.engine.image(self, self.engine.dispatcher.trace(self.affine))
        self.known = self.known._replace(trace_zero=total.is_zero())
        return total

    def _alike(self, xy: Affine) -> Point:
        """The image under an automorphism."""
        return self.engine.point(xy, self.known)  # type: ignore[no-any-return]

    def precompute(self, w: SupportsIndex | None = None) -> FixedBase:
        """Returns a `FixedBase`, a table of multiples that makes products several times as fast.

        Args:
            w: How many bits of the scalar one addition handles, from 2 to 16. By default the table
                takes up to about 4 MB.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> base = E(3, 8).precompute()
        >>> 5 * base, 5 * E(3, 8)
        ((6, 5), (6, 5))
        """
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
