"""The file of `find-curves --save`, which loses neither its own curves nor those just found."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import click

from oefec._base.files import check_target, refusal
from oefec.curves.files import curves_at, save_curves
from oefec.explore.curves import Search


@contextmanager
def saving(search: Search, path: Path, overwrite: bool) -> Iterator[None]:
    """Refuses before the search, which runs within, and saves after it, however it ends."""
    check_target(path)
    if not overwrite and (earlier := curves_at(path)) and not search.may_find(earlier):
        raise refusal(path, "holds curves that this search would not find again")
    try:
        with _unwinding_on_sigterm():
            yield
    except BaseException:
        if found := _save(search, path, overwrite):
            click.echo(f"Saved the curves found so far, {found:,} in all, to {path}.", err=True)
        raise
    _save(search, path, overwrite)


def _save(search: Search, path: Path, overwrite: bool) -> int:
    """The curves in the file keep their names, and those that the search has not reached stay."""
    if found := search.found():
        earlier = {} if overwrite else {E: E for E in curves_at(path)}
        curves = [earlier.pop(E, E) for E in found]
        save_curves([*curves, *earlier], path, overwrite=overwrite)
    return len(found)


@contextmanager
def _unwinding_on_sigterm() -> Iterator[None]:
    """That is how a batch system ends a job."""
    with ExitStack() as stack:
        with suppress(ValueError):  # only the main thread has signals
            handler = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
            stack.callback(signal.signal, signal.SIGTERM, handler)
        yield
