"""The regenerated tables, the command line and the scripts."""

import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import product
from pathlib import Path

import pytest
from click.testing import CliRunner
from support import shares_tables, tables

import oefec
from oefec import cli
from oefec._base import stopwatch
from oefec.methods.cyclic_window import table_points
from oefec.papers import cyclic_window
from oefec.papers.index import PAPERS
from oefec.papers.table import judge, judge_text

SCRIPTS = Path(__file__).parents[2] / "scripts"
table = partial(tables, "cyclic-window")


def verdicts(cells):
    return Counter(cell.verdict for cell in cells)


def test_table_1():
    assert [cell.value for cell in table(1).cells] == [0, 2, 8, 92, 314, 3854, 13796]
    assert verdicts(table(1).cells) == {"match": 7}


def test_table_2_matches_in_95_of_96_cells():
    assert verdicts(c for c in table(2).cells if c.row <= 23) == {"match": 95, "open": 1}
    assert verdicts(c for c in table(2).cells if c.row > 23) == {"match": 4}
    cell = table(2).cell(1, 11)
    assert (cell.printed, round(cell.value, 3), cell.verdict) == (3.09, 3.078, "open")


@shares_tables
def test_table_3():
    assert verdicts(table(3).cells) == {"match": 18, "erratum": 6, "extra": 12}
    assert table(3).totals == (
        {"match": 6, "erratum": 6, "extra": 12},
        {"symbolic": 15, "formula": 9, "fitted": 12},
        12,
    )


def test_the_model_of_equation_7_is_a_mean_of_real_plans():
    """Over every column, with all other columns of the scalar held fixed."""
    E, window = oefec.curve("kobayashi-7"), oefec.window_table(m=7, L=3)

    def one_column(group, P, column):
        points = table_points(group, P, window)
        total = group.double(P)
        for _, rotation, entry in oefec.cover(column, window):
            total = group.add(total, group.frobenius(points[entry], rotation))
        return total

    costs = [oefec.plan(E, column, one_column).cost().curve for column in range(2**7)]
    mean = Fraction(sum(cost.add + cost.add_mixed for cost in costs), 2**7)
    assert mean == 3 + oefec.average_matches(L=3, m=7)


def test_the_comb_model_is_a_mean_over_all_bit_patterns():
    groups, bits = (2, 1), 2
    patterns = list(product([0, 0, 1], repeat=sum(groups) * bits))
    additions = sum(any(p[3 * j : 3 * j + 2]) + p[3 * j + 2] for p in patterns for j in range(bits))
    assert cyclic_window.lim_hwang_model(groups, bits) == (
        1,
        Fraction(additions, len(patterns)) - 1,
    )


@shares_tables
def test_table_4_times_every_row(monkeypatch):
    monkeypatch.setattr(stopwatch, "REPEATS", 1)
    assert verdicts(table(4).cells) == {"match": 18, "timing": 102}
    timings = [cell for cell in table(4).cells if cell.verdict == "timing"]
    assert all(cell.value > 0 and cell.ratio > 0 for cell in timings)
    assert table(4).cell("OEF mult, paired", "Pentium II").printed == 604
    assert table(4).cell("OEF inv", "21264").printed_ratio == 1010 / 117
    assert oefec.curve("kobayashi-7").base_field().kernel in table(4).notes[-1]


def test_every_verdict_can_fail():
    def verdict(value, **options):
        return judge(0, 0, "3.10", value, **options).verdict

    assert [verdict(3.104), verdict(3.106), verdict(3.106, tolerance=0.01)] == [
        "match", "mismatch", "match"
    ]  # fmt: skip
    assert [verdict(3.078, erratum="3.078"), verdict(3.1, erratum="3.078")] == [
        "erratum",
        "mismatch",
    ]
    assert [verdict(3, unexplained="3"), verdict(4, unexplained="3")] == ["open", "mismatch"]
    assert [verdict(3, copy="3"), verdict(4, copy="3")] == ["copy", "mismatch"]
    assert [verdict(3, extra="3"), verdict(4, extra="3")] == ["extra", "mismatch"]
    texts = [judge_text(0, 0, "p", value, erratum=e).verdict for value in "pq" for e in ("", "q")]
    assert texts == ["match", "mismatch", "mismatch", "erratum"]


def test_tables_show_both_figures_and_the_verdict():
    assert re.search(r"^ *1 +3.09 +3.078 .*\n +open \[1]", repr(table(2)), re.MULTILINE)
    assert re.search(r"3.09</td><td.*?>3.078<br><small>open \[1]", table(2)._repr_html_())


