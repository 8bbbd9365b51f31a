"""Tracing: a formula is called on values that compute nothing, and note what is done to them.

Operations on constants are folded, one that repeats an earlier one is shared, and one whose result
is not used is dropped.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NoReturn

from oefec.formulas.programs.program import Constant, FieldProgram, FormulaError, Operation

MAX_OPERATIONS = 10_000
_MAX_EXPONENT = 1024


class Tracer:
    """Its arithmetic is on the numbers of values. `is_zero` decides comparisons of constants."""

    def __init__(self, is_zero: Callable[[Constant], bool] = lambda _: False) -> None:
        self.operations: list[Operation] = []
        self._is_zero = is_zero
        self._numbers: dict[Operation, int] = {}
        self._sizes: list[int] = []
        self._guards: list[int] = []
        self._non_zero: set[int] = set()

    def operand(self, size: int) -> tuple[Value, ...]:
        """The next argument of the program: so many coordinates."""
        self._sizes.append(size)
        place = len(self._sizes) - 1
        return tuple(Value(self, self.note("input", place, i)) for i in range(size))

    def value(self, constant: Constant) -> Value:
        return Value(self, self.constant(constant))

    def note(self, kind: str, left: Any, right: Any = None) -> int:
        operation = Operation(kind, left, right)
        if operation not in self._numbers:
            if len(self.operations) >= MAX_OPERATIONS:
                raise FormulaError(f"it takes more than {MAX_OPERATIONS:,} operations")
            self._numbers[operation] = len(self.operations)
            self.operations.append(operation)
        return self._numbers[operation]

    def knows_square(self, a: int, square: int) -> None:
        self._numbers[Operation("sqr", a)] = square

    def constant(self, constant: Constant) -> int:
        return self.note("constant", constant)

    def constant_of(self, a: int) -> Constant | None:
        kind, constant, _ = self.operations[a]
        return constant if kind == "constant" else None

    def number(self, value: object) -> int:
        if isinstance(value, Value) and value.tracer is self:
            return value.number
        if isinstance(value, Value):
            raise FormulaError("it uses a value that it kept from an earlier call")
        if isinstance(value, Fraction):
            return self.constant(value)
        if hasattr(value, "__index__"):
            return self.constant(Fraction(operator.index(value)))  # type: ignore[arg-type, unused-ignore]
        if isinstance(value, float | complex) or hasattr(value, "as_integer_ratio"):
            raise FormulaError(
                f"it uses the float {value}, and a field has none; divide a value by an integer, "
                "as in x / 2, or use fractions.Fraction"
            )
        raise FormulaError(
            f"it computes with a {type(value).__name__}; a formula may use only its coordinates, "
            "the curve's parameters such as self.a, and integers"
        )

    def add(self, a: int, b: int) -> int:
        first, second = self.constant_of(a), self.constant_of(b)
        if first == 0 or second == 0:
            return b if first == 0 else a
        if first is not None and second is not None:
            return self._fold("add", first, second)
        return self.note("add", *sorted((a, b)))

    def subtract(self, a: int, b: int) -> int:
        if self.constant_of(b) == 0 or self.constant_of(a) == 0:
            return self.add(a, self.scale(b, Fraction(-1)))
        if self.constant_of(a) is not None and self.constant_of(b) is not None:
            return self.add(a, self.scale(b, Fraction(-1)))
        return self.note("sub", a, b)

    def scale(self, a: int, factor: Fraction) -> int:
        if factor in (0, 1):
            return a if factor else self.constant(factor)
        if (constant := self.constant_of(a)) is not None:
            return self._fold("mul", constant, factor)
        return self.note("neg", a) if factor == -1 else self.note("scale", a, factor)

    def multiply(self, a: int, b: int) -> int:
        """A constant comes second."""
        a, b = sorted((a, b), key=lambda v: (self.constant_of(v) is not None, v))
        first, second = self.constant_of(a), self.constant_of(b)
        if isinstance(first, Fraction):
            return self.scale(b, first)
        if isinstance(second, Fraction):
            return self.scale(a, second)
        if first is not None and second is not None:
            return self._fold("mul", first, second)
        return self.note("mul", a, b)

    def power(self, a: int, exponent: int) -> int:
        if exponent < 0:
            return self.power(self._inverse(a), -exponent)
        if exponent < 2:
            return a if exponent else self.constant(Fraction(1))
        if exponent % 2:
            return self.multiply(self.power(a, exponent - 1), a)
        half = self.power(a, exponent // 2)
        return self.note("sqr", half) if self.constant_of(a) is None else self.multiply(half, half)

    def _inverse(self, a: int) -> int:
        constant = self.constant_of(a)
        if constant == 0:
            raise FormulaError("it divides by zero")
        if constant is not None:
            return self.constant(
                1 / constant if isinstance(constant, Fraction) else ("inv", constant)
            )
        self.guard(a)
        inverse = self.note("inv", a)
        self._non_zero.add(inverse)
        return inverse

    def _fold(self, kind: str, first: Constant, second: Constant) -> int:
        if isinstance(first, Fraction) and isinstance(second, Fraction):
            return self.constant(first + second if kind == "add" else first * second)
        return self.constant((kind, first, second))

    def are_equal(self, a: int, b: int) -> bool:
        if self.constant_of(a) is None or self.constant_of(b) is None:
            _refuse_branch()
        difference = self.constant_of(self.subtract(a, b))
        assert difference is not None
        return difference == 0 if isinstance(difference, Fraction) else self._is_zero(difference)

    def _factors(self, a: int) -> Iterator[int]:
        """A product is zero only if one of these is. The proof rules out a multiple of p."""
        pending, seen = [a], set()
        while pending:
            if (a := pending.pop()) in seen:
                continue
            seen.add(a)
            operation, constant = self.operations[a], self.constant_of(a)
            if operation.kind in ("mul", "sqr", "neg", "scale"):
                pending += operation.operands
            elif not (isinstance(constant, Fraction) and constant):
                yield a

    def assume_non_zero(self, a: int) -> None:
        self._non_zero.update(self._factors(a))

    def guard(self, a: int) -> None:
        """The program is to give up if this value is zero."""
        self._guards += sorted({*self._factors(a)} - self._non_zero)
        self.assume_non_zero(a)

    def guard_as_it_is(self, a: int) -> None:
        self._guards.append(a)

    def finish(self, results: Iterable[object]) -> FieldProgram:
        return self.program(map(self.number, results))

    def program(self, results: Iterable[int]) -> FieldProgram:
        outputs = [*results]
        needed = {*outputs, *self._guards}
        for number in reversed(range(len(self.operations))):
            if number in needed:
                needed.update(self.operations[number].operands)
        kept: list[Operation] = []
        numbers: dict[int, int] = {}
        for number in sorted(needed):
            numbers[number] = len(kept)
            kept.append(self.operations[number].renumbered(numbers))
            if number in self._guards:
                kept.append(Operation("guard", numbers[number]))
        return FieldProgram(tuple(self._sizes), tuple(kept), tuple(numbers[v] for v in outputs))


def _refuse_branch(*_: object) -> NoReturn:
    raise FormulaError(
        "it branches on a value, which a traced formula cannot do. Leave exceptional cases out, "
        "since oefec takes care of them; only the curve's parameters may be compared, with =="
    )


def _refuse_as_integer(*_: object) -> NoReturn:
    raise FormulaError(
        "it treats a field element as a number; a formula may use only + - * / and ** by an integer"
    )


class Value:
    """A field element while a formula is traced."""

    __slots__ = ("number", "tracer")
    __array_ufunc__ = None  # NumPy's scalars then defer to the operators here

    def __init__(self, tracer: Tracer, number: int) -> None:
        self.tracer, self.number = tracer, number

    def _apply(self, operation: Callable[[int, int], int], left: object, right: object) -> Value:
        return Value(self.tracer, operation(self.tracer.number(left), self.tracer.number(right)))

    def __add__(self, other: object) -> Value:
        return self._apply(self.tracer.add, self, other)

    def __sub__(self, other: object) -> Value:
        return self._apply(self.tracer.subtract, self, other)

    def __rsub__(self, other: object) -> Value:
        return self._apply(self.tracer.subtract, other, self)

    def __mul__(self, other: object) -> Value:
        return self._apply(self.tracer.multiply, self, other)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Value:
        return self * -1

    def __pos__(self) -> Value:
        return self

    def __truediv__(self, other: object) -> Value:
        return self * Value(self.tracer, self.tracer.number(other)) ** -1

    def __rtruediv__(self, other: object) -> Value:
        return self**-1 * other

    def __pow__(self, exponent: object) -> Value:
        number = self.tracer.constant_of(self.tracer.number(exponent))
        if (
            not isinstance(number, Fraction)
            or number.denominator > 1
            or abs(number) > _MAX_EXPONENT
        ):
            raise FormulaError(
                f"an exponent must be an integer of at most {_MAX_EXPONENT:,} in size"
            )
        return Value(self.tracer, self.tracer.power(self.number, int(number)))

    def inverse(self) -> Value:
        return self**-1

    def __eq__(self, other: object) -> bool:
        return self.tracer.are_equal(self.number, self.tracer.number(other))

    def __bool__(self) -> bool:
        return self != 0

    def is_zero(self) -> bool:
        return self == 0

    def __float__(self) -> NoReturn:
        raise FormulaError("it turns a field element into a float, and a field has none")

    __lt__ = __le__ = __gt__ = __ge__ = __hash__ = _refuse_branch
    __mod__ = __floordiv__ = __int__ = __xor__ = __and__ = __rshift__ = _refuse_as_integer
    __lshift__ = __rpow__ = __abs__ = _refuse_as_integer

    def __repr__(self) -> str:
        return f"<traced value {self.number}>"


def trace(function: Callable[..., Sequence[object]], *sizes: int) -> FieldProgram:
    """Of a function that takes tuples of these sizes, and returns a tuple."""
    tracer = Tracer()
    return tracer.finish(function(*map(tracer.operand, sizes)))
