"""Supersingular and anomalous curves, which are too rare to be met by trying, are constructed.

A root modulo p of the Hilbert class polynomial of -D is the j-invariant of a curve with complex
multiplication by that order. The curve is supersingular unless p splits there (Deuring), and
otherwise one of its twists has each trace t with 4q = t^2 + D v^2.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import count
from math import gcd, isqrt
from random import Random

from oefec._base.processes import run_apart
from oefec.arithmetic.element import FieldElement
from oefec.arithmetic.special_elements import twisting_element
from oefec.curves.curve import EllipticCurve, trusted_curve
from oefec.explore.subfields import Inclusion
from oefec.fields.field import Field
from oefec.integers.hashing import hash_below
from oefec.integers.primes import is_prime
from oefec.integers.recoding.ring import FrobeniusRing

LARGEST_DISCRIMINANT = 2**20  # whose class polynomial takes seconds
_QUICK_DISCRIMINANT = 2**14  # beyond it, FLINT would hold the GIL for too long
_COUNTED_BITS, _WITNESSES = 32, 4

_Invariants = tuple[FieldElement, ...]


def anomalous_discriminants(q: int) -> list[int]:
    """Each D within reach that has 4q = 1 + D v^2."""
    n = 4 * q - 1
    divisors = (D for D in range(3, min(n, LARGEST_DISCRIMINANT) + 1, 4) if n % D == 0)
    return [D for D in divisors if isqrt(n // D) ** 2 * D == n]


def anomalous_prime_near(n: int) -> int:
    """A prime of about that size with 4p = 1 + 11 v^2."""
    primes = filter(is_prime, ((1 + 11 * v * v) // 4 for v in count(isqrt(4 * n // 11) | 1, -2)))
    return next(primes)


class Constructions:
    """Makes curves over `field` with coefficients in its subfield GF(q) of that degree, one of each
    isomorphism class. With `a`, only those of the form y^2 = x^3 + ax + b."""

    def __init__(self, field: Field, degree: int, a: int | None, seed: int) -> None:
        self._field, self._p, self._a = field, field.characteristic(), a
        self._inclusion = Inclusion(self._p, tuple(field.modulus()), degree)
        self._small = self._inclusion.small
        self._q, self._extension = self._small.order(), field.degree() // degree
        hashes = (hash_below(f"twist:{seed}:{i}", self._q) for i in count())
        self._draws = map(self._small.from_integer, hashes)
        self._units = filter(None, self._draws)

    def anomalous(self, tick: Callable[[int], None]) -> Iterator[EllipticCurve]:
        """With q points, where GF(q) is the whole field."""
        for j in self._j_invariants(anomalous_discriminants(self._q), tick):
            for invariants in self._twists(j) if self._p > 3 else self._ordinary_twists(j):
                if self._trace_among(invariants, [1]) is not None:
                    yield self._curve(invariants, 1, self._p)
                    break

    def supersingular(self, tick: Callable[[int], None]) -> Iterator[EllipticCurve]:
        p, q, size = self._p, self._q, self._field.order()
        roots = [isqrt(k * q) for k in range(5) if isqrt(k * q) ** 2 == k * q]
        traces = {sign * root for root in roots for sign in (1, -1)}
        models: Iterator[_Invariants]
        if p > 3:
            j_invariants = self._j_invariants(self._supersingular_discriminants(), tick)
            models = (invariants for j in j_invariants for invariants in self._twists(j))
        else:
            models = self._models_of_j_zero()
        # Over GF(q) there are this many classes in characteristic 2 and 3 (Schoof).
        classes = {2: (7, 3), 3: (6, 4)}.get(p, (None, None))[self._small.degree() % 2]
        seen_below, seen_above = set(), set()
        for invariants in models:
            t = self._trace_among(invariants, traces)
            assert t is not None
            order = FrobeniusRing(q, t).curve_order(self._extension)
            if (key := (order, self._twist_class(invariants, size))) not in seen_above:
                seen_above.add(key)
                yield self._curve(invariants, t, None)
            seen_below.add((t, self._twist_class(invariants, q)))
            if len(seen_below) == classes:
                return

    def _supersingular_discriminants(self) -> Iterator[int]:
        """Every supersingular j in GF(p) has a D up to 4 sqrt(p / 3) (Kaneko), and every one in
        GF(p^2) a D up to 2 p^(2/3) (Elkies)."""
        p, is_odd = self._p, self._small.degree() % 2
        for D in count(3):
            if 16 * p < 3 * D**2 if is_odd else 8 * p**2 < D**3:
                return
            if D % 4 in (0, 3) and pow(-D, p // 2, p) != 1:
                yield D
            if self._a == 0:  # only j = 0 has that form
                return

    def _j_invariants(
        self, discriminants: Iterable[int], tick: Callable[[int], None]
    ) -> Iterator[FieldElement]:
        seen = set()
        for D in discriminants:
            question = D, self._p, self._small.modulus()
            if _QUICK_DISCRIMINANT < D:
                roots = run_apart(_class_roots, *question, tick=tick)
            else:
                roots = _class_roots(*question)
            tick(1)
            for j in map(self._small, roots):
                if j not in seen:
                    seen.add(j)
                    yield j

    def _twists(self, j: FieldElement) -> Iterator[_Invariants]:
        """The curves with that j-invariant above characteristic 3. The seed picks the equations."""
        zero, rest = self._small.zero(), 1728 - j
        if self._a == 0 and j:
            return
        if self._a:
            a = self._small(self._a)
            if j and (square := 4 * a**3 * rest / (27 * j)).is_square():
                yield from ((zero, zero, zero, a, b) for b in (square.sqrt(), -square.sqrt()))
            return
        seen: set[Hashable] = set()
        while len(seen) < gcd(6 if not j else 4 if not rest else 2, self._q - 1):
            d = next(self._units)
            if j and rest:
                a, b = 3 * j / rest * d**2, 2 * j / rest * d**3
            else:
                a, b = (d, zero) if j else (zero, d)
            if (key := self._twist_class((zero, zero, zero, a, b), self._q)) not in seen:
                seen.add(key)
                yield zero, zero, zero, a, b

    def _ordinary_twists(self, j: FieldElement) -> list[_Invariants]:
        """The two in characteristic 2 or 3."""
        zero, one, d = self._small.zero(), self._small.one(), twisting_element(self._small)
        if self._p == 2:
            return [(one, a2, zero, zero, j.inverse()) for a2 in (zero, d)]
        return [(zero, a2, zero, zero, -(a2**3) / j) for a2 in (one, d)]

    def _models_of_j_zero(self) -> Iterator[_Invariants]:
        """Random supersingular curves in characteristic 2 or 3, without end."""
        zero = self._small.zero()
        for unit in self._units:
            a3, a4 = (unit, next(self._draws)) if self._p == 2 else (zero, unit)
            yield zero, zero, a3, a4, next(self._draws)

    def _twist_class(self, invariants: _Invariants, size: int) -> Hashable:
        """Equal for curves that are isomorphic over the field of that size. Above characteristic 3
        it is so only for those, and below, for the supersingular ones, with the order beside it.

        An isomorphism multiplies each a_i by u^i."""

        def character(c: FieldElement, n: int) -> FieldElement:
            return c ** ((size - 1) // gcd(n, size - 1) % (self._q - 1))

        _, _, a3, a, b = invariants
        if self._p == 2:
            return character(a3, 3)
        if self._p == 3 or not b:
            return "1728", character(a, 4)
        return (a**3 / b**2, character(a * b, 2)) if a else ("0", character(b, 6))

    def _trace_among(self, invariants: _Invariants, traces: Iterable[int]) -> int | None:
        """The curve's trace over GF(q), if it is one of these."""
        E, rng = EllipticCurve(self._small, invariants), Random(0)
        if self._q.bit_length() <= _COUNTED_BITS:
            return next((t for t in traces if self._q + 1 - t == E.order()), None)
        points = [E.random_point(rng) for _ in range(_WITNESSES)]
        return next((t for t in traces if not any((self._q + 1 - t) * P for P in points)), None)

    def _curve(self, invariants: _Invariants, t: int, prime: int | None) -> EllipticCurve:
        order = FrobeniusRing(self._q, t).curve_order(self._extension)
        return trusted_curve(
            self._field, [*map(self._inclusion.embed, invariants)], order, prime, None
        )


def _class_roots(D: int, p: int, modulus: list[int]) -> list[list[int]]:
    """The roots of the class polynomial of -D in the field with that modulus, sorted."""
    import flint

    field = flint.fq_default_ctx(modulus=flint.fmpz_mod_poly_ctx(p)(modulus), check_modulus=False)
    coefficients = [int(c % p) for c in flint.fmpz_poly.hilbert_class_poly(-D).coeffs()]
    roots = flint.fq_default_poly_ctx(field)(coefficients).roots()
    return sorted([int(c) for c in root.to_list()] for root, _ in roots)
