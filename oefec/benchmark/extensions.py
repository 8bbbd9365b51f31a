"""Products in the towers that people use. PARI has the same flat field, which is far quicker
than its own towers."""

from collections.abc import Iterator
from functools import partial, reduce
from random import Random
from typing import Any

from oefec.benchmark.rounds import Round, Row, in_rounds, require_equal, timed
from oefec.explore.pari_bridge import PariField
from oefec.fields.factory import GF
from oefec.fields.field import Field

_BN, _BLS = 4965661367192848881, -0xD201000000010000  # the parameters of the two curves
_BN254 = 36 * _BN**4 + 36 * _BN**3 + 24 * _BN**2 + 6 * _BN + 1
_BLS12_381 = (_BLS**4 - _BLS**2 + 1) * (_BLS - 1) ** 2 // 3 + _BLS
_BN254_TOWER = "u^2 + 1", "v^3 - (9 + u)", "w^2 - v"
_BLS12_381_TOWER = "u^2 + 1", "v^3 - (1 + u)", "w^2 - v"
TOWERS = {  # p, and the modulus of each level
    "QM31": (2**31 - 1, "i^2 + 1", "u^2 - (2 + i)"),
    "GF(2^127)^2": (2, "z^127 + z^63 + 1", "u^2 + u + 1"),
    "BN254, degree 6": (_BN254, *_BN254_TOWER[:2]),
    "BN254, degree 12": (_BN254, *_BN254_TOWER),
    "BLS12-381, degree 6": (_BLS12_381, *_BLS12_381_TOWER[:2]),
    "BLS12-381, degree 12": (_BLS12_381, *_BLS12_381_TOWER),
}
# A shorter loop would mostly time the vector unit as it wakes, which takes 0.15 ms on a Xeon.
_PAIRS, _PASSES = 200, 50


def _beside_pari(field: Field, rng: Random) -> Round:
    image = PariField(field).element
    pairs = [(field.random_element(rng), field.random_element(rng)) for _ in range(_PAIRS)]
    their_pairs = [(image(a), image(b)) for a, b in pairs]

    def multiply(pairs: list[tuple[Any, Any]]) -> list[Any]:
        for _ in range(_PASSES):
            products = [a * b for a, b in pairs]
        return products

    theirs, expected = timed(partial(multiply, their_pairs), _PAIRS * _PASSES)
    ours, results = timed(partial(multiply, pairs), _PAIRS * _PASSES)
    require_equal([*map(image, results)], expected)
    return Round(ours, theirs)


def compare(rounds: int, rng: Random) -> Iterator[Row]:
    for name, (p, *moduli) in TOWERS.items():
        field = reduce(Field.extension, moduli, GF(p))
        times = in_rounds(rounds, partial(_beside_pari, field, rng))
        yield Row(f"a * b, {name}", field.kernel, times, "PARI")
