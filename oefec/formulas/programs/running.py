"""A program on the elements of one curve's field, counted."""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from oefec._base.counting import record
from oefec.formulas.programs.program import FieldProgram, value_of


def by_curve_constant(value: Any, constant: Any) -> Any:
    """A product that `mul_curve` counts too."""
    record("field", "mul_curve")
    return value * constant


_FUNCTIONS: dict[str, Callable[[Any, Any], Any]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "scale": operator.mul,
    "neg": lambda a, _: -a,
    "sqr": lambda a, _: a**2,
    "inv": lambda a, _: a**-1,
}


class BoundProgram:
    """Make it outside a count, since it computes the constants."""

    def __init__(self, program: FieldProgram, parameters: Mapping[str, Any], one: Any) -> None:
        p, self._outputs = one.parent().characteristic(), program.outputs
        self._start: list[Any] = [None] * len(program.operations)
        self._inputs: list[tuple[int, int, int]] = []
        self._steps: list[tuple[Callable[[Any, Any], Any] | None, int, int, int]] = []
        for number, operation in enumerate(program.operations):
            kind, left, right = operation
            if kind == "input":
                self._inputs.append((number, left, right))
            elif kind == "constant":
                self._start[number] = value_of(left, parameters, one)
            else:
                if kind == "scale":  # the integer waits where the product will be
                    self._start[number] = right.numerator * pow(right.denominator, -1, p)
                by_constant = program.is_by_constant(operation)
                function = by_curve_constant if by_constant else _FUNCTIONS.get(kind)
                self._steps.append((function, number, left, (*operation.operands, number)[1]))

    def __call__(self, *operands: Sequence[Any]) -> list[Any] | None:
        """None in an exceptional case."""
        values = self._start.copy()
        for number, operand, coordinate in self._inputs:
            values[number] = operands[operand][coordinate]
        for function, number, left, right in self._steps:
            if function is not None:
                values[number] = function(values[left], values[right])
            elif not values[left]:
                return None
        return [values[number] for number in self._outputs]
