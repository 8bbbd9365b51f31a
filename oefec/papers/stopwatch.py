"""Times single operations inside the kernel, and checks each result against the reference."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

from oefec._core import _native
from oefec.curves.curve import EllipticCurve
from oefec.fields.factory import GF
from oefec.methods.assembly import OPERATIONS, words
from oefec.methods.dispatch import choose, recoder_for
from oefec.methods.law import Law

_ELEMENTS, _POINTS, _SCALARS = 256, 16, 128
_FIELD_ROUNDS, _POINT_ROUNDS = 20, 100
_REPEATS = 25

_REFERENCE: dict[str, Callable[[Any, Any], Any]] = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "sqr": lambda a, _: a**2,
    "frobenius": lambda a, _: a.frobenius(),
    "inv": lambda a, _: a.inverse(),
}


class Job(NamedTuple):
    run: Callable[[], tuple[float, Sequence[object]]]  # the seconds, and the results
    calls: int
    expected: Sequence[object]


def measure(jobs: dict[Any, Job]) -> dict[Any, float]:
    """Each job's seconds a call. The jobs run in turn, many times, and the least time counts."""
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(_REPEATS):
        for name, job in jobs.items():
            seconds, results = job.run()
            if results[-len(job.expected) :] != job.expected:
                raise ArithmeticError(f"the kernel's timed results are wrong for {name}")
            best[name] = min(best[name], seconds / job.calls)
    return best


class Workbench:
    """Makes jobs on one curve, each over varied and independent operands."""

    def __init__(self, curve: EllipticCurve, rng: Random) -> None:
        self._curve, self._field, self._rng = curve, curve.base_field(), rng
        reference = GF(
            self._field.characteristic(), modulus=self._field.modulus(), backend="python"
        )
        self._reference = curve.change_ring(reference)

    def field(self, operation: str) -> Job:
        """An operation ending in "_pair" does two at once, as one call."""
        field, twin = self._field, self._reference.base_field()
        assert field._kernel is not None
        a, b = (
            [field.from_integer(self._rng.randrange(1, field.order())) for _ in range(_ELEMENTS)]
            for _ in range(2)
        )
        single = operation.removesuffix("_pair")
        return Job(
            partial(_native.time_field, field._kernel, operation, a, b, _FIELD_ROUNDS),
            _ELEMENTS * _FIELD_ROUNDS // (1 if single == operation else 2),
            [field(_REFERENCE[single](twin(x), twin(y))) for x, y in zip(a, b, strict=True)],
        )

    def subfield_inverse(self) -> Job:
        """On so many residues that the CPU cannot learn the branches of Euclid's algorithm."""
        p = self._field.characteristic()
        residues = [self._rng.randrange(1, p) for _ in range(_ELEMENTS * _FIELD_ROUNDS)]
        values = [*map(self._field, residues)]
        assert self._field._kernel is not None
        run = partial(_native.time_field, self._field._kernel, "inv_constant", values, values, 1)
        return Job(run, len(residues), [pow(a, -1, p) for a in residues])

    def point(self, operation: str, coordinates: str) -> Job:
        """An "add" or a "double". In "mixed" coordinates the second operand is affine."""
        n, kernel = _POINTS, self._curve._engine.model_kernel(Law(coordinates))
        points = [self._curve.random_point(self._rng) for _ in range(2 * n)]
        # Doubling an operand beforehand gives it a Z other than 1.
        doubled = range(n if coordinates == "mixed" else 2 * n)
        setup = [(OPERATIONS.index("double"), i, i, i, 1) for i in doubled]
        body = [(OPERATIONS.index(operation), 2 * n + i, i, n + i, 1) for i in range(n)]
        prepare, timed = (
            _native.Program(kernel, b"".join(map(words, code)), 3 * n) for code in (setup, body)
        )
        operands = [
            P + P if i in doubled else P for i, P in enumerate(map(self._reference, points))
        ]
        sums = [operands[i] + operands[n + i if operation == "add" else i] for i in range(n)]
        return Job(
            partial(
                _native.time_program,
                prepare,
                timed,
                Law(coordinates),
                [P._xy for P in points],
                _POINT_ROUNDS,
            ),
            n * _POINT_ROUNDS,
            [self._curve(R)._xy for R in sums],
        )

    def multiplication(self, bits: int, method: str, **options: Any) -> Job:
        """Recoding, the table and the last inversion are included."""
        curve = self._curve
        scalars = [self._rng.getrandbits(bits - 1) | 1 << bits - 1 for _ in range(_SCALARS)]
        points = [curve.random_point(self._rng, subgroup=True) for _ in scalars]
        recoder = recoder_for(curve, choose(curve._engine, scalars[0], method, options))
        assert recoder is not None
        # The reference checks the first, and the kernel's double-and-add the rest.
        checkers = [self._reference(points[0]), *points[1:]]
        return Job(
            partial(_native.time_multiply, recoder, scalars, [P._xy for P in points]),
            len(scalars),
            [curve(P.multiply(k, "binary"))._xy for k, P in zip(scalars, checkers, strict=True)],
        )
