"""A plain table of results, for the terminal, Jupyter, CSV and LaTeX. All its text stays text."""

from __future__ import annotations

import csv
import io
import shutil
from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import TYPE_CHECKING, Literal, NamedTuple

from oefec._base.markup import csv_field, for_terminal, latex, printable, terminal_encoding

if TYPE_CHECKING:
    from rich.console import Console

_PLAIN_WIDTH = 130  # of a file or a pipe, which has none of its own
_UNBROKEN = 24  # a cell up to this long stays on one line
_GAP = 2


class Sheet(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    notes: Sequence[str] = ()

    def show(self, console: Console) -> None:
        """Columns that do not fit go into further blocks, each of which repeats the first."""
        from rich.box import Box
        from rich.cells import cell_len
        from rich.table import Table
        from rich.text import Text

        def text(value: object, style: str = "") -> Text:
            return Text(for_terminal(_text(value), console.encoding), style)

        rule = "-" if console.options.ascii_only else "\u2500"
        box = Box("\n".join(["    "] * 2 + [f" {rule * 2} "] + ["    "] * 5), ascii=rule == "-")
        columns = [[*map(text, cells)] for cells in zip(self.headings, *self.rows, strict=True)]
        full = [max(1, *(cell.cell_len for cell in column)) for column in columns]
        least = [
            min(_UNBROKEN, max(1, *map(cell_len, [*heading.plain.split(), *map(str, cells)])))
            for heading, *cells in columns
        ]
        if self.title:
            console.print(text(self.title, "bold"))
        for block in _blocks(least, full, console.width):
            grid = Table(box=box, padding=(0, 1, 0, 0), pad_edge=False, show_edge=False)
            for i, width in block.items():
                heading, *cells = columns[i]
                is_number = all(cell.plain[:1] in "-0123456789" for cell in cells)
                justify: Literal["left", "right"] = "right" if is_number else "left"
                grid.add_column(heading, justify=justify, overflow="fold", width=width)
            for row in zip(*(columns[i][1:] for i in block), strict=True):
                grid.add_row(*row)
            console.print("", grid)
        console.print("", *map(text, self.notes), sep="\n")

    def as_text(self) -> str:
        return captured(self.show)

    def as_html(self) -> str:
        def line(values: Sequence[object], tag: str) -> str:
            return f"<tr>{''.join(f'<{tag}>{escape(_text(v))}</{tag}>' for v in values)}</tr>"

        lines = line(self.headings, "th") + "".join(line(row, "td") for row in self.rows)
        notes = "".join(f"<p>{escape(printable(note))}</p>" for note in self.notes)
        return f"<table><caption>{escape(printable(self.title))}</caption>{lines}</table>{notes}"

    def as_csv(self) -> str:
        output = io.StringIO()
        csv.writer(output).writerows(map(csv_field, row) for row in (self.headings, *self.rows))
        return output.getvalue()

    def as_latex(self) -> str:
        head, *lines = (
            " & ".join(latex(_text(value)) for value in row) + r" \\"
            for row in (self.headings, *self.rows)
        )
        begin = rf"\noindent\begin{{tabular}}{{l{'r' * (len(self.headings) - 1)}}}\hline"
        grid = "\n".join([begin, rf"{head} \hline", *lines, r"\hline\end{tabular}"])
        title = rf"\noindent\textbf{{{latex(self.title)}}}"
        return "\n\n".join([title, grid, *map(latex, self.notes)]) + "\n"


def _blocks(least: list[int], full: list[int], room: int) -> Iterator[dict[int, int]]:
    """The width of each column of each block. Spare room goes to those that would wrap."""
    blocks = [[0]] if least else []
    for i in range(1, len(least)):
        if len(blocks[-1]) > 1 and sum(least[j] + _GAP for j in blocks[-1]) + least[i] > room:
            blocks.append([0])
        blocks[-1].append(i)
    for block in blocks:
        widths = {i: least[i] for i in block}
        while (spare := room - sum(widths.values()) - _GAP * (len(block) - 1)) < 0:
            widths[max(block, key=widths.__getitem__)] -= 1
        for _ in range(spare):
            if wrapped := [i for i in block if widths[i] < full[i]]:
                widths[min(wrapped, key=widths.__getitem__)] += 1
        yield {i: max(width, 1) for i, width in widths.items()}


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (
        ""
        if value is None
        else f"{value:.3f}"
        if isinstance(value, float)
        else printable(str(value))
    )


def terminal_width() -> int:
    return shutil.get_terminal_size((_PLAIN_WIDTH, 24)).columns


def captured(show: Callable[[Console], None]) -> str:
    """What it would print, within the width and the encoding of standard output."""
    from rich.console import Console

    output = io.TextIOWrapper(io.BytesIO(), terminal_encoding(), "backslashreplace")
    show(Console(file=output, width=terminal_width(), color_system=None, force_jupyter=False))
    output.seek(0)
    return "\n".join(line.rstrip() for line in output).strip("\n")


def duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    for unit, scale in ("ns", 1e9), ("us", 1e6), ("ms", 1e3):
        if seconds * scale < 999.5:
            return f"{seconds * scale:.3g} {unit}"
    return f"{seconds:.3g} s"
