"""A regenerated table, and how each cell gets its verdict."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, astuple, dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from oefec._base.display import Sheet, Tabular
from oefec._stored import Reduced, restores, stored
from oefec.papers.cell import SOURCES, VERDICTS, Cell, Label
from oefec.papers.layout import lay_out


@restores("table")
@dataclass(frozen=True, repr=False)
class Table(Tabular):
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

    def sheet(self) -> Sheet:
        title = f"{self.paper}, Table {self.number}: {self.title}"
        sheet = lay_out(self.cells, self.row_heading, self.column_prefix)
        return sheet._replace(title=title, notes=[*sheet.notes, *self.notes, str(self.totals)])

    def to_csv(self) -> str:
        """A line for each cell, with its figures unrounded."""
        return Sheet("", [*Cell.__dataclass_fields__], [*map(astuple, self.cells)]).as_csv()

    def to_json(self) -> str:
        return json.dumps({"format": "oefec-table", "version": 2, **asdict(self)}, indent=2) + "\n"

    def to_latex(self) -> str:
        return self.sheet().as_latex(fit_page=True)

    def __reduce__(self) -> Reduced:
        labels = self.notes, self.row_heading, self.column_prefix
        return stored("table", self.paper, self.number, self.title, self.cells, *labels)


class Totals(NamedTuple):
    """Counts of cells, in the order of VERDICTS and SOURCES, and without zeros."""

    verdicts: dict[str, int]  # leaves out the matches that are quoted or fitted
    sources: dict[str, int]  # of every cell
    left_out: int  # those matches

    def __str__(self) -> str:
        verdicts = [f"{count} {verdict}" for verdict, count in self.verdicts.items()]
        verdicts += [f"{self.left_out} not counted"] * bool(self.left_out)
        sources = ", ".join(f"{count} {source}" for source, count in self.sources.items())
        cells = sum(self.verdicts.values()) + self.left_out
        return f"{cells} cells: {', '.join(verdicts)}." + f" Sources: {sources}." * bool(sources)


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
    copy: str | None = None,
    unexplained: str | None = None,
    extra: str | None = None,
    tolerance: float = 0,
) -> Cell:
    """Where the value is known to differ from the printed figure, it must agree with another: the
    right one (`erratum`), that of the paper's text (`copy`), or ours (`unexplained`, `extra`)."""
    known = {"erratum": erratum, "copy": copy, "open": unexplained, "extra": extra}
    verdict, expected = next(((v, f) for v, f in known.items() if f), ("match", printed))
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
