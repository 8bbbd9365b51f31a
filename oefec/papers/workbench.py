"""Jobs for the stopwatch, with the results that they must give."""

from collections.abc import Callable, Iterable
from functools import partial
from random import Random
from typing import Any

from oefec._base.stopwatch import Job, lap
from oefec._core import IS_COMPILED, KernelsAbsentError, _native
from oefec.arithmetic.element import FieldElement
from oefec.arithmetic.powers import root_exponent
from oefec.backends.assembly import words
from oefec.backends.recoders import RECODERS
from oefec.curves import catalogue
from oefec.curves.curve import EllipticCurve
from oefec.curves.plan import Plan
from oefec.curves.point import Point
from oefec.curves.scalars import plan
from oefec.engine.choice import choose
from oefec.fields.factory import GF
from oefec.plans.law import Law

TIMED = "Ours are the least times of loops in C; in brackets, each as a multiple of {}."
NO_SQUARING = "For odd p the kernels square with their product, so S = M whatever the CPU."

_ELEMENTS, _POINTS, _SCALARS = 256, 16, 64
_FIELD_ROUNDS, _POINT_ROUNDS = 20, 100

_REFERENCE: dict[str, Callable[[Any, Any], Any]] = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "sqr": lambda a, _: a**2,
    "quadruple": lambda a, _: a**4,
    "frobenius": lambda a, _: a.frobenius(),
    "inv": lambda a, _: a.inverse(),
}


