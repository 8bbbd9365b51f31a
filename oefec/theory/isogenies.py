"""An isogeny as a chain of links, so that a smooth degree of any size costs little."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import prod
from typing import Any, ClassVar, TypeAlias

from oefec._base.arguments import brief
from oefec._base.progress import progress
from oefec.arithmetic.chains import binary_power
from oefec.arithmetic.element import FieldElement
from oefec.arithmetic.polynomial_roots import from_flint, to_flint
from oefec.engine.baby_steps import addition_on, multiple
from oefec.engine.dispatch import dispatcher_of
from oefec.engine.engine import Engine
from oefec.fields.field import Field
from oefec.formulas.models.function_field import Function, FunctionField
from oefec.formulas.models.rational_map import RationalMap, linear_map
from oefec.formulas.models.weierstrass import Affine, Weierstrass
from oefec.theory import velu
from oefec.theory.isomorphisms import Change, isomorphisms

MAX_PRIME_DEGREE, MAX_DUAL_DEGREE, MAX_WRITTEN_DEGREE = 2**14, 2**12, 2**10
MAX_SEARCHED_PRIME = 31

Functions: TypeAlias = tuple[Function, Function]


class Link(ABC):
    """It is made from its domain and its `datum`, which a pickle holds beside its `kind`."""

    kind: ClassVar[str]
    codomain: Weierstrass
    degree: int
    scale: FieldElement  # by which it multiplies the invariant differential

    def __init__(self, field: Field, domain: Weierstrass, datum: Any) -> None:
        self.field, self.domain, self.datum = field, domain, datum

    @abstractmethod
    def image(self, P: Affine) -> Affine: ...

    @abstractmethod
    def after(self, X: Function, Y: Function) -> Functions:
        """The image of a general point."""

    @abstractmethod
    def dual(self) -> list[Link]: ...


class _ByFormula(Link):
    formula: RationalMap

    def image(self, P: Affine) -> Affine:
        return self.formula.image(P)

    def after(self, X: Function, Y: Function) -> Functions:
        degree = len(self.formula.abscissa) - 1
        *tops, bottom = (
            velu.substituted(to_flint(self.field, f), X.a, X.d, degree) for f in self.formula[1:]
        )
        abscissa, factor, rest = (Function(X.parent, top, X.b, bottom) for top in tops)
        return abscissa, factor * Y + rest


class Isomorphism(_ByFormula):
    kind = "change"

    def __init__(self, field: Field, domain: Weierstrass, datum: Sequence[Any]) -> None:
        super().__init__(field, domain, tuple(map(field, datum)))
        self.change = change = Change(*self.datum)
        self.codomain, self.degree, self.scale = change.applied(domain), 1, change.u
        self.formula = linear_map(field, change.inverse().old)

    def dual(self) -> list[Link]:
        return [Isomorphism(self.field, self.codomain, self.change.inverse())]


class Quotient(_ByFormula):
    """By the subgroup whose abscissas are the roots of a polynomial."""

    kind = "quotient"

    def __init__(self, field: Field, domain: Weierstrass, datum: Sequence[FieldElement]) -> None:
        super().__init__(field, domain, tuple(datum))
        self.codomain, self.formula, self.degree = velu.velu(field, domain, to_flint(field, datum))
        self.scale = field.one()

    def dual(self) -> list[Link]:
        field, E, n = self.field, self.domain, self.degree
        if n % field.characteristic() == 0:
            return self._inseparable_dual()
        _require_degree(n, MAX_DUAL_DEGREE, "the dual is found for prime degrees")
        kernel = velu.dual_kernel(field, E, to_flint(field, self.datum), self.formula, n)
        back = Quotient(field, self.codomain, from_flint(field, kernel))
        return [back, Isomorphism(field, back.codomain, velu.after_all_torsion(field, E, n))]

    def _inseparable_dual(self) -> list[Link]:
        field, E, p = self.field, self.domain, self.field.characteristic()
        if self.degree != p:
            raise ValueError(
                "the dual is not found for a kernel polynomial whose degree has p and another "
                "prime; give the kernel by its points"
            )
        power, wanted = Frobenius(field, self.codomain, 1), written([Multiplication(field, E, p)])
        duals = (
            [power, Isomorphism(field, power.codomain, c)] for c in isomorphisms(power.codomain, E)
        )
        return next(dual for dual in duals if written([self, *dual]) == wanted)


class Multiplication(Link):
    """By a positive integer."""

    kind = "multiple"

    def __init__(self, field: Field, domain: Weierstrass, datum: int) -> None:
        super().__init__(field, domain, datum)
        self.codomain, self.degree = domain, datum**2
        self.scale = field(datum % field.characteristic())

    def image(self, P: Affine) -> Affine:
        own = P and (self.field(P[0]), self.field(P[1]))
        return dispatcher_of(self.field, self.domain.invariants).times(self.datum, own)[0]

    def after(self, X: Function, Y: Function) -> Functions:
        """No multiples of a general point are equal or opposite, so nothing is to be tested."""
        E = self.domain

        def add(P: Functions, Q: Functions) -> Functions:
            (x, y), (other_x, other_y) = P, Q
            if P is Q:
                slope = ((3 * x + 2 * E.a2) * x + E.a4 - y * E.a1) / (2 * y + x * E.a1 + E.a3)
            else:
                slope = (other_y - y) / (other_x - x)
            third = slope * (slope + E.a1) - E.a2 - x - other_x
            return third, slope * (x - third) - y - third * E.a1 - E.a3

        return binary_power(add, (X, Y), self.datum)

    def dual(self) -> list[Link]:
        return [self]


class Frobenius(Link):
    """The p^datum-power map."""

    kind = "frobenius"

    def __init__(self, field: Field, domain: Weierstrass, datum: int) -> None:
        super().__init__(field, domain, datum)
        self.codomain, self.degree = domain.conjugate(datum), field.characteristic() ** datum
        self.scale = field.zero()

    def image(self, P: Affine) -> Affine:
        return P and (P[0].frobenius(self.datum), P[1].frobenius(self.datum))

    def after(self, X: Function, Y: Function) -> Functions:
        return X**self.degree, Y**self.degree

    def dual(self) -> list[Link]:
        raise ValueError(
            "oefec has no dual of a Frobenius map; for that of the whole field it takes P to "
            "E.trace_of_frobenius() * P - P"
        )


_KINDS = {link.kind: link for link in (Isomorphism, Quotient, Multiplication, Frobenius)}


def chained(field: Field, E: Weierstrass, data: Sequence[tuple[str, Any]]) -> list[Link]:
    """From the kind and the datum of each."""
    links: list[Link] = []
    for kind, datum in data:
        links.append(_KINDS[kind](field, links[-1].codomain if links else E, datum))
    return links


def _require_degree(degree: int, most: int, subject: str) -> None:
    if degree > most:
        raise ValueError(f"{subject} up to {most:,}, and {brief(degree)} is more")


def functions_of(field: Field, E: Weierstrass, links: Sequence[Link]) -> Functions:
    """The image of (x, y)."""
    degree = prod(link.degree for link in links)
    _require_degree(degree, MAX_WRITTEN_DEGREE, "an isogeny is written out for degrees")
    functions = FunctionField(field, E)
    functions.most_degree = 8 * (degree + 2)  # a check of the image squares and cubes it
    image = functions.x, functions.y
    for link in links:
        image = link.after(*image)
    return image


def written(links: Sequence[Link]) -> list[tuple[Any, Any, Any]]:
    """The same in a form that can be compared."""
    return [(f.a, f.b, f.d) for f in functions_of(links[0].field, links[0].domain, links)]


def from_points(engine: Engine, points: Sequence[Any]) -> list[Link]:
    """The quotient by the group that they generate, one prime at a time. Velu's formulas for that
    whole group would give the same map."""
    field, E, links = engine.field, engine.equation, list[Link]()
    orders = [P.order() for P in points]
    factored = [engine.orders.factors_of(n) for n in orders]
    largest = max((r for primes in factored for r in primes), default=1)
    _require_degree(largest, MAX_PRIME_DEGREE, "the order of a kernel may have prime factors")
    generators: list[Affine] = [P.affine for P in points]
    with progress("Building an isogeny", sum(sum(f.values()) for f in factored)) as advance:
        for i, (n, primes) in enumerate(zip(orders, factored, strict=True)):
            for r in sorted(Counter(primes).elements()):
                add, n = addition_on(field, E), n // r
                if K := multiple(add, n, generators[i]):
                    abscissas = [Q[0] for Q in accumulate([K] * (r // 2), add) if Q]
                    link = Quotient(field, E, from_flint(field, velu.with_roots(field, abscissas)))
                    links.append(link)
                    E, generators = link.codomain, [*map(link.image, generators)]
                advance(1)
    return links


def from_polynomial(field: Field, E: Weierstrass, given: Sequence[FieldElement]) -> list[Link]:
    """Once it is proved that its roots are the abscissas of a subgroup."""
    h = to_flint(field, given)
    _require_degree(
        h.degree(), MAX_WRITTEN_DEGREE // 2 - 2, "a kernel polynomial may have a degree"
    )
    if h.degree() == 0:
        return []
    if h.degree() > 0 and h.is_squarefree():
        link = Quotient(field, E, from_flint(field, h.monic()))
        (X, Y), F = functions_of(field, E, [link]), link.codomain
        if F.discriminant() and ((Y + X * F.a1 + F.a3) * Y - F.right_side(X)).is_zero():
            return [link]
    raise ValueError(
        "the polynomial is no kernel: its roots must be the x of a subgroup's points, once each"
    )


def of_prime_degree(field: Field, E: Weierstrass, prime: int) -> Iterator[Link]:
    """In the order of their kernel polynomials."""
    cycling = [Multiplication(field, E, velu.generator_up_to_sign(prime))] if prime > 3 else []
    X, _ = functions_of(field, E, cycling)
    kernels = (from_flint(field, h) for h in velu.prime_kernels(field, E, prime, X.a, X.d))
    for kernel in sorted(kernels, key=lambda h: [c.to_integer() for c in reversed(h)]):
        yield Quotient(field, E, kernel)
