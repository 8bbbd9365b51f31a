"""The tables of Kobayashi, Hoshino and Aoki, "A Cyclic Window Algorithm for Elliptic Curves over
OEF"."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from math import log2
from random import Random
from typing import Any

from oefec._base.counting import count_operations
from oefec._base.stopwatch import Job, measure
from oefec.curves.catalogue import curve
from oefec.curves.curve import EllipticCurve
from oefec.curves.scalars import plan
from oefec.engine.windows import average_matches, optimal_table_size
from oefec.fields.text import write_modulus
from oefec.integers.recoding.schedule import build_schedule
from oefec.integers.recoding.window import window_table
from oefec.integers.text import write_prime
from oefec.papers.cell import Cell
from oefec.papers.means import TOLERANCE_NOTE, Sample, pinned_mean
from oefec.papers.printed import Baseline, PrintedTable
from oefec.papers.table import Table, judge, judge_text
from oefec.papers.workbench import Workbench, name_kernels

PAPER = "cyclic-window"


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
# For each m, the one partition with which `lim_hwang_model` gives the figures quoted for the comb.
FITTED_GROUPS = {7: (4, 3), 11: (3, 3, 3, 2), 13: (3, 3, 3, 2, 2)}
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


_SCALAR_BITS = 160
_POINT_ROWS = {
    "EC add (A)": ("add", "affine"),
    "EC dbl (A)": ("double", "affine"),
    "EC add (P)": ("add", "jacobian"),
    "EC add (M)": ("add", "mixed"),
    "EC dbl (P)": ("double", "jacobian"),
}
_FIELD_ROWS = {
    "OEF inv": "inv",
    "OEF inv, paired": "inv_pair",
    "OEF mult": "mul",
    "OEF mult, paired": "mul_pair",
    "OEF sqr": "sqr",
    "OEF sqr, paired": "sqr_pair",
    "OEF phi": "frobenius",
    "OEF add": "add",
    "OEF sub": "sub",
}


def _time_rows(E: EllipticCurve, systems: Sequence[str]) -> dict[str, float]:
    """Seconds by row, and by coordinates for the scalar multiplication."""
    bench = Workbench(E, Random(4))
    jobs: dict[str, Job] = {row: bench.field(operation) for row, operation in _FIELD_ROWS.items()}
    jobs["GF(p) inv"] = bench.subfield_inverse()
    is_theirs = "lim-hwang" in systems
    for row, (operation, coordinates) in _POINT_ROWS.items():
        system = "lim-hwang" if is_theirs and coordinates != "affine" else coordinates
        jobs[row] = bench.point(operation, system)
    for system in systems:
        if is_theirs:
            jobs[system] = bench.planned_multiplication(_SCALAR_BITS, "lim-lee-si")
        else:
            jobs[system] = bench.multiplication(_SCALAR_BITS, "cyclic-window", coordinates=system)
    return measure(jobs)


def _timing_column(
    printed: PrintedTable,
    column: str,
    E: EllipticCurve,
    coordinates: str,
    seconds: dict[str, float],
) -> Iterator[Cell]:
    field = E.base_field()
    for row, text in (
        ("p", write_prime(field.characteristic(), "2^%d")),
        ("f(x)", write_modulus(field)),
    ):
        yield judge_text(row, column, printed[row, column], text)
    row = "Subgroup order (bits)"
    yield judge(row, column, printed[row, column], log2(E.subgroup_order()), source="quoted")

    # Where the paper has only paired products, the unit is half a pair, for it and for us.
    unit_row, products = (
        ("OEF mult", 1) if printed.get("OEF mult", column) else ("OEF mult, paired", 2)
    )
    unit_cycles, unit_seconds = (
        int(printed[unit_row, column]) / products,
        seconds[unit_row] / products,
    )
    megahertz = 450 if "Pentium" in column else 500
    cycles_each = {"Scalar mult (us)": megahertz, "Scalar mult (10^3 cycles)": 1000}
    for row in printed.rows[3:]:
        is_scalar = row in cycles_each
        time = seconds[coordinates if is_scalar else row]
        baseline = Baseline("M", unit_cycles / cycles_each.get(row, 1), unit_seconds)
        yield printed.timing(row, column, time, "us" if is_scalar else "ns", baseline)


def table_4() -> Table:
    printed = PrintedTable(PAPER, 4)
    names = "kobayashi-13", "kobayashi-7", "lim-hwang-13", "lim-hwang-7"
    k13, k7, their13, their7 = curves = [*map(curve, names)]
    setups = [
        (k13, "mixed"),
        (k7, "affine"),
        (k7, "mixed"),
        (their13, "lim-hwang"),
        *[(their7, "lim-hwang")] * 2,
    ]
    seconds = {
        E: _time_rows(E, sorted({system for timed, system in setups if timed is E})) for E in curves
    }
    return printed.regenerated(
        (
            cell
            for column, (E, coordinates) in zip(printed.columns, setups, strict=True)
            for cell in _timing_column(printed, column, E, coordinates, seconds[E])
        ),
        "The paper prints cycles. Ours are the least times of loops in C over independent "
        "operands; in brackets, each as a multiple of that column's field product M. A paired row "
        "is one call that gives two results.",
        f"The scalar has {_SCALAR_BITS} bits. The first three columns time the cyclic window, in "
        "affine coordinates for the 21164A and otherwise mixed. (A) is affine, (P) Jacobian, and "
        "(M) Jacobian with an affine addend. The columns of [7] time lim-lee-si without its "
        "recoding, and their (P) is Lim and Hwang's system with an affine addend.",
        name_kernels(names),
    )


TABLES = {1: table_1, 2: table_2, 3: table_3, 4: table_4}
