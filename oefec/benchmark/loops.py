"""Each batch call beside the plain loop, over sizes and lengths of scalars."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from oefec._base.display import Sheet
from oefec._base.stopwatch import Job, measure
from oefec.benchmark.rounds import require_equal
from oefec.curves.batches import multiply_many, multiscalar
from oefec.curves.catalogue import curve
from oefec.curves.curve import EllipticCurve
from oefec.curves.fixed_base import FixedBase
from oefec.curves.point import Point

CURVES = ("kobayashi-7", "p-256", "b-163", "k-163")
SIZES = (1, 2, 3, 5, 8, 16, 24, 32, 48, 64, 96, 128, 200, 300, 1100)
_LENGTHS = ("1", "8", "full", "300", "3000", "mixed", "any", "one long")
_LEAST_SECONDS = 2e-4  # of one timing, which the clock of CPU time needs
_MOST_BITS = 400_000  # of all the scalars in a batch; beyond that, time is in proportion

_Pair = tuple[Callable[[], Any], Callable[[], Any]]


def _scalars(length: str, count: int, full: int, rng: Random) -> list[int]:
    if length == "mixed":
        return [rng.getrandbits(rng.choice((1, 8, 64, full, 300, 3000))) for _ in range(count)]
    if length == "any":
        return [rng.getrandbits(round(full ** rng.random())) for _ in range(count)]
    if length == "one long":
        return [rng.getrandbits(full), *(rng.getrandbits(4) for _ in range(count - 1))]
    return [rng.getrandbits(full if length == "full" else int(length)) for _ in range(count)]


def _with_scalars(ks: list[int], Ps: list[Point], base: FixedBase) -> dict[str, _Pair]:
    """The loops are as quick as they can be written, so `zip` has no keyword."""
    G, A, k = base.point(), Ps[0].curve().array(Ps), ks[0]
    return {
        "multiply_many": (
            lambda: multiply_many(ks, Ps, 1),
            lambda: [k * P for k, P in zip(ks, Ps)],  # noqa: B905
        ),
        "the same, one point": (lambda: multiply_many(ks, G, 1), lambda: [k * G for k in ks]),
        "the same, FixedBase": (lambda: multiply_many(ks, base, 1), lambda: [k * base for k in ks]),
        "multiscalar": (
            lambda: multiscalar(ks, Ps, 1),
            lambda: sum([k * P for k, P in zip(ks, Ps)]),  # noqa: B905
        ),
        "multiscalar, FixedBase": (
            lambda: multiscalar(ks, base, 1),
            lambda: sum([k * base for k in ks]),
        ),
        "k * A": (lambda: k * A, lambda: [k * P for P in Ps]),
    }


def _without_scalars(Ps: list[Point], Qs: list[Point]) -> dict[str, _Pair]:
    E, R = Ps[0].curve(), Qs[0]
    A, B = E.array(Ps), E.array(Qs)
    return {
        "A + B": (lambda: A + B, lambda: [P + Q for P, Q in zip(Ps, Qs)]),  # noqa: B905
        "A - P": (lambda: A - R, lambda: [P - R for P in Ps]),
        "P + A": (lambda: R + A, lambda: [R + P for P in Ps]),
        "-A": (lambda: -A, lambda: [-P for P in Ps]),
        "A.sum()": (lambda: A.sum(), lambda: sum(Ps)),
    }


def _repeated(work: Callable[[], Any], calls: int) -> Job:
    def repeat() -> None:
        for _ in range(calls):
            work()

    return Job.in_python(repeat, calls, None, cpu=True)


def _ratio(pair: _Pair, rounds: int) -> float:
    """Of the least CPU times, taken in turns."""
    batch, loop = pair
    require_equal(batch(), loop(), "the plain loop")
    calls = 1
    while _repeated(loop, calls).run()[0] < _LEAST_SECONDS:
        calls *= 4
    seconds = measure({"batch": _repeated(batch, calls), "loop": _repeated(loop, calls)}, rounds)
    return seconds["batch"] / seconds["loop"]


def _cases(E: EllipticCurve, rng: Random) -> Iterator[tuple[str, int, str, _Pair]]:
    G, full = E.generator(), E.subgroup_order().bit_length()
    base = G.precompute()
    points = [rng.getrandbits(full) * base for _ in range(max(SIZES) + 1)]
    for size in SIZES:
        Ps = points[:size]
        for call, pair in _without_scalars(Ps, points[1 : size + 1]).items():
            yield call, size, "", pair
        for length in _LENGTHS:
            ks = _scalars(length, size, full, rng)
            if sum(map(int.bit_length, ks)) <= _MOST_BITS:
                for call, pair in _with_scalars(ks, Ps, base).items():
                    yield call, size, length, pair


def sweep(E: EllipticCurve, rounds: int, rng: Random) -> Iterator[Sequence[Any]]:
    """For each call: its worst ratio, the size and the length there, and its best ratio."""
    found: dict[str, list[tuple[float, int, str]]] = {}
    for call, size, length, pair in _cases(E, rng):
        ratio = _ratio(pair, rounds)
        if ratio > 1.1:  # the worst of hundreds is otherwise that which met the most noise
            ratio = _ratio(pair, 8 * rounds)
        found.setdefault(call, []).append((ratio, size, length))
    for call, ratios in found.items():
        worst, size, length = max(ratios)
        yield E.name(), call, round(worst, 2), size, length, round(min(ratios)[0], 2)


def compare(rounds: int, rng: Random) -> Sheet:
    rows = [row for name in CURVES for row in sweep(curve(name), min(rounds, 3), rng)]
    headings = ("Curve", "Call", "Worst", "At size", "And bits", "Best")
    note = f"CPU time over the loop's, for 1 to {max(SIZES):,} terms."
    return Sheet("Batches, beside the plain loop", headings, rows, [note])
