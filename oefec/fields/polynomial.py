"""Polynomials in one variable, over a field or over the integers. FLINT computes with them."""

from __future__ import annotations

import builtins
import operator
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, SupportsIndex

from oefec._base.arguments import (
    Rng,
    brief,
    integer,
    is_list_like,
    maybe_integer,
    random_source,
    scalar,
)
from oefec._base.sage_names import only_in_sage
from oefec._stored import Reduced, restores, stored
from oefec.arithmetic.element import FieldElement, common_field
from oefec.arithmetic.names import (
    checked_name,
    free_name,
    generator_names,
    write_element,
    write_name,
)
from oefec.fields.polynomial_questions import (
    PolynomialQuestions,
    as_flint,
    coefficients_of,
    require_field,
)
from oefec.fields.reading import read_polynomial_over, variable_of
from oefec.fields.text import field_latex
from oefec.integers.text import as_text, write_polynomial

MAX_DEGREE = 2**20


@only_in_sage(
    "change_ring cyclotomic_polynomial fraction_field ideal lagrange_polynomial monics polynomials "
    "quo quotient",
    objgen="gen()",
)
class PolynomialRing:
    """The ring of polynomials in one variable. `F["x"]` is short for `PolynomialRing(F, "x")`.

    Args:
        base: The field of the coefficients, or `int`.
        name: The name of the variable. If a generator of the field has that name, the variable
            prints as a capital. The generator of a field with no name is called x.

    >>> from oefec import GF, PolynomialRing
    >>> R = PolynomialRing(GF(7), "t")
    >>> R([1, 0, 3]), R("(t + 1)^2"), R.gen() ** 3 - 1
    (3*t^2 + 1, t^2 + 2*t + 1, t^3 + 6)
    """

    __slots__ = ("_base", "_name")

    def __init__(self, base: Any, name: str = "x") -> None:
        if base is not int and not hasattr(base, "prime_subfield"):
            raise TypeError(f"coefficients lie in a field or in int, not in {type(base).__name__}")
        self._base = base
        self._name = free_name(checked_name(name), () if base is int else generator_names(base))

    def base_ring(self) -> Any:
        """Returns the field of the coefficients, or `int`.

        >>> from oefec import GF
        >>> GF(7)["x"].base_ring()
        GF(7)
        """
        return self._base

    def variable_name(self) -> str:
        """Returns the name with which the variable prints.

        >>> from oefec import GF
        >>> GF(49, "a")["x"].variable_name(), GF(49)["x"].variable_name()
        ('x', 'X')
        """
        return self._name

    def gen(self) -> Polynomial:
        """Returns the variable as a polynomial.

        >>> from oefec import GF
        >>> (GF(2)["t"].gen() + 1) ** 2
        t^2 + 1
        """
        return self([0, 1])

    def gens(self) -> tuple[Polynomial]:
        """Returns a tuple that holds the variable alone.

        >>> from oefec import GF
        >>> (x,) = GF(7)["x"].gens()
        """
        return (self.gen(),)

    def random_element(self, degree: SupportsIndex = 2, rng: Rng = None) -> Polynomial:
        """Returns a uniformly random polynomial of one degree. The base must be a field.

        Args:
            degree: The exact degree.
            rng: A seed, a `random.Random` or a NumPy `Generator`. By default each call differs.

        >>> from oefec import GF
        >>> GF(7)["x"].random_element(5).degree()
        5
        """
        field, source = require_field(self._base, "a random polynomial"), random_source(rng)
        n = integer(degree, "the degree", 0, MAX_DEGREE)
        top = field.from_integer(source.randrange(1, field.order()))
        return self([*(field.random_element(source) for _ in range(n)), top])

    def irreducible_element(self, n: SupportsIndex) -> Polynomial:
        """Returns a monic irreducible polynomial. Over GF(p) it is the modulus of `GF((p, n),
        "a")`.

        Args:
            n: The degree.

        >>> from oefec import GF
        >>> GF(2)["x"].irreducible_element(8), GF(4, "a")["x"].irreducible_element(2)
        (x^8 + x^4 + x^3 + x^2 + 1, x^2 + x + a)
        """
        field = require_field(self._base, "an irreducible polynomial")
        name = "a" if field.is_prime_field() else None
        extension = field.extension(integer(n, "the degree", least=1), name)
        return self(extension.gen().minpoly(over=field))

    def __call__(self, value: object) -> Polynomial:
        """Returns a value as a `Polynomial` of this ring.

        Args:
            value: A list of coefficients (constant first), a constant or another polynomial. Over a
                field it may also be text or an expression of SymPy.

        >>> from oefec import GF
        >>> R = GF(7)["t"]
        >>> R([1, 0, 3]), R("t^2 - 1")
        (3*t^2 + 1, t^2 + 6)
        """
        base = self._base
        if isinstance(value, Polynomial):
            if value.parent() is self:
                return value
            if value.base_ring() is int and base is not int:
                value = [c % base.characteristic() for c in value]
        elif base is not int and (text := self._as_text(value)) is not None:
            letter = variable_of(text, base, self._name)
            return self(read_polynomial_over(text, base, letter, self.gen()))
        given = islice(value if is_list_like(value) else [value], MAX_DEGREE + 2)
        convert = (lambda c: integer(c, "a coefficient")) if base is int else base
        return Polynomial(self, map(convert, given), is_checked=True)

    def _as_text(self, value: object) -> str | None:
        p, names = self._base.characteristic(), [self._name, *generator_names(self._base)]
        return as_text(value, p, "a polynomial", False, names)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PolynomialRing):
            return NotImplemented
        return bool(self._base == other.base_ring())

    def __hash__(self) -> int:
        return hash((self._base,))

    def __repr__(self) -> str:
        return f'PolynomialRing({"int" if self._base is int else self._base}, "{self._name}")'

    def _repr_latex_(self) -> str:
        base = r"\mathbb{Z}" if self._base is int else f"({field_latex(self._base)})"
        return f"${base}[{write_name(self._name, latex=True)}]$"

    def __reduce__(self) -> Reduced:
        return stored("polynomial-ring", None if self._base is int else self._base, self._name)


