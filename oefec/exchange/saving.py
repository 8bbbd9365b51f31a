"""Writing the JSON format of the Standard curve database, std-curves."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from oefec._arguments import optional_name
from oefec._files import PathLike, as_path, check_target, refusal, write_whole
from oefec.counting import uncounted
from oefec.curves.curve import EllipticCurve
from oefec.exchange.forms import GENERAL, weierstrass
from oefec.exchange.loading import VERSION, load_collection
from oefec.fields.element import FieldElement
from oefec.fields.factory import GF
from oefec.fields.field import Field

_COUNTING_SECONDS = 20
_OWN = {"oefec": {"version": VERSION}}


def save_curve(curve: EllipticCurve, path: PathLike, name: str | None) -> None:
    target = as_path(path, "the curve file")
    _write(target, curve_entry(curve, optional_name(name) or curve.name() or target.stem) | _OWN)


def curves_at(path: PathLike) -> list[EllipticCurve]:
    """The curves that a collection must hold to be saved there without `overwrite`."""
    target = as_path(path, "the curve file")
    if not check_target(target):
        return []
    try:
        return load_collection(target)
    except ValueError as error:
        raise refusal(target, "is not a collection of curves that oefec can read") from error


def save_curves(
    curves: Iterable[EllipticCurve],
    path: PathLike,
    name: str | None = None,
    *,
    overwrite: bool = False,
) -> None:
    """Writes a std-curves collection, whole or not at all. Curves with no name are numbered."""
    target = as_path(path, "the curve file")
    given: list[Any] = list(curves) if isinstance(curves, Iterable) else [None]
    if not all(isinstance(curve, EllipticCurve) for curve in given):
        raise TypeError("save_curves takes a list of curves; E.save(path) writes one")
    title = optional_name(name) or target.stem
    names = [curve.name() or f"{title}-{i}" for i, curve in enumerate(given, start=1)]
    if len(set(names)) < len(names):
        raise ValueError(f"two curves are named {max(names, key=names.count)!r}; leave one out")
    if not overwrite and (lost := set(curves_at(target)) - set(given)):
        raise refusal(target, f"holds curves that would be lost, {len(lost)} in all")
    entries = [*map(curve_entry, given, names)]
    _write(target, {"name": title, "desc": "", "curves": entries, **_OWN})


def _write(target: Path, document: object) -> None:
    write_whole(target, json.dumps(document, indent=2) + "\n")


def curve_entry(curve: EllipticCurve, name: str) -> dict[str, Any]:
    field, invariants = curve.base_field(), curve.a_invariants()
    a, b = invariants[1 if field.characteristic() == 2 else 3], invariants[4]
    form, parameters = GENERAL, dict(zip(("a1", "a2", "a3", "a4", "a6"), invariants, strict=True))
    if weierstrass(a, b).invariants == invariants:
        form, parameters = "Weierstrass", {"a": a, "b": b}
    return {
        "name": name,
        "category": "other",
        "desc": "",
        "field": _field(field),
        "form": form,
        "params": {key: _element(value) for key, value in parameters.items()},
        **_group(curve),
    }


def _group(curve: EllipticCurve) -> dict[str, Any]:
    """What cannot be found in time is left empty, as the format allows."""
    group = {"generator": {"x": {"raw": ""}, "y": {"raw": ""}}, "order": "", "cofactor": ""}
    orders = curve._orders
    xy, n = orders.generator and orders.generator._xy, orders.known_subgroup_order
    if not (xy and n):
        with uncounted(), suppress(ValueError, TimeoutError):
            orders.find(_COUNTING_SECONDS)
            xy, n = curve.generator().xy(), curve.subgroup_order()
    if n:
        group |= {"order": hex(n), "cofactor": hex(curve.order() // n)}
    if xy:
        group["generator"] = {"x": _element(xy[0]), "y": _element(xy[1])}
    return group


def _is_prime_field(field: Field) -> bool:
    return field.degree() == 1 and field == GF(field.characteristic())


def _field(field: Field) -> dict[str, Any]:
    p, bits = field.characteristic(), (field.order() - 1).bit_length()
    shape = {"degree": field.degree(), "poly": _terms(field.modulus()), "bits": bits}
    if p == 2:
        return {"type": "Binary", **shape, "basis": "poly"}
    if _is_prime_field(field):
        return {"type": "Prime", "p": hex(p), "bits": bits}
    return {"type": "Extension", "base": hex(p), **shape}


def _terms(coefficients: Sequence[int]) -> list[dict[str, Any]]:
    terms = [{"power": i, "coeff": hex(c)} for i, c in enumerate(coefficients) if c]
    return terms[::-1] or [{"power": 0, "coeff": hex(0)}]


def _element(a: FieldElement) -> dict[str, Any]:
    if a.parent().characteristic() == 2 or _is_prime_field(a.parent()):
        return {"raw": hex(a.to_integer())}
    return {"poly": _terms(a.list())}
