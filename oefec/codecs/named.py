"""Curves that have names and object identifiers: the catalogue in data/curves.json, and the other
curves of the standards in data/standards.json."""

import re
from difflib import get_close_matches
from functools import cache
from typing import Any

from oefec._base.counting import uncounted
from oefec._base.data import read_data
from oefec.arithmetic.element import FieldElement
from oefec.codecs.parameters import Parameters
from oefec.engine.forms import FORMS
from oefec.fields.factory import trusted_field
from oefec.integers.text import read_polynomial

_EQUATION = "p", "modulus", "coefficients", "subgroup_order", "cofactor", "generator"


@cache
def entries() -> dict[str, Any]:
    """Of the catalogue."""
    return dict(read_data("curves")["curves"])


@cache
def _all_entries() -> dict[str, Any]:
    every = entries() | read_data("standards")["curves"]
    return {
        name: {key: every[same][key] for key in _EQUATION} | entry
        if (same := entry.get("same_as"))
        else entry
        for name, entry in every.items()
    }


def _spelling(name: str) -> str:
    """What is left without case, separators, and the standard's own name in front."""
    bare = re.sub(r"[\s_/\-\u2010-\u2015\u2212]", "", name.casefold())
    bare = re.sub(r"^nist(\d+)p$", r"p\1", bare).replace("ansix9", "ansi")
    return re.sub(r"^(nid)?(nist|secg|wtls(?=wap)|x9\.?6[23])?", "", bare)


@cache
def _by_spelling() -> dict[str, str]:
    return {
        _spelling(spelt): name
        for name, entry in _all_entries().items()
        for spelt in filter(None, [name, entry.get("oid"), *entry.get("aliases", [])])
    }


def find_name(spelt: str) -> str | None:
    """Our name for a name, an alias or an object identifier."""
    return spelt if spelt in entries() else _by_spelling().get(_spelling(spelt))


def suggestion(spelt: str) -> str:
    near = get_close_matches(_spelling(spelt)[:100], _by_spelling(), 1)
    return f" (is it {_by_spelling()[near[0]]}?)" if near else ""


def named_parameters(name: str, backend: str) -> Parameters:
    entry = entries().get(name) or _all_entries()[name]
    modulus = read_polynomial(entry["modulus"], entry["p"], "the modulus")
    field = trusted_field(entry["p"], tuple(modulus), backend, entry.get("variable"))
    if "extension" in entry:
        field = field.extension(entry["extension"])

    def element(value: object) -> FieldElement:
        """Text is the bits of an element of a binary field, in hexadecimal."""
        return field.from_integer(int(value, 16)) if isinstance(value, str) else field(value)

    coefficients, generator = entry["coefficients"], entry.get("generator")
    about = {
        "desc": entry["source"],
        "oid": entry.get("oid"),
        "aliases": [*entry.get("aliases", [])],
        "characteristics": "x962_seed" in entry and {"seed": entry["x962_seed"]},
    }
    xy = generator and (element(generator["x"]), element(generator["y"]))
    with uncounted():
        form = FORMS[entry["form"]](*map(element, coefficients)) if "form" in entry else None
        xy = form.image(*xy) if form else xy
    return Parameters(
        form.invariants if form else [*map(element, [0] * (5 - len(coefficients)) + coefficients)],
        xy,
        entry["subgroup_order"],
        entry["cofactor"],
        name=name,
        about={key: value for key, value in about.items() if value},
        form=form,
    )


def standard_equal_to(stated: Parameters) -> Parameters | None:
    """The curve with an object identifier that has this field, equation and generator. Where
    several standards have it, that of the identifier which came with it."""
    found = [
        standard
        for name, entry in _all_entries().items()
        if "oid" in entry and entry["subgroup_order"] == stated.subgroup_order
        for standard in [named_parameters(name, "python")]
        if standard.base_field == stated.base_field
        and [*standard.invariants, standard.generator] == [*stated.invariants, stated.generator]
    ]
    return min(found, key=lambda s: s.about["oid"] != stated.about.get("oid"), default=None)
