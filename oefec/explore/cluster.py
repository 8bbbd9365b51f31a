"""A Dask cluster, whose faults are said in one line. Dask itself would wait, or log tracebacks."""

import logging
import pickle
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from functools import partial
from pkgutil import resolve_name
from typing import Any

from oefec._base.pari import INSTALL, has_pari
from oefec.explore.checkpoint import VERSION

_CONNECT_SECONDS, _CHECK_SECONDS = 10, 1.0

# `resolve_name` is Python's own, so a process without oefec can still read the question.
_SEARCH_VERSION = "oefec.explore.checkpoint:VERSION"


def client_of(executor: object) -> Any:
    """The Dask client that it is or that it submits to, or else None."""
    distributed = sys.modules.get("distributed")
    client = getattr(executor, "_client", executor)
    return client if distributed and isinstance(client, distributed.Client) else None


@contextmanager
def connected(address: str) -> Iterator[Any]:
    """For the command line, where the client's log would bury the one line."""
    try:
        from distributed import Client
        from distributed.comm import get_address_host_port
    except ImportError as error:
        raise ImportError(
            "Dask is not installed; run pip install 'dask[distributed]' (the extra `dask`)"
        ) from error
    try:  # a client that fails on the address itself hangs when it is collected
        get_address_host_port(address)
    except ValueError as error:
        raise ValueError(
            f"cannot read the scheduler's address ({error}); write it as tcp://HOST:PORT"
        ) from None
    disabled = logging.root.manager.disable
    logging.disable()
    try:
        with Client(address, timeout=_CONNECT_SECONDS, set_as_default=False) as client:
            yield client
    finally:
        logging.disable(disabled)


class Cluster:
    """Checks the scheduler and the workers when it is made, and later the workers that join."""

    def __init__(self, client: Any, needs_pari: bool) -> None:
        self._client, self._needs_pari = client, needs_pari
        self._address = getattr(client.scheduler, "address", None)
        self._workers: dict[str, int] = {}
        self._due = 0.0
        with self.reporting_loss():
            self._require_connection()
            try:
                version = client.run_on_scheduler(resolve_name, _SEARCH_VERSION)
            except ImportError as error:
                version = error
            _require_oefec(f"scheduler {self._address}", version)
            self.check()
        if not self._workers:
            warnings.warn("the Dask cluster has no worker; waiting for one", stacklevel=2)

    def threads(self) -> int:
        return max(1, sum(self._workers.values()))

    def submit(
        self, tasks: Executor, function: Callable[..., Any], *arguments: object
    ) -> Future[Any]:
        """A worker may get a task before it is checked, and one that cannot read a task leaves the
        cluster without a word. So the task is a local function, which Dask sends as its code."""

        def search(call: bytes) -> Any:
            if resolve_name(_SEARCH_VERSION) != VERSION:
                raise ImportError("a Dask worker has another version of oefec")
            return pickle.loads(call)()

        return tasks.submit(search, pickle.dumps(partial(function, *arguments)))

    @contextmanager
    def naming_unfit_workers(self) -> Iterator[None]:
        try:
            yield
        except ImportError:
            self._workers, self._due = {}, 0.0
            self.check()
            raise

    def check(self) -> None:
        self._require_connection()
        if time.monotonic() < self._due:
            return
        workers = self._client.nthreads()
        for worker in sorted(workers.keys() - self._workers.keys()):
            try:
                self._check_worker(worker)
            except OSError:  # it has just left, or is asked again next time
                del workers[worker]
        self._workers, self._due = workers, time.monotonic() + _CHECK_SECONDS

    def _check_worker(self, worker: str) -> None:
        def ask(*call: object) -> Any:
            return self._client.run(*call, workers=[worker])[worker]

        try:
            version = ask(resolve_name, _SEARCH_VERSION)
        except ImportError as error:
            version = error
        _require_oefec(f"worker {worker}", version)
        if self._needs_pari and not ask(has_pari):
            message = f"the Dask worker {worker} cannot count points; there, {INSTALL}"
            raise ImportError(message) from None

    def _require_connection(self) -> None:
        if self._client.status != "running":
            raise ConnectionError

    @contextmanager
    def reporting_loss(self) -> Iterator[None]:
        """Dask cancels the tasks of a scheduler that has died, or fails to reach it."""
        try:
            yield
        except Exception as error:
            is_lost = self._client.status != "running"
            if not is_lost and not isinstance(error, CancelledError | ConnectionError):
                raise
            where = f" at {self._address}" if self._address else ""
            raise ConnectionError(
                f"the Dask scheduler{where} is gone, or has dropped the search; connect again, and "
                "resume from a checkpoint"
            ) from None


def _require_oefec(who: str, version: object) -> None:
    if version != VERSION:
        cause = "another version of oefec"
        if isinstance(version, ImportError):
            cause = f"no oefec ({version})"
        raise ImportError(f"the Dask {who} has {cause}; install this version there") from None
