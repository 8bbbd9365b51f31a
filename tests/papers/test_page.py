"""What the report's page says, and how it lies in a browser."""

import html
import json
import os
import re
import shutil
import subprocess
from dataclasses import replace
from functools import cache

import pytest
from support import shares_tables, tables

from oefec._base import stopwatch
from oefec.papers import page
from oefec.papers.cell import Cell
from oefec.papers.index import select_tables
from oefec.papers.sections import sections
from oefec.papers.summary import Paper, summarise, summary_sheets
from oefec.papers.table import Table, judge

MEASURE = """
<script>
onload = () => document.body.textContent = JSON.stringify(Array.from(frames, frame => {
  const page = frame.document, box = element => element.getBoundingClientRect();
  const sections = [...page.querySelectorAll("section")];
  return {
    excess: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    summary: box(page.querySelector(".summary")).bottom,
    layouts: sections.map(s => [...s.querySelectorAll(".blocks")].filter(b => box(b).width).length),
  };
}));
</script>
"""


@pytest.fixture(autouse=True)
def _quickly(monkeypatch):
    monkeypatch.setattr(stopwatch, "REPEATS", 1)
    monkeypatch.setattr(page, "PLOTS", {})


@cache
def whole():
    papers = summarise([tables(*key) for key in select_tables(None, None)])
    return papers, page.render_page(papers)


@shares_tables
def test_the_page_opens_with_every_claim_and_count():
    papers, text = whole()
    first = text[text.index("<body>") : text.index("<main>")]
    outcomes = [check.outcome for p in papers for c in p.claims for check in (c.then, c.now)]
    assert re.findall(r'class="badge \w+">([a-z]+)<', first) == outcomes
    assert len(outcomes) >= 30
    for paper in papers:
        for word, count in (*paper.totals.verdicts.items(), *paper.totals.sources.items()):
            assert f">{count} {word}" in first
    assert text.count("timing") < 40
    assert {*re.findall(r'href="#(.*?)"', text)} == {*re.findall(r' id="(.*?)"', text)}
    _, by_verdict, by_source = summary_sheets(papers)
    cells = sum(len(table.cells) for paper in papers for table in paper.tables)
    assert sum(by_verdict.rows[-1][1:]) == sum(by_source.rows[-1][1:]) == cells


@shares_tables
def test_a_timed_table_has_the_unit_of_its_title():
    timed = [t for paper in whole()[0] for t in paper.tables if "timing" in t.totals.verdicts]
    for table in timed:
        [unit] = {cell.unit for cell in table.cells} - {""}
        assert table.title.endswith(f"({unit})") or "cycles" in table.title
    assert len(timed) == 14


@shares_tables
def test_a_pair_of_tables_is_one_section_with_both_printed_figures():
    [pair] = sections([tables("field-arithmetic", 7), tables("field-arithmetic", 8)])
    pentium, alpha = ([entry.text for entry in row[1:3]] for row in pair.sheet.rows[:2])
    assert (pentium[0], float(pentium[1]) > 0, alpha) == ("28.71", True, ["20.05", ""])
    [pair] = sections([tables("field-arithmetic", 9), tables("field-arithmetic", 10)])
    has_ours = {row[0]: bool(row[2].text) for row in pair.sheet.rows}
    assert (has_ours["GF(p^13), Alpha"], has_ours["GF(p^12), Alpha"]) == (True, False)


@shares_tables
@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is absent")
def test_nothing_overflows_a_phone_or_a_laptop(tmp_path):
    source = html.escape(whole()[1])
    frames = (f'<iframe width="{w}" srcdoc="{source}"></iframe>' for w in (360, 768, 1366))
    (tmp_path / "frames.html").write_text("".join(frames) + MEASURE, encoding="utf-8")
    command = [
        *("chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run"),
        *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
        *["--no-sandbox"] * (os.geteuid() == 0),
        *(f"--user-data-dir={tmp_path}", "--dump-dom", (tmp_path / "frames.html").as_uri()),
    ]
    shown = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    windows = json.loads(re.search(r"<body>(.*)</body>", shown)[1])
    assert [(window["excess"], window["layouts"]) for window in windows] == [(0, [1] * 26)] * 3
    assert windows[-1]["summary"] < 640


def words(*cells):
    return " ".join(repr(Table("base-points", 1, "title", cells)).split())


def test_a_tolerance_is_printed_with_the_figure_that_it_applies_to():
    assert "3.10 3.140 3.10+-0.050" in words(judge(0, 0, "3.10", 3.14, tolerance=0.05))
    cell = judge(0, 0, "9", 3.14, erratum="3.12", tolerance=0.05)
    assert "9 3.14 3.12+-0.050 erratum" in words(cell)


def test_a_table_has_one_unit_and_a_stored_one_keeps_its_own():
    time = Cell(0, 0, 1.781, 314.0, "timing", decimals=3, unit="us", printed_scale=1000)
    assert re.search(r"here, us \S+ 0 1781 314 ", words(time))
    assert "314 us 1 1781 314 ns" in words(time, replace(time, row=1, unit="ns"))


def test_text_stays_text_on_the_page():
    text = '<script>"x^<i> {{ 7 }}'
    table = Table("base-points", 1, text, (Cell(text, text, text, text, "open", text),), (text,))
    shown = page.render_page([Paper("base-points", text, text, [table], [])])
    assert ("<script" in shown, "<i>" in shown) == (False, False)
    assert shown.count("&lt;script&gt;") >= 9
