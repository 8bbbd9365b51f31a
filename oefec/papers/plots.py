"""The papers' trade-offs as figures. Every value is counted, or comes from a regenerated table."""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random
from statistics import fmean
from typing import Any, NamedTuple, TypeAlias

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from oefec.backends.windows import FASTEST_SOLVER
from oefec.curves.catalogue import curve
from oefec.curves.scalars import plan
from oefec.engine.windows import average_matches, optimal_table_size
from oefec.integers.recoding.matches import total_additions
from oefec.integers.recoding.window import window_table
from oefec.papers.table import Table

Tables: TypeAlias = Callable[[str, int], Table]
_SCALARS = 20
_PRINTED: dict[str, Any] = {"linestyle": "none", "marker": "o", "fillstyle": "none", "ms": 8}


class _Figure(Figure):
    def _repr_png_(self) -> bytes:
        """Jupyter shows a plain Figure only after pyplot was used."""
        self.savefig(image := io.BytesIO(), format="png")
        return image.getvalue()


def _panels(*labels: tuple[str, str, str]) -> tuple[Figure, Sequence[Axes]]:
    """Each has a title and its two axes."""
    figure = _Figure(figsize=(11.5, 4), layout="constrained")
    for i, (title, x, y) in enumerate(labels):
        axes = figure.add_subplot(1, len(labels), i + 1, xlabel=x, ylabel=y)
        axes.set_title(title, fontsize=10)
        axes.grid(alpha=0.25)
        axes.set_axisbelow(True)
    return figure, figure.axes


def _legends(figure: Figure) -> Figure:
    for axes in figure.axes:
        axes.legend(fontsize=8)
    return figure


def _matches(_: Tables) -> Figure:
    figure, (left, right) = _panels(
        ("Terms a column", "table size L", "A(L, m)"),
        ("Additions, with the optimum", "table size L", "T(L) = L + (n' - 1) A(L, m)"),
    )
    for m, bits in (7, 28), (11, 16), (13, 14), (17, 10), (19, 9):
        sizes = range(9 if m == 7 else 24)
        left.plot(sizes, [float(average_matches(L=L, m=m)) for L in sizes], ".-", label=f"m = {m}")
        totals = [
            float(total_additions(window_table(m=m, L=L), bits, FASTEST_SOLVER)) for L in sizes
        ]
        best = optimal_table_size(m=m, bits=bits)
        [line] = right.plot(sizes, totals, ".-", label=f"m = {m}, n' = {bits}: L = {best}")
        right.plot(best, totals[best], "*", markersize=13, color=line.get_color())
    return _legends(figure)


def _mean_counts(name: str, method: str, **options: Any) -> dict[str, float]:
    E, rng = curve(name), Random(0)
    scalars = [rng.randrange(E.subgroup_order()) for _ in range(_SCALARS)]
    counts = [plan(E, k, method, **options).cost() for k in scalars]
    return {op: fmean(ops.cost({op: 1}) for ops in counts) for op in "MSI"}


def _costs(
    axes: Axes, counts: dict[str, dict[str, float]], varied: str, end: float, **fixed: float
) -> None:
    """Each cost is a straight line. Where the cheapest changes, the ratio is marked."""
    lines = {
        label: (ops["M"] + sum(ops[op] * price for op, price in fixed.items()), ops[varied])
        for label, ops in counts.items()
    }
    for label, (start, slope) in lines.items():
        axes.plot([0, end], [start, start + slope * end], label=label)
    for (a, b), (c, d) in combinations(lines.values(), 2):
        x = (c - a) / (b - d) if b != d else -1
        if 0 < x < end and a + b * x <= min(s + t * x for s, t in lines.values()) + 1e-6:
            axes.plot(x, a + b * x, "ko", markersize=4)
            offset = {"xytext": (3, -12), "textcoords": "offset points"}
            axes.annotate(f"{x:.3g}", (x, a + b * x), **offset)  # type: ignore[arg-type]


def _ratios(_: Tables) -> Figure:
    cost = "cost of k P, in M"
    figure, (first, second, third) = _panels(
        ("Signed window on lim-hwang-5, S = 0.8 M", "I / M", cost),
        ("Sliding window on P-192, S = 0.8 M", "I / M", cost),
        ("Frobenius methods on E1, I = 12 M", "S / M", cost),
    )
    systems = {
        system: _mean_counts("lim-hwang-5", "signed-window", coordinates=system)
        for system in ("affine", "lim-hwang")
    }
    _costs(first, systems, "I", 10, S=0.8)
    cases = {f"Case {n}": _mean_counts("p-192", "sliding-window", case=n) for n in (1, 2, 3)}
    _costs(second, cases, "I", 10, S=0.8)
    names = "montgomery-ladder", "mbb", "proposal-1", "proposal-2"
    _costs(third, {name: _mean_counts("lee-chee-e1", name) for name in names}, "S", 0.3, I=12)
    return _legends(figure)


