"""Tables 7 to 13 of Lim and Hwang. Each pair is for two machines, on which they chose different
algorithms."""

from collections.abc import Callable
from functools import partial
from math import log2

from oefec._base.stopwatch import Job
from oefec.arithmetic.choices import Choices
from oefec.curves.catalogue import curve
from oefec.papers.cell import Cell
from oefec.papers.cost_model import FITTED_GROUPS
from oefec.papers.printed import PrintedTable
from oefec.papers.table import Table, judge
from oefec.papers.timed import Baseline, Benches, Jobs, TimedTable, Times, time_both
from oefec.papers.workbench import Workbench

PAPER = "field-arithmetic"
CURVES = {f"GF(p^{n})": f"lim-hwang-{n}" for n in (13, 12, 11, 10, 7, 6, 5, 3, 2)}
_BINARY = "GF(2^162)"
CURVES |= {"GF(p)": "lim-hwang-1", _BINARY: "lim-hwang-162"}

PENTIUM, ALPHA = "Pentium II", "Alpha"
_PRODUCT_TABLES = {PENTIUM: 9, ALPHA: 10}
_IN_PRODUCTS = "that field's product M"
_SUBFIELD = "GF(p) inverts by table for n above 7, and otherwise by the combined algorithm."
_CHOICES = {
    PENTIUM: "On the Pentium II the paper's product is Karatsuba's for n up to 3, and it inverts "
    "by IP for n = 10 and 11.",
    ALPHA: "On the Alpha the paper's product is Karatsuba's for n up to 7, and it inverts by IP "
    "for n = 13.",
}
_OTHER_CHOICES = (
    f"Other products accumulate, and other inversions are IM, as its formulas for n up to 3. "
    f"{_SUBFIELD} GF(2^162) has the comb and the almost inverse. The default inverts as Bailey and "
    "Paar do."
)


def papers_choices(name: str, machine: str) -> Choices:
    """Those of sections 3.2, 3.3 and 4.1, for the field of this curve."""
    field = curve(name).base_field()
    if field.characteristic() == 2:
        return Choices(inversion="almost-inverse")
    n, is_alpha = field.degree(), machine == ALPHA
    product = "karatsuba-low" if n <= 3 else "karatsuba" if n <= 7 and is_alpha else "accumulate"
    ip_is_quicker = n == 13 if is_alpha else n in (10, 11)
    inversion = "closed-form" if n in (2, 3) else "ip" if ip_is_quicker else "im"
    return Choices(product, inversion, "table" if n > 7 else "combined")


def _benches(table: TimedTable, field: str, machine: str) -> Benches:
    return table.benches(CURVES[field], papers_choices(CURVES[field], machine))


def _add_ratios(table: TimedTable, row: str, times: dict[str, Times]) -> None:
    """The columns such as "S/M"."""
    for column in table.columns:
        top, is_ratio, bottom = column.partition("/")
        if is_ratio:
            table.add_ratio(row, column, times[top] / times[bottom])


def _inversions(number: int, machine: str) -> Table:
    table = TimedTable(PAPER, number, "us")
    algorithms = {"IE": "ie", "IP": "ip", "IM": "im", "BP": "bailey-paar"}
    for row in table.rows:
        both = _benches(table, row, machine).both
        times = time_both({name: both(Workbench.field, "inv", a) for name, a in algorithms.items()})
        for name, time in times.items():
            table.add_time(row, name, time, Baseline("IE", float(table[row, "IE"]), times["IE"]))
        _add_ratios(table, row, times)
    note = (
        f"{_SUBFIELD} BP is Bailey and Paar's method, which the paper counts but does not time. As "
        "in the paper, all four are unrolled over the same reduction. At best BP runs on vectors, "
        "where the others still take a coefficient at a time."
    )
    return table.finished("IE", [note])


def _field_operations(number: int, machine: str) -> Table:
    table = TimedTable(PAPER, number, "us")
    operations = {"F_Add": "add", "F_Sqr": "sqr", "F_Mul": "mul", "F_Inv": "inv"}
    for row in table.rows:
        both = _benches(table, row, machine).both
        jobs = {"SF_Inv": both(Workbench.subfield_inverse)} if table.get(row, "SF_Inv") else {}
        times = time_both(
            jobs | {name: both(Workbench.field, op) for name, op in operations.items()}
        )
        baseline = Baseline("M", float(table[row, "F_Mul"]), times["F_Mul"])
        for name, time in times.items():
            table.add_time(row, name, time, baseline)
        _add_ratios(table, row, {name[2]: times[name] for name in operations})
    notes = _CHOICES[machine], _OTHER_CHOICES, "SF_Inv is an inversion in GF(p)."
    return table.finished(_IN_PRODUCTS, notes)


