"""The tables of Kobayashi, Hoshino and Aoki, "A Cyclic Window Algorithm for Elliptic Curves over
OEF"."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from random import Random
from typing import Any

from oefec._base.counting import count_operations
from oefec.curves.catalogue import curve
from oefec.curves.curve import EllipticCurve
from oefec.curves.scalars import plan
from oefec.engine.windows import average_matches, optimal_table_size
from oefec.integers.recoding.schedule import build_schedule
from oefec.integers.recoding.window import window_table
from oefec.papers.cell import Cell
from oefec.papers.cost_model import FITTED_GROUPS
from oefec.papers.cyclic_window_timings import PAPER, TIMED_TABLES
from oefec.papers.means import TOLERANCE_NOTE, Sample, pinned_mean
from oefec.papers.printed import PrintedTable
from oefec.papers.table import Table, judge


def table_1() -> Table:
    printed = PrintedTable(PAPER, 1)
    cells = (judge(m, "L_max", printed[m, "L_max"], window_table(m=m).L) for m in printed.rows)
    note = "Each figure is the size of the whole table, built by the rule of section 4.1."
    return printed.regenerated(cells, note, row_heading="m")


def table_2() -> Table:
    printed = PrintedTable(PAPER, 2)
    unexplained = {(1, 11): "3.078"}
    notes = {
        (1, 11): "The rule that gives every other cell gives 3.078. It may be a misprint, but the "
        "paper's own listing is not in our copy.",
        (13794, 19): "Table 1 has L = 13796; A rounds to 1.00 for both.",
    }
    cells = (
        judge(
            L,
            m,
            figure,
            average_matches(L=L, m=m),
            note=notes.get((L, m), ""),
            unexplained=unexplained.get((L, m)),
        )
        for L in printed.rows
        for m in printed.columns
        if (figure := printed.get(L, m))
    )
    note = (
        "Each figure is the exact mean over all 2^m columns. Our copy lacks Figure 4, so the cover "
        "is a reconstruction: its loops are in the order, of eight tried, that gives this table."
    )
    return printed.regenerated(cells, note, row_heading="L", column_prefix="m = ")


def lim_hwang_model(groups: Sequence[int], bits: int) -> tuple[int, Fraction]:
    """The additions of a comb's tables and main loop. Each group of h digits has a table of all
    its subset sums, and bits are taken as independent and non-zero a third of the time."""
    precomputation = sum(2**h - h - 1 for h in groups)
    return precomputation, bits * sum(1 - Fraction(2, 3) ** h for h in groups) - Fraction(1)


# The columns of Table 3: the degree m and the bits n of p, which the curves lim-hwang-m have.
SHAPES = {f"({m}, {bits})": (m, bits) for m, bits in ((7, 28), (11, 16), (13, 14))}
# The main loop and the total as section 4.6 derives them, without first rounding A(L, m).
_SECTION_4_6 = {7: ("26.58", "34.58"), 11: ("31.13", "37.13"), 13: ("31.87", "38.87")}
_WINDOW_SAMPLE, _COMB_SAMPLE, _COUNTED_RUNS = 1000, 150, 2


def _modelled_cells(printed: PrintedTable, column: str) -> Iterator[Cell]:
    m, bits = SHAPES[column]

    def cell(row: str, value: Fraction | int, source: str, erratum: str | None = None) -> Cell:
        note = "Section 4.6 derives the printed main figure as the total, so L is counted twice."
        figure, note = printed[row, column], note * bool(erratum)
        return judge(row, column, figure, value, source=source, erratum=erratum, note=note)

    size = optimal_table_size(m=m, bits=bits)
    precomputation = sum(map(len, build_schedule(window_table(m=m, L=size))))
    main = (bits - 1) * average_matches(L=size, m=m)
    yield cell("Ours: precomputation", precomputation, "symbolic")
    yield cell("Ours: main", main, "formula", _SECTION_4_6[m][0])
    yield cell("Ours: total", precomputation + main, "formula", _SECTION_4_6[m][1])
    yield cell("Ours: doublings", bits - 1, "formula")

    precomputation, main = lim_hwang_model(FITTED_GROUPS[m], bits)
    yield cell("Lim-Hwang: precomputation", precomputation, "fitted")
    yield cell("Lim-Hwang: main", main, "fitted")
    yield cell("Lim-Hwang: total", precomputation + main, "fitted")
    yield cell("Lim-Hwang: doublings", bits - 1, "fitted")


def _real_counts(
    E: EllipticCurve, rng: Random, size: int, method: str, **options: Any
) -> dict[str, list[int]]:
    """The additions and doublings for random scalars. The first few plans are also run counted."""
    plans = [plan(E, rng.randrange(E.subgroup_order()), method, **options) for _ in range(size)]
    for each in plans[:_COUNTED_RUNS]:
        P = E.random_point(rng, subgroup=True)
        with count_operations() as ops:
            result = each.run(P)
        counted = ops.curve.add + ops.curve.add_mixed, ops.curve.double
        if result != P.multiply(each.k, "binary") or counted != (each.additions, each.doublings):
            raise ArithmeticError(f"the counted run disagrees with {each}")
    return {
        "total": [each.additions for each in plans],
        "doublings": [each.doublings for each in plans],
    }


def samples(rng: Random, scale: float) -> Iterator[Sample]:
    for column, (m, bits) in SHAPES.items():
        counted = partial(_real_counts, curve(f"lim-hwang-{m}"), rng)
        size = optimal_table_size(m=m, bits=bits)
        window = counted(round(scale * _WINDOW_SAMPLE), "cyclic-window", table_size=size)
        comb = counted(round(scale * _COMB_SAMPLE), "lim-lee", groups=FITTED_GROUPS[m])
        for name, counts in ("Counted", window), ("Counted Lim-Hwang", comb):
            yield from (Sample(f"{name}: {row}", column, counts[row]) for row in counts)


def _counted_cell(printed: PrintedTable, sample: Sample) -> Cell:
    if "Lim-Hwang" in sample.row:
        row = sample.row.removeprefix("Counted ")
        note = "Lim and Hwang's recoding is not described. This is oefec's, with the fitted groups."
    else:
        row = sample.row.replace("Counted", "Ours")
        note = "Real digits, with L counted once and the first addition free."
    return pinned_mean(PAPER, sample, printed[row, sample.column], is_erratum=False, note=note)


def table_3() -> Table:
    printed = PrintedTable(PAPER, 3)
    modelled = [cell for column in SHAPES for cell in _modelled_cells(printed, column)]
    return printed.regenerated(
        modelled + [_counted_cell(printed, sample) for sample in samples(Random(0), 1)],
        "Figures are group operations: additions, but for the rows of doublings. Ours is equation "
        "(7) at the best L. Lim-Hwang is a comb over bits of density 1/3, whose groups of digits "
        "were fitted to the printed figures.",
        f"Counted rows are means over {_WINDOW_SAMPLE:,} scalars below the subgroup order, or "
        f"{_COMB_SAMPLE} for the comb, on lim-hwang-7, lim-hwang-11 and lim-hwang-13.",
        TOLERANCE_NOTE,
        column_prefix="(m, n) = ",
    )


TABLES = {1: table_1, 2: table_2, 3: table_3, **TIMED_TABLES}
