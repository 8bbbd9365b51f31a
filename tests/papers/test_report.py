"""The report and its plots, exported tables, and what Jupyter shows."""

import base64
import csv
import json
import re
import shutil
import subprocess
from itertools import combinations
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from support import quick_methods, shares_tables, tables

import oefec
from oefec import cli
from oefec._base import stopwatch
from oefec.methods import cyclic_window
from oefec.papers import plots
from oefec.papers.index import select_tables
from oefec.papers.panels import draw
from oefec.plans.unfolding import windows_of


@pytest.fixture(autouse=True)
def _time_once(monkeypatch):
    monkeypatch.setattr(stopwatch, "REPEATS", 1)


def test_the_report_is_one_page_with_three_files_a_table(tmp_path):
    folder = tmp_path / "new" / "report"
    result = CliRunner().invoke(cli.main, ["reproduce", "base-points", "--report", str(folder)])
    assert (result.exit_code, "[4/4]" in result.output) == (0, True)
    names = {f"base-points-{n}.{kind}" for n in range(1, 5) for kind in ("csv", "json", "tex")}
    assert {path.name for path in folder.iterdir()} == {*names, "report.html"}
    page = (folder / "report.html").read_text()
    assert set(re.findall(r'href="#(.*?)"', page)) == set(re.findall(r' id="(.*?)"', page))
    assert all(
        link.startswith(("#", "data:")) for link in re.findall(r'(?:src|href)="(.*?)"', page)
    )
    images = map(base64.b64decode, re.findall(r'base64,(.*?)"', page))
    assert [ElementTree.fromstring(image).tag[-3:] for image in images] == ["svg", "svg"]
    summary = result.stdout[result.stdout.index("The papers' claims") :]
    assert ("Table" in summary, summary.splitlines()[-2].split()[0]) == (False, "base-points")
    with (folder / "base-points-2.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    cells = json.loads((folder / "base-points-2.json").read_text())["cells"]
    expected = [str(cell.value) for cell in tables("base-points", 2).cells]
    assert [row["value"] for row in rows] == [str(cell["value"]) for cell in cells] == expected


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_report_replaces_ours_whole_and_nothing_else(tmp_path):
    old, stale, new = tables("base-points", 2), tables("base-points", 1), tables("cyclic-window", 1)
    oefec.write_report(old, tmp_path)
    (tmp_path / "base-points-1.tex").write_text(stale.to_latex())  # the page does not list it
    theirs = {"notes.txt": b"a", "base-points-3.csv": b"a,b\n", "copy.json": old.to_json().encode()}
    for name, data in theirs.items():
        (tmp_path / name).write_bytes(data)
    oefec.write_report(new, tmp_path)
    ours = {"report.html", *(f"cyclic-window-1.{suffix}" for suffix in ("csv", "json", "tex"))}
    assert {name: data for name, data in contents(tmp_path).items() if name not in ours} == theirs
    assert ours < contents(tmp_path).keys()


def test_a_table_that_the_user_exported_is_not_a_report(tmp_path):
    (tmp_path / "base-points-2.csv").write_text(tables("base-points", 2).to_csv())
    oefec.write_report([], tmp_path)
    assert set(contents(tmp_path)) == {"base-points-2.csv", "report.html"}


@pytest.mark.parametrize("name", ["report.html", "cyclic-window-1.json"])
def test_a_file_in_the_way_is_refused_before_the_work(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        oefec.write_report(tables("cyclic-window", 1), tmp_path)
    arguments = ["reproduce", "cyclic-window", "1", "--report", str(tmp_path)]
    result = CliRunner().invoke(cli.main, arguments)
    assert (result.exit_code, "Table 1" in result.output) == (1, False)
    assert contents(tmp_path) == {name: b"mine"}
    assert CliRunner().invoke(cli.main, [*arguments, "--overwrite"]).exit_code == 0
    assert b"oefec" in contents(tmp_path)[name]


def test_a_plot_is_left_out_if_its_tables_are(tmp_path):
    assert "<img" not in oefec.write_report(tables("base-points", 2), tmp_path).read_text()
    with pytest.raises(OSError, match="cannot make the folder"):
        oefec.write_report([], tmp_path / "report.html")
    with pytest.raises(ValueError, match="widths"):
        oefec.plot("width")


def test_a_plot_takes_the_tables_that_it_is_given_and_regenerates_the_others(monkeypatch):
    made = []
    monkeypatch.setattr(
        "oefec.papers.index.reproduce", lambda *key: made.append(key) or tables(*key)
    )
    oefec.plot("base-points", tables=[tables("base-points", 3)])
    assert made == [("base-points", 4)]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is absent")
def test_latex_compiles(tmp_path):
    E = oefec.EllipticCurve(oefec.GF(101), [1, 5], name="\\end{x} 100% $a_b^c$ #~ \u03c6\u00e9")
    parts = [oefec.compare(E, ["2^w-ary"]), tables("base-points", 2), tables("cyclic-window", 2)]
    body = "\n".join(part.to_latex() for part in parts)
    source = rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "t.tex").write_text(source, encoding="utf-8")
    subprocess.run(["pdflatex", "-halt-on-error", "t"], cwd=tmp_path, check=True, input=b"")
    assert (tmp_path / "t.pdf").stat().st_size


@shares_tables
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is absent")
def test_every_table_fits_an_articles_page(tmp_path):
    body = "\n".join(tables(*key).to_latex() for key in select_tables(None, None))
    (tmp_path / "t.tex").write_text(
        rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}"
    )
    subprocess.run(["pdflatex", "-halt-on-error", "t"], cwd=tmp_path, check=True, input=b"")
    assert "Overfull" not in (tmp_path / "t.log").read_text(errors="replace")


