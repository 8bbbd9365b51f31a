"""The tables as the page shows them. Lim and Hwang print three tables twice, for two machines. Each
such pair is one section, which has our figures twice only where the machines' algorithms differ."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from oefec._base.display import Sheet
from oefec.papers import field_arithmetic_timings as lim_hwang
from oefec.papers.cell import Cell
from oefec.papers.layout import lay_out
from oefec.papers.table import Table, totals

# By the Pentium's table. The Alpha's is the next.
_PAIRS = {7: "Inversions", 9: "Field operations", 11: "Curve operations"}
_MACHINES = "on a Pentium II at 266 MHz and an Alpha 21164 at 533 MHz (us)"
_REPEATS = "An Alpha's row has our figures only if the paper chose other algorithms for it."


class Section(NamedTuple):
    numbers: Sequence[int]
    title: str
    sheet: Sheet


def sections(tables: Sequence[Table]) -> Iterator[Section]:
    left = {table.number: table for table in tables}
    while left:
        table = left.pop(next(iter(left)))
        if table.paper == lim_hwang.PAPER and table.number in _PAIRS and table.number + 1 in left:
            yield _pair(table, left.pop(table.number + 1))
        else:
            yield Section([table.number], table.title, table.sheet())


def _pair(pentium: Table, alpha: Table) -> Section:
    cells = []
    for row in dict.fromkeys(cell.row for cell in pentium.cells):
        is_repeat = not _algorithms_differ(pentium.number, str(row))
        cells += [replace(c, row=f"{row}, Pentium") for c in pentium.cells if c.row == row]
        own = [replace(c, row=f"{row}, Alpha") for c in alpha.cells if c.row == row]
        cells += map(_only_printed, own) if is_repeat else own
    sheet = lay_out(cells, pentium.row_heading, pentium.column_prefix)
    own_notes = dict.fromkeys([*pentium.notes, *alpha.notes])
    notes = [*sheet.notes, _REPEATS, *own_notes, str(totals([pentium, alpha]))]
    title = f"{_PAIRS[pentium.number]} {_MACHINES}"
    return Section([pentium.number, alpha.number], title, sheet._replace(notes=notes))


def _algorithms_differ(number: int, field: str) -> bool:
    """In Tables 7 and 8 the columns name the algorithms."""
    name, machines = lim_hwang.CURVES[field], (lim_hwang.PENTIUM, lim_hwang.ALPHA)
    first, second = (lim_hwang.papers_choices(name, machine) for machine in machines)
    return number != 7 and first != second


def _only_printed(cell: Cell) -> Cell:
    return replace(cell, value="", ratio=None, best=None) if cell.verdict == "timing" else cell
