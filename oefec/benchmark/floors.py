"""The floor of some work: each of its counted field operations at its best throughput alone."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial
from random import Random
from typing import Any

from oefec._base.stopwatch import Job, measure
from oefec._core._native import time_field
from oefec.curves.curve import EllipticCurve
from oefec.curves.scalars import plan
from oefec.fields.field import Field

_OPERANDS, _PASSES, _TRIES = 256, 8, 3
# A product with a small integer is priced as one sum.
_WAYS = {
    "mul": ("mul", "mul_pair"),
    "sqr": ("sqr", "sqr_pair"),
    "inv": ("inv",),
    "add": ("add",),
    "mul_const": ("add",),
    "frobenius": ("frobenius",),
}
_IN_BLOCKS = {"mul": "block_mul", "sqr": "block_sqr", "add": "block_add", "mul_const": "block_add"}


def floor(field: Field, counts: Mapping[str, float], rng: Random, in_blocks: bool = False) -> float:
    """In seconds. A batch may also use the throughput of blocks of lanes."""
    if field.backends.kernel is None:
        return 0
    kernel, total = field.backends.kernel, 0.0
    a = [field.from_integer(rng.randrange(1, field.order())) for _ in range(_OPERANDS)]
    for operation, count in counts.items():
        if operation == "mul_curve":  # they are among those under "mul"
            continue
        ways = [
            *_WAYS[operation],
            *([_IN_BLOCKS[operation]] if in_blocks and operation in _IN_BLOCKS else []),
        ]
        passes = 1 if operation == "inv" else _PASSES
        runs = {way: partial(time_field, kernel, way, a, a[::-1], passes) for way in ways}
        jobs = {way: Job(run, passes * _OPERANDS, None) for way, run in runs.items()}
        total += count and count * min(measure(jobs, _TRIES).values())
    return total


def mean_counts(E: EllipticCurve, scalars: Iterable[int], **options: Any) -> dict[str, float]:
    costs = [plan(E, k, **options).cost().field for k in scalars]
    total = sum(map(Counter, costs), Counter[str]())
    return {operation: count / len(costs) for operation, count in total.items()}


def sharing_inversions(counts: Mapping[str, float]) -> dict[str, float]:
    """In a long batch, an inversion is three products."""
    return {**counts, "mul": counts["mul"] + 3 * counts["inv"], "inv": 0}
