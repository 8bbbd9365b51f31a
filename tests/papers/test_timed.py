"""The two columns of a timed table: what each runs on, and how they are shown."""

import pytest

import oefec
from oefec._base.stopwatch import Job
from oefec.arithmetic.choices import Choices
from oefec.papers.field_arithmetic_timings import ALPHA, CURVES, PENTIUM, papers_choices
from oefec.papers.printed import PrintedTable
from oefec.papers.timed import Baseline, Benches, TimedTable, Times, time_both
from oefec.papers.workbench import Workbench


def test_a_timing_shows_both_columns():
    table = TimedTable("field-arithmetic", 7, "us")
    baseline = Baseline("IE", 35.90, Times(1e-6, 8e-7))
    table.add_time("GF(p^7)", "IM", Times(3e-7, 2e-7), baseline)
    text = " ".join(repr(table.finished("IE", [])).split())
    assert "printed as in the paper, us this machine's best, us" in text
    assert "12.13 0.300 0.200 0.338 IE 0.300 IE 0.250 IE" in text


def test_the_best_is_the_quicker_of_the_two():
    def taking(*seconds):
        return tuple(Job(lambda s=s: (s, []), 2, None) for s in seconds)

    times = time_both({"default wins": taking(6, 4, 2), "paper wins": taking(4, 8)})
    assert times == {"default wins": Times(3, 1), "paper wins": Times(2, 2)}


@pytest.mark.parametrize(("machine", "number"), [(PENTIUM, 7), (ALPHA, 8)])
def test_the_inversion_chosen_is_the_quickest_that_the_paper_prints(machine, number):
    printed = PrintedTable("field-arithmetic", number)
    for row in printed.rows:
        quickest = min(("IE", "IP", "IM"), key=lambda name, row=row: float(printed[row, name]))
        chosen = papers_choices(CURVES[row], machine).inversion
        assert chosen.replace("closed-form", "im") == quickest.lower()


def test_both_benches_have_the_same_operands_on_their_own_kernels():
    benches = Benches("lim-hwang-7", Choices(inversion="im"))
    fields = [bench.curve.base_field() for bench in (benches.paper, benches.default)]
    assert [F.kernel for F in fields] == ["oef-64", oefec.curve("lim-hwang-7").base_field().kernel]
    paper, default = benches.both(Workbench.field, "inv")
    assert paper.run()[1] == default.run()[1] == paper.expected
    assert [
        job.expected[0].parent() is F for job, F in zip((paper, default), fields, strict=True)
    ] == [True, True]
