"""Finding a paper's tables by name."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, SupportsIndex, overload

from oefec._base.arguments import integer, one_of
from oefec._base.counting import uncounted
from oefec.papers.table import Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PAPERS = ("cyclic-window", "field-arithmetic", "base-points", "direct-doubling", "binary-frobenius")


def select_tables(
    paper: str | None, table: SupportsIndex | None
) -> dict[tuple[str, int], Callable[[], Table]]:
    """What regenerates each table asked for. A wrong name is refused before any work."""
    if paper is None:
        if table is not None:
            raise ValueError(f"a table number needs its paper, one of {', '.join(PAPERS)}")
        return dict(item for name in PAPERS for item in select_tables(name, None).items())
    one_of(paper, PAPERS, "paper")
    makers = import_module(f"oefec.papers.{paper.replace('-', '_')}").TABLES
    if table is None:
        return {(paper, number): maker for number, maker in makers.items()}
    number = integer(table, "the table number")
    if number not in makers:
        raise ValueError(
            f"{paper} has no Table {number}; choose from {', '.join(map(str, makers))}"
        )
    return {(paper, number): makers[number]}


@overload
def reproduce(paper: str, table: SupportsIndex) -> Table: ...
@overload
def reproduce(paper: str | None = None, table: None = None) -> list[Table]: ...
def reproduce(paper: str | None = None, table: SupportsIndex | None = None) -> Table | list[Table]:
    """Regenerates one table of a paper; or a list of all its tables, or of every paper's.

    >>> cell = reproduce("cyclic-window", 1).cell(13, "L_max")
    >>> cell.printed, cell.value, cell.verdict
    (314, 314, 'match')
    """
    with uncounted():
        tables = [maker() for maker in select_tables(paper, table).values()]
    return tables if table is None else tables[0]


def plot(name: str) -> Figure:
    """A plot of the report as a Matplotlib figure: "matches", "ratios", "inversions",
    "base-points", "widths" or "binary-frobenius". The tables that it needs are regenerated."""
    from oefec.papers.panels import draw
    from oefec.papers.plots import PLOTS

    one_of(name, PLOTS, "plot")
    with uncounted():
        return draw(PLOTS[name], cache(reproduce))
