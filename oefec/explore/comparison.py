"""Every method on one curve: what it counts, and what it takes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass
from functools import partial
from itertools import chain, islice
from random import Random
from statistics import fmean
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

from oefec._base.arguments import (
    MAX_SCALAR_BITS,
    brief,
    integer,
    is_list_like,
    look_up,
    random_source,
)
from oefec._base.counting import uncounted
from oefec._base.display import Sheet, duration
from oefec._base.listing import bounded
from oefec._base.progress import progress
from oefec._base.stopwatch import Job, measure
from oefec._core import _native
from oefec._stored import Reduced, restores, stored
from oefec.arithmetic.choices import choose_map
from oefec.curves.curve import EllipticCurve
from oefec.curves.plan import Plan
from oefec.curves.point import Point
from oefec.curves.scalars import plan
from oefec.engine.choice import choose
from oefec.formulas.coordinates.system import Coordinates
from oefec.methods.listing import Method, Options
from oefec.plans.law import X_ONLY

System: TypeAlias = str | type[Coordinates]

_SCALARS = 16
# Steps of all plans together. A limit on time would make the counts depend on the machine.
_ALLOWANCE = 2**19
_TIMED_SECONDS, _MOST_REPEATS = 0.05, 15


@restores("measurement")
@dataclass(frozen=True)
class Measurement:
    """Means over the scalars."""

    method: str
    coordinates: str
    additions: float
    doublings: float
    mul: float
    sqr: float
    inv: float
    seconds: float  # of P.multiply, from Python
    kernel_seconds: float | None  # of the group operations alone, without the recoding
    scalars: int
    frobenius: float | None = None  # maps of field elements; None as stored before format 4

    @property
    def ratio(self) -> float | None:
        """How many times as long `P.multiply` takes as its group operations."""
        return self.seconds / self.kernel_seconds if self.kernel_seconds else None

    def __reduce__(self) -> Reduced:
        return stored("measurement", *astuple(self))


@restores("comparison")
@dataclass(frozen=True, repr=False)
class Comparison:
    """What `compare` gives: the fastest method first."""

    curve: EllipticCurve
    bits: int
    kernel: str
    rows: tuple[Measurement, ...]
    # As stored before format 4, each row has its own way with phi, and neither of these is known.
    frobenius: str | None = None
    seed: int | None = None

    def __iter__(self) -> Iterator[Measurement]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, method: str) -> Measurement:
        return look_up({row.method: row for row in self.rows}, method, "method")

    def _title(self) -> str:
        scalars = f"scalars of {self.bits} bits"
        if self.seed is not None and self.rows:
            count = self.rows[0].scalars
            same = f"the same {count} scalars" if count > 1 else "the same scalar"
            scalars = f"{same} of {self.bits} bits (seed {brief(self.seed)})"
        return f"{self.curve.name() or self.curve}: {scalars}, on {self.kernel}"

    def sheet(self) -> Sheet:
        def line(row: Measurement) -> dict[str, object]:
            counts = row.additions, row.doublings, row.mul, row.sqr, row.inv, row.frobenius
            texts = ("" if n is None else f"{n:.1f}" for n in counts)
            return {
                "method": row.method,
                **dict(zip(("add", "double", "M", "S", "I", "Frobenius"), texts, strict=True)),
                "time": duration(row.seconds),
                "kernel": duration(row.kernel_seconds),
                "ratio": "" if row.ratio is None else f"{row.ratio:.2f}",
                "coordinates": row.coordinates,
                **({"scalars": row.scalars} if self.seed is None else {}),
            }

        lines = [*map(line, self.rows)]
        notes = [
            "time: P.multiply from Python. kernel: its group operations, without the recoding. "
            "ratio: the first over the second."
        ]
        if self.frobenius:
            is_map = self.frobenius in ("auto", "table")
            way = "one map of each coordinate, under Frobenius" if is_map else "squarings, under S"
            notes.insert(0, f'Every row counts phi as {way} (frobenius="{self.frobenius}").')
        headings = [*lines[0]] if lines else []
        return Sheet(self._title(), headings, [[*cells.values()] for cells in lines], notes)

    def to_csv(self) -> str:
        """A line for each method, with the curve's name and the figures unrounded."""
        rows = [(self.curve.name(), *astuple(row)) for row in self.rows]
        return Sheet("", ("curve", *Measurement.__dataclass_fields__), rows).as_csv()

    def to_latex(self) -> str:
        return self.sheet().as_latex()

    def __repr__(self) -> str:
        return self.sheet().as_text()

    def _repr_html_(self) -> str:
        return self.sheet().as_html()

    def __reduce__(self) -> Reduced:
        return stored(
            "comparison", self.curve, self.bits, self.kernel, self.rows, self.frobenius, self.seed
        )


