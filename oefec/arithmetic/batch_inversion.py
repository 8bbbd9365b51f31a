"""Simultaneous inversion, for anything that multiplies and divides as field elements do."""

from collections.abc import Sequence
from itertools import accumulate
from operator import mul
from typing import Any


def invert_all(values: Sequence[Any]) -> list[Any]:
    """Montgomery's trick: n inverses of non-zero values for I + 3 (n - 1) M."""
    if not values:
        return []
    products = list(accumulate(values, mul))
    inverse = products.pop() ** -1
    inverses = []
    for value in reversed(values[1:]):
        inverses.append(inverse * products.pop())
        inverse = inverse * value
    return [inverse, *reversed(inverses)]
