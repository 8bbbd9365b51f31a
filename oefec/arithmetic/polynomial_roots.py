"""The roots of a polynomial over a field, by FLINT."""

from collections.abc import Callable, Sequence
from typing import Any

from oefec.arithmetic.element import AnyField, FieldElement


def monic_roots(coefficients: Sequence[FieldElement]) -> list[FieldElement]:
    """Those of x^n + ... + c1 x + c0 from [c0, c1, ...], in the order of `to_integer()`."""
    field = coefficients[0].parent()
    polynomial = flint_polynomials(field)([*coefficients, field.one()])
    roots = [field(root.to_list()) for root, _ in polynomial.roots()]
    return sorted(roots, key=lambda root: root.to_integer())


def flint_polynomials(field: AnyField) -> Callable[[Sequence[FieldElement]], Any]:
    """What makes one of FLINT's from its coefficients, constant first."""
    import flint

    modulus = flint.fmpz_mod_poly_ctx(field.characteristic())(field.modulus())
    context = flint.fq_default_ctx(modulus=modulus, check_prime=False, check_modulus=False)
    ring = flint.fq_default_poly_ctx(context)
    return lambda coefficients: ring([context(c.list()) for c in coefficients])