@shares_tables
@pytest.mark.parametrize("name", plots.PLOTS)
def test_every_plot_has_its_labels_and_its_values(name):
    figure = draw(plots.PLOTS[name], tables)
    assert figure._repr_png_().startswith(b"\x89PNG")
    for axes in figure.axes:
        assert all([axes.get_xlabel(), axes.get_ylabel(), axes.get_legend(), axes.has_data()])
        assert not axes.get_legend().get_window_extent().overlaps(axes.get_window_extent())
        curves = [line for line in axes.lines if len(line.get_xdata()) > 1 and line.get_ls() == "-"]
        for one, other in combinations(curves, 2):
            pixels = [axes.transData.transform(line.get_xydata())[:, 1] for line in (one, other)]
            assert max(abs(a - b) for a, b in zip(*pixels, strict=False)) > 10
    if name == "matches":  # the optima of the paper's Table 3
        stars = [line.get_xdata()[0] for line in figure.axes[1].lines if line.get_marker() == "*"]
        assert stars == [8, 6, 7]
    if name == "ratios":  # between those of doublings alone and of additions alone
        [mark] = figure.axes[0].texts
        assert 3.6 < float(mark.get_text()) < 7.6


def test_the_drawing_of_equation_4(monkeypatch):
    E = oefec.curve("kobayashi-7")
    monkeypatch.setattr(cyclic_window, "digits_of", lambda *_: [4, 11, 7, 2, 3, 1, 0])

    def example(group, P, k):
        return cyclic_window.cyclic_window(group, P, k, table_size=3, cover="greedy")

    plan = oefec.plan(E, 0, example)
    windows = {
        (w.sign, w.shift, w.rotation, w.entry[:3])
        for w in windows_of(plan.curve.engine.facts, plan.recording)
    }
    assert windows == {
        (1, 3, 1, (1, 0, 0)),
        (1, 2, 0, (1, 0, 1)),
        (-1, 1, 5, (1, 1, 1)),
        (-1, 0, 6, (1, 1, 0)),
        (-1, 0, 3, (1, 0, 0)),
    }
    assert len(ElementTree.fromstring(plan.to_svg()).findall(".//{*}circle")) == 9


@pytest.mark.parametrize("name", ["kobayashi-7", "k-163", "p-192"])
def test_the_windows_of_every_method_add_up_to_the_multiple(name):
    E, k = oefec.curve(name), -(3**100)
    G = E.generator()
    for method in quick_methods(E):
        plan = oefec.plan(E, k, method)
        cells = (
            item
            for window in windows_of(plan.curve.engine.facts, plan.recording)
            for item in window.cells().items()
        )
        assert sum((sign << j) * G.frobenius(i) for (i, j), sign in cells) == k * G
        assert "<svg" in plan._repr_svg_()


def test_what_jupyter_shows(E):
    assert "<svg" in oefec.plan(E, 0)._repr_svg_()
    long = oefec.plan(E, 3**9000, "binary")
    assert long._repr_svg_() is None
    with pytest.raises(ValueError, match="limited"):
        long.to_svg()
    ops = oefec.plan(E, 2).cost()
    assert "<td>curve</td>" in ops._repr_html_()
    assert "<th>double</th>" in ops.curve._repr_html_()
