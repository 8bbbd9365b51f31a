"""Reading a user's iterable, which may be endless, up to a stated limit."""

from collections.abc import Iterable, Sized
from itertools import islice
from typing import TypeVar

from oefec._base.arguments import brief

MAX_ITERATED = 2**21  # items of an iterator, which must be read to be counted
MAX_ENUMERATED = 2**26  # items of a range or a field, which are counted at once

_Item = TypeVar("_Item")


def bounded(values: Iterable[_Item], name: str) -> Iterable[_Item]:
    """The same items, of which there is an end. What is in memory already has no limit."""
    count = _enumerated(values)
    if count is not None and count > MAX_ENUMERATED:
        raise ValueError(
            f"the {name} of a range or a field are limited to {MAX_ENUMERATED:,}, and "
            f"{brief(count)} is more; work on one part at a time"
        )
    if count is not None or isinstance(values, Sized):
        return values
    items = list(islice(values, MAX_ITERATED + 1))
    if len(items) > MAX_ITERATED:
        raise ValueError(
            f"the {name} of an iterator are limited to {MAX_ITERATED:,}, and this one has more; "
            "cut it with itertools.islice, and pass a list if it is to be longer"
        )
    return items


def _enumerated(values: object) -> int | None:
    """`len` overflows on a long range, and for that reason a field has `order` instead."""
    if isinstance(values, range):
        return values.index(values[-1]) + 1 if values else 0
    order = getattr(values, "order", None)
    return order() if callable(order) else None  # type: ignore[no-any-return, unused-ignore]
