"""Changes of variables between Weierstrass equations, in any characteristic, and twists.

The formulas are those of Silverman, "The Arithmetic of Elliptic Curves", Table 3.1 and Appendix A.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, count
from math import gcd
from random import Random
from typing import Any, NamedTuple

from oefec.arithmetic.element import AnyField, FieldElement
from oefec.arithmetic.polynomial_roots import monic_roots
from oefec.formulas.models.montgomery import montgomery_roots
from oefec.formulas.models.twists import quadratic_twist
from oefec.formulas.models.weierstrass import Weierstrass

_SMALL_COEFFICIENTS = 40  # of a twist, which are tried before random ones


class Change(NamedTuple):
    """The old x is u^2 x + r, and the old y is u^3 y + u^2 s x + t."""

    u: Any
    r: Any
    s: Any
    t: Any

    def applied(self, E: Weierstrass) -> Weierstrass:
        (u, r, s, t), (a1, a2, a3, a4, a6) = self, E.invariants
        shifted = {
            1: a1 + 2 * s,
            2: a2 - s * a1 + 3 * r - s**2,
            3: a3 + r * a1 + 2 * t,
            4: a4 - s * a3 + 2 * r * a2 - (t + r * s) * a1 + 3 * r**2 - 2 * s * t,
            6: a6 + r * a4 + r**2 * a2 + r**3 - t * a3 - t**2 - r * t * a1,
        }
        inverse = u**-1
        return Weierstrass([a * inverse**weight for weight, a in shifted.items()])

    def old(self, x: Any, y: Any) -> tuple[Any, Any]:
        u, r, s, t = self
        return u**2 * x + r, u**2 * (u * y + s * x) + t

    def inverse(self) -> Change:
        (_, r, s, t), v = self, self.u**-1
        return Change(v, -r * v**2, -s * v, (r * s - t) * v**3)

    def then(self, other: Change) -> Change:
        r, t = self.old(other.r, other.t)
        return Change(self.u * other.u, r, self.s + self.u * other.s, t)


def negation(E: Weierstrass) -> Change:
    return Change(-(E.a1**0), 0 * E.a1, -E.a1, -E.a3)


def isomorphisms(E: Weierstrass, F: Weierstrass) -> list[Change]:
    """Each change that takes E to F, in the order of u, r, s and t, and then its negative."""
    if E.j_invariant() != F.j_invariant():
        return []
    scales = (E.discriminant() / F.discriminant()).nth_root(12, all=True)
    changes = (Change(u, *shifts) for u in scales for shifts in _shifts(E, F, u))
    found = [change for change in changes if change.applied(E).invariants == F.invariants]
    numbers = {change: [c.to_integer() for c in change] for change in found}
    return sorted(found, key=lambda c: (min(numbers[c], numbers[c.then(negation(F))]), numbers[c]))


def _shifts(E: Weierstrass, F: Weierstrass, u: FieldElement) -> Iterator[tuple[Any, Any, Any]]:
    """Candidates for r, s and t, which fit three of the five equations."""
    p, a1, a3 = u.parent().characteristic(), E.a1, E.a3
    d1, d2, d3, d4 = (u**i * F.invariants[i - 1] - E.invariants[i - 1] for i in (1, 2, 3, 4))
    if p > 2:
        s, (c0, c1, c2) = d1 / 2, E.cubic()
        cubic = [c0 - u**6 * F.cubic()[0], c1, c2]
        for r in [(d2 + s * a1 + s**2) / 3] if p > 3 else monic_roots(cubic):
            yield r, s, (d3 - r * a1) / 2
    elif a1:
        r = d3 / a1
        for s in monic_roots([d2 + r, a1]):
            yield r, s, (d4 + s * a3 + r**2) / a1 + r * s
    else:
        for s in monic_roots([d4 + d2**2, a3, a1, a1]):
            r = s**2 + d2
            for t in monic_roots([u**6 * F.a6 + E.right_side(r), a3]):
                yield r, s, t


def with_j_invariant(j: FieldElement) -> list[Any]:
    """The coefficients that SageMath chooses."""
    p = j.parent().characteristic()
    if p == 2:
        return [1, 0, 0, 0, 1 / j] if j else [0, 0, 1, 0, 0]
    if not (k := j - 1728):
        return [1, 0]
    if p == 3:
        return [0, j, 0, 0, -(j**2)]
    return [-3 * j * k, -2 * j * k**2] if j else [0, 1]


def twists(field: AnyField, E: Weierstrass) -> list[Weierstrass]:
    """E, and then one equation of each other class that has its j-invariant. Their number is known
    (Silverman, X.5.4); for p = 2 and 3 it counts classes in a group of order 24 or 12."""
    p, j = field.characteristic(), E.j_invariant()
    if j and (p <= 3 or j != 1728):
        return [E, quadratic_twist(field, E)]
    free: tuple[int, ...]
    if p <= 3:
        wanted = {2: (7, 3), 3: (6, 4)}[p][field.degree() % 2]
        free = (2, 3, 4) if p == 2 else (3, 4)
    else:
        wanted, free = gcd(4 if j else 6, field.order() - 1), (3,) if j else (4,)
    rng, found = Random(0), [E]
    small = map(field, range(1, _SMALL_COEFFICIENTS if p > 3 else 1))
    coefficients = chain(small, (field.random_element(rng) for _ in count()))
    while len(found) < wanted:
        F = Weierstrass([next(coefficients) if i in free else field.zero() for i in range(5)])
        if F.discriminant() and not any(isomorphisms(F, other) for other in found):
            found.append(F)
    return found


def short_model(E: Weierstrass, complete_cube: bool) -> list[Any]:
    """SageMath's coefficients, which have no denominators."""
    p, (b2, b4, b6, _) = E.a1.parent().characteristic(), E.b_invariants()
    if p == 2 or (p == 3 and complete_cube and b2):
        advice = "; pass complete_cube=False to keep the term in x^2" * (p == 3)
        raise ValueError(f"the curve has no short model in characteristic {p}{advice}")
    if E.is_short or not (complete_cube or E.a1 or E.a3):
        return [*E.invariants]
    if complete_cube and b2:
        c4, c6 = E.c_invariants()
        return [-27 * c4, -54 * c6]
    return [0, b2, 0, 8 * b4, 16 * b6]


def to_montgomery(E: Weierstrass) -> Change:
    """Onto y^2 = x^3 + A x^2 + x: the identity if that is the form, or else with the least A."""
    one, changes = E.a1**0, []
    for r, derivative in montgomery_roots(E) if one.parent().characteristic() > 2 else ():
        scales = derivative.nth_root(4, all=True)
        changes += [Change(u, r, -E.a1 / 2, -E.cross_terms(r) / 2) for u in scales]
    if not changes:
        raise ValueError(
            "the curve has no model y^2 = x^3 + A x^2 + x; montgomery_form() also allows a factor "
            "B on the left"
        )
    return min(changes, key=lambda c: (c != (1, 0, 0, 0), c.applied(E).a2.to_integer()))
