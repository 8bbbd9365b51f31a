"""Writing the JSON format of the Standard curve database, std-curves."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from oefec.arithmetic.element import AnyField, FieldElement
from oefec.codecs.forms import GENERAL, PARAMETERS, SHORT, short_coefficients
from oefec.codecs.json_reader import VERSION
from oefec.codecs.parameters import Parameters
from oefec.engine.forms import Form
from oefec.fields.factory import GF

_OWN = {"version": VERSION}


def write_curve(stated: Parameters) -> str:
    members = entry_members(stated)
    return _text(members | {"oefec": members.get("oefec", _OWN)})


def write_collection(heading: dict[str, Any], curves: Iterable[Parameters]) -> str:
    entries = [*map(entry_members, curves)]
    return _text({"name": "", "desc": "", **heading, "curves": entries, "oefec": _OWN})


def _text(document: object) -> str:
    return json.dumps(document, indent=2) + "\n"


def entry_members(stated: Parameters) -> dict[str, Any]:
    """What is unknown is left empty, as the format allows."""
    generator = stated.generator
    if generator and stated.form:
        u, v, is_infinite = stated.form.preimage(generator)
        generator = None if is_infinite else (u, v)
    x, y = map(_element, generator) if generator else ({"raw": ""}, {"raw": ""})
    members = {
        "name": stated.name,
        "category": "other",
        "desc": "",
        **stated.about,
        **equation_members(stated.invariants, stated.form),
        "generator": {"x": x, "y": y},
        "order": hex(stated.subgroup_order) if stated.subgroup_order else "",
        "cofactor": hex(stated.cofactor) if stated.cofactor else "",
    }
    if stated.curve_order:
        members["oefec"] = _OWN | {"curve_order": hex(stated.curve_order)}
    return members


def equation_members(invariants: Sequence[FieldElement], form: Form | None) -> dict[str, Any]:
    short = short_coefficients(invariants)
    kind = form.name if form else SHORT if short else GENERAL
    values = form.parameters if form else short or invariants
    return {
        "field": _field(invariants[0].parent()),
        "form": kind,
        "params": dict(zip(PARAMETERS[kind], map(_element, values), strict=True)),
    }


def _is_prime_field(field: AnyField) -> bool:
    return field.degree() == 1 and field == GF(field.characteristic())


def _field(field: AnyField, is_base: bool = False) -> dict[str, Any]:
    """Under a tower, the format has only towers and a prime field."""
    p, bits = field.characteristic(), (field.order() - 1).bit_length()
    form = field.backends.representation
    poly, name = _terms(field.modulus()), {"name": form.name} if form.name else {}
    shape = {"degree": poly[0]["power"], "poly": poly, "bits": bits, **name}
    if form.is_tower or (is_base and field.degree() > 1):
        return {"type": "Tower", "base": _field(field.base_ring(), is_base=True), **shape}
    if p == 2 and not is_base:
        return {"type": "Binary", **shape, "basis": "poly"}
    if _is_prime_field(field):
        return {"type": "Prime", "p": hex(p), "bits": bits}
    return {"type": "Extension", "base": hex(p), **shape}


def _terms(coefficients: Sequence[Any]) -> list[dict[str, Any]]:
    """A coefficient in a tower's base is a list of terms in its turn."""
    terms = [
        {"power": i, "coeff": hex(c) if isinstance(c, int) else _terms(c.list())}
        for i, c in enumerate(coefficients)
        if c
    ]
    return terms[::-1] or [{"power": 0, "coeff": hex(0)}]


def _element(a: FieldElement) -> dict[str, Any]:
    field = a.parent()
    is_binary = field.characteristic() == 2 and not field.backends.representation.is_tower
    if is_binary or _is_prime_field(field):
        return {"raw": hex(a.to_integer())}
    return {"poly": _terms(a.list())}
