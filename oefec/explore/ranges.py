"""How the candidates of a search are handed out, in ranges."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from functools import partial

from oefec._base.progress import progress
from oefec.explore.candidates import Candidates, Hit
from oefec.explore.checkpoint import Checkpoint
from oefec.explore.executors import Crew
from oefec.explore.sifting import Sifter

_Running = dict[Future[tuple[int, Hit | None]], tuple[int, int]]


def hand_out(candidates: Candidates, state: Checkpoint, sifter: Sifter, crew: Crew) -> None:
    """A range that ends early, at a hit, leaves a gap that is handed out again."""
    size = 32 if candidates.needs_pari else 4096 if candidates.weak == "anomalous" else 256
    running: _Running = {}
    with progress("Searching for curves") as advance, _cancelling(running):
        while sifter.lacking and state.reached < state.total:
            hits = sifter.judged + sifter.lacking
            while len(running) < crew.width and (work := _next_range(state, running, hits, size)):
                equations = [*map(state.own.equation, range(*work))] if state.own else None
                search = partial(candidates.search, equations=equations)
                running[crew.submit(search, *work)] = work
            for future in wait(running, timeout=0.2, return_when=FIRST_COMPLETED).done:
                start, (stop, hit) = running.pop(future)[0], future.result()
                state.record(start, stop, hit)
                advance(stop - start)
            sifter.take(state.settled_hits(sifter.judged))
            crew.check()
            advance(0)


@contextmanager
def _cancelling(running: _Running) -> Iterator[None]:
    try:
        yield
    finally:
        for future in running:
            future.cancel()


def _next_range(
    state: Checkpoint, running: _Running, hits: int, size: int
) -> tuple[int, int] | None:
    busy = dict(running.values())
    for start, end in state.gaps():
        while start in busy:
            start = busy[start]
        stop = min(start + size, end, state.horizon(hits), *(s for s in busy if s > start))
        if start < stop and state.own:
            stop = state.own.reach(stop)
        if start < stop:
            return start, stop
    return None
