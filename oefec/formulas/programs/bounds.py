"""Lazy reduction: which sums of a program may stay unreduced."""

from oefec.formulas.programs.program import PRODUCTS, FieldProgram


def bounds(program: FieldProgram, lazy: frozenset[int]) -> list[int] | None:
    """Each value is below its bound times p. None if an unreduced one goes where it must not.

    An unreduced a + b is below the sum of their bounds, and an unreduced a - b is a + p - b, for a
    reduced b. A product reduces whatever it takes.
    """
    below: list[int] = []
    for number, operation in enumerate(program.operations):
        operands = [below[v] for v in operation.operands]
        if number in lazy and (operation.kind == "add" or operands[1] == 1):
            below.append(sum(operands))
        elif operation.kind in PRODUCTS or max(operands, default=1) == 1:
            below.append(1)
        else:
            return None
    return below if all(below[output] == 1 for output in program.outputs) else None


def fits(program: FieldProgram, lazy: frozenset[int], headroom: int) -> bool:
    """Whether each value is below headroom * p, and each product below headroom * p^2."""
    below = bounds(program, lazy)
    if below is None or max(below, default=1) > headroom:
        return False
    factors = (op.operands for op in program.operations if op.kind in PRODUCTS)
    return all(below[pair[0]] * below[pair[-1]] <= headroom for pair in factors)


def lazy_sums(program: FieldProgram, headroom: int) -> frozenset[int]:
    """From the last sum back, since one can be left only if those that use it are."""
    lazy = frozenset[int]()
    for number in reversed(range(len(program.operations))):
        is_sum = program.operations[number].kind in ("add", "sub")
        if is_sum and fits(program, lazy | {number}, headroom):
            lazy |= {number}
    return lazy
