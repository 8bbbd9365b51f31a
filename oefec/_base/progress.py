"""Progress of long calls, shown on a terminal or in Jupyter once they have taken a second."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Lock

_DELAY_SECONDS = 1.0
_display = Lock()  # one bar at a time, across threads and nested calls

_Bar = Callable[[ExitStack, str, int | None], Callable[[int], None]]


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Yields a function to call with the amount of work just done."""
    due = time.monotonic() + _DELAY_SECONDS
    done = 0
    show: Callable[[int], None] | None = None

    def advance(amount: int) -> None:
        nonlocal done, due, show
        done += amount
        if time.monotonic() < due:
            return
        due = time.monotonic() + 0.1
        if show is None and (bar := _choose_bar()) and _display.acquire(blocking=False):
            stack.callback(_display.release)
            show = bar(stack, description, total)
        if show is not None:
            show(done)

    with ExitStack() as stack:
        yield advance


def _choose_bar() -> _Bar | None:
    """None if nobody is watching."""
    from rich.console import Console

    screen = Console(stderr=True)
    if _is_worker() or os.environ.get("OEFEC_PROGRESS") == "0":
        return None
    return _notebook_bar if screen.is_jupyter else _terminal_bar if screen.is_terminal else None


def _is_worker() -> bool:
    """Workers share their parent's terminal, and the parent shows the progress of them all."""
    from multiprocessing import parent_process

    if distributed := sys.modules.get("distributed"):
        with suppress(ValueError):  # outside a Dask task
            return bool(distributed.get_worker())
    return parent_process() is not None


def _terminal_bar(stack: ExitStack, description: str, total: int | None) -> Callable[[int], None]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    bar = Progress(console=console, transient=True, redirect_stdout=False, redirect_stderr=False)
    stack.enter_context(bar)
    task = bar.add_task(description, total=total)
    return lambda done: bar.update(task, completed=done)


def _notebook_bar(stack: ExitStack, description: str, total: int | None) -> Callable[[int], None]:
    """One output that is updated and at last emptied: Jupyter prints the codes that move a
    terminal's cursor."""
    from html import escape

    from IPython.display import display

    empty = {"text/plain": ""}
    handle = display(empty, raw=True, display_id=True)
    stack.callback(handle.update, empty, raw=True)

    def show(done: int) -> None:
        amount = f' value="{done / total:.3f}"' if total else ""
        html = f"{escape(description)} <progress{amount}></progress>"
        handle.update({"text/plain": description, "text/html": html}, raw=True)

    return show
