"""Elements beside python-flint, and arrays beside galois."""

import operator
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

from oefec._base.counting import count_operations
from oefec._base.stopwatch import Job, measure
from oefec.benchmark.rounds import Round, Row, in_rounds, require_equal, timed
from oefec.benchmark.yardsticks import yardsticks
from oefec.fields.factory import GF
from oefec.fields.field import Field

_OPERANDS, _PASSES, _LENGTH = 500, 5, 100_000
_WORK: dict[str, Callable[[list[Any]], list[Any]]] = {
    "a * b": lambda pairs: [a * b for a, b in pairs],
    "a.inverse()": lambda pairs: [a.inverse() for a, _ in pairs],
    "a.sqrt()": lambda pairs: [a.sqrt() for a, _ in pairs[: len(pairs) // 10 + 1]],
}


def _when_warm(name: str, pairs: list[Any]) -> tuple[float, list[Any]]:
    """A run is so short that filling the caches would take most of it."""
    results = _WORK[name](pairs)
    job = Job.in_python(partial(_WORK[name], pairs), len(results), None)
    return measure({name: job}, _PASSES)[name], results


def _in_flint(field: Field, name: str, rng: Random) -> Round:
    from flint import fmpz_mod_poly_ctx, fq_default_ctx

    peer = fq_default_ctx(modulus=fmpz_mod_poly_ctx(field.characteristic())(field.modulus()))
    pairs = [(field.random_element(rng) ** 2, field.random_element(rng)) for _ in range(_OPERANDS)]
    their_pairs = [(peer(a.list()), peer(b.list())) for a, b in pairs]
    (theirs, expected), (ours, results) = (_when_warm(name, side) for side in (their_pairs, pairs))
    power = 2 if "sqrt" in name else 1  # either root will do
    require_equal([peer(r.list()) ** power for r in results], [r**power for r in expected], "FLINT")
    with count_operations() as ops:
        _WORK[name](pairs[:1])
    return Round(ours, theirs, yardsticks(field, ops.field, rng))


def beside_flint(rounds: int, rng: Random) -> Iterator[Row]:
    for label, field in ("(2^29 - 3)^7", GF(2**29 - 3, 7)), ("(2^14 - 3)^13", GF(2**14 - 3, 13)):
        for name in _WORK:
            times = in_rounds(rounds, partial(_in_flint, field, name, rng))
            yield Row(f"{name}, GF({label})", field.kernel, times, "FLINT")


def _in_galois(field: Field, peer: Any, length: int, divides: bool, rng: Random) -> Round:
    operation = operator.truediv if divides else operator.mul
    numbers = [[rng.randrange(1, field.order()) for _ in range(length)] for _ in range(2)]
    a, b = (field.array(map(field.from_integer, side)) for side in numbers)
    theirs, expected = timed(partial(operation, *map(peer, numbers)))
    ours, results = timed(partial(operation, a, b))
    require_equal([r.to_integer() for r in results], expected.tolist(), "galois")
    return Round(ours, theirs, yardsticks(field, {"mul": 4 if divides else 1}, rng))


def beside_galois(rounds: int, rng: Random) -> Iterator[Row]:
    """It compiles the first field, and computes the second in Python."""
    import galois

    small, large = GF(2**31 - 1), GF(2**29 - 3, 7)
    modulus = galois.Poly(large.modulus()[::-1], galois.GF(large.characteristic()))
    # It wants a generator of the units, which these operations do not use.
    options = {"irreducible_poly": modulus, "primitive_element": "x + 1", "verify": False}
    for label, field, peer, length in (
        ("2^31 - 1", small, galois.GF(small.order()), _LENGTH),
        (
            "(2^29 - 3)^7",
            large,
            galois.GF(large.characteristic(), 7, **options),
            _LENGTH // 1000 + 1,
        ),
    ):
        for divides in False, True:
            times = in_rounds(rounds, partial(_in_galois, field, peer, length, divides, rng))
            work = f"{length:,} {'quotients' if divides else 'products'}, GF({label})"
            yield Row(work, field.kernel, times, "galois")
