"""The kernels' sources keep to the layers that docs/architecture.md lists."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CORE = ROOT / "oefec" / "_core"
_SECTION = (ROOT / "docs" / "architecture.md").read_text().split("\n## The kernels\n")[1]
FOLDERS = re.findall(r"^\| `([\w/]+)/` \|", _SECTION.split("\n## ")[0], re.MULTILINE)
SOURCES = [path for path in CORE.rglob("*") if path.suffix in (".c", ".h", ".inc", ".pxd")]
# Who may see each family's private struct, beside the family itself.
FRIENDS = {
    "field/word": {"field/lanes", "dispatch"},
    "field/lanes": {"forms", "dispatch"},
    "field/multiword": {"dispatch"},
    "field/binary": {"dispatch"},
}


def folder_of(path):
    return path.parent.relative_to(CORE).as_posix()


def includes():
    """Pairs of the including folder and the included one."""
    pattern = re.compile(r'^(?:#include|cdef extern from) "(.*/.*)"', re.MULTILINE)
    return {
        (folder_of(path), folder_of(CORE / name))
        for path in SOURCES
        for name in pattern.findall(path.read_text())
    }


def test_every_folder_is_listed():
    assert sorted(FOLDERS) == sorted({*map(folder_of, SOURCES)})


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_folder_opens_with_its_contract(folder):
    assert (CORE / folder / f"{Path(folder).name}.h").read_text().startswith("/* ")


def test_includes_point_one_way():
    pairs = includes()
    assert ("group", "field") in pairs
    assert [(a, b) for a, b in pairs if FOLDERS.index(a) < FOLDERS.index(b)] == []


def test_a_family_is_private():
    assert [(a, b) for a, b in includes() if b in FRIENDS and a not in {b, *FRIENDS[b]}] == []
