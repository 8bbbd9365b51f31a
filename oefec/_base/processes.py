"""Work in other processes, which end when this one does.

loky starts them. It runs a fresh interpreter and leaves the user's script alone, so that threads
do no harm and no main guard is needed. It is imported on first use.
"""

from __future__ import annotations

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_Result = TypeVar("_Result")

_TICK_SECONDS = 0.1
_IDLE_SECONDS = 20.0  # for which a process is used again: starting one costs more than most calls


def run_apart(
    function: Callable[..., _Result],
    *arguments: object,
    seconds: float = inf,
    tick: Callable[[int], None] | None = None,
) -> _Result:
    """`function(*arguments)` in another process, for an importable function that may hold the GIL.

    Calls `tick(1)` several times a second. The process is killed after `seconds`, with
    TimeoutError, and on any exception here, such as Ctrl-C. Raises ChildProcessError if it dies.
    """
    deadline = time.monotonic() + seconds
    worker = _idle_worker() or _Worker()
    try:
        worker.send((function, arguments))
        while not worker.line.poll(max(0, min(_TICK_SECONDS, deadline - time.monotonic()))):
            if time.monotonic() >= deadline:
                raise TimeoutError(f"the work was not done in {seconds:g} s")
            if tick:
                tick(1)
        result: _Result
        result, error = worker.receive()
    except BaseException:
        worker.kill()
        raise
    worker.expiry = time.monotonic() + _IDLE_SECONDS
    _idle.append(worker)
    if error:
        raise error
    return result


@contextmanager
def _starting_process() -> Iterator[None]:
    """Processes that are started within leave Ctrl-C to this one, from their first instruction."""
    from multiprocessing import current_process, resource_tracker

    from loky.backend import resource_tracker as loky_tracker

    with _starting:
        # Starting a tracker unblocks SIGINT, so they go first.
        resource_tracker.ensure_running()
        loky_tracker.ensure_running()
        # The workers of Pool and of Dask are daemons, which may have no children lest they be left
        # behind. Ours never are.
        this = current_process()
        was_daemon, this.daemon = this.daemon, False
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            this.daemon = was_daemon
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _end_with(lifeline: Connection) -> None:
    """Ends this process once the pipe's other end is closed, as it is when its owner dies.

    The system then sends SIGIO. Its handler is C's `_exit`, since Python's would wait for the GIL.
    """
    import ctypes
    import fcntl

    libc = ctypes.CDLL(None)
    libc.signal(signal.SIGIO, libc["_exit"])
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGIO, signal.SIGTERM])
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    if lifeline.poll():
        os._exit(1)


class _Worker:
    def __init__(self) -> None:
        from multiprocessing import Pipe

        from loky.backend.process import LokyProcess

        self.expiry, self.setting = inf, _setting()
        self.line, its_line = Pipe()
        its_lifeline, self.lifeline = Pipe(duplex=False)
        _workers.add(self)
        # PYTHONSAFEPATH: a user's random.py in the current folder must not stand in for Python's.
        self._process = LokyProcess(
            target=_serve, args=(its_line, its_lifeline), daemon=True, env={"PYTHONSAFEPATH": "1"}
        )
        with its_line, its_lifeline, _starting_process():
            self._process.start()

    def is_usable(self) -> bool:
        is_fresh = time.monotonic() < self.expiry and self.setting == _setting()
        return is_fresh and not self.line.poll()  # it can be read only if the process has died

    def send(self, call: object) -> None:
        with self._expecting_life():
            self.line.send(call)

    def receive(self) -> Any:
        with self._expecting_life():
            return self.line.recv()

    @contextmanager
    def _expecting_life(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, ConnectionError):
            raise ChildProcessError("a worker process was killed, or ran out of memory") from None

    def kill(self) -> None:
        _workers.discard(self)
        self.line.close()
        self.lifeline.close()
        if self._process.is_alive():
            os.kill(self._process.pid, signal.SIGKILL)
        self._process.join()


def _setting() -> object:
    """What a process takes over from this one when it starts."""
    return list(sys.path), dict(os.environ)


def _idle_worker() -> _Worker | None:
    while True:
        try:
            worker = _idle.pop()
        except IndexError:
            return None
        if worker.is_usable():
            return worker
        worker.kill()


def _serve(line: Connection, lifeline: Connection) -> None:
    _end_with(lifeline)
    while line.poll(2 * _IDLE_SECONDS):
        try:
            function, arguments = line.recv()
            line.send((function(*arguments), None))
        except Exception as error:
            try:
                line.send((None, error))
            except ConnectionError:
                return


def _disown_workers() -> None:
    """A fork must neither use its parent's workers nor keep them alive."""
    global _starting
    for worker in _workers:
        worker.line.close()
        worker.lifeline.close()
    _workers.clear()
    _idle.clear()
    _starting = Lock()


_workers: set[_Worker] = set()
_idle: list[_Worker] = []
_starting = Lock()
os.register_at_fork(after_in_child=_disown_workers)
