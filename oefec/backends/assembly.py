"""Steps as the kernel's instructions (see _core/group/program.h)."""

from array import array
from collections.abc import Collection, Sequence
from typing import NamedTuple

from oefec._core._native import BATCHED_OPERATIONS, OPERATIONS
from oefec.plans.steps import Step, last_uses


class Assembly(NamedTuple):
    code: list[bytes]  # for each step
    register_of: dict[int, int]  # for each value that was kept
    registers: int


def words(values: Sequence[int]) -> bytes:
    return array("I", values).tobytes()


def assemble(steps: Sequence[Step], keep: Collection[int]) -> Assembly:
    """P starts in register 0. A register is used again once its value is dead, unless kept."""
    last_use, kept = last_uses(steps), set(keep)
    register_of, registers = {0: 0}, 1
    free: list[int] = []
    code = []
    for index, step in enumerate(steps):
        operation = OPERATIONS.index(step.operation)
        count = len(step.results)
        arity = len(step.operands) // count
        is_batch = step.operation in BATCHED_OPERATIONS
        instructions: list[int] = []
        for i, value in enumerate(step.results):
            if not free:
                free, registers = [registers], registers + 1
            register_of[value] = target = free.pop()
            left, right = step.operands[arity * i], step.operands[arity * (i + 1) - 1]
            argument = count - i if is_batch else step.argument
            instructions += operation, target, register_of[left], register_of[right], argument
        code.append(words(instructions))
        for value in {*step.operands, *step.results}:
            if last_use[value] == index and value not in kept:
                free.append(register_of.pop(value))
    return Assembly(code, register_of, registers)
