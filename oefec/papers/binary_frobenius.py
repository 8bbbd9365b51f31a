"""The tables of Lee, Chee, Hwang and Ryou, "Improved Scalar Multiplication on Elliptic Curves
Defined over GF(2^(mn))". As there, q = 2^m and the field is GF(q^n)."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import count, product
from random import Random

import numpy as np
from numpy.typing import NDArray

from oefec._base.counting import count_operations
from oefec._base.progress import progress
from oefec.curves.catalogue import curve
from oefec.curves.curve import EllipticCurve
from oefec.fields.factory import GF
from oefec.methods import base_phi
from oefec.methods.registry import METHODS
from oefec.papers.binary_frobenius_timings import CURVES, PAPER, PAPERS_METHODS, TIMED_TABLES
from oefec.papers.cell import Cell
from oefec.papers.census import NORMALISATION, Census
from oefec.papers.means import TOLERANCE_NOTE, Sample, pinned_mean
from oefec.papers.printed import PrintedTable
from oefec.papers.table import Table, judge
from oefec.plans.law import named_law
from oefec.plans.reference import reference_group

_COUNTS = ("Inv", "Mul", "Sqr")
_SMALL_T, _W = ", small t", 4
_OTHER_SHAPES = (10, 19), (12, 17), (13, 15)
_SAMPLE = 400

_Counts = NDArray[np.int64]  # in the order of _COUNTS


def _shape(E: EllipticCurve) -> dict[str, int]:
    return {"m": E.engine.facts.subfield_degree, "n": E.engine.facts.degree}


def _counted(work: Callable[..., object], *arguments: object) -> _Counts:
    with count_operations() as ops:
        work(*arguments)
    return np.array([ops.field.inv, ops.field.mul, ops.field.sqr])


@cache
def _unit_costs(E: EllipticCurve, a: int) -> dict[str, _Counts]:
    """Table 1, on the curve with this a and the b of E."""
    E = EllipticCurve(E.base_field(), [1, a, 0, 0, E.a_invariants()[4]])
    A, P = (
        reference_group(E.engine.facts, named_law(c, frobenius="squaring"))
        for c in ("affine", "lopez-dahab")
    )
    u, v = (E.random_point(seed).xy() for seed in (1, 2))
    U, V = P.double(u), P.double(v)
    return {
        "ADD (A)": _counted(A.add, u, v),
        "DBL (A)": _counted(A.double, u),
        "phi (A)": _counted(A.frobenius, u),
        "ADD1": _counted(P.add, U, v),
        "ADD2": _counted(P.add, U, V),
        "DBL (P)": _counted(P.double, U),
        "phi (P)": _counted(P.frobenius, U),
        NORMALISATION: _counted(P.leave, U),
    }


def _priced(E: EllipticCurve, a: int, operations: Counter[str]) -> _Counts:
    costs = _unit_costs(E, a)
    return np.array(sum(times * costs[name] for name, times in operations.items()))


def table_1() -> Table:
    printed, E = PrintedTable(PAPER, 1), curve(CURVES["E1"])
    cells = (
        judge(row, column, printed.formula(row, column, **_shape(E)), int(value))
        for row in printed.rows
        for column, value in zip(_COUNTS, _unit_costs(E, 1)[row], strict=True)
    )
    return printed.regenerated(
        cells,
        "Counted with a = 1 and the b of E1, so m = 11, and with phi taken as squarings. For "
        "a = 0, ADD2 takes one squaring fewer.",
    )


def _lengths(E: EllipticCurve, small_t: bool) -> dict[str, int]:
    """The bounds of Lemmas 2 and 4."""
    l1 = E.engine.facts.degree + (1 if small_t else 3)
    return {"l1": l1, "l2": l1 + 2}


@cache
def _modelled_run(E: EllipticCurve, method: str, small_t: bool) -> Counter[str]:
    """On the digits that Table 2 assumes: as many as can be, with no window empty, and for MBB with
    half of their bits set."""
    q, (l1, l2) = E.engine.facts.q, _lengths(E, small_t).values()
    group = Census(E, lifts=True, charges_first=method in ("Cheon", "MBB"))
    match method:
        case "Cheon":
            base_phi.algorithm_2(group, group.input, [q // 2] * l1)
        case "MBB":
            base_phi.algorithm_3(group, group.input, [0, q - 1] * (l1 // 2))
        case "Proposal 1":
            base_phi.algorithm_4(group, group.input, [q - 1] * l2, _W)
        case "Proposal 2":
            base_phi.algorithm_5(group, group.input, [q // 2 - 1] * l1, _W)
    return group.counts


def table_2() -> Table:
    printed, cells = PrintedTable(PAPER, 2), []
    for label, row, column in product(CURVES, printed.rows, printed.columns):
        E = curve(CURVES[label])
        figure = printed.formula(row, column, w=_W, **_shape(E), **_lengths(E, False))
        value = _modelled_run(E, column, False)[row]
        cells.append(judge(f"{label}, {row}", column, figure, value, source="symbolic"))
    return printed.regenerated(
        cells,
        "The printed formulas for w = 4, beside runs on the longest expansions with no empty "
        "window. For MBB half of all bits are set. As in the paper, an accumulator is projective "
        "from its first term on, and that term is an addition for Cheon and MBB but free in the "
        "Proposals.",
        "If w divides m - 1, as on E2, the rare digit q / 2 takes Proposal 2 one more round.",
    )


def _model_cells(
    E: EllipticCurve, label: str, row: str, figure: Callable[[str], str]
) -> Iterator[Cell]:
    """A row of Table 3 or 4 on one curve: Table 2 times Table 1."""
    method = row.removesuffix(_SMALL_T)
    m, n = _shape(E).values()
    if method == "Montgomery":
        counts = _counted(E.random_point(0).multiply, 2 ** (n * m - m) - 1, "montgomery-ladder")
    else:
        counts = _priced(E, 1, _modelled_run(E, method, row != method))
    for column, value in zip(_COUNTS, counts, strict=True):
        erratum = unexplained = None
        note = ""
        if (row, column) == ("MBB" + _SMALL_T, "Sqr"):
            erratum, note = str(m * (4 * n + 7) - 4), "Tables 1 and 2 give m (4n + 7) - 4."
        if (row, column) == ("Montgomery", "Sqr"):
            unexplained = str(5 * (n * m - m) - 2)
            note = "The first doubling takes 2S, as Z = 1. The paper may charge it a full 4S."
        yield judge(
            row,
            f"{label} {column}",
            figure(column),
            int(value),
            source="run" if method == "Montgomery" else "symbolic",
            erratum=erratum,
            unexplained=unexplained,
            note=note,
        )


_MODEL_NOTE = (
    "Counted runs as in Table 2, at the counted costs of Table 1; the ladder is counted on a "
    "scalar of nm - m bits. A small t is one with |t| <= sqrt(q)."
)


def _subfield_curve(m: int, n: int) -> EllipticCurve:
    """Its b is a norm down to GF(2^m), and lies in no smaller field."""
    field = GF(2, m * n)
    norms = (field.random_element(seed) ** ((2 ** (m * n) - 1) // (2**m - 1)) for seed in count())
    curves = (EllipticCurve(field, [1, 0, 0, 0, b]) for b in norms)
    return next(E for E in curves if E.engine.facts.subfield_degree == m)


def table_3() -> Table:
    printed, cells = PrintedTable(PAPER, 3), list[Cell]()
    for m, n in _OTHER_SHAPES:
        E = _subfield_curve(m, n)
        for row in printed.rows:
            cells += _model_cells(E, f"({m}, {n})", row, partial(printed.formula, row, m=m, n=n))
    note = "The printed formulas, at sizes (m, n) other than those of Table 4."
    return printed.regenerated(cells, note, _MODEL_NOTE)


def _real_counts(E: EllipticCurve, method: str, k: int, lifts: bool) -> _Counts:
    group = Census(E, lifts)
    METHODS[method].function(group, group.input, k)
    return _priced(E, 0, group.counts)


def samples(rng: Random, scale: float) -> Iterator[Sample]:
    for (label, name), (row, method) in product(CURVES.items(), PAPERS_METHODS.items()):
        E = curve(name)
        scalars = [rng.randrange(E.subgroup_order()) for _ in range(round(scale * _SAMPLE))]
        counted = _counted(E.generator().multiply, scalars[0], method)
        if (counted != _real_counts(E, method, scalars[0], lifts=False)).any():
            raise ArithmeticError(f"the counted run of {row} on {label} disagrees with its census")
        costs = np.array([_real_counts(E, method, k, lifts=True) for k in scalars])
        for kind, counts in zip(_COUNTS, costs.T, strict=True):
            yield Sample(f"{row}, mean", f"{label} {kind}", counts.tolist())


def longest_row(method: str, label: str) -> str:
    """The row of Table 4 that applies to a curve's trace."""
    E = curve(CURVES[label])
    return method + _SMALL_T * (E.subfield_trace() ** 2 <= E.engine.facts.q)


