"""The least field that a subgroup lives in, on its own curve or on any twist of it."""

from math import gcd, lcm
from typing import NamedTuple, cast

from oefec.arithmetic.element import FieldElement
from oefec.curves.curve import EllipticCurve
from oefec.curves.point import Point
from oefec.explore.attacks import index_calculus_bits, rho_bits


class Home(NamedTuple):
    """Some curve over GF(p^degree) has the subgroup among its rational points. It is a twist of a
    curve over GF(p^j_degree), whose Frobenius map acts on the subgroup."""

    degree: int
    j_degree: int
    automorphisms: int

    @property
    def class_size(self) -> int:
        """How many points rho can take as one."""
        return self.automorphisms * self.degree // self.j_degree

    def dimension(self, subfield_degree: int) -> int:
        """Of a variety over that subfield which holds the subgroup. If the curve itself descends
        there, the subgroup has trace zero, and that takes one dimension away."""
        n = self.degree // subfield_degree
        descends = subfield_degree % self.j_degree == 0 and gcd(n, self.automorphisms) == 1
        return n - descends

    def index_calculus(self, p: int) -> tuple[float, float, int, int] | None:
        """Over the subfield that suits Gaudry and Diem's method best: the bits of the work and of
        the number of systems, the dimension, and that subfield's degree. None in a prime field."""
        estimates = []
        for d in (d for d in range(1, self.degree) if self.degree % d == 0):
            systems, work = index_calculus_bits(p, d, n := self.dimension(d))
            estimates.append((work, systems, n, d))
        return min(estimates, default=None)

    def security(self, p: int, prime: int) -> float:
        """log2 of the work of rho in a subgroup of that order, or of index calculus if less."""
        rho, descent = rho_bits(prime, self.class_size), self.index_calculus(p)
        return rho if descent is None else min(rho, descent[0])


def home_of(curve: EllipticCurve, G: Point | None) -> Home:
    """For the subgroup that G generates, or with None for any subgroup of prime order."""
    field, j = curve.base_field(), curve.j_invariant()
    p, degree, j_degree = field.characteristic(), field.degree(), _degree(j)
    if p <= 3 and not j:  # supersingular, with more twists than are told apart here
        j_degree = curve.engine.facts.subfield_degree
    if G is not None:
        degree = lcm(j_degree, _degree(_weber(curve, G.weierstrass().x())))
    elif curve.engine.facts.degree % 2 == 0:
        degree //= 2
    automorphisms = 6 if not j else 4 if j == field(1728 % p) else 2
    is_rational = p > 3 and p**degree % automorphisms == 1
    return Home(degree, j_degree, automorphisms if is_rational else 2)


def _degree(a: FieldElement) -> int:
    m = a.parent().degree()
    return next(d for d in range(1, m + 1) if m % d == 0 and a.frobenius(d) == a)


def _weber(curve: EllipticCurve, x: FieldElement) -> FieldElement:
    """Weber's function of a point: no isomorphism changes it, so with j it generates the least
    field over which a twist has the point."""
    p, equation = curve.base_field().characteristic(), curve.engine.facts.equation
    b2, b4, _, _ = equation.b_invariants()
    if p <= 3 and not b2:
        return x
    if p == 2:
        weber = (x + equation.a3 / equation.a1) / b2
    elif p == 3:
        weber = (x + b4 / b2) / b2
    else:
        (c4, c6), X = equation.c_invariants(), 12 * x + b2
        weber = X**3 / c6 if not c4 else X**2 / c4 if not c6 else X * c4 / c6
    return cast(FieldElement, weber)
