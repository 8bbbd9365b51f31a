"""The search for curves with a large group of prime order, or with a chosen weakness."""

from __future__ import annotations

import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager, nullcontext, suppress
from itertools import islice
from math import isqrt
from typing import SupportsIndex

from oefec._base.arguments import integer, one_of
from oefec._base.counting import uncounted
from oefec._base.files import PathLike, as_path
from oefec._base.pari import INSTALL, has_pari
from oefec._base.progress import progress
from oefec.curves.curve import EllipticCurve
from oefec.explore.candidates import Candidates, Hit
from oefec.explore.checkpoint import Checkpoint
from oefec.explore.constructions import (
    LARGEST_DISCRIMINANT,
    Constructions,
    anomalous_discriminants,
    anomalous_prime_near,
)
from oefec.explore.executors import Crew, open_crew
from oefec.explore.levels import Level, Strength, expected_strength, read_level
from oefec.fields.field import Field
from oefec.fields.text import field_name
from oefec.integers.primes import is_prime, prime_divisors
from oefec.plans.facts import COUNTABLE_BITS

WEAKNESSES = "supersingular", "anomalous", "smooth"
MOST_JOBS = 1024

# One curve in a few sqrt(q) is anomalous. Trying finds one in seconds in fields of the first sizes,
# in bits, and in hours at the limit. In smaller fields, all of them can be constructed.
_ANOMALOUS_TRIED_BITS, _ANOMALOUS_LIMIT_BITS = range(15, 33), 50
_SMOOTH_LIMIT_BITS = 300
_LOOK_AHEAD_SECONDS = 2.0
# A larger subfield has thousands of orders, and so a prime one among them.
SURE_SUBFIELD = 2**18
_MOST_MISSES = 64  # curves in a row that fall short of the level

_Outcome = tuple[int, Hit | None]


class ShortfallError(ValueError):
    """There are fewer curves than were asked for."""


def find_curves(
    field: Field,
    count: SupportsIndex = 1,
    seed: SupportsIndex = 0,
    executor: Executor | None = None,
    *,
    security: float | None = None,
    group_bits: SupportsIndex | None = None,
    subfield_degree: SupportsIndex | None = None,
    a: SupportsIndex | None = None,
    cofactor: SupportsIndex | None = None,
    weak: str | None = None,
    checkpoint: PathLike | None = None,
    jobs: SupportsIndex = 1,
    tasks: SupportsIndex | None = None,
) -> list[EllipticCurve]:
    """The first `count` curves of a seeded sequence whose points of trace zero have prime order.

    They are defined over GF(p^subfield_degree), by default the least subfield with a prime degree
    above it. If that is the whole field, the order is `cofactor` times a prime, and above
    2^64 PARI counts it. No two are isomorphic, and on none does a transfer beat rho. `weak` asks
    for "supersingular", "anomalous" or "smooth" curves instead.

    With `security`, `audit` flags none of them at that level, though it may flag the twist. With
    `group_bits`, each prime has at least that many bits. The default subfield is then the least
    whose curves reach the level, or else the whole field.

    The work runs in `jobs` processes, or on an executor or a Dask client, which is handed `tasks`
    ranges at a time. The result depends neither on that nor on how often the search was resumed
    from the file `checkpoint`.

    >>> from oefec import GF
    >>> [E] = find_curves(GF(2**14 - 3, 13))
    >>> E.subgroup_order().bit_length(), E.cofactor() == 2**14 - 2 - E.subfield_trace()
    (168, True)
    >>> [E] = find_curves(GF(223, 37), security=128)
    >>> E.subgroup_order().bit_length()
    281
    >>> find_curves(GF(53), weak="anomalous")[0].order()
    53
    """
    search = Search(field, count, seed, subfield_degree, a, cofactor, weak, security, group_bits)
    search.run(executor, jobs, tasks, checkpoint)
    return search.found()


