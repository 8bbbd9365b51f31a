"""The search for optimal extension fields: p = 2^n - c with c^2 < 2^n, and a modulus x^m - omega
(Bailey and Paar, "Optimal Extension Fields for Fast Arithmetic in Public-Key Algorithms")."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, takewhile
from math import ceil, inf, isqrt
from random import Random
from statistics import fmean
from typing import NamedTuple, SupportsIndex

from oefec._base.arguments import MAX_FIELD_BITS, integer
from oefec._base.counting import uncounted
from oefec._base.progress import progress
from oefec._base.stopwatch import Job, measure
from oefec._stored import Reduced, restores, stored
from oefec.arithmetic.moduli import default_modulus, has_binomial
from oefec.curves.curve import EllipticCurve
from oefec.curves.scalars import plan
from oefec.explore.curves import SURE_SUBFIELD, first_curve
from oefec.explore.levels import Level, Strength, expected_strength, read_level, strength_of
from oefec.fields.factory import GF
from oefec.fields.field import Field
from oefec.integers.primes import is_prime
from oefec.integers.text import signed
from oefec.machines.machine import Machine, as_machine
from oefec.machines.memory import Memory, most_of
from oefec.papers.workbench import Workbench

_PRIMES_COMPARED = 24  # for each length, to find those with a small omega
_SCALARS, _PLANS = 16, 4
_MOST_GROUP_BITS = MAX_FIELD_BITS // 8


@restores("found-field")
@dataclass(frozen=True)
class FoundField:
    """An optimal extension field GF(p^m) that `find_fields` lists, with its merits.

    `find_curves` gives curves of this size and strength when it is passed the `field` and the
    `subfield_degree`. What was not measured is None.

    Attributes:
        field: The field.
        n: The length of the prime p in bits.
        c: The number for which p = 2^n - c.
        omega: The constant of the field's modulus, x^m - omega.
        group_bits: The length in bits of the subgroup's order, on its curves.
        headroom: The bits that stay free in two words when a coefficient of a product is summed
            before it is reduced. If it is negative, the sum needs more words.
        mul_seconds: The time of one product in the field, in compiled code.
        multiply_seconds: The time of k * P from Python, for k of `group_bits` bits.
        subfield_degree: 1 if the coefficients of its curves lie in GF(p), and otherwise m.
        security: The security of its curves, in whole bits.
        cycles: The predicted cycles of k * P on the machine that was given.
        memory: The `Memory` that k * P needs there.

    >>> import oefec
    >>> found = oefec.find_fields(8, security=128, timed=False)[0]
    >>> found.field, found.subfield_degree, found.group_bits, found.security
    (GF(223, 37, modulus="x^37 - 2"), 1, 281, 137)
    """

    field: Field
    n: int
    c: int
    omega: int
    group_bits: int
    headroom: int
    mul_seconds: float | None = None
    multiply_seconds: float | None = None
    # The rest is None as stored before format 5.
    subfield_degree: int | None = None
    security: int | None = None
    cycles: int | None = None
    memory: Memory | None = None

    def __reduce__(self) -> Reduced:
        return stored("found-field", *vars(self).values())


def find_fields(
    word_size: SupportsIndex | None = None,
    group_bits: SupportsIndex | None = None,
    *,
    security: float | None = None,
    subfield: bool | None = None,
    per_size: SupportsIndex = 1,
    timed: bool | None = None,
    machine: Machine | str | None = None,
) -> list[FoundField]:
    """Lists the optimal extension fields that suit a word size and a level of security.

    They are the fields GF(p^m) with a prime p = 2^n - c of more than half a word, and a modulus x^m
    - omega. Each is returned as a `FoundField`. Give `security` or `group_bits`, and pass the same
    to `find_curves` to get curves.

    Each length n gives fields of the least degree that is large enough and has any, up to twice the
    least degree that is large enough. Normally c^2 < 2^n. A field with a larger c is listed too if
    its degree is lower than that of all the others.

    Args:
        word_size: The bits of a machine word, from 4 to 64. By default it is that of `machine`.
        group_bits: The least length in bits of the subgroup's order.
        security: The least security in bits, as `audit` estimates it.
        subfield: Whether the curves are to have their coefficients in GF(p). The degree is then
            prime, and the group is that of the points of trace zero. It is the default with
            `security`, but not with `group_bits`.
        per_size: How many fields to list for each length n. Those with the least omega, and then
            the least c, are taken.
        timed: Whether to time the fields on this computer, and put the fastest first. Otherwise the
            longest p comes first. By default they are timed unless a machine is given.
        machine: A `Machine` or the name of a preset. The fields are then ranked by the predicted
            cycles of k * P.

    >>> from oefec import find_fields
    >>> [(f.n, f.c, f.field.degree()) for f in find_fields(32, 160, subfield=True, timed=False)][3]
    (29, 3, 7)
    """
    target = None if machine is None else as_machine(machine)
    if word_size is None and target is None:
        raise TypeError("find_fields needs a word_size or a machine")
    size = target.word_size if target and word_size is None else word_size
    word = integer(size, "word_size", least=4, most=64)
    if (level := read_level(group_bits, security)) is None:
        raise TypeError("find_fields needs security or group_bits")
    if level.group_bits:
        integer(level.group_bits, "group_bits", least=word + 1, most=_MOST_GROUP_BITS)
    integer(ceil(level.security), "security", most=_MOST_GROUP_BITS // 2)
    over_subfield = bool(level.security if subfield is None else subfield)
    wish = _Wish(word, level, over_subfield, integer(per_size, "per_size", least=1, most=100))
    lengths, found = range(word, word // 2, -1), list[FoundField]()
    with uncounted(), progress("Searching for fields", 2 * len(lengths)) as advance:
        for is_strict in True, False:
            bound = min((f.field.degree() for f in found), default=inf)
            for n in lengths:
                found += wish.fields_of_length(n, is_strict, bound)
                advance(1)
    found.sort(key=lambda f: (-f.n, f.field.degree()))
    if target is None if timed is None else timed:
        found = _timed(found, over_subfield)
    return _predicted(found, over_subfield, target) if target else found


class _Wish(NamedTuple):
    word: int
    level: Level
    subfield: bool
    per_size: int

    def fields_of_length(self, n: int, is_strict: bool, bound: float) -> list[FoundField]:
        """Those of the least degree below the bound that has any; with c^2 < 2^n, or else not."""
        bits = self.level.group_bits or ceil(2 * self.level.security)
        least, last_strict = max(2, -(-bits // n) + self.subfield), (2**n - isqrt(2**n)) | 1
        odd = (
            range(2**n - 1, last_strict - 1, -2)
            if is_strict
            else range(last_strict - 2, 2 ** (n - 1), -2)
        )
        degrees = (m for m in range(least, 2 * least + 1) if m < bound)
        for m in filter(is_prime if self.subfield else None, degrees):
            if found := [*islice(self._fields_of_degree(m, odd), self.per_size)]:
                return found
        return []

    def _fields_of_degree(self, m: int, odd: range) -> Iterator[FoundField]:
        """By omega. A small GF(p) has few curves, so it is searched for one."""
        degree = 1 if self.subfield else m

        def strength(p: int) -> Strength:
            return expected_strength(p, m, degree, p if self.subfield else 1)

        primes = (p for p in odd if has_binomial(p, m) and is_prime(p))
        enough = takewhile(lambda p: self.level.admits(strength(p)), primes)
        compared = islice(enough, max(self.per_size, _PRIMES_COMPARED))
        omegas = {p: signed(-default_modulus(p, m)[0] % p, p) for p in compared}
        for p, omega in sorted(omegas.items(), key=lambda item: abs(item[1])):
            field, (bits, security), n = GF(p, m), strength(p), p.bit_length()
            if self.subfield and p <= SURE_SUBFIELD:
                if (curve := first_curve(field, 1, self.level)) is None:
                    continue
                security = strength_of(curve).security
            headroom = 2 * self.word - ((abs(omega) * (m - 1) + 1) * (p - 1) ** 2).bit_length()
            yield FoundField(
                field, n, 2**n - p, omega, bits, headroom, None, None, degree, int(security)
            )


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


def _predicted(found: list[FoundField], subfield: bool, machine: Machine) -> list[FoundField]:
    """The cyclic window for curves over GF(p), and the width-w NAF for general ones."""
    predicted, method = [], "cyclic-window" if subfield else "wnaf"
    with uncounted(), progress("Predicting cycles", len(found)) as advance:
        for f in found:
            rng = Random(0)
            curve = _any_curve(f.field, subfield, rng)
            plans = [plan(curve, rng.getrandbits(f.group_bits), method) for _ in range(_PLANS)]
            cycles = round(fmean(recorded.cycles(machine) for recorded in plans))
            predicted.append(replace(f, cycles=cycles, memory=most_of(p.memory for p in plans)))
            advance(1)
    return sorted(predicted, key=lambda f: f.cycles or 0)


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
