"""A plan as SVG, after Kobayashi, Hoshino and Aoki's grid: a row for each digit, a column for each
bit, and a line through the bits that one addition takes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from html import escape
from textwrap import wrap

from oefec._base.markup import printable
from oefec.plans.facts import CurveFacts
from oefec.plans.recording import Recording
from oefec.plans.unfolding import Window, has_named_rows, named_windows_of, windows_of

MOST_STEPS, MOST_CELLS = 4000, 20_000
_CELL, _LEFT, _TOP, _WRAP = 24, 48, 20, 36  # pixels, and cells in a line
_LETTER, _LINE = 8, 16  # pixels, at most
_CAPTION = 80  # letters that a line of a caption may take, however narrow the grid is
_COLOURS = ("#0072b2", "#d55e00", "#007a5a", "#a2487c", "#8a6100", "#5b4db3", "#b2182b", "#3f7f93")

_Cell = tuple[int, int]  # the power of phi, and the power of 2


class _Grid:
    """The longer side runs from right to left, over as many bands as it needs."""

    def __init__(self, degree: int, bits: int, names: list[str]) -> None:
        """Rows without names are the powers of phi."""
        self._names, self._is_turned = names, not names and degree > max(bits, _WRAP)
        self._left = max([_LEFT, *(_LETTER * (len(name) + 2) for name in names)])
        self.rows, self.columns = (bits, degree) if self._is_turned else (degree, bits)
        self._across, self._band = min(self.columns, _WRAP), self.rows * _CELL + _TOP + 8
        self.width = self._left + self._across * _CELL + 2
        self.height = -(-self.columns // _WRAP) * self._band

    def _corner(self, row: int, column: int) -> tuple[int, int]:
        band = (self.columns - 1) // _WRAP - column // _WRAP
        x = self._left + (self._across - 1 - column % _WRAP) * _CELL
        return x, band * self._band + _TOP + row * _CELL

    def centre(self, cell: _Cell) -> tuple[int, int]:
        x, y = self._corner(*(cell[::-1] if self._is_turned else cell))
        return x + _CELL // 2, y + _CELL // 2

    def band(self, cell: _Cell) -> int:
        return cell[not self._is_turned] // _WRAP

    def _name(self, y: int, row: int) -> str:
        if not self._names:
            return ""
        return f'<text x="{self._left // 2}" y="{y}" fill="#555">{_as_xml(self._names[row])}</text>'

    def frame(self) -> Iterator[str]:
        down, across = ("2", "&#966;") if self._is_turned else ("&#966;", "2")
        for column in range(self.columns):
            x, y = self._corner(0, column)
            yield _label(x + _CELL // 2, y - 4, across, column, 9)
            for row in range(self.rows):
                top = y + row * _CELL
                yield f'<path d="M{x} {top}h{_CELL}v{_CELL}H{x}z" fill="none" stroke="#ddd"/>'
                if column == self.columns - 1 or column % _WRAP == _WRAP - 1:
                    yield self._name(top + 17, row) or _label(x - 20, top + 17, down, row, 13)


def _label(x: int, y: int, base: str, power: int, size: int) -> str:
    exponent = f'<tspan dy="-4" font-size="{max(size - 4, 8)}">{power}</tspan>'
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="#555">{base}{exponent}</text>'


def _as_xml(text: str) -> str:
    return escape(printable(text)).encode("ascii", "xmlcharrefreplace").decode()


def _describe(window: Window) -> str:
    name = f"v{window.value}" if window.value else "P"
    return f"{'+' if window.sign > 0 else '-'} 2^{window.shift} phi^{window.rotation} {name}"


def draw(facts: CurveFacts, plan: Recording, *, captioned: bool = False) -> str:
    """The plan's description is the title, and if `captioned` it also stands above the grid."""
    uses_phi = any(step.operation == "frobenius" for step in plan.steps)
    m = facts.degree if uses_phi else 1
    _require_room(plan, m * len(plan.scalars))
    if has_named_rows(plan):
        names, found = named_windows_of(facts, plan)
        _require_room(plan, m := len(names))
    else:
        names, found = [], windows_of(facts, plan)
    windows = [(window, window.cells()) for window in found]
    bits = 1 + max((j for _, cells in windows for _, j in cells), default=0)
    grid = _Grid(m, bits, names)
    lines, marks, taken = [], [], defaultdict[_Cell, list[tuple[int, str, str]]](list)
    for index, (window, cells) in enumerate(windows):
        colour = _COLOURS[index % len(_COLOURS)]
        for band in {*map(grid.band, cells)}:
            points = sorted(grid.centre(cell) for cell in cells if grid.band(cell) == band)
            lines.append(_join(points, colour, 1 if index % 2 else -1))
        for cell, sign in cells.items():
            taken[cell].append((sign, colour, _describe(window)))
    for cell, parts in taken.items():
        (x, y), total = grid.centre(cell), sum(sign for sign, _, _ in parts)
        colour = parts[0][1] if len(parts) == 1 else "#444"
        text = {1: "+", -1: "&#8722;"}.get(total, str(total))
        marks.append(
            f'<g><title>{" ".join(part[2] for part in parts)}</title><circle cx="{x}" cy="{y}" '
            f'r="7" fill="{colour}"/><text x="{x}" y="{y + 4}" fill="#fff">{text}</text></g>'
        )
    return _picture(grid, "".join([*grid.frame(), *lines, *marks]), str(plan), captioned)


def _picture(grid: _Grid, shapes: str, title: str, captioned: bool) -> str:
    """It paints its own background, since a viewer may drop styles and have a dark page."""
    caption = wrap(printable(title), max(_CAPTION, grid.width // _LETTER)) if captioned else []
    top = _LINE * len(caption) + 8 * captioned
    width = max([grid.width, *(_LETTER * len(line) for line in caption)])
    words = "".join(
        f'<text x="4" y="{_LINE * row}">{_as_xml(line)}</text>'
        for row, line in enumerate(caption, start=1)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" '
        f'viewBox="0 0 {width} {top + grid.height}" font-family="sans-serif" font-size="12" '
        f'style="max-width:100%"><title>{_as_xml(title)}</title>'
        f'<rect width="100%" height="100%" fill="#fff"/><g font-family="monospace">{words}</g>'
        f'<g text-anchor="middle" transform="translate(0 {top})">{shapes}</g></svg>'
    )


def _require_room(plan: Recording, rows: int) -> None:
    if len(plan.steps) > MOST_STEPS or rows * plan.doublings > MOST_CELLS:
        raise ValueError(
            f"a drawing is limited to {MOST_STEPS:,} steps and {MOST_CELLS:,} cells; see plan.steps"
        )


def _join(points: list[tuple[int, int]], colour: str, side: int) -> str:
    """Bowed, so as to pass beside the marks of other windows."""
    (x, y), path = points[0], ""
    for u, v in points[1:]:
        is_far = abs(u - x) + abs(v - y) > _CELL
        dx, dy = 14 * side * is_far * (u == x), 14 * side * is_far * (v == y)
        path += f"M{x} {y}C{x + dx} {y + dy} {u + dx} {v + dy} {u} {v}"
        x, y = u, v
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="2"/>' if path else ""
