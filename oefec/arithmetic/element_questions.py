"""What users ask of an element beyond its arithmetic, by SageMath's names."""

from __future__ import annotations

from math import gcd
from typing import Any, SupportsIndex

from oefec._base.arguments import brief, integer, maybe_integer, scalar
from oefec._base.counting import uncounted
from oefec.arithmetic.conjugates import (
    lies_in,
    minimal_polynomial,
    powers,
    relative_minimal_polynomial,
)
from oefec.arithmetic.interfaces import E, Element, FiniteField
from oefec.arithmetic.logarithms import all_nth_roots, logarithm, nth_root
from oefec.arithmetic.units import order_factors, root_of_unity
from oefec.integers.factoring import product
from oefec.integers.text import signed

_MAX_COMPARED_ROOTS, MAX_LISTED_ROOTS = 2**12, 2**20


def subfield_of(field: FiniteField[E], over: Any) -> tuple[FiniteField[E], int]:
    """For a subfield or its degree: the field in which to give an answer, and that degree."""
    if (degree := maybe_integer(over)) is not None:
        if degree < 1 or field.degree() % degree:
            raise ValueError(f"{field} has no subfield of degree {brief(degree)}")
        return field, degree
    if not isinstance(over, type(field)):
        raise TypeError(f"a subfield is a field or its degree, not {type(over).__name__}")
    if over != field and not lies_in(over, field):
        raise ValueError(f"{over} is not a subfield of {field}")
    return over, over.degree()


def _require_unit(a: Element, subject: str) -> None:
    if not a:
        raise ValueError(f"zero has no {subject}")


def _stated_multiple(multiple: object) -> int | None:
    return None if multiple is None else integer(scalar(multiple, "the order"), "the order", 1)


