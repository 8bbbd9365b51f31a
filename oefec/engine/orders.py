"""A curve's order and its subgroup, found on demand.

The subgroup is the one that the user or a file states, by a prime or by a generator of any order.
Otherwise it is that of the largest prime.
"""

from contextlib import suppress
from itertools import count
from math import gcd
from random import Random

from propcache.api import cached_property

from oefec._base.arguments import brief
from oefec._base.counting import uncounted
from oefec._base.pari import INSTALL, has_pari
from oefec._base.progress import progress
from oefec.engine.dispatch import Dispatcher
from oefec.engine.pari_counting import count_points
from oefec.engine.point_counting import count_trace, small_order
from oefec.engine.supersingular import may_be_supersingular, supersingular_trace
from oefec.formulas.models.weierstrass import Affine
from oefec.integers.factoring import Factors, factor, product
from oefec.integers.primes import is_prime
from oefec.integers.quadratic import Quadratic
from oefec.integers.recoding.ring import FrobeniusRing
from oefec.plans.facts import COUNTABLE_BITS
from oefec.plans.known import Known

FACTORING_SECONDS = 10.0


class Orders:
    """Fulfils `GroupOrders`. Its points are affine."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher, self._facts = dispatcher, dispatcher.facts
        self.given: int | None = None
        self.inherited_parts: list[int] = []  # of the given order, from the curve it was made from
        self.known_subgroup_order: int | None = None
        self.generator: Affine = None  # of the subgroup, once stated or derived

    def times(self, k: int, P: Affine) -> Affine:
        return self.dispatcher.times(k, P)[0]

    @property
    def is_known(self) -> bool:
        return self.given is not None or self._facts.is_countable

    @cached_property
    def order(self) -> int:
        return self.find(float("inf"))

    def find(self, seconds: float) -> int:
        """The order. PARI, if it is needed, has that long."""
        facts = self._facts
        if self.given is not None:
            return self.given
        if facts.is_countable:
            return facts.ring.curve_order(facts.degree)
        with uncounted():
            trace = self._trace_without_pari()
        if trace is not None:
            self.given = facts.field.order() + 1 - trace
            return self.given
        if not has_pari():
            raise ValueError(
                f"oefec counts the points of curves defined over a field of up to "
                f"2^{COUNTABLE_BITS} elements, and this one's is larger; pass order= to "
                f"EllipticCurve, or {INSTALL}"
            )
        p, form = facts.field.characteristic(), facts.field.backends.representation
        equation = [*map(form.flatten, facts.equation.invariants)]
        with progress("Counting points with PARI") as advance:
            [self.given] = count_points(p, form.modulus, [equation], advance, 0, seconds)
        return self.given

    def _trace_without_pari(self) -> int | None:
        """Over the whole field, for a curve whose own field is not below 2^64."""
        facts = self._facts
        if facts.symmetries and not facts.endomorphism_obstacle():
            return facts.endomorphisms[0].pi.trace
        if facts.q == 2**COUNTABLE_BITS:  # too long for the base-phi recoders, but not for a count
            return Quadratic(count_trace(facts), facts.q, 1).power(facts.degree).trace
        return supersingular_trace(self.dispatcher)

    def is_supersingular(self) -> bool:
        """It never waits for PARI."""
        facts, p = self._facts, self._facts.field.characteristic()
        with uncounted():
            if not (is_possible := may_be_supersingular(facts)) or p <= 3:
                return is_possible
            if self.is_known:
                return self.order % p == 1
            return supersingular_trace(self.dispatcher) is not None

    def inherit(self, source: "Orders", degree: int = 1) -> None:
        """From an isogenous curve, over a field that this one's extends by that degree."""
        if not source.is_known or self._facts.is_countable:
            return
        q = source.dispatcher.field.order()
        ring = FrobeniusRing(q, q + 1 - source.order)
        self.given = ring.curve_order(degree)
        self.inherited_parts = [*source.parts(), *[*ring.cyclotomic_norms(degree).values()][1:]]

    def parts(self) -> list[int]:
        """Numbers whose product is the order, split along the subfields and the subgroup."""
        facts, parts = self._facts, self.inherited_parts or [self.order]
        if not self.inherited_parts and facts.degree > 1 and facts.is_countable:
            parts = [*facts.ring.cyclotomic_norms(facts.degree).values()]
        known = self.known_subgroup_order or 1
        return [piece for part in parts for piece in (gcd(part, known), part // gcd(part, known))]

    def twist_parts(self) -> list[int]:
        """The same for the quadratic twist, whose points are those that phi^m + 1 kills."""
        facts = self._facts
        if facts.degree == 1 or not facts.is_countable:
            return [2 * facts.field.order() + 2 - self.order]
        norms = facts.ring.cyclotomic_norms(2 * facts.degree)
        return [norm for d, norm in norms.items() if facts.degree % d]

    @cached_property
    def _factors(self) -> Factors:
        return factor(self.parts(), FACTORING_SECONDS)

    def factors_of(self, n: int) -> dict[int, int]:
        """The primes of a number that divides the order, or is likely to, with their exponents."""
        primes, rest = factor([n], 0)
        if rest > 1:
            is_divisor = self.is_known and self.order % rest == 0
            found = self._factors if is_divisor else factor([rest], FACTORING_SECONDS)
            primes = {r: multiplicity(r, n) for r in primes | found.primes if n % r == 0}
            rest = n // product(primes)
        if rest > 1:
            raise ValueError(
                f"a composite part of the order, of {rest.bit_length()} bits, was not factored in "
                f"{FACTORING_SECONDS:g} s; if you know a large prime factor of the curve's order, "
                "pass it to EllipticCurve as subgroup_order="
            )
        return primes

    def factored_order(self, P: Affine, multiple: int) -> tuple[int, dict[int, int]]:
        """The order of P and its primes, from a number that should kill it."""
        if self.times(multiple, P):
            raise ValueError(f"the order of the point does not divide {brief(multiple)}")
        primes = self.factors_of(multiple)
        n = self._exact_order(P, multiple, primes)
        return n, {r: multiplicity(r, n) for r in primes if n % r == 0}

    def group_factors(self, seconds: float) -> Factors:
        """Of the subgroup's order if that is stated or was found, and else of the curve's."""
        if self.known_subgroup_order is not None:
            return factor([self.known_subgroup_order], seconds)
        factors = factor(self.parts(), seconds)
        if self.generator is None:
            return factors
        with uncounted():
            smooth = product(factors.primes)
            rest = factors.rest if self.times(smooth, self.generator) else 1
            n = self._exact_order(self.times(rest, self.generator), smooth, factors.primes)
        return Factors({r: multiplicity(r, n) for r in factors.primes if n % r == 0}, rest)

    def subgroup_order(self) -> int:
        if self.known_subgroup_order is None and self.generator is not None:
            self.known_subgroup_order = self.order_of(self.generator)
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

    def subgroup_order_if_easy(self) -> int | None:
        """If it can be had without PARI."""
        if self.is_known:
            with suppress(ValueError):
                return self.subgroup_order()
        return None

    def scalar_bits(self) -> int:
        """The length of that order, or else of the field's."""
        return (self.subgroup_order_if_easy() or self._facts.field.order()).bit_length()

    @cached_property
    def subgroup_is_prime(self) -> bool:
        return is_prime(self.subgroup_order())

    @cached_property
    def cofactor_leads_to_subgroup(self) -> bool:
        """If not, or if that would take a count, members are drawn as multiples of a generator."""
        n = self.subgroup_order()
        return self.subgroup_is_prime and self.is_known and self.order % n**2 != 0

    @cached_property
    def known_of_members(self) -> Known:
        """The trace of one lies in E(GF(q)), so it is zero unless the two orders share a factor."""
        facts, n = self._facts, self.subgroup_order()
        is_coprime = not facts.frobenius_obstacle() and gcd(facts.ring.curve_order(1), n) == 1
        return Known(is_coprime or None, True)

    def order_of(self, P: Affine, in_subgroup: bool = False) -> int:
        """The cheap ways come first: a point of small order needs no count and no long search."""
        with uncounted():
            if in_subgroup and self.subgroup_is_prime:
                return self.subgroup_order()
            if in_subgroup:
                return self._order_within(P, factor([self.subgroup_order()], FACTORING_SECONDS))
            needs_count = self.given is None and not self._facts.counts_quickly
            if needs_count and (order := small_order(self._facts, P)):
                return order
            quick = factor(self.parts(), 0)
            is_enough = self.times(product(quick.primes), P) is None
            return self._order_within(P, quick if is_enough else self._factors)

    def _order_within(self, P: Affine, multiple: Factors) -> int:
        primes, rest = multiple
        if rest > 1 and self.times(product(primes), P):
            raise ValueError(
                f"the point's order depends on a composite of {rest.bit_length()} bits that was "
                f"not factored in {FACTORING_SECONDS:g} s; if you know a large prime factor of "
                "the curve's order, pass it to EllipticCurve as subgroup_order="
            )
        return self._exact_order(P, product(primes), primes)

    def _exact_order(self, P: Affine, multiple: int, primes: dict[int, int]) -> int:
        """Takes out of a multiple of the order as many of these primes as P can spare."""
        for prime in primes:
            while multiple % prime == 0 and not self.times(multiple // prime, P):
                multiple //= prime
        return multiple

    def point_of_order(self, prime: int) -> Affine:
        """For a prime factor of the order. It lies in the generator's group if that has one."""
        n, rng, backend = self.known_subgroup_order, Random(0), self.dispatcher.backends.now()
        if self.generator is not None and n is not None and n % prime == 0:
            return self.times(n // prime, self.generator)
        while not (P := self.multiple_of_order(backend.draw(rng), prime)):
            pass
        return P

    def multiple_of_order(self, P: Affine, prime: int) -> Affine:
        """Or infinity. The cofactor alone would kill every point of a group Z/N x Z/N."""
        if self.order == prime:
            return P
        repeats = multiplicity(prime, self.order)
        P = self.times(self.order // int(prime**repeats), P)
        for _ in range(repeats - 1):
            if (multiple := self.times(prime, P)) is None:
                break
            P = multiple
        return P


def multiplicity(prime: int, n: int) -> int:
    return next(i for i in count() if n % prime ** (i + 1))
