"""The papers' trade-offs as figures. Every value is counted, or comes from a regenerated table."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from random import Random
from statistics import fmean
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from oefec.backends.windows import FASTEST_SOLVER
from oefec.curves.catalogue import curve
from oefec.curves.scalars import plan
from oefec.engine.windows import average_matches, optimal_table_size
from oefec.integers.recoding.matches import total_additions
from oefec.integers.recoding.window import window_table
from oefec.papers.cell import Label
from oefec.papers.panels import Panel, Tables, bars, cheapest
from oefec.papers.table import Table

_SCALARS = 20
_COUNTED = f"Counted means over {_SCALARS} scalars"
_COST = "cost of kP, in M"
_WIDTHS = range(2, 7)
_INVERSES = "IE", "IP", "IM", "BP"
_BINARY_METHODS = "Montgomery", "MBB", "Proposal 1", "Proposal 2"
_BINARY_CURVES = "E1", "E2", "E3"


def _read(
    table: Table, places: Iterable[tuple[Label, Label]], part: str = "value"
) -> list[float | None]:
    """That attribute of each cell, and None for a gap."""
    cells = {(cell.row, cell.column): getattr(cell, part) for cell in table.cells}
    return [cells.get(place) for place in places]


def _over(tops: Sequence[float | None], bottoms: Sequence[float | None]) -> list[float | None]:
    return [a / b if a and b else None for a, b in zip(tops, bottoms, strict=True)]


def _rows(table: Table) -> list[Any]:
    return [*dict.fromkeys(cell.row for cell in table.cells)]


def _sizes(m: int) -> range:
    return range(9 if m == 7 else 24)


def _terms(axes: Axes, _: Tables) -> None:
    for m in 7, 11, 13, 17, 19:
        means = [float(average_matches(L=L, m=m)) for L in _sizes(m)]
        axes.plot(_sizes(m), means, ".-", label=f"m = {m}")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))


def _additions(axes: Axes, _: Tables) -> None:
    for m, bits in (7, 28), (11, 16), (13, 14):
        sizes, best = _sizes(m)[2:13], optimal_table_size(m=m, bits=bits)
        totals = {
            L: float(total_additions(window_table(m=m, L=L), bits, FASTEST_SOLVER)) for L in sizes
        }
        [line] = axes.plot(sizes, [*totals.values()], ".-", label=f"m = {m}, n' = {bits}")
        axes.plot(best, totals[best], "*", markersize=13, color=line.get_color())


def _mean_counts(name: str, method: str, **options: Any) -> dict[str, float]:
    E, rng = curve(name), Random(0)
    scalars = [rng.randrange(E.subgroup_order()) for _ in range(_SCALARS)]
    counts = [plan(E, k, method, **options).cost() for k in scalars]
    return {op: fmean(ops.cost({op: 1}) for ops in counts) for op in "MSI"}


def _against_inversion(name: str, method: str, **options: Any) -> tuple[float, float]:
    counts = _mean_counts(name, method, **options)
    return counts["M"] + 0.8 * counts["S"], counts["I"]


def _coordinates(axes: Axes, _: Tables) -> None:
    lines = {
        label: _against_inversion("lim-hwang-5", "signed-window", coordinates=system)
        for label, system in (("affine", "affine"), ("projective", "lim-hwang"))
    }
    cheapest(axes, lines, 10)


def _cases(axes: Axes, _: Tables) -> None:
    """Cases 2 and 3 differ by too little to show beside their whole cost."""
    lines = {f"Case {n}": _against_inversion("p-192", "sliding-window", case=n) for n in (1, 2, 3)}
    start, slope = lines["Case 2"]
    cheapest(axes, {label: (a - start, b - slope) for label, (a, b) in lines.items()}, 10)
    axes.set_ylim(-100, 100)


def _squarings(axes: Axes, _: Tables) -> None:
    methods = {"Montgomery": "montgomery-ladder", "MBB": "mbb"}
    methods |= {"Proposal 1": "proposal-1", "Proposal 2": "proposal-2"}
    counts = {label: _mean_counts("lee-chee-e1", method) for label, method in methods.items()}
    cheapest(axes, {label: (n["M"] + 12 * n["I"], n["S"]) for label, n in counts.items()}, 0.3)


def _counted_inversions(column: str, axes: Axes, tables: Tables) -> None:
    table, degrees = tables("field-arithmetic", 6), (3, 5, 7, 11, 13)
    places = {
        name: [(f"{name}, n = {n}", column) for n in degrees]
        for name in (*_INVERSES, "IM, binomial")
    }
    _beside_printed(axes, degrees, table, places)


def _beside_printed(
    axes: Axes, labels: Sequence[object], table: Table, places: dict[str, list[Any]]
) -> None:
    ours, printed = (
        {name: _read(table, own, part) for name, own in places.items()}
        for part in ("value", "printed")
    )
    bars(axes, labels, ours, printed)


def _timed_inversions(axes: Axes, tables: Tables) -> None:
    table = tables("field-arithmetic", 7)
    rows = _rows(table)[::-1]
    ours, printed = (
        {name: _read(table, [(row, name) for row in rows], part) for name in _INVERSES}
        for part in ("ratio", "printed_ratio")
    )
    bars(axes, [row.removeprefix("GF(p^").rstrip(")") for row in rows], ours, printed)


def _speed_ups(number: int, axes: Axes, tables: Tables) -> None:
    table = tables("base-points", number)
    rows = _rows(table)

    def speed_ups(part: str) -> dict[str, list[float | None]]:
        slow = _read(table, [(row, "Alg. 1") for row in rows], part)
        return {
            name: _over(slow, _read(table, [(row, name) for row in rows], part))
            for name in ("Alg. 5", "Alg. 6")
        }

    bars(axes, rows, speed_ups("value"), speed_ups("printed"))


def _counted_widths(method: str, axes: Axes, tables: Tables) -> None:
    table, costs = tables("direct-doubling", 6), {}
    for case in "Case 1", "Case 2", "Case 3":
        rows = [f"{method}, w = {w}, {case}" for w in _WIDTHS]
        prices = {"Mul": 1, "Sqr": 0.8, "Inv": 20}.items()
        costs[case] = [sum(n * float(table.cell(r, op).value) for op, n in prices) for r in rows]
    bars(axes, _WIDTHS, costs)


def _timed_widths(number: int, axes: Axes, tables: Tables) -> None:
    table = tables("direct-doubling", number)
    ours, printed = (
        {f"Case {n}": _read(table, [(f"Case {n}", w) for w in _WIDTHS], part) for n in (1, 2, 3)}
        for part in ("ratio", "printed_ratio")
    )
    bars(axes, _WIDTHS, ours, printed)


def _binary_products(axes: Axes, tables: Tables) -> None:
    places = {method: [(method, f"{E} Mul") for E in _BINARY_CURVES] for method in _BINARY_METHODS}
    _beside_printed(axes, _BINARY_CURVES, tables("binary-frobenius", 4), places)


def _binary_times(part: str, axes: Axes, tables: Tables) -> None:
    table = tables("binary-frobenius", 5)

    def over_the_ladder(figure: str) -> dict[str, list[float | None]]:
        times = {
            method: _read(table, [(E, method) for E in _BINARY_CURVES], figure)
            for method in _BINARY_METHODS
        }
        return {method: _over(own, times["Montgomery"]) for method, own in times.items()}

    bars(axes, _BINARY_CURVES, over_the_ladder(part), over_the_ladder("printed"))


def _inversion_prices(axes: Axes, tables: Tables) -> None:
    table, degrees = tables("field-arithmetic", 9), (1, 2, 3, 5, 6, 7, 10, 11, 12, 13)
    places = [("GF(p)" if n == 1 else f"GF(p^{n})", "I/M") for n in degrees]
    ours = {"as in the paper": _read(table, places), "best": _read(table, places, "best")}
    bars(axes, degrees, ours, {"as in the paper": _read(table, places, "printed")})


_COORDINATES = Panel(
    "field-arithmetic",
    "Affine against projective coordinates",
    "I / M",
    _COST,
    _coordinates,
    f"{_COUNTED} of the signed window on GF(p^5), with S = 0.8 M. The dot is the break-even.",
)
_CASES = Panel(
    "direct-doubling",
    "When direct doubling pays",
    "I / M",
    "cost of kP beyond Case 2's, in M",
    _cases,
    f"{_COUNTED} of the sliding window on P-192, with S = 0.8 M. The dot is the break-even.",
)
_SQUARINGS = Panel(
    "binary-frobenius",
    "The price of a squaring decides",
    "S / M",
    _COST,
    _squarings,
    f"{_COUNTED} on E1, with I = 12 M and phi by squarings. At a dot the cheapest method changes.",
)

PLOTS: dict[str, Sequence[Panel]] = {
    "matches": [
        Panel(
            "cyclic-window",
            "Terms that cover a column",
            "table size L",
            "A(L, m)",
            _terms,
            "A larger table covers a column with fewer terms. These are the exact means.",
        ),
        Panel(
            "cyclic-window",
            "Additions of kP",
            "table size L",
            "T(L) = L + (n' - 1) A(L, m)",
            _additions,
            "Each entry costs an addition. Digits have n' bits; a star marks the least total.",
        ),
    ],
    "ratios": [_COORDINATES, _CASES, _SQUARINGS],
    "inversions": [
        *(
            Panel(
                "field-arithmetic",
                f"An inversion's {column}",
                "degree n",
                f"{column} in GF(p)",
                partial(_counted_inversions, column),
                "Counted, from Table 6.",
            )
            for column in ("multiplications", "reductions")
        ),
        Panel(
            "field-arithmetic",
            "An inversion's time",
            "degree n",
            "time over IE's",
            _timed_inversions,
            "From Table 7, coded as in the paper.",
        ),
        Panel(
            "field-arithmetic",
            "An inversion's price in products",
            "degree n",
            "I / M",
            _inversion_prices,
            "From Table 9. The dots are the Pentium II's.",
        ),
    ],
    "base-points": [
        Panel(
            "base-points",
            title,
            x,
            "times as fast as Algorithm 1",
            partial(_speed_ups, number),
            f"From Table {number}, coded as in the paper.",
        )
        for number, title, x in ((3, "A power", "OEF"), (4, "A base point", "curve"))
    ],
    "widths": [
        *(
            Panel(
                "direct-doubling",
                f"{name}, counted",
                "width w",
                _COST,
                partial(_counted_widths, method),
                "From Table 6, with S = 0.8 M and I = 20 M.",
            )
            for name, method in (("Sliding window", "sliding-window"), ("$2^w$-ary", "2^w-ary"))
        ),
        *(
            Panel(
                "direct-doubling",
                f"{name}, timed",
                "width w",
                "time over Case 1's",
                partial(_timed_widths, number),
                f"From Table {number}, coded as in the paper.",
            )
            for name, number in (("Sliding window", 4), ("$2^w$-ary", 5))
        ),
    ],
    "binary-frobenius": [
        Panel(
            "binary-frobenius",
            "Field multiplications of kP",
            "curve",
            "multiplications",
            _binary_products,
            "The worst cases of Table 4. Cheon's method takes over ten times as many.",
        ),
        *(
            Panel(
                "binary-frobenius",
                f"Time of kP, {coding}",
                "curve",
                "time over Montgomery's",
                partial(_binary_times, part),
                f"From Table 5, with {how}.",
            )
            for part, coding, how in (
                ("value", "as in the paper", "the comb for products, and phi by repeated squaring"),
                ("best", "at this machine's best", "the default kernel, and phi by a table"),
            )
        ),
    ],
}
