"""oefec beside PARI, from Python, in one process.

A comparison takes turns between its two sides over several rounds. Each round has new inputs,
which both sides share, and every result is checked. The figure is the median of the rounds' ratios.
"""

import gc
import platform
import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

from oefec._pari import PariField, pari
from oefec._primes import is_prime
from oefec.curves.catalogue import curve
from oefec.curves.curve import EllipticCurve
from oefec.curves.examples import first_prime_curve
from oefec.curves.point import Point
from oefec.fields.factory import GF
from oefec.fields.field import Field
from oefec.fields.moduli import is_irreducible

_POINTS = 200
_PRODUCTS, _PRODUCT_PASSES = 100, 200


@dataclass(frozen=True)
class Row:
    subject: str
    work: str
    kernel: str
    seconds: float  # a call, the median over the rounds
    peer: str
    peer_seconds: float
    ratios: Sequence[float]  # a round each: peer / ours for PARI, else ours / peer
    target: str

    @property
    def ratio(self) -> float:
        return median(self.ratios)


def _timed(work: Callable[[], list[Any]]) -> tuple[float, list[Any]]:
    """Seconds a result, and the results."""
    gc.collect()
    start = time.perf_counter()
    results = work()
    return (time.perf_counter() - start) / len(results), results


def _require_equal(ours: list[Any], theirs: list[Any]) -> None:
    if ours != theirs:
        raise ArithmeticError("oefec and PARI disagree on a timed result")


def _time_multiples(E: EllipticCurve, rng: Random) -> dict[str, float]:
    """One round of each form of k * P."""
    bridge, ellmul = PariField(E.base_field()), pari().ellmul
    peer = bridge.curve(E)
    scalars = [rng.randrange(E.subgroup_order()) for _ in range(_POINTS)]
    known = [E.random_point(rng, subgroup=True) for _ in scalars]
    coordinates = [P.xy() for P in known]
    fresh = [E(x, y) for x, y in coordinates]
    outside = [E.random_point(rng) for _ in scalars]

    def by_pari(points: list[Point]) -> tuple[float, list[Any]]:
        work = [(bridge.point(P), pari()(k)) for k, P in zip(scalars, points, strict=True)]
        return _timed(lambda: [ellmul(peer, P, k) for P, k in work])

    def by_oefec(points: list[Point]) -> Callable[[], list[Point]]:
        return lambda: [k * P for k, P in zip(scalars, points, strict=True)]

    seconds = {}
    seconds["pari"], expected = by_pari(known)
    for name, work, wanted in (
        ("known", by_oefec(known), expected),
        ("fresh", by_oefec(fresh), expected),
        (
            "built",
            lambda: [k * E(*xy) for k, xy in zip(scalars, coordinates, strict=True)],
            expected,
        ),
        ("outside", by_oefec(outside), by_pari(outside)[1]),
    ):
        seconds[name], results = _timed(work)
        _require_equal([bridge.point(R) for R in results], wanted)
    return seconds


def _time_products(field: Field, rng: Random) -> dict[str, float]:
    bridge = PariField(field)
    ours = [(field.random_element(rng), field.random_element(rng)) for _ in range(_PRODUCTS)]
    theirs = [(bridge.element(a), bridge.element(b)) for a, b in ours]
    _require_equal([bridge.element(a * b) for a, b in ours], [a * b for a, b in theirs])

    def seconds(pairs: list[tuple[Any, Any]]) -> float:
        """The loop's own time is included, and products are dropped: PARI slows down as live
        values pile up."""
        work = pairs * _PRODUCT_PASSES
        start = time.perf_counter()
        for a, b in work:
            a * b
        return (time.perf_counter() - start) / len(work)

    return {"pari": seconds(theirs), "known": seconds(ours)}


