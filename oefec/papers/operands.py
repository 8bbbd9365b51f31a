"""What timed jobs work on, and the results that they must give. Each is made once, so that every
algorithm and every kernel meets the same operands."""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import Any, NamedTuple

from oefec.arithmetic.element import FieldElement
from oefec.arithmetic.powers import root_exponent
from oefec.curves.curve import EllipticCurve
from oefec.curves.point import Point
from oefec.fields.factory import GF

_ELEMENTS, _RESIDUES, _POINTS, _SCALARS = 256, 2048, 16, 16

_REFERENCE: dict[str, Callable[[Any, Any], Any]] = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "sqr": lambda a, _: a**2,
    "quadruple": lambda a, _: a**4,
    "frobenius": lambda a, _: a.frobenius(),
}


class Sample(NamedTuple):
    first: list[Any]
    second: list[Any]
    results: list[Any]


class Operands:
    """The reference computes the results; where that would be slow, it checks the kernel's."""

    def __init__(self, curve: EllipticCurve, rng: Random) -> None:
        self._curve, self._field, self._rng = curve, curve.base_field(), rng
        p, modulus = self._field.characteristic(), self._field.modulus()
        self._twin = GF(p, modulus=modulus, backend="python")
        self._reference = curve.change_ring(self._twin)
        self.field, self.residues = cache(self._in_field), cache(self._residues)
        self.powers, self.base_points = cache(self._powers), cache(self._base_points)
        self.sums, self.multiples = cache(self._sums), cache(self._multiples)

    def _elements(self, count: int) -> list[FieldElement]:
        field = self._field
        return [field.from_integer(self._rng.randrange(1, field.order())) for _ in range(count)]

    def _in_field(self, operation: str) -> Sample:
        a, b, twin = self._elements(_ELEMENTS), self._elements(_ELEMENTS), self._twin
        if operation == "inv":
            return Sample(a, b, twin.inverses(a))
        reference = _REFERENCE[operation]
        return Sample(a, b, [reference(twin(x), twin(y)) for x, y in zip(a, b, strict=True)])

    def _residues(self) -> Sample:
        """So many that the CPU cannot learn the branches of their inversions."""
        p = self._field.characteristic()
        residues = [self._rng.randrange(1, p) for _ in range(_RESIDUES)]
        return Sample(residues, residues, [pow(a, -1, p) for a in residues])

    def _powers(self, is_fixed: bool) -> Sample:
        """Bases and exponents, which are random below p^m or else Lee's u."""
        field, bases = self._field, self._elements(_SCALARS)
        exponents = [
            root_exponent(field, "Algorithm 6") if is_fixed else self._rng.randrange(field.order())
            for _ in bases
        ]
        checkers = [self._twin(bases[0]), *bases[1:]]
        powers = [a.pow(e, "binary") for a, e in zip(checkers, exponents, strict=True)]
        return Sample(bases, exponents, powers)

    def _base_points(self) -> Sample:
        """Abscissas, and the base points of those that give one."""
        curve, abscissas = self._curve, self._elements(8 * _SCALARS)
        sides = ((x, curve.engine.equation.right_side(x)) for x in abscissas)
        points = (curve(x, z.sqrt("tonelli-shanks")) for x, z in sides if z.is_square())
        multiples = (P.multiply(curve.cofactor(), "binary") for P in points)
        return Sample(abscissas, [], [G for G in multiples if G])

    def _sums(self, operation: str) -> Sample:
        """Points P and Q, with 2 P + Q for an "add" and 4 P for a "double"."""
        P, Q = ([self._curve.random_point(self._rng) for _ in range(_POINTS)] for _ in range(2))
        doubles = [R + R for R in map(self._reference, P)]
        addends = map(self._reference, Q) if operation == "add" else doubles
        return Sample(P, Q, [R + S for R, S in zip(doubles, addends, strict=True)])

    def _multiples(self, bits: int) -> Sample:
        """Scalars of exactly that length, and points of the subgroup."""
        scalars = [self._rng.getrandbits(bits - 1) | 1 << bits - 1 for _ in range(_SCALARS)]
        points = [self._curve.base_point(self._rng) for _ in scalars]
        checkers: list[Point] = [self._reference(points[0]), *points[1:]]
        multiples = [P.multiply(k, "binary") for k, P in zip(scalars, checkers, strict=True)]
        return Sample(scalars, points, multiples)
