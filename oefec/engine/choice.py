"""From a method's name and options to a result or a plan, and the rule behind "auto"."""

from __future__ import annotations

import inspect
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from oefec._base.arguments import MAX_FIELD_BITS, integer, one_of
from oefec._base.counting import uncounted
from oefec._core._native import Recoder
from oefec.backends.recoders import MAX_COLUMN_BITS, as_multiplier
from oefec.curves.plan import Plan, make_plan
from oefec.methods.cyclic_window import fastest_options
from oefec.methods.digits_calls import DigitsCall, method_name
from oefec.methods.ladder import multiply_point
from oefec.methods.registry import METHODS, Method, Options
from oefec.plans.facts import Engine, Multiplier
from oefec.plans.law import CASES, X_ONLY, Law, choose_law, fastest_law
from oefec.plans.steps import Recorder

if TYPE_CHECKING:
    from oefec.curves.curve import EllipticCurve
    from oefec.curves.point import Point

# With fewer bits beyond those of q, a scalar does not pay for the cyclic window's table.
_FROBENIUS_MARGIN = 24
_KEPT_RECODERS = 32
_BINARY_KERNELS = 576  # OEF_GF2_MAX_DEGREE; the rule is the same in a build without kernels


@dataclass(frozen=True)
class Choice:
    name: str
    function: Method
    law: Law
    options: Options
    digits_call: DigitsCall | None = None


def choose(engine: Engine, k: int, method: str | Method, options: Options) -> Choice:
    """Checks the request, and fills in the law, and the table or the width."""
    coordinates, doubling = options.pop("coordinates", "auto"), options.pop("doubling", "auto")
    is_own = callable(method) and "frobenius" in options and _takes(method, "frobenius")
    frobenius = None if is_own else options.pop("frobenius", None)
    if callable(method):
        law = choose_law(engine, coordinates, doubling, frobenius=frobenius)
        return Choice(method_name(method, options), method, law, options)
    one_of(method, ("auto", *METHODS), "method")
    allowed = () if method == "auto" else METHODS[method].option_names
    for option in options:
        if option not in allowed:
            known = ", ".join((*allowed, "coordinates", "doubling", "frobenius"))
            raise TypeError(f"the method {method!r} has no option {option!r}; it has {known}")
    preferred = None
    if method == "auto":
        method = _automatic_method(engine, k)
        preferred = fastest_law(engine) if method == "wnaf" and doubling == "auto" else None
        options = fastest_options(engine) if method == "cyclic-window" else {}
    named = METHODS[method]
    if obstacle := named.obstacle(engine):
        raise ValueError(f'{method} does not apply: {obstacle}; use "wnaf" or k * P')
    if "case" in options:
        if doubling != "auto":
            raise TypeError("give case= or doubling=, not both")
        case = integer(options.pop("case"), "case", least=1, most=len(CASES))
        if case > 1 and engine.field.characteristic() <= 3:
            raise ValueError(f"case {case} needs a characteristic above 3; use case=1")
        doubling = CASES[case]
    law = choose_law(engine, coordinates, doubling, preferred or named.law, frobenius)
    return Choice(method, named.function, law, named.settle(engine, k, options), named.digits_call)


def _takes(function: Method, keyword: str) -> bool:
    try:
        inspect.signature(function).bind_partial(**{keyword: None})
    except (TypeError, ValueError):
        return False
    return True


def _automatic_method(engine: Engine, k: int) -> str:
    if not frobenius_pays(engine, k.bit_length()):
        return "wnaf"
    if not METHODS["tau-naf"].obstacle(engine):
        return "tau-naf"
    # Where the group runs compiled, recoding in Python would take longer than phi saves.
    has_kernel = engine.field.characteristic() == 2 and engine.field.degree() <= _BINARY_KERNELS
    return "wnaf" if has_kernel and engine.degree > MAX_COLUMN_BITS else "cyclic-window"


def frobenius_pays(engine: Engine, scalar_bits: int) -> bool:
    is_long = scalar_bits > engine.q.bit_length() + _FROBENIUS_MARGIN
    return is_long and engine.counts_quickly and engine.frobenius_obstacle() is None


def record_plan(curve: EllipticCurve, k: int, choice: Choice) -> Plan:
    group = Recorder(curve)
    with uncounted():
        result = choice.function(group, group.input, k, **choice.options)
    number = None if result is group.zero else group.number(result)
    coordinates, doubling, frobenius = choice.law
    call = choice.digits_call and choice.digits_call(curve._engine, k, choice.options)
    steps = tuple(group.steps)
    return make_plan(curve, k, choice.name, coordinates, steps, number, doubling, frobenius, call)


def multiply(P: Point, k: int, method: str | Method, options: Options) -> Point:
    curve = P._curve
    engine = curve._engine
    is_default = method == "auto" and not options
    choice = choose(engine, k, method, options)
    if callable(method) or "reduce" in choice.options:
        return record_plan(curve, k, choice).run(P)
    if choice.law.coordinates == X_ONLY.coordinates:
        return P._image(multiply_point(engine, k, P._xy))
    if engine.runs_compiled() and (multiplier := multiplier_for(curve, choice)):
        if is_default and k.bit_length() <= MAX_FIELD_BITS:
            engine.automatic[k.bit_length()] = multiplier
        return P._multiply_with(multiplier, k)
    # The built-in methods are right by construction, and need no proof for each scalar.
    if "reduce" in METHODS[choice.name].option_names and not P._has_trace_zero():
        choice = replace(choice, options={**choice.options, "reduce": "full"})
    return P._image(record_plan(curve, k, choice)._apply(P._xy))


def recoder_for(curve: EllipticCurve, choice: Choice) -> Recoder | None:
    make = METHODS[choice.name].recoder
    return make and make(curve, choice.law, **choice.options)


def multiplier_for(curve: EllipticCurve, choice: Choice) -> Multiplier | None:
    if METHODS[choice.name].recoder is None:
        return None
    engine = curve._engine
    key = (choice.name, choice.law, *choice.options.values())
    multiplier = engine.multipliers.get(key)
    if multiplier is None:
        recoder = recoder_for(curve, choice)
        if recoder is None:
            return None
        if len(engine.multipliers) >= _KEPT_RECODERS:
            engine.multipliers.clear()
        multiplier = engine.multipliers[key] = as_multiplier(engine, choice.law, recoder)
    return multiplier
