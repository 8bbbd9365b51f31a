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
        """Returns the number of points, including infinity.

        `cardinality` is another name for it. The first call on a large curve may take long, unless
        the order was given.

        Args:
            algorithm: This option is accepted for SageMath's sake, and changes nothing.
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
        """Returns the numbers of points over the extension fields of degree 1 to n.

        Args:
            n: The highest degree, at most 4,096. For 1 the result is a number, and otherwise a
                list.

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
        """Tells the curve its number of points, so that they need not be counted.

        Args:
            value: The number of points.
            check: Changes nothing. The value is always verified, by a few multiplications.

        Raises:
            ValueError: The value is wrong.

        >>> import oefec
        >>> known = oefec.curve("p-521")
        >>> E = oefec.EllipticCurve(known.base_field(), known.a_invariants())
        >>> E.set_order(known.order())
        """
        with uncounted():
            state_order(self.engine.orders, scalar(value, "the order"), "the order is wrong")

    def trace_of_frobenius(self) -> int:
        """Returns q + 1 - `order()`, where q is the size of the curve's whole field.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(121), [1, 1]).trace_of_frobenius()
        -18
        """
        return self.engine.field.order() + 1 - self.order()

    def subfield_trace(self) -> int:
        """Returns the trace of Frobenius over the smallest field that holds the coefficients.

        If that field is GF(q), the trace is q + 1 minus the number of points over GF(q).

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(121), [1, 1]).subfield_trace()
        -2
        """
        facts = self.engine.facts
        return self.trace_of_frobenius() if facts.degree == 1 else facts.ring.t

    def frobenius_polynomial(self) -> Polynomial:
        """Returns the characteristic polynomial of Frobenius, x^2 - t x + q, over the integers.

        Here q is the size of the curve's whole field, and t is `trace_of_frobenius()`.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).frobenius_polynomial()
        x^2 + 2*x + 11
        """
        return PolynomialRing(int)([self.engine.field.order(), -self.trace_of_frobenius(), 1])

    def frobenius_discriminant(self) -> int:
        """Returns t^2 - 4 q, the discriminant of `frobenius_polynomial()`.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).frobenius_discriminant()
        -40
        """
        return self.trace_of_frobenius() ** 2 - 4 * self.engine.field.order()

    def is_supersingular(self, proof: bool = True) -> bool:
        """Tells whether the curve is supersingular, which means that p divides its trace.

        It works without PARI.

        Args:
            proof: This option is accepted for SageMath's sake, and changes nothing.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 0]).is_supersingular()
        True
        """
        return self.engine.orders.is_supersingular()

    def is_ordinary(self, proof: bool = True) -> bool:
        """Tells whether the curve is ordinary, which means not supersingular.

        Args:
            proof: This option is accepted for SageMath's sake, and changes nothing.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).is_ordinary()
        True
        """
        return not self.is_supersingular()

    def subgroup_order(self) -> int:
        """Returns the order of the subgroup that `generator()` generates.

        It is the order that was given, or that of the generator that was given, or else the largest
        prime factor of `order()`.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).subgroup_order()
        7
        """
        return self.engine.orders.subgroup_order()

    def cofactor(self) -> int:
        """Returns `order()` divided by `subgroup_order()`.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).cofactor()
        2
        """
        return self.order() // self.subgroup_order()

    def generator(self) -> Point:
        """Returns a point of order `subgroup_order()`, which is the same on every call.

        It is the generator that was given, or else the first one found from a fixed sequence of
        hashed x. `stated_generator` is another name for this method.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).generator().order()
        7
        """
        return sampling.generator(self.engine)  # type: ignore[no-any-return]

    stated_generator = generator

    def embedding_degree(self, n: SupportsIndex | None = None) -> int:
        """Returns the least k for which n divides q^k - 1, where q is the size of the whole field.

        Pairings of points of order n have their values in the extension of that degree.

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
        """Returns the group of all the points, as a product of at most two cyclic groups.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [-1, 0]).abelian_group().invariants()
        (2, 6)
        """
        return self._group

    def gens(self) -> tuple[Point, ...]:
        """Returns at most two independent points that generate the whole group.

        The point of greater order comes first. `generator()` generates only the subgroup.

        >>> from oefec import GF, EllipticCurve
        >>> [P.order() for P in EllipticCurve(GF(11), [-1, 0]).gens()]
        [6, 2]
        """
        return self._group.gens()

    def gen(self, i: SupportsIndex = 0) -> Point:
        """Returns one of the generators of the whole group, `gens()[i]`.

        Args:
            i: An index into `gens()`.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).gen(0).order()
        14
        """
        return self._group.gen(i)

    def torsion_basis(self, n: SupportsIndex) -> tuple[Point, ...]:
        """Returns two independent points of order n.

        Args:
            n: An integer, at least 2.

        Raises:
            ValueError: Over this field the curve has fewer than n^2 points whose order divides n.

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
        """Returns the list of all points, for a field of at most 2^20 elements.

        Infinity comes first, and the rest are sorted by the `to_integer()` of x and then of y.
        `rational_points()` and `list(E)` give the same list.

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
        """Returns a Matplotlib figure of the points, for a field of at most 2^16 elements.

        Each point is drawn at the `to_integer()` of its x and y. Jupyter shows the figure, and its
        `savefig(path)` writes it to a file.

        Args:
            **style: Options for Matplotlib's `scatter`, such as `color="red"`.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).plot().axes[0].get_xlabel()
        'x'
        """
        self._require_small(_PLOTTED_BITS, "plotted")
        from oefec.curves.plot import plot_points

        with uncounted():
            return plot_points(self.engine, [P.xy() for P in self.points() if P[2]], style)
