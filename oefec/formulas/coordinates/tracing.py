"""The formulas of a `Coordinates` class, each traced into a program."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Any, cast

from oefec.formulas.coordinates.system import Coordinates
from oefec.formulas.models.kinds import MODELS
from oefec.formulas.programs.program import Constant, FieldProgram, FormulaError
from oefec.formulas.programs.tracer import Tracer

MAX_COORDINATES = 15  # the kernel has room for one more, which it may carry
LONGEST_RUN = 8
LOOP = ("start_run", "continue_run", "end_run")  # each doubles once; between them is any tuple


class TraceError(FormulaError):
    def __init__(self, system: type, formula: str, cause: str) -> None:
        super().__init__(f"{system.__name__}.{formula} cannot be traced: {cause}")
        self.formula, self.cause = formula, cause

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return FormulaError, (str(self),)


class Formulas:
    """For the curves on which the class's comparisons of constants have these `answers`."""

    def __init__(self, system: type[Coordinates], is_zero: Callable[[Constant], bool]) -> None:
        self.system, self.model = system, MODELS[system.model]
        self._members = _members(system)
        self.answers: dict[Constant, bool] = {}
        self.programs: dict[str, FieldProgram] = {}

        def ask(constant: Constant) -> bool:
            return self.answers.setdefault(constant, is_zero(constant))

        def trace(name: str, sizes: Sequence[int], result: int | None, *more: int) -> int:
            program = self._trace(Tracer(ask), name, sizes, more)
            if len(program.outputs) != (result or len(program.outputs)):
                raise TraceError(
                    system, name, f"it gives {len(program.outputs)} values, not {result}"
                )
            self.programs[f"{name}({more[0]})" if more else name] = program
            return len(program.outputs)

        self.size = n = trace("from_affine", (2, 1), None)
        signatures = {"to_affine": (n,), "negate": (n,), "double": (n,), "add": (n, n)}
        optional = {"add_mixed": (n, 2), "double_affine": (2,), "triple": (n,)}
        signatures |= {name: sizes for name, sizes in optional.items() if hasattr(system, name)}
        for name, sizes in signatures.items():
            trace(name, sizes, 2 if name == "to_affine" else n)
        for k in range(2, system.longest_run + 1) if hasattr(system, "double_times") else ():
            trace("double_times", (n,), n, k)
        if any(hasattr(system, name) for name in LOOP):
            state = trace("start_run", (n,), None)
            trace("continue_run", (state,), state)
            trace("end_run", (state,), n)

    def is_outdated(self) -> bool:
        """Whether the class has been changed since."""
        pairs = zip_longest(self._members, _members(self.system))
        return any(then is not now for then, now in pairs)

    def _trace(
        self, tracer: Tracer, name: str, sizes: Sequence[int], more: Sequence[int]
    ) -> FieldProgram:
        operands: list[Any] = [*map(tracer.operand, sizes), *more]
        if name == "from_affine":
            operands[1] = operands[1][0]
        try:
            instance = self.system({c: tracer.value(c) for c in self.model.parameters})
            result = getattr(instance, name)(*operands)
            if not isinstance(result, tuple | list) or not 2 <= len(result) <= MAX_COORDINATES:
                raise FormulaError(f"it must return a tuple of 2 to {MAX_COORDINATES} coordinates")
            return tracer.finish(result)
        except NotImplementedError:
            raise TraceError(self.system, name, "the class does not define it") from None
        except FormulaError as error:
            raise TraceError(self.system, name, str(error)) from error
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            hint = "; its Q is an affine pair (x, y)" * (name == "add_mixed")
            cause = f"it raised {type(error).__name__}: {error}{hint}"
            raise TraceError(self.system, name, cause) from error


def _members(system: type[Coordinates]) -> list[object]:
    items = (item for base in system.__mro__[:-1] for item in vars(base).items())
    return [member for name, member in items if not name.startswith("__")]


def check_class(system: object) -> type[Coordinates]:
    if isinstance(system, Coordinates) or not isinstance(system, type):
        raise TypeError(f"expected a subclass of oefec.Coordinates, not a {type(system).__name__}")
    if not issubclass(system, Coordinates):
        raise TypeError(f"{system.__name__} must derive from oefec.Coordinates")
    if not isinstance(system.model, str) or system.model not in MODELS:
        known = ", ".join(map(repr, MODELS))
        raise ValueError(
            f"unknown model {system.model!r} in {system.__name__}; choose from {known}"
        )
    if system.longest_run not in range(2, LONGEST_RUN + 1):
        raise ValueError(f"{system.__name__}.longest_run must be from 2 to {LONGEST_RUN}")
    return system


@lru_cache(maxsize=128)
def _traced_so_far(_: object) -> list[Formulas]:
    return []


def formulas_of(system: type[Coordinates], is_zero: Callable[[Constant], bool]) -> Formulas:
    """A class is traced once for each way that its comparisons can turn out."""
    if (traced := _traced_so_far(cast(Hashable, system))) and traced[0].is_outdated():
        traced.clear()
    for formulas in traced:
        if all(is_zero(constant) == answer for constant, answer in formulas.answers.items()):
            return formulas
    traced.append(formulas := Formulas(system, is_zero))
    return formulas
