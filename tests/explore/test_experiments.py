"""`compare` as an experiment: several curves, options, costs, machines, files and plots."""

import csv
import io
import json
import pickle
import shutil
import subprocess
from dataclasses import replace
from statistics import fmean, stdev

import pytest
from click.testing import CliRunner

import oefec
from oefec import GF, EllipticCurve, cli, compare
from oefec._base.machine import cpu_name

OEF, PRIME = EllipticCurve(GF(1021, 5), [-3, 7], name="oef"), EllipticCurve(GF(2**31 - 1), [1, 5])
HOSTILE = "_\\end{x} 100% $a^b^c$ #"
METHODS = {
    "plain": "binary",
    "affine": {"method": "wnaf", "w": 3, "coordinates": "affine"},
    HOSTILE: ("2^w-ary", {"w": 2}),
    "phi": "cyclic-window",
}


@pytest.fixture(scope="module")
def result():
    return compare([OEF, PRIME], METHODS, scalars=3, seed=77)


def test_cost_spread_cycles_and_memory_are_those_of_the_plans():
    scalars, weights = [], {"M": 1, "S": 0.5, "inv": 7, "curve.double": 2}

    def own(group, P, k, *, w):
        scalars.append(k)
        return group.multiply(P, k, "wnaf", w=w)

    table = compare(OEF, [(own, {"w": 3})], weights=weights, machine="avr", scalars=5)
    row, plans = table["own(w=3)"], [oefec.plan(OEF, k, "wnaf", w=3) for k in scalars]
    costs, cycles = [p.cost().cost(weights) for p in plans], [p.cycles("avr") for p in plans]
    assert (len(plans), row.seconds) == (5, None)
    assert (row.cost, row.spread) == (fmean(costs), stdev(costs))
    assert (row.cycles, row.cycles_spread) == (fmean(cycles), stdev(cycles))
    assert row.points == max(p.memory.points for p in plans)
    assert "M + 0.5 S + 7 I + 2 curve.double" in repr(table)
    assert "check_method" in repr(table)


def test_the_weights_decide_the_rank():
    def order(inversion):
        weights = {"M": 1, "S": 1, "I": inversion}
        rows = compare(
            PRIME, ["wnaf"], weights=weights, coordinates=["affine", "mixed"], timed=False
        )
        return [row.coordinates for row in rows]

    assert (order(1), order(50)) == (["affine", "mixed"], ["mixed", "affine"])


def test_each_curve_has_the_rows_that_it_would_have_alone(result):
    assert [row.curve_label for row in result] == ["oef"] * 4 + ["E2"] * 3
    alone = compare(PRIME, {"affine": METHODS["affine"]}, scalars=3, seed=77, timed=False)
    assert alone["affine"].cost == result["E2", "affine"].cost == result[PRIME, "affine"].cost
    assert (result["phi"].curve, result.curves) == (OEF, {"oef": OEF, "E2": PRIME})
    assert result.notes[0].startswith("phi is left out on E2")
    assert pickle.loads(pickle.dumps(result)) == result
    with pytest.raises(KeyError, match="several curves"):
        result["plain"]


def test_a_machine_ranks_all_curves_together_and_ram_keeps_what_fits():
    curves = {"OEF": OEF, "prime": PRIME, "binary": EllipticCurve(GF(2, 41), [1, 0, 0, 0, 1])}
    methods = ["binary", ("wnaf", {"w": 6})]
    every = compare(curves, methods, machine="avr", scalars=2)
    assert [row.cycles for row in every] == sorted(row.cycles for row in every)
    limit = sorted(row.ram + row.tables for row in every)[2]
    small = compare(curves, methods, machine="avr", scalars=2, ram=limit)
    assert small.rows == tuple(row for row in every if row.ram + row.tables <= limit)
    assert (len(small), "wnaf(w=6) (" in small.notes[0]) == (3, True)
    assert "No method has a row" in repr(compare(PRIME, ["binary"], ram=1, scalars=1))


