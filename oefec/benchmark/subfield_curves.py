"""k * P and a * b on a subfield curve, beside PARI and beside other curves of its shape."""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random
from typing import Any

from oefec._base.stopwatch import lap
from oefec.arithmetic.moduli import is_irreducible
from oefec.benchmark.lookalikes import prime_curves, prime_like, with_binomial
from oefec.benchmark.rounds import Round, Row, require_equal, timed
from oefec.curves.catalogue import curve
from oefec.curves.curve import EllipticCurve
from oefec.curves.point import Point
from oefec.explore.pari_bridge import PariField, pari
from oefec.fields.factory import GF
from oefec.fields.field import Field

_POINTS = 200
_PRODUCTS, _PRODUCT_PASSES = 100, 200


def _time_multiples(E: EllipticCurve, rng: Random) -> dict[str, float]:
    """One round of each form of k * P."""
    bridge, ellmul = PariField(E.base_field()), pari().ellmul
    peer = bridge.curve(E)
    scalars = [rng.randrange(E.subgroup_order()) for _ in range(_POINTS)]
    known = [E.random_point(rng, subgroup=True) for _ in scalars]
    coordinates = [P.xy() for P in known]
    fresh = [E(x, y) for x, y in coordinates]
    outside = [E.random_point(rng) for _ in scalars]

    def by_pari(points: list[Point]) -> list[Any]:
        work = [(bridge.point(P), pari()(k)) for k, P in zip(scalars, points, strict=True)]
        return [ellmul(peer, P, k) for P, k in work]

    def by_oefec(points: list[Point]) -> Callable[[], list[Point]]:
        return lambda: [k * P for k, P in zip(scalars, points, strict=True)]

    seconds, expected = {}, by_pari(known)
    for name, work, wanted in (
        ("known", by_oefec(known), expected),
        ("fresh", by_oefec(fresh), expected),
        (
            "built",
            lambda: [k * E(*xy) for k, xy in zip(scalars, coordinates, strict=True)],
            expected,
        ),
        ("outside", by_oefec(outside), by_pari(outside)),
    ):
        seconds[name], results = timed(work)
        require_equal([bridge.point(R) for R in results], wanted)
    return seconds


def _time_products(field: Field, rng: Random) -> dict[str, float]:
    bridge = PariField(field)
    ours = [(field.random_element(rng), field.random_element(rng)) for _ in range(_PRODUCTS)]
    theirs = [(bridge.element(a), bridge.element(b)) for a, b in ours]
    require_equal([bridge.element(a * b) for a, b in ours], [a * b for a, b in theirs])

    def seconds(pairs: list[tuple[Any, Any]]) -> float:
        """The loop's own time is included, and products are dropped: PARI slows down as live
        values pile up."""
        work = pairs * _PRODUCT_PASSES

        def multiply() -> None:
            for a, b in work:
                a * b

        return lap(multiply)[0] / len(work)

    return {"pari": seconds(theirs), "known": seconds(ours)}


def _same_shape(field: Field, rng: Random) -> EllipticCurve:
    """A random prime of the same length, a random binomial, and random a and b."""
    p = prime_like(field, rng)
    other = with_binomial(p, field.degree(), (rng.randrange(1, p) for _ in count()))
    return next(prime_curves(other, ((rng.randrange(p), rng.randrange(p)) for _ in count())))


def _with_trinomial(field: Field) -> Field:
    p, m = field.characteristic(), field.degree()
    trinomials = ((p - c, p - 1, *[0] * (m - 2), 1) for c in range(1, p))
    return GF(p, m, next(f for f in trinomials if is_irreducible(p, f)))


def compare(rounds: int, rng: Random) -> Iterator[Row]:
    for name in "kobayashi-7", "kobayashi-13":
        yield from _compare(name, rounds, rng)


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

    def row(work: str, label: str, form: str, detail: str) -> Row:
        # The first round only warms up.
        ours, is_headline = samples[work, label, form][1:], not detail
        peer = samples[work, "own", "pari" if is_headline else "known"][1:]
        kernel, peer_name = curves[label].base_field().kernel, "PARI" if is_headline else work
        times = [*map(Round, ours, peer)]
        return Row(f"{work}, {name}{detail}", kernel, times, peer_name, is_headline)

    yield row("k * P", "alike", "known", ", random field and curve")
    yield row("k * P", "own", "fresh", ", P fresh from E(x, y)")
    yield row("k * P", "own", "built", ", with the call E(x, y)")
    yield row("k * P", "own", "outside", ", P of non-zero trace")
    yield row("k * P", "trinomial", "known", ", trinomial modulus")
    yield row("a * b", "own", "known", "")
    yield row("a * b", "alike", "known", ", random field")
    yield row("a * b", "trinomial", "known", ", trinomial modulus")
