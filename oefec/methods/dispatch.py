"""From a method's name and options to a result or a plan, and the rule behind "auto"."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

from oefec._arguments import MAX_FIELD_BITS, one_of
from oefec._core._native import Recoder
from oefec.counting import uncounted
from oefec.methods.compiled import as_multiplier, cyclic_recoder, wnaf_recoder
from oefec.methods.cyclic_window import choose_table, cyclic_window, fastest_table
from oefec.methods.double_and_add import binary, choose_width, wnaf
from oefec.methods.engine import Engine, Multiplier
from oefec.methods.plan import Plan, make_plan
from oefec.methods.steps import Recorder

if TYPE_CHECKING:
    from oefec.curves.curve import EllipticCurve
    from oefec.curves.point import Point

Method: TypeAlias = Callable[..., Any]

METHODS: dict[str, Method] = {"binary": binary, "wnaf": wnaf, "cyclic-window": cyclic_window}
DOUBLINGS = ("auto", "repeated")

_FROBENIUS_METHODS = (cyclic_window,)
# With fewer bits beyond those of q, a scalar does not pay for the cyclic window's table.
_FROBENIUS_MARGIN = 24
# Points over a subfield other than GF(p) are counted inside the large field, which is slow.
_QUICKLY_COUNTED_BITS = 24
_KEPT_RECODERS = 32


def method_names(engine: Engine) -> list[str]:
    blocked = _FROBENIUS_METHODS if engine.frobenius_obstacle() else ()
    return [name for name, function in METHODS.items() if function not in blocked]


@dataclass(frozen=True)
class Choice:
    name: str
    function: Method
    coordinates: str
    options: dict[str, Any]


def choose(engine: Engine, k: int, method: str | Method, options: dict[str, Any]) -> Choice:
    """Checks the request, and fills in the table or the width."""
    coordinates = engine.coordinates(options.pop("coordinates", "auto"))
    one_of(options.pop("doubling", "auto"), DOUBLINGS, "doubling")
    if callable(method):
        return Choice(getattr(method, "__name__", "of your own"), method, coordinates, options)
    one_of(method, ("auto", *METHODS), "method")
    allowed = () if method == "auto" else _option_names(METHODS[method])
    for option in options:
        if option not in allowed:
            known = ", ".join((*allowed, "coordinates", "doubling"))
            raise TypeError(f"the method {method!r} has no option {option!r}; it has {known}")
    if method == "auto":
        method = "cyclic-window" if _frobenius_pays(engine, k) else "wnaf"
        options = {"table": fastest_table(engine)} if method == "cyclic-window" else {}
    function = METHODS[method]
    if function in _FROBENIUS_METHODS and (obstacle := engine.frobenius_obstacle()):
        raise ValueError(f'{method} does not apply: {obstacle}; use "wnaf" or k * P')
    if function is wnaf:
        options["w"] = choose_width(k, options.get("w"))
    if function is cyclic_window:
        options["table"] = choose_table(
            engine, options.pop("table_size", None), options.get("table")
        )
    return Choice(method, function, coordinates, options)


@lru_cache
def _option_names(function: Method) -> tuple[str, ...]:
    return tuple(inspect.signature(function).parameters)[3:]


def _frobenius_pays(engine: Engine, k: int) -> bool:
    bits = engine.q.bit_length()
    return (
        engine.frobenius_obstacle() is None
        and (engine.subfield_degree == 1 or bits <= _QUICKLY_COUNTED_BITS)
        and k.bit_length() > bits + _FROBENIUS_MARGIN
    )


def record_plan(curve: EllipticCurve, k: int, choice: Choice) -> Plan:
    group = Recorder(curve)
    with uncounted():
        result = choice.function(group, group.input, k, **choice.options)
    number = None if result is group.zero else group.number(result)
    return make_plan(curve, k, choice.name, choice.coordinates, tuple(group.steps), number)


def multiply(P: Point, k: int, method: str | Method, options: dict[str, Any]) -> Point:
    curve = P._curve
    engine = curve._engine
    is_default = method == "auto" and not options
    choice = choose(engine, k, method, options)
    if callable(method) or "reduce" in choice.options:
        return record_plan(curve, k, choice).run(P)
    if engine.runs_compiled() and (multiplier := _multiplier(curve, choice)):
        if is_default and k.bit_length() <= MAX_FIELD_BITS:
            engine.automatic[k.bit_length()] = multiplier
        return P._multiply_with(multiplier, k)
    # The built-in methods are right by construction, and need no proof for each scalar.
    if choice.function is cyclic_window and not P._has_trace_zero():
        choice = replace(choice, options={**choice.options, "reduce": "full"})
    return P._image(record_plan(curve, k, choice)._apply(P._xy))


def recoder_for(curve: EllipticCurve, choice: Choice) -> Recoder | None:
    if choice.function is wnaf:
        return wnaf_recoder(curve, choice.coordinates, choice.options["w"])
    if choice.function is cyclic_window:
        return cyclic_recoder(curve, choice.coordinates, choice.options["table"])
    return None


def _multiplier(curve: EllipticCurve, choice: Choice) -> Multiplier | None:
    engine = curve._engine
    key = (choice.name, choice.coordinates, *choice.options.values())
    multiplier = engine.multipliers.get(key)
    if multiplier is None and (recoder := recoder_for(curve, choice)):
        if len(engine.multipliers) >= _KEPT_RECODERS:
            engine.multipliers.clear()
        multiplier = engine.multipliers[key] = as_multiplier(engine, choice.coordinates, recoder)
    return multiplier