class Search:
    """One call of `find_curves`. What it has found can be asked for even if `run` has failed."""

    def __init__(
        self,
        field: Field,
        count: object,
        seed: object,
        subfield_degree: object = None,
        a: object = None,
        cofactor: object = None,
        weak: str | None = None,
        security: object = None,
        group_bits: object = None,
    ) -> None:
        if not isinstance(field, Field):
            raise TypeError(f"find_curves needs a field made by GF, not {type(field).__name__}")
        if field.backends.representation.is_tower:
            raise ValueError(
                "curves are sought over a field made by GF, not over a tower; search GF(p, m), and "
                "carry the coefficients over with its an_embedding(tower)"
            )
        if weak is not None:
            one_of(weak, WEAKNESSES, "weakness")
            if cofactor is not None:
                raise TypeError("cofactor= is for groups of prime order; leave it out with weak=")
        self._field, self._weak, self._level = field, weak, read_level(group_bits, security)
        if weak and self._level:
            raise TypeError("a weak curve has no level; leave out security= and group_bits=")
        self._wanted, self._seed = integer(count, "count", least=0), integer(seed, "seed")
        self._a = None if a is None else integer(a, "a") % field.characteristic()
        self._degree = _subfield_degree(field, subfield_degree, weak)
        if self._level:
            self._degree = self._degree_for(self._level, subfield_degree is not None, cofactor)
        self._verdicts: dict[Hit, bool] = {}
        self._constructed: list[EllipticCurve] = []
        self.candidates = None if self._is_constructed() else self._candidates(cofactor)
        self._state = self.candidates and Checkpoint(self.candidates)

    def _degree_for(self, level: Level, is_given: bool, cofactor: object) -> int:
        """That of the least subfield with curves at the level, since they are the quickest."""
        p, m = self._field.characteristic(), self._field.degree()

        def strength(degree: int) -> Strength:
            """A small subfield is searched to the end, so its greatest trace may count. A fifth of
            the curves over a large one have a trace above sqrt(q)."""
            q = p**degree
            trace = isqrt(q if q > SURE_SUBFIELD else 4 * q)
            h = _cofactor(p, cofactor) if degree == m else q + 1 - trace
            return expected_strength(p, m, degree, h)

        proper = [m // r for r in reversed(prime_divisors(m)) if (p, r) != (2, 2)]
        usable = [d for d in proper if (p**d).bit_length() <= COUNTABLE_BITS and cofactor is None]
        *subfields, last = [self._degree] if is_given else [*usable, m]
        for degree in subfields:
            if level.admits(strength(degree)) and (
                p**degree > SURE_SUBFIELD or first_curve(self._field, degree, level, self._a)
            ):
                return degree
        if level.admits(best := strength(last)):
            return last
        raise ValueError(
            f"no curve over {field_name(self._field)}{' with that subfield' * is_given} has "
            f"{level}: the group has about {best.group_bits:,} bits, and its logarithms take about "
            f"2^{best.security:.1f} steps; find_fields lists fields that reach the level"
        )

    def _is_constructed(self) -> bool:
        if self._weak != "anomalous":
            return self._weak == "supersingular"
        q = self._field.order()
        if self._a == 0 and self._field.characteristic() > 3:
            return True
        if q.bit_length() in _ANOMALOUS_TRIED_BITS:
            return False
        if anomalous_discriminants(q):
            return True
        if q.bit_length() > _ANOMALOUS_LIMIT_BITS:
            raise ValueError(
                "the anomalous curves over this field are out of reach: trying is limited to "
                f"2^{_ANOMALOUS_LIMIT_BITS} elements, and constructing to q with 4q = 1 + D v^2 "
                f"and D up to {LARGEST_DISCRIMINANT:,}; take a field such as "
                f"GF({anomalous_prime_near(min(q, 2**521))})"
            )
        return False

    def _candidates(self, cofactor: object) -> Candidates:
        field, degree = self._field, self._degree
        p, m = field.characteristic(), field.degree()
        if self._weak == "smooth" and field.order().bit_length() > _SMOOTH_LIMIT_BITS:
            raise ValueError(
                f"smooth orders are too rare in so large a field; the limit is {_SMOOTH_LIMIT_BITS}"
                " bits"
            )
        if p == 2 and m == 2 * degree and not self._weak:
            raise ValueError(
                "over a quadratic extension, the points of trace zero of an ordinary binary curve "
                f"have an even order; choose another subfield_degree, or {m} for general curves"
            )
        if degree != m and (p**degree).bit_length() > COUNTABLE_BITS:
            raise ValueError(
                f"the subfield must have fewer than 2^{COUNTABLE_BITS} elements; for general "
                f"curves pass subfield_degree={m}"
            )
        if degree != m and cofactor is not None:
            raise TypeError(f"cofactor= is for general curves; pass subfield_degree={m} with it")
        if (p**degree).bit_length() > COUNTABLE_BITS and not has_pari():
            raise ImportError(f"the points of such large curves are counted by PARI; {INSTALL}")
        h = _cofactor(p, cofactor)
        if p == 2 and h % 2:
            raise ValueError(
                "an ordinary binary curve has an even order, so the cofactor must be even"
            )
        a = 0 if p <= 3 else p - 3 if self._a is None else self._a
        if p > 3 and not a:
            raise ValueError("with a = 0 there are at most six orders; try those twists directly")
        return Candidates(p, tuple(field.modulus()), degree, a, h, self._seed, self._weak)

    def run(
        self,
        executor: Executor | None = None,
        jobs: object = 1,
        tasks: object = None,
        checkpoint: object = None,
    ) -> None:
        """Raises ValueError if there are fewer curves than were asked for."""
        if executor is not None and not callable(getattr(executor, "submit", None)):
            raise TypeError(f"executor must be an Executor, not {type(executor).__name__}")
        processes = integer(jobs, "jobs", 1, MOST_JOBS)
        if executor is not None and processes != 1:
            raise TypeError("pass jobs= or an executor, not both")
        width = None if tasks is None else integer(tasks, "tasks", least=1)
        path = None if checkpoint is None else as_path(checkpoint, "checkpoint")
        if self.candidates and self._state:
            with (
                self._state.kept_in(path) if path else nullcontext(),
                open_crew(executor, processes, self.candidates.needs_pari) as crew,
            ):
                if width and crew.width > 1:
                    crew = crew._replace(width=width)
                self._gather(self.candidates, self._state, crew)
            found = sum(map(self._keeps, self._state.settled_hits()))
        else:
            self._construct()
            found = len(self._constructed)
        if found < self._wanted:
            raise ShortfallError(self._shortfall(found))

    def _gather(self, candidates: Candidates, state: Checkpoint, crew: Crew) -> None:
        """The level only sifts the hits, so one checkpoint serves every level."""
        asked, misses, lacking = 0, 0, self._wanted
        while lacking and misses < _MOST_MISSES:
            _hand_out(candidates, state, asked + lacking, crew)
            hits = state.settled_hits()[asked : asked + lacking]
            if len(hits) < lacking:
                return
            kept = sum(map(self._keeps, hits))
            asked, misses, lacking = (
                asked + lacking,
                0 if kept else misses + lacking,
                lacking - kept,
            )

    def _keeps(self, hit: Hit) -> bool:
        if self._level and self.candidates and hit not in self._verdicts:
            with uncounted():
                self._verdicts[hit] = self._level.is_met_by(self.candidates.curve(self._field, hit))
        return self._verdicts.get(hit, True)

    def _construct(self) -> None:
        if self._constructed:
            return
        with uncounted(), progress("Constructing curves") as advance:
            maker = Constructions(self._field, self._degree, self._a, self._seed)
            curves = maker.anomalous if self._weak == "anomalous" else maker.supersingular
            self._constructed.extend(islice(curves(advance), self._wanted))

    def found(self) -> list[EllipticCurve]:
        """The beginning of the result, or after `run` all of it."""
        if self.candidates and self._state:
            hits = islice(filter(self._keeps, self._state.settled_hits()), self._wanted)
            return [self.candidates.curve(self._field, hit) for hit in hits]
        return list(self._constructed)

    def may_find(self, curves: list[EllipticCurve]) -> bool:
        """False if the result will lack one of them, as far as that shows before the work."""
        if len(set(curves)) > self._wanted:
            return False
        if not (candidates := self.candidates):
            self._construct()
            return set(curves) <= set(self._constructed)
        numbers = [n for E in curves if (n := candidates.number_of_hit(E)) is not None]
        last = max(numbers, default=0)
        if len(numbers) < len(curves) or last > candidates.reach(self._wanted):
            return False
        if self._level and not all(map(self._level.is_met_by, curves)):
            return False
        # Over a small field another seed's curves are within reach too, so hits are counted.
        start, earlier, deadline = 0, 0, time.monotonic() + _LOOK_AHEAD_SECONDS
        while start < last and not candidates.needs_pari and time.monotonic() < deadline:
            start, hit = candidates.search(start, min(start + 64, last))
            if (earlier := earlier + bool(hit and self._keeps(hit))) >= self._wanted:
                return False
        return True

    def _shortfall(self, found: int) -> str:
        p, m = self._field.characteristic(), self._field.degree()
        others = ["a"] * (p > 3 and (self.candidates is not None or self._a is not None))
        others += ["subfield_degree"] * (m > 1 and self._weak != "anomalous")
        advice = "ask for fewer, or " * bool(found) + "try another "
        advice += " or ".join([*others, "field"])
        if not self.candidates:
            where = f"GF({p}^{self._degree})" if self._degree > 1 else f"GF({p})"
            is_partial = self._weak == "anomalous" and 4 * p**m > LARGEST_DISCRIMINANT
            return (
                f"only {found} {self._weak} curves over {where}"
                f"{' with that a' * (self._a is not None)} "
                f"{'can be constructed' if is_partial else 'exist'}, up to isomorphism; {advice}"
            )
        if self._state and found < len(self._state.settled_hits()):
            return (
                f"only {found} of the {len(self._state.settled_hits()):,} curves with a group of "
                f"prime order that were found have {self._level}"
                f"{', with Weil descent (GHS) counted' * (p == 2)}; {advice}"
            )
        quality = {
            None: "have a group of prime order, without repeats and weak curves",
            "anomalous": "are anomalous, without repeats",
            "smooth": f"were found to have no prime factor above {self.candidates.smoothness:,}",
        }[self._weak]
        return f"only {found} of all {self.candidates.total:,} candidates {quality}; {advice}"


def first_curve(
    field: Field, degree: int, level: Level, a: int | None = None
) -> EllipticCurve | None:
    """The first at that level over the subfield of that degree, if there is any."""
    asked = level.security or None, level.group_bits or None
    search = Search(field, 1, 0, degree, a, None, None, *asked)
    with suppress(ShortfallError):
        search.run()
    return next(iter(search.found()), None)


def _cofactor(p: int, given: object) -> int:
    return (2 if p == 2 else 1) if given is None else integer(given, "cofactor", 1, 2**16)


def _subfield_degree(field: Field, given: object, weak: str | None) -> int:
    m = field.degree()
    if given is None:
        return m if weak == "anomalous" else m // max(prime_divisors(m), default=1)
    degree = integer(given, "subfield_degree", least=1)
    if weak == "anomalous" and degree != m:
        raise ValueError("anomalous curves are sought over the whole field; omit subfield_degree")
    if degree != m and (m % degree or not is_prime(m // degree)):
        raise ValueError(
            f"subfield_degree must be {m}, or {m} over one of its prime factors: otherwise the "
            "points of trace zero have subgroups"
        )
    return degree


def _hand_out(candidates: Candidates, state: Checkpoint, count: int, crew: Crew) -> None:
    """A range that ends early, at a hit, leaves a gap that is handed out again."""
    size = 32 if candidates.needs_pari else 4096 if candidates.weak == "anomalous" else 256
    running: dict[Future[_Outcome], tuple[int, int]] = {}
    with progress("Searching for curves") as advance, _cancelling(running):
        while state.reached < state.horizon(count):
            while len(running) < crew.width and (work := _next_range(state, running, count, size)):
                running[crew.submit(candidates.search, *work)] = work
            for future in wait(running, timeout=0.2, return_when=FIRST_COMPLETED).done:
                start, (stop, hit) = running.pop(future)[0], future.result()
                state.record(start, stop, hit)
                advance(stop - start)
            crew.check()
            advance(0)


@contextmanager
def _cancelling(running: dict[Future[_Outcome], tuple[int, int]]) -> Iterator[None]:
    try:
        yield
    finally:
        for future in running:
            future.cancel()


def _next_range(
    state: Checkpoint, running: dict[Future[_Outcome], tuple[int, int]], count: int, size: int
) -> tuple[int, int] | None:
    busy = dict(running.values())
    for start, end in state.gaps():
        while start in busy:
            start = busy[start]
        stop = min(start + size, end, state.horizon(count), *(s for s in busy if s > start))
        if start < stop:
            return start, stop
    return None
