"""The plan of a scalar multiplication."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from propcache.api import cached_property

from oefec._base.arguments import is_list_like
from oefec._base.counting import OperationCounts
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
    """The list of group operations by which one method computes k * P for one scalar k.

    `oefec.plan` makes one. A plan does not depend on the point, so it can be counted, proved,
    drawn, and run on many points. A plan for several scalars computes a sum of multiples.

    >>> import oefec
    >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
    >>> plan = oefec.plan(E, 7, "wnaf")
    >>> print(*plan.steps, sep="; ")
    v1 = 2^3 P; v2 = -P; v3 = v1 + v2
    >>> plan.run(E(0, 45)) == 7 * E(0, 45)
    True
    """

    def __init__(self, curve: object = None, recording: object = None, *_: object) -> None:
        if not isinstance(curve, EllipticCurve) or not isinstance(recording, Recording):
            raise TypeError("a plan is made by oefec.plan(E, k, method)")
        self._curve, self._engine, self.recording = curve, curve.engine, recording

    @property
    def curve(self) -> EllipticCurve:
        """The curve for which the plan was made.

        >>> import oefec
        >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
        >>> oefec.plan(E, 7).curve
        y^2 = x^3 + x + 5 over GF(101)
        """
        return self._curve

    @property
    def k(self) -> Any:
        """The scalar, or the tuple of the scalars if there are several.

        >>> import oefec
        >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
        >>> oefec.plan(E, 7).k, oefec.plan(E, [7, 9]).k
        (7, (7, 9))
        """
        scalars = self.recording.scalars
        return scalars if len(scalars) > 1 else scalars[0]

    @property
    def method(self) -> str:
        """The name of the method. For "auto" it is the method that was chosen.

        >>> import oefec
        >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
        >>> oefec.plan(E, 7).method
        'wnaf'
        """
        return self.recording.method

    @property
    def coordinates(self) -> str:
        """The name of the coordinate system in which the steps are computed.

        >>> import oefec
        >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
        >>> oefec.plan(E, 7, "wnaf").coordinates
        'mixed'
        """
        return self.recording.law.coordinates

    @property
    def doubling(self) -> str:
        """How consecutive doublings are computed, as a method of `Point.double`.

        >>> import oefec
        >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
        >>> oefec.plan(E, 7, "wnaf", doubling="algorithm-b").doubling
        'algorithm-b'
        """
        return self.recording.law.doubling

    @property
    def frobenius(self) -> str:
        """The method of `FieldElement.frobenius` that the steps apply to each coordinate.

        >>> import oefec
        >>> oefec.plan(oefec.curve("k-163"), 7, "tau-naf", frobenius="squaring").frobenius
        'squaring'
        """
        return self.recording.law.frobenius

    @property
    def mul(self) -> str:
        """The method of `FieldElement.mul` that the steps use for products in the field.

        >>> import oefec
        >>> E = oefec.curve("kobayashi-7")
        >>> oefec.plan(E, 7, "wnaf", mul="schoolbook").mul
        'schoolbook'
        """
        return self.recording.law.mul

    @property
    def inverse(self) -> str:
        """The method of `FieldElement.inverse` that the steps use for inverses in the field.

        >>> import oefec
        >>> E = oefec.curve("kobayashi-7")
        >>> oefec.plan(E, 7, "wnaf").inverse
        'auto'
        """
        return self.recording.law.inverse

    @property
    def digits_call(self) -> str | None:
        """The Python expression for the digits of k that the method works from.

        It is written in terms of `oefec`, `E` and `k`. It is None for a method of your own.

        >>> import oefec
        >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
        >>> oefec.plan(E, 7, "wnaf").digits_call
        'oefec.naf(k, 2)'
        """
        return self.recording.digits_call

    @property
    def steps(self) -> tuple[Step, ...]:
        """The operations in order, each a `Step` on numbered values. Value 0 is the point P.

        >>> import oefec
        >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
        >>> [str(step) for step in oefec.plan(E, 5, "binary").steps]
        ['v1 = 2^2 P', 'v2 = v1 + P']
        """
        return self.recording.steps

    @property
    def result(self) -> int | None:
        """The number of the value that holds k * P, or None if the result is always infinity.

        >>> import oefec
        >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
        >>> oefec.plan(E, 5, "binary").result, oefec.plan(E, 0).result
        (2, None)
        """
        return self.recording.result

    @property
    def additions(self) -> int:
        """The number of additions and subtractions of points, including those that build a table.

        >>> import oefec
        >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
        >>> oefec.plan(E, 15, "binary").additions, oefec.plan(E, 15, "wnaf").additions
        (3, 1)
        """
        return self.recording.additions

    @property
    def doublings(self) -> int:
        """The number of doublings of points, including those that build a table.

        >>> import oefec
        >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
        >>> oefec.plan(E, 15, "binary").doublings
        3
        """
        return self.recording.doublings

    @property
    def triplings(self) -> int:
        """The number of triplings of points, which a method such as "double-base" uses.

        >>> import oefec
        >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
        >>> oefec.plan(E, 27, "double-base").triplings
        3
        """
        return self.recording.triplings

    @cached_property
    def _requirement(self) -> str | None:
        return self._engine.requirement(self.recording)

    @property
    def requires(self) -> str | None:
        """What must hold of a point P for the steps to be proved to give k * P.

        It is "nothing", or "trace zero" if `P.trace()` must be infinity. If P must lie in the
        curve's subgroup it is "prime order", or "subgroup" where the subgroup's order is composite.
        It is None for a plan that is wrong even then.

        >>> import oefec
        >>> E = oefec.curve("kobayashi-7")
        >>> [oefec.plan(E, 3**100, method).requires for method in ("wnaf", "cyclic-window")]
        ['nothing', 'trace zero']
        """
        return self._requirement

    def verify(self) -> bool:
        """Tells whether the steps are proved to give k * P for the points that `requires` names.

        The proof is algebraic, and does not try any point.

        >>> import oefec
        >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
        >>> oefec.plan(E, 7, "wnaf").verify()
        True
        >>> oefec.plan(E, 7, lambda group, P, k: group.double(P)).verify()
        False
        """
        return self.requires is not None

    def cost(self) -> OperationCounts:
        """Returns the `OperationCounts` of one run on a typical point.

        A typical point meets no special case on the way, such as a sum of two equal points.

        >>> import oefec
        >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
        >>> counts = oefec.plan(E, 5, "binary", coordinates="affine").cost()
        >>> counts.curve.double, counts.curve.add, counts.field.inv
        (2, 1, 3)
        """
        return self.recording.cost(self._engine.facts)

    def cycles(
        self,
        machine: Machine | str,
        *,
        mul: str | None = None,
        inverse: str | None = None,
        checks: bool = True,
    ) -> int:
        """Returns the predicted number of cycles that the plan takes as C code on a small machine.

        The prediction covers computing the digits of k, and the steps.

        Args:
            machine: A `Machine`, or the name of a preset such as "avr" or "cortex-m4".
            mul: A method of `FieldElement.mul` to assume instead of the plan's own.
            inverse: A method of `FieldElement.inverse` to assume instead of the plan's own.
            checks: Whether to include reading the point from bytes, checking what the plan requires
                of it, and writing the result.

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
        """The `Memory` that the plan needs, in points held at once, RAM and constant tables.

        >>> import oefec
        >>> oefec.plan(oefec.curve("p-256"), 3**160, "binary").memory.ram < 1200
        True
        """
        return memory_of(self._engine.facts, self.recording)

    def run(self, P: Point | Iterable[Point]) -> Point:
        """Runs the steps on a point, and returns k * P.

        Args:
            P: The point. A plan for several scalars takes a list with a point for each, and returns
                the sum of their multiples.

        Raises:
            ValueError: The plan is wrong, or the point is not as `requires` says.

        >>> import oefec
        >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
        >>> oefec.plan(E, 7, "wnaf").run(E(0, 45)), 7 * E(0, 45)
        ((26, 29), (26, 29))
        """
        return self._engine.run(self.recording, self.requires, *self._points(P))

    def trace(self, P: Point | Iterable[Point]) -> Trace:
        """Runs the steps on a point, and returns a `Trace` with the value after each step.

        Unlike `run`, it accepts a wrong plan and any point, and reports whether the result is
        right. It is limited to 8,000 steps and doublings.

        Args:
            P: The point, or a list with a point for each scalar.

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
        """Returns a drawing of the plan as SVG text. Jupyter shows the same drawing.

        It is a grid with a row for each digit of the scalar and a column for each bit. Joined marks
        of one colour are the bits that one addition handles.

        Raises:
            ValueError: The plan has more than 4,000 steps, or the grid more than 20,000 cells.

        >>> import oefec
        >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
        >>> oefec.plan(E, 23, "wnaf").to_svg()[:4]
        '<svg'
        """
        return draw(self._engine.facts, self.recording)

    def _repr_svg_(self) -> str | None:
        """A git host strips SVG from HTML, and Jupyter prefers HTML and LaTeX to an image, so a
        plan offers only this and its text."""
        with suppress(ValueError):  # too large to draw
            return draw(self._engine.facts, self.recording, captioned=True)
        return None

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
