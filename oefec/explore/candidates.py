"""The curves that `find_curves` tries, numbered, and the test of a range of them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from math import gcd, prod
from random import Random
from typing import NamedTuple

from propcache.api import cached_property

from oefec._core._native import passes_base_2
from oefec._primes import is_prime
from oefec._progress import progress
from oefec.counting import uncounted
from oefec.curves.curve import EllipticCurve, trusted_curve
from oefec.curves.hashing import hash_below
from oefec.curves.pari_counting import count_points
from oefec.curves.point_counting import only_trace, trace_over
from oefec.curves.solving import Subfield
from oefec.fields.element import FieldElement
from oefec.fields.factory import trusted_field
from oefec.fields.field import Field
from oefec.formulas.weierstrass import Weierstrass
from oefec.methods.engine import COUNTABLE_BITS
from oefec.recoding.ring import FrobeniusRing

_SIEVED_PRIMES = 60


class Hit(NamedTuple):
    number: int  # of the candidate
    prime: int
    cofactor: int


@dataclass(frozen=True)
class Candidates:
    """Over the subfield GF(q), q = p^degree: y^2 = x^3 + ax + b above characteristic 3, and both
    twists of y^2 + xy = x^3 + b or y^2 = x^3 + x^2 + b below. b takes each value once, along an
    arithmetic progression of its `to_integer()` that the seed chooses."""

    p: int
    modulus: tuple[int, ...]
    degree: int
    a: int
    cofactor: int  # that is wanted, if the subfield is the whole field
    seed: int

    @property
    def extension(self) -> int:
        return (len(self.modulus) - 1) // self.degree

    @property
    def needs_pari(self) -> bool:
        return int(self.p**self.degree).bit_length() > COUNTABLE_BITS

    @property
    def total(self) -> int:
        return int(self.p**self.degree) * (1 if self.p > 3 else 2)

    def curve(self, field: Field, hit: Hit) -> EllipticCurve:
        workshop = _workshop(self)
        with uncounted():
            invariants = [workshop.embed(a) for a in workshop.invariants(hit.number)]
        return trusted_curve(field, invariants, hit.prime * hit.cofactor, hit.prime, None)

    def search(self, start: int, stop: int) -> tuple[int, Hit | None]:
        """Goes as far as the first hit. Returns the number after the last one tried, and it."""
        workshop = _workshop(self)
        with uncounted():
            tester = workshop.by_pari if self.needs_pari else workshop.by_trace
            hit = tester(range(start, stop))
        return (hit.number + 1 if hit else stop), hit


class _Workshop:
    """Works in GF(q) as a field of its own, which is far quicker than inside the large one."""

    def __init__(self, candidates: Candidates) -> None:
        self._of, p, seed = candidates, candidates.p, candidates.seed
        field = trusted_field(p, candidates.modulus, "native")
        self._image, modulus = _subfield_generator(field, candidates.degree)
        self._small = small = trusted_field(p, modulus, "native")
        self._q = q = small.order()
        steps = (hash_below(f"step:{seed}:{i}", q) for i in count())
        self._start, self._step = hash_below(f"start:{seed}", q), next(n for n in steps if n % p)
        self._constants = small(0), small(1), small(candidates.a)
        self._split_for = lru_cache(maxsize=2**14)(self._split)

    def embed(self, a: FieldElement) -> FieldElement:
        *lower, top = a.list()
        total = self._image.parent()(top)
        for coefficient in reversed(lower):
            total = total * self._image + coefficient
        return total

    def invariants(self, number: int) -> tuple[FieldElement, ...]:
        index, twisted = (number, 0) if self._of.p > 3 else divmod(number, 2)
        b = self._small.from_integer((self._start + index * self._step) % self._q)
        zero, one, a = self._constants
        if self._of.p == 2:
            return one, self._twister if twisted else zero, zero, zero, b
        if self._of.p == 3:
            return zero, self._twister if twisted else one, zero, zero, b
        return zero, zero, zero, a, b

    @cached_property
    def _twister(self) -> FieldElement:
        return self._small._twisting_element()

    @cached_property
    def _discriminant_term(self) -> FieldElement:
        return self._small(4 * self._of.a**3) / 27

    def _is_eligible(self, invariants: tuple[FieldElement, ...]) -> bool:
        """Not singular, and not defined over a smaller field."""
        b = invariants[-1]
        if not (b if self._of.p <= 3 else b * b + self._discriminant_term):
            return False
        degrees = self._smaller_degrees
        return not (degrees and any(all(c.frobenius(d) == c for c in invariants) for d in degrees))

    @cached_property
    def _smaller_degrees(self) -> list[int]:
        return [d for d in range(1, self._of.degree) if self._of.degree % d == 0]

    def by_trace(self, numbers: range) -> Hit | None:
        rng, whole = Random(0), Subfield(self._small, self._of.degree)
        for number in numbers:
            if self._is_eligible(invariants := self.invariants(number)):
                t = only_trace(whole, invariants, rng)
                t = trace_over(whole, Weierstrass(invariants)) if t is None else t
                if split := self._split_for(t):
                    return Hit(number, *split)
        return None

    def _split(self, t: int) -> tuple[int, int] | None:
        """The prime and the cofactor, if the order for this trace is as wanted."""
        m = self._of.extension
        cofactor = self._q + 1 - t if m > 1 else self._of.cofactor
        n, rest = divmod(FrobeniusRing(self._q, t).curve_order(m), cofactor)
        if rest or (n >> 64 and gcd(_sieve(m) % n, n) > 1):
            return None
        return (n, cofactor) if n >= cofactor and _is_prime(n) else None

    def by_pari(self, numbers: range) -> Hit | None:
        eligible = [n for n in numbers if self._is_eligible(self.invariants(n))]
        equations = [[a.list() for a in self.invariants(n)] for n in eligible]
        cofactor = self._of.cofactor
        with progress("Counting points") as advance:
            orders = count_points(self._of.p, self._small.modulus(), equations, advance, cofactor)
        for number, order in zip(eligible, orders, strict=False):
            if split := self._split(self._q + 1 - order) if order else None:
                return Hit(number, *split)
        return None


_workshop = lru_cache(maxsize=8)(_Workshop)


def _is_prime(n: int) -> bool:
    """The Baillie-PSW test: its first half in the kernel where that can, and the rest by SymPy."""
    passes = passes_base_2(n)
    if not passes:
        return passes is None and is_prime(n)
    from sympy.ntheory.primetest import is_extra_strong_lucas_prp

    return bool(is_extra_strong_lucas_prp(n))


@lru_cache(maxsize=8)
def _sieve(m: int) -> int:
    """A prime that divides the order of the points of trace zero is nearly always 1 modulo m."""
    primes = filter(is_prime, count(m + 1, m))
    return prod(next(primes) for _ in range(_SIEVED_PRIMES))


def _subfield_generator(field: Field, degree: int) -> tuple[FieldElement, tuple[int, ...]]:
    """An element of that degree over GF(p), and its minimal polynomial. It is the first such among
    the traces of hashed elements."""
    if degree == field.degree():
        return field.gen(), field._modulus
    if degree == 1:
        return field.one(), (field.characteristic() - 1, 1)
    for index in count():
        element = field.from_integer(hash_below(str(index), field.order()))
        root = Subfield(field, degree).trace_of(element)
        conjugates = {root.frobenius(i) for i in range(degree)}
        if len(conjugates) == degree:
            break
    polynomial = [field.one()]
    for c in conjugates:
        pairs = zip([field.zero(), *polynomial], [*polynomial, field.zero()], strict=True)
        polynomial = [lower - c * same for lower, same in pairs]
    return root, tuple(map(int, polynomial))
