"""The named products of Lim and Hwang, "Fast Implementation of Elliptic Curve Arithmetic in
GF(p^n)", section 3.2. Their equation (3), which accumulates, is `Arithmetic.multiply`."""

from collections.abc import Callable, Sequence
from itertools import combinations, zip_longest
from typing import TypeAlias

from oefec._base.counting import record
from oefec.arithmetic.coefficients import Arithmetic, Coefficients, all_terms

_Product: TypeAlias = Callable[[Sequence[int], Sequence[int]], list[int]]


def schoolbook(field: Arithmetic, A: Coefficients, B: Coefficients) -> Coefficients:
    """Computes A B modulo f with n^2 products, each of which is reduced modulo p at once. A sum of
    residues needs no reduction, and a product by omega is taken as such a sum.

    It is what section 3.2 of Lim and Hwang, "Fast Implementation of Elliptic Curve Arithmetic in
    GF(p^n)", sets out to improve.
    """
    n = field.degree
    C = [0] * (2 * n)
    for i in range(n):
        for j in range(n):
            C[i + j] += field.prime.multiply(A[i], B[j])
    if not field.is_binomial:
        return field.remainder(C[:-1])
    record("base", "mul_omega", n - 1)
    return tuple([(C[k] + field.omega * C[n + k]) % field.p for k in range(n)])


def karatsuba_high(
    field: Arithmetic, A: Coefficients, B: Coefficients, product: _Product = all_terms
) -> Coefficients:
    """Computes A B modulo f from three products of halves, which for even n are 3 n^2 / 4 products
    in GF(p). With A = A_h x^h + A_l and B likewise, A B = D_h x^(2h) + D_m x^h + D_l.

    It is the high-level use of Karatsuba and Ofman's algorithm in section 3.2 of Lim and Hwang,
    "Fast Implementation of Elliptic Curve Arithmetic in GF(p^n)".
    """
    if field.degree == 1:
        return field.remainder(product(A, B))
    h = (field.degree + 1) // 2
    A_h, A_l, B_h, B_l = A[h:], A[:h], B[h:], B[:h]
    D_h, D_l = product(A_h, B_h), product(A_l, B_l)
    D_m = _subtract(product(_add(A_h, A_l), _add(B_h, B_l)), _add(D_h, D_l))
    return field.remainder(_add([*D_l, 0, *D_h], [0] * h + D_m))


def karatsuba_low(field: Arithmetic, A: Coefficients, B: Coefficients) -> Coefficients:
    """Computes A B modulo f with n (n + 1) / 2 products in GF(p), one for each pair of places.

    It is the low-level use of Karatsuba and Ofman's algorithm in section 3.2 of Lim and Hwang,
    "Fast Implementation of Elliptic Curve Arithmetic in GF(p^n)".
    """
    return field.remainder(_paired_terms(A, B))


def karatsuba(field: Arithmetic, A: Coefficients, B: Coefficients) -> Coefficients:
    """Computes A B modulo f by both levels of Karatsuba and Ofman's algorithm, which for even n are
    3 n (n + 2) / 8 products in GF(p)."""
    return karatsuba_high(field, A, B, _paired_terms)


def _paired_terms(A: Sequence[int], B: Sequence[int]) -> list[int]:
    """Multiplies two polynomials by A_i B_j + A_j B_i = (A_i + A_j)(B_i + B_j) - D_i - D_j, where
    D_i = A_i B_i."""
    n = len(A)
    C = [0] * (2 * n - 1)
    C[::2] = D = [_times(A[i], B[i]) for i in range(n)]
    for i, j in combinations(range(n), 2):
        C[i + j] += _times(A[i] + A[j], B[i] + B[j]) - D[i] - D[j]
    return C


def _times(a: int, b: int) -> int:
    record("base", "mul")
    return a * b


def _add(A: Sequence[int], B: Sequence[int]) -> list[int]:
    return [a + b for a, b in zip_longest(A, B, fillvalue=0)]


def _subtract(A: Sequence[int], B: Sequence[int]) -> list[int]:
    return [a - b for a, b in zip_longest(A, B, fillvalue=0)]


PRODUCTS: dict[str, Callable[[Arithmetic, Coefficients, Coefficients], Coefficients]] = {
    "schoolbook": schoolbook,
    "karatsuba-high": karatsuba_high,
    "karatsuba-low": karatsuba_low,
    "karatsuba": karatsuba,
}
