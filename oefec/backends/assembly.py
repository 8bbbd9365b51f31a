"""Steps as the kernel's instructions (see _core/group/program.h)."""

from array import array
from collections.abc import Collection, Sequence
from typing import NamedTuple

from oefec._core._native import BATCHED_OPERATIONS, OPERATIONS
from oefec.plans.steps import Step, applied_in, last_uses


class Assembly(NamedTuple):
    code: list[bytes]  # for each step
    register_of: dict[int, int]  # for each value that was kept
    registers: int


def words(values: Sequence[int]) -> bytes:
    return array("I", values).tobytes()


def assemble(steps: Sequence[Step], keep: Collection[int], inputs: int = 1) -> Assembly:
    """The points start in the first registers. A register is used again once its value is dead,
    unless kept. An endomorphism is named by its place in `applied_in(steps)`."""
    last_use, kept, applied = last_uses(steps), set(keep), applied_in(steps)
    register_of, registers = {value: value for value in range(inputs)}, inputs
    free: list[int] = []
    code = []
    for index, step in enumerate(steps):
        operation = OPERATIONS.index(step.operation)
        count = len(step.results)
        arity = len(step.operands) // count
        is_batch = step.operation in BATCHED_OPERATIONS
        given = applied.index(step.argument) if step.operation == "apply" else step.argument
        instructions: list[int] = []
        for i, value in enumerate(step.results):
            if not free:
                free, registers = [registers], registers + 1
            register_of[value] = target = free.pop()
            left, right = step.operands[arity * i], step.operands[arity * (i + 1) - 1]
            argument = count - i if is_batch else given
            instructions += operation, target, register_of[left], register_of[right], argument
        code.append(words(instructions))
        for value in {*step.operands, *step.results}:
            if last_use[value] == index and value not in kept:
                free.append(register_of.pop(value))
    return Assembly(code, register_of, registers)
