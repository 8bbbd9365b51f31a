"""The curves that `find_curves` tries, numbered, and the test of a range of them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import count, repeat
from math import gcd, isqrt, lcm, prod
from random import Random
from typing import Any, NamedTuple

from propcache.api import cached_property

from oefec._base.counting import uncounted
from oefec._base.progress import progress
from oefec._core._native import CurveKernel, passes_base_2
from oefec.arithmetic.element import FieldElement
from oefec.arithmetic.special_elements import twisting_element
from oefec.curves.curve import EllipticCurve, trusted_curve
from oefec.curves.model_curve import trusted_model
from oefec.engine.forms import FORMS
from oefec.engine.pari_counting import count_points
from oefec.engine.point_counting import only_trace, trace_over
from oefec.explore.attacks import EMBEDDINGS_TRIED, transfer_beats_rho
from oefec.explore.subfields import Inclusion
from oefec.fields.field import Field
from oefec.formulas.models.solving import Subfield
from oefec.formulas.models.weierstrass import Weierstrass
from oefec.integers.hashing import hash_below
from oefec.integers.primes import flint_integer, is_prime
from oefec.integers.recoding.ring import FrobeniusRing
from oefec.plans.facts import COUNTABLE_BITS

_SIEVED_PRIMES = 60
# The bits of the factors that a round seeks, and the power of the bound that a composite part may
# then reach. The first takes milliseconds, and the second a few tenths of a second.
_SMOOTHNESS_ROUNDS = (32, 3), (48, 1)

_FORM_NAMES = {"edwards": "TwistedEdwards", "montgomery": "Montgomery"}
MODELS = "weierstrass", *_FORM_NAMES

# A Weierstrass equation has its five invariants as coefficients, and the others have two.
_Invariants = tuple[FieldElement, ...]
_Coefficients = tuple[FieldElement, ...]
Equation = tuple[int, ...]  # the `to_integer()` of its coefficients in the subfield
MOST_REMEMBERED = 2**16  # isomorphism classes of a user's equations


class Hit(NamedTuple):
    number: int  # of the candidate
    prime: int
    cofactor: int


def model_of(curve: EllipticCurve) -> tuple[str, _Coefficients]:
    if (form := curve.engine.form) is None:
        return "weierstrass", curve.a_invariants()
    if form.name == "Montgomery":
        return "montgomery", form.coefficients
    a, d, c = form.coefficients
    return "edwards", (a, c**4 * d)


@dataclass(frozen=True)
class Candidates:
    """Over the subfield GF(q), q = p^degree: y^2 = x^3 + ax + b above characteristic 3, and both
    twists of y^2 + xy = x^3 + b or y^2 = x^3 + x^2 + b below. b takes each value once, along an
    arithmetic progression of its `to_integer()` that the seed chooses.

    In the other models d or A does, with B = 1, and only the curves with one point of order 2 are
    eligible. A user's own equations come with each range instead."""

    p: int
    modulus: tuple[int, ...]
    degree: int
    a: int
    cofactor: int  # that is wanted, if the subfield is the whole field
    seed: int
    weak: str | None = None  # or "anomalous", or "smooth"
    model: str = "weierstrass"
    twist_cofactor: int | None = None
    sequence: str = "seeded"  # or "own"

    @property
    def extension(self) -> int:
        return (len(self.modulus) - 1) // self.degree

    @property
    def needs_pari(self) -> bool:
        return int(self.p**self.degree).bit_length() > COUNTABLE_BITS

    @property
    def total(self) -> int:
        return int(self.p**self.degree) * (1 if self.has_one_twist else 2)

    @property
    def has_one_twist(self) -> bool:
        """Whether each value of the parameter gives one candidate, and not two."""
        return self.p > 3 or self.model != "weierstrass"

    @property
    def field_order(self) -> int:
        return int(self.p ** (len(self.modulus) - 1))

    @property
    def smoothness(self) -> int:
        """No prime of a smooth order is larger."""
        return max(7, isqrt(isqrt(self.field_order)))

    def equation(self, number: int) -> list[FieldElement]:
        """The coefficients of that seeded candidate, in the subfield."""
        return [*_workshop(self).coefficients(number)]

    def around(self, parameter: object) -> list[Any]:
        """The two coefficients of the equation with this b, d or A."""
        return [parameter, 1] if self.model == "montgomery" else [self.a, parameter]

    def encode(self, coefficients: Iterable[FieldElement]) -> Equation:
        own = _workshop(self).restricted(coefficients)
        if own is None:
            raise ValueError(f"it does not lie in the subfield of degree {self.degree}")
        return tuple(c.to_integer() for c in own)

    def class_of(self, equation: Equation) -> Hashable:
        """That of `_isomorphism_class`, and None for all that are not eligible."""
        workshop = _workshop(self)
        invariants = workshop.eligible(workshop.coefficients(0, equation))
        return invariants and _isomorphism_class(invariants)

    def curve(self, field: Field, hit: Hit, equation: Equation | None = None) -> EllipticCurve:
        workshop, orders = _workshop(self), (hit.prime * hit.cofactor, hit.prime)
        with uncounted():
            own = workshop.coefficients(hit.number, equation)
            coefficients = [field(workshop.inclusion.embed(c)) for c in own]
        if self.model == "weierstrass":
            return trusted_curve(field, coefficients, *orders, None)
        return trusted_model(_FORM_NAMES[self.model], coefficients, *orders, None, None, None, ())

    def search(
        self, start: int, stop: int, equations: Sequence[Equation] | None = None
    ) -> tuple[int, Hit | None]:
        """Goes as far as the first hit. Returns the number after the last one tried, and it."""
        workshop = _workshop(self)
        with uncounted():
            tester = workshop.by_pari if self.needs_pari else workshop.by_trace
            listed = zip(range(start, stop), equations or repeat(None), strict=False)
            tried = ((n, workshop.eligible(workshop.coefficients(n, own))) for n, own in listed)
            eligible = ((number, invariants) for number, invariants in tried if invariants)
            hit = workshop.once_a_class(tester, eligible) if equations else tester(eligible)
        return (hit.number + 1 if hit else stop), hit

    def keeps(self, hit: Hit) -> bool:
        """Whether a candidate with an order of the right form is neither a repeat nor, unasked,
        weak. It depends on that candidate alone, and so on no executor."""
        if self.sequence == "own":  # the caller judges these, and says why it passed them over
            return True
        with uncounted():
            return not _workshop(self).is_repeat(hit.number) and bool(
                self.weak or not self.is_weak(hit)
            )

    def is_weak(self, hit: Hit) -> bool:
        p, m, n = self.p, len(self.modulus) - 1, hit.prime
        if n * hit.cofactor % p == 1:  # p divides the trace: it is supersingular
            return True
        # A low embedding degree divides both n - 1 and that multiple, so one power rules it out.
        is_suspect = n == p or pow(p, m * gcd(n - 1, low_degrees_multiple()), n) == 1
        return is_suspect and transfer_beats_rho(p, m, n)

    def number_of_hit(self, curve: EllipticCurve) -> int | None:
        workshop = _workshop(self)
        with uncounted():
            number = workshop.number_of(curve)
            return (
                number if number is None or workshop.hit(number, curve.subfield_trace()) else None
            )

    def reach(self, hits: int) -> int:
        """Many times as many candidates as that many hits are expected to take."""
        bits = self.field_order.bit_length()
        spacings = {
            None: bits * self.cofactor * (bits * self.twist_cofactor if self.twist_cofactor else 1),
            "anomalous": isqrt(self.field_order),
            "smooth": 2**16,
        }
        return 16 * (hits + 20) * spacings[self.weak]


