"""The search for optimal extension fields: p = 2^n - c with c^2 < 2^n, and a modulus x^m - omega
(Bailey and Paar, "Optimal Extension Fields for Fast Arithmetic in Public-Key Algorithms")."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import islice
from math import isqrt
from random import Random
from typing import SupportsIndex

from oefec._base.arguments import MAX_FIELD_BITS, integer
from oefec._base.progress import progress
from oefec._base.stopwatch import Job, measure
from oefec._stored import Reduced, restores, stored
from oefec.arithmetic.moduli import has_binomial
from oefec.curves.curve import EllipticCurve
from oefec.fields.factory import GF
from oefec.fields.field import Field
from oefec.integers.primes import is_prime
from oefec.integers.text import signed
from oefec.papers.workbench import Workbench

_PRIMES_COMPARED = 24  # for each length, to find those with a small omega
_SCALARS = 16


@restores("found-field")
@dataclass(frozen=True)
class FoundField:
    field: Field
    n: int
    c: int  # p = 2^n - c
    omega: int
    group_bits: int
    headroom: int  # bits left in two words by a coefficient of a product, before its one reduction
    mul_seconds: float | None = None  # a product inside the kernel
    multiply_seconds: float | None = None  # k * P from Python, for k of group_bits bits

    def __reduce__(self) -> Reduced:
        return stored("found-field", *vars(self).values())


def find_fields(
    word_size: SupportsIndex,
    group_bits: SupportsIndex,
    *,
    subfield: bool = False,
    per_size: SupportsIndex = 1,
    timed: bool = True,
) -> list[FoundField]:
    """The OEFs whose p takes more than half of a word, with the least degree that gives a group of
    that many bits: the fastest first, or if not `timed` the longest p first.

    With `subfield` the group is that of trace zero on a curve over GF(p), and the degree is prime.
    Each length of p gives its `per_size` fields with the least omega, and then the least c.
    It gives none if they would need more than twice the degree that is large enough.

    >>> [(f.n, f.c, f.field.degree()) for f in find_fields(32, 160, subfield=True, timed=False)][3]
    (29, 3, 7)
    """
    word = integer(word_size, "word_size", least=4, most=64)
    bits = integer(group_bits, "group_bits", least=word + 1, most=MAX_FIELD_BITS // 8)
    most = integer(per_size, "per_size", least=1, most=100)
    found: list[FoundField] = []
    with progress("Searching for fields", word - word // 2) as advance:
        for n in range(word, word // 2, -1):
            fields = _fields_of_length(n, word, bits, subfield, max(most, _PRIMES_COMPARED))
            best = sorted(fields, key=lambda f: (abs(f.omega), f.c))[:most]
            found += [replace(f, field=_native(f.field)) for f in best]
            advance(1)
    return _timed(found, subfield) if timed else found


def _fields_of_length(n: int, word: int, bits: int, subfield: bool, most: int) -> list[FoundField]:
    least = -(-bits // n) + subfield
    for m in filter(is_prime if subfield else None, range(least, 2 * least + 1)):
        primes = (
            p
            for p in range(2**n - 1, 2**n - isqrt(2**n) - 1, -2)
            if has_binomial(p, m) and is_prime(p)
        )
        fields = (GF(p, m, backend="python") for p in islice(primes, most))
        found = [_describe(field, n, word, subfield) for field in fields]
        if found := [f for f in found if f.group_bits >= bits]:
            return found
    return []


def _native(field: Field) -> Field:
    return GF(field.characteristic(), modulus=field.modulus())


def _describe(field: Field, n: int, word: int, subfield: bool) -> FoundField:
    p, m = field.characteristic(), field.degree()
    omega = signed(-field.modulus()[0] % p, p)
    largest_sum = (abs(omega) * (m - 1) + 1) * (p - 1) ** 2
    group_bits = (p ** (m - subfield)).bit_length()
    return FoundField(field, n, 2**n - p, omega, group_bits, 2 * word - largest_sum.bit_length())


def _timed(found: list[FoundField], subfield: bool) -> list[FoundField]:
    """Fields with no kernel are not timed, and come last."""
    rng, jobs = Random(0), dict[tuple[int, str], Job]()
    with progress("Preparing the timings", len(found)) as advance:
        for i, candidate in enumerate(found):
            if candidate.field.backends.kernel:
                curve = _any_curve(candidate.field, subfield, rng)
                jobs[i, "mul"] = Workbench(curve, rng).field("mul")
                jobs[i, "multiply"] = _multiplications(curve, candidate.group_bits, subfield, rng)
            advance(1)
    seconds = measure(jobs)
    timed = (
        replace(
            f, mul_seconds=seconds.get((i, "mul")), multiply_seconds=seconds.get((i, "multiply"))
        )
        for i, f in enumerate(found)
    )
    return sorted(timed, key=lambda f: f.multiply_seconds or float("inf"))


def _any_curve(field: Field, subfield: bool, rng: Random) -> EllipticCurve:
    """Its order makes no difference to the time."""
    while True:
        b = field(rng.randrange(field.characteristic())) if subfield else field.random_element(rng)
        if b and b**2 != field(4):
            return EllipticCurve(field, [-3, b])


def _multiplications(curve: EllipticCurve, bits: int, subfield: bool, rng: Random) -> Job:
    points = [curve.random_point(rng) for _ in range(_SCALARS)]
    work = [(rng.getrandbits(bits), P - P.frobenius() if subfield else P) for P in points]
    expected = [P.multiply(k, "sliding-window") for k, P in work]
    return Job.in_python(lambda: [k * P for k, P in work], len(work), expected)
