"""The roots and factors of a polynomial over a field, by FLINT.

Its coefficients are listed constant first. FLINT holds the GIL, so a long call runs in another
process, to which the polynomial goes as plain integers.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from oefec._base.processes import run_apart
from oefec._base.progress import progress
from oefec.arithmetic.coefficients import Coefficients
from oefec.arithmetic.element import AnyField, FieldElement

# Work is the polynomial's size in words times the squarings of a power, some microseconds each.
_QUICK_WORK, _MAX_WORK = 2**18, 2**31

_Answer = TypeVar("_Answer")


@lru_cache(maxsize=64)
def _flint_ring(p: int, modulus: Coefficients) -> Any:
    import flint

    polynomial = flint.fmpz_mod_poly_ctx(p)([*modulus])
    field = flint.fq_default_ctx(modulus=polynomial, check_prime=False, check_modulus=False)
    return flint.fq_default_poly_ctx(field)


def flint_polynomial(p: int, modulus: Coefficients, flat: Sequence[Coefficients]) -> Any:
    """From coefficients in the flat form."""
    ring = _flint_ring(p, modulus)
    field = ring.base_field()
    return ring([field([*c] if len(c) > 1 else c[0]) for c in flat])


def to_flint(field: AnyField, coefficients: Sequence[FieldElement]) -> Any:
    form = field.backends.representation
    flat = [*map(form.flatten, coefficients)]
    return flint_polynomial(field.characteristic(), form.modulus, flat)


def flint_polynomials(field: AnyField) -> Callable[[Sequence[FieldElement]], Any]:
    """What makes one of FLINT's from its coefficients."""
    return lambda coefficients: to_flint(field, coefficients)


def _plain(element: Any) -> Coefficients:
    return tuple(map(int, element.to_list()))


def from_flint(field: AnyField, polynomial: Any) -> tuple[FieldElement, ...]:
    return tuple(field.backends.representation.unflatten(_plain(c)) for c in polynomial.coeffs())


def _plain_roots(*polynomial: Any) -> list[tuple[Coefficients, int]]:
    return [(_plain(root), times) for root, times in flint_polynomial(*polynomial).roots()]


def _plain_factors(*polynomial: Any) -> list[tuple[list[Coefficients], int]]:
    _, factors = flint_polynomial(*polynomial).factor()
    return [([*map(_plain, factor.coeffs())], times) for factor, times in factors]


def _ask(
    question: Callable[..., _Answer], coefficients: Sequence[FieldElement], compositions: int
) -> _Answer:
    field = coefficients[0].parent()
    p, form = field.characteristic(), field.backends.representation
    words = len(coefficients) * field.degree() * (p.bit_length() // 64 + 1)
    work = words * (field.order().bit_length() + compositions)
    if work > _MAX_WORK:
        raise ValueError(
            f"factoring a polynomial of degree {len(coefficients) - 1:,} over a field of "
            f"{field.order().bit_length():,} bits would take hours; split it by a gcd first"
        )
    polynomial = p, form.modulus, [*map(form.flatten, coefficients)]
    if work <= _QUICK_WORK:
        return question(*polynomial)
    with progress("Factoring a polynomial") as advance:
        return run_apart(question, *polynomial, tick=advance)


def roots(coefficients: Sequence[FieldElement]) -> list[tuple[FieldElement, int]]:
    """With their multiplicities, in the order of `to_integer()`."""
    element = coefficients[0].parent().backends.representation.unflatten
    return sorted((element(root), times) for root, times in _ask(_plain_roots, coefficients, 0))


def monic_roots(coefficients: Sequence[FieldElement]) -> list[FieldElement]:
    """Those of x^n + ... + c1 x + c0 from [c0, c1, ...], in the order of `to_integer()`."""
    return [root for root, _ in roots([*coefficients, coefficients[0].parent().one()])]


def factors(coefficients: Sequence[FieldElement]) -> list[tuple[list[FieldElement], int]]:
    """The monic irreducible ones, with their multiplicities."""
    element = coefficients[0].parent().backends.representation.unflatten
    found = _ask(_plain_factors, coefficients, len(coefficients))
    return [([*map(element, factor)], times) for factor, times in found]
