"""The tables of Adachi and Hirata, "Refined Computations for Points of the Form 2^k P Based on
Montgomery Trick"."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import product
from random import Random

import numpy as np
from numpy.typing import NDArray

from oefec._base.counting import OperationCounts, count_operations
from oefec._base.progress import progress
from oefec.curves.catalogue import curve
from oefec.curves.curve import EllipticCurve
from oefec.curves.scalars import plan
from oefec.methods.registry import METHODS
from oefec.papers.cell import Cell
from oefec.papers.census import MainLoop
from oefec.papers.direct_doubling_timings import BITS, CURVE, PAPER, TIMED_TABLES
from oefec.papers.means import TOLERANCE_NOTE, Sample, matching_mean, pinned_mean
from oefec.papers.printed import PrintedTable
from oefec.papers.table import Table, judge
from oefec.plans.law import CASES

_METHODS = ("sliding-window", "2^w-ary")
_DOUBLINGS = {
    "Two doublings": "repeated",
    "Mueller": "mueller",
    "Sakai-Sakurai": "sakai-sakurai",
    "Algorithm A": "algorithm-a",
    "Algorithm B": "algorithm-b",
}


def _run_counts(name: str, k: int) -> dict[str, int]:
    P = curve(CURVE).random_point(0)
    with count_operations() as ops:
        result = P.double(k, _DOUBLINGS[name], coordinates="affine")
    if result != 2**k * P:
        raise ArithmeticError(f"the counted run of {name} is wrong")
    return {"S": ops.field.sqr, "M": ops.field.mul, "I": ops.field.inv}


def table_1() -> Table:
    printed, cells = PrintedTable(PAPER, 1), []
    in_text = {("Sakai-Sakurai", "S"): "9", ("Sakai-Sakurai", "M"): "9", ("Algorithm A", "S"): "7"}
    shifted = "In our copy the rows are shifted by one. Section 3.1 has the same figures as we do."
    unknown = "Mueller's own sequence of operations is not in the paper. Ours is shorter."
    for row in printed.rows:
        for column, value in _run_counts(row, 2).items():
            copy = in_text.get((row, column))
            ours = "11" if (row, column) == ("Mueller", "M") else None
            figure, note = printed[row, column], shifted if copy else unknown if ours else ""
            cells.append(judge(row, column, figure, value, copy=copy, unexplained=ours, note=note))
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


_SLIPS = {
    "Mul": "Section 2.2 gives an affine sum or doubling 2M. The printed figure is ours less 1M for "
    "each of them in the main loop, and less 1M more if there is a table (2M for 2^w-ary, w = 3).",
    "Sqr": "Section 2.2 gives a sum 1S. The printed figure is ours less 1S for each sum in the "
    "main loop.",
}
_SAMPLE, _PAPERS_SAMPLE, _COUNTED_RUNS = 2000, 10_000, 2

_Counts = NDArray[np.int64]  # Mul, Sqr and Inv


def _vector(ops: OperationCounts) -> _Counts:
    return np.array([ops.field.mul, ops.field.sqr, ops.field.inv])


@cache
def _cost(E: EllipticCurve, case: int, k: int, method: str = "binary", **options: int) -> _Counts:
    return _vector(plan(E, k, method, coordinates="affine", doubling=CASES[case], **options).cost())


def _sampled_costs(method: str, w: int, scalars: list[int]) -> Iterator[tuple[int, _Counts]]:
    """For each case, a row for each scalar, as the sum of the counted costs of its table, sums and
    runs. The first few are also run counted."""
    E = curve(CURVE)
    loops = [MainLoop(E) for _ in scalars]  # the steps are the same in every case
    for loop, k in zip(loops, scalars, strict=True):
        METHODS[method].function(loop, loop.input, k, w=w)
    runs, sums = [loop.runs for loop in loops], [loop.sums for loop in loops]
    longest = max(map(max, runs))
    for case in CASES:
        cost = partial(_cost, E, case)
        table, addition = cost(1, method, w=w), cost(3) - cost(2)
        run_costs = np.array([cost(2**k) for k in range(longest + 1)])
        doublings = [run_costs[lengths].sum(axis=0) for lengths in runs]
        costs = table + np.outer(sums, addition) + doublings
        for k, expected in zip(scalars[:_COUNTED_RUNS], costs, strict=False):
            with count_operations() as ops:
                result = E.generator().multiply(k, method, w=w, case=case)
            if result != k * E.generator() or (_vector(ops) != expected).any():
                raise ArithmeticError(f"the counted run of Case {case} disagrees for k = {k}")
        yield case, costs


def samples(rng: Random, scale: float) -> Iterator[Sample]:
    scalars = [rng.getrandbits(BITS - 1) | 1 << BITS - 1 for _ in range(round(scale * _SAMPLE))]
    settings = list(product(_METHODS, range(2, 7)))
    with progress("Counting", len(settings)) as advance:
        for method, w in settings:
            for case, costs in _sampled_costs(method, w, scalars):
                for column, counts in zip(("Mul", "Sqr", "Inv"), costs.T, strict=True):
                    yield Sample(f"{method}, w = {w}, Case {case}", column, counts.tolist())
            advance(1)


def _mean_cell(printed: PrintedTable, sample: Sample) -> Cell:
    figure = printed[sample.row, sample.column]
    if sample.column == "Mul" or (sample.column == "Sqr" and sample.row.endswith("Case 1")):
        return pinned_mean(PAPER, sample, figure, is_erratum=True, note=_SLIPS[sample.column])
    return matching_mean(sample, figure, _PAPERS_SAMPLE)


def table_6() -> Table:
    printed = PrintedTable(PAPER, 6)
    return printed.regenerated(
        (_mean_cell(printed, sample) for sample in samples(Random(0), 1)),
        f"Means over {_SAMPLE:,} scalars of exactly {BITS} bits on P-192, the table included. A "
        "lone doubling is a plain one in every case.",
        TOLERANCE_NOTE,
        "The adjustments that lead from our figures to the printed ones are inferred. Two small "
        "differences remain: the sliding window's Case 3 has 0.13M more from w = 3, as if a last "
        "run of two doublings took Algorithm B, and its 385.14 for w = 3 would be 385.50.",
    )


TABLES = {1: table_1, 2: table_2, **TIMED_TABLES, 6: table_6}
