"""The quadratic twist of an equation."""

from oefec.arithmetic.element import AnyField
from oefec.arithmetic.polynomial_roots import monic_roots
from oefec.arithmetic.special_elements import twisting_element
from oefec.formulas.models.weierstrass import Weierstrass


def quadratic_twist(field: AnyField, E: Weierstrass) -> Weierstrass:
    """If p^m = 3 mod 4, the twist of y^2 = x^3 + ax by a non-square is isomorphic to it, because -1
    is the square of an automorphism. Its other quadratic twist is y^2 = x^3 - ax. In
    characteristic 2, a curve that is its own twist has no other."""
    p = field.characteristic()
    if field.order() % 4 == 3 and not E.c_invariants()[1]:  # j = 1728
        _, c1, c2 = cubic = E.cubic()
        if p > 3 or monic_roots(cubic):  # x can then be shifted to clear the constant term
            zero = field.zero()
            return Weierstrass([zero, zero, zero, c2**2 / 3 - c1 if p > 3 else -c1, zero])
    return E.twisted(twisting_element(field), p)
