"""Field elements. This class is the reference; the kernels' subclass overrides what is hot."""

from __future__ import annotations

import builtins
from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn, SupportsIndex, TypeAlias

from oefec._arguments import integer, maybe_integer, one_of, scalar
from oefec._stored import Reduced, stored
from oefec.counting import record
from oefec.fields.roots import tonelli_shanks
from oefec.fields.text import write_polynomial

if TYPE_CHECKING:
    from oefec.fields.arithmetic import Coefficients
    from oefec.fields.field import Field

Operand: TypeAlias = "FieldElement | SupportsIndex"


class FieldElement:
    """An element of a finite field, made by calling the field.

    >>> from oefec import GF
    >>> F = GF(7, 3)
    >>> a = F("x^2 + 3")
    >>> a * a, 1 / a, a.frobenius(), a.norm()
    (6*x^2 + 2*x + 2, 6*x^2 + 3*x + 3, 2*x^2 + 3, 3)
    """

    __slots__ = ()
    __array_ufunc__ = None  # NumPy's scalars then defer to the operators here

    if TYPE_CHECKING:

        @property
        def _field(self) -> Field: ...
        @property
        def _coefficients(self) -> Coefficients: ...

    def __init__(self, *_: object) -> None:
        raise TypeError("elements are made by calling their field")

    def parent(self) -> Field:
        return self._field

    def list(self) -> builtins.list[int]:
        """The m coefficients, constant first."""
        return [*self._coefficients]

    def to_integer(self) -> int:
        """The integer whose base-p digits are the coefficients."""
        p, number = self._field.characteristic(), 0
        for coefficient in reversed(self._coefficients):
            number = number * p + coefficient
        return number

    def is_zero(self) -> bool:
        return not self

    def mul(self, other: Operand, method: str = "auto") -> FieldElement:
        """The product. Methods: "accumulate", with one reduction a coefficient."""
        one_of(method, ("auto", "accumulate"), "multiplication method")
        if not isinstance(other, FieldElement) and maybe_integer(other) is None:
            raise TypeError(f"a factor is an element or an integer, not {type(other).__name__}")
        return self * other

    def inverse(self, method: str = "auto") -> FieldElement:
        """1 / self. Methods: "itoh-tsujii", with one inversion in GF(p)."""
        if method != "auto":
            one_of(method, ("auto", "itoh-tsujii"), "inversion method")
        if not self:
            raise ZeroDivisionError(f"zero has no inverse in {self._field}")
        return self._inverse()

    def pow(self, exponent: SupportsIndex, method: str = "auto") -> FieldElement:
        """self^exponent, with 0^0 = 1. Methods: "binary"."""
        one_of(method, ("auto", "binary"), "exponentiation method")
        e = scalar(exponent, "the exponent")
        if e == 0:
            return self._field(1)
        base, e, units = self if e > 0 else self.inverse(), abs(e), self._field.order() - 1
        if e > max(units, 2):  # stays positive, so that zero stays zero
            e = (e - 1) % units + 1
        return base if e == 1 else base._power(e)

    def is_square(self) -> bool:
        """By Euler's criterion on the norm."""
        p = self._field.characteristic()
        return p == 2 or pow(self._norm()._coefficients[0], p // 2, p) != p - 1

    def sqrt(self, method: str = "auto") -> FieldElement:
        """The square root with the smaller `to_integer()`. Methods: "tonelli-shanks"."""
        one_of(method, ("auto", "tonelli-shanks"), "square root method")
        if not self:
            return self
        if self._field.characteristic() == 2:
            return self.frobenius(-1)
        if not self.is_square():
            raise ValueError(
                f"{self} is not a square in {self._field}; test with is_square() first"
            )
        root = tonelli_shanks(self)
        top = next(c for c in reversed(root._coefficients) if c)
        return -root if 2 * top > self._field.characteristic() else root

    def frobenius(self, i: SupportsIndex = 1) -> FieldElement:
        """self^(p^i), for any integer i."""
        power = integer(i, "the power of the Frobenius map") % self._field.degree()
        return self._frobenius(power) if power else self

    def norm(self) -> FieldElement:
        """The product of the conjugates: a constant of this field."""
        return self._norm()

    def trace(self) -> FieldElement:
        """The sum of the conjugates: a constant of this field."""
        return self._field(self._field._arithmetic.trace(self._coefficients))

    def _inverse(self) -> FieldElement:
        record("field", "inv")
        return self._field._element(self._field._arithmetic.invert(self._coefficients))

    def _frobenius(self, power: int) -> FieldElement:
        record("field", "frobenius")
        return self._field._element(self._field._arithmetic.frobenius(self._coefficients, power))

    def _norm(self) -> FieldElement:
        return self._field(self._field._arithmetic.norm(self._coefficients))

    def _power(self, exponent: int) -> FieldElement:
        arithmetic = self._field._arithmetic
        result = base = self._coefficients
        for bit in f"{exponent:b}"[1:]:
            record("field", "sqr")
            result = arithmetic.square(result)
            if bit == "1":
                record("field", "mul")
                result = arithmetic.multiply(result, base)
        return self._field._element(result)

    def _operand(self, other: object) -> Coefficients | None:
        """The coefficients of an element of this field or of an integer; else None."""
        if isinstance(other, FieldElement):
            self._field._require_own(other)
            return other._coefficients
        number = maybe_integer(other)
        return None if number is None else self._field._arithmetic.constant(number)

    def _linear(
        self,
        operation: Callable[[Coefficients, Coefficients], Coefficients],
        a: Coefficients | None,
        b: Coefficients | None,
    ) -> FieldElement:
        if a is None or b is None:
            return NotImplemented  # type: ignore[no-any-return]
        record("field", "add")
        return self._field._element(operation(a, b))

    def __add__(self, other: Operand) -> FieldElement:
        return self._linear(self._field._arithmetic.add, self._coefficients, self._operand(other))

    def __sub__(self, other: Operand) -> FieldElement:
        subtract = self._field._arithmetic.subtract
        return self._linear(subtract, self._coefficients, self._operand(other))

    def __rsub__(self, other: Operand) -> FieldElement:
        subtract = self._field._arithmetic.subtract
        return self._linear(subtract, self._operand(other), self._coefficients)

    def __neg__(self) -> FieldElement:
        return FieldElement.__rsub__(self, 0)

    def __pos__(self) -> FieldElement:
        return self

    def __mul__(self, other: Operand) -> FieldElement:
        field, factor = self._field, self._operand(other)
        if factor is None:
            return NotImplemented
        if isinstance(other, FieldElement):
            record("field", "mul")
            return field._element(field._arithmetic.multiply(self._coefficients, factor))
        record("field", "mul_const")
        return field._element(field._arithmetic.times_integer(self._coefficients, factor[0]))

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: Operand) -> FieldElement:
        divisor = self._operand(other)
        if divisor is None:
            return NotImplemented
        if isinstance(other, FieldElement) or not divisor[0]:
            return self * self._field._element(divisor).inverse()
        return self * pow(divisor[0], -1, self._field.characteristic())

    def __rtruediv__(self, other: Operand) -> FieldElement:
        if self._operand(other) is None:
            return NotImplemented
        return self.inverse() if maybe_integer(other) == 1 else self.inverse() * other

    def __pow__(self, exponent: SupportsIndex) -> FieldElement:
        return self.pow(exponent)

    def __int__(self) -> int:
        constant, *rest = self._coefficients
        if any(rest):
            raise ValueError(f"{self} does not lie in GF(p); to_integer() encodes any element")
        return constant

    def _sympy_(self) -> NoReturn:
        """Otherwise SymPy would take `int(self)`, and `Integer(3) * a` would leave the field."""
        from sympy import SympifyError

        raise SympifyError(self)

    def __bool__(self) -> bool:
        return any(self._coefficients)

    def __eq__(self, other: object) -> bool:
        """A constant equals its element of GF(p) and, so that hashes agree, only the integer in
        [0, p)."""
        if isinstance(other, FieldElement):
            if self._field == other._field:
                return self._coefficients == other._coefficients
            in_prime_field = self._field._shares_constants(other._field) and not any(
                other._coefficients[1:]
            )
            return in_prime_field and self == int(other)
        number = maybe_integer(other)
        if number is None:
            return NotImplemented
        constant, *rest = self._coefficients
        return constant == number and not any(rest)

    def __hash__(self) -> int:
        coefficients = self._coefficients
        return hash(coefficients if any(coefficients[1:]) else coefficients[0])

    def __repr__(self) -> str:
        return write_polynomial(self._coefficients)

    def _latex(self) -> str:
        return write_polynomial(self._coefficients, r"\alpha", latex=True)

    def _repr_latex_(self) -> str:
        return f"${self._latex()}$"

    def __reduce__(self) -> Reduced:
        return stored("element", self._field, self._coefficients)


class PythonElement(FieldElement):
    __slots__ = ("_coefficients", "_field")

    _field: Field
    _coefficients: Coefficients

    def __init__(self, field: Field, coefficients: Coefficients) -> None:
        self._field = field
        self._coefficients = coefficients
