"""Finding a paper's tables by name."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, SupportsIndex, overload

from oefec._base.arguments import integer, one_of
from oefec._base.counting import uncounted
from oefec._base.listing import bounded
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
    """Recomputes tables of the papers that oefec implements, beside the printed figures.

    The result is one `Table` if a number is given, and otherwise a list. All the tables together
    take a few minutes.

    Args:
        paper: "cyclic-window" (Kobayashi, Hoshino and Aoki), "field-arithmetic" (Lim and Hwang),
            "base-points" (Lee), "direct-doubling" (Adachi and Hirata) or "binary-frobenius" (Lee,
            Chee, Hwang and Ryou). By default it is all five.
        table: The number of a table in that paper. By default it is all of them.

    >>> import oefec
    >>> cell = oefec.reproduce("cyclic-window", 1).cell(13, "L_max")
    >>> cell.printed, cell.value, cell.verdict
    (314, 314, 'match')
    """
    with uncounted():
        tables = [maker() for maker in select_tables(paper, table).values()]
    return tables if table is None else tables[0]


def by_number(tables: Iterable[Table]) -> dict[tuple[str, int], Table]:
    """The tables that a user gave, by paper and number. The first of each counts."""
    given = [tables] if isinstance(tables, Table) else [*bounded(tables, "tables")]
    if not all(isinstance(table, Table) for table in given):
        raise TypeError("tables must be those that oefec.reproduce gives")
    return {(table.paper, table.number): table for table in reversed(given)}


def plot(name: str, *, tables: Iterable[Table] = ()) -> Figure:
    """Returns a plot of the papers' results as a Matplotlib figure.

    The tables that it needs are regenerated, which takes a while if they hold timings.

    Args:
        name: "matches" shows the cyclic window's additions against the size of its table. "ratios"
            shows the cost of k * P against the prices of an inversion and a square. "inversions"
            compares the inversion algorithms, and "base-points" shows the gains of Lee's
            algorithms. "widths" shows cost and time against a window's width. "binary-frobenius"
            compares the methods on three binary curves.
        tables: Tables that `reproduce` gave. The plot uses these, and regenerates only the others.

    >>> import oefec
    >>> figure = oefec.plot("matches")
    >>> len(figure.axes) > 0
    True
    """
    from oefec.papers.panels import draw
    from oefec.papers.plots import PLOTS

    one_of(name, PLOTS, "plot")
    given = by_number(tables)

    @cache
    def look_up(paper: str, number: int) -> Table:
        return given.get((paper, number)) or reproduce(paper, number)

    with uncounted():
        return draw(PLOTS[name], look_up)
