"""Drawing the panels of a plot. Series that may coincide are bars, and a legend stands below its
axes, so that nothing hides anything."""

from __future__ import annotations

import io
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from oefec.papers.table import Table

Tables: TypeAlias = Callable[[str, int], Table]
Series: TypeAlias = Mapping[str, Sequence[float | None]]

# Okabe and Ito's, which stay apart for readers who confuse red and green.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
_INCHES = 4.3, 3.5
_ACROSS = 3


class Panel(NamedTuple):
    paper: str  # under which the report shows it
    title: str
    x: str
    y: str
    fill: Callable[[Axes, Tables], None]
    caption: str


class _Figure(Figure):
    def _repr_png_(self) -> bytes:
        """Jupyter shows a plain Figure only after pyplot was used."""
        self.savefig(image := io.BytesIO(), format="png")
        return image.getvalue()


def draw(panels: Sequence[Panel], tables: Tables) -> Figure:
    down = -(-len(panels) // _ACROSS)
    across = -(-len(panels) // down)
    figure = _Figure(figsize=(_INCHES[0] * across, _INCHES[1] * down), layout="constrained")
    for place, panel in enumerate(panels, start=1):
        axes = figure.add_subplot(down, across, place, xlabel=panel.x, ylabel=panel.y)
        axes.set_title(panel.title, fontsize=10.5)
        axes.set_prop_cycle(color=_COLOURS)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", alpha=0.25)
        axes.set_axisbelow(True)
        panel.fill(axes, tables)
        handles, labels = axes.get_legend_handles_labels()
        handles.sort(key=lambda handle: handle.get_label() == "printed")
        axes.legend(
            handles=handles,
            loc="upper center",
            bbox_to_anchor=(0.45, -0.2),
            ncols=3 if len(labels) > 4 or sum(map(len, labels)) > 30 else 4,
            fontsize=9,
            frameon=False,
            columnspacing=1,
            handlelength=1.2,
        )
    return figure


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


def cheapest(axes: Axes, lines: Mapping[str, tuple[float, float]], end: float) -> None:
    """Straight lines, each by its start and slope, with a mark wherever the lowest changes."""
    for label, (start, slope) in lines.items():
        axes.plot([0, end], [start, start + slope * end], label=label)
    for (a, b), (c, d) in combinations(lines.values(), 2):
        x = (c - a) / (b - d) if b != d else -1
        if 0 < x < end and a + b * x <= min(s + t * x for s, t in lines.values()) + 1e-6:
            axes.plot(x, a + b * x, "ko", markersize=4)
            axes.annotate(f"{x:.3g}", (x, a + b * x), (4, -12), textcoords="offset points")
    axes.margins(y=0.1)
