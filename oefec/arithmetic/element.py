"""Field elements. They check arguments, and leave the arithmetic to their field's back end."""

from __future__ import annotations

import builtins
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn, SupportsIndex, TypeAlias, overload

from oefec._base.arguments import integer, is_numpy_vector, maybe_integer, one_of, scalar
from oefec._base.counting import uncounted
from oefec._base.lazy_numpy import np
from oefec._base.sage_names import only_in_sage
from oefec._stored import Reduced, stored
from oefec.arithmetic.binary_element import BinaryElement
from oefec.arithmetic.choices import (
    choose_inverse,
    choose_map,
    choose_power,
    choose_root,
)
from oefec.arithmetic.conjugates import lies_in, relative_norm, relative_trace
from oefec.arithmetic.element_questions import ElementQuestions, subfield_of
from oefec.arithmetic.interfaces import FieldBackend, FiniteField
from oefec.arithmetic.names import write_element
from oefec.arithmetic.products import PRODUCTS
from oefec.arithmetic.roots import smaller_root, tonelli_shanks

Operand: TypeAlias = "FieldElement | SupportsIndex"
AnyField: TypeAlias = "FiniteField[FieldElement]"

# A prime of no special form, as in _core/field/numbers.c. Python's own, 2^61 - 1, is a popular p,
# and would leave only the constant term.
_HASH_MODULUS = 0x13C6EF372FE94F61


