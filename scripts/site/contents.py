"""What the site holds: its pages and the public interface. The tests read the same lists."""

import inspect
import json
import re
from pathlib import Path
from typing import Any

import oefec

ROOT = Path(__file__).parents[2]
PAGES = ("README.md", "CHANGELOG.md", "docs/*.md", "notebooks/*.ipynb")
GENERATED = "docs/api"

# Users call these classes. The instances of all others come from functions and methods.
CONSTRUCTED = {
    *("EllipticCurve", "EdwardsCurve", "MontgomeryCurve"),
    *("PolynomialRing", "FixedBase", "Machine", "WindowTable", "SignedTable"),
}
# Members of public classes that only the package uses: docs/architecture.md describes them.
_INTERNAL = {
    *("backends", "raw", "engine", "affine", "known", "table", "facts", "recording"),
    *("rows", "listed", "packed", "like", "widened", "joined", "from_rows", "sheet"),
}


def page_names(*patterns: str) -> list[str]:
    """The files that match, by the names that Sphinx has for them."""
    paths = (path for pattern in patterns for path in sorted(ROOT.glob(pattern)))
    return [path.relative_to(ROOT).with_suffix("").as_posix() for path in paths]


def navigation() -> dict[str, list[str]]:
    """The pages of each part. A page that several entries match stands at the first."""
    parts = json.loads((ROOT / "docs" / "navigation.json").read_text())
    return {
        part: [*dict.fromkeys(page_names(*(f"{entry}.*" for entry in entries)))]
        for part, entries in parts.items()
    }


def subjects() -> dict[str, list[str]]:
    """The public names of each subject, from the first table of docs/api.md."""
    text = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| ([\w ]+) \| (`.*?) \|", text, re.MULTILINE)
    return {subject: re.findall(r"`(\w+)`", names) for subject, names in rows}


def _own_members(cls: type) -> dict[str, Any]:
    """The public ones, without those that a public base has."""
    public_bases = [base for base in cls.__mro__[1:] if base.__name__ in oefec.__all__]
    hidden = {*_INTERNAL, *(name for base in public_bases for name in dir(base))}
    ours = (base for base in cls.__mro__ if base.__module__.startswith("oefec."))
    return {
        name: inspect.getattr_static(cls, name)
        for name in sorted({name for base in ours for name in vars(base)} - hidden)
        # The names that only Sage has raise AttributeError.
        if (name == "__call__" or not name.startswith("_")) and hasattr(cls, name)
    }


def members(cls: type) -> dict[str, Any]:
    """Its public methods and properties, each of which has a docstring."""
    own = _own_members(cls).items()
    return {name: held for name, held in own if callable(held) or isinstance(held, property)}


def attributes(cls: type) -> set[str]:
    """Its other public members, which the docstring of the class describes."""
    fields = (name for name in getattr(cls, "__dataclass_fields__", ()) if not name.startswith("_"))
    return {*fields, *_own_members(cls)} - {*members(cls)}
