"""A curve's group: its order, its subgroup, its structure and its points."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, SupportsIndex

from propcache.api import cached_property

from oefec._base.arguments import MAX_SCALAR_BITS, brief, integer, one_of, scalar
from oefec._base.counting import uncounted
from oefec._base.progress import progress
from oefec.arithmetic.chains import binary_power
from oefec.arithmetic.element import FieldElement
from oefec.curves.abelian_group import AbelianGroup
from oefec.curves.curve_equation import CurveEquation
from oefec.curves.point import Point
from oefec.engine import sampling
from oefec.engine.stating import state_order
from oefec.fields.polynomial import Polynomial, PolynomialRing
from oefec.formulas.models.solving import ordinates
from oefec.integers.recoding.ring import FrobeniusRing
from oefec.theory.structure import embedding_degree

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LISTED_BITS, _PLOTTED_BITS = 20, 16  # of the field
_MOST_COUNTS = 2**12
_SAGES_ALGORITHMS = None, "pari", "bsgs", "exhaustive", "subfield", "all"


class CurveGroup(CurveEquation):
    """The second base of `EllipticCurve`."""

    def order(self, algorithm: str | None = None, extension_degree: SupportsIndex = 1) -> int:
        """The number of points, infinity included; `cardinality` is the same.

        Args:
            algorithm: One of Sage's names, which changes nothing.
            extension_degree: The degree, over the curve's field, of the field in which to count.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.order(), E.cardinality(extension_degree=3)
        (14, 1274)
        """
        one_of(algorithm, _SAGES_ALGORITHMS, "algorithm")
        most = MAX_SCALAR_BITS // self.engine.field.order().bit_length()
        if (degree := integer(extension_degree, "extension_degree", 1, most)) == 1:
            return self.engine.orders.order
        ring = FrobeniusRing(self.engine.field.order(), self.trace_of_frobenius())
        x, y = binary_power(ring.multiply, (0, 1), degree)
        return ring.norm((x - 1, y))

    cardinality = order

    def count_points(self, n: SupportsIndex = 1) -> int | list[int]:
        """The list of the orders over the extensions of degree 1 to n. For n = 1, just the order.

        Args:
            n: At most 4,096.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).count_points(3)
        [14, 140, 1274]
        """
        q = self.engine.field.order()
        count = integer(n, "n", 1, min(_MOST_COUNTS, MAX_SCALAR_BITS // q.bit_length()))
        t = self.trace_of_frobenius()
        size, earlier, trace, orders = q, 2, t, []
        for _ in range(count):  # the traces are a Lucas sequence
            orders.append(size + 1 - trace)
            size, earlier, trace = size * q, trace, t * trace - q * earlier
        return orders if len(orders) > 1 else orders[0]

    def set_order(self, value: SupportsIndex, *, check: bool = True) -> None:
        """States the order, as `order=` does in `EllipticCurve`, which spares a count.

        Args:
            value: The number of points.
            check: Changes nothing. The value is always verified, by a few multiplications.

        >>> import oefec
        >>> known = oefec.curve("p-521")
        >>> E = oefec.EllipticCurve(known.base_field(), known.a_invariants())
        >>> E.set_order(known.order())
        """
        with uncounted():
            state_order(self.engine.orders, scalar(value, "the order"), "the order is wrong")

    def trace_of_frobenius(self) -> int:
        """t = q + 1 - `order()`, for the curve's whole field GF(q).

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(121), [1, 1]).trace_of_frobenius()
        -18
        """
        return self.engine.field.order() + 1 - self.order()

    def subfield_trace(self) -> int:
        """t = q + 1 - #E(GF(q)), for the least field GF(q) that holds the coefficients.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(121), [1, 1]).subfield_trace()
        -2
        """
        facts = self.engine.facts
        return self.trace_of_frobenius() if facts.degree == 1 else facts.ring.t

    def frobenius_polynomial(self) -> Polynomial:
        """x^2 - t x + q over the integers, for the curve's whole field GF(q).

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).frobenius_polynomial()
        x^2 + 2*x + 11
        """
        return PolynomialRing(int)([self.engine.field.order(), -self.trace_of_frobenius(), 1])

    def frobenius_discriminant(self) -> int:
        """t^2 - 4 q, the discriminant of `frobenius_polynomial()`.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).frobenius_discriminant()
        -40
        """
        return self.trace_of_frobenius() ** 2 - 4 * self.engine.field.order()

    def is_supersingular(self, proof: bool = True) -> bool:
        """Whether p divides the trace. It needs no PARI.

        Args:
            proof: Sage's option, which changes nothing.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 0]).is_supersingular()
        True
        """
        return self.engine.orders.is_supersingular()

    def is_ordinary(self, proof: bool = True) -> bool:
        """The opposite of `is_supersingular()`.

        Args:
            proof: Sage's option, which changes nothing.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).is_ordinary()
        True
        """
        return not self.is_supersingular()

    def subgroup_order(self) -> int:
        """The order of the subgroup: as stated, or that of the stated generator, or else the
        largest prime factor of the order.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).subgroup_order()
        7
        """
        return self.engine.orders.subgroup_order()

    def cofactor(self) -> int:
        """`order()` divided by `subgroup_order()`.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).cofactor()
        2
        """
        return self.order() // self.subgroup_order()

    def generator(self) -> Point:
        """A point of order `subgroup_order()`: the one given, or else the first that a fixed
        sequence of hashed x leads to (see docs/curves.md). `stated_generator()` is the same.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).generator().order()
        7
        """
        return sampling.generator(self.engine)  # type: ignore[no-any-return]

    stated_generator = generator

    def embedding_degree(self, n: SupportsIndex | None = None) -> int:
        """The least k for which n divides q^k - 1, for the curve's whole field GF(q). Pairings of
        order n have their values in that extension.

        Args:
            n: A number prime to q, and by default `subgroup_order()`.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).embedding_degree()
        3
        """
        number = self.subgroup_order() if n is None else integer(scalar(n, "n"), "n", least=1)
        with uncounted():
            return embedding_degree(self.engine, number)

    @cached_property
    def _group(self) -> AbelianGroup:
        return AbelianGroup(self.engine)

    def abelian_group(self) -> AbelianGroup:
        """All the points, as a product of at most two cyclic groups.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [-1, 0]).abelian_group().invariants()
        (2, 6)
        """
        return self._group

    def gens(self) -> tuple[Point, ...]:
        """At most two independent points that generate all the points, the one of greater order
        first. `generator()` is for the subgroup alone.

        >>> from oefec import GF, EllipticCurve
        >>> [P.order() for P in EllipticCurve(GF(11), [-1, 0]).gens()]
        [6, 2]
        """
        return self._group.gens()

    def gen(self, i: SupportsIndex = 0) -> Point:
        """`gens()[i]`.

        Args:
            i: An index into `gens()`.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).gen(0).order()
        14
        """
        return self._group.gen(i)

    def torsion_basis(self, n: SupportsIndex) -> tuple[Point, ...]:
        """Two independent points of order n. ValueError unless n kills n^2 points of the curve.

        Args:
            n: At least 2.

        >>> from oefec import GF, EllipticCurve
        >>> sorted(EllipticCurve(GF(11), [-1, 0]).torsion_basis(2))[0].order()
        2
        """
        number = integer(n, "n", least=2)
        if (torsion := AbelianGroup(self.engine, number)).order() != number**2:
            raise ValueError(
                f"the points that {brief(number)} kills form {torsion.short_name()} over this "
                "field; E.base_extend(E.division_field(n)) has all that there are"
            )
        return torsion.gens()

    def points(self) -> list[Point]:
        """Infinity, then every point in the order of the `to_integer()` of x and of y. The field
        has at most 2^20 elements. `rational_points()` and `list(E)` are the same.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(5), [1, 0]).points()
        [O, (0, 0), (2, 0), (3, 0)]
        """
        listing, points = iter(self), []
        with progress("Listing points", self.engine.field.order()) as advance:
            for point in listing:
                points.append(point)
                advance(1)
        return points

    rational_points = points

    def __iter__(self) -> Iterator[Point]:
        self._require_small(_LISTED_BITS, "listed")
        return chain([self.engine.as_point(0)], self._affine_points(self.engine.field))

    def _require_small(self, bits: int, done: str) -> None:
        if self.engine.field.order() > 2**bits:
            raise ValueError(
                f"points are {done} for fields of up to 2^{bits} elements, and {self.engine.field} "
                "is larger; use random_point() or lift_x()"
            )

    def _affine_points(self, abscissas: Iterable[FieldElement]) -> Iterator[Point]:
        return (
            self.engine.point((x, y)) for x in abscissas for y in ordinates(self.engine.equation, x)
        )

    def plot(self, **style: object) -> Figure:
        """A Matplotlib figure of the points, at the `to_integer()` of x and y, for a field of up to
        2^16 elements. Jupyter shows it, and its `savefig(path)` writes it. The `style` goes to
        Matplotlib's `scatter`, as `color="red"` does.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).plot().axes[0].get_xlabel()
        'x'
        """
        self._require_small(_PLOTTED_BITS, "plotted")
        from oefec.curves.plot import plot_points

        with uncounted():
            return plot_points(self.engine, [P.xy() for P in self.points() if P[2]], style)