def _same_shape(field: Field, rng: Random) -> EllipticCurve:
    """A random prime of the same length, a random binomial, and random a and b."""
    bits, m = field.characteristic().bit_length(), field.degree()
    primes = (rng.randrange(2 ** (bits - 1), 2**bits) for _ in count())
    p = next(p for p in primes if p % m == 1 and is_prime(p))
    binomials = ((rng.randrange(1, p), *[0] * (m - 1), 1) for _ in count())
    other = GF(p, m, next(f for f in binomials if is_irreducible(p, f)))
    return first_prime_curve(other, ((rng.randrange(p), rng.randrange(p)) for _ in count()))


def _with_trinomial(field: Field) -> Field:
    p, m = field.characteristic(), field.degree()
    trinomials = ((p - c, p - 1, *[0] * (m - 2), 1) for c in range(1, p))
    return GF(p, m, next(f for f in trinomials if is_irreducible(p, f)))


def _compare(name: str, rounds: int, rng: Random) -> Iterator[Row]:
    E = curve(name)
    field = E.base_field()
    alike = _same_shape(field, rng)
    trinomial = EllipticCurve(_with_trinomial(field), [a.list()[0] for a in E.a_invariants()])
    curves = {"own": E, "alike": alike, "trinomial": trinomial}
    samples: dict[tuple[str, str, str], list[float]] = {}
    for _ in range(rounds + 1):
        for label, subject in curves.items():
            times = {
                "k * P": _time_multiples(subject, rng),
                "a * b": _time_products(subject.base_field(), rng),
            }
            for work, by_form in times.items():
                for form, seconds in by_form.items():
                    samples.setdefault((work, label, form), []).append(seconds)

    def row(work: str, label: str, form: str, detail: str, target: str) -> Row:
        # The first round only warms up.
        ours, is_headline = samples[work, label, form][1:], not detail
        peer = samples[work, "own", "pari" if is_headline else "known"][1:]
        ratios = [b / a if is_headline else a / b for a, b in zip(ours, peer, strict=True)]
        kernel = curves[label].base_field().kernel
        peer_name = "PARI" if is_headline else work
        return Row(
            name, work + detail, kernel, median(ours), peer_name, median(peer), ratios, target
        )

    yield row("k * P", "own", "known", "", "at least 50")
    yield row("k * P", "alike", "known", ", random field and curve", "at most 1.5")
    yield row("k * P", "own", "fresh", ", P fresh from E(x, y)", "at most 1.25")
    yield row("k * P", "own", "built", ", with the call E(x, y)", "")
    yield row("k * P", "own", "outside", ", P of non-zero trace", "")
    yield row("k * P", "trinomial", "known", ", trinomial modulus", "")
    yield row("a * b", "own", "known", "", "at least 5")
    yield row("a * b", "alike", "known", ", random field", "at most 1.5")
    yield row("a * b", "trinomial", "known", ", trinomial modulus", "")


def _cpu_name() -> str:
    info = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    return found[1] if found else platform.processor() or platform.machine()


def report(rounds: int, seed: int, console: Console) -> None:
    version = ".".join(map(str, pari().version()))
    console.print(f"{_cpu_name()}; Python {platform.python_version()}; PARI {version}")
    for name in "kobayashi-7", "kobayashi-13":
        table = Table("Work", "Kernel", title=name, box=box.SIMPLE_HEAD)
        for heading in "Time", "Against", "Its time", "Ratio", "Quartiles", "Target":
            table.add_column(heading, justify="right")
        for row in _compare(name, rounds, Random(seed)):
            low, _, high = quantiles(row.ratios, n=4, method="inclusive")
            digits, kind = (1, "as fast") if row.peer == "PARI" else (2, "as long")
            table.add_row(
                row.work,
                row.kernel,
                _duration(row.seconds),
                row.peer,
                _duration(row.peer_seconds),
                f"{row.ratio:.{digits}f} x {kind}",
                f"{low:.{digits}f} to {high:.{digits}f}",
                row.target,
            )
        console.print(table)


def _duration(seconds: float) -> str:
    return f"{seconds * 1e9:.0f} ns" if seconds < 1e-6 else f"{seconds * 1e6:.1f} us"
