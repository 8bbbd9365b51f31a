"""The structure of a group of points."""

from __future__ import annotations

from collections.abc import Iterator
from math import gcd
from typing import Any, SupportsIndex

from propcache.api import under_cached_property

from oefec._base.arguments import Rng, brief, integer, random_source
from oefec._base.counting import uncounted
from oefec._base.sage_names import only_in_sage
from oefec._stored import Reduced, restores, stored
from oefec.curves.point import Point
from oefec.curves.point_questions import require_listable
from oefec.engine.engine import Engine
from oefec.theory.logarithms import coordinates
from oefec.theory.structure import Basis, cyclic_orders, sylow_basis


@only_in_sage(
    "addition_table annihilator from_generators hom permutation_group quotient smith_form_gens "
    "submodule",
    discrete_exp="oefec.multiscalar(v, A.gens())",
    list="list(A)",
    universe="curve()",
    zero="E(0)",
)
class AbelianGroup:
    """A group of points, described as a product of at most two cyclic groups.

    `E.abelian_group()` gives the group of all the points of a curve, and `torsion_subgroup` gives a
    part of it. The members are ordinary points, and `P in A` and `list(A)` work.

    >>> from oefec import GF, EllipticCurve
    >>> A = EllipticCurve(GF(11), [-1, 0]).abelian_group()
    >>> A
    Z/6 + Z/2 on y^2 = x^3 - x over GF(11)
    """

    __slots__ = ("_cache", "_engine", "_orders")

    def __init__(self, engine: object = None, n: int = 0) -> None:
        if not isinstance(engine, Engine):
            raise TypeError("a group of points is made by E.abelian_group()")
        self._engine, self._orders = engine, cyclic_orders(engine, n)
        self._cache: dict[str, Any] = {}

    @under_cached_property
    def _basis(self) -> Basis:
        with uncounted():
            return sylow_basis(self._engine, self.exponent()).killed_by(self.exponent())

    def curve(self) -> Any:
        """Returns the curve on which the points lie.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [-1, 0]).abelian_group().curve()
        y^2 = x^3 - x over GF(11)
        """
        return self._engine.curve

    def invariants(self) -> tuple[int, ...]:
        """Returns the orders of the nontrivial cyclic factors, each of which divides the next.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [-1, 0]).abelian_group().invariants()
        (2, 6)
        """
        return self.generator_orders()[::-1]

    def generator_orders(self) -> tuple[int, ...]:
        """Returns the orders of `gens()`, which are the `invariants()` with the greater first.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [-1, 0]).abelian_group().generator_orders()
        (6, 2)
        """
        return tuple(n for n in self._orders if n > 1)

    def gens(self) -> tuple[Point, ...]:
        """Returns a generator of each cyclic factor.

        The group's order has to be factored to find them.

        >>> from oefec import GF, EllipticCurve
        >>> [P.order() for P in EllipticCurve(GF(11), [-1, 0]).abelian_group().gens()]
        [6, 2]
        """
        return tuple(filter(None, self._basis[:2]))

    def gen(self, i: SupportsIndex = 0) -> Point:
        """Returns one of the generators, `gens()[i]`.

        Args:
            i: An index below `ngens()`.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [-1, 0]).abelian_group().gen(1).order()
        2
        """
        gens, index = self.gens(), integer(i, "i")
        if not -len(gens) <= index < len(gens):
            raise IndexError(
                f"there is no generator {brief(index)}: they are numbered from 0, and "
                f"{self.short_name()} has {len(gens)}"
            )
        return gens[index]

    def ngens(self) -> int:
        """Returns the number of cyclic factors, which is 0, 1 or 2.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [-1, 0]).abelian_group().ngens()
        2
        """
        return len(self.invariants())

    def order(self) -> int:
        """Returns the number of points in the group.

        `cardinality` is another name for it.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [-1, 0]).abelian_group().order()
        12
        """
        return self._orders[0] * self._orders[1]

    cardinality = order

    def exponent(self) -> int:
        """Returns the greatest order that a point of the group has.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [-1, 0]).abelian_group().exponent()
        6
        """
        return self._orders[0]

    def is_cyclic(self) -> bool:
        """Tells whether one point generates the group.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 0]).abelian_group().is_cyclic()
        True
        """
        return self._orders[1] == 1

    def short_name(self) -> str:
        """Returns the structure of the group as text.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [-1, 0]).abelian_group().short_name()
        'Z/6 + Z/2'
        """
        return " + ".join(f"Z/{n}" for n in self.generator_orders()) or "Trivial group"

    def torsion_subgroup(self, n: SupportsIndex) -> AbelianGroup:
        """Returns the subgroup of the points whose order divides n.

        Args:
            n: A positive integer.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [-1, 0]).abelian_group().torsion_subgroup(2).invariants()
        (2, 2)
        """
        return AbelianGroup(self._engine, gcd(integer(n, "n", least=1), self.exponent()))

    def discrete_log(self, P: object) -> tuple[int, ...]:
        """Returns the coefficients that write a point as a sum of multiples of `gens()`.

        Args:
            P: A member of the group.

        >>> from oefec import GF, EllipticCurve
        >>> A = EllipticCurve(GF(11), [-1, 0]).abelian_group()
        >>> A.discrete_log(5 * A.gen(0) + A.gen(1))
        (5, 1)
        """
        return coordinates(self._engine.as_point(P), *self._basis[:2])[: self.ngens()]

    def random_element(self, rng: Rng = None) -> Point:
        """Returns a uniformly random point of the group, which may be infinity.

        Args:
            rng: An integer seed, a `random.Random` or a NumPy `Generator`. By default the choice is
                not repeatable.

        >>> from oefec import GF, EllipticCurve
        >>> A = EllipticCurve(GF(11), [-1, 0]).abelian_group()
        >>> A.random_element(1) in A
        True
        """
        (A, B, n1, n2), source = self._basis, random_source(rng)
        return source.randrange(n1) * A + source.randrange(n2) * B  # type: ignore[no-any-return]

    def __iter__(self) -> Iterator[Point]:
        require_listable(self.order())
        return self._basis.points(self._engine.as_point(0))

    def __contains__(self, P: object) -> bool:
        return P in self.curve() and not self.exponent() * self._engine.as_point(P)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, AbelianGroup):
            return NotImplemented
        return (self.curve(), self.exponent()) == (other.curve(), other.exponent())

    def __hash__(self) -> int:
        return hash((self.curve(), self.exponent()))

    def __repr__(self) -> str:
        return f"{self.short_name()} on {self.curve()}"

    def _repr_latex_(self) -> str:
        factors = (rf"\mathbb{{Z}}/{n}" for n in self.generator_orders())
        return "$" + (r" \oplus ".join(factors) or "0") + "$"

    def __reduce__(self) -> Reduced:
        return stored("abelian-group", self.curve(), self.exponent())


@restores("abelian-group")
def _restore(curve: Any, exponent: int) -> AbelianGroup:
    return AbelianGroup(curve.engine, exponent)
