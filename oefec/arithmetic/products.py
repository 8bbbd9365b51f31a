"""The named products of Lim and Hwang, "Fast Implementation of Elliptic Curve Arithmetic in
GF(p^n)", section 3.2. Their equation (3), which accumulates, is `Arithmetic.multiply`."""

from collections.abc import Callable, Sequence
from itertools import combinations, product, zip_longest
from typing import TypeAlias

from oefec._base.counting import record
from oefec.arithmetic.coefficients import Arithmetic, Coefficients, all_terms

_Product: TypeAlias = Callable[[Sequence[int], Sequence[int]], list[int]]


def schoolbook(field: Arithmetic, a: Coefficients, b: Coefficients) -> Coefficients:
    """m^2 products and m^2 reductions. A sum of residues needs no reduction, and the paper takes a
    product by omega as such a sum."""
    m, sums = field.degree, [0] * (2 * field.degree)
    for i, j in product(range(m), repeat=2):
        sums[i + j] += field.prime.multiply(a[i], b[j])
    if not field.is_binomial:
        return field.remainder(sums[:-1])
    record("base", "mul_omega", m - 1)
    return tuple([(sums[k] + field.omega * sums[m + k]) % field.p for k in range(m)])


def karatsuba_high(field: Arithmetic, a: Coefficients, b: Coefficients) -> Coefficients:
    """Three products of halves: 3 m^2 / 4 products in GF(p) for even m."""
    return field.remainder(_by_halves(a, b, all_terms))


def karatsuba_low(field: Arithmetic, a: Coefficients, b: Coefficients) -> Coefficients:
    """m (m + 1) / 2 products."""
    return field.remainder(_paired_terms(a, b))


def karatsuba(field: Arithmetic, a: Coefficients, b: Coefficients) -> Coefficients:
    """Both levels: 3 m (m + 2) / 8 products for even m."""
    return field.remainder(_by_halves(a, b, _paired_terms))


def _paired_terms(a: Sequence[int], b: Sequence[int]) -> list[int]:
    """a_i b_j + a_j b_i = (a_i + a_j)(b_i + b_j) - a_i b_i - a_j b_j."""
    sums = [0] * (2 * len(a) - 1)
    sums[::2] = diagonal = [_times(x, y) for x, y in zip(a, b, strict=True)]
    for i, j in combinations(range(len(a)), 2):
        sums[i + j] += _times(a[i] + a[j], b[i] + b[j]) - diagonal[i] - diagonal[j]
    return sums


def _times(a: int, b: int) -> int:
    record("base", "mul")
    return a * b


def _by_halves(a: Sequence[int], b: Sequence[int], inner: _Product) -> list[int]:
    if len(a) == 1:
        return inner(a, b)
    half = (len(a) + 1) // 2
    low, high = inner(a[:half], b[:half]), inner(a[half:], b[half:])
    middle = inner(_add(a[:half], a[half:]), _add(b[:half], b[half:]))
    sums = [*low, 0, *high]
    for i, (total, ends) in enumerate(zip(middle, _add(low, high), strict=True)):
        sums[half + i] += total - ends
    return sums


def _add(a: Sequence[int], b: Sequence[int]) -> list[int]:
    return [x + y for x, y in zip_longest(a, b, fillvalue=0)]


PRODUCTS: dict[str, Callable[[Arithmetic, Coefficients, Coefficients], Coefficients]] = {
    "schoolbook": schoolbook,
    "karatsuba-high": karatsuba_high,
    "karatsuba-low": karatsuba_low,
    "karatsuba": karatsuba,
}
