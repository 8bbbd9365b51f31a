"""The group of a curve as Z/n1 x Z/n2, where n2 divides n1 and q - 1, one prime at a time.

Random points are drawn until Weil's pairing proves that two of them generate: Miller, "The Weil
pairing, and its efficient calculation", section 6. The seed is fixed, so the answer is too.
"""

from collections.abc import Iterator
from math import gcd, lcm, prod
from random import Random
from typing import Any, NamedTuple

from oefec._base.counting import uncounted
from oefec.arithmetic.polynomial_roots import from_flint, roots, to_flint
from oefec.engine import sampling
from oefec.engine.engine import Engine
from oefec.engine.orders import multiplicity
from oefec.fields.factory import GF
from oefec.formulas.models.solving import ordinates
from oefec.theory.isogenies import Multiplication, functions_of
from oefec.theory.logarithms import NoLogarithmError, coordinates, logarithm
from oefec.theory.pairings import weil

_MOST_BY_POLYNOMIAL = 16  # above that, a count of the points is quicker than the roots


class Basis(NamedTuple):
    """Independent points of these orders, of which the second divides the first."""

    A: Any
    B: Any
    n1: int
    n2: int

    def points(self, start: Any) -> Iterator[Any]:
        """The start plus each point of the group."""
        for _ in range(self.n2):
            for _ in range(self.n1):
                yield start
                start += self.A
            start += self.B

    def killed_by(self, n: int) -> "Basis":
        n1, n2 = gcd(n, self.n1), gcd(n, self.n2)
        return Basis(self.n1 // n1 * self.A, self.n2 // n2 * self.B, n1, n2)


def _sylow_generators(engine: Engine, r: int) -> Basis:
    """Of the points whose order is a power of r. B is right up to a multiple of A."""
    order, rng, zero = engine.orders.order, Random(0), engine.as_point(0)
    size, A, a = r ** multiplicity(r, order), zero, 1
    while True:
        B = order // size * sampling.random_point(engine, rng)
        b, multiple = 1, B
        while multiple:
            b, multiple = b * r, r * multiple
        if b > a:
            A, a, B = B, b, A
        if a == size:
            return Basis(A, zero, a, 1)
        rest = size // a
        may_generate = rest <= a and engine.field.order() % rest == 1
        if may_generate and weil(engine.equation, A.affine, B.affine, a) ** (rest // r) != 1:
            return Basis(A, B, a, rest)


def cyclic_orders(engine: Engine, n: int) -> tuple[int, int]:
    """n1 and n2 for the points that n kills. Of the curve's order, only what it shares with q - 1
    is factored."""
    order = engine.orders.order
    with uncounted():
        shared = engine.orders.factors_of(gcd(n, order, engine.field.order() - 1))
        n2 = prod(_sylow_generators(engine, r).n2 for r in shared if order % r**2 == 0)
    return gcd(n, order // n2), gcd(n, n2)


def sylow_basis(engine: Engine, n: int) -> Basis:
    """Of the points whose order has only primes of n."""
    total = Basis(zero := engine.as_point(0), zero, 1, 1)
    with uncounted():
        for r in engine.orders.factors_of(gcd(n, engine.orders.order)):
            A, B, a, b = _sylow_generators(engine, r)
            B -= logarithm(b * B, b * A, a) * A
            total = Basis(total.A + A, total.B + B, total.n1 * a, total.n2 * b)
    return total


def embedding_degree(engine: Engine, n: int) -> int:
    """The order of the field's size modulo n."""
    q, degree = engine.field.order(), 1
    if n % engine.field.characteristic() == 0:
        raise ValueError("there is no embedding degree, because the characteristic divides n")
    for r, e in engine.orders.factors_of(n).items():
        try:
            degree = lcm(degree, GF(r)(q % r).multiplicative_order())
        except ValueError:
            raise ValueError(
                f"the embedding degree divides r - 1 for a prime r of {r.bit_length():,} bits, and "
                "that was too hard to factor; oefec.audit(E) shows whether it is small"
            ) from None
        while pow(q, degree, r**e) != 1:
            degree *= r
    return degree


def divided(P: Any, m: int) -> tuple[int, Iterator[Any]]:
    """The number of Q with m Q = P, for m > 0, and those Q."""
    with uncounted():
        if not P.engine.orders.is_known and m <= _MOST_BY_POLYNOMIAL:
            found = [*_divided_by_roots(P, m)]
            return len(found), iter(found)
        if (first := _first_quotient(P, m)) is None:
            return 0, iter(())
    Q, torsion = first
    return torsion.n1 * torsion.n2, torsion.points(Q)


def _divided_by_roots(P: Any, m: int) -> Iterator[Any]:
    """Without the curve's order."""
    engine: Engine = P.engine
    field, E = engine.field, engine.equation
    X, _ = functions_of(field, E, [Multiplication(field, E, m)])
    if not P:
        yield P
    polynomial = X.a - X.d * to_flint(field, P.affine[:1]) if P else X.d
    for x, _ in roots(from_flint(field, polynomial)):
        yield from (Q for y in ordinates(E, x) if m * (Q := engine.point((x, y))) == P)


def _first_quotient(P: Any, m: int) -> tuple[Any, Basis] | None:
    """One Q with m Q = P, and the points that m kills. None if there is no such Q."""
    engine: Engine = P.engine
    A, B, n1, n2 = basis = sylow_basis(engine, m)
    rest = engine.orders.order // (n1 * n2)
    part = rest * pow(rest, -1, n1) * P  # m permutes the points whose order divides the rest
    Q, g1, g2 = pow(m, -1, rest) * (P - part), gcd(m, n1), gcd(m, n2)
    try:
        u, v = coordinates(part, g1 * A, g2 * B)
    except NoLogarithmError:
        return None
    Q += u * pow(m // g1, -1, n1 // g1) * A + v * pow(m // g2, -1, n2 // g2) * B
    return Q, basis.killed_by(m)
