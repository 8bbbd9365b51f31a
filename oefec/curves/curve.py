"""Elliptic curves over finite fields."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count, islice
from typing import TYPE_CHECKING, Any, SupportsIndex

from propcache.api import cached_property

from oefec._base.arguments import (
    AmbiguousError,
    Rng,
    is_list_like,
    maybe_integer,
    optional_name,
    random_source,
    scalar,
)
from oefec._base.counting import as_check, uncounted
from oefec._base.files import PathLike
from oefec._base.progress import progress
from oefec._stored import Reduced, migrates, restores, stored
from oefec.arithmetic.element import FieldElement
from oefec.curves.base_points import BasePoints, check_method
from oefec.curves.point import Point, make_point
from oefec.engine.orders import Orders
from oefec.engine.point_counting import count_trace
from oefec.engine.weil_descent import magic_numbers
from oefec.fields.field import Field
from oefec.formulas.models.solving import Subfield, ordinates
from oefec.formulas.models.text import write_equation
from oefec.formulas.models.twists import quadratic_twist
from oefec.formulas.models.weierstrass import Affine, Weierstrass
from oefec.integers.hashing import hash_below
from oefec.integers.recoding.ring import FrobeniusRing
from oefec.methods.ladder import multiply_abscissa
from oefec.methods.registry import method_names
from oefec.plans.facts import Engine

if TYPE_CHECKING:
    from oefec.curves.point_array import PointArray

MAX_LISTED_FIELD = 2**20


class EllipticCurve:
    """y^2 = x^3 + ax + b from [a, b], or y^2 + a1 xy + a3 y = x^3 + a2 x^2 + a4 x + a6 from
    [a1, a2, a3, a4, a6].

    The order is found when it is needed: by PARI, unless the coefficients lie in a subfield below
    2^64. An `order`, a `subgroup_order` or a `generator` (a point or a pair) that is given is
    verified, and the last two choose the curve's subgroup. Equality ignores them and the `name`.

    >>> from oefec import GF
    >>> E = EllipticCurve(GF(2**14 - 3, 13), [-3, -172])
    >>> E.subfield_trace(), E.cofactor()
    (176, 16206)
    """

    def __init__(
        self,
        field: Field,
        coefficients: Iterable[object],
        *,
        order: SupportsIndex | str | None = None,
        subgroup_order: SupportsIndex | str | None = None,
        generator: object = None,
        name: str | None = None,
    ) -> None:
        self._name = optional_name(name)
        if not isinstance(field, Field):
            raise TypeError(f"a curve needs a field made by GF, not {type(field).__name__}")
        if not is_list_like(coefficients):
            raise TypeError("the coefficients are a list: [a, b] or [a1, a2, a3, a4, a6]")
        given = list(islice(coefficients, 6))
        if len(given) not in (2, 5):
            raise ValueError("a curve has 2 coefficients, [a, b], or 5, [a1, a2, a3, a4, a6]")
        with uncounted():
            self._set_up(field, [0] * (5 - len(given)) + given)
            self._orders.verify(order, subgroup_order, generator)

    def _set_up(self, field: Field, invariants: Iterable[object]) -> None:
        self._engine = _shared_engine(id(field), field, tuple(map(field, invariants)))
        self._field, self._equation, self._orders = field, self._engine.equation, Orders(self)
        self._about: dict[str, Any] = {}  # what its file says in words: description, OID, aliases

    def name(self) -> str | None:
        """As in the catalogue or the file, or as given."""
        return self._name

    def base_field(self) -> Field:
        return self._field

    def a_invariants(self) -> tuple[FieldElement, ...]:
        """(a1, a2, a3, a4, a6)."""
        return self._equation.invariants

    def discriminant(self) -> FieldElement:
        return self._field(self._equation.discriminant())

    def j_invariant(self) -> FieldElement:
        return self._field(self._equation.c_invariants()[0] ** 3 / self.discriminant())

    def order(self) -> int:
        """The number of points, infinity included."""
        return self._orders.order

    def subgroup_order(self) -> int:
        """The order of the subgroup: as stated, or that of the stated generator, or else the
        largest prime factor of the order."""
        return self._orders.subgroup_order()

    def cofactor(self) -> int:
        return self.order() // self.subgroup_order()

    def subfield_trace(self) -> int:
        """t = q + 1 - #E(GF(q)), for the least field GF(q) that holds the coefficients."""
        if self._engine.degree == 1:
            return self._engine.q + 1 - self.order()
        return self._engine.ring.t

    def generator(self) -> Point:
        """A point of order `subgroup_order()`: the one given, or else the first that a fixed
        sequence of hashed x leads to (see docs/curves.md)."""
        orders = self._orders
        if orders.generator is None:
            self.subgroup_order()
            with uncounted():
                points = self._affine_points(_hashed_elements(self._field))
                return orders.keep_generator(
                    next(filter(None, map(orders.into_subgroup, points)))._xy
                )
        return orders.generator

    def stated_generator(self) -> Point:
        """The same point as `generator()`."""
        return self.generator()

    def methods(self) -> list[str]:
        """The names that `Point.multiply` and `oefec.plan` accept on this curve."""
        return method_names(self._engine)

    def lift_x(self, x: object) -> Point:
        """The point with this x whose y has the smaller `to_integer()`."""
        point = next(self._affine_points([self._field(x)]), None)
        if point is None:
            raise ValueError(
                f"no point of the curve has x = {self._field(x)}: the equation for y has no root "
                "in this field; try another x, or the quadratic twist"
            )
        return point

    def random_point(self, rng: Rng = None, subgroup: bool = False) -> Point:
        """A point other than infinity, unless there is none; in the subgroup if `subgroup`."""
        source, field = random_source(rng), self._field
        if subgroup and not self._orders.cofactor_leads_to_subgroup:
            return source.randrange(1, self.subgroup_order()) * self.generator()
        if field.order() <= 4 and self.order() == 1:  # Hasse's bound rules that out elsewhere
            return self(0)
        while True:
            point = make_point(
                self, Subfield(field, field.degree()).random_point(self._equation, source)
            )
            if not subgroup or (point := self._orders.into_subgroup(point)):
                return point

    def base_point(self, rng: Rng = None, method: str = "auto") -> Point:
        """A random point of order `subgroup_order()`, by Lee's Algorithm 2. Its square roots are
        by "descent", the default, or else his, with the method of `pow` that is named. One seed
        gives the same point by each."""
        if self._orders.cofactor_leads_to_subgroup:
            return self._base_points.draw(rng, method)
        check_method(self._field, method)
        if not self._orders.subgroup_is_prime:
            raise ValueError(
                "a base point needs a subgroup of prime order, and the order of this curve's "
                "generator is composite; use random_point(subgroup=True)"
            )
        return self.random_point(rng, subgroup=True)

    @cached_property
    def _base_points(self) -> BasePoints:
        return BasePoints(self)

    def montgomery_form(self) -> tuple[FieldElement, FieldElement]:
        """A and B of an isomorphic curve B v^2 = u^3 + A u^2 + u, if there is one."""
        model = self._engine.montgomery_model()
        return model.A, model.B

    def ghs_magic_numbers(self) -> dict[int, int]:
        """For an ordinary curve over GF(2^n), and each d that divides n: the magic number m(b) of
        its Weil descent to GF(2^d). The GHS attack leads to a genus of 2^(m(b)-1), or one less.

        >>> import oefec
        >>> oefec.curve("lee-chee-e1").ghs_magic_numbers()
        {1: 11, 11: 1, 17: 11, 187: 1}
        """
        return magic_numbers(self._engine)

    def multiply_x(self, k: SupportsIndex, x: object) -> FieldElement | None:
        """The x of k P from the x of P, by Montgomery's ladder; None if k P is infinity. An x that
        no point has belongs to the quadratic twist, and is multiplied there."""
        return multiply_abscissa(self._engine, scalar(k), self._field(x))

    def points(self) -> list[Point]:
        """Infinity, then every point in the order of the `to_integer()` of x and of y."""
        if self._field.order() > MAX_LISTED_FIELD:
            raise ValueError(
                f"points are listed for fields of up to 2^20 elements, and {self._field} is "
                "larger; use random_point() or lift_x()"
            )
        points = [self(0)]
        with progress("Listing points", self._field.order()) as advance:
            for point in self._affine_points(self._field):
                points.append(point)
                advance(1)
        return points

    def array(self, points: Iterable[object], y: Iterable[object] | None = None) -> PointArray:
        """An array from points or pairs, from NumPy coordinates of shape (n, 2, m) or as
        `to_numpy()` gives them, or from all the x and all the y. Each is checked."""
        from oefec.curves.point_array import from_coordinates, point_array

        return point_array(self, points) if y is None else from_coordinates(self, points, y)

    def from_bytes(self, encoded: bytes | str) -> Point:
        """The point of a SEC 1 or hybrid encoding, which may be hexadecimal text."""
        from oefec.codecs.sec1 import decode

        return self(decode(self._equation, encoded) or 0)

    def save(
        self,
        path: PathLike,
        name: str | None = None,
        *,
        overwrite: bool = False,
        explicit: bool = False,
    ) -> None:
        """Writes PEM or DER for those suffixes, and else a std-curves file, whole or not at all.
        Without `overwrite` it replaces only a file of one curve. PEM and DER give a standard's
        curve by its object identifier, unless `explicit`."""
        from oefec.codecs.saving import save_curve

        save_curve(self, path, name, overwrite, explicit)

    def to_sage(self) -> str:
        """A SageMath program that defines `E`; and `G`, `n` and `h` if the prime is known."""
        from oefec.codecs.programs import to_sage

        return to_sage(self)

    def to_gp(self) -> str:
        """The same for PARI/GP. Its value is the curve."""
        from oefec.codecs.programs import to_gp

        return to_gp(self)

    def _affine_points(self, abscissas: Iterable[FieldElement]) -> Iterator[Point]:
        return (make_point(self, (x, y)) for x in abscissas for y in ordinates(self._equation, x))

    def quadratic_twist(self) -> EllipticCurve:
        """The twist by an element of the least subfield that has a non-square (in characteristic
        2, an element of trace one), so that the twist of a subfield curve of odd degree is one.
        Where that is the curve over again, it is the other quadratic twist, if there is one."""
        field = self._field
        with uncounted():
            equation = quadratic_twist(field, self._equation)
        twist = EllipticCurve(field, equation.invariants)
        is_as_easy = twist._engine.is_countable and twist._engine.q == self._engine.q
        if self._orders.is_known and not is_as_easy:
            twist._orders.given = 2 * field.order() + 2 - self.order()
            twist._orders.inherited_parts = self._orders.twist_parts()
        return twist

    def change_ring(self, field: Field) -> EllipticCurve:
        """The same equation over an equal field, or, if its coefficients lie in GF(p), over any
        field of that characteristic."""
        if not isinstance(field, Field):
            raise TypeError(f"a curve needs a field made by GF, not {type(field).__name__}")
        if field == self._field:
            return trusted_curve(field, *self._state()[1:])
        if field.characteristic() != self._field.characteristic():
            raise ValueError(f"{field} and {self._field} differ in characteristic")
        if self._engine.subfield_degree > 1:
            raise ValueError(
                f"the coefficients do not lie in GF(p), so they have no fixed image in {field}; "
                "build the curve there from their images"
            )
        lifted = EllipticCurve(field, [a.list()[0] for a in self.a_invariants()])
        if self._field.degree() == 1 and self._orders.given is not None:
            ring = FrobeniusRing(self._engine.q, self.subfield_trace())
            lifted._orders.given = ring.curve_order(field.degree())
            lifted._orders.inherited_parts = [*ring.cyclotomic_norms(field.degree()).values()]
        return lifted

    def __call__(self, x: object, y: object = None) -> Point:
        """`E(x, y)` or `E((x, y))` is a point, and `E(0)` the point at infinity."""
        kernel = self._engine.kernel
        if kernel is not None and kernel.contains(x, y):
            return make_point(self, (x, y))
        if y is None:
            return self._from_one_argument(x)
        xy = self._field(x), self._field(y)
        with as_check():
            if not self._equation.contains(*xy):
                raise ValueError(f"the point {xy} is not on the curve {self}; lift_x(x) finds a y")
        return make_point(self, xy)

    def _from_one_argument(self, value: object) -> Point:
        if isinstance(value, Point):
            if value._curve == self:
                return self._own_point(value)
            value = value._xy or 0
        if maybe_integer(value) == 0:
            return make_point(self, None, True, True)
        if isinstance(value, Sequence) and not isinstance(value, str) and len(value) == 2:
            return self(*map(self._field, value))
        raise TypeError("a point is E(x, y), or E(0) for infinity; E.lift_x(x) finds a y")

    def _own_point(self, point: Point) -> Point:
        """The point on this very object, whose field may be another back end's."""
        if not isinstance(point, Point):
            raise TypeError(f"expected a point, not {type(point).__name__}")
        if point._curve is self:
            return point
        if point._curve != self:
            raise TypeError(
                f"cannot mix points of two different curves, {self} and {point._curve}; "
                "move one with E(P)"
            )
        same_prime = self._orders.known_subgroup_order == point._curve._orders.known_subgroup_order
        xy = self._coordinates(point._xy)
        return make_point(self, xy, point._trace_zero, point._prime_order if same_prime else None)

    def _coordinates(self, xy: Affine) -> Affine:
        return xy and (self._field(xy[0]), self._field(xy[1]))

    def __contains__(self, point: object) -> bool:
        if isinstance(point, Point):
            coordinates = point._xy or ()
            return self._has_equation_of(point._curve) and all(
                c in self._field for c in coordinates
            )
        try:
            self._from_one_argument(point)
        except AmbiguousError:
            raise
        except (TypeError, ValueError):
            return False
        return True

    def _has_equation_of(self, other: EllipticCurve) -> bool:
        """Over the same field, or over another of that characteristic."""
        return self._engine is other._engine or self.a_invariants() == other.a_invariants()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, EllipticCurve):
            return NotImplemented
        return self is other or self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        return self._field, self.a_invariants()

    def __repr__(self) -> str:
        return f"{self._equation_text()} over {self._field}"

    def _equation_text(self) -> str:
        return write_equation(self._equation, latex=False)

    def _repr_latex_(self) -> str:
        equation = write_equation(self._equation, latex=True)
        return rf"${equation} \text{{ over }} {self._field._latex()}$"

    def _state(self) -> tuple[Any, ...]:
        orders = self._orders
        generator = orders.generator._xy if orders.generator else None
        group = orders.given, orders.known_subgroup_order, generator
        described = self._name, self._about, orders.inherited_parts
        return self._field, self.a_invariants(), *group, *described

    def __reduce__(self) -> Reduced:
        return stored("curve", *self._state())


