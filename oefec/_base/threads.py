"""Sharing the parts of a batch among threads."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from threading import Event
from typing import TypeAlias, TypeVar

from oefec._base.arguments import integer
from oefec._base.progress import progress

Tick: TypeAlias = Callable[[int], None]
_Result = TypeVar("_Result")
_MOST_THREADS = 1024
_LEAST_SHARE, _LEAST_WORK = 512, 2**14  # terms, and bits of scalars, that pay for a thread
_PART_NANOSECONDS = 2**21


def check_threads(threads: object) -> int | None:
    return None if threads is None else integer(threads, "threads", 1, _MOST_THREADS)


def _at_most(threads: object, useful: int) -> int:
    """By default one for each CPU that the process may use."""
    if (wanted := check_threads(threads)) is None and useful > 1:
        cpus = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        wanted = min(cpus or 1, _MOST_THREADS)
    return max(min(wanted or 1, useful), 1)


def count_threads(threads: object, count: int, work: int) -> int:
    """For so many points, whose scalars have `work` bits in all."""
    return _at_most(threads, min(count // _LEAST_SHARE, (work + count) // _LEAST_WORK))


def in_parts(
    job: Callable[[slice], _Result], count: int, nanoseconds: float, lanes: int, threads: object
) -> list[_Result]:
    """The results of a job on parts that take a few milliseconds each, if an item takes about
    `nanoseconds`. Each part begins a block of so many lanes. Only one thread keeps their order."""
    size = max(int(_PART_NANOSECONDS / nanoseconds) // lanes, 1) * lanes
    workers = _at_most(threads, count // size)
    if count <= size:
        return [job(slice(0, count))]
    shares = share(lambda parts, _: [*map(job, parts)], count, size, workers, "Computing")
    return [result for results in shares for result in results]


def _ticked(starts: Iterable[int], size: int, count: int, tick: Tick) -> Iterator[slice]:
    for start in starts:
        yield slice(start, min(start + size, count))
        tick(min(size, count - start))


def share(
    work: Callable[[Iterator[slice], Tick], _Result],
    count: int,
    size: int,
    threads: int,
    description: str = "Multiplying",
) -> list[_Result]:
    """Each thread calls `work` once, on parts that it takes from a common list. Its kernels call
    the tick, which raises once another thread has failed. This thread is one of them."""
    if threads == 1:
        with progress(description, count) as advance:
            return [work(_ticked(range(0, count, size), size, count, advance), advance)]
    parts, done, has_failed = iter(range(0, count, size)), [0] * threads, Event()

    def run(index: int, report: Callable[[], None]) -> _Result:
        def tick(amount: int) -> None:
            if has_failed.is_set():
                raise CancelledError
            done[index] += amount
            report()

        try:
            return work(_ticked(parts, size, count, tick), tick)
        except BaseException:
            has_failed.set()
            raise

    with progress(description, count) as advance, ThreadPoolExecutor(threads) as pool:
        shown = 0

        def report() -> None:
            nonlocal shown
            total = sum(done)
            advance(total - shown)
            shown = total

        try:
            others = [pool.submit(run, index, lambda: None) for index in range(1, threads)]
            own = [run(0, report)]
            return own + [future.result() for future in others]
        except CancelledError:
            errors = (future.exception() for future in others)
            raise next(e for e in errors if e and not isinstance(e, CancelledError)) from None
        finally:
            has_failed.set()
