"""The figures of a comparison. A method has the same colour and dash in every panel."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullLocator

from oefec._base.counting import write_weights
from oefec.explore.measurement import COLUMNS, TIMES, Measurement, value_in
from oefec.machines.machine import Machine
from oefec.papers.panels import add_legend, cheapest, frame, line_style, plain_label

_SPREADS = {"cost": "spread", "cycles": "cycles_spread"}
_LEAST_END = 10  # of I/M
_MARKERS = "osD^vPX"  # hollow, so that one shows through another
_LINEAR_RANGE = 5  # of the highest value over the lowest
_LEGEND_CHARACTERS = 56  # that fit side by side under a panel


def against_inversion(rows: Sequence[Measurement], weights: Mapping[str, float]) -> Figure:
    """A panel for each curve. A dotted upright marks the I/M of the weights."""
    if not (product := weights.get("field.mul")):
        raise ValueError('a plot against I/M needs a weight for M; give one, or use against="size"')
    inversion, styles = weights.get("field.inv", 0), _styles(rows)
    curves = [*dict.fromkeys(str(row.curve_label) for row in rows)]
    others = write_weights({name: w for name, w in weights.items() if name != "field.inv"})
    headings = [(plain_label(label), "I / M", f"cost: {others} + (I / M) I") for label in curves]
    figure, all_axes = frame(headings, _inches(styles))
    end = max(_LEAST_END, 2 * inversion / product)
    for label, axes in zip(curves, all_axes, strict=True):
        sharing: dict[tuple[float, float], list[str]] = {}  # so that no line hides another
        for row in (row for row in rows if row.curve_label == label):
            line = (row.cost or 0) - inversion * row.inv, product * row.inv
            sharing.setdefault(line, []).append(plain_label(row.method))
        lines = {",\n".join(names): line for line, names in sharing.items()}
        cheapest(axes, lines, end, [styles[names[0]] for names in sharing.values()])
        axes.axvline(inversion / product, color="grey", linestyle=":", linewidth=1)
        _finish(axes, [start + slope * x for start, slope in sharing for x in (0, end)], styles)
    return figure


def against_size(
    rows: Sequence[Measurement], name: str, weights: Mapping[str, float], machine: Machine | None
) -> Figure:
    """Bars show the spread. A method's curves are joined only within one kind of field, since a
    line between a prime and a binary field would suggest sizes that lie between them."""
    drawn = [row for row in rows if isinstance(value_in(row, name), int | float)]
    if not drawn:
        raise ValueError(f"the column {name} holds no numbers in this comparison")
    units = {
        "cost": f"cost: {write_weights(weights)}",
        "cycles": f"cycles on {machine}",
        **{time: f"{COLUMNS[time].heading} (s)" for time in TIMES},
    }
    styles = _styles(drawn)
    y = plain_label(units.get(name, COLUMNS[name].heading))
    figure, [axes] = frame([("", "bits of the group's order", y)], _inches(styles))
    series: dict[tuple[str, tuple[bool, bool]], list[Measurement]] = {}
    for row in sorted(drawn, key=_size):
        series.setdefault((plain_label(row.method), _kind(row)), []).append(row)
    for method, number in styles.items():
        style: dict[str, Any] = line_style(number) | {"marker": _MARKERS[number % len(_MARKERS)]}
        for i, own in enumerate(own for key, own in series.items() if key[0] == method):
            xs, ys = [*map(_size, own)], [value_in(row, name) for row in own]
            axes.plot(xs, ys, label="" if i else method, fillstyle="none", **style)
            if name in _SPREADS:
                spreads = [getattr(row, _SPREADS[name]) or 0 for row in own]
                axes.errorbar(xs, ys, spreads, fmt="none", ecolor=style["color"], capsize=2)
    _name_curves(axes, drawn, name)
    _finish(axes, [value_in(row, name) for row in drawn], styles)
    return figure


def _size(row: Measurement) -> int:
    assert row.curve is not None
    return row.curve.engine.orders.scalar_bits()


def _kind(row: Measurement) -> tuple[bool, bool]:
    assert row.curve is not None
    field = row.curve.base_field()
    return field.characteristic() == 2, field.degree() == 1


def _name_curves(axes: Axes, rows: Sequence[Measurement], name: str) -> None:
    """Along the top. Curves of nearly one size share a mark, and are told apart at each point."""
    sizes = {plain_label(str(row.curve_label)): _size(row) for row in rows}
    near, marks = (max(sizes.values()) - min(sizes.values())) / 25, dict[int, list[str]]()
    for label, size in sorted(sizes.items(), key=lambda item: item[1]):
        marks.setdefault(next((x for x in marks if size - x <= near), size), []).append(label)
    shared = {label for labels in marks.values() if len(labels) > 1 for label in labels}
    for row in rows:
        if (label := plain_label(str(row.curve_label))) in shared:
            place = _size(row), value_in(row, name)
            axes.annotate(label, place, (-7, -2), textcoords="offset points", ha="right", size=7)
    top = axes.secondary_xaxis("top")
    top.set_xticks([*marks], ["\n".join(labels) for labels in marks.values()])
    top.tick_params(labelsize=8, labelrotation=90 * (len(marks) > 2))
    top.spines["top"].set_visible(False)


def _styles(rows: Sequence[Measurement]) -> dict[str, int]:
    return {
        plain_label(method): i for i, method in enumerate(dict.fromkeys(r.method for r in rows))
    }


def _legend_columns(styles: Mapping[str, int]) -> int:
    return max(1, min(4, _LEGEND_CHARACTERS // (6 + max(map(len, styles)))))


def _inches(styles: Mapping[str, int]) -> tuple[float, float]:
    return 5.6, 3.9 + 0.2 * -(-len(styles) // _legend_columns(styles))


def _finish(axes: Axes, heights: Sequence[float], styles: Mapping[str, int]) -> None:
    if 0 < _LINEAR_RANGE * min(heights) < max(heights):
        axes.set_yscale("log")
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axes.yaxis.set_minor_locator(NullLocator())
    else:
        axes.set_ylim(0, 1.1 * max(heights) or 1)
    axes.yaxis.set_major_formatter("{x:,.10g}")
    add_legend(axes, _legend_columns(styles), handle_length=2.4)
