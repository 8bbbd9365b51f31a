"""The curves that a curve leads to: over other fields, in other forms, and twisted."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import gcd
from typing import Any, SupportsIndex, TypeVar

from oefec._base.arguments import MAX_FIELD_BITS, integer
from oefec._base.counting import uncounted
from oefec.curves.abelian_group import AbelianGroup
from oefec.curves.curve_group import CurveGroup
from oefec.curves.isogeny import isogenous
from oefec.fields.embedding import Embedding
from oefec.fields.field import Field
from oefec.formulas.models.twists import quadratic_twist
from oefec.theory.isomorphisms import short_model, twists

_Curve = TypeVar("_Curve", bound="CurveModels")


class CurveModels(CurveGroup):
    """The third base of `EllipticCurve`."""

    def _with(self: _Curve, coefficients: Iterable[object], field: Field | None = None) -> _Curve:
        maker: Any = type(self)
        return maker(self.engine.field if field is None else field, coefficients)  # type: ignore[no-any-return]

    def _over(self: _Curve, embed: Callable[[Any], Any], field: Field) -> _Curve:
        return self._with(map(embed, self.a_invariants()), field)

    def _other(self: _Curve, other: object) -> _Curve:
        if not isinstance(other, CurveModels):
            raise TypeError(f"expected an EllipticCurve, not {type(other).__name__}")
        return other  # type: ignore[return-value]

    def change_ring(self: _Curve, field: Field | Embedding) -> _Curve:
        """Returns the curve with the same equation over another field.

        `base_extend` is another name for it.

        Args:
            field: Any field that holds the coefficients, or an `Embedding` to apply to them.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(9, "a"), ["a", 1]).base_extend(GF(81, "b")).a4()
        2*b^3 + 2*b^2 + 1
        """
        own, engine = self.engine.field, self.engine
        target = field.codomain() if isinstance(field, Embedding) else field
        if not isinstance(target, Field):
            raise TypeError(f"a curve needs a field made by GF, not {type(field).__name__}")
        if target.characteristic() != own.characteristic():
            raise ValueError(f"{target} and {own} differ in characteristic")
        if target is field and target != own and engine.facts.subfield_degree > 1:
            is_held = target.degree() % engine.facts.subfield_degree == 0
            if not is_held or not (own.is_subring(target) or target.is_subring(own)):
                raise ValueError(
                    f"the coefficients do not lie in GF(p), and have no fixed image in {target}; "
                    "pass an embedding, such as one of F.embeddings(K)"
                )
        with uncounted():
            curve = self._over(field, target)
        if field == own:
            curve.engine.take_statement(*engine.statement())
        elif target.degree() % own.degree() == 0:
            curve.engine.orders.inherit(engine.orders, target.degree() // own.degree())
        return curve

    base_extend = change_ring

    def division_field(self, n: SupportsIndex, names: str | None = None, map: bool = False) -> Any:
        """Returns the smallest extension field that has every point whose order divides n.

        Args:
            n: A positive integer.
            names: The name of the extension's generator.
            map: Whether to return a pair of the extension and the `Embedding` of the curve's field
                in it.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).division_field(7).degree()
        3
        """
        field, number = self.engine.field, integer(n, "n", least=1)
        separable = number // gcd(number, field.characteristic() ** number.bit_length())
        size = separable * (separable if self.is_supersingular() else number)
        for k in range(1, MAX_FIELD_BITS // (field.order() - 1).bit_length() + 1):
            if (field.order() ** k - 1) % separable == 0 == self.order(extension_degree=k) % size:
                extended = self.change_ring(field.extension(k))
                if AbelianGroup(extended.engine, number).order() == size:
                    return field.extension(k, names, map)
        raise ValueError(f"that field would have more than {MAX_FIELD_BITS:,} bits, the limit")

    def short_weierstrass_model(self: _Curve, complete_cube: bool = True) -> _Curve:
        """Returns an isomorphic curve y^2 = x^3 + ax + b, with the coefficients that Sage gives.

        `isomorphism_to` gives the map onto it.

        Args:
            complete_cube: False lets it keep a term in x^2.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [0, 0, 1, -1, 0]).short_weierstrass_model()
        y^2 = x^3 - 5*x + 5 over GF(11)
        """
        with uncounted():
            curve: _Curve = isogenous(self, short_model(self.engine.equation, complete_cube))
        return curve

    def quadratic_twist(self: _Curve, D: object = None) -> _Curve:
        """Returns a quadratic twist, which is isomorphic to the curve over the field of degree 2.

        By default the twist is by a non-square of the smallest subfield that has one, or in
        characteristic 2 by an element of trace one. So a curve that is defined over a subfield of
        odd index has a twist that is too. If that twist is isomorphic to the curve, the other
        quadratic twist is returned, where there is one.

        Args:
            D: An element to twist by instead, which gives Sage's coefficients.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.order(), E.quadratic_twist().order(), E.quadratic_twist(2)
        (14, 10, y^2 = x^3 - 2*x - 5 over GF(11))
        """
        field, orders, E = self.engine.field, self.engine.orders, self.engine.equation
        with uncounted():
            if D is not None:
                p = field.characteristic()
                d = field(D) if p == 2 else 4 * self._unit(D)
                return self._with(E.twisted(d, p).invariants)
            twist = self._with(quadratic_twist(field, E).invariants)
        is_as_easy = twist.engine.facts.is_countable and twist.engine.facts.q == self.engine.facts.q
        if orders.is_known and not is_as_easy:
            twist.engine.orders.given = 2 * field.order() + 2 - self.order()
            twist.engine.orders.inherited_parts = orders.twist_parts()
            twist.engine.take_stated_orders()
        return twist

    def _unit(self, D: object) -> Any:
        if not (d := self.engine.field(D)):
            raise ValueError("a twist needs a D other than 0")
        return d

    def _require_j(self, j: int) -> None:
        if self.engine.field.characteristic() <= 3 or self.j_invariant() != j:
            raise ValueError(
                f"this twist needs j = {j} and a characteristic above 3; twists() has all there are"
            )

    def quartic_twist(self: _Curve, D: object) -> _Curve:
        """Returns the quartic twist y^2 = x^3 - 27 c4 D x of a curve with j = 1728.

        Args:
            D: An element other than 0.

        Raises:
            ValueError: The j-invariant is not 1728, or the characteristic is 2 or 3.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(13), [2, 0]).quartic_twist(2)
        y^2 = x^3 - 3*x over GF(13)
        """
        self._require_j(1728)
        return self._with([-27 * self.c4() * self._unit(D), 0])

    def sextic_twist(self: _Curve, D: object) -> _Curve:
        """Returns the sextic twist y^2 = x^3 - 54 c6 D of a curve with j = 0.

        Args:
            D: An element other than 0.

        Raises:
            ValueError: The j-invariant is not 0, or the characteristic is 2 or 3.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(13), [0, 2]).sextic_twist(2)
        y^2 = x^3 - 4 over GF(13)
        """
        self._require_j(0)
        return self._with([0, -54 * self.c6() * self._unit(D)])

    def twists(self: _Curve) -> list[_Curve]:
        """Returns one curve from each isomorphism class that has this j-invariant over this field.

        The curve itself comes first.

        >>> from oefec import GF, EllipticCurve
        >>> [T.order() for T in EllipticCurve(GF(13), [1, 0]).twists()]
        [20, 10, 8, 18]
        """
        with uncounted():
            _, *others = twists(self.engine.field, self.engine.equation)
        if len(others) == 1:
            return [self, self.quadratic_twist()]
        return [self, *(self._with(E.invariants) for E in others)]
