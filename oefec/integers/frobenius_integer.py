"""The elements of Z[phi] that users hold. The recodings themselves work on plain pairs."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, SupportsIndex

from oefec._base.arguments import MAX_SCALAR_BITS, brief, integer, maybe_integer, one_of
from oefec._stored import Reduced, restores, stored
from oefec.integers.recoding.expansion import divide_by_phi, least_digit
from oefec.integers.recoding.ring import FrobeniusRing, Pair

_PRINTED_BITS = 14_000  # Python refuses to print much longer integers


def _operator(on_pairs: Callable[[FrobeniusInteger, Pair], Any]) -> Callable[[Any, Any], Any]:
    """Hands the other operand over as a pair, if it is an integer or an element of this ring."""

    @wraps(on_pairs)
    def operate(self: FrobeniusInteger, other: object) -> Any:
        if isinstance(other, FrobeniusInteger):
            return on_pairs(self, pair_in(_ring(self), other))
        number = maybe_integer(other)
        return NotImplemented if number is None else on_pairs(self, (number, 0))

    return operate


@restores("frobenius-integer")
@dataclass(frozen=True, eq=False, repr=False, slots=True)
class FrobeniusInteger:
    """An element x + y phi of the ring Z[phi], where phi is a curve's Frobenius map.

    The function `phi` gives phi itself, and arithmetic gives all other elements. An element
    multiplies the points of its curve, as an integer does. `divmod`, `//` and `%` leave the
    remainder of least norm, and `/` is for exact quotients.

    Attributes:
        x: The integer part.
        y: The coefficient of phi.
        q: The size of the field over which the curve is defined.
        t: The trace of phi, so that phi^2 = t phi - q.

    >>> import oefec
    >>> E = oefec.curve("k-163")
    >>> tau, G = oefec.phi(E), E.generator()
    >>> tau**5, divmod(9, tau**3)
    (6 - phi, (-3 + phi, 1))
    >>> (tau**2 + 1) * G == G.frobenius(2) + G
    True
    """

    x: int
    y: int
    q: int
    t: int

    __array_ufunc__ = None  # NumPy's scalars then defer to the operators here

    def __post_init__(self) -> None:
        for name in "xyqt":
            object.__setattr__(self, name, integer(getattr(self, name), name))
        if self.q < 2 or self.t**2 > 4 * self.q:
            raise ValueError("no curve has this q and t: q is at least 2, and t^2 at most 4q")

    def norm(self) -> int:
        """Returns the product with the conjugate, which is the degree of the endomorphism.

        >>> import oefec
        >>> E = oefec.curve("k-163")
        >>> (oefec.phi(E) ** 163 - 1).norm() == E.order()
        True
        """
        return _ring(self).norm((self.x, self.y))

    def trace(self) -> int:
        """Returns the sum with the conjugate.

        >>> import oefec
        >>> oefec.phi(oefec.curve("kobayashi-7")).trace()
        38703
        """
        return 2 * self.x + self.t * self.y

    def conjugate(self) -> FrobeniusInteger:
        """Returns the element with t - phi in the place of phi.

        >>> import oefec
        >>> oefec.phi(oefec.curve("kobayashi-7")).conjugate()
        38703 - phi
        """
        return self._like(_ring(self).conjugate((self.x, self.y)))

    def divide_by_phi(self, digits: str = "signed") -> tuple[FrobeniusInteger, int]:
        """Returns the quotient and the digit for which this element is quotient * phi + digit.

        This is one step of a base-phi expansion.

        Args:
            digits: "signed" for a digit in (-q/2, q/2], or "nonnegative" for one in [0, q).

        >>> import oefec
        >>> (oefec.phi(oefec.curve("k-163")) + 9).divide_by_phi()
        (5 - 4*phi, 1)
        """
        least = least_digit(self.q, is_signed(digits))
        digit, x, y = divide_by_phi(_ring(self), self.x, self.y, least)
        return self._like((x, y)), digit

    def _like(self, pair: Pair) -> FrobeniusInteger:
        return FrobeniusInteger(*pair, self.q, self.t)

    @_operator
    def __add__(self, other: Pair) -> FrobeniusInteger:
        return self._like((self.x + other[0], self.y + other[1]))

    @_operator
    def __sub__(self, other: Pair) -> FrobeniusInteger:
        return self._like((self.x - other[0], self.y - other[1]))

    @_operator
    def __rsub__(self, other: Pair) -> FrobeniusInteger:
        return self._like((other[0] - self.x, other[1] - self.y))

    @_operator
    def __mul__(self, other: Pair) -> FrobeniusInteger:
        return self._like(_ring(self).multiply((self.x, self.y), other))

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> FrobeniusInteger:
        return self._like((-self.x, -self.y))

    def __pos__(self) -> FrobeniusInteger:
        return self

    def __pow__(self, exponent: SupportsIndex) -> FrobeniusInteger:
        n = integer(exponent, "the exponent", least=0)
        size = max(self.norm(), abs(self.trace()))  # the norm is 0 for a zero divisor
        if n * (size.bit_length() - 1) > 2 * MAX_SCALAR_BITS:
            raise ValueError("a power in Z[phi] is limited to coefficients of about 2^20 bits")
        ring, power = _ring(self), (1, 0)
        for bit in f"{n:b}":
            power = ring.multiply(power, power)
            power = ring.multiply(power, (self.x, self.y)) if bit == "1" else power
        return self._like(power)

    @_operator
    def __divmod__(self, divisor: Pair) -> tuple[FrobeniusInteger, FrobeniusInteger]:
        ring = _ring(self)
        if not (norm := ring.norm(divisor)):
            raise ZeroDivisionError(f"{self._like(divisor)} has the norm 0, and divides nothing")
        x, y = ring.least_remainder((self.x, self.y), divisor)
        u, v = ring.multiply((self.x - x, self.y - y), ring.conjugate(divisor))
        return self._like((u // norm, v // norm)), self._like((x, y))

    @_operator
    def __floordiv__(self, divisor: Pair) -> Any:
        return divmod(self, self._like(divisor))[0]

    @_operator
    def __mod__(self, divisor: Pair) -> Any:
        return divmod(self, self._like(divisor))[1]

    @_operator
    def __truediv__(self, divisor: Pair) -> Any:
        quotient, remainder = divmod(self, self._like(divisor))
        if remainder:
            raise ValueError(f"{self._like(divisor)} does not divide {self}; use divmod, // or %")
        return quotient

    @_operator
    def __rdivmod__(self, dividend: Pair) -> Any:
        return divmod(self._like(dividend), self)

    @_operator
    def __rfloordiv__(self, dividend: Pair) -> Any:
        return self._like(dividend) // self

    @_operator
    def __rmod__(self, dividend: Pair) -> Any:
        return self._like(dividend) % self

    @_operator
    def __rtruediv__(self, dividend: Pair) -> Any:
        return self._like(dividend) / self

    def __bool__(self) -> bool:
        return bool(self.x or self.y)

    def __eq__(self, other: object) -> bool:
        """An integer is the same in every ring."""
        if isinstance(other, FrobeniusInteger):
            is_same_ring = not self.y or _ring(self) == _ring(other)
            return (self.x, self.y) == (other.x, other.y) and is_same_ring
        number = maybe_integer(other)
        return NotImplemented if number is None else (self.x, self.y) == (number, 0)

    def __hash__(self) -> int:
        return hash((self.x, self.y) if self.y else self.x)

    def _write(self, phi: str, times: str) -> str:
        def number(n: int) -> str:
            return str(n) if n.bit_length() <= _PRINTED_BITS else f"({brief(n)})"

        if not self.y:
            return number(self.x)
        term = phi if abs(self.y) == 1 else f"{number(abs(self.y))}{times}{phi}"
        if not self.x:
            return "-" * (self.y < 0) + term
        return f"{number(self.x)} {'-' if self.y < 0 else '+'} {term}"

    def __repr__(self) -> str:
        return self._write("phi", "*")

    def _repr_latex_(self) -> str:
        return "$" + self._write(r"\phi", " ") + "$"

    def __reduce__(self) -> Reduced:
        return stored("frobenius-integer", self.x, self.y, self.q, self.t)


def _ring(element: FrobeniusInteger) -> FrobeniusRing:
    return FrobeniusRing(element.q, element.t)


def element_of(ring: FrobeniusRing, pair: Pair) -> FrobeniusInteger:
    return FrobeniusInteger(*pair, ring.q, ring.t)


def pair_in(ring: FrobeniusRing, element: FrobeniusInteger) -> Pair:
    if element.y and _ring(element) != ring:
        raise TypeError(
            f"cannot mix the phi of two curves: one has q = {element.q} and t = {element.t}, and "
            f"the other q = {ring.q} and t = {ring.t}"
        )
    return element.x, element.y


def is_signed(digits: str) -> bool:
    one_of(digits, ("signed", "nonnegative"), "digits option")
    return digits == "signed"
