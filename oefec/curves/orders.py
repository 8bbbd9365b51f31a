"""A curve's order, its factors and its prime subgroup: found on demand, or given and verified."""

from __future__ import annotations

from math import gcd, isqrt
from random import Random
from typing import TYPE_CHECKING

from propcache.api import cached_property

from oefec._arguments import brief
from oefec._primes import TRIAL_LIMIT, Factors, factor, is_prime
from oefec._progress import progress
from oefec.counting import uncounted
from oefec.curves.pari_counting import INSTALL, count_points, has_pari
from oefec.curves.point import Point, make_point
from oefec.fields.text import read_integer
from oefec.formulas.weierstrass import Affine
from oefec.methods.engine import COUNTABLE_BITS

if TYPE_CHECKING:
    from oefec.curves.curve import EllipticCurve

FACTORING_SECONDS = 10.0
_WITNESSES = 2


class Orders:
    def __init__(self, curve: EllipticCurve) -> None:
        self._curve = curve
        self.given: int | None = None
        self.prime: int | None = None
        self.generator: Point | None = None
        # What a file says of its group, where that is not the largest of prime order.
        self.stated_order: int | None = None
        self.stated_generator: Affine = None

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
        """Numbers whose product is the order, split along the subfields and a known factor."""
        engine, parts, rest = self._curve._engine, [], self.order
        if known := self.stated_order or self.prime:
            parts, rest = [known], rest // known
        for degree in range(1, engine.degree if engine.is_countable else 0):
            if engine.degree % degree == 0:
                parts.append(gcd(rest, engine.ring.curve_order(degree)))
                rest //= parts[-1]
        return [*parts, rest]

    @cached_property
    def _factors(self) -> Factors:
        return self.factors(FACTORING_SECONDS)

    def factors(self, seconds: float) -> Factors:
        return factor(self._parts(), seconds)

    def point_of_order(self, prime: int) -> Point:
        """For a prime factor of the order."""
        rng = Random(0)
        while not (P := self._multiple_of_order(self._curve.random_point(rng), prime)):
            pass
        return P

    def subgroup_order(self) -> int:
        if self.prime is None:
            primes, rest = self._factors
            if self.order == 1:
                raise ValueError("the curve has no point but infinity, and so no prime subgroup")
            if max(primes, default=0) < rest // 2:
                raise ValueError(
                    f"a composite part of the order, of {rest.bit_length()} bits, was not factored "
                    f"in {FACTORING_SECONDS:g} s; pass subgroup_order= to EllipticCurve"
                )
            self.prime = max(primes)
        return self.prime

    def order_of(self, P: Point) -> int:
        with uncounted():
            primes, rest = self._factors
            order = self.order // rest
            if not (order * P).is_zero():
                raise ValueError(
                    f"the point's order depends on a composite of {rest.bit_length()} bits that "
                    f"was not factored in {FACTORING_SECONDS:g} s; if you know its largest prime, "
                    "pass subgroup_order= to EllipticCurve"
                )
            for prime in primes:
                while order % prime == 0 and (order // prime * P).is_zero():
                    order //= prime
        return order

    def into_subgroup(self, P: Point) -> Point:
        """A multiple of P of prime order, or zero."""
        return self.mark(self._multiple_of_order(P, self.subgroup_order()))

    def _multiple_of_order(self, P: Point, prime: int) -> Point:
        """The cofactor alone would kill every point of a group Z/N x Z/N."""
        cofactor, repeats = self.order // prime, 0
        while cofactor % prime == 0:
            cofactor, repeats = cofactor // prime, repeats + 1
        P = cofactor * P
        for _ in range(repeats):
            if (multiple := prime * P).is_zero():
                break
            P = multiple
        return P

    def mark(self, P: Point) -> Point:
        """Notes that the prime kills P. Its trace, in E(GF(q)), is then zero unless the prime
        divides the order of that group too."""
        engine = self._curve._engine
        P._prime_order = True
        if not engine.frobenius_obstacle() and engine.ring.curve_order(1) % self.subgroup_order():
            P._trace_zero = True
        return P

    def keep_generator(self, xy: Affine) -> Point:
        """As a new point: a multiple is invisible to the garbage collector, which would then never
        free the cycle between it and the curve."""
        self.generator = self.mark(make_point(self._curve, xy))
        return self.generator

    def verify(self, order: object, subgroup_order: object, generator: object) -> None:
        """Takes in what the user stated of the curve."""
        prime = None if subgroup_order is None else read_integer(subgroup_order, "subgroup_order")
        size = self._curve.base_field().order()
        largest = size + 1 + isqrt(4 * size)
        if prime is not None and (prime > largest or not is_prime(prime)):
            raise ValueError(
                f"subgroup_order must be a prime factor of the order, not {brief(prime)}"
            )
        if order is not None:
            self.verify_order(read_integer(order, "order"), "order is wrong")
        elif prime is not None and not self.is_known and prime > 2 * isqrt(4 * size):
            # Only one multiple fits in Hasse's interval.
            self.verify_order(largest // prime * prime, "subgroup_order does not divide the order")
        if prime is not None:
            self._verify_prime(prime)
        if generator is not None:
            point = self._curve(generator)
            if point.is_zero() or not point._has_prime_order():
                raise ValueError(
                    "the generator does not have the prime order of the subgroup, "
                    f"{brief(self.subgroup_order())}; multiply it by the cofactor"
                )
            self.keep_generator(point._xy)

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

    def _verify_prime(self, prime: int) -> None:
        if self.order % prime:
            raise ValueError(f"subgroup_order does not divide the order, {brief(self.order)}")
        self.prime = prime
        if self.has_larger_prime():
            raise ValueError(
                "subgroup_order must be the largest prime factor of the order, and there is "
                f"one above {brief(prime)}"
            )

    def has_larger_prime(self) -> bool:
        """Than `prime`. A short search: the user may know more than it finds."""
        prime = self.subgroup_order()
        if self.order // prime <= prime:
            return False
        primes, rest = self.factors(FACTORING_SECONDS / 10)
        return max(primes) > prime or (rest > 1 and prime < TRIAL_LIMIT)
