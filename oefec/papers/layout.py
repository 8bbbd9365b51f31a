"""Cells as a sheet: the printed figure beside ours, and under them whatever needs saying."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from math import floor, log10

from oefec._base.display import Entry, Sheet
from oefec.papers.cell import Cell

TONES = {"match": "good", "erratum": "notice", "copy": "quiet", "open": "doubt", "mismatch": "bad"}
_COUNTED, _TIMED = ("here",), ("as in the paper", "this machine's best")
_UNSAID = ("match", "timing")  # the usual verdicts, which a note states once
_MEANINGS = {
    "erratum": "the paper's own text gives our figure",
    "copy": "our copy of the table is damaged",
    "open": "the paper does not say enough to explain the difference",
    "extra": "a figure under other conventions, which is not judged",
    "mismatch": "a difference that is not known",
}


def lay_out(cells: Sequence[Cell], row_heading: str, column_prefix: str) -> Sheet:
    notes = [*dict.fromkeys(cell.note for cell in cells if cell.note)]
    columns = dict.fromkeys(cell.column for cell in cells)
    unit = _unit(cells)
    headings = {name: _headings([c for c in cells if c.column == name], unit) for name in columns}
    entries = {(cell.row, cell.column): _entries(cell, notes, unit) for cell in cells}
    places = [(column, i) for column in columns for i in range(len(headings[column]))]
    rows = [
        [str(row), *(entries.get((row, column), ("", "", ""))[i] for column, i in places)]
        for row in dict.fromkeys(cell.row for cell in cells)
    ]
    groups = ["", *(f"{column_prefix}{column}" for column, _ in places)]
    marked = [f"[{number}] {note}" for number, note in enumerate(notes, start=1)]
    below = [headings[column][i] for column, i in places]
    return Sheet("", [row_heading, *below], rows, [*_keys(cells), *marked], groups)


def _keys(cells: Sequence[Cell]) -> Iterator[str]:
    """What goes without saying in each cell."""
    if any(cell.verdict == "match" for cell in cells):
        but = ", unless it is a time" if any(cell.verdict == "timing" for cell in cells) else ""
        yield f"A figure with no verdict under it is a match{but}."
    verdicts = {cell.verdict for cell in cells}
    if meanings := [f"{name}: {text}." for name, text in _MEANINGS.items() if name in verdicts]:
        yield " ".join(meanings)
    if any(cell.tolerance for cell in cells):
        yield (
            "Under a sampled mean stand the figure that it is held to and its tolerance, to which "
            "half a unit of that figure's last decimal is added."
        )


def _headings(column: Sequence[Cell], unit: str) -> list[str]:
    suffix = f", {unit}" if unit and any(cell.unit for cell in column) else ""
    ours = _TIMED if any(cell.best is not None for cell in column) else _COUNTED
    return ["printed", *(heading + suffix for heading in ours)]


def _unit(cells: Sequence[Cell]) -> str:
    """That of all the times. A table from an earlier release may have several."""
    units = {cell.unit for cell in cells} - {""}
    return units.pop() if len(units) == 1 else ""


def _entries(cell: Cell, notes: list[str], unit: str) -> tuple[Entry, Entry, Entry]:
    ours, best = _ours(cell, notes), Entry("")
    if cell.unit not in ("", unit):
        ours = ours._replace(text=f"{ours.text} {cell.unit}")
    if cell.best is not None:
        best = Entry(_significant(cell.best), (_multiple(cell.best_ratio, cell),))
    if cell.printed is None:
        return Entry("-", tone="quiet"), ours, best
    return Entry(_printed(cell), (_multiple(cell.printed_ratio, cell),)), ours, best


def _printed(cell: Cell) -> str:
    if isinstance(cell.printed, str):
        return cell.printed
    decimals = max(0, cell.decimals - round(log10(cell.printed_scale)))
    return f"{Decimal(str(cell.printed)) * cell.printed_scale:.{decimals}f}"


def _ours(cell: Cell, notes: list[str]) -> Entry:
    text, is_timed = str(cell.value), cell.verdict == "timing"
    if isinstance(cell.value, float):
        decimals = max(cell.decimals + 1, len(cell.expected.partition(".")[2]))
        text = _significant(cell.value) if is_timed else f"{cell.value:.{decimals}f}"
    held = ""
    if cell.tolerance:
        held = f"{cell.expected or _printed(cell)}+-{_significant(cell.tolerance, 2)}"
    words = [
        "" if cell.verdict in _UNSAID else cell.verdict,
        "" if cell.is_independent else cell.source,
        f"[{notes.index(cell.note) + 1}]" if cell.note else "",
    ]
    is_counted = cell.is_independent or cell.verdict != "match"
    return Entry(
        text,
        (_multiple(cell.ratio, cell), held, " ".join(filter(None, words))),
        TONES.get(cell.verdict, "") if is_counted else "quiet",
        "" if is_timed else ", ".join(filter(None, [cell.verdict, cell.source])),
    )


def _multiple(ratio: float | None, cell: Cell) -> str:
    """A long name would set the column's width, so that is left to the table's note."""
    is_baseline = cell.printed_ratio == 1 and cell.ratio in (1, None)
    if ratio is None or not cell.baseline or is_baseline:
        return ""
    return _significant(ratio) + (f" {cell.baseline}" if len(cell.baseline) <= 2 else "x")


def _significant(number: float, digits: int = 3) -> str:
    """Never with an exponent."""
    rounded = float(f"{number:.{digits}g}")
    return f"{number:.{max(0, digits - 1 - floor(log10(abs(rounded) or 1)))}f}"
