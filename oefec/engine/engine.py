"""The inner side of one curve object. Its points refer to it, and hand their work to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeVar

from oefec._base.arguments import maybe_integer
from oefec._base.counting import as_check
from oefec._core._native import RawEngine, RawPoint, request_key
from oefec.engine.choice import choose
from oefec.engine.dispatch import Dispatcher
from oefec.engine.orders import Orders
from oefec.formulas.models.endomorphism import RawEndomorphism
from oefec.formulas.models.text import write_equation
from oefec.formulas.models.weierstrass import Affine
from oefec.methods.listing import Method, Options
from oefec.plans.facts import StatedGroup
from oefec.plans.known import OF_INFINITY, PRIME_ORDER, SUBGROUP, TRACE_ZERO, Known, known_of_all
from oefec.plans.proof import weakest_requirement
from oefec.plans.recording import Recording

AnyPoint = TypeVar("AnyPoint", bound=RawPoint)


class Engine(RawEngine):
    """`curve`, `point_type` and `array_type` are what users hold, which is built on this. Only a
    `ModelEngine` has a `form`."""

    def __init__(
        self,
        dispatcher: Dispatcher,
        curve: object,
        point_type: type,
        array_type: type,
        form: object = None,
    ) -> None:
        self._dispatch_to(dispatcher)
        self.form = form
        self.field, self.equation = dispatcher.field, dispatcher.facts.equation
        self.orders = Orders(dispatcher)
        self.name: str | None = None
        self.about: dict[str, Any] = {}  # what its file says in words: description, OID, aliases
        self.curve, self.point_type, self.array_type = curve, point_type, array_type

    def _dispatch_to(self, dispatcher: Dispatcher) -> None:
        self.dispatcher, self.backends = dispatcher, dispatcher.backends
        self.facts = dispatcher.facts
        self.kernel = dispatcher.kernels.own if dispatcher.kernels else None
        self.automatic, self.has_frobenius = self.backends.fastest.automatic, self.facts.degree > 1
        self.requested = self.backends.fastest.requested

    def take_stated_orders(self) -> None:
        """The last step in making a curve: its orders so far count as stated."""
        stated = StatedGroup(self.orders.given, self.orders.known_subgroup_order)
        self._dispatch_to(self.dispatcher.stating(stated))

    def statement(self) -> tuple[Any, ...]:
        """What is known beyond the equation, as `take_statement` takes it."""
        orders = self.orders
        group = orders.given, orders.known_subgroup_order, orders.generator
        return *group, self.name, self.about, orders.inherited_parts

    def take_statement(
        self,
        order: int | None,
        subgroup_order: int | None,
        generator: Affine,
        name: str | None,
        about: dict[str, Any] | None,
        parts: Sequence[int],
    ) -> None:
        """One that was verified before."""
        self.name, self.about, orders = name, dict(about or {}), self.orders
        orders.given, orders.known_subgroup_order = order, subgroup_order
        orders.generator, orders.inherited_parts = self.coordinates(generator), [*parts]
        self.take_stated_orders()

    def share_group(self, other: Engine) -> None:
        """With another model of the same Weierstrass equation, so that nothing is found twice."""
        self.orders = other.orders
        self._dispatch_to(other.dispatcher)

    def endomorphisms(self) -> tuple[RawEndomorphism, ...]:
        """Even if that takes a count of points."""
        facts = self.facts
        if facts.symmetries and facts.endomorphism_obstacle():
            facts = self.dispatcher.stating(StatedGroup(self.orders.order)).facts
        return facts.endomorphisms

    def write_equation(self, latex: bool) -> str:
        return write_equation(self.equation, latex)

    def __repr__(self) -> str:
        return f"{self.write_equation(latex=False)} over {self.field}"

    def has_equation_of(self, other: Engine) -> bool:
        """Over the same field, or over another of that characteristic."""
        return self.form == other.form and self.is_model_of(other)

    def is_model_of(self, other: Engine) -> bool:
        """Whether they have the same Weierstrass equation."""
        return self.facts is other.facts or self.equation.invariants == other.equation.invariants

    def is_curve_of(self, other: Engine) -> bool:
        return self.field == other.field and self.has_equation_of(other)

    def coordinates(self, xy: Affine) -> Affine:
        """In this very field object."""
        return xy and (self.field(xy[0]), self.field(xy[1]))

    def checked_point(self, x: object, y: object) -> Any:
        """From the coordinates that users see."""
        return self.weierstrass_point(x, y)

    def weierstrass_point(self, x: object, y: object) -> Any:
        xy = self.field(x), self.field(y)
        if self.kernel is None or not self.kernel.contains(*xy):
            with as_check():
                if not self.equation.contains(*xy):
                    raise ValueError(
                        f"the point {xy} is not on the curve {self}; lift_x(x) finds a y"
                    )
        return self.point(xy)

    def as_point(self, value: object) -> Any:
        """From a point of any curve, a pair or a triple of coordinates, or 0."""
        if isinstance(value, RawPoint):
            return self._from_point(value)
        if maybe_integer(value) == 0:
            return self.point(None, OF_INFINITY)
        if isinstance(value, Sequence) and not isinstance(value, str) and len(value) == 2:
            return self.checked_point(*value)
        if isinstance(value, list | tuple) and len(value) == 3:
            return self._projective_point(*map(self.field, value))
        raise TypeError("a point is E(x, y), or E(0) for infinity; E.lift_x(x) finds a y")

    def _from_point(self, P: RawPoint) -> Any:
        is_model = self.is_model_of(P.engine)
        if is_model and self.field == P.engine.field:
            return P if P.engine is self else self._moved(P)
        if P.affine is None:
            return self.point(None, OF_INFINITY)
        if not is_model and (self.form or P.engine.form):
            raise ValueError(
                f"the point is on {P.engine}, which has another Weierstrass model than {self}; "
                "write E(P.xy()) for its coordinates, or E(P.curve().isomorphism_to(E)(P))"
            )
        return self.weierstrass_point(*P.affine)

    def _projective_point(self, x: Any, y: Any, z: Any) -> Any:
        if z:
            return self.checked_point(x, y) if z == 1 else self.checked_point(x / z, y / z)
        if x or not y:
            raise ValueError(f"{x, y, z} is not on the curve {self}; infinity is (0, 1, 0)")
        return self.point(None, OF_INFINITY)

    def own(self, P: AnyPoint) -> AnyPoint:
        """A point of an equal curve on this very object, whose field may be another back end's."""
        if not isinstance(P, RawPoint):
            raise TypeError(f"expected a point, not {type(P).__name__}")
        if P.engine is self:
            return P
        if not self.is_curve_of(P.engine):
            raise TypeError(
                f"cannot mix points of two different curves, {self} and {P.engine}; "
                "move one with E(P)"
            )
        return self._moved(P)

    def _moved(self, P: AnyPoint) -> AnyPoint:
        is_same_group = self.orders.known_subgroup_order == P.engine.orders.known_subgroup_order
        known = P.known if is_same_group else Known(P.known.trace_zero)
        return self.point(self.coordinates(P.affine), known)  # type: ignore[no-any-return]

    def image(self, P: AnyPoint, xy: Affine) -> AnyPoint:
        """The point xy, which an element of Z[phi] made from P."""
        return self.point(xy, P.known.of_multiples())  # type: ignore[no-any-return]

    def has_trace_zero(self, P: RawPoint) -> bool:
        P.known = self.dispatcher.with_trace(P.affine, P.known)
        return bool(P.known.trace_zero)

    def is_in_subgroup(self, P: RawPoint) -> bool:
        if P.known.in_subgroup is None:
            with as_check():
                multiple, known = self.dispatcher.times(
                    self.orders.subgroup_order(), P.affine, P.known
                )
            P.known = known._replace(in_subgroup=multiple is None)
        return bool(P.known.in_subgroup)

    def times(self, k: int, P: AnyPoint) -> AnyPoint:
        xy, P.known = self.dispatcher.times(k, P.affine, P.known)
        return self.image(P, xy)

    def multiply(self, k: int, P: AnyPoint, method: str | Method, options: Options) -> AnyPoint:
        if method == "auto" and not options:
            return k * P
        request = request_key(k, method, options)
        if multiplier := self.backends.now().requested.get(request):
            xy, P.known = multiplier(k, P.affine, P.known)
            return self.image(P, xy)
        choice = choose(self.facts, k, method, options)
        if choice.needs_proof:
            recording = choice.record(self.facts, k, self.curve)
            return self.run(recording, self.requirement(recording), P)
        xy, P.known = self.dispatcher.multiply(choice, k, P.affine, P.known, request)
        return self.image(P, xy)

    def requirement(self, recording: Recording) -> str | None:
        return weakest_requirement(self.facts, self.orders, recording)

    def run(self, recording: Recording, requirement: str | None, *points: AnyPoint) -> AnyPoint:
        """After establishing what the proof requires of each point."""
        if requirement is None:
            raise ValueError(recording.why_wrong(self.orders.is_known))
        for P in points:
            self._require(requirement, P)
        xy = self.backends.now().run(recording, *(P.affine for P in points))
        return self.point(xy, known_of_all(P.known for P in points))  # type: ignore[no-any-return]

    def _require(self, requirement: str, P: RawPoint) -> None:
        if requirement == TRACE_ZERO and not self.has_trace_zero(P):
            raise ValueError(
                "this plan needs a point of trace zero, and P.trace() is not zero; use k * P, a "
                'plan made with reduce="full", or a point such as P - P.frobenius()'
            )
        if requirement == PRIME_ORDER and not self.is_in_subgroup(P):
            raise ValueError(
                "this plan needs a point of prime order, and P is outside that subgroup; "
                "multiply P by the cofactor, or use k * P"
            )
        if requirement == SUBGROUP and not self.is_in_subgroup(P):
            raise ValueError(
                "this plan needs a point that the subgroup's order kills, and P is none; "
                "use a multiple of the generator, or k * P"
            )