def _scalar_bits(printed: PrintedTable, row: str, field: str) -> Cell:
    E = curve(CURVES[field])  # no binary curve has prime order, so there the paper counts all of it
    bits = round(log2(E.order() if field == _BINARY else E.subgroup_order()))
    is_misprint = field in ("GF(p^13)", "GF(p^12)")
    return judge(
        row,
        "|k|",
        printed[row, "|k|"],
        bits,
        source="quoted",
        erratum="168" if is_misprint else None,
        note="Table 2 has 168, and the paper's times fit 168 bits." * is_misprint,
    )


def _printed_product(field: str, machine: str) -> float:
    """In microseconds."""
    return float(PrintedTable(PAPER, _PRODUCT_TABLES[machine])[field, "F_Mul"])


def _curve_operations(number: int, machine: str) -> Table:
    table = TimedTable(PAPER, number, "us")
    for row in table.rows:
        both, bits = _benches(table, row, machine).both, _scalar_bits(table, row, row)
        jobs = {"M": both(Workbench.field, "mul")}
        projective = "lopez-dahab" if row == _BINARY else "lim-hwang"
        for name, system in ("Affine", "affine"), ("Proj.", projective):
            jobs[f"{name} P+P"] = both(Workbench.point, "double", system)
            jobs[f"{name} P+Q"] = both(Workbench.point, "add", system)
            jobs[f"{name} kP"] = both(
                Workbench.multiplication, int(bits.value), "signed-window", w=4, coordinates=system
            )
        times = time_both(jobs)
        baseline = Baseline("M", _printed_product(row, machine), times.pop("M"))
        table.cells.append(bits)
        for name, time in times.items():
            table.add_time(row, name, time, baseline)
    note = (
        "The fields are as in Tables 9 and 10. Proj. is Lim and Hwang's system, "
        "or for GF(2^162) Lopez and Dahab's, with an affine addend. kP is the signed window method "
        "with w = 4, recoding included."
    )
    return table.finished(_IN_PRODUCTS, [note])


def comb_jobs(
    benches: Benches, make: Callable[..., Job], bits: int, method: str, **options: str
) -> Jobs:
    """The greedy recoding is not the paper's, so there a column is only complemented. That
    does best on larger groups than the default ones."""
    groups = FITTED_GROUPS[benches.paper.curve.base_field().degree()]
    papers = benches.both(make, bits, method, groups=groups, recoding="complement", **options)
    return *papers, make(benches.default, bits, method, **options)


def table_13() -> Table:
    table = TimedTable(PAPER, 13, "ms")
    for row in table.rows:
        machine, field = row.split(", ")
        benches, bits = _benches(table, field, machine), _scalar_bits(table, row, field)
        length, jobs = int(bits.value), {"M": benches.both(Workbench.field, "mul")}
        for name, method in (
            ("Signed binary", "signed-binary"),
            ("LL", "lim-lee"),
            ("LL-SI", "lim-lee-si"),
        ):
            pair = Benches.both if name == "Signed binary" else comb_jobs
            for letter, system in ("A", "affine"), ("P", "lim-hwang"):
                jobs[f"{name} ({letter})"] = pair(
                    benches, Workbench.multiplication, length, method, coordinates=system
                )
            if name != "LL":
                label = name.removesuffix("-SI")
                jobs[f"{label}, recoding"] = pair(benches, Workbench.recoding, length, method)
        times = time_both(jobs)
        baseline = Baseline("M", _printed_product(field, machine) / 1000, times.pop("M"))
        table.cells.append(bits)
        for name in sorted(times, key=lambda name: "recoding" in name):
            table.add_time(row, name, times[name], baseline)
    note = (
        "The fields are as in Tables 9 and 10. (A) is affine, and (P) Lim and Hwang's system with "
        "an affine table. The times include the recoding, which the last columns show alone. The "
        "paper only names these methods, so ours are a reconstruction: on code like the paper's, "
        "the digits are in the groups that fit its quoted costs, and a column of bits is "
        "complemented where that is lighter. At best, the default groups and recoding are "
        "tried too."
    )
    return table.finished(_IN_PRODUCTS, [note])


TIMED_TABLES: dict[int, Callable[[], Table]] = {
    7: partial(_inversions, 7, PENTIUM),
    8: partial(_inversions, 8, ALPHA),
    9: partial(_field_operations, 9, PENTIUM),
    10: partial(_field_operations, 10, ALPHA),
    11: partial(_curve_operations, 11, PENTIUM),
    12: partial(_curve_operations, 12, ALPHA),
    13: table_13,
}