@pytest.mark.parametrize(("machine", "counts_constants"), [("avr", True), ("cortex-m0", False)])
def test_compare_and_to_c_agree_on_what_fits(machine, counts_constants, tmp_path):
    E, options = oefec.curve("kobayashi-13"), {"cover": "optimal", "table_size": 4}
    memory = E.to_c(tmp_path, "cyclic-window", machine, **options).memory
    limit = memory.ram + memory.tables // 2
    result = compare(E, [("cyclic-window", options)], machine=machine, ram=limit, scalars=2)
    assert len(result) == (not counts_constants)
    if counts_constants:
        assert "with its constants" in result.notes[0]
        with pytest.raises(ValueError, match="bytes of RAM"):
            E.to_c(tmp_path, "cyclic-window", machine, ram=limit, **options)
    else:
        assert E.to_c(tmp_path, "cyclic-window", machine, ram=limit, **options).memory == memory


def test_every_form_has_the_chosen_columns_and_the_record(result):
    columns, record = ["curve", "method", "cost", "time"], ["77", oefec.__version__, cpu_name()]
    lines = [*csv.DictReader(io.StringIO(result.to_csv(columns)))]
    assert [*lines[0]] == [
        "curve",
        "method",
        "cost",
        "seconds",
        "seed",
        "version",
        "cpu",
        "weights",
    ]
    assert [*lines[-1].values()][4:7] == record
    assert [float(line["seconds"]) for line in lines] == [row.seconds for row in result]
    data = json.loads(result.to_json(columns))
    assert [str(data[key]) for key in ("seed", "version", "cpu")] == record
    assert [[*row.values()] for row in data["methods"]] == [
        [row.curve_label, row.method, row.cost, row.seconds] for row in result
    ]
    for text in result.to_text(columns), result.to_latex(columns):
        assert all(
            word in text for word in ("seed 77", f"oefec {oefec.__version__}", cpu_name()[:5])
        )
        assert "double" not in text


def test_a_column_has_one_unit(result):
    rows = [replace(row, seconds=s) for row, s in zip(result, (2.5e-6, 0.031), strict=False)]
    sheet = replace(result, rows=rows).sheet(["time"])
    assert (sheet.headings, sheet.rows) == (["time (us)"], [("2.50",), ("31000.00",)])


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is absent")
def test_the_latex_sets_mathematics_compiles_and_fits_the_page(result, tmp_path):
    standard = compare(oefec.curve("p-192"), ["2^w-ary"], scalars=1, machine="avr", bits=20)
    greek = "".join(map(chr, range(0x3B1, 0x3CA))) + " \u03c4\u2013NAF"
    parts = [
        result.to_latex(),
        result.to_latex(["method", "equation"], fit_page=False),
        standard.to_latex(["method", "field", "cycles"]),
        compare(PRIME, {greek: "binary"}, scalars=1, timed=False).to_latex(["method"]),
        oefec.expand(OEF, 3**30, steps=True).to_latex(),
        oefec.plan(OEF, 3**9, "cyclic-window").trace(OEF.generator()).to_latex(),
    ]
    assert r"$y^{2} = x^{3} - 3\,x + 7$" in parts[0]
    assert (r"$2^{w}$-ary" in parts[2], r"3\,x + a_{6}$" in parts[2]) == (True, True)
    assert (r"\ensuremath{\tau}--NAF" in parts[3], "U+" in parts[3]) == (True, False)
    body = "\n".join(parts)
    (tmp_path / "t.tex").write_text(
        rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}"
    )
    subprocess.run(["pdflatex", "-halt-on-error", "t"], cwd=tmp_path, check=True, input=b"")
    assert "Overfull" not in (tmp_path / "t.log").read_text(errors="replace")


