"""k * P beside crrl's curves, and products of arrays beside Plonky3's packed fields and NumPy."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

from oefec.benchmark import harness, multiples
from oefec.benchmark.batches import in_one_batch
from oefec.benchmark.multiples import FLAGSHIP, Way, in_a_loop
from oefec.benchmark.rounds import Round, Row, calls, require_equal, timed
from oefec.benchmark.settings import on_arrays, on_curve
from oefec.benchmark.yardsticks import Yardsticks, yardsticks
from oefec.curves.curve import EllipticCurve
from oefec.fields.factory import GF
from oefec.fields.field import Field

_BABY_BEAR, _GOLDILOCKS = 2**31 - 2**27 + 1, 2**64 - 2**32 + 1
_PLONKY3_FIELDS = {
    "BabyBear^4": (_BABY_BEAR, 4, "x^4 - 11"),
    "BabyBear^5": (_BABY_BEAR, 5, "x^5 - 2"),
    "Goldilocks^2": (_GOLDILOCKS, 2, "x^2 - 7"),
    "Goldilocks^5": (_GOLDILOCKS, 5, "x^5 - 3"),
}
LENGTH, PASSES = 4096, 300  # Plonky3 needs a length that fills its lanes


def _beside_crrl(way: Way, their_curve: str, E: EllipticCurve, rng: Random, is_cold: bool) -> Round:
    """It takes our scalars, and the points of its own curve that have our logarithms."""
    sample, ours, _, lowest = way(E, rng, is_cold)
    count = calls(multiples.POINTS, is_cold)
    pairs = [*zip(sample.scalars, sample.logarithms, strict=True)][:count]
    operands = b"".join(n.to_bytes(32, "little") for pair in pairs for n in pair)
    return Round(ours, harness.run(their_curve, operands, 1, is_cold)[0] / len(pairs), lowest)


def beside_crrl(rounds: int, rng: Random) -> Iterator[Row]:
    for work, way, name, their_curve in (
        ("k * P", in_a_loop, FLAGSHIP, "GLS254"),
        ("multiply_many", in_one_batch, FLAGSHIP, "GLS254"),
        ("k * P", in_a_loop, "fourq", "Ed25519"),
        ("k * P", in_a_loop, "fourq-edwards", "Ed25519"),
        ("k * P", in_a_loop, "ed25519", "Ed25519"),
        ("k * P", in_a_loop, "gls254", "GLS254"),
    ):
        one_round = partial(_beside_crrl, way, their_curve)
        yield from on_curve(work, name, one_round, their_curve, rounds, rng, way is in_one_batch)


def _coefficients(field: Field, rng: Random) -> Any:
    """Those of two arrays."""
    import numpy as np

    generator = np.random.default_rng(rng.getrandbits(64))
    return generator.integers(field.characteristic(), size=(2, LENGTH, field.degree()), dtype="u8")


def _for_each_element(work: Callable[[], Any], is_cold: bool) -> tuple[float, Any]:
    """The seconds, and the last result. The others are dropped, as in a long computation."""
    passes = calls(PASSES, is_cold)

    def repeat() -> Any:
        for _ in range(passes - 1):
            work()
        return work()

    return timed(repeat, passes * LENGTH, is_cold)


def _products(field: Field, coefficients: Any, is_cold: bool) -> tuple[float, Any]:
    a, b = map(field.array, coefficients)
    seconds, products = _for_each_element(lambda: a * b, is_cold)
    require_equal(products[-1], a[-1] * b[-1], "its product of elements")
    return seconds, products.to_numpy()


def _of_a_product(field: Field, rng: Random) -> Yardsticks:
    return yardsticks(field, {"mul": 1}, rng, in_blocks=True)


def _beside_plonky3(name: str, field: Field, rng: Random, is_cold: bool) -> Round:
    """It has only its own field, whatever ours is."""
    their_field = GF(*_PLONKY3_FIELDS[name])
    coefficients = _coefficients(their_field, rng)
    ours, _ = _products(field, coefficients % field.characteristic(), is_cold)
    operands = coefficients.astype("<u8").tobytes()
    theirs, results = harness.run(name, operands, calls(PASSES, is_cold), is_cold)
    a, b = map(their_field.array, coefficients)
    require_equal((a * b).to_numpy().astype("<u8").tobytes(), results, "Plonky3")
    return Round(ours, theirs / LENGTH, _of_a_product(field, rng))


def beside_plonky3(rounds: int, rng: Random) -> Iterator[Row]:
    for name, shape in _PLONKY3_FIELDS.items():
        one_round = partial(_beside_plonky3, name)
        yield from on_arrays(f"a * b, {name}", GF(*shape), one_round, "Plonky3", rounds, rng)


def _beside_numpy(field: Field, rng: Random, is_cold: bool) -> Round:
    coefficients, p = _coefficients(field, rng), field.characteristic()
    a, b = coefficients[:, :, 0]
    ours, results = _products(field, coefficients, is_cold)
    theirs, expected = _for_each_element(lambda: a * b % p, is_cold)
    require_equal(results[:, 0].tolist(), expected.tolist(), "NumPy")
    return Round(ours, theirs, _of_a_product(field, rng))


def _in_and_out(field: Field, rng: Random, is_cold: bool) -> Round:
    coefficients = _coefficients(field, rng)
    given = coefficients[0]
    ours, returned = _for_each_element(lambda: field.array(given).to_numpy(), is_cold)
    require_equal(returned.tolist(), given.tolist(), "NumPy")
    return Round(ours, _products(field, coefficients, is_cold)[0])


def beside_numpy(rounds: int, rng: Random) -> Iterator[Row]:
    small = GF(2**31 - 1)
    yield from on_arrays("a * b, GF(2^31 - 1)", small, _beside_numpy, "a * b % p", rounds, rng)
    for name, field in (
        ("GF(2^31 - 1)", small),
        ("BabyBear^4", GF(*_PLONKY3_FIELDS["BabyBear^4"])),
        ("GF((2^29 - 3)^7)", GF(2**29 - 3, 7)),
    ):
        yield from on_arrays(f"in and out, {name}", field, _in_and_out, "a * b", rounds, rng)
