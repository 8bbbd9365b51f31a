"""Cells as a sheet: the printed figure beside ours, and under them whatever needs saying."""

from collections.abc import Sequence
from math import floor, log10

from oefec._base.display import Entry, Sheet
from oefec.papers.cell import Cell

TONES = {"match": "good", "erratum": "notice", "copy": "quiet", "open": "doubt", "mismatch": "bad"}
_COUNTED, _TIMED = ("printed", "here"), ("printed", "as in the paper", "this machine's best")
_UNSAID = ("match", "timing")  # the usual verdicts, which a note states once


def lay_out(cells: Sequence[Cell], row_heading: str, column_prefix: str) -> Sheet:
    notes = [*dict.fromkeys(cell.note for cell in cells if cell.note)]
    columns = dict.fromkeys(cell.column for cell in cells)
    timed = {cell.column for cell in cells if cell.best is not None}
    headings = {column: _TIMED if column in timed else _COUNTED for column in columns}
    entries = {(c.row, c.column): (_printed(c), _ours(c, notes), _best(c)) for c in cells}
    places = [(column, i) for column in columns for i in range(len(headings[column]))]
    rows = [
        [str(row), *(entries.get((row, column), ("", "", ""))[i] for column, i in places)]
        for row in dict.fromkeys(cell.row for cell in cells)
    ]
    groups = ["", *(f"{column_prefix}{column}" for column, _ in places)]
    marked = [f"[{number}] {note}" for number, note in enumerate(notes, start=1)]
    if any(cell.verdict == "match" for cell in cells):
        marked.insert(0, "A count with no verdict under it is a match.")
    return Sheet(
        "", [row_heading, *(headings[column][i] for column, i in places)], rows, marked, groups
    )


def _printed(cell: Cell) -> Entry:
    if cell.printed is None:
        return Entry("-")
    text = f"{cell.printed:.{cell.decimals}f}" if isinstance(cell.printed, float) else cell.printed
    tolerance = f"+-{_significant(cell.tolerance, 2)}" if cell.tolerance else ""
    return Entry(str(text), tolerance or _multiple(cell.printed_ratio, cell.baseline))


def _ours(cell: Cell, notes: list[str]) -> Entry:
    text = str(cell.value)
    if isinstance(cell.value, float):
        is_timed = cell.verdict == "timing"
        text = _significant(cell.value) if is_timed else f"{cell.value:.{cell.decimals + 1}f}"
    remarks = [
        _multiple(cell.ratio, cell.baseline),
        "" if cell.verdict in _UNSAID else cell.verdict,
        "" if cell.is_independent else cell.source,
        f"[{notes.index(cell.note) + 1}]" if cell.note else "",
    ]
    is_counted = cell.is_independent or cell.verdict != "match"
    tone = TONES.get(cell.verdict, "") if is_counted else "quiet"
    return Entry(f"{text} {cell.unit}".strip(), " ".join(filter(None, remarks)), tone)


def _best(cell: Cell) -> Entry:
    if cell.best is None:
        return Entry("")
    text = f"{_significant(cell.best)} {cell.unit}".strip()
    return Entry(text, _multiple(cell.best_ratio, cell.baseline))


def _multiple(ratio: float | None, baseline: str) -> str:
    return f"{_significant(ratio)} {baseline}" if ratio is not None and baseline else ""


def _significant(number: float, digits: int = 3) -> str:
    """Never with an exponent."""
    rounded = float(f"{number:.{digits}g}")
    return f"{number:.{max(0, digits - 1 - floor(log10(abs(rounded) or 1)))}f}"
