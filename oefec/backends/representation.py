"""How a field stores its elements: in a kernel's words, or as Python's integers."""

from __future__ import annotations

from typing import Any, NamedTuple

from oefec._core._native import FieldKernel
from oefec.arithmetic.binary import BinaryBasis, PolynomialBasis
from oefec.arithmetic.bits import pack_bits, unpack_bits
from oefec.arithmetic.choices import Choices
from oefec.arithmetic.coefficients import Coefficients
from oefec.arithmetic.element import AnyField, FieldElement, require_field
from oefec.arithmetic.normal_basis import NormalBasis
from oefec.arithmetic.tower_basis import BinaryTowerBasis, Tower, TowerBasis
from oefec.integers.text import require_bit


class FieldParameters(NamedTuple):
    """A prime and a monic irreducible modulus, both verified, and how the field is to compute."""

    p: int
    modulus: Coefficients
    backend: str = "python"
    instruction_set: str = "portable"
    theta: int | None = None  # the bits of what generates a normal basis
    choices: Choices = Choices()
    name: str | None = None  # of the generator
    tower: Tower | None = None  # if so, the modulus is that of its flat field


class Representation:
    """Converts between elements and their raw form, which is what the reference computes with."""

    def __init__(self, field: AnyField, parameters: FieldParameters) -> None:
        p, modulus, backend, instruction_set, theta, choices, name, tower = parameters
        self.parameters, self.name, self.is_tower = parameters, name, tower is not None
        self.field, self.p, self.modulus, self.degree = field, p, modulus, len(modulus) - 1
        self.reads_bits = p == 2 and self.degree > 1
        self.binary_basis: BinaryBasis | None = None
        self._tower_basis = TowerBasis(p, tower) if tower and p > 2 else None
        if p == 2:
            polynomials = BinaryTowerBasis(modulus, tower) if tower else PolynomialBasis(modulus)
            self.binary_basis = polynomials if theta is None else NormalBasis(polynomials, theta)
        self.kernel: FieldKernel | None = None
        if backend == "native" and FieldKernel.takes(p, self.degree):
            tail = tuple(-c % p for c in modulus[:-1])
            self.kernel = FieldKernel(field, p, tail, instruction_set, choices, theta)
            if tower:
                flat = FieldKernel(None, p, tail, instruction_set, choices, None)
                prime = FieldKernel(None, p, (1,), instruction_set, Choices(), None)
                self.kernel.make_tower(flat, prime, tower.to_flat, tower.from_flat)

    def raw(self, value: FieldElement | int) -> Any:
        """Of an integer, or of an element of an equal field."""
        basis = self.binary_basis
        if isinstance(value, int):
            if self.reads_bits:
                require_bit(value)
            return basis.constant(value) if basis else (value % self.p,) + (0,) * (self.degree - 1)
        if value.parent() is self.field:
            return value.raw
        require_field(value, self.field)
        return basis.encode(value.to_integer()) if basis else value.raw

    def from_raw(self, raw: Any) -> FieldElement:
        kernel = self.kernel
        if tower := self._tower_basis:
            if kernel:
                return kernel.element(tower.decode(raw))
            return _PythonTowerElement(self.field, raw, tower)
        if self.binary_basis is None:
            return kernel.element(raw) if kernel else _PythonElement(self.field, raw)
        if kernel:
            return kernel.from_coordinates(raw)
        return _PythonBinaryElement(self.field, raw, self.binary_basis)

    def from_coefficients(self, coefficients: Coefficients) -> FieldElement:
        """All m coordinates, reduced."""
        if self.p == 2:
            return self.from_integer(pack_bits(coefficients))
        if self.kernel:
            return self.kernel.element(coefficients)
        return self.from_raw(self.raw_of(coefficients))

    def raw_of(self, coordinates: Coefficients) -> Coefficients:
        """For odd p."""
        return self._tower_basis.encode(coordinates) if self._tower_basis else coordinates

    def flatten(self, a: FieldElement) -> Coefficients:
        """Its coefficients modulo `modulus`."""
        if not self.is_tower:
            return tuple(a.coordinates())
        return unpack_bits(a.raw, self.degree) if self.p == 2 else a.raw

    def unflatten(self, coefficients: Coefficients) -> FieldElement:
        if not self.is_tower:
            return self.from_coefficients(coefficients)
        return self.from_raw(pack_bits(coefficients) if self.p == 2 else coefficients)

    def from_integer(self, number: int) -> FieldElement:
        """For a number in [0, p^m)."""
        if self.kernel:
            return self.kernel.from_integer(number)
        if self.binary_basis:
            return self.from_raw(self.binary_basis.encode(number))
        digits = []
        for _ in range(self.degree):
            number, digit = divmod(number, self.p)
            digits.append(digit)
        return self.from_coefficients(tuple(digits))


class _PythonElement(FieldElement):
    __slots__ = ("_field", "raw")

    raw: Any

    def __init__(self, field: AnyField, raw: Any) -> None:
        self._field, self.raw = field, raw

    def parent(self) -> AnyField:
        return self._field

    def coordinates(self) -> list[int]:
        return [*self.raw]


class _PythonTowerElement(_PythonElement):
    __slots__ = ("_basis",)

    def __init__(self, field: AnyField, raw: Coefficients, basis: TowerBasis) -> None:
        self._field, self.raw, self._basis = field, raw, basis

    def coordinates(self) -> list[int]:
        return [*self._basis.decode(self.raw)]

    def __bool__(self) -> bool:
        return any(self.raw)


class _PythonBinaryElement(_PythonElement):
    __slots__ = ("_basis",)

    def __init__(self, field: AnyField, raw: int, basis: BinaryBasis) -> None:
        self._field, self.raw, self._basis = field, raw, basis

    def coordinates(self) -> list[int]:
        return [*unpack_bits(self.to_integer(), self._basis.degree)]

    def to_integer(self) -> int:
        return self._basis.decode(self.raw)

    def __bool__(self) -> bool:
        return bool(self.raw)
