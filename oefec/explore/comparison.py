"""Methods side by side on the same scalars: what each counts, needs and takes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

from propcache.api import cached_property

from oefec._base.arguments import MAX_SCALAR_BITS, amount, integer, is_list_like, random_source
from oefec._base.counting import full_weights, uncounted
from oefec._base.listing import bounded
from oefec._base.machine import cpu_name
from oefec._base.progress import progress
from oefec._base.stopwatch import Job, measure
from oefec._base.version import __version__
from oefec._core import _native
from oefec.arithmetic.choices import choose_map
from oefec.curves.curve import EllipticCurve
from oefec.curves.plan import Plan
from oefec.curves.point import Point
from oefec.curves.scalars import plan
from oefec.engine.choice import choose
from oefec.explore.comparison_table import WEIGHTS, Comparison
from oefec.explore.entrants import Entrant, distinct, read_curves, read_methods
from oefec.explore.measurement import Measurement
from oefec.formulas.coordinates.system import Coordinates
from oefec.machines.machine import Machine, as_machine
from oefec.machines.memory import most_of, ram_on
from oefec.methods.listing import Method, Options
from oefec.plans.law import X_ONLY

System: TypeAlias = str | type[Coordinates]
Entry: TypeAlias = str | Method | tuple[str | Method, Mapping[str, Any]] | Mapping[str, Any]

_SCALARS = 16
# Steps of all plans together. A limit on time would make the counts depend on the machine.
_ALLOWANCE = 2**19
_TIMED_SECONDS, _MOST_REPEATS = 0.05, 15


def compare(
    curve: EllipticCurve | Iterable[EllipticCurve] | Mapping[str, EllipticCurve],
    methods: Iterable[Entry] | Mapping[str, Entry] | None = None,
    *,
    weights: Mapping[str, float] | None = None,
    machine: Machine | str | None = None,
    ram: SupportsIndex | None = None,
    timed: bool | None = None,
    bits: SupportsIndex | None = None,
    scalars: SupportsIndex | None = None,
    seed: SupportsIndex = 0,
    frobenius: str = "auto",
    coordinates: System | Iterable[System] = "auto",
) -> Comparison:
    """Runs methods of scalar multiplication on the same inputs, and ranks them by cost.

    Each method is counted and timed, and its results are checked. It is left out on a curve to
    which it does not apply. The result is a `Comparison`.

    Args:
        curve: A curve, a list of curves, or a mapping from labels to curves.
        methods: A list of methods, or a mapping from labels to methods. Each is a name, your own
            function, or a pair `(method, options)`. By default they are "auto" and all of
            `E.methods()`.
        weights: The price of each operation, with the keys of `OperationCounts.cost`. By default a
            field product costs 1, a square 0.8 and an inversion 20.
        machine: A `Machine` or the name of a preset. The rows of all curves are then ranked
            together by their predicted cycles.
        ram: A limit in bytes. Only the rows that fit in it are kept. On a machine with 8-bit words
            the constants must fit too.
        timed: Whether to time the methods on this computer. By default they are timed unless a
            machine is given.
        bits: The length of the scalars. By default it is that of the subgroup's order, where that
            is quick to find.
        scalars: How many random scalars to use. By default there are 16, or fewer if the methods
            take very many steps.
        seed: The seed from which the scalars and the points are drawn.
        frobenius: The method of `FieldElement.frobenius`, for each row whose options name none.
        coordinates: The name or the class of a coordinate system, for each row whose options name
            none. With a list of systems, such a method gets a row for each.

    >>> import oefec
    >>> from oefec import compare
    >>> methods = {"w = 2": ("wnaf", {"w": 2}), "w = 4": ("wnaf", {"w": 4}), "phi": "cyclic-window"}
    >>> [row.method for row in compare(oefec.curve("kobayashi-7"), methods)]
    ['phi', 'w = 4', 'w = 2']
    """
    curves, named = read_curves(curve), None if methods is None else read_methods(methods)
    count = None if scalars is None else integer(scalars, "scalars", 1, 10_000)
    length = None if bits is None else integer(bits, "bits", 1, MAX_SCALAR_BITS)
    room = None if ram is None else integer(ram, "ram", least=1)
    number, prices = integer(seed, "seed"), _read_weights(weights)
    target = None if machine is None else as_machine(machine)
    is_timed = target is None if timed is None else timed
    systems: list[Any] = (
        [*bounded(coordinates, "coordinates")] if is_list_like(coordinates) else [coordinates]
    )
    with uncounted():
        heats = [_Heat(label, E, length, number, frobenius) for label, E in curves.items()]
        notes = _enter_all(heats, named, systems)
        steps = 1 + sum(len(runner.first.steps) for heat in heats for runner in heat.runners)
        count = count or min(_SCALARS, 1 + _ALLOWANCE // steps)
        rows: list[Measurement] = []
        with progress("Comparing methods", sum(len(heat.runners) for heat in heats)) as advance:
            for heat in heats:
                heat.draw(count)
                fitting, too_large = [], []
                for runner in heat.runners:
                    plans = heat.plans(runner)
                    row = heat.counted(runner, plans, prices, target)
                    needed = ram_on(target, row.ram or 0, row.tables or 0)
                    if room and needed > room:
                        constants = " with its constants" * (needed != row.ram)
                        too_large.append(f"{row.method} ({needed:,}{constants})")
                    else:
                        fitting.append(heat.timed(row, runner, plans) if is_timed else row)
                    advance(1)
                rows += sorted(fitting, key=lambda row: row.cost or 0)
                if too_large:
                    listed = ", ".join(too_large)
                    notes.append(f"Over {room:,} bytes of RAM on {heat.label}: {listed}.")
    rows.sort(key=lambda row: row.cycles or 0)
    notes += _cautions(heats)
    first = heats[0]
    about = first.curve, first.bits, first.curve.base_field().kernel, tuple(rows), first.way, number
    return Comparison(*about, (*prices.items(),), __version__, cpu_name(), target, (*notes,))


def _read_weights(weights: Mapping[str, float] | None) -> dict[str, float]:
    if weights is None:
        return WEIGHTS
    if isinstance(weights, Mapping):
        weights = {key: amount(value, f"the weight of {key}") for key, value in weights.items()}
    if not any((full := full_weights(weights)).values()):
        raise ValueError('weights needs one above 0, as in {"M": 1, "S": 0.8, "I": 20}')
    return full


def _enter_all(
    heats: Sequence[_Heat], named: list[Entrant] | None, systems: list[Any]
) -> list[str]:
    """What one curve refuses is left out there, with a sentence that says why. What every curve
    refuses is an error."""
    every = ["auto", *dict.fromkeys(name for heat in heats for name in heat.curve.methods())]
    left_out: list[str] = []
    for entrant in read_methods(every) if named is None else named:
        is_open = "coordinates" not in entrant.options
        for system in systems if is_open else ["auto"]:
            refusals = {}
            takers = [h for h in heats if named or entrant.method in ("auto", *h.curve.methods())]
            for heat in takers:
                try:
                    heat.enter(entrant, system, names_system=is_open and len(systems) > 1)
                except ValueError as error:
                    refusals[heat.label] = error
            if len(refusals) == len(takers):
                raise next(iter(refusals.values()))
            left_out += (f"{entrant.label} is left out on {c}: {e}." for c, e in refusals.items())
    for heat in heats:
        labels = distinct(runner.label for runner in heat.runners)
        heat.runners = [
            r._replace(label=text) for r, text in zip(heat.runners, labels, strict=True)
        ]
    return left_out


def _cautions(heats: Sequence[_Heat]) -> Iterator[str]:
    runners = [(heat, runner) for heat in heats for runner in heat.runners]
    ways = {r.label: r.first.frobenius for heat, r in runners if r.first.frobenius != heat.way}
    yield from (f'{label} has its own frobenius="{way}".' for label, way in ways.items())
    if own := dict.fromkeys(runner.label for _, runner in runners if callable(runner.method)):
        yield f"Proved for these scalars alone: {', '.join(own)}. oefec.check_method tries more."


class _Case(NamedTuple):
    k: int
    P: Point


class _Runner(NamedTuple):
    """An entrant on one curve."""

    label: str
    method: str | Method
    options: Options
    first: Plan  # for the first scalar


class _Heat:
    """The part of a comparison on one curve. Its cases do not depend on the other curves."""

    def __init__(
        self, label: str, curve: EllipticCurve, bits: int | None, seed: int, frobenius: str
    ) -> None:
        self.label, self.curve, self.way = label, curve, choose_map(curve.base_field(), frobenius)
        self.bits = bits or curve.engine.orders.scalar_bits()
        self.runners: list[_Runner] = []
        self._cases = _cases(curve, self.bits, random_source(seed))
        self._sample = [next(self._cases)]

    def enter(self, entrant: Entrant, system: System, names_system: bool) -> None:
        """An option is passed only where it changes something, so that "auto" is timed as k * P."""
        (label, method, own), k = entrant, self._sample[0].k
        options: Options = {**own} if system == "auto" else {**own, "coordinates": system}
        is_open = "frobenius" not in own
        if (
            is_open
            and choose(self.curve.engine.facts, k, method, {**options}).law.frobenius != self.way
        ):
            options["frobenius"] = self.way
        first = plan(self.curve, k, method, **options)
        if is_open and first.frobenius != self.way:
            raise TypeError(
                f"the method {first.method} takes frobenius= as an option of its own, so it cannot "
                "be made to take phi as the others do; rename that option"
            )
        label += f", {first.coordinates}" * names_system
        self.runners.append(_Runner(label, method, options, first))

    def draw(self, count: int) -> None:
        self._sample += islice(self._cases, count - len(self._sample))

    def plans(self, runner: _Runner) -> list[Plan]:
        """One for each scalar, each proved."""
        _, method, options, first = runner
        plans = [first, *(plan(self.curve, k, method, **options) for k, _ in self._sample[1:])]
        for recorded in plans:
            if not recorded.verify():
                raise ValueError(recorded.recording.why_wrong(self.curve.engine.orders.is_known))
        return plans

    def counted(
        self,
        runner: _Runner,
        plans: Sequence[Plan],
        weights: Mapping[str, float],
        machine: Machine | None,
    ) -> Measurement:
        counts = [recorded.cost() for recorded in plans]
        costs = [ops.cost(weights) for ops in counts]
        cycles = [recorded.cycles(machine) for recorded in plans] if machine else []
        points, ram, tables = most_of(recorded.memory for recorded in plans)
        return Measurement(
            method=runner.label,
            coordinates=runner.first.coordinates,
            additions=fmean(recorded.additions for recorded in plans),
            doublings=fmean(recorded.doublings for recorded in plans),
            triplings=fmean(recorded.triplings for recorded in plans),
            mul=fmean(ops.field.mul for ops in counts),
            sqr=fmean(ops.field.sqr for ops in counts),
            inv=fmean(ops.field.inv for ops in counts),
            frobenius=fmean(ops.field.frobenius for ops in counts),
            seconds=None,
            kernel_seconds=None,
            scalars=len(plans),
            cost=fmean(costs),
            spread=stdev(costs) if len(costs) > 1 else None,
            cycles=fmean(cycles) if cycles else None,
            cycles_spread=stdev(cycles) if len(cycles) > 1 else None,
            points=points,
            ram=ram,
            tables=tables,
            curve=self.curve,
            curve_label=self.label,
            bits=self.bits,
            kernel=self.curve.base_field().kernel,
        )

    @cached_property
    def _products(self) -> list[Point]:
        return [P.multiply(k, "binary") for k, P in self._sample]

    def timed(self, row: Measurement, runner: _Runner, plans: Sequence[Plan]) -> Measurement:
        (label, method, options, _), sample, products = runner, self._sample, self._products
        job = Job.in_python(
            lambda: [P.multiply(k, method, **options) for k, P in sample], len(sample), products
        )
        work = [*zip(plans, (P for _, P in sample), products, strict=True)]
        jobs, kernel_name = {(name := f"the method {label}"): job}, f"the kernel's {label}"
        if kernel_job := _kernel_job(work):
            jobs[kernel_name] = kernel_job
        seconds = measure(jobs, _MOST_REPEATS, enough=_TIMED_SECONDS)
        return replace(row, seconds=seconds[name], kernel_seconds=seconds.get(kernel_name))


def _cases(curve: EllipticCurve, bits: int, rng: Random) -> Iterator[_Case]:
    """The points have trace zero where phi applies, as the published methods ask."""
    subgroup = bool(curve.engine.orders.subgroup_order_if_easy())
    while True:
        k = rng.getrandbits(bits) | 1 << bits - 1
        P = curve.random_point(rng, subgroup=subgroup)
        if not curve.engine.facts.frobenius_obstacle() and not curve.engine.has_trace_zero(P):
            P -= P.frobenius()
            if P.is_zero():  # the subgroup lies in the subfield, and nothing would be timed
                P = curve.random_point(rng)
                P -= P.frobenius()
        yield _Case(k, P)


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
