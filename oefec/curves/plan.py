"""The plan of a scalar multiplication."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from html import escape
from itertools import islice
from typing import Any

from propcache.api import cached_property

from oefec._base.arguments import is_list_like
from oefec._base.counting import OperationCounts
from oefec._base.markup import printable
from oefec._base.terminal import for_terminal
from oefec._stored import Reduced, restores, stored
from oefec.curves.curve import EllipticCurve
from oefec.curves.point import Point
from oefec.curves.trace import Trace, trace_plan
from oefec.formulas.coordinates.registry import NAMES
from oefec.machines.cycles import checks_cycles, steps_cycles
from oefec.machines.machine import Machine, as_machine
from oefec.machines.memory import Memory, memory_of
from oefec.plans.drawing import draw
from oefec.plans.law import MIXED, X_ONLY, choose_law
from oefec.plans.recording import Recording
from oefec.plans.steps import Step, check_steps


class Plan:
    """The straight-line program of group operations that a method performs for one scalar, or
    for those of a sum of multiples. `oefec.plan` makes one."""

    def __init__(self, curve: object = None, recording: object = None, *_: object) -> None:
        if not isinstance(curve, EllipticCurve) or not isinstance(recording, Recording):
            raise TypeError("a plan is made by oefec.plan(E, k, method)")
        self._curve, self._engine, self.recording = curve, curve.engine, recording

    @property
    def curve(self) -> EllipticCurve:
        return self._curve

    @property
    def k(self) -> Any:
        """The scalar, or a tuple of several."""
        scalars = self.recording.scalars
        return scalars if len(scalars) > 1 else scalars[0]

    @property
    def method(self) -> str:
        return self.recording.method

    @property
    def coordinates(self) -> str:
        return self.recording.law.coordinates

    @property
    def doubling(self) -> str:
        """How a run of doublings is taken."""
        return self.recording.law.doubling

    @property
    def frobenius(self) -> str:
        """How phi is taken: a method of `FieldElement.frobenius`."""
        return self.recording.law.frobenius

    @property
    def mul(self) -> str:
        """How products are taken: a method of `FieldElement.mul`."""
        return self.recording.law.mul

    @property
    def inverse(self) -> str:
        """How inverses are taken: a method of `FieldElement.inverse`."""
        return self.recording.law.inverse

    @property
    def digits_call(self) -> str | None:
        """The Python expression, in `oefec`, `E` and `k`, that gives the digits which the steps add
        up. None for a method of your own."""
        return self.recording.digits_call

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.recording.steps

    @property
    def result(self) -> int | None:
        """The number of the value that is k P; None for the point at infinity."""
        return self.recording.result

    @property
    def additions(self) -> int:
        """Subtractions and the table's additions included."""
        return self.recording.additions

    @property
    def doublings(self) -> int:
        return self.recording.doublings

    @property
    def triplings(self) -> int:
        return self.recording.triplings

    @cached_property
    def _requirement(self) -> str | None:
        return self._engine.requirement(self.recording)

    @property
    def requires(self) -> str | None:
        """The least that the proof needs of P: "nothing", "trace zero", or that the subgroup's
        order kills it. That is "prime order", or "subgroup" if the order is composite. None if the
        plan is wrong even then."""
        return self._requirement

    def verify(self) -> bool:
        """Whether the steps, followed among the endomorphisms, are proved to give k P for the
        points that `requires` names."""
        return self.requires is not None

    def cost(self) -> OperationCounts:
        """The counts of a run on a point that meets no exceptional case."""
        return self.recording.cost(self._engine.facts)

    def cycles(
        self,
        machine: Machine | str,
        *,
        mul: str | None = None,
        inverse: str | None = None,
        checks: bool = True,
    ) -> int:
        """The predicted cycles of compiled C on a `Machine`, or on the preset of that name.

        They cover the recoding and the steps. With `checks` they also cover reading the point from
        bytes, establishing what the plan requires of it, and writing the result. `mul` and
        `inverse` name other field algorithms than the plan's own.

        >>> import oefec
        >>> plan = oefec.plan(oefec.curve("kobayashi-13"), 3**105, "cyclic-window")
        >>> plan.cycles("cortex-m4") < plan.cycles("avr") < plan.cycles("avr", mul="schoolbook")
        True
        """
        target, facts = as_machine(machine), self._engine.facts
        names = self.mul if mul is None else mul, self.inverse if inverse is None else inverse
        recording = replace(self.recording, law=self.recording.law.naming(facts, *names))
        cycles = steps_cycles(facts, recording, target)
        if checks:
            cycles += checks_cycles(self._engine, recording, target, self.requires)
        return round(cycles)

    @property
    def memory(self) -> Memory:
        """The peak of live points, the bytes of RAM and the bytes of constant tables.

        >>> import oefec
        >>> oefec.plan(oefec.curve("p-256"), 3**160, "binary").memory.ram < 1200
        True
        """
        return memory_of(self._engine.facts, self.recording)

    def run(self, P: Point | Iterable[Point]) -> Point:
        """k P, after establishing what the plan requires of P. A plan for several scalars takes a
        point for each, and gives the sum of their multiples."""
        return self._engine.run(self.recording, self.requires, *self._points(P))

    def trace(self, P: Point | Iterable[Point]) -> Trace:
        """Each step with its value on the point P, or on a point for each scalar. Unlike `run` it
        also takes a wrong plan and any point, and says whether the result is right.

        >>> import oefec
        >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
        >>> [line.multiple for line in oefec.plan(E, 11, "binary").trace(E(0, 45))]
        ['4 P', '5 P', '10 P', '11 P']
        """
        return trace_plan(self._engine, self.recording, self._points(P))

    def _points(self, P: Point | Iterable[Point]) -> list[Point]:
        count = len(self.recording.scalars)
        given: list[Any] = [*islice(P, count + 1)] if is_list_like(P) else [P]
        points: list[Point] = [*map(self._engine.own, given)]
        if len(points) != count:
            raise ValueError(f"the plan takes one point for each of its scalars, so {count:,}")
        return points

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Plan):
            return NotImplemented
        return (self.curve, self.recording) == (other.curve, other.recording)

    def __hash__(self) -> int:
        return hash((self.curve, self.recording))

    def __repr__(self) -> str:
        return for_terminal(str(self.recording))

    def to_svg(self) -> str:
        """The grid of the scalar's digits and their bits, with the windows that cover them."""
        return draw(self._engine.facts, self.recording)

    def _repr_html_(self) -> str:
        caption = f"<p><code>{escape(printable(str(self.recording)))}</code></p>"
        with suppress(ValueError):  # too large to draw
            return f"<div>{caption}{self.to_svg()}</div>"
        return caption

    def _repr_latex_(self) -> str:
        return rf"$kP:\ {self.additions}\,A_e + {self.doublings}\,D_e$"

    def __reduce__(self) -> Reduced:
        own = self.recording.law.system not in NAMES and self.recording.law.system  # by reference
        made_by, recorded = (
            (self.k, self.method, own or self.coordinates),
            (self.steps, self.result),
        )
        ways = "auto" if own else self.doubling, self.frobenius
        algorithms = self.mul, self.inverse, self.recording.cover
        return stored("plan", self.curve, *made_by, *recorded, *ways, self.digits_call, *algorithms)


@restores("plan")
def _restore_plan(
    curve: EllipticCurve,
    k: int | tuple[int, ...],
    method: str,
    coordinates: Any,
    steps: tuple[Step, ...],
    result: int | None,
    doubling: str = "repeated",  # format 1 has no other, and does not store it
    frobenius: str = "auto",  # the same for formats 1 and 2
    digits_call: str | None = None,  # stored from format 4
    mul: str = "auto",  # these three from format 5
    inverse: str = "auto",
    cover: str | None = None,
) -> Plan:
    facts = curve.engine.facts
    scalars = k if isinstance(k, tuple) else (k,)
    check_steps(facts, steps, result, len(scalars))
    preferred = X_ONLY if coordinates == X_ONLY.coordinates else MIXED
    law = choose_law(facts, coordinates, doubling, preferred, frobenius).naming(facts, mul, inverse)
    return Plan(curve, Recording(scalars, method, law, steps, result, digits_call, cover))
