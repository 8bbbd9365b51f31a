"""The search for curves with a large group of prime order, or with a chosen weakness."""

from __future__ import annotations

import time
from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import nullcontext, suppress
from itertools import islice
from math import isqrt
from typing import SupportsIndex

from oefec._base.arguments import integer, one_of
from oefec._base.counting import uncounted
from oefec._base.files import PathLike, as_path
from oefec._base.pari import INSTALL, has_pari
from oefec._base.progress import progress
from oefec.curves.curve import EllipticCurve
from oefec.explore.candidates import Candidates
from oefec.explore.checkpoint import Checkpoint
from oefec.explore.cofactors import check_seeded_montgomery, check_together, read_cofactor
from oefec.explore.constructions import (
    LARGEST_DISCRIMINANT,
    Constructions,
    anomalous_discriminants,
    anomalous_prime_near,
)
from oefec.explore.executors import open_crew
from oefec.explore.levels import Level, Strength, expected_strength, read_level
from oefec.explore.own_candidates import OwnCandidates
from oefec.explore.ranges import hand_out
from oefec.explore.search_options import check_field, check_own_parts, choose_subfield
from oefec.explore.sifting import Predicate, Sifter
from oefec.fields.field import Field
from oefec.fields.text import field_name
from oefec.integers.primes import prime_divisors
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
    twist_cofactor: SupportsIndex | None = None,
    model: str = "weierstrass",
    candidates: Iterable[object] | None = None,
    predicate: Predicate | None = None,
    weak: str | None = None,
    checkpoint: PathLike | None = None,
    jobs: SupportsIndex = 1,
    tasks: SupportsIndex | None = None,
) -> list[EllipticCurve]:
    """Searches for curves over a field that have a large subgroup of prime order.

    If the coefficients lie in a subfield, that subgroup is the points of trace zero. No two of the
    curves are isomorphic. Unless `weak` is given, none allows a transfer of logarithms, as by a
    pairing, that beats Pollard's rho. The result depends neither on where the search runs nor on
    how often it was resumed.

    Args:
        field: The field of the curves' points.
        count: How many curves are wanted. A `ValueError` says so if there are fewer.
        seed: The seed of the sequence of equations that are tried.
        executor: Any `concurrent.futures.Executor`, or a Dask client, to do the work.
        security: A level in bits at which `audit` flags no curve, though it may flag the twist.
        group_bits: The least length of the prime. With either level, the default subfield is the
            least whose curves reach it, or else the whole field.
        subfield_degree: The curves are defined over GF(p^subfield_degree), by default the least
            subfield with a prime degree above it. With `candidates` or `twist_cofactor` the default
            is the whole field. Above 2^64 PARI counts the points.
        a: The coefficient a of y^2 = x^3 + ax + b, by default -3. For Edwards curves the default is
            -1 where that is a square, and else 1, so that their addition law is complete.
        cofactor: Over the whole field, the order is this times a prime. The default is 1, but 2 for
            binary curves, 4 for Edwards curves, and 4 or 8 for Montgomery curves.
        twist_cofactor: The order of the quadratic twist is to be this times a prime too.
        model: "weierstrass", "edwards" or "montgomery".
        candidates: Your own equations to try in order, in place of the seeded sequence. They may be
            endless. Each is b, [a, b] or five invariants; d or [a, d]; or A or [A, B].
        predicate: Your own test. It is called in turn on each curve that meets the other
            conditions, whose order is then known, and returns whether to keep it.
        weak: "supersingular", "anomalous" or "smooth" asks for such curves instead.
        checkpoint: A file in which the search records its progress, and from which it resumes.
        jobs: The number of processes on this machine.
        tasks: How many ranges of candidates an executor is handed at a time.

    >>> from oefec import GF, find_curves
    >>> [E] = find_curves(GF(2**14 - 3, 13))
    >>> E.subgroup_order().bit_length(), E.cofactor() == 2**14 - 2 - E.subfield_trace()
    (168, True)
    >>> [E] = find_curves(GF(223, 37), security=128)
    >>> E.subgroup_order().bit_length()
    281
    >>> find_curves(GF(53), weak="anomalous")[0].order()
    53
    >>> find_curves(GF(2**31 - 1), model="edwards", twist_cofactor=4, candidates=range(2, 10**6))
    [x^2 + y^2 = 1 + 1556*x^2*y^2 over GF(2**31 - 1)]
    """
    search = Search(
        field,
        count,
        seed,
        subfield_degree=subfield_degree,
        a=a,
        cofactor=cofactor,
        weak=weak,
        security=security,
        group_bits=group_bits,
        twist_cofactor=twist_cofactor,
        model=model,
        candidates=candidates,
        predicate=predicate,
    )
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
        twist_cofactor: object = None,
        model: str = "weierstrass",
        candidates: Iterable[object] | None = None,
        predicate: Predicate | None = None,
    ) -> None:
        check_field(field, model)
        check_own_parts(candidates, predicate, seed)
        if weak is not None:
            one_of(weak, WEAKNESSES, "weakness")
            given = {"cofactor": cofactor, "twist_cofactor": twist_cofactor}
            if name := next((name for name in given if given[name] is not None), None):
                raise TypeError(f"{name}= is for groups of prime order; leave it out with weak=")
            if candidates is not None or model != "weierstrass":
                raise TypeError("weak= has its own equations; leave out candidates= and model=")
        self._model, self._predicate = model, predicate
        self._field, self._weak, self._level = field, weak, read_level(group_bits, security)
        if weak and self._level:
            raise TypeError("a weak curve has no level; leave out security= and group_bits=")
        self._wanted, self._seed = integer(count, "count", least=0), integer(seed, "seed")
        self._a = None if a is None else integer(a, "a") % field.characteristic()
        if model == "montgomery" and a is not None:
            raise TypeError("a Montgomery curve has no a; its A is what the search varies")
        if subfield_degree is None and (candidates is not None or twist_cofactor is not None):
            subfield_degree = field.degree()
        self._degree = choose_subfield(field, subfield_degree, weak, model)
        if self._level:
            self._degree = self._degree_for(self._level, subfield_degree is not None, cofactor)
        self._found: list[EllipticCurve] = []
        self.candidates = None
        if not self._is_constructed():
            self.candidates = tried = self._candidates(cofactor, twist_cofactor, candidates)
            own = None if candidates is None else OwnCandidates(field, tried, candidates)
            self._state = Checkpoint(tried, own)
            self._sifter = Sifter(field, tried, own, self._wanted, self._level, predicate)
            self._found = self._sifter.kept

    def _degree_for(self, level: Level, is_given: bool, cofactor: object) -> int:
        """That of the least subfield with curves at the level, since they are the quickest."""
        p, m = self._field.characteristic(), self._field.degree()

        def strength(degree: int) -> Strength:
            """A small subfield is searched to the end, so its greatest trace may count. A fifth of
            the curves over a large one have a trace above sqrt(q)."""
            q = p**degree
            trace = isqrt(q if q > SURE_SUBFIELD else 4 * q)
            h = read_cofactor(q, self._model, cofactor) if degree == m else q + 1 - trace
            return expected_strength(p, m, degree, h)

        is_even = p == 2 or self._model != "weierstrass"  # the order of every twist
        proper = [m // r for r in reversed(prime_divisors(m)) if not (is_even and r == 2)]
        usable = [d for d in proper if (p**d).bit_length() <= COUNTABLE_BITS and cofactor is None]
        *subfields, last = [self._degree] if is_given else [*usable, m]
        for degree in subfields:
            if level.admits(strength(degree)) and (
                p**degree > SURE_SUBFIELD
                or first_curve(self._field, degree, level, self._a, self._model)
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

    def _candidates(self, cofactor: object, twist_cofactor: object, own: object) -> Candidates:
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
        if degree != m and (cofactor, twist_cofactor) != (None, None):
            name = "twist_cofactor" if cofactor is None else "cofactor"
            raise TypeError(f"{name}= is for general curves; pass subfield_degree={m} with it")
        if (p**degree).bit_length() > COUNTABLE_BITS and not has_pari():
            raise ImportError(f"the points of such large curves are counted by PARI; {INSTALL}")
        h, twist_h = read_cofactor(field.order(), self._model, cofactor), None
        if self._model == "montgomery" and own is None:
            check_seeded_montgomery(field.order(), h)
        if twist_cofactor is not None:
            twist_h = read_cofactor(field.order(), self._model, twist_cofactor, "twist_cofactor")
            check_together(field.order(), h, twist_h)
        a, sequence = self._fixed_coefficient(), "seeded" if own is None else "own"
        if p > 3 and not a and own is None and self._model == "weierstrass":
            raise ValueError("with a = 0 there are at most six orders; try those twists directly")
        return Candidates(
            p,
            tuple(field.modulus()),
            degree,
            a,
            h,
            self._seed,
            self._weak,
            self._model,
            twist_h,
            sequence,
        )

    def _fixed_coefficient(self) -> int:
        p = self._field.characteristic()
        if self._model == "edwards":
            if self._a == 0:
                raise ValueError("an Edwards curve with a = 0 is singular")
            return self._a or (p - 1 if pow(p, self._degree, 4) == 1 else 1)
        if p <= 3 or self._model == "montgomery":
            return 0
        return p - 3 if self._a is None else self._a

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
        if self.candidates:
            with self._state.kept_in(path) if path else nullcontext():
                self._sifter.take(self._state.settled_hits(self._sifter.judged))
                with open_crew(executor, processes, self.candidates.needs_pari) as crew:
                    if width and crew.width > 1:
                        crew = crew._replace(width=width)
                    hand_out(self.candidates, self._state, self._sifter, crew)
        else:
            self._construct()
        if len(self._found) < self._wanted:
            raise ShortfallError(self._shortfall(len(self._found)))

    def _construct(self) -> None:
        if self._found:
            return
        with uncounted(), progress("Constructing curves") as advance:
            maker = Constructions(self._field, self._degree, self._a, self._seed)
            curves = maker.anomalous if self._weak == "anomalous" else maker.supersingular
            wanted = filter(self._predicate or (lambda _: True), curves(advance))
            self._found.extend(islice(wanted, self._wanted))

    def found(self) -> list[EllipticCurve]:
        """The beginning of the result, or after `run` all of it."""
        return [*self._found]

    def may_find(self, curves: list[EllipticCurve]) -> bool:
        """False if the result will lack one of them, as far as that shows before the work."""
        if len(set(curves)) > self._wanted:
            return False
        if not (candidates := self.candidates):
            self._construct()
            return set(curves) <= set(self._found)
        if self._state.own:  # they can be read only once
            return all(E.base_field() == self._field for E in curves)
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
            found = hit and candidates.curve(self._field, hit)
            earlier += found is not None and (not self._level or self._level.is_met_by(found))
            if earlier >= self._wanted:
                return False
        return True

    def _shortfall(self, found: int) -> str:
        p, m = self._field.characteristic(), self._field.degree()
        has_a = self._model == "edwards" or (p > 3 and self._model == "weierstrass")
        others = ["a"] * (has_a and (self.candidates is not None or self._a is not None))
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
        if own := self._state.own:
            advice = own.advice()
        if account := self._sifter.account():
            descent = ", with Weil descent (GHS) counted" * bool(p == 2 and self._level)
            return (
                f"only {found} of the {self._sifter.judged:,} curves that were found with such an "
                f"order will do, as {account}{descent}; {advice}"
            )
        twist = " and such a twist" * bool(self.candidates.twist_cofactor)
        quality = {
            None: f"have a group of prime order{twist}, without repeats and weak curves",
            "anomalous": "are anomalous, without repeats",
            "smooth": f"were found to have no prime factor above {self.candidates.smoothness:,}",
        }[self._weak]
        return f"only {found} of all {self._state.total:,} candidates {quality}; {advice}"


def first_curve(
    field: Field, degree: int, level: Level, a: int | None = None, model: str = "weierstrass"
) -> EllipticCurve | None:
    """The first at that level over the subfield of that degree, if there is any."""
    asked = level.security or None, level.group_bits or None
    search = Search(field, 1, 0, degree, a, None, None, *asked, model=model)
    with suppress(ShortfallError):
        search.run()
    return next(iter(search.found()), None)
