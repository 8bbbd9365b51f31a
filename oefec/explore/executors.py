"""Where the ranges of a search run: here, in processes of this machine, or on a given executor."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from threading import Event
from typing import Any, NamedTuple

from oefec._base.processes import run_apart
from oefec.explore.cluster import Cluster, client_of


class Crew(NamedTuple):
    submit: Callable[..., Future[Any]]
    width: int  # the number of tasks that keeps it busy
    check: Callable[[], None] = lambda: None  # raises if waiting longer is of no use


@contextmanager
def open_crew(executor: Executor | None, jobs: int, needs_pari: bool) -> Iterator[Crew]:
    if (client := client_of(executor)) is not None:
        cluster = Cluster(client, needs_pari)
        tasks = executor if executor and executor is not client else client.get_executor(pure=False)
        with cluster.reporting_loss(), cluster.naming_unfit_workers():
            yield Crew(partial(cluster.submit, tasks), 2 * cluster.threads(), cluster.check)
    elif executor is not None:
        yield Crew(executor.submit, 2 * (os.cpu_count() or 1))
    elif jobs == 1:
        yield Crew(_run_here, 1)
    else:
        with _processes(jobs) as submit:
            yield Crew(submit, 2 * jobs)


def _run_here(function: Callable[..., Any], *arguments: object) -> Future[Any]:
    future: Future[Any] = Future()
    future.set_result(function(*arguments))
    return future


@contextmanager
def _processes(jobs: int) -> Iterator[Callable[..., Future[Any]]]:
    """Each thread waits on a process. On the way out, those that still work are killed."""
    ended = Event()

    def tick(_: int) -> None:
        if ended.is_set():
            raise CancelledError

    with ThreadPoolExecutor(jobs) as threads:
        try:
            yield partial(threads.submit, partial(run_apart, tick=tick))
        finally:
            ended.set()
