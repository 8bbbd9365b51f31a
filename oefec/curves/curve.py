"""Elliptic curves over finite fields."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, SupportsIndex

from oefec._base.arguments import (
    AmbiguousError,
    Rng,
    integer,
    is_list_like,
    optional_name,
    random_source,
    scalar,
)
from oefec._base.counting import uncounted
from oefec._base.files import PathLike
from oefec._base.progress import progress
from oefec._core._native import compiled
from oefec._stored import Reduced, migrates, restores, stored
from oefec.arithmetic.element import FieldElement
from oefec.batches.arrays import from_coordinates, point_array
from oefec.codecs.programs import to_gp, to_sage
from oefec.codecs.saving import save_curve
from oefec.codecs.sec1 import decode
from oefec.curves.endomorphism import Endomorphism
from oefec.curves.point import Point
from oefec.curves.point_array import PointArray
from oefec.engine import sampling
from oefec.engine.dispatch import dispatcher_of
from oefec.engine.engine import Engine
from oefec.engine.stating import state_order, state_subgroup
from oefec.engine.weil_descent import magic_numbers
from oefec.fields.field import Field
from oefec.fields.text import field_latex
from oefec.formulas.models.rational_map import Formula, check_map
from oefec.formulas.models.solving import ordinates
from oefec.formulas.models.text import write_equation
from oefec.formulas.models.twists import quadratic_twist
from oefec.formulas.models.weierstrass import Affine
from oefec.integers.recoding.ring import FrobeniusRing
from oefec.integers.text import read_integer
from oefec.methods.registry import method_names
from oefec.plans.known import Known
from oefec.plans.ladder import multiply_abscissa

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
        optional_name(name)
        if not isinstance(field, Field):
            raise TypeError(f"a curve needs a field made by GF, not {type(field).__name__}")
        if not is_list_like(coefficients):
            raise TypeError("the coefficients are a list: [a, b] or [a1, a2, a3, a4, a6]")
        given = list(islice(coefficients, 6))
        if len(given) not in (2, 5):
            raise ValueError("a curve has 2 coefficients, [a, b], or 5, [a1, a2, a3, a4, a6]")
        with uncounted():
            self.engine = engine = _new_engine(self, field, given)
            engine.name = name
            n = None if subgroup_order is None else read_integer(subgroup_order, "subgroup_order")
            G = None if generator is None else self(generator).affine
            if generator is not None and G is None:
                raise ValueError("the generator must not be the point at infinity")
            if order is not None:
                state_order(engine.orders, read_integer(order, "order"), "order is wrong")
            state_subgroup(engine.orders, n, G)
            engine.take_stated_orders()

    def name(self) -> str | None:
        """As in the catalogue or the file, or as given."""
        return self.engine.name

    def base_field(self) -> Field:
        return self.engine.field

    def a_invariants(self) -> tuple[FieldElement, ...]:
        """(a1, a2, a3, a4, a6)."""
        return self.engine.equation.invariants

    def discriminant(self) -> FieldElement:
        return self.engine.field(self.engine.equation.discriminant())

    def j_invariant(self) -> FieldElement:
        return self.engine.field(self.engine.equation.c_invariants()[0] ** 3 / self.discriminant())

    def order(self) -> int:
        """The number of points, infinity included."""
        return self.engine.orders.order

    def subgroup_order(self) -> int:
        """The order of the subgroup: as stated, or that of the stated generator, or else the
        largest prime factor of the order."""
        return self.engine.orders.subgroup_order()

    def cofactor(self) -> int:
        return self.order() // self.subgroup_order()

    def subfield_trace(self) -> int:
        """t = q + 1 - #E(GF(q)), for the least field GF(q) that holds the coefficients."""
        if self.engine.facts.degree == 1:
            return self.engine.facts.q + 1 - self.order()
        return self.engine.facts.ring.t

    def generator(self) -> Point:
        """A point of order `subgroup_order()`: the one given, or else the first that a fixed
        sequence of hashed x leads to (see docs/curves.md)."""
        return sampling.generator(self.engine)  # type: ignore[no-any-return]

    def stated_generator(self) -> Point:
        """The same point as `generator()`."""
        return self.generator()

    def methods(self) -> list[str]:
        """The names that `Point.multiply` and `oefec.plan` accept on this curve."""
        return method_names(self.engine.facts)

    def endomorphisms(self) -> list[Endomorphism]:
        """Those beyond phi that the equation shows: the automorphism of a curve with j = 0 or
        j = 1728, and the twisted Frobenius map of one whose j lies in a subfield."""
        return [Endomorphism(self.engine, raw) for raw in self.engine.endomorphisms()]

    def endomorphism(
        self, map: Formula, *, frobenius: SupportsIndex = 0, name: str | None = None
    ) -> Endomorphism:
        """The endomorphism that takes (x, y) to `map(x, y)`, once that is proved to be one. The map
        is plain arithmetic with no special cases, and is handed the p^frobenius-th powers of the
        coordinates.

        >>> from oefec import GF
        >>> E = EllipticCurve(GF(101), [-1, 0])
        >>> E.endomorphism(lambda x, y: (-x, 10 * y)).characteristic_polynomial()
        [1, 0, 1]
        """
        engine, own_name = self.engine, getattr(map, "__name__", "")
        if not callable(map):
            raise TypeError(f"the map is a function of x and y, not {type(map).__name__}")
        power = integer(frobenius, "frobenius", least=0, most=engine.field.degree() - 1)
        name = optional_name(name) or (own_name if own_name.isidentifier() else "e")
        with uncounted():
            checked = check_map(engine.field, engine.equation, map, power)
            raw = engine.dispatcher.finder().identified(checked, self.order(), name)
        return Endomorphism(engine, raw)

    @compiled("E.lift_x(x)")
    def lift_x(self, x: object) -> Point:
        """The point with this x whose y has the smaller `to_integer()`."""
        point = next(self._affine_points([self.engine.field(x)]), None)
        if point is None:
            raise ValueError(
                f"no point of the curve has x = {self.engine.field(x)}: the equation for y has no "
                "root in this field; try another x, or the quadratic twist"
            )
        return point

    @compiled("E.random_point(rng)")
    def random_point(self, rng: Rng = None, subgroup: bool = False) -> Point:
        """A point other than infinity, unless there is none; in the subgroup if `subgroup`."""
        draw = sampling.random_member if subgroup else sampling.random_point
        return draw(self.engine, random_source(rng))  # type: ignore[no-any-return]

    def base_point(self, rng: Rng = None, method: str = "auto") -> Point:
        """A random point of order `subgroup_order()`, by Lee's Algorithm 2. Its square roots are
        by "descent", the default, or else his, with the method of `pow` that is named. One seed
        gives the same point by each."""
        return sampling.base_point(self.engine, rng, method)  # type: ignore[no-any-return]

    def montgomery_form(self) -> tuple[FieldElement, FieldElement]:
        """A and B of an isomorphic curve B v^2 = u^3 + A u^2 + u, if there is one."""
        model = self.engine.facts.montgomery_model()
        return model.A, model.B

    def ghs_magic_numbers(self) -> dict[int, int]:
        """For an ordinary curve over GF(2^n), and each d that divides n: the magic number m(b) of
        its Weil descent to GF(2^d). The GHS attack leads to a genus of 2^(m(b)-1), or one less.

        >>> import oefec
        >>> oefec.curve("lee-chee-e1").ghs_magic_numbers()
        {1: 11, 11: 1, 17: 11, 187: 1}
        """
        return magic_numbers(self.engine.facts)

    def multiply_x(self, k: SupportsIndex, x: object) -> FieldElement | None:
        """The x of k P from the x of P, by Montgomery's ladder; None if k P is infinity. An x that
        no point has belongs to the quadratic twist, and is multiplied there."""
        return multiply_abscissa(
            self.engine.facts, scalar(k), self.engine.field(x), self.engine.backends.now().climb
        )

    def points(self) -> list[Point]:
        """Infinity, then every point in the order of the `to_integer()` of x and of y."""
        if self.engine.field.order() > MAX_LISTED_FIELD:
            raise ValueError(
                f"points are listed for fields of up to 2^20 elements, and {self.engine.field} is "
                "larger; use random_point() or lift_x()"
            )
        points = [self(0)]
        with progress("Listing points", self.engine.field.order()) as advance:
            for point in self._affine_points(self.engine.field):
                points.append(point)
                advance(1)
        return points

    def array(self, points: Iterable[object], y: Iterable[object] | None = None) -> PointArray:
        """An array from points or pairs, from NumPy coordinates of shape (n, 2, m) or as
        `to_numpy()` gives them, or from all the x and all the y. Each is checked."""
        engine = self.engine
        array: PointArray = (
            point_array(engine, points) if y is None else from_coordinates(engine, points, y)
        )
        return array

    @compiled("E.from_bytes(encoded)")
    def from_bytes(self, encoded: bytes | str) -> Point:
        """The point of a SEC 1 or hybrid encoding, which may be hexadecimal text."""
        return self(decode(self.engine.equation, encoded) or 0)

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
        save_curve(self.engine, path, name, overwrite, explicit)

    def to_sage(self) -> str:
        """A SageMath program that defines `E`; and `G`, `n` and `h` if the prime is known."""
        return to_sage(self.engine)

    def to_gp(self) -> str:
        """The same for PARI/GP. Its value is the curve."""
        return to_gp(self.engine)

    def _affine_points(self, abscissas: Iterable[FieldElement]) -> Iterator[Point]:
        return (
            self.engine.point((x, y)) for x in abscissas for y in ordinates(self.engine.equation, x)
        )

    def quadratic_twist(self) -> EllipticCurve:
        """The twist by an element of the least subfield that has a non-square (in characteristic
        2, an element of trace one), so that the twist of a subfield curve of odd degree is one.
        Where that is the curve over again, it is the other quadratic twist, if there is one."""
        field = self.engine.field
        with uncounted():
            equation = quadratic_twist(field, self.engine.equation)
        twist = EllipticCurve(field, equation.invariants)
        is_as_easy = twist.engine.facts.is_countable and twist.engine.facts.q == self.engine.facts.q
        if self.engine.orders.is_known and not is_as_easy:
            twist.engine.orders.given = 2 * field.order() + 2 - self.order()
            twist.engine.orders.inherited_parts = self.engine.orders.twist_parts()
            twist.engine.take_stated_orders()
        return twist

    def change_ring(self, field: Field) -> EllipticCurve:
        """The same equation over an equal field, or, if its coefficients lie in GF(p), over any
        field of that characteristic."""
        if not isinstance(field, Field):
            raise TypeError(f"a curve needs a field made by GF, not {type(field).__name__}")
        if field == self.engine.field:
            return trusted_curve(field, *self._state()[1:])
        if field.characteristic() != self.engine.field.characteristic():
            raise ValueError(f"{field} and {self.engine.field} differ in characteristic")
        if self.engine.facts.subfield_degree > 1:
            raise ValueError(
                f"the coefficients do not lie in GF(p), so they have no fixed image in {field}; "
                "build the curve there from their images"
            )
        lifted = EllipticCurve(field, [int(a) for a in self.a_invariants()])
        if self.engine.field.degree() == 1 and self.engine.orders.given is not None:
            ring = FrobeniusRing(self.engine.facts.q, self.subfield_trace())
            lifted.engine.orders.given = ring.curve_order(field.degree())
            lifted.engine.orders.inherited_parts = [*ring.cyclotomic_norms(field.degree()).values()]
        return lifted

    @compiled("E(x, y)")
    def __call__(self, x: object, y: object = None) -> Point:
        """`E(x, y)` or `E((x, y))` is a point, and `E(0)` the point at infinity."""
        engine = self.engine
        return engine.as_point(x) if y is None else engine.checked_point(x, y)  # type: ignore[no-any-return]

    def __contains__(self, point: object) -> bool:
        if isinstance(point, Point):
            is_over_field = (c in self.engine.field for c in point.affine or ())
            return self.engine.has_equation_of(point.engine) and all(is_over_field)
        try:
            self.engine.as_point(point)
        except AmbiguousError:
            raise
        except (TypeError, ValueError):
            return False
        return True

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, EllipticCurve):
            return NotImplemented
        return self.engine.is_curve_of(other.engine)

    def __hash__(self) -> int:
        return hash((self.engine.field, self.a_invariants()))

    def __repr__(self) -> str:
        return repr(self.engine)

    def _repr_latex_(self) -> str:
        equation = write_equation(self.engine.equation, latex=True)
        return rf"${equation} \text{{ over }} {field_latex(self.engine.field)}$"

    def _state(self) -> tuple[Any, ...]:
        engine, orders = self.engine, self.engine.orders
        group = orders.given, orders.known_subgroup_order, orders.generator
        described = engine.name, engine.about, orders.inherited_parts
        return engine.field, self.a_invariants(), *group, *described

    def __reduce__(self) -> Reduced:
        return stored("curve", *self._state())


def _new_engine(curve: EllipticCurve, field: Field, coefficients: Sequence[object]) -> Engine:
    invariants = tuple(map(field, [*[0] * (5 - len(coefficients)), *coefficients]))
    return Engine(dispatcher_of(field, invariants), curve, Point, PointArray)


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
    curve.engine = engine = _new_engine(curve, field, invariants)
    engine.name, engine.about, orders = name, dict(about or {}), engine.orders
    orders.given, orders.known_subgroup_order = order, subgroup_order
    orders.generator, orders.inherited_parts = engine.coordinates(generator), [*parts]
    engine.take_stated_orders()
    return curve


@migrates("curve", to=4)
def _take_the_stated_group(*state: Any) -> tuple[Any, ...]:
    """Format 3 kept a file's order and generator last, beside those of the largest prime."""
    stated = state[6:]
    return (*state[:3], *stated, state[5]) if any(stated) else state[:6]


@restores("point")
def _restore_point(curve: EllipticCurve, xy: Affine, *known: bool | None) -> Point:
    """What was known of it spares `k * P` a check, or opens a shorter way. Format 4 had none."""
    return curve.engine.point(curve.engine.coordinates(xy), Known(*known))  # type: ignore[no-any-return]
