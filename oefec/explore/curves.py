"""The search for curves with a large group of prime order, or with a chosen weakness."""

from __future__ import annotations

import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager, nullcontext
from itertools import islice
from typing import SupportsIndex

from oefec._base.arguments import integer, one_of
from oefec._base.counting import uncounted
from oefec._base.files import PathLike, as_path
from oefec._base.progress import progress
from oefec.curves.curve import EllipticCurve
from oefec.engine.pari_counting import INSTALL, has_pari
from oefec.explore.candidates import Candidates, Hit
from oefec.explore.checkpoint import Checkpoint
from oefec.explore.constructions import (
    LARGEST_DISCRIMINANT,
    Constructions,
    anomalous_discriminants,
    anomalous_prime_near,
)
from oefec.explore.executors import Crew, open_crew
from oefec.fields.field import Field
from oefec.integers.primes import is_prime, prime_divisors
from oefec.plans.facts import COUNTABLE_BITS

WEAKNESSES = "supersingular", "anomalous", "smooth"
MOST_JOBS = 1024

# One curve in a few sqrt(q) is anomalous. Trying finds one in seconds in fields of the first sizes,
# in bits, and in hours at the limit. In smaller fields, all of them can be constructed.
_ANOMALOUS_TRIED_BITS, _ANOMALOUS_LIMIT_BITS = range(15, 33), 50
_SMOOTH_LIMIT_BITS = 300
_LOOK_AHEAD_SECONDS = 2.0

_Outcome = tuple[int, Hit | None]


def find_curves(
    field: Field,
    count: SupportsIndex = 1,
    seed: SupportsIndex = 0,
    executor: Executor | None = None,
    *,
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

    The work runs in `jobs` processes, or on an executor or a Dask client, which is handed `tasks`
    ranges at a time. The result depends neither on that nor on how often the search was resumed
    from the file `checkpoint`.

    >>> from oefec import GF
    >>> [E] = find_curves(GF(2**14 - 3, 13))
    >>> E.subgroup_order().bit_length(), E.cofactor() == 2**14 - 2 - E.subfield_trace()
    (168, True)
    >>> find_curves(GF(53), weak="anomalous")[0].order()
    53
    """
    search = Search(field, count, seed, subfield_degree, a, cofactor, weak)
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
    ) -> None:
        if not isinstance(field, Field):
            raise TypeError(f"find_curves needs a field made by GF, not {type(field).__name__}")
        if weak is not None:
            one_of(weak, WEAKNESSES, "weakness")
            if cofactor is not None:
                raise TypeError("cofactor= is for groups of prime order; leave it out with weak=")
        self._field, self._weak = field, weak
        self._wanted, self._seed = integer(count, "count", least=0), integer(seed, "seed")
        self._degree = _subfield_degree(field, subfield_degree, weak)
        p = field.characteristic()
        self._a = None if a is None else integer(a, "a") % p
        self._constructed: list[EllipticCurve] = []
        self.candidates = None if self._is_constructed() else self._candidates(cofactor)
        self._state = self.candidates and Checkpoint(self.candidates)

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
        h = (2 if p == 2 else 1) if cofactor is None else integer(cofactor, "cofactor", 1, 2**16)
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
                if self._wanted:
                    _hand_out(self.candidates, self._state, self._wanted, crew)
            found = len(self._state.settled_hits())
        else:
            self._construct()
            found = len(self._constructed)
        if found < self._wanted:
            raise ValueError(self._shortfall(found))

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
            hits = self._state.settled_hits()[: self._wanted]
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
        # Over a small field another seed's curves are within reach too, so hits are counted.
        start, earlier, deadline = 0, 0, time.monotonic() + _LOOK_AHEAD_SECONDS
        while start < last and not candidates.needs_pari and time.monotonic() < deadline:
            start, hit = candidates.search(start, min(start + 64, last))
            if (earlier := earlier + bool(hit)) >= self._wanted:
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
        quality = {
            None: "have a group of prime order, without repeats and weak curves",
            "anomalous": "are anomalous, without repeats",
            "smooth": f"were found to have no prime factor above {self.candidates.smoothness:,}",
        }[self._weak]
        return f"only {found} of all {self.candidates.total:,} candidates {quality}; {advice}"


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