def _mean_cell(printed: PrintedTable, sample: Sample) -> Cell:
    row = longest_row(sample.row.removesuffix(", mean"), sample.column.split()[0])
    note = "The printed figure is for the longest expansion with no empty window; ours is a mean."
    return pinned_mean(PAPER, sample, printed[row, sample.column], is_erratum=False, note=note)


def table_4() -> Table:
    printed, cells = PrintedTable(PAPER, 4), list[Cell]()
    with progress("Counting", len(CURVES) + 1) as advance:
        for label, name in CURVES.items():
            for row in printed.rows:
                figures = {kind: printed[row, f"{label} {kind}"] for kind in _COUNTS}
                cells += _model_cells(curve(name), label, row, figures.__getitem__)
            advance(1)
        cells += [_mean_cell(printed, sample) for sample in samples(Random(0), 1)]
        advance(1)
    return printed.regenerated(
        cells,
        f"{_MODEL_NOTE} E2 and E3 have one.",
        f"Means are over {_SAMPLE} scalars below the prime order, with a = 0. They too keep "
        "accumulators projective. oefec leaves a first term affine, so its own runs of the "
        "Proposals take m squarings fewer for each phi of such a term.",
        TOLERANCE_NOTE,
    )


TABLES = {1: table_1, 2: table_2, 3: table_3, 4: table_4, **TIMED_TABLES}
