"""Tables for the terminal and for Jupyter: printed figure, ours and the verdict, side by side."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from html import escape
from itertools import chain

from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from oefec._base.display import captured
from oefec.papers.table import VERDICTS, Cell, Label, Table

HEADINGS = ("printed", "here", "verdict")
_STYLES = {"match": "green", "erratum": "yellow", "open": "magenta", "mismatch": "bold red"}


class Layout:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.title = f"{table.paper}, Table {table.number}: {table.title}"
        self.rows = list(dict.fromkeys(cell.row for cell in table.cells))
        self.columns = list(dict.fromkeys(cell.column for cell in table.cells))
        self._notes = list(dict.fromkeys(cell.note for cell in table.cells if cell.note))
        self._texts = {(cell.row, cell.column): self._write(cell) for cell in table.cells}

    def _write(self, cell: Cell) -> tuple[str, str, str]:
        printed, value = cell.printed, cell.value
        if isinstance(printed, float):
            printed = f"{printed:.{cell.decimals}f}"
        if isinstance(value, float):
            value = f"{value:.{_decimals(cell)}f}"
        mark = f" [{self._notes.index(cell.note) + 1}]" if cell.note else ""
        return (
            "-" if printed is None else f"{printed}{_ratio(cell.printed_ratio, cell.baseline)}",
            f"{value} {cell.unit}".strip() + _ratio(cell.ratio, cell.baseline),
            cell.verdict + mark,
        )

    def texts(self, row: Label, column: Label) -> tuple[str, str, str]:
        return self._texts.get((row, column), ("", "", ""))

    def heading(self, column: Label) -> str:
        return f"{self.table.column_prefix}{column}"

    def footer(self) -> list[str]:
        counts = Counter(cell.verdict for cell in self.table.cells)
        summary = ", ".join(
            f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict]
        )
        marked = [f"[{number}] {note}" for number, note in enumerate(self._notes, start=1)]
        return [*marked, *self.table.notes, f"{len(self.table.cells)} cells: {summary}."]

    def blocks(self, width: int) -> Iterator[list[Label]]:
        """The columns, in runs that fit the width."""
        room = width - max(len(str(label)) for label in [*self.rows, self.table.row_heading]) - 4
        block: list[Label] = []
        used = 0
        for column in self.columns:
            lines = [
                HEADINGS,
                (self.heading(column), "", ""),
                *(self.texts(r, column) for r in self.rows),
            ]
            needed = sum(max(map(len, texts)) + 3 for texts in zip(*lines, strict=True))
            if block and used + needed > room:
                yield block
                block, used = [], 0
            block.append(column)
            used += needed
        yield block


def _decimals(cell: Cell) -> int:
    """Of our figure. A timing is too noisy for more than the paper prints."""
    if cell.verdict != "timing":
        return cell.decimals + 1
    return 1 + (float(cell.value) < 10) if cell.unit else cell.decimals


def _ratio(ratio: float | None, baseline: str) -> str:
    if ratio is None or not baseline:
        return ""
    return f" ({ratio:{'.0f' if ratio >= 100 else '.3g'}} {baseline})"


def show(table: Table, console: Console) -> None:
    layout = Layout(table)
    console.print(Text(layout.title, style="bold"))
    for block in layout.blocks(console.width):
        grid = Grid(box=box.SIMPLE_HEAD, pad_edge=False)
        grid.add_column(Text(table.row_heading), overflow="fold")
        for column in block:
            grid.add_column(
                Text(f"{layout.heading(column)}\nprinted"), justify="right", overflow="fold"
            )
            grid.add_column("here", justify="right", overflow="fold")
            grid.add_column("verdict", overflow="fold")
        for row in layout.rows:
            texts = chain.from_iterable(layout.texts(row, column) for column in block)
            grid.add_row(
                Text(str(row)), *(Text(t, _STYLES.get(t.partition(" ")[0], "")) for t in texts)
            )
        console.print(grid)
    console.print(Text("\n".join(layout.footer()) + "\n"))


def as_text(table: Table) -> str:
    return captured(lambda console: show(table, console))


def _class(text: str) -> str:
    word = text.partition(" ")[0]
    return f' class="{word}"' if word in VERDICTS else ""


def as_html(table: Table) -> str:
    layout = Layout(table)

    def line(label: str, cells: list[str], tag: str, attributes: str = "") -> str:
        parts = "".join(f"<{tag}{attributes}{_class(t)}>{escape(t)}</{tag}>" for t in cells)
        return f"<tr><th>{escape(label)}</th>{parts}</tr>"

    lines = [
        line("", [layout.heading(column) for column in layout.columns], "th", ' colspan="3"'),
        line(table.row_heading, [*HEADINGS] * len(layout.columns), "th"),
        *(
            line(str(row), [text for c in layout.columns for text in layout.texts(row, c)], "td")
            for row in layout.rows
        ),
    ]
    footer = "<br>".join(map(escape, layout.footer()))
    return (
        f"<table><caption>{escape(layout.title)}</caption>{''.join(lines)}</table><p>{footer}</p>"
    )
