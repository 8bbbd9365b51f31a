"""Table 4 of Kobayashi, Hoshino and Aoki."""

from math import log2
from typing import NamedTuple

from oefec.arithmetic.choices import Choices
from oefec.curves.catalogue import curve
from oefec.fields.text import write_modulus
from oefec.integers.text import write_prime
from oefec.papers.field_arithmetic_timings import ALPHA, PENTIUM, comb_jobs, papers_choices
from oefec.papers.table import Table, judge, judge_text
from oefec.papers.timed import Baseline, Benches, Jobs, TimedTable, time_both
from oefec.papers.workbench import Workbench

PAPER = "cyclic-window"
_SCALAR_BITS = 160


class _Column(NamedTuple):
    curve: str
    megahertz: int
    coordinates: str  # of the scalar multiplication
    machine: str = ""  # Lim and Hwang's, in the columns that quote them


_COLUMNS = (
    _Column("kobayashi-13", 450, "mixed"),
    _Column("kobayashi-7", 500, "affine"),
    _Column("kobayashi-7", 500, "lim-hwang"),
    _Column("lim-hwang-13", 450, "lim-hwang", PENTIUM),
    _Column("lim-hwang-7", 450, "lim-hwang", PENTIUM),
    _Column("lim-hwang-7", 500, "lim-hwang", ALPHA),
)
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


def _jobs(benches: Benches, setup: _Column) -> dict[str, Jobs]:
    """By row."""
    both, system = benches.both, setup.coordinates
    jobs = {row: both(Workbench.field, operation) for row, operation in _FIELD_ROWS.items()}
    jobs["GF(p) inv"] = both(Workbench.subfield_inverse)
    projective = "lim-hwang" if system == "affine" else system
    for row, operation, coordinates in (
        ("EC add (A)", "add", "affine"),
        ("EC dbl (A)", "double", "affine"),
        ("EC add (P)", "add", projective),
        ("EC add (M)", "add", "mixed"),
        ("EC dbl (P)", "double", projective),
    ):
        jobs[row] = both(Workbench.point, operation, coordinates)
    if setup.machine:
        jobs["Scalar mult"] = comb_jobs(
            benches, Workbench.multiplication, _SCALAR_BITS, "lim-lee-si", coordinates=system
        )
    else:
        jobs["Scalar mult"] = (
            benches.paper.multiplication(_SCALAR_BITS, "cyclic-window", coordinates=system),
            benches.default.multiplication(_SCALAR_BITS, "auto"),
        )
    return jobs


def _add_parameters(table: TimedTable, column: str, name: str) -> None:
    field = curve(name).base_field()
    p = write_prime(field.characteristic(), "2^%d")
    for row, text in ("p", p), ("f(x)", write_modulus(field)):
        table.cells.append(judge_text(row, column, table[row, column], text))
    row = "Subgroup order (bits)"
    bits = log2(curve(name).subgroup_order())
    table.cells.append(judge(row, column, table[row, column], bits, source="quoted"))


def _add_times(table: TimedTable, column: str, setup: _Column) -> None:
    choices = papers_choices(setup.curve, setup.machine) if setup.machine else Choices()
    times = time_both(_jobs(table.benches(setup.curve, choices), setup))
    # Where the paper has only paired products, the unit is half a pair, for it and for us.
    unit_row, products = (
        ("OEF mult", 1) if table.get("OEF mult", column) else ("OEF mult, paired", 2)
    )
    cycles, product = int(table[unit_row, column]) / products, times[unit_row] / products
    cycles_each = {"Scalar mult (us)": setup.megahertz, "Scalar mult (10^3 cycles)": 1000}
    for row in table.rows[3:]:
        time = times["Scalar mult" if row in cycles_each else row]
        table.add_time(row, column, time, Baseline("M", cycles / cycles_each.get(row, 1), product))


def table_4() -> Table:
    table = TimedTable(PAPER, 4, "us")
    for column, setup in zip(table.columns, _COLUMNS, strict=True):
        _add_parameters(table, column, setup.curve)
        _add_times(table, column, setup)
    notes = (
        "The paper prints cycles. A paired row is one call that gives two results.",
        f"The scalar has {_SCALAR_BITS} bits, and its recoding is timed. As in the paper, the "
        "cyclic window has Jacobian coordinates on the Pentium II, affine ones on the 21164A, and "
        "Lim and Hwang's on the 21264. The paper does not name its inversion, and ours is Bailey "
        "and Paar's. The columns of [7] time lim-lee-si, with the choices of Lim and Hwang's "
        "Tables 9 and 10.",
        "(A) is affine, and (M) Jacobian. (P) is Jacobian in the first column, and otherwise Lim "
        "and Hwang's system. Every addend is affine: the printed sums take less than 12M + 4S.",
    )
    return table.finished("that column's field product M", notes)


TIMED_TABLES = {4: table_4}
