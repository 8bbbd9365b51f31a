"""Field elements. This class is the reference; the kernels' subclass overrides what is hot."""

from __future__ import annotations

import builtins
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn, SupportsIndex, TypeAlias

from oefec._base.arguments import integer, is_numpy_vector, maybe_integer, one_of, scalar
from oefec._base.counting import record
from oefec._base.lazy_numpy import np
from oefec._stored import Reduced, stored
from oefec.arithmetic.binary import BY_SQUARING
from oefec.arithmetic.binary_inverses import BINARY_INVERSES
from oefec.arithmetic.bits import pack_bits, unpack_bits
from oefec.arithmetic.choices import (
    choose_inverse,
    choose_map,
    choose_power,
    choose_root,
    require_binary,
)
from oefec.arithmetic.descent import by_descent
from oefec.arithmetic.inverses import INVERSES, itoh_tsujii
from oefec.arithmetic.powers import POWERS, square
from oefec.arithmetic.products import PRODUCTS
from oefec.arithmetic.roots import (
    by_one_power,
    half_trace,
    smaller_root,
    solve_artin_schreier,
    tonelli_shanks,
)
from oefec.integers.text import write_polynomial

if TYPE_CHECKING:
    from oefec.arithmetic.coefficients import Coefficients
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
        @property
        def _raw(self) -> Any:
            """As the field's `_basis` computes with it: the coefficients, or for p = 2 bits."""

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

    def normal_coordinates(self) -> builtins.list[int]:
        """In a field from `normal_basis`: the coordinates of theta, theta^2, theta^4 and so on."""
        self._field.normal_element()
        return [*unpack_bits(self._raw, self._field.degree())]

    def is_zero(self) -> bool:
        return not self

    def mul(self, other: Operand, method: str = "auto") -> FieldElement:
        """The product. Methods: "accumulate", "schoolbook", "karatsuba-high", "karatsuba-low", and
        "karatsuba" for both levels."""
        one_of(method, ("auto", "accumulate", *PRODUCTS), "multiplication method")
        if not isinstance(other, FieldElement):
            if maybe_integer(other) is None:
                raise TypeError(f"a factor is an element or an integer, not {type(other).__name__}")
        elif method in PRODUCTS:
            self._field._require_own(other)
            return self._product(self._field(other), method)
        return self * other

    def inverse(self, method: str = "auto", *, subfield: str = "auto") -> FieldElement:
        """1 / self. Methods: "itoh-tsujii" (or "bailey-paar"), "ie", "ip", "im", "closed-form", and
        for p = 2 "euclid" and "almost-inverse". Inverses in GF(p) come from `subfield="euclid"` or
        `"table"`."""
        choice = choose_inverse(self._field, method, subfield)
        if not self:
            raise ZeroDivisionError(f"zero has no inverse in {self._field}")
        return self._inverse(*choice)

    def pow(self, exponent: SupportsIndex, method: str = "auto") -> FieldElement:
        """self^exponent, with 0^0 = 1. Methods: "binary", and Lee's Algorithms 1, 5 and 6 as
        "square-and-multiply", "frobenius" and "frobenius-fixed"."""
        e, units = scalar(exponent, "the exponent"), self._field.order() - 1
        size = abs(e)
        if size > units and (size, method) != (2, "auto"):  # a**2 is a squaring in every field
            size = (size - 1) % units + 1  # stays positive, so that zero stays zero
        method = choose_power(self._field, method, e, size)
        base = self.inverse() if e < 0 else self
        return base if size == 1 and method == "binary" else base._power(size, method)

    def is_square(self) -> bool:
        """By Euler's criterion on the norm."""
        p = self._field.characteristic()
        return p == 2 or pow(self._norm()._coefficients[0], p // 2, p) != p - 1

    def sqrt(self, method: str = "auto", *, exponentiation: str = "auto") -> FieldElement:
        """The square root with the smaller `to_integer()`. Methods: "descent", "tonelli-shanks",
        and Lee's Algorithms 3 and 4 as "3-mod-4" and "5-mod-8", whose `exponentiation` is a method
        of `pow`."""
        power = choose_root(self._field, method, exponentiation)
        if not self or self._field.characteristic() == 2:
            return self.frobenius(-1) if self else self
        if method != "tonelli-shanks":
            root = self._root(power)
        else:
            root = smaller_root(tonelli_shanks(self)) if self.is_square() else None
        if root is None:
            raise ValueError(
                f"{self} is not a square in {self._field}; test with is_square() first"
            )
        return root

    def frobenius(self, i: SupportsIndex = 1, method: str = "auto") -> FieldElement:
        """self^(p^i), for any integer i. Methods: "table", and for p = 2 "squaring" and
        "quadrupling", which are counted as squarings."""
        if method != "auto":
            method = choose_map(self._field, method)
        power = integer(i, "the power of the Frobenius map") % self._field.degree()
        return self._frobenius(power, method) if power else self

    def norm(self) -> FieldElement:
        """The product of the conjugates: a constant of this field."""
        return self._norm()

    def trace(self) -> FieldElement:
        """The sum of the conjugates: a constant of this field."""
        return self._field(self._field._basis.trace(self._raw))

    def half_trace(self) -> FieldElement:
        """In GF(2^n) with n odd: the sum h of self^(4^i) for i up to (n - 1) / 2, for which
        h^2 + h = self + self.trace()."""
        require_binary(self._field, "the half-trace")
        if self._field.degree() % 2 == 0:
            raise ValueError("the half-trace needs an odd degree; solve_quadratic() works for all")
        return half_trace(self)

    def solve_quadratic(self) -> FieldElement:
        """In GF(2^n): the root of z^2 + z = self with no constant term. The other is z + 1."""
        require_binary(self._field, "solve_quadratic", "complete the square, and use sqrt()")
        if self.trace():
            raise ValueError(
                f"z^2 + z = {self} has no root, because the trace is 1; test with trace() first"
            )
        root = solve_artin_schreier(self)
        return root + 1 if root.to_integer() & 1 else root

    def _product(self, other: FieldElement, method: str) -> FieldElement:
        record("field", "mul")
        field = self._field
        return field._element(
            PRODUCTS[method](field._arithmetic, self._coefficients, other._coefficients)
        )

    def _inverse(self, method: str, by_table: bool) -> FieldElement:
        record("field", "inv")
        field = self._field
        if method in BINARY_INVERSES:
            modulus = pack_bits(field._modulus)
            return field.from_integer(BINARY_INVERSES[method](self.to_integer(), modulus))
        if field._p == 2 and INVERSES[method] is itoh_tsujii:
            return field._from_raw(field._basis.invert(self._raw))
        return field._element(INVERSES[method](field._arithmetic, self._coefficients, by_table))

    def _frobenius(self, power: int, method: str) -> FieldElement:
        if method in BY_SQUARING:
            record("field", "sqr", power)
        else:
            record("field", "frobenius")
        way = () if method == "auto" else (method,)
        return self._field._from_raw(self._field._basis.frobenius(self._raw, power, *way))

    def _norm(self) -> FieldElement:
        return self._field(self._field._basis.norm(self._raw))

    def _power(self, exponent: int, method: str) -> FieldElement:
        if (exponent, method) == (2, "binary"):  # as the formulas square
            return square(self)
        return POWERS[method](self, exponent)

    def _root(self, exponentiation: str | None) -> FieldElement | None:
        """For odd p: by Lee's algorithm with that exponentiation, or by descent."""
        if not self:
            return self
        root = by_descent(self) if exponentiation is None else by_one_power(self, exponentiation)
        return root and smaller_root(root)

    def _operand(self, other: object) -> Any:
        """The raw form of an element of this field or of an integer; else None."""
        if isinstance(other, FieldElement):
            return self._field._raw_of(other)
        number = maybe_integer(other)
        return None if number is None else self._field._raw_constant(number)

    def _with_vector(self, operation: Callable[[Any, Any], Any], other: Any) -> Any:
        """An operator's answer for anything but an element or an integer."""
        if not is_numpy_vector(other):
            return NotImplemented
        return operation(self._field.array([self])[np.zeros(len(other), int)], other)

    def _linear(self, operation: Callable[[Any, Any], Any], a: Any, b: Any) -> FieldElement:
        record("field", "add")
        return self._field._from_raw(operation(a, b))

    def __add__(self, other: Operand) -> FieldElement:
        if (b := self._operand(other)) is None:
            return self._with_vector(operator.add, other)  # type: ignore[no-any-return]
        return self._linear(self._field._basis.add, self._raw, b)

    def __sub__(self, other: Operand) -> FieldElement:
        if (b := self._operand(other)) is None:
            return self._with_vector(operator.sub, other)  # type: ignore[no-any-return]
        return self._linear(self._field._basis.subtract, self._raw, b)

    def __rsub__(self, other: Operand) -> FieldElement:
        if (a := self._operand(other)) is None:
            return self._with_vector(lambda own, given: given - own, other)  # type: ignore[no-any-return]
        return self._linear(self._field._basis.subtract, a, self._raw)

    def __neg__(self) -> FieldElement:
        return FieldElement.__rsub__(self, 0)

    def __pos__(self) -> FieldElement:
        return self

    def __mul__(self, other: Operand) -> FieldElement:
        field = self._field
        if isinstance(other, FieldElement):
            factor = field._raw_of(other)
            record("field", "mul")
            return field._from_raw(field._basis.multiply(self._raw, factor))
        number = maybe_integer(other)
        if number is None:
            return self._with_vector(operator.mul, other)  # type: ignore[no-any-return]
        record("field", "mul_const")
        return field._from_raw(field._basis.times_integer(self._raw, number))

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: Operand) -> FieldElement:
        divisor = self._operand(other)
        if divisor is None:
            return self._with_vector(operator.truediv, other)  # type: ignore[no-any-return]
        element = self._field._from_raw(divisor)
        if isinstance(other, FieldElement) or not element:
            return self * element.inverse()
        return self * pow(int(element), -1, self._field.characteristic())

    def __rtruediv__(self, other: Operand) -> FieldElement:
        if self._operand(other) is None:
            return self._with_vector(lambda own, given: given / own, other)  # type: ignore[no-any-return]
        return self.inverse() if maybe_integer(other) == 1 else self.inverse() * other

    def __pow__(self, exponent: SupportsIndex) -> FieldElement:
        if is_numpy_vector(exponent):
            return self._with_vector(operator.pow, exponent)  # type: ignore[no-any-return]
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
        """A constant equals every integer that reduces to it, and itself in every field of its
        characteristic. Of those integers, its hash is that of the one in [0, p)."""
        if isinstance(other, FieldElement):
            if self._field == other._field:
                return bool(self._raw == self._field._raw_of(other))
            is_constant = self._field._p == other._field._p and not any(other._coefficients[1:])
            return is_constant and self == int(other)
        number = maybe_integer(other)
        if number is None:
            return self._with_vector(operator.eq, other)  # type: ignore[no-any-return]
        return bool(self._raw == self._field._raw_constant(number))

    def __ne__(self, other: object) -> bool:
        if is_numpy_vector(other):
            return self._with_vector(operator.ne, other)  # type: ignore[no-any-return]
        is_equal = self.__eq__(other)  # an array of ours answers for itself, with a mask
        return is_equal if is_equal is NotImplemented else not is_equal

    def __hash__(self) -> int:
        if self._field._p == 2:  # not as its bits, which a dict would then compare it with
            bits = self.to_integer()
            return hash((bits,) if bits > 1 else bits)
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
    __slots__ = ("_field", "_raw")

    _field: Field
    _raw: Any

    def __init__(self, field: Field, raw: Any) -> None:
        self._field = field
        self._raw = raw

    @property
    def _coefficients(self) -> Coefficients:
        return self._raw  # type: ignore[no-any-return]


class PythonBinaryElement(PythonElement):
    __slots__ = ()

    @property
    def _coefficients(self) -> Coefficients:
        return unpack_bits(self.to_integer(), self._field.degree())

    def to_integer(self) -> int:
        return int(self._field._basis.decode(self._raw))

    def __bool__(self) -> bool:
        return bool(self._raw)