def _operator(
    operation: Callable[[Any, Any], Any], is_reflected: bool = False
) -> Callable[[Polynomial, object], Polynomial]:
    def apply(self: Polynomial, other: object) -> Polynomial:
        if operation is operator.mul and (number := maybe_integer(other)) is not None:
            other = PolynomialRing(int)(number)  # a repeated sum, also in a binary field
        if (ring := _common_ring(self.parent(), other)) is None:
            return NotImplemented  # type: ignore[no-any-return]
        f, g = map(ring, (other, self) if is_reflected else (self, other))
        if operation in (operator.floordiv, operator.mod) and not g:
            raise ZeroDivisionError("a polynomial cannot be divided by zero")
        return _from_flint(ring, operation(as_flint(f), as_flint(g)))

    return apply


@only_in_sage(
    "composed_op content denominator dict exponents integral is_constant is_square lift numerator "
    "polynomial radical reverse shift splitting_field sqrt squarefree_decomposition truncate "
    "valuation",
    any_root="roots()[0][0]",
    subs="f(value)",
    substitute="f(value)",
)
class Polynomial(PolynomialQuestions):
    """A polynomial in one variable, made by calling a `PolynomialRing`.

    It has the operators `+`, `-`, `*`, `//`, `%` and `**`, and works with `divmod` and `pow(f, e,
    g)`. The operator `/` is for exact quotients. `f[i]` is the coefficient of x^i, and `list(f)`
    gives all the coefficients, constant first.

    >>> from oefec import GF
    >>> f = GF(27, "a")("2*a").minpoly()
    >>> f, list(f), f(2), f * f % (f.parent().gen() ** 2)
    (x^3 + 2*x + 2, [2, 2, 0, 1], 2, 2*x + 1)
    """

    __slots__ = ("_coefficients", "_ring")
    __array_ufunc__ = None  # NumPy's scalars then defer to the operators here
    _iterable = False  # SymPy would read the list from the highest power down

    def __init__(
        self, ring: Any = None, coefficients: Iterable[Any] = (), *, is_checked: bool = False
    ) -> None:
        if not is_checked:
            raise TypeError('a polynomial is made by calling its ring, as in F["x"]([1, 0, 1])')
        listed = [*coefficients]
        _require_degree(len(listed) - 1)
        while listed and not listed[-1]:
            listed.pop()
        self._ring: PolynomialRing = ring
        self._coefficients = tuple(listed)

    def parent(self) -> PolynomialRing:
        """Returns the `PolynomialRing` that it belongs to.

        >>> from oefec import GF
        >>> GF(9, "a").gen().minpoly().parent()
        PolynomialRing(GF(3), "x")
        """
        return self._ring

    def base_ring(self) -> Any:
        """Returns the field of the coefficients, or `int`.

        >>> from oefec import GF
        >>> GF(9, "a").gen().minpoly().base_ring()
        GF(3)
        """
        return self._ring.base_ring()

    def change_ring(self, field: Any) -> Polynomial:
        """Returns the same polynomial over another field.

        Args:
            field: A field that holds the coefficients.

        >>> from oefec import GF
        >>> GF(3)["x"]("x^2 + 1").change_ring(GF(9, "a")).factor()
        [(x + a + 1, 1), (x + 2*a + 2, 1)]
        """
        return PolynomialRing(field, self._ring.variable_name())(self)

    def degree(self) -> int:
        """Returns the highest exponent, or -1 for the zero polynomial.

        >>> from oefec import GF
        >>> GF(7)["x"]("x^3 + 1").degree()
        3
        """
        return len(self._coefficients) - 1

    def list(self) -> builtins.list[Any]:
        """Returns all the coefficients, constant first.

        >>> from oefec import GF
        >>> GF(7)["x"]("x^3 + 2").list()
        [2, 0, 0, 1]
        """
        return [*self._coefficients]

    def coefficients(self, sparse: bool = True) -> builtins.list[Any]:
        """Returns the coefficients that are not zero, constant first, as Sage does.

        Args:
            sparse: If this is false, the zeros are kept too.

        >>> from oefec import GF
        >>> GF(7)["x"]("x^3 + 2").coefficients()
        [2, 1]
        """
        return [c for c in self._coefficients if c or not sparse]

    def leading_coefficient(self) -> Any:
        """Returns the coefficient of the highest power.

        >>> from oefec import GF
        >>> GF(7)["x"]("3*x + 2").leading_coefficient()
        3
        """
        return self[max(self.degree(), 0)]

    def constant_coefficient(self) -> Any:
        """Returns the constant term, which is the value at zero.

        >>> from oefec import GF
        >>> GF(7)["x"]("3*x + 2").constant_coefficient()
        2
        """
        return self[0]

    def is_zero(self) -> bool:
        """Tells whether all the coefficients are zero.

        >>> from oefec import GF
        >>> GF(7)["x"]("7*x").is_zero()
        True
        """
        return not self

    def is_monic(self) -> bool:
        """Tells whether the leading coefficient is 1.

        >>> from oefec import GF
        >>> GF(7)["x"]("3*x + 2").is_monic()
        False
        """
        return bool(self.leading_coefficient() == 1)

    def monic(self) -> Polynomial:
        """Returns the polynomial divided by its leading coefficient.

        >>> from oefec import GF
        >>> GF(7)["x"]("3*x + 2").monic()
        x + 3
        """
        return self if self.is_monic() else self / self.leading_coefficient()

    def quo_rem(self, other: object) -> tuple[Polynomial, Polynomial]:
        """Returns the quotient and the remainder, as `divmod` does.

        Args:
            other: The divisor, which is not zero.

        >>> from oefec import GF
        >>> x = GF(7)["x"].gen()
        >>> (x**2).quo_rem(x + 1)
        (x + 6, 1)
        """
        return self // other, self % other

    __divmod__ = quo_rem

    def to_sympy(self) -> Any:
        """Returns it as a `Poly` of SymPy, over the integers or modulo p.

        If the coefficients lie in an extension field, the generators that they mention become
        further variables.

        >>> from oefec import GF
        >>> GF(9, "a")["x"]("x^2 + 2*a").to_sympy()
        Poly(x**2 + 2*a, x, a, modulus=3)
        """
        import sympy

        def expression(coefficients: builtins.list[Any], name: str) -> Any:
            values = (
                c if isinstance(c, int) else expression(c.list(), c.parent().variable_name())
                for c in coefficients
            )
            return sympy.Add(*(c * sympy.Symbol(name) ** i for i, c in enumerate(values)))

        base, name = self.base_ring(), self._ring.variable_name()
        value = expression(self.list(), name)
        if base is int:
            return sympy.Poly(value, sympy.Symbol(name))
        mentioned = filter(value.has, map(sympy.Symbol, generator_names(base)))
        options = {"modulus": base.characteristic(), "symmetric": False}
        return sympy.Poly(value, sympy.Symbol(name), *mentioned, **options)

    def _sympy_(self) -> Any:
        return self.to_sympy().as_expr()

    def __call__(self, value: Any) -> Any:
        """Returns the polynomial's value at an argument.

        Args:
            value: An element of its field or of an extension, a `FieldArray`, or another
                polynomial.

        >>> from oefec import GF
        >>> f = GF(7)["x"]("x^2 + 1")
        >>> f(3), f(f)
        (3, x^4 + 2*x^2 + 2)
        """
        base, coefficients = self.base_ring(), self._coefficients
        if base is not int and not hasattr(value, "parent"):
            value = base(value)
        total = 0 * value if base is int else value * base.zero()
        one = total**0
        for coefficient in reversed(coefficients):
            total = total * value + (one * coefficient if base is int else coefficient)
        return total

    def __iter__(self) -> Iterator[Any]:
        return iter(self._coefficients)

    def __getitem__(self, exponent: SupportsIndex) -> Any:
        i = integer(exponent, "the exponent", least=0)
        return self._coefficients[i] if i <= self.degree() else self.base_ring()(0)

    __add__ = __radd__ = _operator(operator.add)
    __mul__ = __rmul__ = _operator(operator.mul)
    __sub__, __rsub__ = _operator(operator.sub), _operator(operator.sub, is_reflected=True)
    __floordiv__, __mod__ = _operator(operator.floordiv), _operator(operator.mod)

    def __neg__(self) -> Polynomial:
        return self * -1

    def __truediv__(self, other: object) -> Polynomial:
        if (ring := _common_ring(self._ring, other)) is None:
            return NotImplemented
        quotient, remainder = divmod(self, ring(other))
        if remainder:
            raise ValueError("the quotient is not a polynomial; // and % divide with a remainder")
        return quotient

    def __pow__(self, exponent: SupportsIndex, modulus: object = None) -> Polynomial:
        e = integer(scalar(exponent, "the exponent"), "the exponent", least=0)
        if modulus is None:
            if self.degree() < 1:
                return self._ring(self[0] ** e)
            _require_degree(self.degree() * e)
            return _from_flint(self._ring, as_flint(self) ** e)
        ring = (base := self % modulus).parent()
        require_field(ring.base_ring(), "a power modulo a polynomial")
        factor, divisor, power = (as_flint(ring(f)) for f in (base, modulus, 1))
        for bit in f"{e:b}":  # not in one call of FLINT, which would not answer Ctrl-C
            power = (power * power * factor if bit == "1" else power * power) % divisor
        return _from_flint(ring, power)

    def __bool__(self) -> bool:
        return bool(self._coefficients)

    def __eq__(self, other: object) -> bool:
        """The name of the variable does not matter."""
        if isinstance(other, Polynomial):
            return self.list() == other.list()
        if isinstance(other, FieldElement) or maybe_integer(other) is not None:
            return self.degree() < 1 and bool(self[0] == other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self._coefficients if self.degree() > 0 else self[0])

    def _write(self, latex: bool) -> str:
        name = write_name(self._ring.variable_name(), latex)
        return write_polynomial([write_element(c, latex) for c in self], name, latex)

    def __repr__(self) -> str:
        return self._write(latex=False)

    def _repr_latex_(self) -> str:
        return f"${self._write(latex=True)}$"

    def __reduce__(self) -> Reduced:
        return stored("polynomial", self._ring, self._coefficients)


def _require_degree(degree: int) -> None:
    if degree > MAX_DEGREE:
        raise ValueError(f"a polynomial's degree is limited to 2^20, and {brief(degree)} is more")


def _common_ring(ring: PolynomialRing, other: object) -> PolynomialRing | None:
    """None if the other is neither a polynomial nor a constant."""
    own = ring.base_ring()
    if isinstance(other, Polynomial | FieldElement):
        base = other.base_ring() if isinstance(other, Polynomial) else other.parent()
    elif maybe_integer(other) is None:
        return None
    else:
        base = int
    if base is int or (own is not int and common_field(own, base) is own):
        return ring
    return PolynomialRing(base, ring.variable_name())


def _from_flint(ring: PolynomialRing, f: Any) -> Polynomial:
    return Polynomial(ring, coefficients_of(ring.base_ring(), f), is_checked=True)


@restores("polynomial-ring")
def _restore_ring(field: Any, name: str) -> PolynomialRing:
    return PolynomialRing(int if field is None else field, name)


@restores("polynomial")
def _restore_polynomial(ring: PolynomialRing, coefficients: Iterable[Any]) -> Polynomial:
    return ring(coefficients)
