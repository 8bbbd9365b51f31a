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
    """A table of a paper that `reproduce` has recomputed.

    It prints as text, and shows as HTML in Jupyter.

    Attributes:
        paper: The name of the paper, as `reproduce` takes it.
        number: The number of the table in the paper.
        title: What the table shows.
        cells: A `Cell` for each figure.
        notes: Sentences on how the figures were found.
        row_heading: The heading above the labels of the rows.
        column_prefix: The text that is shown before the label of each column.

    >>> import oefec
    >>> table = oefec.reproduce("direct-doubling", 1)
    >>> table.title, table.ok
    ('Field operations of a quadrupling', True)
    """

    paper: str
    number: int
    title: str
    cells: tuple[Cell, ...]
    notes: tuple[str, ...] = ()
    row_heading: str = ""
    column_prefix: str = ""

    @property
    def ok(self) -> bool:
        """Whether no cell has the verdict "mismatch".

        >>> import oefec
        >>> table = oefec.reproduce("direct-doubling", 1)
        >>> table.ok
        True
        """
        return all(cell.verdict != "mismatch" for cell in self.cells)

    @property
    def totals(self) -> Totals:
        """The numbers of cells by verdict and by source.

        Its `verdicts` and its `sources` map each word to a count. A match that is quoted or fitted
        reproduces nothing, so it is counted in `left_out` instead of `verdicts`.

        >>> import oefec
        >>> table = oefec.reproduce("direct-doubling", 1)
        >>> print(table.totals)
        12 cells: 8 match, 3 copy, 1 open. Sources: 12 run.
        """
        return totals([self])

    def cell(self, row: Label, column: Label) -> Cell:
        """Returns the `Cell` in a row and a column.

        Args:
            row: The label of the row, as `Cell.row` has it.
            column: The label of the column, as `Cell.column` has it.

        Raises:
            KeyError: The table has no such cell. The message lists the labels that it has.

        >>> import oefec
        >>> oefec.reproduce("cyclic-window", 1).cell(13, "L_max").value
        314
        """
        for cell in self.cells:
            if (cell.row, cell.column) == (row, column):
                return cell
        columns = [cell.column for cell in self.cells if cell.row == row]
        labels = columns or dict.fromkeys(cell.row for cell in self.cells)
        raise KeyError(
            f"Table {self.number} has no cell at row {row!r}, column {column!r}; "
            f"{'that row has the columns' if columns else 'the rows are'} "
            + ", ".join(map(repr, labels))
        )

    def sheet(self) -> Sheet:
        title = f"{self.paper}, Table {self.number}: {self.title}"
        sheet = lay_out(self.cells, self.row_heading, self.column_prefix)
        return sheet._replace(title=title, notes=[*sheet.notes, *self.notes, str(self.totals)])

    def to_csv(self) -> str:
        """Returns the table as CSV, with a line for each cell and its figures unrounded.

        >>> import oefec
        >>> table = oefec.reproduce("direct-doubling", 1)
        >>> table.to_csv().split(",")[:5]
        ['row', 'column', 'printed', 'value', 'verdict']
        """
        return Sheet("", [*Cell.__dataclass_fields__], [*map(astuple, self.cells)]).as_csv()

    def to_json(self) -> str:
        """Returns the table as JSON, with every attribute of every cell.

        >>> import oefec
        >>> import json
        >>> table = oefec.reproduce("direct-doubling", 1)
        >>> json.loads(table.to_json())["paper"]
        'direct-doubling'
        """
        return json.dumps({"format": "oefec-table", "version": 2, **asdict(self)}, indent=2) + "\n"

    def to_latex(self) -> str:
        """Returns the table as LaTeX, which needs no package and fits an article's page.

        >>> import oefec
        >>> table = oefec.reproduce("direct-doubling", 1)
        >>> "tabular" in table.to_latex()
        True
        """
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
