"""Reading what `compare` is to compare: curves and methods, each with its label."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count
from typing import Any, NamedTuple

from oefec._base.arguments import is_list_like
from oefec._base.listing import bounded
from oefec.curves.curve import EllipticCurve
from oefec.engine.labels import method_name, with_options
from oefec.methods.listing import Method, Options


class Entrant(NamedTuple):
    label: str
    method: str | Method
    options: Options


def read_curves(given: object) -> dict[str, EllipticCurve]:
    """One without a name or a label is called E, or among several by its place: E1, E2."""
    if isinstance(given, Mapping):
        labels, curves = [*map(_label, given)], [*given.values()]
    else:
        labels, curves = [], [*bounded(given, "curves")] if is_list_like(given) else [given]
    for curve in curves:
        if not isinstance(curve, EllipticCurve):
            advice = "; oefec.curve(name) gives one" * isinstance(curve, str)
            raise TypeError(
                f"compare needs an EllipticCurve or several, not {type(curve).__name__}{advice}"
            )
    if not curves:
        raise ValueError("compare needs at least one curve")
    names = (E.name() or "E" + str(i) * (len(curves) > 1) for i, E in enumerate(curves, start=1))
    return dict(zip(distinct(labels or names), curves, strict=True))


def read_methods(given: object) -> list[Entrant]:
    if isinstance(given, Mapping):
        return [_entrant(entry)._replace(label=_label(label)) for label, entry in given.items()]
    if not is_list_like(given):
        raise TypeError(
            "methods is a list of names and functions, or a mapping from labels to them"
        )
    return [*map(_entrant, bounded(given, "methods"))]


def _entrant(entry: Any) -> Entrant:
    if isinstance(entry, Mapping) and "method" in entry:
        entry = entry["method"], {name: value for name, value in entry.items() if name != "method"}
    is_pair = isinstance(entry, tuple | list) and len(entry) == 2
    method, options = entry if is_pair else (entry, {})
    if not (isinstance(method, str) or callable(method)) or not isinstance(options, Mapping):
        raise TypeError(
            'a method is a name, a function, or a pair with its options, such as ("wnaf", {"w": 4})'
        )
    if isinstance(method, str):
        return Entrant(with_options(method, (), options), method, {**options})
    return Entrant(method_name(method, options), method, {**options})


def _label(key: object) -> str:
    if not isinstance(key, str):
        raise TypeError(f"a label is text, not {type(key).__name__}")
    return key


def distinct(labels: Iterable[str]) -> Sequence[str]:
    """Those that come again are numbered."""
    taken: dict[str, None] = {}
    for label in labels:
        numbered: Iterator[str] = (f"{label} #{n}" for n in count(2))
        taken[next(text for text in chain([label], numbered) if text not in taken)] = None
    return [*taken]
