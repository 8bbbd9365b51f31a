"""Table 5 of Lee, Chee, Hwang and Ryou."""

from oefec.arithmetic.choices import Choices
from oefec.papers.table import Table
from oefec.papers.timed import Baseline, Benches, Jobs, TimedTable, time_both
from oefec.papers.workbench import Workbench

PAPER = "binary-frobenius"
CURVES = {f"E{i}": f"lee-chee-e{i}" for i in (1, 2, 3)}
PAPERS_METHODS = {"MBB": "mbb", "Proposal 1": "proposal-1", "Proposal 2": "proposal-2"}
_FIELD_COLUMNS = {"Inv": "inv", "Mul": "mul", "Qdr": "quadruple", "Sqr": "sqr"}


def _quicker_phi(benches: Benches) -> str:
    """Section III takes quadrupling in the fields where it beats two squarings."""
    times = time_both({op: benches.both(Workbench.field, op) for op in ("quadruple", "sqr")})
    return "quadrupling" if times["quadruple"].paper < 2 * times["sqr"].paper else "squaring"


def _jobs(benches: Benches, label: str) -> dict[tuple[str, str], Jobs]:
    """By row and column."""
    both, pair = benches.both, (benches.paper, benches.default)
    facts = benches.default.curve.engine.facts
    bits, phi = facts.subfield_degree * (facts.degree - 1), _quicker_phi(benches)
    jobs = {(label, column): both(Workbench.field, op) for column, op in _FIELD_COLUMNS.items()}
    jobs[label, "Montgomery"] = both(Workbench.ladder, bits)

    by_table, in_normal_basis = f"{label}, phi by table", f"{label}, normal basis"
    theta = benches.default.curve.base_field().normal_basis().normal_element()
    normal = [bench.on(bench.curve.base_field().normal_basis(theta)) for bench in pair]
    for column, operation in _FIELD_COLUMNS.items():
        jobs[in_normal_basis, column] = tuple(bench.field(operation) for bench in normal)
    jobs[in_normal_basis, "Montgomery"] = tuple(bench.ladder(bits) for bench in normal)
    for column, method in PAPERS_METHODS.items():
        tabled = jobs[by_table, column] = both(
            Workbench.multiplication, bits, method, frobenius="table"
        )
        papers = benches.paper.multiplication(bits, method, frobenius=phi)
        jobs[label, column] = (papers, *tabled[1:])
        jobs[in_normal_basis, column] = tuple(b.multiplication(bits, method) for b in normal)
    jobs[by_table, "k * P"] = both(Workbench.multiplication, bits, "auto")
    return jobs


def table_5() -> Table:
    table = TimedTable(PAPER, 5, "us")
    for label, name in CURVES.items():
        times = time_both(_jobs(table.benches(name, Choices(inversion="euclid")), label))
        for row, column in sorted(times, key=lambda place: place[0]):
            in_printed_unit = 1 if column in _FIELD_COLUMNS else 1000
            product = float(table[label, "Mul"]) / in_printed_unit
            baseline = Baseline("M", product, times[label, "Mul"])
            table.add_time(row, column, times[row, column], baseline, in_printed_unit)
    notes = (
        "The paper prints kP in ms, and those figures are shown here times 1000.",
        "As in the paper, products are by the comb, inversions by Euclid's algorithm, and phi by "
        "quadruplings where those beat two squarings. The default takes the CPU's carry-less "
        "product, Itoh and Tsujii's inversion, and phi by a table. Recoding is timed, and the "
        "ladder's recovery of y is not.",
        "The paper has neither of the other rows. In the normal basis, for which Proposal 1 was "
        "made, phi is a rotation and a product changes its basis by tables. k * P is oefec's "
        "cyclic window.",
    )
    return table.finished("that curve's product M in the polynomial basis", notes)


TIMED_TABLES = {5: table_5}