def test_the_command_fails_on_a_mismatch(monkeypatch):
    result = CliRunner().invoke(cli.main, ["reproduce", "cyclic-window", "1"])
    assert (result.exit_code, "7 cells: 7 match." in result.output) == (0, True)
    monkeypatch.setattr(cyclic_window, "window_table", lambda m: oefec.window_table(m=m, L=0))
    result = CliRunner().invoke(cli.main, ["reproduce", "cyclic-window", "1"])
    assert (result.exit_code, "1 match, 6 mismatch" in result.output) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nothing"], "cyclic-window"),
        (["cyclic-window", "5"], "1, 2, 3, 4"),
        (["cyclic-window", "x"], "integer"),
    ],
)
def test_the_command_names_what_is_wrong(arguments, message):
    result = CliRunner().invoke(cli.main, ["reproduce", *arguments])
    assert result.exit_code == 2
    assert message in result.output


@pytest.mark.parametrize("paper", PAPERS)
def test_each_papers_script(paper):
    script = SCRIPTS / f"{paper.replace('-', '_')}.py"
    output = subprocess.check_output([sys.executable, script, "1"], text=True)
    assert f"{paper}, Table 1" in output
    if paper == "cyclic-window":
        assert "13796" in output


def test_the_script_that_finds_the_seeded_curves():
    command = [sys.executable, SCRIPTS / "seeded_curves.py", "lim-hwang-7"]
    assert "seed 15, as in the catalogue" in subprocess.check_output(command, text=True)


@shares_tables
@pytest.mark.parametrize(
    ("paper", "number", "expected"),
    [
        ("field-arithmetic", 1, {"match": 45, "open": 3}),
        ("field-arithmetic", 2, {"match": 29}),
        ("field-arithmetic", 6, {"match": 65, "open": 10}),
        *(("field-arithmetic", n, {"timing": 56}) for n in (7, 8)),
        *(("field-arithmetic", n, {"timing": 86}) for n in (9, 10)),
        *(("field-arithmetic", n, {"match": 9, "erratum": 2, "timing": 66}) for n in (11, 12)),
        ("field-arithmetic", 13, {"match": 4, "erratum": 2, "timing": 48}),
        ("base-points", 1, {"match": 15}),
        ("base-points", 2, {"match": 33, "erratum": 2}),
        ("base-points", 3, {"timing": 25}),
        ("base-points", 4, {"timing": 42}),
        ("direct-doubling", 1, {"match": 8, "copy": 3, "open": 1}),
        ("direct-doubling", 2, {"match": 36}),
        ("direct-doubling", 3, {"timing": 5}),
        *(("direct-doubling", n, {"timing": 25}) for n in (4, 5)),
        ("direct-doubling", 6, {"match": 50, "erratum": 40}),
        ("binary-frobenius", 1, {"match": 24}),
        ("binary-frobenius", 2, {"match": 96}),
        ("binary-frobenius", 3, {"match": 66, "erratum": 3, "open": 3}),
        ("binary-frobenius", 4, {"match": 66, "erratum": 3, "open": 3, "extra": 27}),
        ("binary-frobenius", 5, {"timing": 60}),
    ],
)
def test_the_other_papers_tables(monkeypatch, paper, number, expected):
    monkeypatch.setattr(stopwatch, "REPEATS", 1)
    regenerated = tables(paper, number)
    assert verdicts(regenerated.cells) == expected
    assert sum(regenerated.totals.sources.values()) == len(regenerated.cells)
    for cell in regenerated.cells:
        if cell.verdict == "timing":
            assert min(cell.ratio, cell.best_ratio) > 0
            assert not cell.unit or cell.best <= cell.value
            assert (cell.printed is None) == (cell.printed_ratio is None)
    assert len({cell.unit for cell in regenerated.cells} - {""}) <= 1
    assert f"{len(regenerated.cells)} cells" in repr(regenerated)


def test_a_missing_cell_is_refused_with_the_labels():
    table = oefec.reproduce("direct-doubling", 1)
    first = table.cells[0]
    with pytest.raises(KeyError, match=f"the rows are .*{first.row}"):
        table.cell("nowhere", first.column)
    with pytest.raises(KeyError, match=f"that row has the columns .*{first.column}"):
        table.cell(first.row, "nowhere")