class ElementQuestions:
    """A base of `FieldElement`."""

    __slots__ = ()

    def is_one(self: Element) -> bool:
        """Tells whether the element is 1.

        >>> from oefec import GF
        >>> GF(7)(8).is_one()
        True
        """
        return self.to_integer() == 1

    def is_unit(self) -> bool:
        """Tells whether the element has an inverse, as every element but zero has.

        >>> from oefec import GF
        >>> GF(7)(0).is_unit()
        False
        """
        return bool(self)

    def lift(self: Element) -> int:
        """Returns a constant as an integer in [0, p), as `int(a)` does.

        >>> from oefec import GF
        >>> GF(13)(-1).lift(), GF(13)(-1).lift_centered()
        (12, -1)
        """
        return int(self)

    def lift_centered(self: Element) -> int:
        """Returns a constant as the integer nearest zero that reduces to it.

        >>> from oefec import GF
        >>> GF(13)(9).lift_centered()
        -4
        """
        return signed(int(self), self.parent().characteristic())

    def to_bytes(self: Element, byteorder: Any = "big") -> bytes:
        """Returns the value of `to_integer` in as many bytes as p^m - 1 takes.

        Args:
            byteorder: "big" or "little".

        >>> from oefec import GF
        >>> GF(257)(5).to_bytes().hex()
        '0005'
        """
        size = -(-(self.parent().order() - 1).bit_length() // 8)
        return self.to_integer().to_bytes(size, byteorder)

    def additive_order(self: Element) -> int:
        """Returns the characteristic, or 1 if the element is zero.

        >>> from oefec import GF
        >>> GF(9, "a").gen().additive_order()
        3
        """
        return self.parent().characteristic() if self else 1

    def multiplicative_order(self: Element, multiple: SupportsIndex | None = None) -> int:
        """Returns the least n > 0 with self^n = 1.

        Args:
            multiple: A known multiple of n. It is then factored in the place of p^m - 1.

        >>> from oefec import GF
        >>> GF(13)(5).multiplicative_order()
        4
        """
        _require_unit(self, "multiplicative order")
        return product(order_factors(self, _stated_multiple(multiple)))

    def is_primitive_root(self: Element) -> bool:
        """Tells whether the element's powers are all the elements but zero.

        >>> from oefec import GF
        >>> [a for a in GF(7) if a.is_primitive_root()]
        [3, 5]
        """
        return bool(self) and product(order_factors(self)) == self.parent().order() - 1

    def log(self: Element, base: object = None, order: SupportsIndex | None = None) -> int:
        """Returns the least k >= 0 with base^k = self, or raises `ValueError` if there is none.

        Args:
            base: An element. By default it is that of `Field.multiplicative_generator`.
            order: A known multiple of the base's order. It is then factored in the place of p^m -
                1.

        >>> from oefec import GF
        >>> GF(101)(37).log(2)
        56
        """
        field = self.parent()
        source = base.parent() if isinstance(base, ElementQuestions) else field  # type: ignore[attr-defined]
        a = source(self) if lies_in(field, source) else self
        g = root_of_unity(field, field.order() - 1) if base is None else a.parent()(base)
        _require_unit(a, "logarithm")
        _require_unit(g, "logarithms to it as a base")
        primes = order_factors(g, _stated_multiple(order))
        if a ** product(primes) != 1:
            raise ValueError(f"{a} has no logarithm to the base {g}: it is not a power of it")
        return logarithm(a, g, primes)

    def square_root(self: Any, extend: bool = False, all: bool = False) -> Any:
        """Returns a square root, as `sqrt` does.

        Args:
            extend: Whether a non-square takes its roots in the quadratic extension.
            all: Whether to return the list of the roots.

        >>> from oefec import GF
        >>> GF(13)(10).square_root()
        6
        """
        return self.sqrt(extend=extend, all=all)

    def nth_root(self: Element, n: SupportsIndex, *, all: bool = False) -> Any:
        """Returns an x with x^n = self, or raises `ValueError` if there is none.

        If there are at most 4,096 roots, it is the one with the least `to_integer`.

        Args:
            n: Any integer but 0.
            all: Whether to return the list of all the roots in that order, which may be empty.

        >>> from oefec import GF
        >>> GF(13)(5).nth_root(3), GF(13)(5).nth_root(3, all=True), GF(13)(2).nth_root(3, all=True)
        (7, [7, 8, 11], [])
        """
        if not (e := scalar(n, "n")):
            raise ValueError("a root needs an n other than 0")
        a = self if e > 0 else self**-1
        count = gcd(e, a.parent().order() - 1) if a else 1
        root = nth_root(a, abs(e)) if a else a
        if root is None:
            if all:
                return []
            raise ValueError(f"{self} has no n-th root in {a.parent()} for n = {brief(e)}")
        if not all:
            return all_nth_roots(root, count)[0] if count <= _MAX_COMPARED_ROOTS else root
        if count > MAX_LISTED_ROOTS:
            raise ValueError(
                f"there are {brief(count)} roots, and at most 2^20 are listed; they are "
                "nth_root(n) times the powers of the field's zeta(gcd(n, p^m - 1))"
            )
        return all_nth_roots(root, count)

    def pth_power(self: E, k: SupportsIndex = 1) -> E:
        """Returns the element to the power p^k, as `frobenius` does.

        Args:
            k: Any integer.

        >>> from oefec import GF
        >>> GF(9, "a").gen().pth_power()
        2*a + 1
        """
        return self.frobenius(k)

    def pth_root(self: E, k: SupportsIndex = 1) -> E:
        """Returns the one element whose p^k-th power is this element.

        Args:
            k: Any integer.

        >>> from oefec import GF
        >>> GF(8, "a").gen().pth_root()
        a^2 + a
        """
        return self.frobenius(-integer(k, "k"))

    def conjugate(self: E) -> E:
        """Returns self^q in a field of q^2 elements. The field's degree must be even.

        >>> from oefec import GF
        >>> GF(7, 2, "i^2 + 1", name="i")("2 + 3*i").conjugate()
        4*i + 2
        """
        half, odd = divmod(self.parent().degree(), 2)
        if odd:
            raise ValueError(f"{self.parent()} has an odd degree; frobenius() gives the conjugates")
        return self.frobenius(half)

    def polynomial(self: Element, name: str | None = None) -> Any:
        """Returns the `Polynomial` that has the element's coefficients.

        Args:
            name: The name of its variable. By default it is the generator's name.

        >>> from oefec import GF
        >>> GF(27, "a")("a^4").polynomial("t")
        t^2 + 2*t
        """
        field = self.parent()
        return field.base_ring()[field.variable_name() if name is None else name](self.list())

    def matrix(self: Element) -> list[list[Any]]:
        """Returns the rows of the matrix that takes `b.list()` to `(self * b).list()`.

        >>> from oefec import GF
        >>> GF(9, "a").gen().matrix()
        [[0, 1], [1, 1]]
        """
        with uncounted():
            basis = powers(self.parent().gen(), len(self.list()))
            return [[*row] for row in zip(*((self * b).list() for b in basis), strict=True)]

    def minpoly(self: Element, var: str = "x", *, over: object = None) -> Any:
        """Returns the minimal `Polynomial` over a subfield.

        Args:
            var: The name of its variable.
            over: A subfield or its degree. By default it is GF(p).

        >>> from oefec import GF
        >>> b = GF(16, "b").gen()
        >>> b.minpoly(), b.minpoly("t", over=GF(4, "a"))
        (x^4 + x + 1, t^2 + t + a)
        """
        field = self.parent()
        subfield, degree = subfield_of(field, field.prime_subfield() if over is None else over)
        if degree == 1:
            return subfield[var](minimal_polynomial(self))
        return subfield[var](relative_minimal_polynomial(self, degree))

    minimal_polynomial = minpoly

    def charpoly(self: Any, var: str = "x", *, over: object = None) -> Any:
        """Returns the characteristic `Polynomial` over a subfield.

        It is the power of `minpoly` whose degree is that of the field over the subfield.

        Args:
            var: The name of its variable.
            over: A subfield or its degree. By default it is GF(p).

        >>> from oefec import GF
        >>> GF(9, "a")(1).charpoly()
        x^2 + x + 1
        """
        field, minimal = self.parent(), self.minpoly(var, over=over)
        degree = 1 if over is None else subfield_of(field, over)[1]
        return minimal ** (field.degree() // degree // minimal.degree())

    characteristic_polynomial = charpoly
