"""`find_curves` beside the same loop in PARI, and what the searched window saves and costs."""

from collections.abc import Iterator
from functools import partial
from itertools import repeat
from math import sqrt
from random import Random
from statistics import fmean, stdev

from oefec._base.display import Sheet, duration
from oefec._base.progress import progress
from oefec.benchmark.rounds import Round, Row, in_rounds, require_equal, timed
from oefec.curves.catalogue import curve
from oefec.curves.scalars import plan
from oefec.explore.candidates import low_degrees_multiple
from oefec.explore.curves import Search, find_curves
from oefec.explore.pari_bridge import pari
from oefec.fields.field import Field
from oefec.integers.recoding.covers import cover_search
from oefec.methods.frobenius_digits import digits_of
from oefec.methods.window_search import DEFAULT_BEAM, choose_searched_table
from oefec.plans.steps import Recorder

_CURVES, _SCALARS = 10, 10_000

# Wholly inside PARI, on equations that were listed before the clock starts. Like our search, it
# skips repeats, supersingular curves, and those whose embedding degree divides `low`.
_LOOP = """(equations, p, q, m, low, wanted) -> my(found = List(), seen = Map());
    for(i = 1, #equations,
        my(E = ellinit(equations[i]));
        if(#E == 0, next);
        my(h = ellcard(E), t = q + 1 - h, u = 2, v = t);
        for(j = 2, m, [u, v] = [v, t * v - q * u]);
        my(n = (q^m + 1 - v) / h);
        if(!ispseudoprime(n) || t % p == 0 || mapisdefined(seen, [E.j, t]), next);
        if(Mod(q, n)^(m * gcd(n - 1, low)) == 1, next);
        mapput(seen, [E.j, t], 1);
        listput(found, n);
        if(#found == wanted, break));
    Vec(found)""".replace("\n", " ")


def _search(field: Field, rng: Random) -> Round:
    seed = rng.getrandbits(32)
    ours, curves = timed(lambda: find_curves(field, _CURVES, seed))
    candidates = Search(field, _CURVES, seed).candidates
    assert candidates
    subfield, p = candidates.equation(0)[0].parent(), field.characteristic()
    needed = 0
    for _ in curves:
        needed, _hit = candidates.search(needed, candidates.total)
    x = pari().ffgen(pari().Polrev(subfield.modulus()) * pari().Mod(1, p))
    one = pari().Mod(1, p) if candidates.degree == 1 else x**0
    equations = pari()(
        [
            [one * pari().Polrev(a.list())(x if candidates.degree > 1 else 0) for a in invariants]
            for invariants in map(candidates.equation, range(needed))
        ]
    )
    loop, q = pari()(_LOOP), p**candidates.degree
    arguments = equations, p, q, candidates.extension, pari()(low_degrees_multiple()), _CURVES
    theirs, primes = timed(lambda: list(loop(*arguments)))
    require_equal([E.subgroup_order() for E in curves], primes)
    return Round(ours, theirs)


def compare(rounds: int, rng: Random) -> Iterator[Row]:
    for name in "kobayashi-7", "kobayashi-13", "lee-chee-e2":
        field = curve(name).base_field()
        times = in_rounds(rounds, partial(_search, field, rng))
        yield Row(f"the field of {name}", field.kernel, times, "PARI")


def recodings(rng: Random) -> Sheet:
    """The tables were chosen on uniform digits, so they never saw these scalars."""
    rows = []
    for name in "kobayashi-7", "lee-1k", "kobayashi-13":
        E = curve(name)
        scalars = [rng.randrange(E.subgroup_order()) for _ in range(_SCALARS)]
        table = choose_searched_table(E.engine.facts)
        digits, covers = (
            [digits_of(Recorder(E.engine.facts), k) for k in scalars[:500]],
            cover_search(table, E.engine.facts.solver),
        )
        seconds, _ = timed(partial(list, map(covers.search, digits, repeat(DEFAULT_BEAM))))
        for method in "cyclic-window", "cyclic-window-search":
            counts = []
            with progress(f"{method} on {name}", len(scalars)) as advance:
                for k in scalars:
                    recorded = plan(E, k, method)
                    counts.append((recorded.additions, recorded.doublings))
                    advance(1)
            means = [
                f"{fmean(c):.2f} +- {stdev(c) / sqrt(len(c)):.3f}"
                for c in zip(*counts, strict=True)
            ]
            own = (table.L, duration(seconds)) if "search" in method else ("", "")
            rows.append((name, method, *means, *own))
    headings = "Curve", "Method", "Additions", "Doublings", "L", "Search"
    return Sheet(f"Means over {_SCALARS:,} scalars, with standard errors", headings, rows)
