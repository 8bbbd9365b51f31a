"""Montgomery and Edwards equations, each with its isomorphism onto a Weierstrass equation, after
Bernstein, Birkner, Joye, Lange and Peters, "Twisted Edwards Curves", section 3.

Each maps onto Y^2 = s^3 + a2 s^2 + k^2 s, which X = s + a2 / 3 makes short unless p = 3. The maps
take elements or arrays of them, in triples. A Weierstrass triple is (X, Y, is it neutral), and a
form's is (x, y, is it at infinity).
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, TypeAlias

from oefec.arithmetic.element import FieldElement
from oefec.fields.items import ONE, OneItem
from oefec.formulas.models.text import write_sides
from oefec.formulas.models.weierstrass import Affine

Triple: TypeAlias = tuple[Any, Any, Any]


class Form(ABC):
    name: ClassVar[str]  # in curve files and pickles

    infinite_triples: ClassVar[str]

    parameters: tuple[FieldElement, ...]
    coefficients: tuple[FieldElement, ...]  # equal exactly for equal equations

    def _map_onto(self, a2: FieldElement, k: FieldElement) -> None:
        self.field = field = k.parent()
        self._zero, self._one, self._k = field.zero(), field.one(), k
        self._shift = shift = field.zero() if field.characteristic() == 3 else a2 / 3
        a4, a6 = k**2 - (2 * a2 - 3 * shift) * shift, ((a2 - shift) * shift - k**2) * shift
        self.invariants = self._zero, a2 - 3 * shift, self._zero, a4, a6

    @abstractmethod
    def holds(self, items: OneItem, x: Any, y: Any, is_infinite: Any) -> Any:
        """Whether that is a point."""

    @abstractmethod
    def enter(self, items: OneItem, x: Any, y: Any, is_infinite: Any) -> Triple:
        """The Weierstrass triple of a point."""

    @abstractmethod
    def leave(self, items: OneItem, X: Any, Y: Any, is_neutral: Any) -> Triple:
        """The way back. The neutral point comes as (0, 0, True)."""

    @abstractmethod
    def square_of_y(self, x: Any) -> tuple[Any, Any]:
        """As a numerator and a denominator, which are not both zero."""

    @abstractmethod
    def twisted(self, by: FieldElement) -> Form: ...

    @abstractmethod
    def write(self, latex: bool) -> str: ...

    def image(self, x: Any, y: Any, is_infinite: bool = False) -> Affine:
        X, Y, is_neutral = self.enter(ONE, x, y, is_infinite)
        return None if is_neutral else (X, Y)

    def preimage(self, xy: Affine) -> Triple:
        X, Y = xy or (self._zero, self._zero)
        return self.leave(ONE, X, Y, xy is None)

    def mapped(self, embed: Callable[[FieldElement], FieldElement]) -> Form:
        return FORMS[self.name](*map(embed, self.parameters))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Form) and self.coefficients == other.coefficients

    def __hash__(self) -> int:
        return hash(self.coefficients)


def _require_odd(a: FieldElement) -> None:
    if a.parent().characteristic() == 2:
        raise ValueError("the curve is singular in characteristic 2; this form needs an odd p")


class Montgomery(Form):
    """B y^2 = x^3 + A x^2 + x, with s = x / B and Y = y / B. Infinity is (0, 1, True)."""

    name, infinite_triples = "Montgomery", "(0, 1, 0)"

    def __init__(self, A: FieldElement, B: FieldElement) -> None:
        _require_odd(A)
        if not B * (A**2 - 4):
            raise ValueError("the curve is singular: B must not be 0, and A must not be 2 or -2")
        self.A, self.B = self.parameters = self.coefficients = A, B
        self._map_onto(A / B, 1 / B)

    def holds(self, items: OneItem, x: Any, y: Any, is_infinite: Any) -> Any:
        right, B = self.square_of_y(x)
        is_infinity = is_infinite & items.is_zero(x) & (items.is_zero(y) ^ True)
        return is_infinity | (is_infinite ^ True) & items.is_zero(y * y * B - right)

    def enter(self, items: OneItem, x: Any, y: Any, is_infinite: Any) -> Triple:
        return x * self._k + self._shift, y * self._k, is_infinite

    def leave(self, items: OneItem, X: Any, Y: Any, is_neutral: Any) -> Triple:
        x = items.choose(is_neutral, self._zero, (X - self._shift) * self.B)
        return x, items.choose(is_neutral, self._one, Y * self.B), is_neutral

    def square_of_y(self, x: Any) -> tuple[Any, Any]:
        return ((x + self.A) * x + 1) * x, self.B

    def twisted(self, by: FieldElement) -> Form:
        return Montgomery(self.A, by * self.B)

    def edwards(self) -> TwistedEdwards:
        """The one with the same Weierstrass equation."""
        return TwistedEdwards((self.A + 2) / self.B, (self.A - 2) / self.B)

    def write(self, latex: bool) -> str:
        right = [(self._one, "{x}^3"), (self.A, "{x}^2"), (self._one, "{x}")]
        return write_sides([(self.B, "{y}^2")], right, latex)


class TwistedEdwards(Form):
    """a x^2 + y^2 = c^2 (1 + d x^2 y^2), with s = k (c + y) / (c - y) and Y = c s / x. Here c = 1.

    If a d is a square, two points of order 2 have an infinite x. If d is one, two of order 4 have
    an infinite y. Their other coordinate is never 0, so 0 stands in a triple for the infinite one.
    """

    name = "TwistedEdwards"
    infinite_triples = "(0, y, 0) for an infinite x, or (x, 0, 0) for an infinite y"

    def __init__(self, a: FieldElement, d: FieldElement) -> None:
        _require_odd(a)
        if not a * d * (a - d):
            raise ValueError("the curve is singular: a and d must be distinct and not zero")
        self.parameters = a, d
        self._take(a, d, a.parent().one())

    def _take(self, a: FieldElement, d: FieldElement, c: FieldElement) -> None:
        self.a, self.d, self.c = self.coefficients = a, d, c
        self._cc, self._ccd, self._scaled_d = c**2, c**2 * d, c**4 * d
        self._map_onto((a + self._scaled_d) / 2, (a - self._scaled_d) / 4)

    def holds(self, items: OneItem, x: Any, y: Any, is_infinite: Any) -> Any:
        (top, bottom), yy = self.square_of_y(x), y * y
        has_infinite_x = items.is_zero(x) & items.is_zero(yy * self._ccd - self.a)
        has_infinite_y = items.is_zero(y) & items.is_zero(bottom)
        is_affine = (is_infinite ^ True) & items.is_zero(yy * bottom - top)
        return is_affine | is_infinite & (has_infinite_x | has_infinite_y)

    def enter(self, items: OneItem, x: Any, y: Any, is_infinite: Any) -> Triple:
        c, k, has_no_x = self.c, self._k, items.is_zero(x)
        is_neutral = items.is_zero(bottom := c - y)
        top = items.choose(is_infinite & items.is_zero(y), -k * c, (y + c) * k)
        divisor = items.choose(has_no_x, self._one, x)
        s_over_x = top / (items.choose(is_neutral, self._one, bottom) * divisor)
        Y = items.choose(has_no_x, self._zero, s_over_x * c)
        return s_over_x * divisor + self._shift, Y, is_neutral

    def leave(self, items: OneItem, X: Any, Y: Any, is_neutral: Any) -> Triple:
        s, has_no_x = X - self._shift, items.is_zero(Y)
        has_infinite_y = items.is_zero(under_y := s + self._k)
        under_x = items.choose(has_no_x, self._one, Y)
        under_y = items.choose(has_infinite_y, self._one, under_y)
        scale = self.c / (under_x * under_y)
        x = items.choose(has_no_x, self._zero, s * under_y * scale)
        y = items.choose(has_infinite_y, self._zero, (s - self._k) * under_x * scale)
        is_infinite = has_infinite_y | has_no_x & (items.is_zero(s) ^ True)
        return x, items.choose(is_neutral, self.c, y), is_infinite & (is_neutral ^ True)

    def square_of_y(self, x: Any) -> tuple[Any, Any]:
        xx = x * x
        return self._cc - xx * self.a, self._one - xx * self._ccd

    def square_of_x(self, y: Any) -> tuple[Any, Any]:
        yy = y * y
        return self._cc - yy, self.a - yy * self._ccd

    def twisted(self, by: FieldElement) -> Form:
        return TwistedEdwards(by * self.a, by * self._scaled_d)

    def montgomery(self) -> Montgomery:
        """The one with the same Weierstrass equation."""
        return Montgomery((self.a + self._scaled_d) / (2 * self._k), 1 / self._k)

    def write(self, latex: bool) -> str:
        left = [(self.a, "{x}^2"), (self._one, "{y}^2")]
        return write_sides(left, [(self._cc, ""), (self._ccd, "{x}^2*{y}^2")], latex)


class Edwards(TwistedEdwards):
    """x^2 + y^2 = c^2 (1 + d x^2 y^2)."""

    name = "Edwards"

    def __init__(self, c: FieldElement, d: FieldElement) -> None:
        _require_odd(c)
        if not c * d * (1 - d * c**4):
            raise ValueError("the curve is singular: c, d and 1 - d c^4 must not be zero")
        self.parameters = c, d
        self._take(c.parent().one(), d, c)


FORMS: dict[str, Callable[..., Form]] = {
    form.name: form for form in (Montgomery, TwistedEdwards, Edwards)
}
