"""The one renderer of tables: for the terminal, HTML, CSV and LaTeX. All their text stays text.

A table never overflows. Columns that do not fit go into further blocks, each of which repeats the
columns that name a row.
"""

from __future__ import annotations

import csv
import io
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from textwrap import wrap
from typing import TYPE_CHECKING, NamedTuple

from oefec._base.markup import Typeset, csv_field, joined, latex, printable, templates
from oefec._base.terminal import console, for_terminal

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

_UNBROKEN = 24  # a cell up to this long stays on one line
_GAP = 2
_NOTEBOOK_WIDTH = 140
_LATEX_WIDTH, _LATEX_LINES = 78, 56  # of a page in a small font; a tabular cannot cross a page
_COLOURS = {"good": "green", "notice": "yellow", "doubt": "magenta", "bad": "bold red"}


class Entry(NamedTuple):
    """A cell that is more than a value."""

    text: str
    below: tuple[str, ...] = ()  # remarks in small print, a line each
    tone: str = ""  # "good", "notice", "doubt", "bad" or "quiet"
    hint: str = ""  # what a browser shows under the pointer

    @property
    def lines(self) -> list[str]:
        return [self.text, *self.below]


class Column(NamedTuple):
    group: str
    heading: str
    entries: Sequence[Entry]
    width: int  # in characters; longer text wraps

    @property
    def is_numeric(self) -> bool:
        return bool(self.group) or all(e.text[:1] in "-0123456789" for e in self.entries)

    @property
    def full_width(self) -> int:
        return _widest(self.heading, *(line for entry in self.entries for line in entry.lines))

    @property
    def least_width(self) -> int:
        lines = (line for entry in self.entries for line in entry.lines)
        return min(_UNBROKEN, _widest(*self.heading.split(), *lines))


class Block(NamedTuple):
    """Columns that stand side by side."""

    columns: Sequence[Column]

    @property
    def groups(self) -> list[tuple[str, list[Column]]]:
        return [(name, [*run]) for name, run in groupby(self.columns, lambda c: c.group)]

    @property
    def has_groups(self) -> bool:
        return any(column.group for column in self.columns)

    @property
    def rows(self) -> list[tuple[Entry, ...]]:
        """Without those that have nothing but a label in a block of groups."""
        rows = zip(*(column.entries for column in self.columns), strict=True)
        return [row for row in rows if not self.has_groups or any(e.text for e in row[1:])]


class Sheet(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    notes: Sequence[str] = ()
    groups: Sequence[str] = ()  # for each column, a heading above it that neighbours may share
    labels: int = 1  # how many columns name a row

    def blocks(self, room: int, encoding: str = "utf-8") -> list[Block]:
        """The fewest that are each at most `room` characters wide. Columns are spread evenly."""

        def shown(words: str) -> str:
            text = for_terminal(words, encoding)
            return Typeset(text, words.latex) if isinstance(words, Typeset) else text

        def clean(value: object) -> Entry:
            entry = value if isinstance(value, Entry) else Entry(_text(value))
            tone, hint, text, *below = map(shown, (entry.tone, entry.hint, *entry.lines))
            return Entry(text, tuple(filter(None, below)), tone, hint)

        names = self.groups or [""] * len(self.headings)
        columns = [
            Column(clean(group).text, clean(heading).text, [*map(clean, cells)], 0)
            for group, heading, *cells in zip(names, self.headings, *self.rows, strict=True)
        ]
        if not columns:
            return []
        columns = [column._replace(width=column.least_width) for column in columns]
        first, others = columns[: self.labels], columns[self.labels :]
        units: list[list[Column]] = []
        for name, run in Block(others).groups:
            units += [_under(name, run)] if name else [[column] for column in run]
        packed = _pack(first, units, room)
        for tighter in range(room - 1, 0, -1) if len(packed) > 1 else ():
            if len(evener := _pack(first, units, tighter)) > len(packed):
                break
            packed = evener
        return [_fit(block, room) for block in packed]

    def show(self, screen: Console) -> None:
        from rich.text import Text

        if self.title:
            screen.print(Text(for_terminal(self.title, screen.encoding), "bold"))
        for block in self.blocks(screen.width, screen.encoding):
            screen.print("", _grid(block, screen.options.ascii_only))
        notes = (Text(for_terminal(note, screen.encoding)) for note in self.notes)
        screen.print("", *notes, sep="\n")

    def as_text(self) -> str:
        """What it would print, within the width and the encoding of standard output."""
        screen = console(color_system=None)
        with screen.capture() as captured:
            self.show(screen)
        return "\n".join(map(str.rstrip, captured.get().splitlines())).strip("\n")

    def as_html(self) -> str:
        page = templates().get_template("sheet.html")
        notes = [*map(printable, self.notes)]
        blocks = self.blocks(_NOTEBOOK_WIDTH)
        return page.render(title=printable(self.title), blocks=blocks, notes=notes)

    def as_csv(self) -> str:
        output = io.StringIO()
        csv.writer(output).writerows(map(csv_field, row) for row in (self.headings, *self.rows))
        return output.getvalue()

    def as_latex(self, *, fit_page: bool = False) -> str:
        """Needs no package. It is one tabular, or with `fit_page` as many as an article's page
        needs, in a small font."""
        blocks = self.blocks(_LATEX_WIDTH if fit_page else 10**4)
        most = _LATEX_LINES if fit_page else None
        parts = [tabular for block in blocks for tabular in _tabulars(block, most)]
        parts += (rf"\noindent {latex(note)}" for note in self.notes)
        small = r"\scriptsize\setlength{\tabcolsep}{4pt}" * fit_page
        parts = [rf"{{\raggedright{small}", *parts, "}"]
        return "\n\n".join([rf"\noindent\textbf{{{latex(self.title)}}}", *parts]) + "\n"


class Tabular(ABC):
    """A value that shows as its sheet, in a terminal and in Jupyter."""

    @abstractmethod
    def sheet(self) -> Sheet: ...

    def __repr__(self) -> str:
        return self.sheet().as_text()

    def _repr_html_(self) -> str:
        return self.sheet().as_html()


def duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    unit, scale = _unit_of(seconds)
    return f"{seconds * scale:.3g} {unit}"


def in_one_unit(heading: str, times: Sequence[float | None]) -> tuple[str, list[str]]:
    """The heading and the cells of a column of seconds. The least time has three figures."""
    least = min(filter(None, times), default=1.0)
    unit, scale = _unit_of(least)
    decimals = sum(least * scale < bound for bound in (9.995, 99.95))
    cells = ["" if seconds is None else f"{seconds * scale:.{decimals}f}" for seconds in times]
    return joined(heading, " (", Typeset(unit, unit.replace("u", r"$\mu$")), ")"), cells


def _unit_of(seconds: float) -> tuple[str, float]:
    units = ("ns", 1e9), ("us", 1e6), ("ms", 1e3)
    return next(((unit, scale) for unit, scale in units if seconds * scale < 999.5), ("s", 1))


def _text(value: object) -> str:
    if isinstance(value, Typeset):
        return value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.3f}"
    return "" if value is None else str(value)


