"""Tables 3 to 5 of Adachi and Hirata."""

from collections.abc import Callable
from functools import partial

from oefec.papers.table import Table
from oefec.papers.timed import Baseline, TimedTable, time_both
from oefec.papers.workbench import Workbench
from oefec.plans.law import CASES

PAPER = "direct-doubling"
CURVE, BITS = "p-192", 192
_FIELD = (
    "The paper does not describe its field arithmetic. Both kernels have Montgomery's reduction "
    "and a squaring of their own, and invert by division steps."
)


def table_3() -> Table:
    table = TimedTable(PAPER, 3, "us")
    both = table.benches(CURVE).both
    operations = zip(table.rows, ("add", "sub", "mul", "sqr", "inv"), strict=True)
    times = time_both({row: both(Workbench.field, operation) for row, operation in operations})
    baseline = Baseline("M", float(table["multiply", "P-192"]), times["multiply"])
    for row, time in times.items():
        table.add_time(row, "P-192", time, baseline)
    return table.finished("a product M", [_FIELD])


def _multiplications(number: int, method: str) -> Table:
    table = TimedTable(PAPER, number, "ms")
    both = table.benches(CURVE).both
    for w in table.columns:
        times = time_both(
            {case: both(Workbench.multiplication, BITS, method, w=w, case=case) for case in CASES}
        )
        baseline = Baseline("C1", float(table["Case 1", w]), times[1])
        for case, time in times.items():
            table.add_time(f"Case {case}", w, time, baseline)
        note = "The printed times give 0.460." * ((number, w) == (4, 6))
        table.add_ratio("C3/C1", w, times[3] / times[1], note)
        table.add_ratio("C3/C2", w, times[3] / times[2])
    note = (
        f"Every case has the same {BITS}-bit scalars and points of P-192. The recoding and the "
        "table are timed."
    )
    return table.finished("Case 1", [note, _FIELD], column_prefix="w = ")


TIMED_TABLES: dict[int, Callable[[], Table]] = {
    3: table_3,
    4: partial(_multiplications, 4, "sliding-window"),
    5: partial(_multiplications, 5, "2^w-ary"),
}
