"""Simultaneous inversion, for anything that multiplies and divides as field elements do."""

from collections.abc import Sequence
from typing import Any


def invert_all(x: Sequence[Any]) -> list[Any]:
    """Computes the inverses of m non-zero values with one inversion and 3 (m - 1) products.

    It is Montgomery's trick, as printed in section 2.3 of Adachi and Hirata, "Refined Computations
    for Points of the Form 2^k P Based on Montgomery Trick".
    """
    if not x:
        return []
    products = [x[0]]  # Step 1: products[i] is x_0 x_1 ... x_i
    for i in range(1, len(x)):
        products.append(products[i - 1] * x[i])
    inverse = products[-1] ** -1  # Step 2
    inverses = []
    for i in reversed(range(1, len(x))):  # Step 3: inverse is that of products[i]
        inverses.append(inverse * products[i - 1])
        inverse = inverse * x[i]
    return [inverse, *reversed(inverses)]
