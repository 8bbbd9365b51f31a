"""A plan played step by step on a point, with every value kept."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from oefec._base.counting import uncounted
from oefec._base.display import Sheet, Tabular
from oefec._base.markup import joined, maths
from oefec._stored import Reduced, restores, stored
from oefec.curves.point import Point
from oefec.engine.engine import Engine
from oefec.plans.recording import Recording
from oefec.plans.steps import Step
from oefec.plans.unfolding import all_values, multiples_in

_MOST_OPERATIONS = 8000  # each adds under two bits, so Python can still print every multiple


@restores("traced-step")
class TracedStep(NamedTuple):
    """One line of a `Trace`. A step with several results has a line for each.

    Attributes:
        step: The `Step` of the plan.
        multiple: The value as text, in terms of the points that the plan was given.
        value: The point that the step computed.

    >>> import oefec
    >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
    >>> line = oefec.plan(E, 5, "binary").trace(E(0, 45))[-1]
    >>> print(line.step, line.multiple, line.value == 5 * E(0, 45), sep=", ")
    v2 = v1 + P, 5 P, True
    """

    step: Step
    multiple: str
    value: Point

    def __reduce__(self) -> Reduced:
        return stored("traced-step", *self)


@restores("trace")
@dataclass(frozen=True, repr=False)
class Trace(Tabular):
    """A plan worked through on a point, as `Plan.trace` returns it.

    It prints as a table, and can be indexed and iterated over like its `steps`.

    Attributes:
        points: The points that the plan was given.
        steps: A `TracedStep` for each value that was computed.
        result: The point that the plan gave.
        is_right: Whether that point is k * P, or the sum of the multiples for several scalars.

    >>> import oefec
    >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
    >>> trace = oefec.plan(E, 7, "wnaf").trace(E(0, 45))
    >>> [line.multiple for line in trace], trace.is_right
    (['8 P', '-P', '7 P'], True)
    """

    points: tuple[Point, ...]
    steps: tuple[TracedStep, ...]
    result: Point
    is_right: bool
    _title: str

    def __iter__(self) -> Iterator[TracedStep]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: int) -> TracedStep:
        return self.steps[index]

    def sheet(self) -> Sheet:
        given = [(f"v{i}" if i else "P", "", P) for i, P in enumerate(self.points)]
        wanted = "k P" if len(self.points) == 1 else "the sum of the multiples"
        verdict = f", which is{' not' * (not self.is_right)} {wanted}."
        rows = [[maths(str(cell)) for cell in line] for line in (*given, *self.steps)]
        note = joined("The result is ", maths(str(self.result)), verdict)
        return Sheet(self._title, ("step", "multiple", "value"), rows, [note])

    def to_latex(self) -> str:
        """Returns the table as LaTeX, which needs no package.

        >>> import oefec
        >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
        >>> "tabular" in oefec.plan(E, 7).trace(E(0, 45)).to_latex()
        True
        """
        return self.sheet().as_latex(fit_page=True)

    def __reduce__(self) -> Reduced:
        return stored("trace", self.points, self.steps, self.result, self.is_right, self._title)


def trace_plan(engine: Engine, plan: Recording, points: Sequence[Point]) -> Trace:
    """By the complete affine law, whatever the plan's coordinates: they change no value."""
    steps = [single for step in plan.steps for single in _one_by_one(step)]
    if len(steps) + plan.doublings > _MOST_OPERATIONS:
        raise ValueError(
            f"a trace is limited to {_MOST_OPERATIONS:,} steps and doublings; see plan.steps"
        )
    with uncounted():
        group = engine.backends.now().affine_group
        values = [*map(engine.point, all_values(group, plan, [P.affine for P in points]))]
        result = engine.point(None) if plan.result is None else values[plan.result]
        is_right = result == sum(k * P for k, P in zip(plan.scalars, points, strict=True))
    multiples = multiples_in(engine.facts, plan)
    lines = (TracedStep(step, multiples[v], values[v]) for step in steps for v in step.results)
    return Trace((*points,), (*lines,), result, is_right, str(plan))


def _one_by_one(step: Step) -> Iterator[Step]:
    share = len(step.operands) // len(step.results)
    for i, result in enumerate(step.results):
        yield step._replace(results=(result,), operands=step.operands[share * i : share * (i + 1)])
