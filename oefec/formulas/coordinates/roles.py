"""The programs that a group runs, derived from those that a class wrote.

A point is general, or an addend: an affine point of the class's model. A general point is one that
`to_affine` can take, so each program that makes one guards the divisors of that. This is enough. A
formula that is right on general inputs is right wherever its result passes those guards, because
the group law is a morphism. Any other step is an exceptional case, which the group takes itself.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

from oefec.formulas.coordinates.tracing import LOOP, Formulas
from oefec.formulas.programs.factored import Factored
from oefec.formulas.programs.program import Constant, FieldProgram, Operation
from oefec.formulas.programs.tracer import Tracer, Value

_MOST_CLEARING_POWERS = 6


class Constants(dict[str, Any]):
    def __init__(self, make: Callable[[Constant], Any]) -> None:
        self._make = make

    def __missing__(self, name: str) -> Any:
        return self._make(name)


class Derivation:
    """One program in the making."""

    def __init__(self, formulas: Formulas, carried: int | None) -> None:
        self.formulas, self.model, self.carried = formulas, formulas.model, carried
        self.tracer = Tracer()
        self.constants = Constants(self.factored_constant)

    def call(self, name: str, *operands: Sequence[Value]) -> Any:
        program = self.formulas.programs[name]
        return program(self.tracer.value, *operands)

    def general(self) -> tuple[Value, ...]:
        n = self.formulas.size
        P = self.tracer.operand(n + (self.carried is not None))
        if self.carried is not None:
            self.tracer.knows_square(P[self.carried].number, P[n].number)
        for divisor in self._must_not_vanish(P[:n]):
            self.tracer.assume_non_zero(divisor)
        return P[:n]

    def addend(self) -> tuple[Value, ...]:
        return self.tracer.operand(2)

    def widened(self, P: Sequence[Value]) -> Any:
        return self.call("from_affine", P, [self.tracer.value(Fraction(1))])

    def add_mixed(self, P: Sequence[Value], Q: Sequence[Value]) -> Any:
        if "add_mixed" in self.formulas.programs:
            return self.call("add_mixed", P, Q)
        return self.call("add", P, self.widened(Q))

    def point(self, P: Sequence[Value]) -> FieldProgram:
        for divisor in self._must_not_vanish(P):
            self.tracer.guard(divisor)
        return self.tracer.finish(P if self.carried is None else (*P, P[self.carried] ** 2))

    def factored_constant(self, constant: Constant) -> Factored:
        if isinstance(constant, Fraction):
            return Factored(self.tracer, {}, constant)
        return Factored(self.tracer, {self.tracer.constant(constant): 1})

    def factored(self, values: Iterable[Value]) -> Any:
        constants = ((v, self.tracer.constant_of(v.number)) for v in values)
        return tuple(
            Factored(self.tracer, {v.number: 1}) if c is None else self.factored_constant(c)
            for v, c in constants
        )

    def affine(self, P: Sequence[Value], on_model: bool = True) -> tuple[Factored, Factored]:
        xy = self.formulas.programs["to_affine"](self.factored_constant, self.factored(P))
        return xy if on_model else self.model.leave(self.constants, xy)

    def divisors(self, values: Iterable[Factored]) -> list[int]:
        found = dict.fromkeys(divisor for value in values for divisor in value.divisors())
        return [divisor for divisor in found if self.tracer.constant_of(divisor) is None]

    def _must_not_vanish(self, P: Sequence[Value]) -> list[int]:
        xy = self.affine(P)
        return [*self.divisors(xy), *(f for v in self.model.non_zero(xy) for f in v.exponents)]

    def product(self, factors: Iterable[int]) -> int:
        return reduce(self.tracer.multiply, factors, self.tracer.constant(Fraction(1)))

    def denominator(self, on_model: bool) -> FieldProgram:
        divisors = self.divisors(self.affine(self.general(), on_model))
        return self.tracer.program([self.product(divisors)])

    def rescale(self, on_model: bool) -> FieldProgram:
        """From the point and the inverse of its denominator."""
        xy, [inverse] = self.affine(self.general(), on_model), self.tracer.operand(1)
        divisors = self.divisors(xy)
        inverses = {
            f: self.product([inverse.number, *(g for g in divisors if g != f)]) for f in divisors
        }
        return self.tracer.program(value.expanded(inverses) for value in xy)

    def compare(self) -> FieldProgram:
        """Two values, which are both zero exactly if the points are equal."""
        differences = map(
            Factored.__sub__, self.affine(self.general()), self.affine(self.general())
        )
        return self.tracer.program(
            Factored(self.tracer, {f: 1 for f, e in d.exponents.items() if e > 0}).expanded()
            for d in differences
        )

    def lift(self) -> FieldProgram:
        """From a Weierstrass point, with a z that clears the denominators if there is one."""
        xy = self.model.enter(self.constants, self.factored(self.addend()))
        for power in range(1, _MOST_CLEARING_POWERS + 1):
            z = Factored(self.tracer, dict.fromkeys(self.divisors(xy), power))
            P = self.formulas.programs["from_affine"](self.factored_constant, xy, [z])
            if not self.divisors(P):
                break
        return self.point([Value(self.tracer, value.expanded()) for value in P])


_ROLES: dict[str, Callable[[Derivation], FieldProgram]] = {
    "add": lambda d: d.point(d.call("add", d.general(), d.general())),
    "add_mixed": lambda d: d.point(d.add_mixed(d.general(), d.addend())),
    "add_addends": lambda d: d.point(d.add_mixed(d.widened(d.addend()), d.addend())),
    "double_addend": lambda d: d.point(
        d.call("double_affine", d.addend())
        if "double_affine" in d.formulas.programs
        else d.call("double", d.widened(d.addend()))
    ),
    "negate_addend": lambda d: d.tracer.finish(d.model.negate(d.addend())),  # type: ignore[arg-type]
    "widen": lambda d: d.point(d.widened(d.addend())),
    "lift": Derivation.lift,
    "compare": Derivation.compare,
    "denominator": lambda d: d.denominator(on_model=False),
    "rescale": lambda d: d.rescale(on_model=False),
    "model_denominator": lambda d: d.denominator(on_model=True),
    "model_rescale": lambda d: d.rescale(on_model=True),
    "start_run": lambda d: d.tracer.finish(d.call("start_run", d.general())),
    "continue_run": lambda d: d.formulas.programs["continue_run"],
    "end_run": lambda d: d.point(
        d.call("end_run", d.tracer.operand(*d.formulas.programs["end_run"].sizes))
    ),
}
_FOR_ALL = ("add", "add_mixed", "widen", "compare", "denominator", "rescale")
_SHORTCUTS = ("add_addends", "double_addend")
_FOR_OTHER_MODELS = ("lift", "negate_addend", "model_denominator", "model_rescale")


@lru_cache(maxsize=256)
def roles(formulas: Formulas, carries: bool = False) -> dict[str, FieldProgram]:
    """By name. If it `carries`, a general point has the square of `carried_square` as one more
    coordinate."""
    carried, written = carried_square(formulas) if carries else None, formulas.programs
    derived = [
        *_FOR_ALL,
        *_SHORTCUTS * (formulas.system.affine_shortcuts or is_affine(formulas)),
        *_FOR_OTHER_MODELS * formulas.model.is_birational,
        *(name for name in LOOP if name in written),
    ]
    programs = {name: _ROLES[name](Derivation(formulas, carried)) for name in derived}
    for name in written:
        if name in ("negate", "double", "triple") or name.startswith("double_times"):
            derivation = Derivation(formulas, carried)
            programs[name] = derivation.point(derivation.call(name, derivation.general()))
    return programs


def is_affine(formulas: Formulas) -> bool:
    """Whether the class's points are the Weierstrass points themselves."""
    program = formulas.programs["to_affine"]
    outputs = [program.operations[output] for output in program.outputs]
    is_identity = outputs == [Operation("input", 0, 0), Operation("input", 0, 1)]
    return is_identity and formulas.size == 2 and not formulas.model.is_birational


def carried_square(formulas: Formulas) -> int | None:
    """A coordinate that both a doubling and a mixed sum begin by squaring, as Z in Jacobian ones.
    The kernel takes that square at the end of the step before, off the critical path."""

    def squared(role: str) -> set[int]:
        operations = roles(formulas)[role].operations
        bases = (operations[op.left] for op in operations if op.kind == "sqr")
        return {base.right for base in bases if base[:2] == ("input", 0)}

    if formulas.model.is_binary or is_affine(formulas):  # there a square is nearly free
        return None
    return min(squared("double") & squared("add_mixed"), default=None)
