"""The two binary chains that the reference shares, over whatever product it is given."""

from collections.abc import Callable
from typing import TypeVar

_T = TypeVar("_T")


def binary_power(multiply: Callable[[_T, _T], _T], a: _T, exponent: int) -> _T:
    """Computes a^exponent for exponent > 0, from the highest bit down."""
    result = a
    for bit in f"{exponent:b}"[1:]:
        result = multiply(result, result)
        if bit == "1":
            result = multiply(result, a)
    return result


def conjugate_product(
    multiply: Callable[[_T, _T], _T],
    frobenius: Callable[[_T, int], _T],
    a: _T,
    count: int,
    step: int = 1,
) -> _T:
    """Computes the product of a^(p^(i step)) for i < count, where count > 0. In this chain of Itoh
    and Tsujii, one map and one product double the number of conjugates held."""
    product, held = a, 1
    for bit in f"{count:b}"[1:]:
        product, held = multiply(product, frobenius(product, held * step)), 2 * held
        if bit == "1":
            product, held = multiply(a, frobenius(product, step)), held + 1
    return product
