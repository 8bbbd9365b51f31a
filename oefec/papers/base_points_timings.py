"""Tables 3 and 4 of Lee."""

from oefec.papers.cell import Label
from oefec.papers.table import Table
from oefec.papers.timed import Baseline, Jobs, TimedTable, time_both
from oefec.papers.workbench import Workbench

PAPER = "base-points"
OEFS = {1: "lee-1r", 2: "lee-2r", 3: "lee-3k", 4: "lee-4r", 5: "lee-5k"}  # a curve over each
ALGORITHMS = {"Alg. 1": "square-and-multiply", "Alg. 5": "frobenius", "Alg. 6": "frobenius-fixed"}


def _add_row(table: TimedTable, row: Label, jobs: dict[str, Jobs]) -> None:
    times = time_both(jobs)
    baseline = Baseline("Alg. 1", float(table[row, "Alg. 1"]), times["Alg. 1"])
    for name, time in times.items():
        table.add_time(row, name, time, baseline)
        if (column := f"Alg. 1 / {name}") in table.columns:
            table.add_ratio(row, column, baseline.times / time)


def table_3() -> Table:
    table = TimedTable(PAPER, 3, "us")
    for row, name in OEFS.items():
        both = table.benches(name).both
        _add_row(table, row, {column: both(Workbench.power, a) for column, a in ALGORITHMS.items()})
    note = "Algorithms 1 and 5 have random exponents, split into digits beforehand; 6 has u."
    return table.finished("Alg. 1", [note], row_heading="OEF")


def table_4() -> Table:
    table, ways = TimedTable(PAPER, 4, "us"), {**ALGORITHMS, "Descent": None}
    for row in table.rows:
        both = table.benches(f"lee-{row.lower()}").both
        _add_row(table, row, {name: both(Workbench.base_points, a) for name, a in ways.items()})
    notes = (
        "Each algorithm tries the same abscissas, drawn beforehand, and multiplies by the cofactor "
        "with wnaf. Descent is oefec's default, which the paper does not have.",
        "The paper's text gives its speed-ups as 1.62 to 6.55; the least in its table is 1.46.",
    )
    return table.finished("Alg. 1", notes, row_heading="Curve")


TIMED_TABLES = {3: table_3, 4: table_4}