def compare(
    curve: EllipticCurve,
    methods: Iterable[str | Method] | None = None,
    *,
    bits: SupportsIndex | None = None,
    scalars: SupportsIndex | None = None,
    seed: SupportsIndex = 0,
    frobenius: str = "auto",
    coordinates: System | Iterable[System] = "auto",
) -> Comparison:
    """Counts and times "auto" and each of `E.methods()`, or the names and functions given, and
    checks every result. All get the same scalars and points, and take phi in the same way. By
    default there are 16 scalars, or fewer if the plans are very long. With a list of coordinate
    systems, each method has a row for each.

    >>> import oefec
    >>> result = compare(oefec.curve("kobayashi-7"), ["binary", "cyclic-window"])
    >>> result["binary"].doublings, result["cyclic-window"].doublings < 29
    (174.0, True)
    """
    if not isinstance(curve, EllipticCurve):
        raise TypeError(f"compare needs an EllipticCurve, not {type(curve).__name__}")
    if methods is not None and not is_list_like(methods):
        raise TypeError("methods is a list of names and functions")
    count = None if scalars is None else integer(scalars, "scalars", 1, 10_000)
    length = None if bits is None else integer(bits, "bits", 1, MAX_SCALAR_BITS)
    number, way = integer(seed, "seed"), choose_map(curve.base_field(), frobenius)
    systems: list[Any] = (
        [*bounded(coordinates, "coordinates")] if is_list_like(coordinates) else [coordinates]
    )
    with uncounted():
        chosen: list[str | Method] = (
            ["auto", *curve.methods()] if methods is None else [*bounded(methods, "methods")]
        )
        order = _known_subgroup_order(curve)
        length = length or (order or curve.base_field().order()).bit_length()
        cases = _cases(curve, length, bool(order), random_source(number))
        sample = [next(cases)]
        entrants = [
            _enter(curve, method, sample[0].k, way, system)
            for method in chosen
            for system in systems
        ]
        steps = 1 + sum(len(entrant.first.steps) for entrant in entrants)
        sample += islice(cases, (count or min(_SCALARS, 1 + _ALLOWANCE // steps)) - 1)
        with progress("Comparing methods", len(entrants)) as advance:
            rows = []
            for entrant, label in zip(entrants, _labels(entrants, len(systems) > 1), strict=True):
                rows.append(_measure(entrant, label, sample))
                advance(1)
    rows.sort(key=lambda row: row.seconds)
    return Comparison(curve, length, curve.base_field().kernel, tuple(rows), way, number)


class _Case(NamedTuple):
    k: int
    P: Point
    product: Point


class _Entrant(NamedTuple):
    method: str | Method
    options: Options
    first: Plan  # for the first scalar


def _known_subgroup_order(curve: EllipticCurve) -> int | None:
    """If it can be had without PARI."""
    if curve.engine.orders.is_known:
        with suppress(ValueError):
            return curve.subgroup_order()
    return None


def _cases(curve: EllipticCurve, bits: int, subgroup: bool, rng: Random) -> Iterator[_Case]:
    """The points have trace zero where phi applies, as the published methods ask."""
    while True:
        k = rng.getrandbits(bits) | 1 << bits - 1
        P = curve.random_point(rng, subgroup=subgroup)
        if not curve.engine.facts.frobenius_obstacle() and not curve.engine.has_trace_zero(P):
            P -= P.frobenius()
            if P.is_zero():  # the subgroup lies in the subfield, and nothing would be timed
                P = curve.random_point(rng)
                P -= P.frobenius()
        yield _Case(k, P, P.multiply(k, "binary"))


def _enter(
    curve: EllipticCurve, method: str | Method, k: int, way: str, system: System
) -> _Entrant:
    """An option is passed only where it changes something, so that "auto" is timed as k * P."""
    options: Options = {} if system == "auto" else {"coordinates": system}
    if choose(curve.engine.facts, k, method, {**options}).law.frobenius != way:
        options["frobenius"] = way
    first = plan(curve, k, method, **options)
    if first.frobenius != way:
        raise TypeError(
            f"the method {first.method} takes frobenius= as an option of its own, so it cannot be "
            "made to take phi as the others do; rename that option"
        )
    return _Entrant(method, options, first)


def _labels(entrants: Sequence[_Entrant], with_coordinates: bool) -> list[str]:
    labels: dict[str, None] = {}
    for method, _, first in entrants:
        name = method if isinstance(method, str) else first.method
        name += f", {first.coordinates}" * with_coordinates
        numbered = (f"{name} #{n}" for n in range(2, len(entrants) + 1))
        labels[next(label for label in chain([name], numbered) if label not in labels)] = None
    return [*labels]


def _measure(entrant: _Entrant, label: str, sample: Sequence[_Case]) -> Measurement:
    method, options, first = entrant
    plans = [first, *(plan(first.curve, case.k, method, **options) for case in sample[1:])]
    job = Job.in_python(
        lambda: [P.multiply(k, method, **options) for k, P, _ in sample],
        len(sample),
        [case.product for case in sample],
    )
    costs = [recorded.cost().field for recorded in plans]
    work = [(recorded, P, Q) for recorded, (_, P, Q) in zip(plans, sample, strict=True)]
    jobs, kernel_name = {(name := f"the method {label}"): job}, f"the kernel's {label}"
    if kernel_job := _kernel_job(work):
        jobs[kernel_name] = kernel_job
    seconds = measure(jobs, _MOST_REPEATS, enough=_TIMED_SECONDS)
    return Measurement(
        method=label,
        coordinates=first.coordinates,
        additions=fmean(recorded.additions for recorded in plans),
        doublings=fmean(recorded.doublings for recorded in plans),
        mul=fmean(ops.mul for ops in costs),
        sqr=fmean(ops.sqr for ops in costs),
        inv=fmean(ops.inv for ops in costs),
        frobenius=fmean(ops.frobenius for ops in costs),
        seconds=seconds[name],
        kernel_seconds=seconds.get(kernel_name),
        scalars=len(sample),
    )


def _kernel_job(work: list[tuple[Plan, Point, Point]]) -> Job | None:
    kernels, law = work[0][0].curve.engine.dispatcher.kernels, work[0][0].recording.law
    if not kernels or law.coordinates == X_ONLY.coordinates:
        return None
    if any(recorded.result is None or recorded.recording.law != law for recorded, _, _ in work):
        return None
    if sum(recorded.doublings + len(recorded.steps) for recorded, _, _ in work) > 2**16:
        return None  # the timing loop does not answer Ctrl-C
    model, kernel = law.model(kernels.facts), kernels.under(law)
    enter = model.enter if model else lambda xy: xy
    programs = [kernels.compile(p.steps, p.result or 0, law) for p, _, _ in work]
    points = [enter(P.affine) for _, P, _ in work]
    run = partial(_native.time_plans, kernel, programs, law, points)
    return Job(run, len(work), [enter(expected.affine) for _, _, expected in work])
