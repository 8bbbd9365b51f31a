"""Straight-line programs of group operations: recording them, and playing them back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, NoReturn

from oefec._base.progress import progress
from oefec._stored import Reduced, restores, stored
from oefec.formulas.models.endomorphism import RawEndomorphism
from oefec.plans.facts import CurveFacts
from oefec.plans.group import Group

NO_OPERATORS = "a method's points have no operators; use group.add, group.negate and group.double"


@restores("step")
class Step(NamedTuple):
    """One step of a `Plan`, which is one call on a `Group`.

    The points are numbered as they appear, from 0 for the point P. A plan for a sum of n multiples
    has its points as the first n.

    Attributes:
        operation: "add", "negate", "double", "triple", "frobenius", "apply", "normalise" or
            "add_affine".
        results: The numbers of the points that the step makes.
        operands: The numbers of the points that it reads. Those of "add_affine" go in pairs.
        argument: The number of doublings, the power of phi or the endomorphism. It is 0 for the
            other operations.

    >>> import oefec
    >>> step = oefec.plan(oefec.curve("p-256"), 5, "binary").steps[0]
    >>> step, str(step)
    (Step(operation='double', results=(1,), operands=(0,), argument=2), 'v1 = 2^2 P')
    """

    operation: str  # add, negate, double, triple, frobenius, apply, normalise or add_affine
    results: tuple[int, ...]
    operands: tuple[int, ...]  # those of add_affine go in pairs
    argument: Any = 0  # how many doublings, the power of phi, or the endomorphism

    def __str__(self) -> str:
        names = [f"v{value}" if value else "P" for value in self.operands]
        if self.operation in ("add", "add_affine"):
            names = [f"{a} + {b}" for a, b in zip(names[::2], names[1::2], strict=True)]
        if self.operation == "apply":
            return f"v{self.results[0]} = {self.argument}({names[0]})"
        form = {
            "add": "{}",
            "negate": "-{}",
            "triple": "3 {}",
            "double": f"2^{self.argument} {{}}",
            "frobenius": f"phi^{self.argument} {{}}",
        }.get(self.operation, "affine({})")
        return (
            f"{', '.join(f'v{value}' for value in self.results)} = {form.format(', '.join(names))}"
        )

    def __reduce__(self) -> Reduced:
        return stored("step", *self)


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class Value:
    """A point while it is being recorded."""

    number: int
    is_affine: bool
    recording: object

    def __repr__(self) -> str:
        return f"<recorded point v{self.number}>"

    def __add__(self, *_: object) -> NoReturn:
        raise TypeError(NO_OPERATORS)

    __radd__ = __sub__ = __neg__ = __mul__ = __rmul__ = __add__


class Recorder(Group):
    """Calls `advance(1)` for each step that it writes, so that no method shows progress itself."""

    def __init__(
        self,
        facts: CurveFacts,
        curve: object = None,
        advance: Callable[[int], None] | None = None,
        inputs: int = 1,
    ) -> None:
        super().__init__(facts, curve)
        self._advance = advance
        self.steps: list[Step] = []
        self._recording = object()
        self._values = inputs
        self.inputs = [Value(number, True, self._recording) for number in range(inputs)]
        self.input = self.inputs[0]

    def number(self, point: object) -> int:
        if not isinstance(point, Value) or point.recording is not self._recording:
            raise TypeError(
                "a method may use and return only its P, group.zero and what this group returned, "
                f"not {type(point).__name__}"
            )
        return point.number

    def _emit(self, operation: str, affine: bool, *operands: int, argument: Any = 0) -> Value:
        result = self._values
        self._write(Step(operation, (result,), operands, argument))
        return Value(result, affine, self._recording)

    def _emit_batch(self, operation: str, operands: Sequence[Value], count: int) -> list[Value]:
        results = tuple(range(self._values, self._values + count))
        self._write(Step(operation, results, tuple(map(self.number, operands))))
        return [Value(number, True, self._recording) for number in results]

    def _write(self, step: Step) -> None:
        self.steps.append(step)
        self._values += len(step.results)
        if self._advance:
            self._advance(1)

    def _is_affine(self, P: Value) -> bool:
        self.number(P)
        return P.is_affine

    def _add(self, P: Value, Q: Value) -> Value:
        if P is Q:
            return self._double(P, 1)
        return self._emit("add", False, self.number(P), self.number(Q))

    def _negate(self, P: Value) -> Value:
        return self._emit("negate", self._is_affine(P), P.number)

    def _double(self, P: Value, times: int) -> Value:
        return self._emit("double", False, self.number(P), argument=times)

    def _triple(self, P: Value) -> Value:
        return self._emit("triple", False, self.number(P))

    def _frobenius(self, P: Value, power: int) -> Value:
        return self._emit("frobenius", self._is_affine(P), P.number, argument=power)

    def _apply(self, endomorphism: RawEndomorphism, P: Value) -> Value:
        return self._emit("apply", True, self._normalise([P])[0].number, argument=endomorphism)

    def _normalise(self, points: Sequence[Value]) -> list[Value]:
        pending = list(dict.fromkeys(P for P in points if not self._is_affine(P)))
        results = self._emit_batch("normalise", pending, len(pending)) if pending else []
        affine = dict(zip(pending, results, strict=True))
        return [affine.get(P, P) for P in points]

    def _add_affine(self, pairs: Sequence[tuple[Value, Value]]) -> list[Value]:
        return self._emit_batch("add_affine", [P for pair in pairs for P in pair], len(pairs))


def check_steps(
    facts: CurveFacts, steps: tuple[Step, ...], result: int | None, inputs: int
) -> None:
    """Well-formed steps are those that a recorder, on being played them, writes down again."""
    recorder = Recorder(facts, inputs=inputs)
    values = [*recorder.inputs]
    try:
        for step in steps:
            values += perform(recorder, step, [values[v] for v in step.operands])
        is_valid = tuple(recorder.steps) == steps and _are_integers(steps, result)
    except (ValueError, TypeError, LookupError, AttributeError):
        is_valid = False
    if not is_valid or result not in (None, *range(len(values))):
        raise ValueError("malformed plan: its steps are not a program that a method could record")


def _are_integers(steps: tuple[Step, ...], result: int | None) -> bool:
    numbers = [n for step in steps for n in (*step.results, *step.operands)]
    numbers += [step.argument for step in steps if step.operation != "apply"]
    return isinstance(result, int | None) and all(type(n) is int for n in numbers)


def applied_in(steps: Sequence[Step]) -> list[RawEndomorphism]:
    """The different endomorphisms, as they appear."""
    return [*dict.fromkeys(step.argument for step in steps if step.operation == "apply")]


def last_uses(steps: Sequence[Step]) -> dict[int, int]:
    """For each value, the index of the last step that mentions it."""
    return {v: i for i, step in enumerate(steps) for v in (*step.operands, *step.results)}


def replay(steps: Sequence[Step], result: int, group: Group, *points: Any) -> Any:
    values, last_use = dict(enumerate(points)), last_uses(steps)
    with progress("Multiplying", len(steps)) as advance:
        for index, step in enumerate(steps):
            results = perform(group, step, [values[v] for v in step.operands])
            values.update(zip(step.results, results, strict=True))
            for v in {*step.operands, *step.results}:
                if last_use[v] == index and v != result:
                    del values[v]  # a long plan must not hold every point it passed through
            advance(1)
    return values[result]


def perform(group: Group, step: Step, points: list[Any]) -> Sequence[Any]:
    match step.operation:
        case "add":
            return [group.add(*points)]
        case "negate":
            return [group.negate(*points)]
        case "double":
            return [group.double(points[0], step.argument)]
        case "triple":
            return [group.triple(*points)]
        case "frobenius":
            return [group.frobenius(points[0], step.argument)]
        case "apply":
            return [group.apply(step.argument, points[0])]
        case "normalise":
            return list(group.normalise(points))
        case "add_affine":
            return group.add_affine(zip(points[::2], points[1::2], strict=True))
    raise ValueError(f"malformed plan: unknown operation {step.operation!r}")
