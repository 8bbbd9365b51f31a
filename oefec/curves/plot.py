"""A picture of a curve's points."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from oefec._base.figure import ShownFigure
from oefec.arithmetic.element import FieldElement
from oefec.engine.engine import Engine


def plot_points(
    engine: Engine, points: Sequence[Sequence[FieldElement]], style: Mapping[str, Any]
) -> Figure:
    field, figure = engine.field, ShownFigure(figsize=(4.5, 4.7), layout="constrained")
    size, suffix = field.order(), ".to_integer()" * (field.degree() > 1)
    limits = -0.5 - size / 50, size - 0.5 + size / 50
    axes = figure.add_subplot(xlabel=f"x{suffix}", ylabel=f"y{suffix}", xlim=limits, ylim=limits)
    title = f"{engine.write_equation(latex=False)} over GF({size})"
    axes.set_title(title, fontsize=10.5, wrap=True, parse_math=False)
    axes.set_aspect("equal")
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    xs, ys = ([point[i].to_integer() for point in points] for i in range(2))
    axes.scatter(xs, ys, **{"s": min(36, max(2000 / size, 0.5)), "linewidths": 0, **style})
    return figure
