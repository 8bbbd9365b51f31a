"""The reference of a batch: multiplications that take their sums in step, with one inversion."""

from collections.abc import Generator, Iterable, Sequence
from typing import TypeAlias

from oefec.formulas.models.weierstrass import Affine
from oefec.plans.group import Group
from oefec.plans.recording import Recording

# Yields two points, is sent their sum, and returns its result.
Lane: TypeAlias = Generator[tuple[Affine, Affine], Affine, Affine]


def plan_lane(group: Group, plan: Recording, P: Affine) -> Lane:
    values = {0: P}
    for operation, results, operands, argument in plan.steps:
        points = [values[v] for v in operands]
        for i, result in enumerate(results):
            value = points[i]
            if operation.startswith("add"):
                value = yield points[2 * i], points[2 * i + 1]
            elif operation == "double":
                for _ in range(argument):
                    value = yield value, value
            elif operation == "apply":
                value = group.apply(argument, value)
            elif operation != "normalise":
                is_negation = operation == "negate"
                value = group.negate(value) if is_negation else group.frobenius(value, argument)
            values[result] = value
    return None if plan.result is None else values[plan.result]


def sum_lane(points: Iterable[Affine]) -> Lane:
    total = None
    for P in points:
        total = yield total, P
    return total


def run_in_step(group: Group, lanes: Sequence[Lane]) -> list[Affine]:
    results: list[Affine] = [None] * len(lanes)
    answers: dict[int, Affine] = dict.fromkeys(range(len(lanes)))
    while answers:
        pairs = {}
        for i, answer in answers.items():
            try:
                pairs[i] = lanes[i].send(answer)
            except StopIteration as end:
                results[i] = end.value
        answers = dict(zip(pairs, group.add_affine(pairs.values()), strict=True))
    return results


def sum_each(group: Group, lists: Sequence[Sequence[Affine]]) -> list[Affine]:
    """The sum of each list, as a tree with one inversion for each level of all of them."""
    levels = [[P for P in points if P] for points in lists]
    while any(len(points) > 1 for points in levels):
        pairs = [pair for points in levels for pair in zip(points[::2], points[1::2], strict=False)]
        sums = iter(group.add_affine(pairs))
        levels = [
            [*(next(sums) for _ in points[1::2]), *points[len(points) // 2 * 2 :]]
            for points in levels
        ]
    return [points[0] if points else None for points in levels]
