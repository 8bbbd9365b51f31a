"""The program that a formula is traced into."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from hashlib import blake2b
from typing import Any, NamedTuple, TypeAlias

# A number, the name of one of the curve's parameters, or ("add" | "mul", a, b) or ("inv", a).
Constant: TypeAlias = "Fraction | str | tuple[Any, ...]"

LEAVES, PRODUCTS = ("input", "constant"), ("mul", "sqr")
_BINARY = ("add", "sub", "mul")
_COUNTED_AS = {"sub": "add", "neg": "add", "scale": "mul_const"}


class FormulaError(ValueError, TypeError):
    """A formula cannot be traced, or is not proved."""


class Operation(NamedTuple):
    """Its value has the number of its place in the program.

    | kind          | left               | right             |
    | input         | which operand      | which coordinate  |
    | constant      | a `Constant`       |                   |
    | add, sub, mul | a value            | a value           |
    | neg, sqr, inv | a value            |                   |
    | scale         | a value            | a `Fraction`      |
    | guard         | a value, not zero  |                   |
    """

    kind: str
    left: Any
    right: Any = None

    @property
    def operands(self) -> tuple[int, ...]:
        if self.kind in LEAVES:
            return ()
        return (self.left, self.right) if self.kind in _BINARY else (self.left,)

    def renumbered(self, numbers: Mapping[int, int]) -> Operation:
        if self.kind in LEAVES:
            return self
        right = numbers[self.right] if self.kind in _BINARY else self.right
        return Operation(self.kind, numbers[self.left], right)


class FieldProgram(NamedTuple):
    """If a guard meets zero, the program has no result: its input was an exceptional case."""

    sizes: tuple[int, ...]  # the coordinates of each operand
    operations: tuple[Operation, ...]
    outputs: tuple[int, ...]

    def is_by_constant(self, operation: Operation) -> bool:
        return operation.kind == "mul" and self.operations[operation.right].kind == "constant"

    def counts(self) -> Counter[str]:
        """Under the names that `count_operations` has for a field."""
        steps = [op for op in self.operations if op.kind not in (*LEAVES, "guard")]
        counts = Counter(_COUNTED_AS.get(op.kind, op.kind) for op in steps)
        return counts + Counter(mul_curve=sum(map(self.is_by_constant, steps)))

    def fingerprint(self) -> int:
        """Equal programs have the same, in any process."""
        return int.from_bytes(blake2b(repr(self).encode(), digest_size=8).digest(), "big")

    def __call__(self, constant: Callable[[Constant], Any], *operands: Sequence[Any]) -> Any:
        """The outputs, on anything with + - * and **. Guards are passed over."""
        values: list[Any] = []
        for kind, left, right in self.operations:
            match kind:
                case "input":
                    value = operands[left][right]
                case "constant":
                    value = constant(left)
                case "add":
                    value = values[left] + values[right]
                case "sub":
                    value = values[left] - values[right]
                case "neg":
                    value = -values[left]
                case "mul":
                    value = values[left] * values[right]
                case "scale":
                    value = values[left] * constant(right)
                case "sqr" | "inv":
                    value = values[left] ** (2 if kind == "sqr" else -1)
                case _:
                    value = None
            values.append(value)
        return tuple(values[i] for i in self.outputs)


def value_of(constant: Constant, parameters: Mapping[str, Any], one: Any) -> Any:
    """In the field that has this one."""
    if isinstance(constant, str):
        return parameters[constant]
    if isinstance(constant, Fraction):
        whole = one * constant.numerator
        return whole if constant.denominator == 1 else whole * (one * constant.denominator) ** -1
    first, *second = (value_of(part, parameters, one) for part in constant[1:])
    if constant[0] == "inv":
        return first**-1
    return first + second[0] if constant[0] == "add" else first * second[0]