def test_the_plots_hold_the_tables_figures(result):
    row = result["oef", "affine"]
    figure = result.plot("I/M")
    [line] = (line for line in figure.axes[0].lines if line.get_label() == "affine")
    assert [axes.get_title() for axes in figure.axes] == ["oef", "E2"]
    assert [*line.get_ydata()] == pytest.approx(
        [row.mul + 0.8 * row.sqr + x * row.inv for x in line.get_xdata()]
    )
    figure = result.plot()
    points = {(*xy,) for line in figure.axes[0].lines for xy in line.get_xydata()}
    assert {(r.curve.subgroup_order().bit_length(), r.cost) for r in result} <= points
    assert len(figure.axes[0].get_legend().texts) == len(METHODS)
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_refusals(result):
    for call, error, message in [
        (lambda: compare(["p-256"]), TypeError, "oefec.curve"),
        (lambda: compare([]), ValueError, "at least one curve"),
        (lambda: compare(OEF, {1: "wnaf"}), TypeError, "label is text"),
        (lambda: compare(OEF, [("wnaf", 4)]), TypeError, "pair with its options"),
        (lambda: compare([OEF, PRIME], ["tau-naf"]), ValueError, "does not apply"),
        (lambda: compare(OEF, weights={"X": 1}), ValueError, "unknown weight"),
        (lambda: compare(OEF, weights={"M": "1"}), TypeError, "must be a number"),
        (lambda: compare(OEF, weights={}), ValueError, "above 0"),
        (lambda: compare(OEF, machine="z80"), ValueError, "unknown machine"),
        (lambda: compare(OEF, [lambda g, P, k: P], timed=False), ValueError, "is wrong"),
        (lambda: result.to_csv(["price"]), ValueError, "unknown column"),
        (lambda: result.to_text("cost"), TypeError, "list of names"),
        (lambda: result.plot("I/M", column="ram"), ValueError, "only the cost"),
        (lambda: result.plot(column="cycles"), ValueError, "no numbers"),
    ]:
        with pytest.raises(error, match=message):
            call()


def run(line):
    return CliRunner().invoke(cli.main, line.split(), catch_exceptions=False)


def test_the_command_takes_curves_options_and_a_machine(tmp_path):
    line = "compare p-192 k-163 small=wnaf:w=3 tau-naf --bits 30 --scalars 2"
    line += " --columns curve,method,cycles"
    machine = "--machine 16:mul=8,add=1,load=3,store=4"
    data = json.loads(run(f"{line} {machine} --json --plot {tmp_path}/a.svg").stdout)
    expected = compare(
        map(oefec.curve, ["p-192", "k-163"]),
        {"small": ("wnaf", {"w": 3}), "tau-naf": "tau-naf"},
        machine=oefec.Machine(16, 8, 1, 3, 4),
        bits=30,
        scalars=2,
    )
    assert data == json.loads(expected.to_json(["curve", "method", "cycles"]))
    assert "<svg" in (tmp_path / "a.svg").read_text()
    assert "is there already" in run(f"{line} --plot {tmp_path}/a.svg").output
    assert "M + 9 I" in run("compare p-192 binary --bits 9 --weights M=1,I=9 --csv").output


def test_the_command_that_find_fields_prints_finds_its_curve():
    text = run("find-fields --machine avr --security 128").output
    command = text.splitlines()[-1].removeprefix("oefec ")
    [found] = json.loads(run(f"{command} --json").stdout)
    assert ("cycles" in text, found["security"], "GF(223, 37" in found["field"]) == (
        True,
        137,
        True,
    )


def test_the_default_columns_are_few_and_fit_one_latex_table():
    def headings(result, columns=None):
        return [heading.partition(" (")[0] for heading in result.sheet(columns).headings]

    counts = ["add", "double", "M", "S", "I"]
    plain = compare(OEF, ["binary", "wnaf", "cyclic-window"], scalars=2)
    assert headings(plain) == ["method", "cost", *counts, "time", "in C"]
    assert plain.to_latex().count(r"\begin{tabular}") == 1
    assert {"spread", "points", "RAM", "ratio", "coordinates"} < {*headings(plain, "all")}
    assert plain.to_csv("all") == plain.to_csv()
    small = compare([OEF, PRIME], ["wnaf"], scalars=2, machine="avr")
    assert headings(small) == ["curve", "method", "cycles", *counts, "RAM"]
    assert "Frobenius" in headings(compare(OEF, ["auto"], weights={"frobenius": 1}, timed=False))


def test_triplings_have_a_column_if_a_method_has_any():
    def ternary(group, P, k):
        high = group.triple(ternary(group, P, k // 3)) if k > 2 else group.zero
        return group.add(high, group.multiply(P, k % 3, "binary"))

    result = compare(PRIME, [ternary, "binary"], bits=3, timed=False)
    assert (result["ternary"].triplings, result["binary"].triplings) == (1, 0)
    assert "triple" in result.sheet().headings
