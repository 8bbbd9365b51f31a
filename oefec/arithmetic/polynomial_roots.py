"""The roots of a polynomial over a field, by FLINT."""

from collections.abc import Sequence

from oefec.arithmetic.element import FieldElement


def monic_roots(coefficients: Sequence[FieldElement]) -> list[FieldElement]:
    """Those of x^n + ... + c1 x + c0 from [c0, c1, ...], in the order of `to_integer()`."""
    import flint

    field = coefficients[0].parent()
    modulus = flint.fmpz_mod_poly_ctx(field.characteristic())(field.modulus())
    context = flint.fq_default_ctx(modulus=modulus, check_prime=False, check_modulus=False)
    polynomial = flint.fq_default_poly_ctx(context)([*(context(c.list()) for c in coefficients), 1])
    roots = [field(root.to_list()) for root, _ in polynomial.roots()]
    return sorted(roots, key=lambda root: root.to_integer())
