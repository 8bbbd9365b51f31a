"""What the cheaper cyclic windows save in additions, and what they cost in time."""

from collections.abc import Iterator
from functools import partial
from itertools import product, repeat, starmap
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

from oefec._base.display import Sheet, duration
from oefec._base.progress import progress
from oefec._base.stopwatch import Job, measure
from oefec._core._native import time_recoding
from oefec.backends.recoders import RECODERS
from oefec.benchmark import multiples
from oefec.benchmark.rounds import Round, Row, calls, in_rounds, require_equal, timed
from oefec.curves.catalogue import curve
from oefec.curves.curve import EllipticCurve
from oefec.curves.scalars import plan
from oefec.engine.choice import choose
from oefec.explore.curves import find_curves
from oefec.fields.factory import GF
from oefec.fields.text import field_name
from oefec.integers.recoding.covers import cover_search
from oefec.methods.cyclic_window import fastest_options
from oefec.methods.frobenius_digits import digits_of
from oefec.methods.window_search import DEFAULT_BEAM, choose_searched_table
from oefec.plans.steps import Recorder

CURVES: tuple[str, ...] = ("kobayashi-7", "kobayashi-13", multiples.FLAGSHIP)
FIELDS: tuple[tuple[int, int], ...] = ((2**25 - 141, 11), (2**31 - 1, 11), (2**22 - 3, 13))
_SCALARS, _TIMED = 1000, 200


def _curves() -> Iterator[tuple[str, EllipticCurve]]:
    """Those of the catalogue have additions too quick for the lookahead, so others are found."""
    yield from ((name, curve(name)) for name in CURVES)
    for p, m in FIELDS:
        [E] = find_curves(GF(p, m), seed=1)
        yield field_name(E.base_field()), E


def _recoding_time(E: EllipticCurve, scalars: list[int], method: str, **options: Any) -> float:
    facts, kernels = E.engine.facts, E.engine.dispatcher.kernels
    if method in RECODERS and kernels:
        choice = choose(facts, scalars[0], method, options)
        recoder: Any = RECODERS[method](kernels, choice.law, **choice.options)
        job = Job(partial(time_recoding, recoder, scalars), len(scalars), None)
        return measure({method: job})[method]
    search = cover_search(choose_searched_table(facts), facts.solver).search
    digits = [digits_of(Recorder(facts), k) for k in scalars]
    return timed(partial(list, map(search, digits, repeat(DEFAULT_BEAM))))[0]


def recodings(rng: Random) -> Sheet:
    """The tables were chosen on uniform digits, so they never saw these scalars."""
    rows = []
    for name, E in _curves():
        scalars = [rng.randrange(E.subgroup_order()) for _ in range(_SCALARS)]
        for label, method, options in (
            ("the paper's", "cyclic-window", {}),
            ("optimal covers", "cyclic-window", fastest_options(E.engine.facts)),
            ("lookahead", "cyclic-window-lookahead", {}),
            ("search", "cyclic-window-search", {}),
        ):
            counts = []
            with progress(f"{label} on {name}", len(scalars)) as advance:
                for k in scalars:
                    recorded = plan(E, k, method, **options)
                    counts.append((recorded.additions, recorded.doublings))
                    advance(1)
            means = [
                f"{fmean(c):.2f} +- {stdev(c) / sqrt(len(c)):.3f}"
                for c in zip(*counts, strict=True)
            ]
            seconds = _recoding_time(E, scalars[:_TIMED], method, **options)
            rows.append((name, label, *means, duration(seconds)))
    headings = "Curve", "Method", "Additions", "Doublings", "Recoding"
    return Sheet(f"Means over {_SCALARS:,} scalars, with standard errors", headings, rows)


def _one_round(E: EllipticCurve, rng: Random, is_cold: bool) -> Round:
    """Both sides have the coordinates of k * P. They bypass `P.multiply`, where each option takes
    time to look up."""
    sample = multiples.Sample(E, rng, calls(multiples.POINTS, is_cold))
    work = [(k, P.affine, P.known) for k, P in zip(sample.scalars, sample.points, strict=True)]
    facts, backend, n = E.engine.facts, E.engine.dispatcher.backends.now(), E.subgroup_order()
    law = choose(facts, n, "auto", {}).law

    def by(method: str, **options: Any) -> tuple[float, Any]:
        times: Any = backend.multiplier(method, law, choose(facts, n, method, options).options)
        return timed(lambda: [*starmap(times, work)], None, is_cold)

    ours, results = by("cyclic-window-lookahead")
    theirs, expected = by("cyclic-window", **fastest_options(facts))
    require_equal(results, expected, "its optimal covers")
    return Round(ours, theirs)


def compare(rounds: int, rng: Random) -> Iterator[Row]:
    for (name, E), is_cold in product(_curves(), (False, True)):
        times = in_rounds(rounds, partial(_one_round, E, rng, is_cold))
        yield Row(name + ", cold" * is_cold, E.base_field().kernel, times, "optimal covers")