def _column(table: Table, column: Any, rows: Sequence[Any], part: str = "value") -> list[float]:
    return [float(getattr(table.cell(row, column), part)) for row in rows]


def _rows(table: Table) -> list[Any]:
    return list(dict.fromkeys(cell.row for cell in table.cells))


def _inversions(tables: Tables) -> Figure:
    figure, (first, second, third) = _panels(
        ("Products in GF(p), counted", "degree n", "products"),
        ("Reductions, counted; circles as printed", "degree n", "reductions"),
        ("Time over IE's; circles as printed", "degree n", "ratio"),
    )
    counted, timed = tables("field-arithmetic", 6), tables("field-arithmetic", 7)
    for i, name in enumerate(("IE", "IP", "IM", "BP", "IM, binomial")):
        rows = [row for row in _rows(counted) if row.startswith(f"{name}, n")]
        degrees = [int(row.rpartition(" ")[2]) for row in rows]
        style: dict[str, Any] = {"color": f"C{i}", "label": name, "ls": "--" if i == 1 else "-"}
        first.plot(degrees, _column(counted, "multiplications", rows), marker=".", **style)
        second.plot(degrees, _column(counted, "reductions", rows), marker=".", **style)
        second.plot(degrees, _column(counted, "reductions", rows, "printed"), f"C{i}", **_PRINTED)
        rows = _rows(timed)
        degrees = [int(row.removeprefix("GF(p^").rstrip(")")) for row in rows]
        if name in ("IP", "IM", "BP"):
            third.plot(degrees, _column(timed, name, rows, "ratio"), marker=".", **style)
        if name in ("IP", "IM"):
            third.plot(degrees, _column(timed, name, rows, "printed_ratio"), f"C{i}", **_PRINTED)
    return _legends(figure)


def _base_points(tables: Tables) -> Figure:
    figure, panels = _panels(
        ("Powers; circles as printed", "OEF", "times as fast as Algorithm 1"),
        ("Base points; circles as printed", "curve", "times as fast as Algorithm 1"),
    )
    for axes, number in zip(panels, (3, 4), strict=True):
        table = tables("base-points", number)
        rows = _rows(table)
        for i, name in enumerate(["Alg. 5", "Alg. 6", "Descent"][: number - 1]):
            places = [j + 0.27 * (i - (number - 2) / 2) for j in range(len(rows))]
            axes.bar(places, [1 / r for r in _column(table, name, rows, "ratio")], 0.25, label=name)
            if name != "Descent":
                printed = _column(table, f"Alg. 1 / {name}", rows, "printed")
                axes.plot(places, printed, "k", **_PRINTED)
        axes.set_xticks(range(len(rows)), [*map(str, rows)])
        axes.margins(y=0.2)
    return _legends(figure)


def _widths(tables: Tables) -> Figure:
    figure, (left, right) = _panels(
        ("Counted on P-192, with S = 0.8 M and I = 20 M", "width w", "cost of k P, in M"),
        ("Timed on P-192", "width w", "time of k P, in us"),
    )
    counted, widths = tables("direct-doubling", 6), range(2, 7)
    for number, method, dashes in (4, "sliding-window", "-"), (5, "2^w-ary", "--"):
        for case in 1, 2, 3:
            rows = [f"{method}, w = {w}, Case {case}" for w in widths]
            counts = (_column(counted, column, rows) for column in ("Mul", "Sqr", "Inv"))
            costs = [m + 0.8 * s + 20 * i for m, s, i in zip(*counts, strict=True)]
            timed = tables("direct-doubling", number)
            times = [float(timed.cell(f"Case {case}", w).value) for w in widths]
            for axes, values in (left, costs), (right, times):
                axes.plot(widths, values, f"C{case - 1}.{dashes}", label=f"{method}, Case {case}")
                axes.set_xticks(widths)
                axes.set_ylim(0, 1.05 * axes.dataLim.y1)
    return _legends(figure)


class Plot(NamedTuple):
    draw: Callable[[Tables], Figure]
    paper: str  # under which the report shows it
    caption: str


PLOTS = {
    "matches": Plot(
        _matches,
        "cyclic-window",
        "A larger table covers a column with fewer terms, and costs an addition for each entry. "
        "Digits have n' bits; a star marks the least total.",
    ),
    "ratios": Plot(
        _ratios,
        "field-arithmetic",
        f"Counted means over {_SCALARS} scalars, against the price of an inversion or a squaring. "
        "A dot marks each break-even at which the cheapest way changes.",
    ),
    "inversions": Plot(
        _inversions,
        "field-arithmetic",
        "From Tables 6 and 7. IE and IP have equal products, and IP and IM equal reductions.",
    ),
    "base-points": Plot(_base_points, "base-points", "The speed-ups of Tables 3 and 4."),
    "widths": Plot(
        _widths, "direct-doubling", "The window's width, from Table 6 and from Tables 4 and 5."
    ),
}
