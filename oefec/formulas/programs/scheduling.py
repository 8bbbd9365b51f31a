"""From a program to the kernel's instructions: small factors become sums, products go in pairs, and
values get registers. The interpreter and the generated C both start from this."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from oefec.formulas.programs.program import LEAVES, PRODUCTS, Constant, FieldProgram
from oefec.formulas.programs.tracer import Tracer

MAX_FRAME = 120  # values that the interpreter holds; OEF_MAX_FRAME has a few to spare
_MOST_SUMS = 5  # a factor that takes more is a product by a constant


def is_small_factor(n: int) -> bool:
    return abs(n).bit_length() + abs(n).bit_count() - 2 <= _MOST_SUMS


def without_scales(program: FieldProgram, small: Mapping[Constant, int]) -> FieldProgram:
    """Only add, sub, mul, sqr, inv and guards remain. `small` has the constants that are small
    integers on the curve."""
    tracer, numbers = Tracer(), dict[int, int]()
    zero = tracer.constant(Fraction(0))

    def multiple(a: int, n: int) -> int:
        if n < 2:
            return a if n == 1 else tracer.note("sub", zero, multiple(a, -n)) if n else zero
        half = multiple(a, n // 2)
        twice = tracer.note("add", half, half)
        return tracer.note("add", twice, a) if n % 2 else twice

    for size in program.sizes:
        tracer.operand(size)
    for number, operation in enumerate(program.operations):
        kind, left, right = operation.renumbered(numbers)
        if program.is_by_constant(operation) and (c := tracer.operations[right].left) in small:
            kind, right = "scale", Fraction(small[c])
        if kind == "guard":
            tracer.guard_as_it_is(left)
        elif kind == "neg":
            numbers[number] = multiple(left, -1)
        elif kind != "scale":
            numbers[number] = tracer.note(kind, left, right)
        elif right.denominator == 1 and is_small_factor(int(right)):
            numbers[number] = multiple(left, int(right))
        else:
            numbers[number] = tracer.note("mul", left, tracer.constant(right))
    return tracer.program(numbers[output] for output in program.outputs)


def in_steps(program: FieldProgram) -> list[tuple[int, ...]]:
    """The operations in the order to run them: each step is one, or two products that do not depend
    on each other. Products on the longest path go first, and a sum comes just before its use."""
    operations = program.operations
    is_slow = [op.kind in (*PRODUCTS, "inv") for op in operations]
    height = [0] * len(operations)
    for number in reversed(range(len(operations))):
        for operand in operations[number].operands:
            height[operand] = max(height[operand], height[number] + is_slow[number])
    waits_for: list[set[int]] = []  # the nearest products before each
    for op in operations:
        waits_for.append({w for v in op.operands for w in ({v} if is_slow[v] else waits_for[v])})
    steps: list[tuple[int, ...]] = []
    done = {number for number, op in enumerate(operations) if op.kind in LEAVES}

    def take(*numbers: int) -> None:
        needed, pending = set(), [v for number in numbers for v in operations[number].operands]
        while pending:
            if (v := pending.pop()) not in done and v not in needed:
                needed.add(v)
                pending += operations[v].operands
        steps.extend([*((v,) for v in sorted(needed)), numbers])
        done.update(needed, numbers)

    guards = [number for number, op in enumerate(operations) if op.kind == "guard"]
    slow = sorted((n for n in range(len(operations)) if is_slow[n]), key=lambda n: -height[n])
    while guards or slow:
        for guard in [guard for guard in guards if waits_for[guard] <= done]:
            take(guard)
            guards.remove(guard)
        ready = [number for number in slow if waits_for[number] <= done]
        products = [number for number in ready if operations[number].kind != "inv"]
        if chosen := products[:2] or ready[:1]:
            take(*chosen)
            slow = [number for number in slow if number not in chosen]
    for output in program.outputs:
        if output not in done:
            take(output)
    return steps


class Schedule(NamedTuple):
    program: FieldProgram
    steps: list[tuple[int, ...]]

    def last_uses(self) -> dict[int, int]:
        """The last step that reads each value. An output is read after them all."""
        operations, places = self.program.operations, enumerate(self.steps)
        uses = {v: i for i, step in places for n in step for v in operations[n].operands}
        return uses | dict.fromkeys(self.program.outputs, len(self.steps))

    def registers(self, elsewhere: frozenset[int] = frozenset()) -> dict[int, int]:
        """For each value that a step computes, unless it is kept elsewhere. The first product of a
        pair never overwrites an operand of the second."""
        last_use, operations = self.last_uses(), self.program.operations
        registers: dict[int, int] = {}
        alive: set[int] = set()
        for place, step in enumerate(self.steps):
            for number in step:
                if number == step[-1]:
                    alive = {v for v in alive if last_use[v] > place}
                if operations[number].kind != "guard" and number not in elsewhere:
                    taken = {registers[v] for v in alive}
                    registers[number] = next(r for r in count() if r not in taken)
                    alive.add(number)
        return registers

    def frame(self) -> int:
        """The operands, the constants and the registers."""
        registers = max(self.registers().values(), default=-1) + 1
        return sum(self.program.sizes) + len(self.constants()) + registers

    def constants(self) -> dict[int, Constant]:
        operations = enumerate(self.program.operations)
        return {number: op.left for number, op in operations if op.kind == "constant"}


def schedule(program: FieldProgram, small: Mapping[Constant, int] | None = None) -> Schedule:
    plain = without_scales(program, small or {})
    return Schedule(plain, in_steps(plain))
