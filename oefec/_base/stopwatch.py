"""The one stopwatch. Jobs run in turns, so that all meet the same load on the machine; every
result is checked; and the least time counts, since noise only ever adds."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from time import perf_counter, process_time
from typing import Any, NamedTuple, TypeVar

from oefec._base.progress import progress

REPEATS = 25
_COLD_SECONDS = 0.5  # a longer pass gains nothing by warming up

_Name = TypeVar("_Name")
_Result = TypeVar("_Result")


def lap(work: Callable[[], _Result], *, cpu: bool = False) -> tuple[float, _Result]:
    """The seconds of one call, on the wall's clock or in CPU time, and what it returned."""
    clock = process_time if cpu else perf_counter
    start = clock()
    result = work()
    return clock() - start, result


class Job(NamedTuple):
    """A kernel's loop reads the clock itself, and is `run` as it stands."""

    run: Callable[[], tuple[float, Any]]  # the seconds, and the results
    calls: int
    expected: Sequence[object] | None  # the last of the results; None if the caller checks them

    @classmethod
    def in_python(
        cls,
        work: Callable[[], object],
        calls: int,
        expected: Sequence[object] | None,
        *,
        cpu: bool = False,
    ) -> Job:
        return cls(partial(lap, work, cpu=cpu), calls, expected)


def measure(
    jobs: Mapping[_Name, Job], repeats: int | None = None, *, enough: float | None = None
) -> dict[_Name, float]:
    """Each job's least seconds a call. Given `enough`, it stops early once the passes after the
    first have taken that many seconds, or after a first pass that was long in itself."""
    best, passes = dict.fromkeys(jobs, float("inf")), list[float]()
    repeats = repeats or REPEATS
    with progress("Timing", repeats) as advance:
        while len(passes) < repeats and not _has_had(enough, passes):
            passes.append(0)
            for name, (run, calls, expected) in jobs.items():
                seconds, results = run()
                if expected is not None and results[-len(expected) :] != expected:
                    raise ArithmeticError(f"{name} gave a wrong result while it was timed")
                best[name] = min(best[name], seconds / calls)
                passes[-1] += seconds
            advance(1)
    return best


def _has_had(enough: float | None, passes: list[float]) -> bool:
    if enough is None or not passes:
        return False
    return passes[0] >= _COLD_SECONDS or sum(passes[1:]) >= enough
