"""Checks on what users pass in, and the stated limits."""

import operator
import random
import sys
from collections.abc import Collection, Iterable, Mapping, Set
from numbers import Real
from typing import TYPE_CHECKING, SupportsIndex, TypeAlias, TypeGuard, TypeVar, cast

if TYPE_CHECKING:
    import numpy as np

MAX_PRIME_BITS = 1024
MAX_FIELD_BITS = 8192
MAX_SCALAR_BITS = 2**20

Rng: TypeAlias = "SupportsIndex | random.Random | np.random.Generator | None"
_Value = TypeVar("_Value")

_unseeded = random.SystemRandom()  # keeps no state, so forked workers differ


class AmbiguousError(ValueError):
    """The input has two common readings, so neither an answer nor "no" would be safe."""


def maybe_integer(value: object) -> int | None:
    """The value of anything with `__index__`, else None."""
    try:
        return int(operator.index(cast(SupportsIndex, value)))
    except TypeError:
        return None


def integer(value: object, name: str, least: int | None = None, most: int | None = None) -> int:
    number = maybe_integer(value)
    if number is None:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    if least is not None and number < least:
        raise ValueError(f"{name} must be at least {least:,}, not {brief(number)}")
    if most is not None and number > most:
        raise ValueError(f"{name} is limited to {most:,}, and {brief(number)} is more")
    return number


def amount(value: object, name: str) -> float:
    if not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if value < 0 or not value <= 10**9:
        raise ValueError(f"{name} must be finite, not negative and at most 10^9")
    return float(value)


def scalar(value: object, name: str = "the scalar") -> int:
    number = integer(value, name)
    if number.bit_length() > MAX_SCALAR_BITS:
        raise ValueError(
            f"{name} has {number.bit_length():,} bits and the limit is 2^20; "
            "reduce it modulo the order first"
        )
    return number


def optional_name(value: object) -> str | None:
    if not isinstance(value, str | None):
        raise TypeError(f"a name is text, not {type(value).__name__}")
    return value


class OneValue:
    """The base of what can be iterated, and yet is one item where a list of items may be given."""


def is_list_like(value: object) -> TypeGuard[Iterable[object]]:
    """Iterable, in an order that the user chose, and over the items that the user meant."""
    return isinstance(value, Iterable) and not isinstance(
        value, str | bytes | bytearray | Mapping | Set | OneValue
    )


def one_of(value: object, choices: Collection[str | None], name: str) -> None:
    if not isinstance(value, str | None) or value not in choices:
        raise ValueError(f"unknown {name} {value!r}; choose from {', '.join(map(repr, choices))}")


def look_up(by_name: Mapping[str, _Value], name: str, kind: str) -> _Value:
    if name not in by_name:
        raise KeyError(f"no {kind} {name!r}; there are {', '.join(map(repr, by_name))}")
    return by_name[name]


def is_numpy_vector(value: object) -> bool:
    numpy = sys.modules.get("numpy")
    return bool(numpy and isinstance(value, numpy.ndarray) and value.ndim)


def brief(number: int) -> str:
    """For messages: Python refuses to print very long integers."""
    return str(number) if number.bit_length() <= 400 else f"a {number.bit_length():,}-bit number"


def random_source(rng: Rng) -> random.Random:
    if rng is None:
        return _unseeded
    if isinstance(rng, random.Random):
        return rng
    seed = maybe_integer(rng)
    if seed is not None:
        return random.Random(seed if seed >= 0 else hex(seed))  # Random drops an integer's sign
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(rng, numpy.random.Generator):
        return random.Random(rng.bytes(32))
    raise TypeError(
        f"rng must be a seed, a random.Random or a NumPy Generator, not {type(rng).__name__}"
    )
