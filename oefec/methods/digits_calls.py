"""What a plan says of itself: its method's name, and the call that gives its digits."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeAlias

from oefec._base.arguments import brief
from oefec.methods.base_phi import wraps
from oefec.plans.facts import Engine

# From the settled options, a Python expression in `oefec`, the curve E and the scalar k.
DigitsCall: TypeAlias = Callable[[Engine, int, dict[str, Any]], str]

_LONGEST_VALUE = 60


def method_name(method: Callable[..., Any], options: Mapping[str, object]) -> str:
    """Of a user's callable, with the options that it carries or is given."""
    arguments: tuple[object, ...] = ()
    is_renamed = hasattr(method, "__name__") and not hasattr(method, "__wrapped__")
    while isinstance(method, partial) and not is_renamed:
        arguments, options = (*method.args, *arguments), {**method.keywords, **options}
        method = method.func
    has_repr = any("__repr__" in vars(kind) for kind in type(method).__mro__[:-1])
    name = getattr(method, "__name__", None) or (
        _shortened(repr(method)) if has_repr else type(method).__name__
    )
    shown = [*map(_value, arguments), *(f"{key}={_value(v)}" for key, v in options.items())]
    return f"{name}({', '.join(shown)})" if shown else str(name)


def _value(value: object) -> str:
    if callable(value):
        return method_name(value, {})
    try:
        return _shortened(brief(value) if isinstance(value, int) else repr(value))
    except ValueError:  # it holds an integer too long to print
        return "..."


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_VALUE else f"{text[: _LONGEST_VALUE - 3]}..."


def bits_call(_engine: Engine, k: int, _options: dict[str, Any]) -> str:
    return f"[{'-(-k >> i & 1)' if k < 0 else 'k >> i & 1'} for i in range(k.bit_length())]"


def naf_call(wider: int = 0) -> DigitsCall:
    return lambda _engine, _k, options: f"oefec.naf(k, {options['w'] + wider})"


def expand_call(*_: object) -> str:
    return "oefec.expand(E, k)"


def algorithm_1_call(signed: bool = True) -> DigitsCall:
    def call(engine: Engine, _k: int, options: dict[str, Any]) -> str:
        reduce = ', reduce="trace"' * (options.get("reduce", "trace") == "trace")
        digits = ', digits="nonnegative"' * (not signed)
        return f"oefec.expand(E, k{reduce}{digits}{', wrap=False' * (not wraps(engine, signed))})"

    return call