class Workbench:
    """Makes jobs on one curve, each over varied and independent operands."""

    def __init__(self, curve: EllipticCurve, rng: Random) -> None:
        if not IS_COMPILED:
            raise KernelsAbsentError
        self._curve, self._field, self._rng = curve, curve.base_field(), rng
        native, kernels = self._field.backends.native, curve.engine.dispatcher.kernels
        assert native is not None
        assert kernels is not None
        self._native, self._kernel, self._kernels = native, native.kernel, kernels
        self._twin = GF(
            self._field.characteristic(), modulus=self._field.modulus(), backend="python"
        )
        self._reference = curve.change_ring(self._twin)
        self._samples: dict[int, tuple[list[int], list[Point], list[Point]]] = {}

    def _elements(self, count: int) -> list[FieldElement]:
        field = self._field
        return [field.from_integer(self._rng.randrange(1, field.order())) for _ in range(count)]

    def field(self, operation: str, method: str | None = None) -> Job:
        """An operation ending in "_pair" does two at once, as one call."""
        a, b = self._elements(_ELEMENTS), self._elements(_ELEMENTS)
        single = operation.removesuffix("_pair")
        name = operation if method is None else f"{operation}_by"
        # Euclid's branches differ for each operand, and must not be learnt from short repeats.
        rounds = 1 if single == "inv" else _FIELD_ROUNDS
        reference, twin = _REFERENCE[single], self._twin
        return Job(
            partial(_native.time_field, self._kernel, name, a, b, rounds, method),
            _ELEMENTS * rounds // (1 if single == operation else 2),
            [self._field(reference(twin(x), twin(y))) for x, y in zip(a, b, strict=True)],
        )

    def subfield_inverse(self) -> Job:
        """On so many residues that the CPU cannot learn the branches of Euclid's algorithm."""
        p = self._field.characteristic()
        residues = [self._rng.randrange(1, p) for _ in range(_ELEMENTS * _FIELD_ROUNDS)]
        values = [*map(self._field, residues)]
        run = partial(_native.time_field, self._kernel, "inv_constant", values, values, 1)
        return Job(run, len(residues), [self._field(pow(a, -1, p)) for a in residues])

    def power(self, method: str) -> Job:
        """Random exponents below p^m; for "frobenius-fixed", Lee's u."""
        field, bases = self._field, self._elements(_SCALARS)
        if fixed := method == "frobenius-fixed" and self._native.root_exponent(method):
            numbers, exponents = [root_exponent(field, method)] * len(bases), [fixed] * len(bases)
        else:
            numbers = [self._rng.randrange(field.order()) for _ in bases]
            exponents = [_native.Exponent(self._kernel, e, method) for e in numbers]
        # The reference checks the first, and the kernel's binary method the rest.
        checkers = [self._twin(bases[0]), *bases[1:]]
        return Job(
            partial(_native.time_powers, self._kernel, bases, exponents),
            len(bases),
            [field(a.pow(e, "binary")) for a, e in zip(checkers, numbers, strict=True)],
        )

    def base_points(self, methods: list[str]) -> list[Job]:
        """One job for each method, on the same abscissas. The cofactor's plan is made before."""
        curve, abscissas = self._curve, self._elements(2 * _SCALARS)
        equation, cofactor = curve.engine.equation, plan(curve, curve.cofactor(), "wnaf")
        lifted = [x for x in abscissas if equation.right_side(x).is_square()]
        points = [(x, equation.right_side(x).sqrt("tonelli-shanks")) for x in lifted]
        multiples = [curve(xy).multiply(cofactor.k, "binary") for xy in points]
        expected = [G.affine for G in multiples if G]
        run = partial(
            _native.time_base_points, *self._compile(cofactor), cofactor.recording.law, abscissas
        )
        exponents = (self._native.root_exponent(None if m == "auto" else m) for m in methods)
        return [Job(partial(run, u), len(expected), expected) for u in exponents]

    def point(self, operation: str, coordinates: str) -> Job:
        """An "add" or a "double". The second operand is affine, except in "jacobian"."""
        n, kernel = _POINTS, self._kernels.under(Law(coordinates))
        points = [self._curve.random_point(self._rng) for _ in range(2 * n)]
        # Doubling an operand beforehand gives it a Z other than 1.
        doubled = range(2 * n if coordinates == "jacobian" else n)
        setup = [(_native.OPERATIONS.index("double"), i, i, i, 1) for i in doubled]
        body = [(_native.OPERATIONS.index(operation), 2 * n + i, i, n + i, 1) for i in range(n)]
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
                [P.affine for P in points],
                _POINT_ROUNDS,
            ),
            n * _POINT_ROUNDS,
            [self._curve(R).affine for R in sums],
        )

    def multiplication(self, bits: int, method: str, **options: Any) -> Job:
        """Recoding, the table and the last inversion are included."""
        scalars, points, multiples = self._sample(bits)
        choice = choose(self._kernels.facts, scalars[0], method, options)
        recoder = RECODERS[choice.name](self._kernels, choice.law, **choice.options)
        assert recoder is not None
        run = partial(_native.time_multiply, recoder, scalars, [P.affine for P in points])
        return Job(run, len(scalars), [R.affine for R in multiples])

    def planned_multiplication(self, bits: int, method: str, **options: Any) -> Job:
        """The same without the recoding, which for most methods only Python has."""
        scalars, points, multiples = self._sample(bits)
        plans = [plan(self._curve, k, method, **options) for k in scalars]
        law = plans[0].recording.law
        kernel, programs = self._kernels.under(law), [*map(self._compile, plans)]
        run = partial(_native.time_plans, kernel, programs, law, [P.affine for P in points])
        return Job(run, len(scalars), [R.affine for R in multiples])

    def ladder(self, bits: int) -> Job:
        """On an equation that needs no other model. The recovery of y, in Python, is left out."""
        scalars, points, multiples = self._sample(bits)
        model, one = self._curve.engine.facts.ladder_model(), self._field.one()
        work = [
            ((x, one, *model.first_double(x, one)), x, model.ladder_constant, k, bits - 1)
            for k, (x, _) in zip(scalars, map(Point.xy, points), strict=True)
        ]

        def run() -> tuple[float, list[object]]:
            seconds, ends = lap(lambda: [self._kernel.ladder(*arguments) for arguments in work])
            return seconds, [X / Z for X, Z, _, _ in ends]

        return Job(run, len(scalars), [R.xy()[0] for R in multiples])

    def _compile(self, recorded: Plan) -> tuple[_native.Program, int]:
        assert recorded.result is not None
        return self._kernels.compile(recorded.steps, recorded.result, recorded.recording.law)

    def _sample(self, bits: int) -> tuple[list[int], list[Point], list[Point]]:
        """Scalars, points of the subgroup and their products, the same for every method."""
        if bits not in self._samples:
            curve = self._curve
            scalars = [self._rng.getrandbits(bits - 1) | 1 << bits - 1 for _ in range(_SCALARS)]
            points = [curve.base_point(self._rng) for _ in scalars]
            # The reference checks the first, and the kernel's binary method the rest.
            checkers = [self._reference(points[0]), *points[1:]]
            multiples = [
                curve(P.multiply(k, "binary")) for k, P in zip(scalars, checkers, strict=True)
            ]
            self._samples[bits] = scalars, points, multiples
        return self._samples[bits]


def name_kernels(names: Iterable[str]) -> str:
    """The note on what a table's timings ran on."""
    by_kernel: dict[str, list[str]] = {}
    for name in names:
        by_kernel.setdefault(catalogue.curve(name).base_field().kernel, []).append(name)
    parts = (f"{kernel} for {', '.join(curves)}" for kernel, curves in by_kernel.items())
    return f"Kernels: {'; '.join(parts)}."
