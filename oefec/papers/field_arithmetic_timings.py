"""Tables 7 to 13 of Lim and Hwang. Each pair differs only in the paper's machine."""

from collections.abc import Callable
from functools import partial
from math import log2
from random import Random

from oefec._base.stopwatch import measure
from oefec.curves.catalogue import curve
from oefec.papers.cell import Cell
from oefec.papers.printed import Baseline, PrintedTable
from oefec.papers.table import Table, judge
from oefec.papers.workbench import NO_SQUARING, TIMED, Workbench, name_kernels

PAPER = "field-arithmetic"
CURVES = {f"GF(p^{n})": f"lim-hwang-{n}" for n in (13, 12, 11, 10, 7, 6, 5, 3, 2)}
_BINARY = "GF(2^162)"
CURVES |= {"GF(p)": "lim-hwang-1", _BINARY: "lim-hwang-162"}

_IN_PRODUCTS = TIMED.format("that field's product M")


def _bench(field: str) -> Workbench:
    return Workbench(curve(CURVES[field]), Random(0))


def _kernels(fields: list[str]) -> str:
    return name_kernels(CURVES[field] for field in fields)


def _ratios(
    printed: PrintedTable, row: str, seconds: dict[str, float], names: dict[str, str]
) -> list[Cell]:
    """The columns such as "S/M", whose parts `names` translates."""
    return [
        printed.timing_ratio(row, column, seconds[names[top]] / seconds[names[bottom]])
        for column in printed.columns
        if "/" in column
        for top, bottom in [column.split("/")]
    ]


def _inversions(number: int) -> Table:
    printed, cells = PrintedTable(PAPER, number), []
    methods = {"IE": "ie", "IP": "ip", "IM": "im", "BP": "bailey-paar"}
    for row in printed.rows:
        bench = _bench(row)
        seconds = measure({name: bench.field("inv", method) for name, method in methods.items()})
        baseline = Baseline("IE", float(printed[row, "IE"]), seconds["IE"])
        cells += [printed.timing(row, name, seconds[name], "ns", baseline) for name in methods]
        cells += _ratios(printed, row, seconds, {name: name for name in methods})
    return printed.regenerated(
        cells,
        TIMED.format("IE"),
        "For n above 7, GF(p) inverts by table, as in the paper. BP is Bailey and Paar's method, "
        "which the paper does not time. It runs on whole vectors, and the others a coefficient at "
        "a time.",
        _kernels(printed.rows),
    )


def _field_operations(number: int) -> Table:
    printed, cells = PrintedTable(PAPER, number), []
    operations = {"F_Add": "add", "F_Sqr": "sqr", "F_Mul": "mul", "F_Inv": "inv"}
    for row in printed.rows:
        bench = _bench(row)
        jobs = {"SF_Inv": bench.subfield_inverse()} if printed.get(row, "SF_Inv") else {}
        seconds = measure(jobs | {name: bench.field(op) for name, op in operations.items()})
        baseline = Baseline("M", float(printed[row, "F_Mul"]), seconds["F_Mul"])
        cells += [printed.timing(row, name, time, "ns", baseline) for name, time in seconds.items()]
        cells += _ratios(printed, row, seconds, {name[2]: name for name in operations})
    return printed.regenerated(
        cells,
        _IN_PRODUCTS,
        "Each operation is oefec's default. SF_Inv is an inversion in GF(p).",
        NO_SQUARING,
        _kernels(printed.rows),
    )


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


def _curve_operations(number: int) -> Table:
    printed, cells = PrintedTable(PAPER, number), []
    products = PrintedTable(PAPER, number - 2)
    for row in printed.rows:
        bench, bits = _bench(row), _scalar_bits(printed, row, row)
        jobs = {"M": bench.field("mul")}
        projective = "lopez-dahab" if row == _BINARY else "lim-hwang"
        for name, system in ("Affine", "affine"), ("Proj.", projective):
            jobs[f"{name} P+P"] = bench.point("double", system)
            jobs[f"{name} P+Q"] = bench.point("add", system)
            jobs[f"{name} kP"] = bench.multiplication(
                int(bits.value), "signed-window", w=4, coordinates=system
            )
        seconds = measure(jobs)
        baseline = Baseline("M", float(products[row, "F_Mul"]), seconds.pop("M"))
        cells.append(bits)
        for name, time in seconds.items():
            cells.append(printed.timing(row, name, time, "us" if "kP" in name else "ns", baseline))
    return printed.regenerated(
        cells,
        _IN_PRODUCTS,
        "Proj. is Lim and Hwang's system, or for GF(2^162) Lopez and Dahab's, with an affine "
        "addend. kP is the signed window method with w = 4, recoding included.",
        _kernels(printed.rows),
    )


def table_13() -> Table:
    printed, cells = PrintedTable(PAPER, 13), []
    methods = {"Signed binary": "signed-binary", "LL": "lim-lee", "LL-SI": "lim-lee-si"}
    fields = ["GF(p^13)", "GF(p^11)", "GF(p^7)"]
    for field in fields:
        bench = _bench(field)
        bits = int(_scalar_bits(printed, f"Alpha, {field}", field).value)
        jobs = {
            f"{name} ({letter})": bench.planned_multiplication(bits, method, coordinates=system)
            for name, method in methods.items()
            for letter, system in (("A", "affine"), ("P", "lim-hwang"))
        }
        seconds = measure(jobs | {"M": bench.field("mul")})
        for machine, products in ("Pentium II", 9), ("Alpha", 10):
            row, microseconds = f"{machine}, {field}", PrintedTable(PAPER, products)[field, "F_Mul"]
            baseline = Baseline("M", float(microseconds) / 1000, seconds["M"])
            cells.append(_scalar_bits(printed, row, field))
            cells += [printed.timing(row, name, seconds[name], "us", baseline) for name in jobs]
    return printed.regenerated(
        sorted(cells, key=lambda cell: printed.rows.index(cell.row)),
        _IN_PRODUCTS,
        "(A) is affine, and (P) Lim and Hwang's system with an affine table. The recoding is not "
        "timed. The paper only names these methods, so ours are a reconstruction.",
        _kernels(fields),
    )


TIMED_TABLES: dict[int, Callable[[], Table]] = {
    **{number: partial(_inversions, number) for number in (7, 8)},
    **{number: partial(_field_operations, number) for number in (9, 10)},
    **{number: partial(_curve_operations, number) for number in (11, 12)},
    13: table_13,
}
