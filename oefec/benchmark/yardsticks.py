"""What a time is held against, beside its peer.

The parts of some work are its counted field operations, each at the best throughput that our own
kernel has for it. The distance to them is what the loops around the kernel cost. The limit comes
from the CPU's multipliers alone, so the distance to it includes the kernel's own overhead.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial
from random import Random
from typing import Any, NamedTuple

from oefec._base.stopwatch import Job, measure
from oefec._core._native import time_blocks, time_field
from oefec.benchmark.limit import limit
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
_IN_BLOCKS = {"mul": "mul", "sqr": "sqr", "add": "add", "mul_const": "add"}


class Yardsticks(NamedTuple):
    """In seconds, and 0 where there is none."""

    parts: float = 0
    limit: float = 0

    def times(self, factor: float) -> "Yardsticks":
        return Yardsticks(factor * self.parts, factor * self.limit)


def yardsticks(
    field: Field, counts: Mapping[str, float], rng: Random, in_blocks: bool = False
) -> Yardsticks:
    """A batch may also use the throughput of blocks of lanes."""
    if (kernel := field.backends.kernel) is None:
        return Yardsticks()
    total = 0.0
    a = [field.from_integer(rng.randrange(1, field.order())) for _ in range(_OPERANDS)]
    for operation in filter(counts.get, _WAYS):
        passes = 1 if operation == "inv" else _PASSES
        operands = a, a[::-1], passes
        runs = {way: partial(time_field, kernel, way, *operands) for way in _WAYS[operation]}
        if in_blocks and operation in _IN_BLOCKS:
            runs["blocks"] = partial(time_blocks, kernel, _IN_BLOCKS[operation], *operands)
        jobs = {way: Job(run, passes * _OPERANDS, None) for way, run in runs.items()}
        total += counts[operation] * min(measure(jobs, _TRIES).values())
    return Yardsticks(total, limit(field, counts))


def mean_counts(E: EllipticCurve, scalars: Iterable[int], **options: Any) -> dict[str, float]:
    costs = [plan(E, k, **options).cost().field for k in scalars]
    total = sum(map(Counter, costs), Counter[str]())
    return {operation: count / len(costs) for operation, count in total.items()}


def sharing_inversions(counts: Mapping[str, float]) -> dict[str, float]:
    """In a long batch, an inversion is three products."""
    return {**counts, "mul": counts["mul"] + 3 * counts["inv"], "inv": 0}
