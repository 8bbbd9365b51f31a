"""Endomorphisms of a curve."""

from __future__ import annotations

from typing import Any

from oefec._base.counting import uncounted
from oefec._base.terminal import for_terminal
from oefec._stored import Reduced, restores, stored
from oefec.curves.point import Point
from oefec.engine import sampling
from oefec.engine.endomorphisms import eigenvalue
from oefec.engine.engine import Engine
from oefec.formulas.models.endomorphism import RawEndomorphism, endomorphism_of_curve
from oefec.formulas.models.text import write_map
from oefec.plans.known import Known


class Endomorphism:
    """A map from a curve to itself that respects the addition of points.

    `E.endomorphisms()` finds some, and `E.endomorphism(map)` makes one from a formula. Call it on a
    point to get the image. In a multiplication method of your own, write
    `group.apply(endomorphism, P)`.

    >>> import oefec
    >>> E = oefec.curve("secp256k1")
    >>> [omega] = E.endomorphisms()
    >>> G = E.generator()
    >>> omega.characteristic_polynomial(), omega(G) == omega.eigenvalue() * G
    ([1, 1, 1], True)
    """

    __slots__ = ("_engine", "_raw")

    def __init__(self, engine: object = None, raw: object = None, *_: object) -> None:
        if not isinstance(engine, Engine):
            raise TypeError("an endomorphism comes from E.endomorphisms() or E.endomorphism(map)")
        self._engine = engine
        self._raw = endomorphism_of_curve(raw, engine.field, engine.equation)

    @property
    def raw(self) -> RawEndomorphism:
        """As plans hold it."""
        return self._raw

    def curve(self) -> Any:
        """Returns the curve whose points it maps.

        >>> import oefec
        >>> [omega] = oefec.curve("secp256k1").endomorphisms()
        >>> omega.curve().name()
        'secp256k1'
        """
        return self._engine.curve

    def name(self) -> str:
        """Returns the name under which the steps of a plan show it.

        >>> import oefec
        >>> [omega] = oefec.curve("secp256k1").endomorphisms()
        >>> omega.name()
        'omega'
        """
        return self._raw.name

    def degree(self) -> int:
        """Returns the degree, which is 1 for an automorphism.

        >>> import oefec
        >>> [omega] = oefec.curve("secp256k1").endomorphisms()
        >>> omega.degree()
        1
        """
        return self._raw.number.norm

    def trace(self) -> int:
        """Returns the trace, the integer t for which the map e satisfies e^2 - t e + degree = 0.

        >>> import oefec
        >>> [omega] = oefec.curve("secp256k1").endomorphisms()
        >>> omega.trace()
        -1
        """
        return self._raw.number.trace

    def characteristic_polynomial(self) -> list[int]:
        """Returns the coefficients of X^2 - trace X + degree, with the constant first.

        The endomorphism is a root of this polynomial.

        >>> import oefec
        >>> [omega] = oefec.curve("secp256k1").endomorphisms()
        >>> omega.characteristic_polynomial()
        [1, 1, 1]
        """
        return [self.degree(), -self.trace(), 1]

    def eigenvalue(self) -> int:
        """Returns the integer by which it multiplies the points of the curve's subgroup.

        The integer is not negative, and is below `E.subgroup_order()`.

        >>> import oefec
        >>> [omega] = oefec.curve("secp256k1").endomorphisms()
        >>> G = omega.curve().generator()
        >>> omega(G) == omega.eigenvalue() * G
        True
        """
        engine, orders = self._engine, self._engine.orders

        def acts_as(number: int) -> bool:
            G = sampling.generator(engine)
            return bool(self(G) == number * G)

        with uncounted():
            return eigenvalue(self._raw, orders.subgroup_order(), orders.subgroup_is_prime, acts_as)

    def __call__(self, P: Point) -> Point:
        """Returns the image of a point.

        Args:
            P: A point of the curve.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(101), [-1, 0])
        >>> E.endomorphism(lambda x, y: (-x, 10 * y))(E(1, 0))
        (100, 0)
        """
        engine, point = self._engine, self._engine.own(P)
        xy = engine.backends.now().affine_group.apply(self._raw, point.affine)
        # It need not commute with phi, so only a multiple that kills the point carries over.
        return engine.point(xy, Known(None, point.known.in_subgroup or None))  # type: ignore[no-any-return]

    def __eq__(self, other: object) -> bool:
        return self._raw == other.raw if isinstance(other, Endomorphism) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._raw)

    def __repr__(self) -> str:
        where = " on the Weierstrass model" * bool(self._engine.form)
        return for_terminal(f"{self.name()}: {write_map(self._raw.map, latex=False)}{where}")

    def _repr_latex_(self) -> str:
        where = r" \text{ on the Weierstrass model}" * bool(self._engine.form)
        return f"${write_map(self._raw.map, latex=True)}{where}$"

    def __reduce__(self) -> Reduced:
        return stored("endomorphism", self._engine.curve, self._raw)


@restores("endomorphism")
def _restore(curve: Any, raw: RawEndomorphism) -> Endomorphism:
    return Endomorphism(curve.engine, raw)
