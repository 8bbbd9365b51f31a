"""Where the cells' values come from: inputs, fits and pinned means."""

import json
import pickle
from fractions import Fraction

import pytest
from click.testing import CliRunner
from support import shares_tables, tables
from sympy.utilities.iterables import partitions

import oefec
from oefec import cli
from oefec._base.data import read_data
from oefec._stored import restore
from oefec.papers import cyclic_window, direct_doubling, pinning
from oefec.papers.cost_model import FITTED_GROUPS
from oefec.papers.means import PINNED_SCALE, Sample
from oefec.papers.printed import PrintedTable
from oefec.papers.table import agrees, judge, totals


def test_a_cell_that_echoes_an_input_reproduces_nothing():
    assert tables("field-arithmetic", 2).totals == ({}, {"quoted": 29}, 29)
    both = totals([tables("field-arithmetic", 2), tables("base-points", 2)])
    assert both == ({"match": 14, "erratum": 2}, {"run": 14, "quoted": 50}, 48)


def test_a_mismatch_counts_whatever_its_source():
    table = oefec.Table("base-points", 2, "", (judge(0, 0, "1", 2, source="quoted"),))
    assert (table.totals.verdicts, table.ok) == ({"mismatch": 1}, False)


@pytest.mark.parametrize("column", cyclic_window.SHAPES)
def test_the_fitted_groups_are_the_only_ones_that_fit(column):
    printed, (m, bits) = PrintedTable("cyclic-window", 3), cyclic_window.SHAPES[column]
    figures = [printed[f"Lim-Hwang: {part}", column] for part in ("precomputation", "main")]
    candidates = (tuple(h for h, n in p.items() for _ in range(n)) for p in partitions(m))
    assert [
        groups
        for groups in candidates
        if all(map(agrees, figures, cyclic_window.lim_hwang_model(groups, bits)))
    ] == [FITTED_GROUPS[m]]


def test_a_tolerance_is_three_standard_errors():
    sample = Sample("", "", [1, 3] * 50)  # its variance is 100 / 99
    assert sample.tolerance(100) == pytest.approx(3 * (Fraction(100, 99) * 2 / 100) ** 0.5)


@shares_tables
def test_a_mean_shows_what_it_was_held_to():
    cell = tables("binary-frobenius", 4).cell("MBB, mean", "E2 Mul")
    mean, size = read_data("means")["binary-frobenius"]["MBB, mean; E2 Mul"]
    assert (cell.printed, cell.verdict, cell.expected) == (1137, "extra", mean)
    assert size == 400 * PINNED_SCALE
    assert abs(cell.value - float(mean)) < cell.tolerance < 0.02 * cell.value


def test_the_script_draws_every_pinned_mean(tmp_path, monkeypatch):
    monkeypatch.setattr(pinning, "PINNED_SCALE", 0.02)
    for paper in cyclic_window, direct_doubling:  # the tests of their tables make those runs
        monkeypatch.setattr(paper, "_COUNTED_RUNS", 0)
    assert CliRunner().invoke(cli.pinned_means, [str(tmp_path / "means.json")]).exit_code == 0
    drawn = json.loads((tmp_path / "means.json").read_text())
    for paper, pins in read_data("means").items():
        means = {name: float(mean) for name, (mean, _) in drawn[paper].items()}
        assert means == pytest.approx({name: float(m) for name, (m, _) in pins.items()}, rel=0.1)


def test_cells_keep_their_source_when_stored():
    table = tables("base-points", 2)
    assert pickle.loads(pickle.dumps(table)) == table
    data = json.loads(table.to_json())
    assert (data["version"], data["cells"][0]["source"]) == (2, "quoted")


def test_cells_stored_without_a_source_still_open():
    counted = restore(3, "cell", 1, 11, 3.09, 3.078, "erratum", "", 2, "", None, None, "M")
    timed = restore(3, "cell", 1, "IM", 12.13, 300.0, "timing", "", 2, "ns", 0.34, 0.3, "IE")
    assert [(cell.source, cell.tolerance) for cell in (counted, timed)] == [("", 0), ("timed", 0)]
