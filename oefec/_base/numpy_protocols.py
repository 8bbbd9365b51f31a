"""NumPy's ufuncs and functions on our arrays: the field's or the group's answer, or a TypeError.

To NumPy an array of ours has one axis, and its items are elements or points. Functions are known by
name, so that this module loads without NumPy.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from oefec._base.arguments import integer, is_list_like, maybe_integer
from oefec._base.lazy_numpy import np
from oefec._base.listing import bounded
from oefec._base.masks import unmasked


class _NoAnswerError(Exception):
    """For these arguments."""


def apply_ufunc(array: Any, ufunc: Any, method: str, inputs: Any, options: Any) -> Any:
    name = ufunc.__name__ if method == "__call__" else f"{ufunc.__name__}.{method}"
    is_numpys = getattr(np, ufunc.__name__, None) is ufunc
    return _apply(array, name, UFUNCS.get(name) if is_numpys else None, inputs, options)


def apply_function(array: Any, function: Any, arguments: Any, options: Any) -> Any:
    name = function.__name__
    is_numpys = getattr(np, name, None) is function  # np.linalg and np.char reuse names
    return _apply(array, name, FUNCTIONS.get(name) if is_numpys else None, arguments, options)


def _apply(
    array: Any, name: str, answer: Callable[..., Any] | None, arguments: Any, options: Any
) -> Any:
    """An answer takes the array that NumPy called on, and then NumPy's arguments."""
    try:
        if answer is not None:
            result = answer(array, *map(unmasked, arguments), **_options(options))
            if result is not NotImplemented:
                return result
    except _NoAnswerError:
        pass
    raise TypeError(
        f"NumPy's {name} has no meaning for a {type(array).__name__}, or none with these "
        "arguments; use the array's operators and methods, or to_numpy() for its coefficients"
    )


def _options(options: dict[str, Any]) -> dict[str, Any]:
    if options.get("out") is not None or options.get("dtype") is not None:
        raise _NoAnswerError
    return {
        name: unmasked(value) for name, value in options.items() if name not in ("out", "dtype")
    }


def _require(condition: object) -> None:
    if not condition:
        raise _NoAnswerError


def _require_plain(axis: object, *rest: object, **more: object) -> None:
    """There is one axis, and no other option has a meaning."""
    _require((axis is None or maybe_integer(axis) in (0, -1)) and not rest and not more)


def _as_operand(value: Any) -> Any:
    """A list stands for a NumPy array, here of its very objects."""
    is_listed = isinstance(value, list | tuple | range)
    return np.fromiter(bounded(value, "values"), object) if is_listed else value


def _binary(method: str, reflected: str | None) -> Callable[..., Any]:
    def answer(array: Any, left: Any, right: Any, **options: Any) -> Any:
        name, other = (method, right) if left is array else (reflected, left)
        _require(name and hasattr(array, name) and not options)
        return getattr(array, str(name))(_as_operand(other))

    return answer


def _unary(method: str, *arguments: Any) -> Callable[..., Any]:
    def answer(array: Any, _: Any, **options: Any) -> Any:
        _require(hasattr(array, method) and not options)
        return getattr(array, method)(*arguments)

    return answer


def _not_equal(array: Any, left: Any, right: Any, **options: Any) -> Any:
    is_equal = UFUNCS["equal"](array, left, right, **options)
    return is_equal if is_equal is NotImplemented else ~is_equal


def _reduction(method: str) -> Callable[..., Any]:
    def answer(array: Any, a: Any, axis: Any = None, *rest: Any, **more: Any) -> Any:
        _require_plain(axis, *rest, **more)
        _require(a is array and hasattr(a, method))
        return getattr(a, method)()

    return answer


def _dot(array: Any, a: Any, b: Any, *rest: Any, **more: Any) -> Any:
    """Of two vectors. Two axes would be a matrix to NumPy, and coefficients to the operators."""
    other = _as_operand(b if a is array else a)
    _require(not rest and not more)
    _require(hasattr(other, "joined") or (isinstance(other, np.ndarray) and other.ndim == 1))
    return array.dot(other)


def _widest(array: Any, parts: Any) -> Any:
    """An empty array like it, over the largest field that any part lies in."""
    return reduce(type(array).widened, parts, array[:0])


