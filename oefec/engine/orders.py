"""A curve's order and its subgroup: found on demand, or stated and verified.

The subgroup is the one that the user or a file states, by a prime or by a generator of any order.
Otherwise it is that of the largest prime.
"""

from __future__ import annotations

from itertools import count
from math import gcd, isqrt, prod
from random import Random
from typing import TYPE_CHECKING

from propcache.api import cached_property

from oefec._base.arguments import brief
from oefec._base.counting import uncounted
from oefec._base.progress import progress
from oefec.curves.point import Point, make_point
from oefec.engine.pari_counting import INSTALL, count_points, has_pari
from oefec.engine.point_counting import small_order
from oefec.formulas.models.weierstrass import Affine
from oefec.integers.factoring import Factors, factor
from oefec.integers.primes import is_prime
from oefec.integers.text import read_integer
from oefec.plans.facts import COUNTABLE_BITS

if TYPE_CHECKING:
    from oefec.curves.curve import EllipticCurve

FACTORING_SECONDS = 10.0
_WITNESSES = 2


class Orders:
    def __init__(self, curve: EllipticCurve) -> None:
        self._curve = curve
        self.given: int | None = None
        self.inherited_parts: list[int] = []  # of the given order, from the curve it was made from
        self.known_subgroup_order: int | None = None
        self.generator: Point | None = None

    @property
    def is_known(self) -> bool:
        return self.given is not None or self._curve._engine.is_countable

    @cached_property
    def order(self) -> int:
        return self.find(float("inf"))

    def find(self, seconds: float) -> int:
        """The order. PARI, if it is needed, has that long."""
        engine, field = self._curve._engine, self._curve.base_field()
        if self.given is not None:
            return self.given
        if engine.is_countable:
            return engine.ring.curve_order(engine.degree)
        if not has_pari():
            raise ValueError(
                f"oefec counts the points of curves defined over a field below 2^{COUNTABLE_BITS}, "
                f"and this one's is not; pass order= to EllipticCurve, or {INSTALL}"
            )
        equation = [a.list() for a in self._curve.a_invariants()]
        with progress("Counting points with PARI") as advance:
            [self.given] = count_points(field._p, field._modulus, [equation], advance, 0, seconds)
        return self.given

    def _parts(self) -> list[int]:
        """Numbers whose product is the order, split along the subfields and the subgroup."""
        engine, parts = self._curve._engine, self.inherited_parts or [self.order]
        if not self.inherited_parts and engine.degree > 1 and engine.is_countable:
            parts = [*engine.ring.cyclotomic_norms(engine.degree).values()]
        known = self.known_subgroup_order or 1
        return [piece for part in parts for piece in (gcd(part, known), part // gcd(part, known))]

    def twist_parts(self) -> list[int]:
        """The same for the quadratic twist, whose points are those that phi^m + 1 kills."""
        engine = self._curve._engine
        if engine.degree == 1 or not engine.is_countable:
            return [2 * engine.field.order() + 2 - self.order]
        norms = engine.ring.cyclotomic_norms(2 * engine.degree)
        return [norm for d, norm in norms.items() if engine.degree % d]

    @cached_property
    def _factors(self) -> Factors:
        return factor(self._parts(), FACTORING_SECONDS)

    def group_factors(self, seconds: float) -> Factors:
        """Of the subgroup's order if that is stated or was found, and else of the curve's."""
        if self.known_subgroup_order is not None:
            return factor([self.known_subgroup_order], seconds)
        factors = factor(self._parts(), seconds)
        if self.generator is None:
            return factors
        with uncounted():
            rest = factors.rest if _product(factors.primes) * self.generator else 1
            n = self._exact_order(rest * self.generator, _product(factors.primes), factors.primes)
        return Factors({r: _multiplicity(r, n) for r in factors.primes if n % r == 0}, rest)

    def subgroup_order(self) -> int:
        if self.known_subgroup_order is None and self.generator is not None:
            self.known_subgroup_order = self.order_of(self.generator)
            self.mark(self.generator)
        if self.known_subgroup_order is None:
            if self.order == 1:
                raise ValueError("the curve has no point but infinity, and so no prime subgroup")
            if self._factors.largest_prime is None:
                raise ValueError(
                    f"a composite part of the order, of {self._factors.rest.bit_length()} bits, "
                    f"was not factored in {FACTORING_SECONDS:g} s; pass subgroup_order= to "
                    "EllipticCurve"
                )
            self.known_subgroup_order = self._factors.largest_prime
        return self.known_subgroup_order

    @cached_property
    def subgroup_is_prime(self) -> bool:
        return is_prime(self.subgroup_order())

    @cached_property
    def cofactor_leads_to_subgroup(self) -> bool:
        """If not, or if that would take a count, members are drawn as multiples of a generator."""
        n = self.subgroup_order()
        return self.subgroup_is_prime and self.is_known and self.order % n**2 != 0

    def order_of(self, P: Point) -> int:
        """The cheap ways come first: a point of small order needs no count and no long search."""
        engine, n = self._curve._engine, self.known_subgroup_order
        with uncounted():
            if n is not None and P._has_prime_order():
                if self.subgroup_is_prime:
                    return n
                return self._order_within(P, factor([n], FACTORING_SECONDS))
            needs_count = self.given is None and not engine.counts_quickly
            if needs_count and (order := small_order(engine, P._xy)):
                return order
            quick = factor(self._parts(), 0)
            return self._order_within(P, self._factors if _product(quick.primes) * P else quick)

    def _order_within(self, P: Point, multiple: Factors) -> int:
        primes, rest = multiple
        if rest > 1 and _product(primes) * P:
            raise ValueError(
                f"the point's order depends on a composite of {rest.bit_length()} bits that was "
                f"not factored in {FACTORING_SECONDS:g} s; if you know a large prime factor of "
                "the curve's order, pass it to EllipticCurve as subgroup_order="
            )
        return self._exact_order(P, _product(primes), primes)

    def _exact_order(self, P: Point, multiple: int, primes: dict[int, int]) -> int:
        """Takes out of a multiple of the order as many of these primes as P can spare."""
        for prime in primes:
            while multiple % prime == 0 and not multiple // prime * P:
                multiple //= prime
        return multiple

    def point_of_order(self, prime: int) -> Point:
        """For a prime factor of the order. It lies in the generator's group if that has one."""
        n, rng = self.known_subgroup_order, Random(0)
        if self.generator is not None and n is not None and n % prime == 0:
            return self.generator.multiply(n // prime)
        while not (P := self._multiple_of_order(self._curve.random_point(rng), prime)):
            pass
        return P

    def into_subgroup(self, P: Point) -> Point:
        """A multiple of P whose order is the subgroup's prime, or zero."""
        return self.mark(self._multiple_of_order(P, self.subgroup_order()))

    def _multiple_of_order(self, P: Point, prime: int) -> Point:
        """The cofactor alone would kill every point of a group Z/N x Z/N."""
        repeats = _multiplicity(prime, self.order)
        P = self.order // int(prime**repeats) * P
        for _ in range(repeats - 1):
            if (multiple := prime * P).is_zero():
                break
            P = multiple
        return P

    def mark(self, P: Point) -> Point:
        """Notes that the subgroup's order kills P. Its trace, in E(GF(q)), is then zero unless the
        two orders share a factor."""
        engine, n = self._curve._engine, self.subgroup_order()
        P._prime_order = True
        if not engine.frobenius_obstacle() and gcd(engine.ring.curve_order(1), n) == 1:
            P._trace_zero = True
        return P

    def keep_generator(self, xy: Affine) -> Point:
        """Its order is the subgroup's, if that is known."""
        G = make_point(self._curve, xy)
        self.generator = G if self.known_subgroup_order is None else self.mark(G)
        return G

    def verify(self, order: object, subgroup_order: object, generator: object) -> None:
        """Takes in what the user stated of the curve."""
        n = None if subgroup_order is None else read_integer(subgroup_order, "subgroup_order")
        G = None if generator is None else self._curve(generator)
        if G is not None and G.is_zero():
            raise ValueError("the generator must not be the point at infinity")
        if order is not None:
            self.verify_order(read_integer(order, "order"), "order is wrong")
        if n is not None:
            self._verify_subgroup_order(n, G)
            self.known_subgroup_order = n
        if G is not None:
            self.keep_generator(G._xy)

    def verify_order(self, order: int, complaint: str) -> None:
        curve = self._curve
        if curve._engine.is_countable:
            if order != self.order:
                raise ValueError(f"{complaint}: the curve has {brief(self.order)} points")
            return
        size = curve.base_field().order()
        if (size + 1 - order) ** 2 > 4 * size:
            raise ValueError(f"{complaint}: {brief(order)} lies outside Hasse's interval")
        # A wrong order passes only if each point tried has an order below 4 sqrt(size). On one of
        # the two curves that is vanishingly rare (Mestre).
        rng = Random(0)
        for E, claimed in (curve, order), (curve.quadratic_twist(), 2 * size + 2 - order):
            if not all((claimed * E.random_point(rng)).is_zero() for _ in range(_WITNESSES)):
                raise ValueError(f"{complaint}: the curve does not have {brief(order)} points")
        self.given = order

    def _verify_subgroup_order(self, n: int, G: Point | None) -> None:
        size = self._curve.base_field().order()
        largest, complaint = size + 1 + isqrt(4 * size), "subgroup_order does not divide the order"
        if not 1 < n <= largest:
            raise ValueError(f"subgroup_order must be a factor of the order, not {brief(n)}")
        if G is None and not is_prime(n):
            raise ValueError(
                f"subgroup_order must be a prime, and {brief(n)} is not; for a group of composite "
                "order give its generator= too"
            )
        if not self.is_known and n > 2 * isqrt(4 * size):  # one multiple fits in Hasse's interval
            self.verify_order(largest // n * n, complaint)
        if (G is None or self.is_known) and self.order % n:
            raise ValueError(f"{complaint}, {brief(self.order)}")
        if G is not None:
            primes, rest = factor([n], FACTORING_SECONDS / 10)
            if n * G or not all(n // part * G for part in {*primes, rest} - {1}):
                raise ValueError(
                    f"the generator does not have the stated order, {brief(n)}; leave "
                    "subgroup_order= out, and the subgroup is the generator's"
                )


def _product(primes: dict[int, int]) -> int:
    return prod(prime**exponent for prime, exponent in primes.items())


def _multiplicity(prime: int, n: int) -> int:
    return next(i for i in count() if n % prime ** (i + 1))
