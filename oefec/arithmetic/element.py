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
from oefec.arithmetic.bits import unpack_bits
from oefec.arithmetic.choices import (
    choose_inverse,
    choose_map,
    choose_power,
    choose_root,
    require_binary,
)
from oefec.arithmetic.conjugates import lies_in, relative_norm, relative_trace
from oefec.arithmetic.element_questions import ElementQuestions, subfield_of
from oefec.arithmetic.interfaces import FieldBackend, FiniteField
from oefec.arithmetic.names import write_element
from oefec.arithmetic.products import PRODUCTS
from oefec.arithmetic.roots import half_trace, smaller_root, solve_artin_schreier, tonelli_shanks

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
class FieldElement(ElementQuestions):
    """An element of a finite field, made by calling the field.

    >>> from oefec import GF
    >>> F = GF(7, 3)
    >>> a = F("x^2 + 3")
    >>> a * a, 1 / a, a.frobenius(), a.norm()
    (6*x^2 + 2*x + 2, 6*x^2 + 3*x + 3, 2*x^2 + 3, 3)
    """

    __slots__ = ()
    __array_ufunc__ = None  # NumPy's scalars then defer to the operators here

    if TYPE_CHECKING:  # each way of storing an element has its own subclass

        def parent(self) -> AnyField: ...

        def coordinates(self) -> builtins.list[int]:
            """The m integers that it is over GF(p): `list()`, or in a tower those of each entry."""

        @property
        def raw(self) -> Any:
            """As the reference computes with it: the flat coefficients, or for p = 2 bits."""

    def __init__(self, *_: object) -> None:
        raise TypeError("elements are made by calling their field")

    def _backend(self) -> FieldBackend[FieldElement]:
        return self.parent().backends.now()

    def list(self) -> builtins.list[Any]:
        """The coefficients, constant first: m integers, or in a tower elements of its base.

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
        """The integer whose base-p digits are the coordinates."""
        p, number = self.parent().characteristic(), 0
        for coefficient in reversed(self.coordinates()):
            number = number * p + coefficient
        return number

    def normal_coordinates(self) -> builtins.list[int]:
        """In a field from `normal_basis`: the coordinates of theta, theta^2, theta^4 and so on."""
        self.parent().normal_element()
        return [*unpack_bits(self.raw, self.parent().degree())]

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
            field = common_field(self.parent(), other.parent())
            return field.backends.now().named_product(field(self), field(other), method)
        return self * other

    def inverse(self, method: str = "auto", *, subfield: str = "auto") -> FieldElement:
        """1 / self. Methods: "itoh-tsujii" (or "bailey-paar"), "ie", "ip", "im", "closed-form", and
        for p = 2 "euclid" and "almost-inverse". Inverses in GF(p) come from `subfield="euclid"`,
        `"table"` or `"combined"`."""
        choice = choose_inverse(self.parent(), method, subfield)
        if not self:
            raise ZeroDivisionError(f"zero has no inverse in {self.parent()}")
        return self._backend().inverse(self, *choice)

    def pow(self, exponent: SupportsIndex, method: str = "auto") -> FieldElement:
        """self^exponent, with 0^0 = 1. Methods: "binary", and Lee's Algorithms 1, 5 and 6 as
        "square-and-multiply", "frobenius" and "frobenius-fixed"."""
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
        """By Euler's criterion on the norm."""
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
        """The square root with the smaller `to_integer()`. Methods: "descent", "tonelli-shanks",
        and Lee's Algorithms 3 and 4 as "3-mod-4" and "5-mod-8", whose `exponentiation` is a method
        of `pow`. With `all`, it is the list of the roots, which may be empty. With `extend`, the
        roots of a non-square are taken in the field's `extension(2)`.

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
        """self^(p^i), for any integer i. Methods: "table", and for p = 2 "squaring" and
        "quadrupling", which are counted as squarings."""
        algorithm = method if method == "auto" else choose_map(self.parent(), method)
        power = integer(i, "the power of the Frobenius map") % self.parent().degree()
        return self._backend().frobenius(self, power, algorithm) if power else self

    def norm(self, over: object = None) -> FieldElement:
        """The product of the conjugates over GF(p), as a constant of this field. `over` a subfield
        it is an element of that; given only the subfield's degree, it stays in this field.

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
        """The sum of the conjugates, over GF(p) or `over` a subfield, as for `norm`.

        >>> from oefec import GF
        >>> b = GF(16, "b").gen()
        >>> b.trace(), b.trace(GF(4, "a"))
        (0, 1)
        """
        if over is None:
            return self._backend().trace(self)
        subfield, degree = subfield_of(self.parent(), over)
        return subfield(relative_trace(self, degree))

    def half_trace(self) -> FieldElement:
        """In GF(2^n) with n odd: the sum h of self^(4^i) for i up to (n - 1) / 2, for which
        h^2 + h = self + self.trace()."""
        require_binary(self.parent(), "the half-trace")
        if self.parent().degree() % 2 == 0:
            raise ValueError("the half-trace needs an odd degree; solve_quadratic() works for all")
        return half_trace(self)

    def solve_quadratic(self) -> FieldElement:
        """In GF(2^n): the root of z^2 + z = self with no constant term. The other is z + 1."""
        require_binary(self.parent(), "solve_quadratic", "complete the square, and use sqrt()")
        if self.trace():
            raise ValueError(
                f"z^2 + z = {self} has no root, because the trace is 1; test with trace() first"
            )
        root = solve_artin_schreier(self)
        return root + 1 if root.to_integer() & 1 else root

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
