"""How a field stores its elements: in a kernel's words, or as Python's integers."""

from __future__ import annotations

import builtins
from typing import Any, NamedTuple

from oefec._core._native import FieldKernel
from oefec.arithmetic.binary import BinaryBasis, PolynomialBasis
from oefec.arithmetic.bits import pack_bits, unpack_bits
from oefec.arithmetic.choices import Choices
from oefec.arithmetic.coefficients import Coefficients
from oefec.arithmetic.element import AnyField, FieldElement, require_field
from oefec.arithmetic.normal_basis import NormalBasis
from oefec.integers.text import require_bit


class FieldParameters(NamedTuple):
    """A prime and a monic irreducible modulus, both verified, and how the field is to compute."""

    p: int
    modulus: Coefficients
    backend: str = "python"
    instruction_set: str = "portable"
    theta: int | None = None  # the bits of what generates a normal basis
    choices: Choices = Choices()


class Representation:
    """Converts between elements and their raw form, which is what the reference computes with."""

    def __init__(self, field: AnyField, parameters: FieldParameters) -> None:
        p, modulus, backend, instruction_set, theta, choices = parameters
        self.parameters = parameters
        self.field, self.p, self.modulus, self.degree = field, p, modulus, len(modulus) - 1
        self.reads_bits = p == 2 and self.degree > 1
        self.binary_basis: BinaryBasis | None = None
        if p == 2:
            polynomials = PolynomialBasis(modulus)
            self.binary_basis = polynomials if theta is None else NormalBasis(polynomials, theta)
        self.kernel: FieldKernel | None = None
        if backend == "native" and FieldKernel.takes(p, self.degree):
            tail = tuple(-c % p for c in modulus[:-1])
            self.kernel = FieldKernel(field, p, tail, instruction_set, choices, theta)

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
        if self.binary_basis is None:
            return kernel.element(raw) if kernel else _PythonElement(self.field, raw)
        if kernel:
            return kernel.from_coordinates(raw)
        return _PythonBinaryElement(self.field, raw, self.binary_basis)

    def from_coefficients(self, coefficients: Coefficients) -> FieldElement:
        """All m of them, reduced."""
        if self.p == 2:
            return self.from_integer(pack_bits(coefficients))
        return self.from_raw(coefficients)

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
        return self.from_raw(tuple(digits))


class _PythonElement(FieldElement):
    __slots__ = ("_field", "raw")

    raw: Any

    def __init__(self, field: AnyField, raw: Any) -> None:
        self._field, self.raw = field, raw

    def parent(self) -> AnyField:
        return self._field

    def list(self) -> builtins.list[int]:
        """The m coefficients, constant first."""
        return [*self.raw]


class _PythonBinaryElement(_PythonElement):
    __slots__ = ("_basis",)

    def __init__(self, field: AnyField, raw: int, basis: BinaryBasis) -> None:
        self._field, self.raw, self._basis = field, raw, basis

    def list(self) -> builtins.list[int]:
        """The m coefficients, constant first."""
        return [*unpack_bits(self.to_integer(), self._basis.degree)]

    def to_integer(self) -> int:
        return self._basis.decode(self.raw)

    def __bool__(self) -> bool:
        return bool(self.raw)
