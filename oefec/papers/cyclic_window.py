"""The tables of Kobayashi, Hoshino and Aoki, "A Cyclic Window Algorithm for Elliptic Curves over
OEF"."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import log2, sqrt
from random import Random
from statistics import fmean, stdev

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
    errata = {(1, 11): "3.078"}
    notes = {
        (1, 11): "A misprint: the rule that gives every other cell gives 3.078.",
        (13794, 19): "The row should be L = 13796, as in Table 1; A rounds to 1.00 for both.",
    }
    cells = (
        judge(
            L,
            m,
            figure,
            average_matches(L=L, m=m),
            note=notes.get((L, m), ""),
            erratum=errata.get((L, m)),
        )
        for L in printed.rows
        for m in printed.columns
        if (figure := printed.get(L, m))
    )
    note = "Each figure is the exact mean over all 2^m columns."
    return printed.regenerated(cells, note, row_heading="L", column_prefix="m = ")


def lim_hwang_model(groups: Sequence[int], bits: int) -> tuple[int, Fraction]:
    """The additions of a comb's tables and main loop. Each group of h digits has a table of all
    its subset sums, and bits are taken as independent and non-zero a third of the time."""
    precomputation = sum(2**h - h - 1 for h in groups)
    return precomputation, bits * sum(1 - Fraction(2, 3) ** h for h in groups) - Fraction(1)


# For each column of Table 3: (m, n), the comb's groups, and the right figures where the printed
# ones differ. The counted ones are means of an independent sample of _PINNED_SAMPLE scalars.
_COMPARISONS = [
    ((7, 28), (4, 3), {"main": "26.58", "total": "34.58", "counted": "35.5", "doublings": "27.9"}),
    ((11, 16), (3, 3, 3, 2), {"main": "31.13", "total": "37.13", "counted": "37.8"}),
    ((13, 14), (3, 3, 3, 2, 2), {"main": "31.87", "total": "38.87", "counted": "40.1"}),
]
_PINNED_SAMPLE, _SAMPLE, _COUNTED_RUNS = 150, 1000, 5


def _comparison_curve(m: int) -> EllipticCurve:
    return curve("lee-1k" if m == 11 else f"kobayashi-{m}")  # the paper has none of degree 11


def _real_counts(E: EllipticCurve, size: int) -> tuple[list[int], list[int]]:
    """The additions and doublings for random scalars. The first few plans are also run counted."""
    rng = Random(size)
    scalars = [rng.randrange(E.subgroup_order()) for _ in range(_SAMPLE)]
    plans = [plan(E, k, "cyclic-window", table_size=size) for k in scalars]
    for sample in plans[:_COUNTED_RUNS]:
        P = E.random_point(rng, subgroup=True)
        with count_operations() as ops:
            result = sample.run(P)
        counted = ops.curve.add + ops.curve.add_mixed, ops.curve.double
        if result != P.multiply(sample.k, "binary") or counted != (
            sample.additions,
            sample.doublings,
        ):
            raise ArithmeticError(f"the counted run disagrees with {sample}")
    return [sample.additions for sample in plans], [sample.doublings for sample in plans]


def _comparison(
    printed: PrintedTable, m: int, bits: int, groups: Sequence[int], right: dict[str, str]
) -> Iterator[Cell]:
    column = f"({m}, {bits})"

    def model(row: str, value: Fraction | int, erratum: str | None = None) -> Cell:
        note = (
            "Section 4.6 derives the printed main figure as a total, so L is counted twice. "
            "It also rounds A(L, m) first, which turns 37.13 into 37.2."
        )
        return judge(
            row, column, printed[row, column], value, erratum=erratum, note=note * bool(erratum)
        )

    def counted(row: str, sample: list[int], erratum: str | None, note: str) -> Cell:
        error = 3 * stdev(sample) * sqrt(1 / len(sample) + bool(erratum) / _PINNED_SAMPLE)
        return judge(
            f"Counted: {row}",
            column,
            printed[f"Ours: {row}", column],
            fmean(sample),
            erratum=erratum,
            note=note * bool(erratum),
            tolerance=error,
        )

    size = optimal_table_size(m=m, bits=bits)
    precomputation = sum(map(len, build_schedule(window_table(m=m, L=size))))
    main = (bits - 1) * average_matches(L=size, m=m)
    yield model("Ours: precomputation", precomputation)
    yield model("Ours: main", main, right["main"])
    yield model("Ours: total", precomputation + main, right["total"])
    yield model("Ours: doublings", bits - 1)

    additions, doublings = _real_counts(_comparison_curve(m), size)
    note = (
        "L is counted once; real digits fill n columns, not n - 1, and the first addition is free."
    )
    yield counted("total", additions, right["counted"], note)
    note = "The paper's own curve of degree 7 has n = 29, which adds a column."
    yield counted("doublings", doublings, right.get("doublings"), note)

    precomputation, main = lim_hwang_model(groups, bits)
    yield model("Lim-Hwang: precomputation", precomputation)
    yield model("Lim-Hwang: main", main)
    yield model("Lim-Hwang: total", precomputation + main)
    yield model("Lim-Hwang: doublings", bits - 1)


def table_3() -> Table:
    printed = PrintedTable(PAPER, 3)
    return printed.regenerated(
        (
            cell
            for (m, bits), groups, right in _COMPARISONS
            for cell in _comparison(printed, m, bits, groups, right)
        ),
        "Figures are additions, but for the doublings. Ours is the model of equation (7) at the "
        "best L. Lim-Hwang is a model too: a comb over bits of density 1/3.",
        f"Counted rows are means over {_SAMPLE:,} scalars below the subgroup order, on "
        "kobayashi-7, lee-1k and kobayashi-13, judged within three standard errors.",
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
    yield judge(row, column, printed[row, column], log2(E.subgroup_order()))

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
