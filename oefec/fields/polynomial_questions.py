"""What users ask of a polynomial beyond its arithmetic, by SageMath's names."""

from typing import Any

from oefec._base.progress import progress
from oefec.arithmetic import polynomial_roots


def require_field(base: Any, subject: str) -> Any:
    if base is int:
        raise TypeError(f"{subject} needs coefficients in a field")
    return base


def as_flint(f: Any) -> Any:
    if f.base_ring() is not int:
        return polynomial_roots.to_flint(f.base_ring(), f.list())
    from flint import fmpz_poly

    return fmpz_poly(f.list())


def coefficients_of(base: Any, f: Any) -> Any:
    """Of one of FLINT's."""
    return [*map(int, f.coeffs())] if base is int else polynomial_roots.from_flint(base, f)


def _like(f: Any, g: Any) -> Any:
    """FLINT's g, in the ring of f."""
    return f.parent()(coefficients_of(f.base_ring(), g))


def _in_one_ring(f: Any, other: object) -> tuple[Any, Any]:
    if (total := f.__add__(other)) is NotImplemented:
        raise TypeError(f"expected a polynomial, not {type(other).__name__}")
    return total.parent()(f), total.parent()(other)


class PolynomialQuestions:
    """A base of `Polynomial`."""

    __slots__ = ()

    def derivative(self: Any) -> Any:
        """Returns the formal derivative.

        >>> from oefec import GF
        >>> GF(3)["x"]("x^3 + x^2").derivative()
        2*x
        """
        return _like(self, as_flint(self).derivative())

    def gcd(self: Any, other: object) -> Any:
        """Returns the greatest common divisor. Over a field it is monic.

        Args:
            other: A polynomial or a constant.

        >>> from oefec import GF
        >>> x = GF(7)["x"].gen()
        >>> (x**2 - 1).gcd(x**3 - 1)
        x + 6
        """
        f, g = _in_one_ring(self, other)
        return _like(f, as_flint(f).gcd(as_flint(g)))

    def lcm(self: Any, other: object) -> Any:
        """Returns the monic least common multiple. The coefficients must lie in a field.

        Args:
            other: A polynomial or a constant.

        >>> from oefec import GF
        >>> x = GF(7)["x"].gen()
        >>> (x**2 - 1).lcm(2 * x + 2)
        x^2 + 6
        """
        f, g = _in_one_ring(self, other)
        require_field(f.base_ring(), "a least common multiple")
        return (f // f.gcd(g) * g).monic() if f and g else 0 * f

    def xgcd(self: Any, other: object) -> tuple[Any, Any, Any]:
        """Returns (d, u, v), where d = u * self + v * other is the monic greatest common divisor.

        The coefficients must lie in a field.

        Args:
            other: A polynomial or a constant.

        >>> from oefec import GF
        >>> x = GF(7)["x"].gen()
        >>> (x**2).xgcd(x + 1)
        (1, 1, 6*x + 1)
        """
        f, g = _in_one_ring(self, other)
        require_field(f.base_ring(), "the extended gcd")
        d, u, v = (_like(f, h) for h in as_flint(f).xgcd(as_flint(g)))
        return d, u, v

    def inverse_mod(self: Any, modulus: object) -> Any:
        """Returns the inverse modulo another polynomial, over a field.

        It raises `ValueError` if the two polynomials share a factor.

        Args:
            modulus: A polynomial.

        >>> from oefec import GF
        >>> x = GF(2)["x"].gen()
        >>> (x + 1).inverse_mod(x**3 + x + 1)
        x^2 + x
        """
        d, u, _ = self.xgcd(modulus)
        if d != 1:
            raise ValueError("there is no inverse: the polynomial shares a factor with the modulus")
        return u % modulus

    def resultant(self: Any, other: object) -> Any:
        """Returns the resultant, a constant that is zero exactly if two polynomials share a root.

        Args:
            other: A polynomial or a constant.

        >>> from oefec import GF
        >>> x = GF(7)["x"].gen()
        >>> (x**2 + 1).resultant(x - 2)
        5
        """
        f, g = _in_one_ring(self, other)
        if f.base_ring() is int:
            return int(as_flint(f).resultant(as_flint(g)))
        if not f or not g:
            return f.base_ring().zero()
        value = f.base_ring().one()
        with progress("Taking a resultant", g.degree()) as advance:
            while g.degree() > 0:  # Euclid's algorithm
                rest, sign = f % g, (-1) ** (f.degree() * g.degree() % 2)
                value *= sign * g.leading_coefficient() ** (f.degree() - rest.degree())
                f, g = g, rest
                advance(1)
        return value * g[0] ** f.degree()

    def discriminant(self: Any) -> Any:
        """Returns the discriminant, a constant that is zero exactly if a root is repeated.

        >>> from oefec import PolynomialRing
        >>> PolynomialRing(int)([101, -6, 1]).discriminant()
        -368
        """
        n, g = self.degree(), self.derivative()
        if not g:
            return g[0]
        value = self.resultant(g) * (-1) ** (n // 2 % 2)
        return (
            value // self[n] if self.base_ring() is int else value * self[n] ** (n - 2 - g.degree())
        )

    def roots(self: Any, ring: Any = None, multiplicities: bool = True) -> list[Any]:
        """Returns the list of the roots, in ascending order.

        Args:
            ring: The field in which to look for them. By default it is `base_ring`.
            multiplicities: Whether each root is paired with its multiplicity.

        >>> from oefec import GF
        >>> f = GF(3)["x"]("(x^2 + 1) * (x + 1)^2")
        >>> f.roots(), f.roots(GF(9, "a"), multiplicities=False)
        ([(2, 2)], [2, a + 1, 2*a + 2])
        """
        f = self if ring is None else self.change_ring(ring)
        if not f:
            raise ValueError("every value is a root of the zero polynomial")
        found: list[tuple[Any, int]]
        if f.base_ring() is int:
            found = sorted((int(root), times) for root, times in as_flint(f).roots())
        else:
            found = polynomial_roots.roots(f.list())
        return found if multiplicities else [root for root, _ in found]

    def factor(self: Any) -> list[tuple[Any, int]]:
        """Returns the irreducible factors, each paired with its multiplicity, lowest degree first.

        The leading constant is left out. Over a field the factors are monic.

        >>> from oefec import GF
        >>> GF(2)["x"]("x^6 + 1").factor()
        [(x + 1, 2), (x^2 + x + 1, 2)]
        """
        if not self:
            raise ValueError("the zero polynomial has no factors")
        ring = self.parent()
        if self.base_ring() is int:
            found = [(_like(self, f), times) for f, times in as_flint(self).factor()[1]]
        else:
            found = [(ring(f), times) for f, times in polynomial_roots.factors(self.list())]
        return sorted(found, key=lambda pair: (pair[0].degree(), pair[0].list()[::-1]))

    def is_irreducible(self: Any) -> bool:
        """Tells whether it is neither a constant nor a product of polynomials of lower degrees.

        >>> from oefec import GF
        >>> GF(3)["x"]("x^2 + 1").is_irreducible()
        True
        """
        return bool(self.degree() > 0 and self.factor()[0][0].degree() == self.degree())

    def is_squarefree(self: Any) -> bool:
        """Tells whether it has no repeated root in any extension.

        >>> from oefec import GF
        >>> GF(3)["x"]("x^3 + 1").is_squarefree()
        False
        """
        return bool(self.gcd(self.derivative()).degree() == 0)

    def is_primitive(self: Any) -> bool:
        """Tells whether it is irreducible, and a root generates the units of the extension.

        The coefficients must lie in a field.

        >>> from oefec import GF
        >>> [GF(2)["x"](f).is_primitive() for f in ("x^4 + x + 1", "x^4 + x^3 + x^2 + x + 1")]
        [True, False]
        """
        field = require_field(self.base_ring(), "a primitive polynomial")
        if not self.is_irreducible():
            return False
        f = self.monic()
        root = field.extension(f.list()).gen() if f.degree() > 1 else -f[0]
        return bool(root.is_primitive_root())