def _hashed_elements(field: Field) -> Iterator[FieldElement]:
    """The hashes of "0", "1", and so on. Counting up would not do: over a sparse binary modulus,
    no small x may lie on the curve."""
    return (field.from_integer(hash_below(str(index), field.order())) for index in count())


@lru_cache(maxsize=32)
def _shared_engine(_identity: int, field: Field, invariants: tuple[FieldElement, ...]) -> Engine:
    """Equal curves share their count of points and their tables, so that one that arrives with
    each unpickled point costs little. Equal fields may differ in kernel, hence the identity."""
    with uncounted():
        equation = Weierstrass(invariants)
        if equation.discriminant() == 0:
            advice = "change a coefficient"
            if field.characteristic() == 2 and equation.is_short:
                advice = "in characteristic 2 give [a1, a2, a3, a4, a6], with a1 or a3 non-zero"
            curve = f"{write_equation(equation, latex=False)} over {field}"
            raise ValueError(f"{curve} is singular: its discriminant is zero; {advice}")
        return Engine(field, equation, count_trace)


@restores("curve")
def trusted_curve(
    field: Field,
    invariants: Sequence[object],
    order: int | None,
    subgroup_order: int | None,
    generator: Affine,
    name: str | None = None,
    about: dict[str, Any] | None = None,
    parts: Sequence[int] = (),
) -> EllipticCurve:
    """A curve whose orders and generator were verified before."""
    curve = object.__new__(EllipticCurve)
    curve._set_up(field, [0] * (5 - len(invariants)) + [*invariants])
    curve._name, curve._about, orders = name, dict(about or {}), curve._orders
    orders.given, orders.known_subgroup_order = order, subgroup_order
    orders.inherited_parts = [*parts]
    if generator is not None:
        orders.keep_generator(curve._coordinates(generator))
    return curve


@migrates("curve", to=4)
def _take_the_stated_group(*state: Any) -> tuple[Any, ...]:
    """Format 3 kept a file's order and generator last, beside those of the largest prime."""
    stated = state[6:]
    return (*state[:3], *stated, state[5]) if any(stated) else state[:6]


@restores("point")
def _restore_point(curve: EllipticCurve, xy: Affine) -> Point:
    return make_point(curve, curve._coordinates(xy))
