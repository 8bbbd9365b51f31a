"""Isogenies, and among them isomorphisms."""

from __future__ import annotations

import builtins
from collections.abc import Iterable, Sequence
from functools import reduce
from math import prod
from random import Random
from typing import Any

from oefec._base.arguments import brief
from oefec._base.counting import uncounted
from oefec._base.sage_names import only_in_sage
from oefec._stored import Reduced, restores, stored
from oefec.arithmetic.element import FieldElement
from oefec.curves.point import Point
from oefec.curves.rational_function import RationalFunction, as_polynomial, as_rational_function
from oefec.fields.polynomial import Polynomial, PolynomialRing
from oefec.theory.isogenies import Isomorphism, Link, Quotient, chained, functions_of
from oefec.theory.isomorphisms import Change, negation
from oefec.theory.velu import radical

# Two isogenies of degree d agree on at most 4 d points. Over a field of more than 32 d elements
# that is less than half of the curve.
_POINTS_COMPARED, _FIELD_OVER_DEGREE = 64, 32


@only_in_sage(
    "as_morphism characteristic_polynomial divide_left divide_right domains formal image "
    "inseparable_degree inverse_image is_bijective is_endomorphism is_identity is_injective "
    "is_surjective is_zero matrix_on_subgroup minimal_polynomial order parent push_subgroup "
    "separable_degree trace",
    **dict.fromkeys(("post_compose", "pre_compose"), "f * g"),
    **dict.fromkeys("urst", "tuple()"),
)
class Isogeny:
    """A map from one curve to another that respects the addition of points.

    `E.isogeny(kernel)` makes one, and `E.isomorphism_to(F)` makes one of degree 1. Call it on a
    point to get the image. `f * g` applies g and then f, and `-f` applies f and then negates.

    >>> from oefec import GF, EllipticCurve
    >>> E = EllipticCurve(GF(11), [1, 1])
    >>> f = E.isogeny(E(2, 0))
    >>> f
    Isogeny of degree 2 from y^2 = x^3 + x + 1 to y^2 = x^3 + 2*x - 5 over GF(11)
    >>> f(E(0, 1)), f(E(2, 0)), f.dual() * f == E.scalar_multiplication(2)
    ((10, 6), O, True)
    """

    __slots__ = ("_codomain", "_domain", "_links")

    def __init__(self, domain: Any = None, codomain: Any = None, links: object = None) -> None:
        if not isinstance(links, builtins.tuple) or not all(isinstance(k, Link) for k in links):
            raise TypeError("an isogeny is made by E.isogeny(kernel) or E.isomorphism_to(F)")
        self._domain, self._codomain = domain, codomain
        self._links: builtins.tuple[Link, ...] = links

    @property
    def raw(self) -> Sequence[Link]:
        """The chain that it runs."""
        return self._links

    def domain(self) -> Any:
        """Returns the curve whose points it maps.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.isogeny(E(2, 0)).domain() is E
        True
        """
        return self._domain

    def codomain(self) -> Any:
        """Returns the curve on which the images lie.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.isogeny(E(2, 0)).codomain()
        y^2 = x^3 + 2*x - 5 over GF(11)
        """
        return self._codomain

    def degree(self) -> int:
        """Returns the degree.

        For a separable isogeny that is the number of points in its kernel, over the algebraic
        closure.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).scalar_multiplication(3).degree()
        9
        """
        return prod(link.degree for link in self._links)

    def scaling_factor(self) -> FieldElement:
        """Returns the element by which it multiplies the invariant differential.

        It is 1 for an isogeny from Velu's formulas, and 0 for an inseparable one.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).scalar_multiplication(3).scaling_factor()
        3
        """
        one: FieldElement = self._domain.base_field().one()
        with uncounted():
            return prod((link.scale for link in self._links), start=one)

    def is_normalized(self) -> bool:
        """Tells whether `scaling_factor()` is 1, as it is for Velu's formulas.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.isogeny(E(2, 0)).is_normalized()
        True
        """
        return self.scaling_factor() == 1

    def is_separable(self) -> bool:
        """Tells whether it is separable, which means that it has no Frobenius map as a factor.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).scalar_multiplication(11).is_separable()
        False
        """
        return bool(self.scaling_factor())

    def factors(self) -> builtins.tuple[Isogeny, ...]:
        """Returns the isogenies that it is composed of, in the order in which they are applied.

        If the kernel was given by points, there is one for each prime factor of its size.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> [f.degree() for f in E.isogeny(E.gen(0)).factors()]
        [2, 7]
        """
        inner = (isogenous(self._domain, link.codomain.invariants) for link in self._links[:-1])
        curves = [self._domain, *inner, self._codomain]
        return tuple(
            Isogeny(curves[i], curves[i + 1], (link,)) for i, link in enumerate(self._links)
        )

    def rational_maps(self) -> builtins.tuple[RationalFunction, RationalFunction]:
        """Returns formulas for the x and the y of the image of (x, y), up to degree 1,024.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 0])
        >>> E.isogeny(E(0, 0)).rational_maps()
        ((x^2 + 1)/(x), (x^2*y - y)/(x^2))
        """
        _require_weierstrass(self._domain, self._codomain)
        return self._formulas()

    def _formulas(self) -> builtins.tuple[RationalFunction, RationalFunction]:
        engine = self._domain.engine
        with uncounted():
            X, Y = functions_of(engine.field, engine.equation, self._links)
            return as_rational_function(X), as_rational_function(Y)

    def x_rational_map(self) -> RationalFunction:
        """Returns the formula for the x of the image, which is a function of x alone.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 0])
        >>> E.isogeny(E(0, 0)).x_rational_map()(5)
        3
        """
        return self.rational_maps()[0]

    def kernel_polynomial(self) -> Polynomial:
        """Returns the monic polynomial whose roots are the x of the points of the kernel.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.isogeny(E(0, 1)).kernel_polynomial().roots(multiplicities=False)
        [0, 3, 6]
        """
        _require_weierstrass(self._domain)
        engine, first = self._domain.engine, next(iter(self._links), None)
        if isinstance(first, Quotient) and first.degree == self.degree():
            return PolynomialRing(engine.field)(first.datum)
        with uncounted():
            X, _ = functions_of(engine.field, engine.equation, self._links)
            return as_polynomial(engine.field, radical(X.d))

    def kernel_points(self) -> list[Point]:
        """Returns the sorted list of the points over the curve's field that it maps to infinity.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.isogeny(E(2, 0)).kernel_points()
        [O, (2, 0)]
        """
        E, W = self._domain, self._domain.weierstrass()
        roots = Isogeny(W, self._codomain, self._links).kernel_polynomial().roots()
        return sorted([E(0), *(E(P) for x, _ in roots for P in W.lift_x(x, all=True))])

    def dual(self) -> Isogeny:
        """Returns the dual isogeny, which leads back to the first curve.

        Applying the isogeny and then its dual multiplies a point by the degree.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> f, P = E.isogeny(E(2, 0)), E(0, 1)
        >>> f.dual()(f(P)) == 2 * P
        True
        """
        with uncounted():
            links = [back for link in reversed(self._links) for back in link.dual()]
        return Isogeny(self._codomain, self._domain, (*links,))

    def inverse(self) -> Isogeny:
        """Returns the inverse of an isomorphism, as `~f` does.

        Raises:
            ValueError: The degree is above 1.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).isomorphism(2).inverse().tuple()
        (6, 0, 0, 0)
        """
        self.tuple()
        return self.dual()

    __invert__ = inverse

    def tuple(self) -> builtins.tuple[FieldElement, ...]:
        """Returns the change of variables (u, r, s, t) of an isomorphism.

        The isomorphism takes the point (u^2 x + r, u^3 y + u^2 s x + t) to (x, y).

        Raises:
            ValueError: The degree is above 1.

        >>> from oefec import GF, EllipticCurve
        >>> [f.tuple() for f in EllipticCurve(GF(11), [1, 1]).automorphisms()]
        [(1, 0, 0, 0), (10, 0, 0, 0)]
        """
        if self.degree() > 1:
            raise ValueError(
                f"an isogeny of degree {brief(self.degree())} is no isomorphism; dual() leads back"
            )
        identity = Change(*map(self._domain.base_field(), (1, 0, 0, 0)))
        changes = (link.change for link in self._links if isinstance(link, Isomorphism))
        with uncounted():
            return (*reduce(Change.then, changes, identity),)

    def __call__(self, P: object, y: object = None) -> Point:
        """Returns the image of a point.

        Args:
            P: A point of the domain, a pair of coordinates, or the x coordinate.
            y: The y coordinate, if `P` is the x coordinate.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> f = E.isogeny(E(2, 0))
        >>> f(E(0, 1)), f(0, 1)
        ((10, 6), (10, 6))
        """
        xy, target = self._domain(P if y is None else (P, y)).affine, self._codomain.engine
        for link in self._links:
            xy = link.image(xy)
        return target.point(target.coordinates(xy))  # type: ignore[no-any-return]

    def __mul__(self, first: Isogeny) -> Isogeny:
        if not isinstance(first, Isogeny):
            return NotImplemented
        if first.codomain().weierstrass() != self._domain.weierstrass():
            raise TypeError(f"one map ends on {first.codomain()}, and one starts on {self._domain}")
        return Isogeny(first.domain(), self._codomain, (*first.raw, *self._links))

    def __neg__(self) -> Isogeny:
        engine = self._codomain.engine
        with uncounted():
            minus = Isomorphism(engine.field, engine.equation, negation(engine.equation))
        return Isogeny(self._domain, self._codomain, (*self._links, minus))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Isogeny):
            return NotImplemented
        if _outline(self) != _outline(other):
            return False
        if _data(self) == _data(other):
            return True
        E, rng = self._domain, Random(0)
        if E.base_field().order() <= _FIELD_OVER_DEGREE * self.degree():
            return self._formulas() == other._formulas()
        with uncounted():
            points = (E.random_point(rng) for _ in range(_POINTS_COMPARED))
            return all(self(P) == other(P) for P in points)

    def __hash__(self) -> int:
        return hash(_outline(self))

    def __repr__(self) -> str:
        kind = f"Isogeny of degree {brief(self.degree())}"
        if self.degree() == 1:
            kind = f"Isomorphism with (u, r, s, t) = {self.tuple()}"
        return f"{kind} from {self._domain.engine.write_equation(False)} to {self._codomain}"

    def _repr_latex_(self) -> str:
        start, end = (E.engine.write_equation(True) for E in _outline(self)[:2])
        degree = rf"\text{{degree {brief(self.degree())}}}"
        return rf"$\left({start}\right) \xrightarrow{{{degree}}} \left({end}\right)$"

    def __reduce__(self) -> Reduced:
        return stored("isogeny", self._domain, self._codomain, _data(self))


def isogenous(E: Any, coefficients: Iterable[object]) -> Any:
    """The curve with those, which inherits the order of E. It is E itself if they are its own."""
    curve = type(E.weierstrass())(E.base_field(), coefficients)
    curve.engine.orders.inherit(E.engine.orders)
    return E if curve == E else curve


def _require_weierstrass(*curves: Any) -> None:
    if any(E.engine.form for E in curves):
        raise TypeError(
            "that is in Weierstrass coordinates; make the isogeny on E.weierstrass(), which takes "
            "the same kernel points"
        )


def _outline(f: Isogeny) -> tuple[Any, Any, int]:
    return f.domain(), f.codomain(), f.degree()


def _data(f: Isogeny) -> list[tuple[str, Any]]:
    return [(link.kind, link.datum) for link in f.raw]


@restores("isogeny")
def _restore(domain: Any, codomain: Any, data: list[tuple[str, Any]]) -> Isogeny:
    with uncounted():
        links = chained(domain.engine.field, domain.engine.equation, data)
    return Isogeny(domain, codomain, (*links,))
