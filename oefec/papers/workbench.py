"""Jobs for the stopwatch on one curve's kernel, each a loop in C over varied and independent
operands. They are converted before the clock starts."""

from collections.abc import Callable, Iterable
from functools import partial
from random import Random
from typing import Any, TypeAlias

from oefec._base.stopwatch import Job, lap
from oefec._core import IS_COMPILED, KernelsAbsentError, _native
from oefec.arithmetic.element import FieldElement
from oefec.backends.assembly import words
from oefec.backends.recoders import RECODERS
from oefec.curves.curve import EllipticCurve
from oefec.curves.point import Point
from oefec.curves.scalars import plan
from oefec.engine.choice import choose
from oefec.fields.field import Field
from oefec.formulas.models.weierstrass import Affine
from oefec.papers.operands import Operands
from oefec.plans.law import named_law

_FIELD_ROUNDS, _POINT_ROUNDS = 10, 20
_ABSCISSAS_AT_ONCE = 4

_Run: TypeAlias = Callable[[], tuple[float, list[Any]]]


def _in_pieces(pieces: Iterable[_Run]) -> _Run:
    """Gives the sum of each piece's least time so far. On a shared machine a run of milliseconds is
    nearly always interrupted, and one of its pieces seldom is."""
    least = dict.fromkeys(pieces, float("inf"))

    def run() -> tuple[float, list[Any]]:
        results = []
        for piece in least:
            seconds, found = piece()
            least[piece] = min(least[piece], seconds)
            results += found
        return sum(least.values()), results

    return run


class Workbench:
    def __init__(self, curve: EllipticCurve, source: Random | Operands) -> None:
        if not IS_COMPILED:
            raise KernelsAbsentError
        self.curve, self._field = curve, curve.base_field()
        native, kernels = self._field.backends.native, curve.engine.dispatcher.kernels
        assert native is not None
        assert kernels is not None
        self._native, self._kernel, self._kernels = native, native.kernel, kernels
        self._operands = Operands(curve, source) if isinstance(source, Random) else source

    def on(self, field: Field) -> "Workbench":
        """The same curve and operands over an equal field, which has another kernel."""
        return Workbench(self.curve.change_ring(field), self._operands)

    def _elements(self, values: Iterable[object]) -> list[FieldElement]:
        return [*map(self._field, values)]

    def _points(self, points: Iterable[Point]) -> list[Affine]:
        return [self.curve(P).affine for P in points]

    def field(self, operation: str, inversion: str | None = None) -> Job:
        """An operation ending in "_pair" does two at once, as one call. An "inv" may be named."""
        single = operation.removesuffix("_pair")
        a, b, results = map(self._elements, self._operands.field(single))
        name = operation if inversion is None else "inv_by"
        # Euclid's branches differ for each operand, and must not be learnt from short repeats.
        rounds = 1 if single == "inv" else _FIELD_ROUNDS
        run = partial(_native.time_field, self._kernel, name, a, b, rounds, inversion)
        return Job(run, len(a) * rounds // (1 if single == operation else 2), results)

    def subfield_inverse(self) -> Job:
        residues, _, inverses = self._operands.residues()
        return Job(partial(_native.time_subfield, self._kernel, residues), len(residues), inverses)

    def power(self, algorithm: str) -> Job:
        fixed = algorithm == "frobenius-fixed" and self._native.root_exponent(algorithm)
        bases, numbers, powers = self._operands.powers(bool(fixed))
        exponents = [fixed or _native.Exponent(self._kernel, e, algorithm) for e in numbers]
        run = _in_pieces(
            partial(_native.time_powers, self._kernel, [a], [e])
            for a, e in zip(self._elements(bases), exponents, strict=True)
        )
        return Job(run, len(bases), self._elements(powers))

    def base_points(self, exponentiation: str | None) -> Job:
        """Lee's Algorithm 2, or for None the descent. The cofactor's plan is made beforehand."""
        abscissas, _, points = self._operands.base_points()
        cofactor = plan(self.curve, self.curve.cofactor(), "wnaf").recording
        assert cofactor.result is not None
        program = self._kernels.compile(cofactor.steps, cofactor.result, cofactor.law)
        x, u = self._elements(abscissas), self._native.root_exponent(exponentiation)
        run = _in_pieces(
            partial(
                _native.time_base_points, *program, cofactor.law, x[i : i + _ABSCISSAS_AT_ONCE], u
            )
            for i in range(0, len(x), _ABSCISSAS_AT_ONCE)
        )
        return Job(run, len(points), self._points(points))

    def point(self, operation: str, coordinates: str) -> Job:
        """An "add" with an affine addend, or a "double"."""
        P, Q, results = map(self._points, self._operands.sums(operation))
        n, law, code = len(P), named_law(coordinates), _native.OPERATIONS.index
        # Doubling the first operand beforehand gives it a Z other than 1.
        setup = [(code("double"), i, i, i, 1) for i in range(n)]
        body = [(code(operation), 2 * n + i, i, n + i, 1) for i in range(n)]
        prepare, timed = (
            _native.Program(self._kernels.under(law), b"".join(map(words, steps)), 3 * n)
            for steps in (setup, body)
        )
        run = partial(_native.time_program, prepare, timed, law, P + Q, _POINT_ROUNDS)
        return Job(run, n * _POINT_ROUNDS, results)

    def _recoder(self, k: int, method: str, options: dict[str, Any]) -> _native.Recoder:
        choice = choose(self._kernels.facts, k, method, options)
        recoder = RECODERS[choice.name](self._kernels, choice.law, **choice.options)
        assert recoder is not None
        return recoder

    def multiplication(self, bits: int, method: str, **options: Any) -> Job:
        """Recoding, the table and the last inversion are included."""
        scalars, points, multiples = self._operands.multiples(bits)
        recoder = self._recoder(scalars[0], method, options)
        run = _in_pieces(
            partial(_native.time_multiply, recoder, [k], [P])
            for k, P in zip(scalars, self._points(points), strict=True)
        )
        return Job(run, len(scalars), self._points(multiples))

    def recoding(self, bits: int, method: str, **options: Any) -> Job:
        """That part of a `multiplication`, which checks it."""
        scalars = self._operands.multiples(bits).first
        recoder = self._recoder(scalars[0], method, options)
        return Job(partial(_native.time_recoding, recoder, scalars), len(scalars), None)

    def ladder(self, bits: int) -> Job:
        """As far as x, with its inversion, on an equation that needs no other model."""
        scalars, points, multiples = self._operands.multiples(bits)
        model, one = self.curve.engine.facts.ladder_model(), self._field.one()

        def climb(start: tuple[Any, ...], k: int) -> list[FieldElement]:
            X, Z, _, _ = self._kernel.ladder(start, start[0], model.ladder_constant, k, bits - 1)
            return [X / Z]

        run = _in_pieces(
            partial(lap, partial(climb, (x, one, *model.first_double(x, one)), k))
            for k, x in zip(scalars, self._elements(P.xy()[0] for P in points), strict=True)
        )
        return Job(run, len(scalars), self._elements(R.xy()[0] for R in multiples))