def _concatenate(array: Any, arrays: Any, axis: Any = 0, *rest: Any, **more: Any) -> Any:
    _require_plain(axis, *rest, **more)
    owner = next((part for part in arrays if isinstance(part, type(array)) and part), array)
    owner = _widest(owner, arrays)
    return owner.joined([owner.like(part) for part in arrays])


def _as_items(array: Any, values: Any) -> Any:
    """Many values, or one."""
    is_one = maybe_integer(values) is not None or not is_list_like(values)
    return array.like([values] if is_one else values)


def _append(array: Any, arr: Any, values: Any, axis: Any = None) -> Any:
    array = _widest(array, (arr, values))
    return _concatenate(array, [_as_items(array, arr), _as_items(array, values)], axis)


def _where(array: Any, condition: Any, *choices: Any) -> Any:
    if condition is array:
        return np.where(~array.is_zero(), *choices)
    _require(len(choices) == 2)
    array = _widest(array, choices)
    x, y = (_as_items(array, choice) for choice in choices)
    places = np.where(condition, np.arange(len(x)), len(x) + np.arange(len(y)))
    return _at(array.joined([x, y]), places)


def _at(array: Any, places: Any) -> Any:
    if isinstance(places, list):
        return [_at(array, part) for part in places]
    _require(np.ndim(places) <= 1)
    return array[places]


def _require_only(array: Any, a: Any, *others: Any) -> None:
    _require(a is array and not any(hasattr(other, "joined") for other in others))


def _rearrangement(name: str, array: Any, a: Any = None, *rest: Any, **more: Any) -> Any:
    """NumPy moves the indices, and the items follow."""
    _require_only(array, a, *rest, *more.values())
    return _at(a, getattr(np, name)(np.arange(len(a)), *rest, **more))


def _of_non_zeros(name: str, array: Any, a: Any = None, *rest: Any, **more: Any) -> Any:
    """For what depends only on the length, and on which items are zero."""
    _require_only(array, a, *rest, *more.values())
    return getattr(np, name)(~a.is_zero(), *rest, **more)


def _diff(array: Any, a: Any, n: Any = 1, axis: Any = -1, *rest: Any, **more: Any) -> Any:
    _require_plain(axis, *rest, **more)
    for _ in range(min(integer(n, "n", least=0), len(array))):
        a = a[1:] - a[:-1]
    return a


def _array_equal(array: Any, a1: Any, a2: Any, *rest: Any, **more: Any) -> Any:
    other = a2 if a1 is array else a1
    _require(is_list_like(other) and not rest and not more)
    return array == (array.like(other) if isinstance(other, np.ndarray) else other)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "sum": _reduction("sum"),
    "prod": _reduction("prod"),
    **dict.fromkeys(("cumsum", "cumulative_sum"), _reduction("cumsum")),
    **dict.fromkeys(("cumprod", "cumulative_prod"), _reduction("cumprod")),
    **dict.fromkeys(("dot", "inner", "vdot"), _dot),
    **dict.fromkeys(("concatenate", "hstack"), _concatenate),
    "append": _append,
    "where": _where,
    "diff": _diff,
    "array_equal": _array_equal,
    **{
        name: partial(_rearrangement, name)
        for name in (
            *("take", "delete", "flip", "roll", "repeat", "tile"),
            *("split", "array_split", "copy", "ravel"),
        )
    },
    **{
        name: partial(_of_non_zeros, name)
        for name in (
            *("nonzero", "flatnonzero", "count_nonzero", "any", "all"),
            *("shape", "ndim", "size"),
        )
    },
}
UFUNCS: dict[str, Callable[..., Any]] = {
    "add": _binary("__add__", "__radd__"),
    "subtract": _binary("__sub__", "__rsub__"),
    "multiply": _binary("__mul__", "__rmul__"),
    "divide": _binary("__truediv__", "__rtruediv__"),
    "power": _binary("__pow__", None),
    "equal": _binary("eq", "eq"),
    "not_equal": _not_equal,
    "negative": _unary("__neg__"),
    "positive": _unary("__pos__"),
    "square": _unary("__pow__", 2),
    "reciprocal": _unary("inverse"),
    "sqrt": _unary("sqrt"),
    "matmul": _dot,
    "add.reduce": FUNCTIONS["sum"],
    "multiply.reduce": FUNCTIONS["prod"],
    "add.accumulate": FUNCTIONS["cumsum"],
    "multiply.accumulate": FUNCTIONS["cumprod"],
}
