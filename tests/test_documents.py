"""The notebooks run, and the docs name what exists. Their examples run as doctests."""

import os
import re
from pathlib import Path

import contents
import nbformat
import pytest
from nbclient import NotebookClient

import oefec

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """One kernel for all the notebooks, since starting one takes longer than most of them."""
    resources = {"metadata": {"path": tmp_path_factory.mktemp("notebooks")}}
    client = NotebookClient(nbformat.v4.new_notebook(), timeout=300, resources=resources)
    with client.setup_kernel(env=os.environ | {"OEFEC_PROGRESS": "0"}):
        yield client


def kinds(cell):
    """The kinds of a cell's values: text, tables, formulas and pictures. What it prints is left
    out, since Matplotlib may say that it builds its cache of fonts."""
    return {kind for output in cell.get("outputs", []) for kind in output.get("data", ())}


@pytest.mark.xdist_group("notebooks")
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_and_shows_what_is_stored(path, client):
    client.nb = notebook = nbformat.read(path, as_version=4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell("%reset -f"))
    for index, cell in enumerate(notebook.cells):
        stored = kinds(cell)
        client.execute_cell(cell, index)
        assert kinds(cell) == stored, cell.source


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_stored_from_one_clean_run(path):
    """`make notebooks` stores them so."""
    cells = nbformat.read(path, as_version=4).cells
    code = [cell for cell in cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == [*range(1, len(code) + 1)]
    assert not any(cell.metadata for cell in cells)
    outputs = [output for cell in code for output in cell.outputs]
    assert outputs
    for output in outputs:
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        data = output.get("data") or {"text/plain": output.text}
        assert data["text/plain"], "a progress bar was here"
        assert not re.search(r"(?<![\w)])/(home|Users|tmp|var)/| at 0x", data["text/plain"])
        # A git host strips these from HTML.
        assert not re.search("<(svg|style|script)", data.get("text/html", ""))
    for cell in code:
        last = cell.source.splitlines()[-1]
        if re.match(r"oefec\.plot\(|.*\.plot\(\)$", last):
            assert "image/png" in kinds(cell)
        if re.match(r"oefec\.plan\([^()]*\)$", last):
            assert kinds(cell) == {"image/svg+xml", "text/plain"}
        if re.match(r"oefec\.(reproduce|compare|audit|claims)\((?!.*plot)", last):
            assert "<table>" in cell.outputs[-1].data["text/html"]
    assert "## Things to try\n" in cells[-1].source
    assert f"notebooks/{path.name}" in PAGES[0].read_text()


def test_the_notebooks_stay_small():
    assert sum(path.stat().st_size for path in NOTEBOOKS) < 2_000_000


def test_the_api_reference_lists_each_public_name_once():
    listed = [name for names in contents.subjects().values() for name in names]
    assert sorted(listed) == sorted(oefec.__all__)


def test_each_page_has_one_place_in_the_navigation():
    listed = [page for pages in contents.navigation().values() for page in pages]
    pages = set(contents.page_names(*contents.PAGES)) - {"README"}
    assert len(pages) > 40
    assert [page for page in pages if listed.count(page) != 1] == [], "see docs/navigation.json"


@pytest.mark.parametrize("page", PAGES + NOTEBOOKS, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        text = (page.parent / (target or page.name)).read_text(errors="replace")
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        anchors = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
        assert not anchor or anchor in anchors


def test_every_erratum_names_its_test():
    tests = "".join(path.read_text() for path in (ROOT / "tests").rglob("test_*.py"))
    page = (ROOT / "docs" / "errata.md").read_text()
    rows = re.findall(r"^\| (?!Place).*", page, re.MULTILINE)
    notes = re.findall(r"^- \*\*.*(?:\n  .*)*", page, re.MULTILINE)
    assert rows
    assert notes
    for item in rows + notes:
        assert f"def test_{item.rstrip('` |.').rpartition('`')[2]}(" in tests, item


def test_the_installing_page_names_every_dependency():
    listed = (ROOT / "pyproject.toml").read_text().partition("\ndependencies = [")[2]
    names = re.findall(r'"([\w-]+)', listed.partition("\n]")[0])
    page = (ROOT / "docs" / "installing.md").read_text().lower()
    assert "numpy" in names
    assert [name for name in names if name.lower() not in page] == []


def test_the_readmes_picture_is_todays_plan():
    plan = oefec.plan(oefec.curve("kobayashi-7"), 3**109, "cyclic-window", table_size=8)
    assert (ROOT / "docs" / "plan.svg").read_text() == plan.to_svg() + "\n"


def test_the_citation_has_this_version():
    assert f"\nversion: {oefec.__version__}\n" in (ROOT / "CITATION.cff").read_text()