@only_in_sage(
    "abs base_extend canonical_associate cartesian_product category crt divides euclidean_degree "
    "factor gcd generalised_log inverse_mod is_idempotent is_nilpotent is_prime lcm mod modulus n "
    "numerical_approx powers pseudo_order quo_rem radical rank rational_reconstruction "
    "squarefree_part valuation weight xgcd",
    base_ring="parent().base_ring()",
    dump="pickle",
    dumps="pickle",
    save="pickle",
    integer_representation="to_integer()",
    inverse_of_unit="inverse()",
    order="multiplicative_order() or additive_order()",
    subs="polynomial()(value)",
    substitute="polynomial()(value)",
)
class FieldElement(ElementQuestions, BinaryElement):
    """An immutable element of a finite field, made by calling the field.

    It has the operators `+`, `-`, `*`, `/` and `**`. The other operand may be an integer, or an
    element of the same field, a subfield or an extension. `a[i]` is one coefficient, and `int(a)`
    is the value of a constant. Elements are sorted by `to_integer`.

    >>> from oefec import GF
    >>> F = GF(7, 3)
    >>> a = F("x^2 + 3")
    >>> a * a, 1 / a, a.frobenius(), a.norm()
    (6*x^2 + 2*x + 2, 6*x^2 + 3*x + 3, 2*x^2 + 3, 3)
    """

    __slots__ = ()
    __array_ufunc__ = None  # NumPy's scalars then defer to the operators here

    # Each way of storing an element has its own subclass, which defines these three members.
    def parent(self) -> AnyField:
        """Returns the element's field.

        >>> from oefec import GF
        >>> GF(7)(3).parent()
        GF(7)
        """
        raise NotImplementedError

    def coordinates(self) -> builtins.list[int]:
        """Returns the m coordinates over GF(p) as integers, constant first.

        Outside a tower they are the same as `list`. In a tower, the coordinates of each
        coefficient follow one another.

        >>> from oefec import GF
        >>> GF(9, "a").extension("v^2 - a")("a*v + 2").coordinates()
        [2, 0, 0, 1]
        """
        raise NotImplementedError

    if TYPE_CHECKING:

        @property
        def raw(self) -> Any:
            """As the reference computes with it: the flat coefficients, or for p = 2 bits."""

    def __init__(self, *_: object) -> None:
        raise TypeError("elements are made by calling their field")

    def _backend(self) -> FieldBackend[FieldElement]:
        return self.parent().backends.now()

    def list(self) -> builtins.list[Any]:
        """Returns the coefficients, constant first.

        They are m integers in [0, p). In a tower they are elements of its base.

        >>> from oefec import GF
        >>> a = GF(9, "a").extension("v^2 - a")("(a + 1)*v + 2")
        >>> a.list(), a[1].list(), a.coordinates()
        ([2, a + 1], [1, 1], [2, 0, 1, 1])
        """
        field, coordinates = self.parent(), self.coordinates()
        if not field.backends.representation.is_tower:
            return coordinates
        size = (base := field.base_ring()).degree()
        return [base(coordinates[i : i + size]) for i in range(0, len(coordinates), size)]

    def __getitem__(self, index: Any) -> Any:
        return self.list()[index]

    def to_integer(self) -> int:
        """Returns the integer whose base-p digits are the coordinates.

        This is the inverse of `Field.from_integer`.

        >>> from oefec import GF
        >>> GF(2, 8)("x^3 + x + 1").to_integer()
        11
        """
        p, number = self.parent().characteristic(), 0
        for coefficient in reversed(self.coordinates()):
            number = number * p + coefficient
        return number

    def is_zero(self) -> bool:
        """Tells whether the element is 0.

        >>> from oefec import GF
        >>> GF(7)(14).is_zero()
        True
        """
        return not self

    def mul(self, other: Operand, method: str = "auto") -> FieldElement:
        """Returns the product by a chosen algorithm. Every algorithm gives the same value.

        Args:
            other: An element or an integer.
            method: "auto" and "accumulate" reduce once for each coefficient, and "schoolbook" once
                for each product. "karatsuba-high" uses Karatsuba's method on the two halves,
                "karatsuba-low" on each pair of coefficients, and "karatsuba" on both.

        >>> from oefec import GF
        >>> a = GF(7, 4)("x^3 + 2")
        >>> a.mul(a, "karatsuba") == a * a
        True
        """
        one_of(method, ("auto", "accumulate", *PRODUCTS), "multiplication method")
        if not isinstance(other, FieldElement):
            if maybe_integer(other) is None:
                raise TypeError(f"a factor is an element or an integer, not {type(other).__name__}")
        elif method in PRODUCTS:
            field = common_field(self.parent(), other.parent())
            return field.backends.now().named_product(field(self), field(other), method)
        return self * other

    def inverse(self, method: str = "auto", *, subfield: str = "auto") -> FieldElement:
        """Returns 1 / self by a chosen algorithm. Zero raises `ZeroDivisionError`.

        Args:
            method: "auto", or "itoh-tsujii" (also called "bailey-paar"), which divides by the norm.
                "ie", "ip" and "im" are Lim and Hwang's forms of Euclid's algorithm, and
                "closed-form" is their formula for x^2 - c and x^3 - c. For p = 2 there are also
                "euclid" and "almost-inverse".
            subfield: The algorithm for inversions in GF(p), which is "auto", "euclid", "table" or
                "combined". The table is for p below 2^16.

        >>> from oefec import GF
        >>> a = GF(7, 3)("x^2 + 3")
        >>> a.inverse(), a.inverse("im", subfield="euclid") * a
        (6*x^2 + 3*x + 3, 1)
        """
        choice = choose_inverse(self.parent(), method, subfield)
        if not self:
            raise ZeroDivisionError(f"zero has no inverse in {self.parent()}")
        return self._backend().inverse(self, *choice)

    def pow(self, exponent: SupportsIndex, method: str = "auto") -> FieldElement:
        """Returns a power by a chosen algorithm. The power 0^0 is 1.

        Args:
            exponent: Any integer.
            method: "auto", "binary", or one of Lee's algorithms. His Algorithm 1 is
                "square-and-multiply", and Algorithm 5 is "frobenius". Algorithm 6 is
                "frobenius-fixed", which takes only the exponents (p^m - 3)/4 and (p^m - 5)/8.

        >>> from oefec import GF
        >>> a = GF(7, 3)("x^2 + 3")
        >>> a.pow(100, "frobenius") == a**100
        True
        """
        e, units = scalar(exponent, "the exponent"), self.parent().order() - 1
        size = abs(e)
        if (size, method) == (2, "auto"):  # a squaring in every field
            return self._backend().square(self if e > 0 else self.inverse())
        if size > units:
            size = (size - 1) % units + 1  # stays positive, so that zero stays zero
        algorithm = choose_power(self.parent(), method, e, size)
        base = self.inverse() if e < 0 else self
        if size == 1 and algorithm == "binary":
            return base
        return self._backend().power(base, size, algorithm)

    def is_square(self) -> bool:
        """Tells whether the element is a square, by Euler's criterion on its norm.

        >>> from oefec import GF
        >>> GF(7)(2).is_square(), GF(7)(3).is_square()
        (True, False)
        """
        p = self.parent().characteristic()
        return p == 2 or pow(int(self.norm()), p // 2, p) != p - 1

    @overload
    def sqrt(
        self, method: str = ..., *, exponentiation: str = ..., extend: bool = ...
    ) -> FieldElement: ...
    @overload
    def sqrt(
        self, method: str = ..., *, exponentiation: str = ..., extend: bool = ..., all: bool
    ) -> Any: ...
    def sqrt(
        self,
        method: str = "auto",
        *,
        exponentiation: str = "auto",
        extend: bool = False,
        all: bool = False,
    ) -> Any:
        """Returns the square root with the smaller `to_integer`.

        An element that is not a square raises `ValueError`, unless `extend` or `all` is set.

        Args:
            method: "auto", "descent" or "tonelli-shanks". For p^m of those forms, "3-mod-4" and
                "5-mod-8" are Lee's Algorithms 3 and 4.
            exponentiation: The method of `pow` that Lee's algorithms use.
            extend: Whether a non-square takes its roots in the field's `extension(2)`.
            all: Whether to return the list of the roots, which may be empty.

        >>> from oefec import GF
        >>> GF(13)(10).sqrt(), GF(13)(10).sqrt(all=True), GF(13)(2).sqrt(all=True)
        (6, [6, 7], [])
        """
        power = choose_root(self.parent(), method, exponentiation)
        root: FieldElement | None
        if not self or self.parent().characteristic() == 2:
            root = self.frobenius(-1) if self else self
        elif method != "tonelli-shanks":
            root = self._backend().root(self, power)
        else:
            root = smaller_root(tonelli_shanks(self)) if self.is_square() else None
        if root is None and extend:
            root = self.parent().extension(2)(self).sqrt()
        if all:
            return [] if root is None else sorted({root, -root})
        if root is None:
            raise ValueError(
                f"{self} is not a square in {self.parent()}; test with is_square() first"
            )
        return root

    def frobenius(self, i: SupportsIndex = 1, method: str = "auto") -> FieldElement:
        """Returns the element to the power p^i.

        Args:
            i: Any integer.
            method: "auto", or "table" for precomputed constants. For p = 2 there are also
                "squaring" and "quadrupling", which are counted as squarings.

        >>> from oefec import GF
        >>> a = GF(7, 3)("x^2 + 3")
        >>> a.frobenius(), a.frobenius(2) == a**49
        (2*x^2 + 3, True)
        """
        algorithm = method if method == "auto" else choose_map(self.parent(), method)
        power = integer(i, "the power of the Frobenius map") % self.parent().degree()
        return self._backend().frobenius(self, power, algorithm) if power else self

    def norm(self, over: object = None) -> FieldElement:
        """Returns the norm, which is the product of the element's conjugates over a subfield.

        Args:
            over: A subfield, in which the norm is then given. If only its degree is passed, the
                norm stays in this field. By default the norm goes to GF(p), and is given as a
                constant of this field.

        >>> from oefec import GF
        >>> b = GF(81, "b").gen()
        >>> b.norm(), b.norm(GF(9, "a")), b.norm(2)
        (2, a, 2*b^3 + 2*b^2 + 1)
        """
        if over is None:
            return self._backend().norm(self)
        subfield, degree = subfield_of(self.parent(), over)
        return subfield(relative_norm(self, degree))

    def trace(self, over: object = None) -> FieldElement:
        """Returns the trace, which is the sum of the element's conjugates over a subfield.

        Args:
            over: A subfield or its degree, as for `norm`. By default the trace goes to GF(p).

        >>> from oefec import GF
        >>> b = GF(16, "b").gen()
        >>> b.trace(), b.trace(GF(4, "a"))
        (0, 1)
        """
        if over is None:
            return self._backend().trace(self)
        subfield, degree = subfield_of(self.parent(), over)
        return subfield(relative_trace(self, degree))

    def _operand(self, other: object) -> FieldElement | int | None:
        """An integer, or an element of a field equal to this one."""
        if not isinstance(other, FieldElement):
            return maybe_integer(other)
        if (source := other.parent()) is (field := self.parent()) or source == field:
            return other
        return field(other) if common_field(field, source) is field else None

    def _with_vector(self, operation: Callable[[Any, Any], Any], other: Any) -> Any:
        """An operator's answer beside an element of an extension, or NumPy's integers."""
        if isinstance(other, FieldElement):
            return operation(other.parent()(self), other)
        if not is_numpy_vector(other):
            return NotImplemented
        return operation(self.parent().array([self])[np.zeros(len(other), int)], other)

    def __add__(self, other: Operand) -> FieldElement:
        if (b := self._operand(other)) is None:
            return self._with_vector(operator.add, other)  # type: ignore[no-any-return]
        return self._backend().add(self, b)

    def __sub__(self, other: Operand) -> FieldElement:
        if (b := self._operand(other)) is None:
            return self._with_vector(operator.sub, other)  # type: ignore[no-any-return]
        return self._backend().subtract(self, b)

    def __rsub__(self, other: Operand) -> FieldElement:
        if (a := self._operand(other)) is None:
            return self._with_vector(lambda own, given: given - own, other)  # type: ignore[no-any-return]
        return self._backend().subtract(a, self)

    def __neg__(self) -> FieldElement:
        return self._backend().subtract(0, self)

    def __invert__(self) -> FieldElement:
        return self.inverse()

    def __pos__(self) -> FieldElement:
        return self

    def __mul__(self, other: Operand) -> FieldElement:
        if isinstance(factor := self._operand(other), FieldElement):
            return self._backend().multiply(self, factor)
        if factor is None:
            return self._with_vector(operator.mul, other)  # type: ignore[no-any-return]
        return self._backend().times_integer(self, factor)

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: Operand) -> FieldElement:
        divisor = self._operand(other)
        if divisor is None:
            return self._with_vector(operator.truediv, other)  # type: ignore[no-any-return]
        element = self.parent()(divisor)
        if isinstance(other, FieldElement) or not element:
            return self * element.inverse()
        return self * pow(int(element), -1, self.parent().characteristic())

    def __rtruediv__(self, other: Operand) -> FieldElement:
        if (dividend := self._operand(other)) is None:
            return self._with_vector(lambda own, given: given / own, other)  # type: ignore[no-any-return]
        self.parent()(dividend)  # refuses an integer that is ambiguous
        return self.inverse() if maybe_integer(other) == 1 else self.inverse() * other

    def __pow__(self, exponent: SupportsIndex) -> FieldElement:
        if type(exponent) is int and exponent == 2:  # as the formulas square
            return self._backend().square(self)
        if is_numpy_vector(exponent):
            return self._with_vector(operator.pow, exponent)  # type: ignore[no-any-return]
        return self.pow(exponent)

    def __int__(self) -> int:
        constant, *rest = self.coordinates()
        if any(rest):
            raise ValueError(f"{self} does not lie in GF(p); to_integer() encodes any element")
        return constant

    def _sympy_(self) -> NoReturn:
        """Otherwise SymPy would take `int(self)`, and `Integer(3) * a` would leave the field."""
        from sympy import SympifyError

        raise SympifyError(self)

    def __bool__(self) -> bool:
        return any(self.coordinates())

    def __eq__(self, other: object) -> bool:
        """A constant equals every integer that reduces to it, and itself in every field of its
        characteristic. Of those integers, its hash is that of the one in [0, p)."""
        if isinstance(other, FieldElement):
            if self.parent() == other.parent():
                return self._backend().equal(self, other)
            return _equal_across_fields(self, other)
        number = maybe_integer(other)
        if number is None:
            return self._with_vector(operator.eq, other)  # type: ignore[no-any-return]
        return self._backend().equal(self, number)

    def __ne__(self, other: object) -> bool:
        if is_numpy_vector(other):
            return self._with_vector(operator.ne, other)  # type: ignore[no-any-return]
        is_equal = self.__eq__(other)  # an array of ours answers for itself, with a mask
        return is_equal if is_equal is NotImplemented else not is_equal

    def __lt__(self, other: FieldElement) -> bool:
        """By `to_integer()`, so that elements can be sorted."""
        if not isinstance(other, FieldElement):
            return NotImplemented
        field = common_field(self.parent(), other.parent())
        return field(self).to_integer() < field(other).to_integer()

    def __le__(self, other: FieldElement) -> bool:
        return not other < self if isinstance(other, FieldElement) else NotImplemented

    def __hash__(self) -> int:
        """Only a constant hashes as its number. A dict would compare the two, and for p = 2 that
        is refused."""
        number = self.to_integer()
        if number < self.parent().characteristic():
            return hash(number)
        return (number << 64) % _HASH_MODULUS

    def __repr__(self) -> str:
        return write_element(self)

    def _repr_latex_(self) -> str:
        return f"${element_latex(self)}$"

    def __reduce__(self) -> Reduced:
        return stored("element", self.parent(), tuple(self.coordinates()))


def _equal_across_fields(a: FieldElement, b: FieldElement) -> bool:
    a, b = sorted((a, b), key=lambda element: element.parent().degree())
    small, large = a.parent(), b.parent()
    if not any(a.coordinates()[1:]):
        return small.characteristic() == large.characteristic() and b == int(a)
    with uncounted():
        return lies_in(small, large) and b.frobenius(small.degree()) == b and large(a) == b


def common_field(first: AnyField, second: AnyField) -> AnyField:
    """The one that holds the other, and the first if both do."""
    if first == second or lies_in(second, first):
        return first
    if lies_in(first, second):
        return second
    raise unrelated(first, second)


def unrelated(first: AnyField, second: AnyField) -> TypeError:
    advice = "build both in one field"
    if first.characteristic() == second.characteristic():
        is_alike = first.degree() == second.degree()
        advice = "F.an_embedding(K) converts" if is_alike else "convert both to a common extension"
    return TypeError(f"cannot mix elements of two different fields, {first} and {second}; {advice}")


def require_field(element: FieldElement, field: AnyField) -> None:
    if element.parent() != field:
        raise unrelated(field, element.parent())


def element_latex(element: FieldElement) -> str:
    return write_element(element, latex=True)
