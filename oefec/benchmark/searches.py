"""`find_curves` beside the same loop in PARI."""

from collections.abc import Iterator
from functools import partial
from random import Random

from oefec.benchmark.rounds import Round, Row, in_rounds, require_equal, timed
from oefec.curves.catalogue import curve
from oefec.explore.candidates import low_degrees_multiple
from oefec.explore.curves import Search, find_curves
from oefec.explore.pari_bridge import pari
from oefec.fields.field import Field

_CURVES = 10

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
