"""Elements of the fields that the towers of pairings flatten to, beside PARI."""

from collections.abc import Iterator
from functools import partial
from random import Random

from oefec.benchmark.rounds import Round, Row, in_rounds, require_equal, timed
from oefec.explore.pari_bridge import PariField
from oefec.fields.factory import GF
from oefec.fields.field import Field

_BN, _BLS = 4965661367192848881, -0xD201000000010000  # the parameters of the two curves
_BN254 = 36 * _BN**4 + 36 * _BN**3 + 24 * _BN**2 + 6 * _BN + 1
_BLS12_381 = (_BLS**4 - _BLS**2 + 1) * (_BLS - 1) ** 2 // 3 + _BLS
PAIRING_FIELDS = {
    "BN254, degree 6": (_BN254, "x^6 - 18x^3 + 82"),
    "BN254, degree 12": (_BN254, "x^12 - 18x^6 + 82"),
    "BLS12-381, degree 6": (_BLS12_381, "x^6 - 2x^3 + 2"),
    "BLS12-381, degree 12": (_BLS12_381, "x^12 - 2x^6 + 2"),
}
_PAIRS = 300


def _beside_pari(field: Field, rng: Random) -> Round:
    image = PariField(field).element
    pairs = [(field.random_element(rng), field.random_element(rng)) for _ in range(_PAIRS)]
    their_pairs = [(image(a), image(b)) for a, b in pairs]
    theirs, expected = timed(lambda: [a * b for a, b in their_pairs])
    ours, results = timed(lambda: [a * b for a, b in pairs])
    require_equal([*map(image, results)], expected)
    return Round(ours, theirs)


def compare(rounds: int, rng: Random) -> Iterator[Row]:
    for name, (p, modulus) in PAIRING_FIELDS.items():
        field = GF(p, modulus=modulus)
        times = in_rounds(rounds, partial(_beside_pari, field, rng))
        yield Row(f"a * b, {name}", field.kernel, times, "PARI")