def _widest(*texts: str) -> int:
    from rich.cells import cell_len

    return max([1, *map(cell_len, texts)])


def _span(columns: Sequence[Column]) -> int:
    return sum(column.width + _GAP for column in columns) - _GAP


def _under(heading: str, columns: list[Column]) -> list[Column]:
    """Widened, so that the heading above them keeps its words whole."""
    lack = max(0, _widest(*heading.split()) - _span(columns))
    return [columns[0]._replace(width=columns[0].width + lack), *columns[1:]]


def _pack(first: list[Column], units: list[list[Column]], room: int) -> list[list[Column]]:
    """The columns of a unit stay together."""
    blocks = [[*first]]
    for unit in units:
        if len(blocks[-1]) > len(first) and _span(blocks[-1] + unit) > room:
            blocks.append([*first])
        blocks[-1] += unit
    return blocks


def _fit(columns: list[Column], room: int) -> Block:
    """The widest columns give what is lacking, and spare room goes to those that would wrap."""
    widths, full = [c.width for c in columns], [c.full_width for c in columns]
    spare = room - _span(columns)
    for _ in range(-spare):
        widths[widths.index(max(widths))] -= 1
    for _ in range(spare):
        if not (wrapped := [i for i, width in enumerate(widths) if width < full[i]]):
            break
        widths[min(wrapped, key=widths.__getitem__)] += 1
    return Block([c._replace(width=max(w, 1)) for c, w in zip(columns, widths, strict=True)])


def _grid(block: Block, ascii_only: bool) -> Table:
    """rich has no cell that spans columns, so the groups' headings are a grid of their own."""
    from rich.box import Box
    from rich.table import Table
    from rich.text import Text

    rule = "--" if ascii_only else "\u2500\u2500"
    box = Box("\n".join(["    "] * 2 + [f" {rule} "] + ["    "] * 5), ascii=ascii_only)
    grid = Table(box=box, padding=(0, 1, 0, 0), pad_edge=False, show_edge=False)
    for column in block.columns:
        grid.add_column(Text(column.heading), width=column.width, overflow="fold")
        grid.columns[-1].justify = "right" if column.is_numeric else "left"
    for row in block.rows:
        grid.add_row(*(Text("\n".join(e.lines), _COLOURS.get(e.tone, "")) for e in row))
    if not block.has_groups:
        return grid
    above = Table(box=box, padding=(0, 1, 0, 0), pad_edge=False, show_edge=False, show_header=False)
    for _, columns in block.groups:
        above.add_column(width=_span(columns), justify="center", overflow="fold")
    above.add_row(*(Text(name, "bold") for name, _ in block.groups))
    both = Table.grid()
    both.add_row(above)
    both.add_row(grid)
    return both


def _tabulars(block: Block, most_lines: int | None) -> Iterator[str]:
    def line(texts: Sequence[str]) -> str:
        return " & ".join(map(latex, texts)) + r" \\"

    def form(column: Column) -> str:
        if all(len(text) <= column.width for entry in column.entries for text in entry.lines):
            return "r" if column.is_numeric else "l"
        return f"p{{{column.width / 2:.1f}em}}"

    head = [rf"\noindent\begin{{tabular}}{{{''.join(map(form, block.columns))}}}\hline"]
    if block.has_groups:
        spans = (rf"\multicolumn{{{len(c)}}}{{c}}{{{latex(name)}}}" for name, c in block.groups)
        head.append(" & ".join(spans) + r" \\")
    headings = (
        [c.heading] if isinstance(c.heading, Typeset) else wrap(c.heading, c.width)
        for c in block.columns
    )
    head += map(line, zip_longest(*headings, fillvalue=""))
    head.append(r"\hline")
    pages: list[list[str]] = [[]]
    height = 0
    for row in block.rows:
        if most_lines and height >= most_lines:
            pages.append([])
            height = 0
        pages[-1] += map(line, zip_longest(*(entry.lines for entry in row), fillvalue=""))
        cells = zip(row, block.columns, strict=True)
        height += max(sum(-(-len(text) // c.width) or 1 for text in e.lines) for e, c in cells)
    for lines in pages:
        yield "\n".join([*head, *lines, r"\hline\end{tabular}"])
