"""Times jobs inside the kernel, and checks their results."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from oefec._base.progress import progress

_REPEATS = 25

_Name = TypeVar("_Name")


class Job(NamedTuple):
    run: Callable[[], tuple[float, Sequence[object]]]  # the seconds, and the results
    calls: int
    expected: Sequence[object]


def measure(jobs: Mapping[_Name, Job]) -> dict[_Name, float]:
    """Each job's seconds a call. The jobs run in turn, many times, and the least time counts."""
    best = dict.fromkeys(jobs, float("inf"))
    with progress("Timing", _REPEATS) as advance:
        for _ in range(_REPEATS):
            for name, job in jobs.items():
                seconds, results = job.run()
                if results[-len(job.expected) :] != job.expected:
                    raise ArithmeticError(f"the kernel's timed results are wrong for {name}")
                best[name] = min(best[name], seconds / job.calls)
            advance(1)
    return best
