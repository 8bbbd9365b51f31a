"""The name under which a user's method is shown."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from oefec._base.arguments import brief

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
    return with_options(str(name), arguments, options)


def with_options(name: str, arguments: Sequence[object], options: Mapping[str, object]) -> str:
    shown = [*map(_value, arguments), *(f"{key}={_value(v)}" for key, v in options.items())]
    return f"{name}({', '.join(shown)})" if shown else name


def _value(value: object) -> str:
    if callable(value):
        return method_name(value, {})
    try:
        return _shortened(brief(value) if isinstance(value, int) else repr(value))
    except ValueError:  # it holds an integer too long to print
        return "..."


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_VALUE else f"{text[: _LONGEST_VALUE - 3]}..."
