"""What plans and methods know of a curve."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from propcache.api import cached_property

from oefec._base.counting import uncounted
from oefec.arithmetic.element import AnyField, FieldElement
from oefec.formulas.models.binary import BinaryModel
from oefec.formulas.models.edwards import edwards_parameters
from oefec.formulas.models.endomorphism import RawEndomorphism
from oefec.formulas.models.isogeny_chain import Stages
from oefec.formulas.models.montgomery import MontgomeryModel, montgomery_roots
from oefec.formulas.models.symmetries import Symmetries, symmetries_of
from oefec.formulas.models.weierstrass import ShortModel, Weierstrass
from oefec.integers.recoding.covers import Solver
from oefec.integers.recoding.ring import FrobeniusRing

COUNTABLE_BITS = 64
# Points over a subfield other than GF(p) are counted inside the large field, which is slow.
_QUICKLY_COUNTED_BITS = 24

_NO_MONTGOMERY_FORM = (
    "the curve has no Montgomery form, which needs odd p and a point of order 2 where the cubic's "
    "derivative is a square (so 4 must divide the order)"
)


class GroupOrders(Protocol):
    """The orders of one curve object, which a user may have stated. They are found on demand."""

    given: int | None
    known_subgroup_order: int | None

    @property
    def order(self) -> int: ...
    @property
    def subgroup_is_prime(self) -> bool: ...
    def subgroup_order(self) -> int: ...


class StatedGroup(NamedTuple):
    """Orders that came with a curve, and were verified. Unlike those that are found on demand, they
    cannot make a plan depend on earlier calls."""

    order: int | None = None
    subgroup_order: int | None = None


NOT_STATED = StatedGroup()


def counts_quickly(p: int, degree: int) -> bool:
    """Whether the points of a curve over GF(p^degree) are counted in a moment."""
    return int(p**degree).bit_length() <= (COUNTABLE_BITS if degree == 1 else _QUICKLY_COUNTED_BITS)


class CurveFacts:
    """The curve is defined over GF(q), q = p^subfield_degree, and its points over GF(q^degree).
    All of this follows from the equation, so equal curves share it, unless they state orders that
    their endomorphisms need."""

    def __init__(
        self,
        field: AnyField,
        equation: Weierstrass,
        count_trace: Callable[[CurveFacts], int],
        solver: Solver,
        find_endomorphisms: Callable[[], tuple[RawEndomorphism, ...]] = tuple,
        stated: StatedGroup = NOT_STATED,
    ) -> None:
        self.field, self.equation, self._count_trace = field, equation, count_trace
        self.solver, self._find_endomorphisms, self.stated = solver, find_endomorphisms, stated
        self.systems: dict[type, Any] = {}  # kept by curve_formulas.py
        p, m = field.characteristic(), field.degree()
        self.subfield_degree = next(
            d
            for d in range(1, m + 1)
            if m % d == 0 and all(a.frobenius(d) == a for a in equation.invariants)
        )
        self.degree = m // self.subfield_degree
        self.q: int = p**self.subfield_degree
        self.is_countable = self.q.bit_length() <= COUNTABLE_BITS
        self.counts_quickly = counts_quickly(p, self.subfield_degree)
        self.is_ordinary_binary = p == 2 and bool(equation.a1)

    @cached_property
    def ring(self) -> FrobeniusRing:
        if not self.is_countable:
            raise ValueError(
                "the trace of Frobenius is found by counting points over the least field that "
                f"defines the curve, which must have fewer than 2^{COUNTABLE_BITS} elements"
            )
        with uncounted():
            return FrobeniusRing(self.q, self._count_trace(self))

    def frobenius_obstacle(self) -> str | None:
        """Why no Frobenius method applies, if none does."""
        if self.degree == 1:
            cause = " (it is not defined over GF(p))" * (self.subfield_degree > 1)
            return f"the curve is not defined over a proper subfield{cause}, so phi is the identity"
        if not self.is_countable:
            return f"the curve's own field is not below 2^{COUNTABLE_BITS}, so its trace is unknown"
        return None

    @cached_property
    def symmetries(self) -> Symmetries:
        with uncounted():
            return symmetries_of(self.field, self.equation, self.subfield_degree)

    @cached_property
    def endomorphisms(self) -> tuple[RawEndomorphism, ...]:
        """Those of `symmetries`, where there is no obstacle."""
        with uncounted():
            return self._find_endomorphisms()

    def stages_of(self, endomorphism: RawEndomorphism) -> Stages:
        """Empty unless it is known as a chain of isogenies."""
        if (fourq := self.symmetries.fourq) and endomorphism in self.endomorphisms:
            return [*fourq.maps.values()][self.endomorphisms.index(endomorphism)]
        return ()

    def endomorphism_obstacle(self) -> str | None:
        """Why none is at hand, if none is."""
        if not self.symmetries:
            return (
                "the curve has no automorphism but -1 and no twisted Frobenius map, so it needs "
                "endomorphisms= from E.endomorphism(map)"
            )
        subfield: int = self.field.characteristic() ** self.symmetries.power
        is_countable = subfield.bit_length() <= COUNTABLE_BITS
        if self.symmetries.need_the_order and not (is_countable or self.stated.order):
            return (
                "the trace of the twisted Frobenius map follows from the order, so it needs order= "
                "in EllipticCurve, or endomorphisms=E.endomorphisms()"
            )
        return None

    @cached_property
    def finds_endomorphisms_quickly(self) -> bool:
        if not self.symmetries.need_the_order or self.stated.order:
            return bool(self.symmetries)
        return counts_quickly(self.field.characteristic(), self.symmetries.power)

    def ladder_obstacle(self) -> str | None:
        return None if self.is_ordinary_binary or self._montgomery_model else _NO_MONTGOMERY_FORM

    def ladder_model(self) -> MontgomeryModel | BinaryModel:
        return self.binary_model if self.is_ordinary_binary else self.montgomery_model()

    def montgomery_model(self) -> MontgomeryModel:
        if self._montgomery_model is None:
            raise ValueError(f"{_NO_MONTGOMERY_FORM}; use k * P")
        return self._montgomery_model

    @cached_property
    def _montgomery_model(self) -> MontgomeryModel | None:
        """At the least root of the cubic that has one."""
        if self.field.characteristic() == 2:
            return None
        with uncounted():
            for root, derivative in montgomery_roots(self.equation):
                return MontgomeryModel(self.equation, root, derivative.inverse().sqrt())
        return None

    @cached_property
    def edwards(self) -> dict[str, FieldElement] | None:
        """The parameters of a twisted Edwards model, if there is one."""
        if self.field.characteristic() == 2:
            return None
        if self.counts_quickly and self.degree > 1 and self.ring.curve_order(self.degree) % 4:
            return None
        with uncounted():
            return edwards_parameters(self.equation, self.subfield_degree)

    @cached_property
    def binary_model(self) -> BinaryModel:
        with uncounted():
            return BinaryModel(self.equation)

    @cached_property
    def plain_model(self) -> ShortModel | BinaryModel | None:
        """The short or binary form that projective formulas need, unless the curve is in it."""
        if self.equation.is_short or self.equation.is_binary:
            return None
        with uncounted():
            return self.binary_model if self.is_ordinary_binary else ShortModel(self.equation)
