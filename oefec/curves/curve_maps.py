"""The isomorphisms and isogenies that start on a curve."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeVar

from oefec._base.arguments import MAX_FIELD_BITS, brief, integer, is_list_like, one_of, scalar
from oefec._base.counting import uncounted
from oefec._base.listing import bounded
from oefec._base.sage_names import SAGE_PAGE
from oefec.curves.curve_models import CurveModels
from oefec.curves.isogeny import Isogeny, isogenous
from oefec.curves.point import Point
from oefec.fields.polynomial import Polynomial, PolynomialRing
from oefec.integers.primes import is_prime
from oefec.theory import isogenies
from oefec.theory.isogenies import MAX_SEARCHED_PRIME, Frobenius, Isomorphism, Link, Multiplication
from oefec.theory.isomorphisms import Change, isomorphisms, to_montgomery

_Curve = TypeVar("_Curve", bound="CurveMaps")
_SAGES_ALGORITHMS = None, "traditional", "factored", "velusqrt"
_MODELS = None, "short_weierstrass", "montgomery"


class CurveMaps(CurveModels):
    """The fourth base of `EllipticCurve`."""

    def _along(self, links: Sequence[Link], codomain: object = None) -> Isogeny:
        """A curve that the caller names keeps its model, and a new one is a Weierstrass curve."""
        if codomain is None:
            end = links[-1].codomain if links else self.engine.equation
            codomain = isogenous(self, end.invariants)
        return Isogeny(self, codomain, (*links,))

    def _changed(self, change: Sequence[object], codomain: object = None) -> Isogeny:
        with uncounted():
            link = Isomorphism(self.engine.field, self.engine.equation, change)
        return self._along([link], codomain)

    def isomorphism(self, u: object, r: object = 0, s: object = 0, t: object = 0) -> Isogeny:
        """Returns the isomorphism for a change of variables, as an `Isogeny` of degree 1.

        It takes the point (u^2 x + r, u^3 y + u^2 s x + t) to (x, y).

        Args:
            u: The scale, which is not 0.
            r: The shift of x.
            s: The shear of y.
            t: The shift of y.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.isomorphism(2)(E(4, 5))
        (1, 2)
        """
        if not self.engine.field(u):
            raise ValueError("a change of variables needs a u other than 0")
        return self._changed((u, r, s, t))

    def change_weierstrass_model(self: _Curve, *urst: Any) -> _Curve:
        """Returns the curve that the change of variables `isomorphism(u, r, s, t)` leads to.

        Args:
            *urst: The four values u, r, s and t, or one list of them.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).change_weierstrass_model([1, 2, 0, 0])
        y^2 = x^3 - 5*x^2 + 2*x over GF(11)
        """
        given = urst[0] if len(urst) == 1 and isinstance(urst[0], list | tuple) else urst
        if not 1 <= len(given) <= 4:
            raise TypeError(f"a change of variables is u, r, s and t, not {len(given):,} values")
        return self.isomorphism(*given).codomain()  # type: ignore[no-any-return]

    def montgomery_model(self, *, morphism: bool = False) -> Any:
        """Returns an isomorphic curve of the form y^2 = x^3 + A x^2 + x.

        That is the curve itself if it has this form, and otherwise the one with the least A.

        Args:
            morphism: Whether to return a pair of the new curve and the isomorphism onto it.

        Raises:
            ValueError: The curve has no such model.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [3, 0]).montgomery_model()
        y^2 = x^3 + x over GF(11)
        """
        with uncounted():
            f = self._changed(to_montgomery(self.engine.equation))
        return (f.codomain(), f) if morphism else f.codomain()

    def _changes_to(self, other: object) -> list[Change]:
        engine, target = self.engine, self._other(other).engine
        with uncounted():
            is_alike = engine.field == target.field
            return isomorphisms(engine.equation, target.equation) if is_alike else []

    def isomorphisms(self, other: CurveMaps) -> list[Isogeny]:
        """Returns all the isomorphisms onto another curve over the same field, which may be none.

        Args:
            other: A curve.

        >>> from oefec import GF, EllipticCurve
        >>> E, F = EllipticCurve(GF(11), [1, 1]), EllipticCurve(GF(11), [9, 5])
        >>> [f.tuple() for f in E.isomorphisms(F)]
        [(2, 0, 0, 0), (9, 0, 0, 0)]
        """
        return [self._changed(change, other) for change in self._changes_to(other)]

    def isomorphism_to(self, other: CurveMaps) -> Isogeny:
        """Returns an isomorphism onto another curve, the first of `isomorphisms(other)`.

        Args:
            other: A curve over the same field.

        Raises:
            ValueError: The curves are not isomorphic over their field.

        >>> from oefec import GF, EllipticCurve
        >>> E, F = EllipticCurve(GF(11), [1, 1]), EllipticCurve(GF(11), [9, 5])
        >>> E.isomorphism_to(F)(E(4, 5))
        (1, 2)
        """
        for change in self._changes_to(other):
            return self._changed(change, other)
        raise ValueError(f"{self} and {other} are not isomorphic")

    def is_isomorphic(self, other: CurveMaps, field: Any = None) -> bool:
        """Tells whether there is an isomorphism onto another curve.

        Args:
            other: A curve.
            field: An extension over which to ask, in the place of their own field.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.is_isomorphic(E.quadratic_twist()), E.is_isomorphic(E.quadratic_twist(), GF(121))
        (False, True)
        """
        if field is None:
            return bool(self._changes_to(other))
        return self.change_ring(field).is_isomorphic(self._other(other).change_ring(field))

    def automorphisms(self) -> list[Isogeny]:
        """Returns the isomorphisms of the curve onto itself over its field.

        The identity and negation come first.

        >>> from oefec import GF, EllipticCurve
        >>> len(EllipticCurve(GF(13), [0, 1]).automorphisms())
        6
        """
        return self.isomorphisms(self)

    def is_isogenous(self, other: CurveMaps, field: Any = None) -> bool:
        """Tells whether an isogeny leads to another curve.

        That is so exactly if the two curves have the same field and the same number of points.

        Args:
            other: A curve.
            field: An extension over which to ask, in the place of their own field.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 0]).is_isogenous(EllipticCurve(GF(11), [0, 1]))
        True
        """
        E, F = (C if field is None else C.change_ring(field) for C in (self, self._other(other)))
        return E.base_field() == F.base_field() and E.order() == F.order()

    def isogeny(
        self,
        kernel: Any,
        codomain: CurveMaps | None = None,
        degree: SupportsIndex | None = None,
        model: str | None = None,
        check: bool = True,
        algorithm: str | None = None,
    ) -> Isogeny:
        """Returns the `Isogeny` with the given kernel, by Velu's formulas.

        Args:
            kernel: A point or a list of points that generate the kernel. Or it is the polynomial
                whose roots are the x of the kernel's points, or the list of its coefficients.
            codomain: The curve on which the isogeny should end. An isomorphism onto it is appended.
            degree: The degree that you expect, which is verified.
            model: "short_weierstrass" or "montgomery", in the place of a codomain.
            check: This option is accepted for SageMath's sake, and changes nothing.
            algorithm: This option is accepted for SageMath's sake, and changes nothing.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.isogeny(E(0, 1)).degree(), E.isogeny([-2, 1]) == E.isogeny(E(2, 0))
        (7, True)
        """
        one_of(algorithm, _SAGES_ALGORITHMS, "algorithm")
        one_of(model, _MODELS if codomain is None else [None], "model")
        with uncounted():
            f = self._along(self._quotient(kernel))
        if degree is not None and integer(degree, "the degree") != f.degree():
            raise ValueError(f"the isogeny with this kernel has the degree {brief(f.degree())}")
        end: CurveMaps = f.codomain()
        if model is not None:
            is_short = model == "short_weierstrass"
            codomain = end.short_weierstrass_model() if is_short else end.montgomery_model()
        return f if codomain is None else end.isomorphism_to(codomain) * f

    def _quotient(self, kernel: object) -> list[Link]:
        engine = self.engine
        if isinstance(kernel, Point):
            kernel = [kernel]
        if not is_list_like(kernel):
            raise TypeError(
                "a kernel is a point, a list of points or a polynomial, not "
                f"{type(kernel).__name__}; see {SAGE_PAGE}"
            )
        given = [*bounded(kernel, "points")]
        if not isinstance(kernel, Polynomial) and all(isinstance(P, Point) for P in given):
            return isogenies.from_points(engine, [*map(engine.as_point, given)])
        h = PolynomialRing(engine.field)(given)
        return isogenies.from_polynomial(engine.field, engine.equation, h.list())

    def isogeny_codomain(self: _Curve, kernel: Any) -> _Curve:
        """Returns the curve that `isogeny(kernel)` leads to.

        Args:
            kernel: A point, a list of points or a polynomial, as for `isogeny`.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.isogeny_codomain(E(2, 0))
        y^2 = x^3 + 2*x - 5 over GF(11)
        """
        return self.isogeny(kernel).codomain()  # type: ignore[no-any-return]

    def isogenies_prime_degree(self, l: Any = None) -> list[Isogeny]:  # noqa: E741
        """Returns the separable isogenies of prime degree that are defined over the curve's field.

        There is one for each kernel. The points of a kernel may lie in an extension field.

        Args:
            l: A prime up to 31, or a list of them. By default it is all of them.

        >>> from oefec import GF, EllipticCurve
        >>> [f.degree() for f in EllipticCurve(GF(11), [1, 1]).isogenies_prime_degree([2, 3, 7])]
        [2, 7, 7]
        """
        every = filter(is_prime, range(MAX_SEARCHED_PRIME + 1))
        given = every if l is None else bounded(l, "degrees") if is_list_like(l) else [l]
        primes = [integer(prime, "the degree", most=MAX_SEARCHED_PRIME) for prime in given]
        if not all(map(is_prime, primes)):
            raise ValueError("each degree must be a prime")
        field, E = self.engine.field, self.engine.equation
        with uncounted():
            links = [link for r in primes for link in isogenies.of_prime_degree(field, E, r)]
        return [self._along([link]) for link in links]

    def scalar_multiplication(self, m: SupportsIndex) -> Isogeny:
        """Returns the map that takes P to m * P, as an `Isogeny`.

        Args:
            m: Any integer but 0.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.scalar_multiplication(-2)(E(0, 1))
        (3, 8)
        """
        if not (k := scalar(m, "m")):
            raise ValueError("the multiplication by 0 is no isogeny")
        f = self._along([Multiplication(self.engine.field, self.engine.equation, abs(k))], self)
        return f if k > 0 else -f

    def multiplication_by_m(self, m: SupportsIndex, x_only: bool = False) -> Any:
        """Returns the x and the y of m * (x, y), each as a `RationalFunction`.

        Args:
            m: An integer from -32 to 32, but not 0.
            x_only: Whether to give only the x.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [0, 1]).multiplication_by_m(2, x_only=True)
        (3*x^4 - 2*x)/(x^3 + 1)
        """
        maps = self.scalar_multiplication(m).rational_maps()
        return maps[0] if x_only else maps

    def frobenius_isogeny(self, n: SupportsIndex = 1) -> Isogeny:
        """Returns the isogeny that raises x and y to the power p^n.

        It leads to the curve whose coefficients are raised to that power too.

        Args:
            n: An integer, at least 0.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(9, "a"), ["a", 1]).frobenius_isogeny().codomain().a4()
        2*a + 1
        """
        power = integer(n, "n", least=0, most=MAX_FIELD_BITS)
        field = self.engine.field
        with uncounted():
            links = [Frobenius(field, self.engine.equation, power)] * bool(power)
            conjugate = self._over(lambda a: a.frobenius(power), field)
        conjugate.engine.orders.inherit(self.engine.orders)
        return self._along(links, self if conjugate == self else conjugate)

    def frobenius_endomorphism(self) -> Isogeny:
        """Returns the isogeny that raises x and y to the size of the curve's whole field.

        It fixes every point over that field. `Point.frobenius` is a different map, which belongs to
        the smallest field that holds the coefficients.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(9, "a"), ["a", 1]).frobenius_endomorphism().degree()
        9
        """
        return self.frobenius_isogeny(self.engine.field.degree())