class _Workshop:
    """What one process keeps from range to range."""

    def __init__(self, candidates: Candidates) -> None:
        self._of, p, seed = candidates, candidates.p, candidates.seed
        self.inclusion = Inclusion(p, candidates.modulus, candidates.degree)
        self.small = small = self.inclusion.small
        self._q = q = small.order()
        steps = (hash_below(f"step:{seed}:{i}", q) for i in count())
        self._start, self._step = hash_below(f"start:{seed}", q), next(n for n in steps if n % p)
        self._inverse_step = pow(self._step, -1, q)
        self._missed: set[Hashable] = set()
        self._constants = small(0), small(1), small(candidates.a)
        splits = {"anomalous": self._split_anomalous, "smooth": self._split_smooth}
        self._split_for = lru_cache(maxsize=2**14)(splits.get(candidates.weak or "", self._split))

    def coefficients(self, number: int, equation: Equation | None = None) -> _Coefficients:
        if equation:
            return tuple(map(self.small.from_integer, equation))
        index, twisted = (number, 0) if self._of.has_one_twist else divmod(number, 2)
        b = self.small.from_integer((self._start + index * self._step) % self._q)
        if self._of.model != "weierstrass":
            return tuple(map(self.small, self._of.around(b)))
        zero, one, a = self._constants
        if self._of.p == 2:
            return one, self._twister if twisted else zero, zero, zero, b
        if self._of.p == 3:
            return zero, self._twister if twisted else one, zero, zero, b
        return zero, zero, zero, a, b

    def _index_of(self, coefficients: _Coefficients, sign: int = 1) -> int:
        parameter = sign * coefficients[0 if self._of.model == "montgomery" else -1]
        return (parameter.to_integer() - self._start) * self._inverse_step % self._q

    def restricted(self, coefficients: Iterable[FieldElement]) -> _Coefficients | None:
        """As elements of the subfield, if they all lie in it."""
        own = [self.inclusion.restrict(self.inclusion.large(c.list())) for c in coefficients]
        found = tuple(c for c in own if c is not None)
        return found if len(found) == len(own) else None

    def number_of(self, curve: EllipticCurve) -> int | None:
        """None unless it is an eligible candidate."""
        model, coefficients = model_of(curve)
        if curve.base_field() != self.inclusion.large or model != self._of.model:
            return None
        if (own := self.restricted(coefficients)) is None or not self.eligible(own):
            return None
        index = self._index_of(own)
        numbers = [index] if self._of.has_one_twist else [2 * index, 2 * index + 1]
        return next((n for n in numbers if self.coefficients(n) == own), None)

    def is_repeat(self, number: int) -> bool:
        """Whether, if it is a hit, another hit is isomorphic to it over the large field and stands
        for both.

        Only twists share a j-invariant. (a, -b) is the twist of (a, b) by -1, so it is the same
        curve where -1 is a square. Over a quadratic extension all twists become the same; the
        points of trace zero are then the larger group on only one of the two. The same holds for
        A and -A. Edwards curves have no repeats: the other one with the j of (a, d) is
        (a, a^2 / d), its twist.
        """
        if self._of.model == "edwards":
            return False
        twists_merge = self._of.extension == 2 and self._of.weak is not None
        if not self._of.has_one_twist:
            return twists_merge and number % 2 == 1
        is_same = twists_merge or self._q % 4 == 1
        return is_same and self._index_of(self.coefficients(number), -1) < number

    @cached_property
    def _twister(self) -> FieldElement:
        return twisting_element(self.small)

    @cached_property
    def _discriminant_term(self) -> FieldElement:
        return self.small(4 * self._of.a**3) / 27

    def eligible(self, coefficients: _Coefficients) -> _Invariants | None:
        """Its invariants, unless it is singular, is defined over a smaller field, or is a seeded
        Edwards or Montgomery curve with three points of order 2."""
        degrees, model = self._smaller_degrees, self._of.model
        if degrees and any(all(c.frobenius(d) == c for c in coefficients) for d in degrees):
            return None
        if model == "weierstrass":
            return None if self._is_singular(coefficients) else coefficients
        with suppress(ValueError):  # from a singular one
            invariants = FORMS[_FORM_NAMES[model]](*coefficients).invariants
            if self._of.sequence == "own" or not Weierstrass(invariants).discriminant().is_square():
                return invariants
        return None

    def _is_singular(self, invariants: _Invariants) -> bool:
        if self._of.sequence == "own":
            return not Weierstrass(invariants).discriminant()
        b = invariants[-1]
        return not (b if self._of.p <= 3 else b * b + self._discriminant_term)

    @cached_property
    def _smaller_degrees(self) -> list[int]:
        """A user's curve may lie in a field that is so small that the cofactor can hold all its
        points there, as a Koblitz curve does."""
        of = self._of
        degrees = [d for d in range(1, of.degree) if of.degree % d == 0]
        if of.sequence == "own":
            return [d for d in degrees if (isqrt(of.p**d) - 1) ** 2 > of.cofactor]
        return degrees

    def once_a_class(
        self,
        tester: Callable[[Iterable[tuple[int, _Invariants]]], Hit | None],
        eligible: Iterable[tuple[int, _Invariants]],
    ) -> Hit | None:
        """A curve that is isomorphic to one that has missed is not counted."""
        firsts: dict[Hashable, int] = {}
        hit = tester(
            (number, invariants)
            for number, invariants in eligible
            if (key := _isomorphism_class(invariants)) not in self._missed
            and firsts.setdefault(key, number) == number
        )
        if len(self._missed) < MOST_REMEMBERED:
            self._missed.update(key for key, n in firsts.items() if not hit or n < hit.number)
        return hit

    def by_trace(self, eligible: Iterable[tuple[int, _Invariants]]) -> Hit | None:
        rng, whole = Random(0), Subfield(self.small, self._of.degree)
        is_sifted = self._of.weak == "anomalous"
        for number, invariants in eligible:
            if is_sifted and not self._may_be_anomalous(whole, invariants, rng):
                continue
            t = only_trace(whole, invariants, rng)
            t = trace_over(whole, Weierstrass(invariants)) if t is None else t
            if hit := self.hit(number, t):
                return hit
        return None

    def _may_be_anomalous(self, whole: Subfield, invariants: _Invariants, rng: Random) -> bool:
        """One multiplication instead of a count: q must kill a point."""
        if self.small.backends.kernel is None:
            return True
        kernel = CurveKernel(self.small.backends.kernel, invariants, 1)
        if self._of.p > 3:
            P = kernel.draw(rng.getrandbits, 128, None)
        else:
            P = whole.random_point(Weierstrass(invariants), rng)
        # Told q - 1 and the bound 0, the kernel tries the one order (q - 1) + 1.
        return P is None or kernel.only_trace(P, self._q - 1, 0) == 0

    def by_pari(self, eligible: Iterable[tuple[int, _Invariants]]) -> Hit | None:
        left = [(number, [a.list() for a in invariants]) for number, invariants in eligible]
        orders_of = partial(count_points, self._of.p, self.small.modulus())
        cofactor, twist = 0 if self._of.weak else self._of.cofactor, self._of.twist_cofactor or 0
        with progress("Counting points") as advance:
            while left:
                numbers, equations = zip(*(left if cofactor else left[:1]), strict=True)
                orders = orders_of(equations, advance, cofactor, twist_cofactor=twist)
                for number, order in zip(numbers, orders, strict=False):
                    if order and (hit := self.hit(number, self._q + 1 - order)):
                        return hit
                del left[: len(orders)]
        return None

    def hit(self, number: int, t: int) -> Hit | None:
        """For an eligible candidate with that trace."""
        split = self._split_for(t)
        return hit if split and self._of.keeps(hit := Hit(number, *split)) else None

    def _split(self, t: int) -> tuple[int, int] | None:
        """The prime and the cofactor, if the order for this trace is as wanted."""
        m, twist_cofactor = self._of.extension, self._of.twist_cofactor
        cofactor = self._q + 1 - t if m > 1 else self._of.cofactor
        order = FrobeniusRing(self._q, t).curve_order(m)
        if not _is_prime_times(order, cofactor, m):
            return None
        if twist_cofactor and not _is_prime_times(self._q + 1 + t, twist_cofactor, m):
            return None
        return order // cofactor, cofactor

    def _split_anomalous(self, t: int) -> tuple[int, int] | None:
        return (self._of.p, self._q // self._of.p) if t == 1 else None

    def _split_smooth(self, t: int) -> tuple[int, int] | None:
        """Factors are sought in rounds, and an order that has not shrunk enough is given up."""
        order = FrobeniusRing(self._q, t).curve_order(self._of.extension)
        bound, parts = self._of.smoothness, [flint_integer(order)]
        for bits, large_primes in _SMOOTHNESS_ROUNDS:
            sought = min(bits, bound.bit_length() + 4)
            parts = [factor for part in parts for factor, _ in part.factor_smooth(sought, 0)]
            if any(n > bound and (n > bound**large_primes or is_prime(int(n))) for n in parts):
                return None
        if not parts or max(parts) > bound:
            return None
        prime = max(int(prime) for part in parts for prime, _ in part.factor())
        return prime, order // prime


_workshop = lru_cache(maxsize=8)(_Workshop)


def _isomorphism_class(invariants: _Invariants) -> Hashable:
    """It is equal only for isomorphic curves, and above characteristic 3 for all of those. There an
    isomorphism multiplies c4 by u^4 and c6 by u^6."""
    field = invariants[0].parent()
    if field.characteristic() <= 3:
        return invariants
    (c4, c6), units = Weierstrass(invariants).c_invariants(), field.order() - 1
    if c4 and c6:
        return "general", c4**3 / c6**2, (c4 * c6).is_square()
    return c4 ** (units // gcd(4, units)), c6 ** (units // gcd(6, units))


def _is_prime_times(order: int, cofactor: int, m: int) -> bool:
    n, rest = divmod(order, cofactor)
    if rest or (n >> 64 and gcd(_sieve(m) % n, n) > 1):
        return False
    # The kernel's half of the Baillie-PSW test is four times as quick as the whole.
    return n >= cofactor and passes_base_2(n) is not False and is_prime(n)


@cache
def low_degrees_multiple() -> int:
    return lcm(*range(1, EMBEDDINGS_TRIED + 1))


@lru_cache(maxsize=8)
def _sieve(m: int) -> int:
    """A prime that divides the order of the points of trace zero is nearly always 1 modulo m."""
    primes = filter(is_prime, count(m + 1, m))
    return prod(next(primes) for _ in range(_SIEVED_PRIMES))
