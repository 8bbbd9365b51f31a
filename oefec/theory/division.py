"""Division polynomials, by the recurrence of Silverman, "The Arithmetic of Elliptic Curves",
Exercise 3.7. It runs on elements, on polynomials and on power series alike."""

from collections.abc import Callable, Sequence
from typing import Any

from oefec._base.arguments import brief
from oefec.arithmetic.element import AnyField
from oefec.arithmetic.polynomial_roots import to_flint
from oefec.formulas.models.weierstrass import Weierstrass

_MOST_WORDS = 2**18  # of a polynomial, at which one product takes about a second


def two_division(b: Sequence[Any], x: Any) -> Any:
    """The square of psi_2 = 2 y + a1 x + a3, from the four b-invariants."""
    return ((4 * x + b[0]) * x + 2 * b[1]) * x + b[2]


def division(b: Sequence[Any], x: Any, n: int, cut: Callable[[Any], Any] = lambda f: f) -> Any:
    """psi_n for odd n > 0, and psi_n / psi_2 for even n. Each is passed through `cut`."""
    b2, b4, b6, b8 = b
    f = {1: x**0, 2: x**0, 3: (((3 * x + b2) * x + 3 * b4) * x + 3 * b6) * x + b8}
    f[4] = ((((2 * x + b2) * x + 5 * b4) * x + 10 * b6) * x + 10 * b8) * x + b2 * b8 - b4 * b6
    f[4] = f[4] * x + b4 * b8 - b6**2
    fourth, needed, level = two_division(b, x) ** 2, set[int](), {n}
    while level := {k for k in level if k > 4} - needed:
        needed |= level
        level = {i for k in level for i in range((k - 3) // 2, k // 2 + 3)}
    for k in sorted(needed):
        m = k // 2
        if k % 2:
            left, right = f[m + 2] * f[m] ** 3, f[m - 1] * f[m + 1] ** 3
            f[k] = cut(left - fourth * right if m % 2 else fourth * left - right)
        else:
            f[k] = cut(f[m] * (f[m + 2] * f[m - 1] ** 2 - f[m - 2] * f[m + 1] ** 2))
    return f[n]


def as_polynomials(field: AnyField, E: Weierstrass, n: int) -> tuple[list[Any], Any]:
    """The b-invariants and x as FLINT's polynomials, if that of index n is small enough."""
    words = field.degree() * (field.characteristic().bit_length() // 64 + 1)
    if n * n // 2 * words > _MOST_WORDS:
        raise ValueError(
            f"the division polynomial would have {brief(n * n // 2)} coefficients, and over this "
            f"field the limit is {_MOST_WORDS // words:,}; pass x= for its value at one place"
        )
    constants = [to_flint(field, [b]) for b in E.b_invariants()]
    return constants, to_flint(field, [field.zero(), field.one()])
