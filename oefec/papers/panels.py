"""Drawing the panels of a plot. Series that may coincide are bars, and a legend stands below its
axes, so that nothing hides anything."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations, count
from typing import Any, NamedTuple, TypeAlias

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from oefec._base.figure import ShownFigure
from oefec._base.markup import printable
from oefec.papers.table import Table

Tables: TypeAlias = Callable[[str, int], Table]
Series: TypeAlias = Mapping[str, Sequence[float | None]]

# Okabe and Ito's, which stay apart for readers who confuse red and green.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
_DASHES = "-", "--", ":", "-."
_POINTS = 48
_INCHES = 4.3, 3.5
_ACROSS = 3


class Panel(NamedTuple):
    paper: str  # under which the report shows it
    title: str
    x: str
    y: str
    fill: Callable[[Axes, Tables], None]
    caption: str


def draw(panels: Sequence[Panel], tables: Tables) -> Figure:
    figure, all_axes = frame([(panel.title, panel.x, panel.y) for panel in panels])
    for panel, axes in zip(panels, all_axes, strict=True):
        panel.fill(axes, tables)
        add_legend(axes)
    return figure


def frame(
    headings: Sequence[tuple[str, str, str]], inches: tuple[float, float] = _INCHES
) -> tuple[Figure, list[Axes]]:
    """Empty axes of that size for each title, with the names of x and y."""
    down = -(-len(headings) // _ACROSS)
    across = -(-len(headings) // down)
    figure = ShownFigure(figsize=(inches[0] * across, inches[1] * down), layout="constrained")
    for place, (title, x, y) in enumerate(headings, start=1):
        axes = figure.add_subplot(down, across, place, xlabel=x, ylabel=y)
        axes.set_title(title, fontsize=10.5)
        axes.set_prop_cycle(color=_COLOURS)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", alpha=0.25)
        axes.set_axisbelow(True)
    return figure, figure.axes


def add_legend(axes: Axes, columns: int | None = None, handle_length: float = 1.2) -> None:
    handles, labels = axes.get_legend_handles_labels()
    handles.sort(key=lambda handle: handle.get_label() == "printed")
    axes.legend(
        handles=handles,
        loc="upper center",
        bbox_to_anchor=(0.45, -0.2),
        ncols=columns or (3 if len(labels) > 4 or sum(map(len, labels)) > 30 else 4),
        fontsize=9,
        frameon=False,
        columnspacing=1,
        handlelength=handle_length,
    )


def line_style(number: int) -> dict[str, Any]:
    """When the colours run out they come again, with another dash."""
    lap, colour = divmod(number, len(_COLOURS))
    return {"color": _COLOURS[colour], "linestyle": _DASHES[lap % len(_DASHES)]}


def plain_label(text: str) -> str:
    """Matplotlib would take dollars for mathematics, and hide what starts with an underscore."""
    return " " * text.startswith("_") + printable(text).replace("$", r"\$")


def bars(axes: Axes, labels: Sequence[object], ours: Series, printed: Series | None = None) -> None:
    """A bar for each series at each label, and a dot at what the paper prints for it."""
    width, dots = 0.84 / len(ours), []
    for i, (name, heights) in enumerate(ours.items()):
        places = [j + width * (i - (len(ours) - 1) / 2) for j in range(len(labels))]
        shown = [float("nan") if height is None else height for height in heights]
        axes.bar(places, shown, 0.9 * width, label=name)
        figures = (printed or {}).get(name, ())
        dots += [(x, y) for x, y in zip(places, figures, strict=False) if y is not None]
    if dots:
        axes.plot(*zip(*dots, strict=True), "ko", ms=4.5, mec="white", mew=0.7, label="printed")
    axes.set_xticks(range(len(labels)), [*map(str, labels)])


def cheapest(
    axes: Axes, lines: Mapping[str, tuple[float, float]], end: float, styles: Sequence[int] = ()
) -> None:
    """Straight lines, each by its start and slope, with a mark wherever the lowest changes. They
    have enough points to be drawn on a logarithmic scale."""
    xs = [end * (i / _POINTS) ** 2 for i in range(_POINTS + 1)]
    for number, (label, (start, slope)) in zip(styles or count(), lines.items(), strict=False):
        axes.plot(xs, [start + slope * x for x in xs], label=label, **line_style(number))
    changes = []
    for (a, b), (c, d) in combinations(lines.values(), 2):
        x = (c - a) / (b - d) if b != d else -1
        if 0 < x < end and a + b * x <= min(s + t * x for s, t in lines.values()) + 1e-6:
            changes.append((x, a + b * x))
    for x, y in changes:
        # A label drops a line for each mark close on its right, whose label would cover it.
        drop = 12 * (1 + sum(x < other < x + end / 8 for other, _ in changes))
        axes.plot(x, y, "ko", markersize=4)
        axes.annotate(f"{x:.3g}", (x, y), (4, -drop), textcoords="offset points")
    axes.margins(y=0.1)
