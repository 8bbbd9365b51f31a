"""The tables of Adachi and Hirata, "Refined Computations for Points of the Form 2^k P Based on
Montgomery Trick"."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from math import sqrt
from random import Random

import numpy as np
from numpy.typing import NDArray

from oefec._base.counting import OperationCounts, count_operations
from oefec._base.progress import progress
from oefec._base.stopwatch import measure
from oefec.curves.catalogue import curve
from oefec.curves.curve import EllipticCurve
from oefec.curves.scalars import plan
from oefec.papers.cell import Cell
from oefec.papers.printed import Baseline, PrintedTable
from oefec.papers.table import Table, judge
from oefec.papers.workbench import NO_SQUARING, TIMED, Workbench, name_kernels
from oefec.plans.law import CASES

PAPER = "direct-doubling"
_CURVE, _BITS = "p-192", 192
_METHODS = ("sliding-window", "2^w-ary")
_DOUBLINGS = {
    "Two doublings": "repeated",
    "Mueller": "mueller",
    "Sakai-Sakurai": "sakai-sakurai",
    "Algorithm A": "algorithm-a",
    "Algorithm B": "algorithm-b",
}


def _run_counts(name: str, k: int) -> dict[str, int]:
    P = curve(_CURVE).random_point(0)
    with count_operations() as ops:
        result = P.double(k, _DOUBLINGS[name], coordinates="affine")
    if result != 2**k * P:
        raise ArithmeticError(f"the counted run of {name} is wrong")
    return {"S": ops.field.sqr, "M": ops.field.mul, "I": ops.field.inv}


def table_1() -> Table:
    printed, cells = PrintedTable(PAPER, 1), []
    errata = {("Sakai-Sakurai", "S"): "9", ("Sakai-Sakurai", "M"): "9", ("Algorithm A", "S"): "7"}
    shifted = "The table's rows are shifted by one; section 3.1 has the right figures."
    unknown = "Mueller's own sequence of operations is not in the paper. Ours is shorter."
    for row in printed.rows:
        for column, value in _run_counts(row, 2).items():
            erratum = errata.get((row, column))
            unexplained = "11" if (row, column) == ("Mueller", "M") else None
            note = shifted if erratum else unknown if unexplained else ""
            figure = printed[row, column]
            cells.append(
                judge(
                    row, column, figure, value, erratum=erratum, unexplained=unexplained, note=note
                )
            )
    note = "Counted on P-192. Mueller's printed figures are those of section 3.1.1."
    return printed.regenerated(cells, note)


def table_2() -> Table:
    printed = PrintedTable(PAPER, 2)
    cells = (
        judge(f"{name}, k = {k}", column, printed.formula(name, column, k=k), value)
        for name, k in product(printed.rows, (2, 3, 4, 5, 6, 12))
        for column, value in _run_counts(name, k).items()
    )
    return printed.regenerated(cells, "The printed formulas, beside counted runs on P-192.")


def table_3() -> Table:
    printed, bench = PrintedTable(PAPER, 3), Workbench(curve(_CURVE), Random(0))
    operations = zip(printed.rows, ("add", "sub", "mul", "sqr", "inv"), strict=True)
    seconds = measure({row: bench.field(operation) for row, operation in operations})
    baseline = Baseline("M", float(printed["multiply", "P-192"]), seconds["multiply"])
    return printed.regenerated(
        (printed.timing(row, "P-192", time, "ns", baseline) for row, time in seconds.items()),
        TIMED.format("a product M"),
        NO_SQUARING,
        name_kernels([_CURVE]),
    )


def _multiplication_times(number: int, method: str) -> Table:
    printed, bench, cells = PrintedTable(PAPER, number), Workbench(curve(_CURVE), Random(0)), []
    for w in printed.columns:
        seconds = measure(
            {case: bench.planned_multiplication(_BITS, method, w=w, case=case) for case in CASES}
        )
        baseline = Baseline("C1", float(printed["Case 1", w]), seconds[1])
        cells += [printed.timing(f"Case {c}", w, seconds[c], "us", baseline) for c in CASES]
        note = "The printed times give 0.460." * ((number, w) == (4, 6))
        cells.append(printed.timing_ratio("C3/C1", w, seconds[3] / seconds[1], note))
        cells.append(printed.timing_ratio("C3/C2", w, seconds[3] / seconds[2]))
    return printed.regenerated(
        cells,
        TIMED.format("Case 1"),
        f"Every case has the same {_BITS}-bit scalars and points of P-192. The table is timed, "
        "and the recoding is not.",
        NO_SQUARING,
        name_kernels([_CURVE]),
        column_prefix="w = ",
    )


# The true means where the paper's differ, for w = 2 to 6, from an independent sample.
_TRUE_MEANS = {
    ("sliding-window", 1, "Mul"): "510.9 481.9 473.7 481.9 513.8",
    ("sliding-window", 1, "Sqr"): "447.1 433.2 426.6 425.3 429.8",
    ("sliding-window", 2, "Mul"): "957.8 911.8 893.1 893.9 920.3",
    ("sliding-window", 3, "Mul"): "989.6 959.6 931.2 925.7 947.5",
    ("2^w-ary", 1, "Mul"): "510.9 496.0 497.2 532.9 621.7",
    ("2^w-ary", 1, "Sqr"): "447.1 438.1 432.8 435.6 450.0",
    ("2^w-ary", 2, "Mul"): "985.9 937.0 920.2 946.2 1024.7",
    ("2^w-ary", 3, "Mul"): "985.9 1000.0 967.2 983.9 1055.7",
}
_SLIPS = {
    "Mul": "The paper charges 1M for an affine sum or doubling of the main loop, which takes 2M.",
    "Sqr": "In Case 1 the paper leaves out the squaring of each sum in the main loop.",
}
_SAMPLE, _PAPERS_SAMPLE, _PINNED_SAMPLE, _COUNTED_RUNS = 2000, 10_000, 100_000, 2

_Counts = NDArray[np.int64]  # Mul, Sqr and Inv


def _vector(ops: OperationCounts) -> _Counts:
    return np.array([ops.field.mul, ops.field.sqr, ops.field.inv])


def _cost(E: EllipticCurve, case: int, k: int, method: str = "binary", **options: int) -> _Counts:
    return _vector(plan(E, k, method, coordinates="affine", doubling=CASES[case], **options).cost())


def _sampled_costs(method: str, w: int, scalars: list[int]) -> Iterator[tuple[int, _Counts]]:
    """For each case, a row for each scalar, as the sum of the counted costs of its table, sums and
    runs. The first few are also run counted."""
    E = curve(_CURVE)
    plans = [plan(E, k, method, w=w) for k in scalars]  # the steps are the same in every case
    runs = [[step.argument for step in each.steps if step.operation == "double"] for each in plans]
    sums = [sum(step.operation == "add" for step in each.steps) for each in plans]
    longest = max(map(max, runs))
    for case in CASES:
        cost = partial(_cost, E, case)
        table, addition = cost(1, method, w=w), cost(3) - cost(2)
        run_costs = np.array([cost(2**k) for k in range(longest + 1)])
        doublings = [run_costs[lengths].sum(axis=0) for lengths in runs]
        costs = table + np.outer(sums, addition) + doublings
        for each, expected in zip(plans[:_COUNTED_RUNS], costs, strict=False):
            with count_operations() as ops:
                result = E.generator().multiply(each.k, method, w=w, case=case)
            if result != each.k * E.generator() or (_vector(ops) != expected).any():
                raise ArithmeticError(f"the counted run of Case {case} disagrees with {each}")
        yield case, costs


def _mean_cells(printed: PrintedTable, method: str, w: int, scalars: list[int]) -> Iterator[Cell]:
    for case, costs in _sampled_costs(method, w, scalars):
        row = f"{method}, w = {w}, Case {case}"
        for column, sample in zip(printed.columns, costs.T, strict=True):
            true_means = _TRUE_MEANS.get((method, case, column))
            other_size = _PINNED_SAMPLE if true_means else _PAPERS_SAMPLE
            yield judge(
                row,
                column,
                printed[row, column],
                float(sample.mean()),
                erratum=true_means and true_means.split()[w - 2],
                note=_SLIPS[column] if true_means else "",
                tolerance=3 * sample.std(ddof=1) * sqrt(1 / len(sample) + 1 / other_size),
            )


def table_6() -> Table:
    printed, rng, cells = PrintedTable(PAPER, 6), Random(0), list[Cell]()
    scalars = [rng.getrandbits(_BITS - 1) | 1 << _BITS - 1 for _ in range(_SAMPLE)]
    settings = list(product(_METHODS, range(2, 7)))
    with progress("Counting", len(settings)) as advance:
        for method, w in settings:
            cells += _mean_cells(printed, method, w, scalars)
            advance(1)
    return printed.regenerated(
        cells,
        f"Means over {_SAMPLE:,} scalars of exactly {_BITS} bits on P-192, the table included, "
        "judged within three standard errors. A lone doubling is a plain one in every case.",
    )


TABLES = {
    1: table_1,
    2: table_2,
    3: table_3,
    4: partial(_multiplication_times, 4, "sliding-window"),
    5: partial(_multiplication_times, 5, "2^w-ary"),
    6: table_6,
}
