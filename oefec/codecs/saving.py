"""Curves to files. Unasked, a file is replaced only by its like."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from math import inf
from pathlib import Path
from typing import Any

from oefec._base.arguments import optional_name
from oefec._base.counting import uncounted
from oefec._base.files import PathLike, as_path, check_target, refusal, write_whole
from oefec.arithmetic.element import FieldElement
from oefec.codecs import json_writer
from oefec.codecs.formats import format_to_write, read_file
from oefec.codecs.forms import STATED, saved_form
from oefec.codecs.parameters import CurveFile, Parameters
from oefec.engine.engine import Engine
from oefec.engine.forms import Form
from oefec.engine.sampling import generator

COLLECTION = "oefec"  # the key of `about` for the members of the collection that a curve was in
_COUNTING_SECONDS = 20


def save_curve(
    curve: Engine, path: PathLike, name: str | None, overwrite: bool, explicit: bool
) -> None:
    target = as_path(path, "the curve file")
    name, kind = optional_name(name) or curve.name or target.stem, format_to_write(target)
    with uncounted():
        if check_target(target) and not overwrite:
            _check_is_one_curve(target)
        if kind == "json":
            write_whole(target, json_writer.write_curve(_parameters(curve, name)))
            return
        if curve.form:
            raise ValueError(
                f"cannot write {target}: PEM and DER state only Weierstrass curves; save this one "
                "as .json, or save E.weierstrass()"
            )
        from oefec.codecs import x962

        x962.check_statable(Parameters(curve.equation.invariants))
        curve.orders.find(inf)  # these formats cannot leave the group empty
        curve.orders.subgroup_order()
        write = x962.write_pem if kind == "pem" else x962.write_der
        write_whole(target, write(_parameters(curve, name), explicit))


def _check_is_one_curve(target: Path) -> None:
    try:
        file = read_file(target)
        if file.heading is not None or len(file.entries) > 1:
            raise refusal(target, "is a collection, which one curve does not replace")
        if file.has_key:
            raise refusal(target, "holds a key, or something else beside its curve")
        file.entries[0].read("python")
    except ValueError as error:
        raise refusal(target, "is not a curve file that oefec can read") from error


def save_collection(
    given: Sequence[Engine], path: PathLike, name: str | None, overwrite: bool
) -> None:
    target, title = _collection_path(path), optional_name(name)
    with uncounted():
        heading = _shared_heading(given) | {"name": target.stem}
        earlier: dict[str, Parameters] = {}
        if check_target(target) and not overwrite:
            own_heading, earlier = _replaced(target, given)
            heading |= own_heading
        heading["name"] = title or heading["name"] or target.stem
        before = [earlier.pop(_key_of(curve), None) for curve in given]
        names = _names(given, before, str(heading["name"]))
        stated = map(_with_descriptions, map(_parameters, given, names), before)
        write_whole(target, json_writer.write_collection(heading, stated))


def collection_at(path: PathLike) -> CurveFile | None:
    """The one that saving there would replace."""
    return _read_collection(target) if check_target(target := _collection_path(path)) else None


def _collection_path(path: PathLike) -> Path:
    if format_to_write(target := as_path(path, "the curve file")) != "json":
        raise ValueError(
            f"cannot write {target}: PEM and DER hold one curve, which E.save writes; save a "
            "collection as .json"
        )
    return target


def _read_collection(target: Path) -> CurveFile:
    try:
        file = read_file(target)
    except ValueError as error:
        raise unreadable(target) from error
    if file.heading is None:
        raise unreadable(target)
    return file


def unreadable(target: Path) -> FileExistsError:
    return refusal(target, "is not a collection of curves that oefec can read")


def _replaced(
    target: Path, given: Sequence[Engine]
) -> tuple[dict[str, Any], dict[str, Parameters]]:
    """The heading and the curves of the collection there, if none would be lost."""
    file = _read_collection(target)
    try:
        stated = [entry.read("native") for entry in file.entries]
    except ValueError as error:
        raise unreadable(target) from error
    earlier = {_equation_key(old.invariants, old.form): old for old in reversed(stated)}
    if lost := earlier.keys() - {*map(_key_of, given)}:
        raise refusal(target, f"holds curves that would be lost, {len(lost)} of {len(earlier)}")
    return file.heading or {}, earlier


def _key_of(curve: Engine) -> str:
    return _equation_key(curve.equation.invariants, saved_form(curve))


def _equation_key(invariants: Sequence[FieldElement], form: Form | None) -> str:
    """As it is saved, since a file does not keep the basis in which a field computes."""
    return json.dumps(json_writer.equation_members(invariants, form))


def _shared_heading(given: Sequence[Engine]) -> dict[str, Any]:
    """That of the collection from which they were all loaded."""
    first, *others = [curve.about.get(COLLECTION, {}) for curve in given] or [{}]
    return first if all(other == first for other in others) else {}


def _names(given: Sequence[Engine], before: Sequence[Parameters | None], title: str) -> list[str]:
    taken: set[str] = set()
    for name in filter(None, (curve.name for curve in given)):
        if name in taken:
            raise ValueError(f"two curves are named {name!r}; leave one out")
        taken.add(name)
    names = [curve.name for curve in given]
    for i, old in enumerate(before):
        if not names[i] and old and old.name and old.name not in taken:
            names[i] = old.name
            taken.add(old.name)
    number = 0
    for i in (i for i, known in enumerate(names) if not known):
        number = next(n for n in count(max(i, number) + 1) if f"{title}-{n}" not in taken)
        names[i] = f"{title}-{number}"
    return [*filter(None, names)]


def _with_descriptions(new: Parameters, old: Parameters | None) -> Parameters:
    """What was said of the curve still holds, unless it now has another generator."""
    if old is None or old.generator not in (None, new.generator):
        return new
    return replace(new, about=old.about | {key: value for key, value in new.about.items() if value})


def curve_entry(curve: Engine, name: str) -> dict[str, Any]:
    with uncounted():
        return json_writer.entry_members(_parameters(curve, name))


def _parameters(curve: Engine, name: str) -> Parameters:
    """With as much of the group as can be found in time."""
    orders = curve.orders
    with suppress(ValueError, TimeoutError):
        orders.find(_COUNTING_SECONDS)
        orders.subgroup_order()
        generator(curve)
    n, order = orders.known_subgroup_order, orders.order if orders.is_known else None
    return Parameters(
        curve.equation.invariants,
        orders.generator,
        n,
        order // n if order and n else None,
        None if n else order,
        name=name,
        about={key: value for key, value in curve.about.items() if key not in (COLLECTION, STATED)},
        form=saved_form(curve),
    )
