"""The renderer of tables keeps every cell, fits its room, and leaves text as text."""

import csv
import io
from random import Random
from xml.etree import ElementTree

import pytest

from oefec._base.display import Entry, Sheet

HOSTILE = '=<b a="1">[bold]{{ 7 }} \\end{x} & \x1b'


def random_sheet(rng):
    count = rng.randint(1, 9)
    rows = [
        [f"row{r}", *(Entry(f"{r}.{c}." + "7" * rng.randrange(6)) for c in range(2 * count))]
        for r in range(3)
    ]
    groups = ["", *(f"group{c // 2}" for c in range(2 * count))]
    return Sheet("title", ["", *("printed", "here") * count], rows, (), groups)


@pytest.mark.parametrize("width", [32, 50, 80, 130])
def test_blocks_fit_and_keep_every_cell_under_its_group(width, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    rng, split = Random(width), 0
    for sheet in (random_sheet(rng) for _ in range(15)):
        text, blocks = sheet.as_text(), sheet.blocks(width)
        assert max(map(len, text.splitlines())) <= width
        assert {entry.text for row in sheet.rows for entry in row[1:]} <= {*text.split()}
        groups = [(name, len(columns)) for block in blocks for name, columns in block.groups[1:]]
        assert groups == [(name, 2) for name in sheet.groups[1::2]]
        split += len(blocks) > 1
    assert split


def test_text_stays_text_in_every_part_and_form():
    shown = HOSTILE.replace("\x1b", "\\x1b")
    entry = Entry(HOSTILE, (HOSTILE,), HOSTILE, HOSTILE)
    sheet = Sheet(HOSTILE, [HOSTILE] * 2, [[HOSTILE, entry]], [HOSTILE], ["", HOSTILE])
    page = ElementTree.fromstring(f"<div>{sheet.as_html().replace('<br>', '')}</div>")
    assert [text for text in page.itertext() if text.strip()] == [shown] * 8
    assert page.find(".//td[@title]").attrib == {"class": shown, "title": shown}
    assert sheet.as_text().count(shown) == 8
    assert sheet.as_latex().count(r"\textbackslash{}end\{x\} \&") == 8
    plain = Sheet("", [HOSTILE], [[-1.5]])
    assert [*csv.reader(io.StringIO(plain.as_csv()))] == [[f"'{shown}"], ["-1.5"]]
