"""The papers' claims. No test depends on how a timing comes out."""

import pickle
from dataclasses import replace

import pytest
from support import shares_tables, tables

import oefec
from oefec._base import stopwatch
from oefec._core import KernelsAbsentError
from oefec.papers import claims, evidence
from oefec.papers.claim import OUTCOMES
from oefec.papers.index import select_tables

THEN = {
    "cyclic-window": [("holds", "25% to 27%"), ("holds", "11% to 28%"), ("untested", "gone")],
    "field-arithmetic": [
        ("holds", "2.2 to 4.0"),
        ("untested", "no time"),
        ("holds", "3.6M and 7.6M, and at 4.2M"),
        ("holds", "1445.7M"),
        ("holds", "1.2 to 1.7 times IM's products"),
        ("holds", "2.1 to 2.6"),
    ],
    "base-points": [
        ("holds", "% of the products"),
        ("holds", "47% to 49%"),
        ("partly", "1.46 to 6.55"),
    ],
    "direct-doubling": [
        ("holds", "31M"),
        ("holds", "7.4M"),
        ("holds", "0.6M"),
        ("holds", "0.5% to 2.3%"),
    ],
    "binary-frobenius": [
        ("holds", "8% to 15% less time"),
        ("holds", "14% to 23% less time"),
        ("holds", "9% to 12%"),
        ("holds", "25% to 31%"),
    ],
}


@shares_tables
@pytest.mark.parametrize("paper", THEN)
def test_each_papers_claims(monkeypatch, paper):
    monkeypatch.setattr(stopwatch, "REPEATS", 1)
    found = oefec.claims(paper, tables=[tables(*key) for key in select_tables(paper, None)])
    for claim, (outcome, figures) in zip(found, THEN[paper], strict=True):
        assert (claim.then.outcome, figures in claim.then.evidence) == (outcome, True), claim
        assert claim.now.outcome in OUTCOMES.keys() - {"untested"}
    assert pickle.loads(pickle.dumps(found)) == found


def table_3(inversion, best):
    times = {"multiply": (10, 10), "square": (8, 8), "invert": (inversion, best)}
    cells = (oefec.Cell(r, "P-192", None, t, "timing", best=b) for r, (t, b) in times.items())
    return oefec.Table("direct-doubling", 3, "", tuple(cells))


@pytest.mark.parametrize(
    ("inversion", "best", "outcome"), [(300, 200, "holds"), (300, 70, "partly"), (73, 70, "fails")]
)
def test_now_follows_the_times(inversion, best, outcome):
    given = [tables("direct-doubling", 1), table_3(inversion, best)]
    found = oefec.claims("direct-doubling", tables=given)
    assert [claim.now.outcome for claim in found] == [outcome, outcome, "untested", "untested"]
    assert f"I = {best // 10}M" in found[1].now.evidence


def test_claims_show_as_a_table_and_pickle_as_a_list():
    found = oefec.claims("direct-doubling", tables=tables("direct-doubling", 1))
    assert f"holds<br><small>{found[1].then.evidence}</small>" in found._repr_html_()
    copy = pickle.loads(pickle.dumps(found))
    assert (type(copy), copy) == (list, found)


def test_then_follows_the_counts():
    table = tables("direct-doubling", 1)
    cells = (replace(c, value=c.value + 1) if c.row == "Two doublings" else c for c in table.cells)
    found = oefec.claims("direct-doubling", tables=replace(table, cells=tuple(cells)))
    assert found[1].then.outcome == "fails"


def test_claims_regenerate_their_tables_and_do_without_kernels(monkeypatch):
    def reproduce(paper, number):
        if number > 2:
            raise KernelsAbsentError
        return tables(paper, number)

    monkeypatch.setattr(claims, "reproduce", reproduce)
    outcomes = [(c.then.outcome, c.now.outcome) for c in oefec.claims("base-points")]
    assert outcomes == [("holds", "untested"), ("holds", "untested"), ("partly", "untested")]


def test_how_figures_are_weighed():
    savings = [0.07, 0.09], [0.3, 0.4], [0.05, 0.06], [-0.01, 0.3], [-0.1, 0]
    outcomes = ["holds", "holds", "partly", "partly", "fails"]
    assert [evidence.saves_about(0.1, each) for each in savings] == outcomes
    assert [evidence.gains_at_least(2, f) for f in ([2, 9], [1.9, 9], [0.5, 1])] == [
        "holds",
        "partly",
        "fails",
    ]
    assert [evidence.savings_text(each, "time") for each in ([0.1], [-0.2, -0.1], [-0.1, 0.3])] == [
        "10% less time",
        "10% to 20% more time",
        "from 10% more to 30% less time",
    ]


def test_bad_requests_are_refused():
    with pytest.raises(ValueError, match="cyclic-window"):
        oefec.claims("cyclic")
    with pytest.raises(TypeError, match="reproduce"):
        oefec.claims(tables=[1])
