"""A regenerated table, and how each cell gets its verdict."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import astuple, dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from oefec._stored import Reduced, restores, stored

Label: TypeAlias = int | str
Figure: TypeAlias = int | float | str

VERDICTS = {
    "match": "equal to the printed precision, or within the stated tolerance",
    "erratum": "the paper's own conventions and text give another figure, which ours equals",
    "copy": "our copy of the table is damaged, and ours equals the figure in the paper's text",
    "open": "differs, and the paper does not say enough to tell why",
    "extra": "our figure under other conventions beside the paper's, with no judgement",
    "timing": "the paper's time beside this machine's",
    "mismatch": "anything else: a failure",
}
SOURCES = {
    "run": "counted or computed by running the algorithm on real values",
    "symbolic": "counted by running the algorithm on stand-ins for its values",
    "formula": "a model of the cost, evaluated",
    "quoted": "an input that was taken from the paper, so it reproduces nothing",
    "fitted": "rests on a choice made to fit the paper's figures, so it reproduces nothing",
    "timed": "measured on this machine",
}
_CIRCULAR = ("quoted", "fitted")


@restores("cell")
@dataclass(frozen=True)
class Cell:
    row: Label
    column: Label
    printed: Figure | None  # None where the paper has no figure
    value: Figure
    verdict: str
    note: str = ""
    decimals: int = 0  # of the printed figure
    unit: str = ""  # of the value, if it is a time
    printed_ratio: float | None = None  # a timing over that of the table's unit of work
    ratio: float | None = None
    baseline: str = "M"  # that unit of work; empty where the figure is itself a ratio
    source: str = ""  # one of SOURCES; empty in a cell that was stored before they were recorded
    tolerance: float = 0  # the sampling error allowed, beyond half a unit of the last decimal
    expected: str = ""  # the figure that the value was held to, if that is not the printed one

    def __post_init__(self) -> None:
        if self.verdict == "timing" and not self.source:
            object.__setattr__(self, "source", "timed")

    @property
    def is_independent(self) -> bool:
        """Whether the value owes nothing to the figure that it stands beside."""
        return self.source not in _CIRCULAR

    def __reduce__(self) -> Reduced:
        return stored("cell", *astuple(self))


@restores("table")
@dataclass(frozen=True, repr=False)
class Table:
    paper: str
    number: int
    title: str
    cells: tuple[Cell, ...]
    notes: tuple[str, ...] = ()
    row_heading: str = ""
    column_prefix: str = ""

    @property
    def ok(self) -> bool:
        """Whether no cell is a mismatch."""
        return all(cell.verdict != "mismatch" for cell in self.cells)

    @property
    def totals(self) -> Totals:
        return totals([self])

    def cell(self, row: Label, column: Label) -> Cell:
        for cell in self.cells:
            if (cell.row, cell.column) == (row, column):
                return cell
        raise KeyError(f"Table {self.number} has no cell at row {row!r}, column {column!r}")

    def to_csv(self) -> str:
        """A line for each cell, with its figures unrounded."""
        from oefec.papers.exports import as_csv

        return as_csv(self)

    def to_json(self) -> str:
        from oefec.papers.exports import as_json

        return as_json(self)

    def to_latex(self) -> str:
        from oefec.papers.exports import as_latex

        return as_latex(self)

    def __repr__(self) -> str:
        from oefec.papers.display import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from oefec.papers.display import as_html

        return as_html(self)

    def __reduce__(self) -> Reduced:
        labels = self.notes, self.row_heading, self.column_prefix
        return stored("table", self.paper, self.number, self.title, self.cells, *labels)


class Totals(NamedTuple):
    """Counts of cells, in the order of VERDICTS and SOURCES, and without zeros."""

    verdicts: dict[str, int]  # leaves out the matches that are quoted or fitted
    sources: dict[str, int]  # of every cell
    left_out: int  # those matches


def totals(tables: Iterable[Table]) -> Totals:
    cells = [cell for table in tables for cell in table.cells]
    counted = [cell for cell in cells if cell.is_independent or cell.verdict != "match"]
    verdicts, sources = Counter(c.verdict for c in counted), Counter(c.source for c in cells)
    return Totals(
        {verdict: verdicts[verdict] for verdict in VERDICTS if verdicts[verdict]},
        {source: sources[source] for source in SOURCES if sources[source]},
        len(cells) - len(counted),
    )


def read_figure(printed: str) -> tuple[int | float, int]:
    """The number, and how many decimals it was printed with."""
    decimals = len(printed.partition(".")[2])
    return float(printed) if decimals else int(printed), decimals


def agrees(figure: str, value: Fraction | float, tolerance: float = 0) -> bool:
    """Whether the value rounds to the figure, give or take the error."""
    half_unit = Fraction(1, 2 * 10 ** read_figure(figure)[1])
    return abs(Fraction(value) - Fraction(Decimal(figure))) <= half_unit + Fraction(tolerance)


def judge(
    row: Label,
    column: Label,
    printed: str,
    value: Fraction | float,
    *,
    source: str = "run",
    note: str = "",
    erratum: str | None = None,
    unexplained: str | None = None,
    tolerance: float = 0,
) -> Cell:
    """`erratum` is the right figure where the printed one is known to differ, and `unexplained`
    ours where the reason is unknown: the value must then agree with that instead."""
    expected = erratum or unexplained or printed
    verdict = "erratum" if erratum else "open" if unexplained else "match"
    if not agrees(expected, value, tolerance):
        verdict, note = "mismatch", f"Expected {expected}. {note}".strip()
    figure, decimals = read_figure(printed)
    shown = value if isinstance(value, int) else float(value)
    cell = Cell(row, column, figure, shown, verdict, note, decimals, source=source)
    return replace(cell, tolerance=float(tolerance), expected=expected * (expected != printed))


def judge_text(
    row: Label,
    column: Label,
    printed: str,
    value: str,
    *,
    source: str = "quoted",
    note: str = "",
    erratum: str = "",
) -> Cell:
    verdict = "erratum" if erratum else "match"
    if value != (erratum or printed):
        verdict, note = "mismatch", f"Expected {erratum or printed}."
    return Cell(row, column, printed, value, verdict, note, source=source, expected=erratum)
