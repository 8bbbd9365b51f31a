"""Making points of a curve: from an x, at random, in arrays and from bytes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, SupportsIndex

from oefec._base.arguments import (
    Rng,
    random_source,
    scalar,
)
from oefec._core._native import compiled
from oefec.arithmetic.element import FieldElement, common_field
from oefec.batches.arrays import from_coordinates, in_model, point_array
from oefec.batches.lifting import lift_all, one_abscissa, ordinate_bound
from oefec.curves.curve_maps import CurveMaps
from oefec.curves.encodings import Decoder
from oefec.curves.point import Point
from oefec.curves.point_array import PointArray
from oefec.engine import sampling
from oefec.engine.scalars import lifted
from oefec.fields.field_array import holds_rows
from oefec.plans.ladder import multiply_abscissa


class CurvePoints(CurveMaps):
    """The last base of `EllipticCurve`."""

    @compiled("E.lift_x(x)")
    def lift_x(
        self,
        x: object,
        all: bool = False,
        extend: bool = False,
        *,
        sign: str = "smaller",
        threads: SupportsIndex | None = None,
    ) -> Any:
        """Returns a point with the given x, or a point for each x of an array.

        Of the two possible y, it takes the one with the smaller `to_integer()`.

        Args:
            x: An element, a `FieldArray`, or a NumPy array of coefficients with a row for each x.
                For an array the result is a `PointArray` and a NumPy mask. Where an x has no point,
                the first holds infinity and the second is false.
            all: Whether to return the list of all points with this one x, which may be empty.
            extend: For one x, whether a y that the field lacks is taken from its quadratic
                extension. The point then lies on the curve over that.
            sign: "smaller", or "upstream" for the rule of the SP1 proof system on its two curves.
                An x that SP1 skips then has no point.
            threads: The most threads that may share the work. By default there is one for each CPU.

        Raises:
            ValueError: No point has this one x, and neither `all` nor `extend` is set.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.lift_x(3), E.lift_x(3, all=True), E.lift_x(5, extend=True)
        ((3, 3), [(3, 3), (3, 8)], (5, 4*x))
        >>> E.lift_x(GF(11).array([3, 5]))
        (PointArray of 2: [(3, 3), O], array([ True, False]))
        """
        engine = self.engine
        bound = ordinate_bound(engine, sign)
        if (all or extend) and (bound or holds_rows(x)):
            raise ValueError('all and extend are for one x, and not for sign="upstream"')
        if holds_rows(x):
            return lift_all(engine, x, bound, threads)
        if isinstance(x, FieldElement) and x.parent().degree() > engine.field.degree():
            larger: Any = common_field(engine.field, x.parent())
            return self.change_ring(larger).lift_x(x, all, extend, sign=sign)
        points = [*self._affine_points([abscissa := one_abscissa(engine, x)])]
        if extend and not points:
            return self.change_ring(engine.field.extension(2)).lift_x(abscissa, all)
        if not points and not all:
            raise ValueError(
                f"no point of the curve has x = {abscissa}: the equation for y has no "
                "root in this field; try another x, or the quadratic twist"
            )
        if bound and not 0 < (last := points[0].xy()[1].coordinates()[-1]) <= bound:
            raise ValueError(
                f"SP1 skips x = {abscissa}: the last coefficient of its smaller y is {last}, which "
                f"is not from 1 to {bound}; try the next offset"
            )
        return points if all else points[0]

    @compiled("E.random_point(rng)")
    def random_point(self, rng: Rng = None, subgroup: bool = False) -> Point:
        """Returns a random point other than infinity, unless the curve has no other.

        `random_element` is another name for it.

        Args:
            rng: An integer seed, a `random.Random` or a NumPy `Generator`. By default the choice is
                not repeatable.
            subgroup: Whether to choose the point in the subgroup of order `subgroup_order()`.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.random_point(1) in E, E.random_point(1, subgroup=True).order()
        (True, 7)
        """
        draw = sampling.random_member if subgroup else sampling.random_point
        return draw(self.engine, random_source(rng))  # type: ignore[no-any-return]

    random_element = random_point

    def base_point(self, rng: Rng = None, method: str = "auto") -> Point:
        """Returns a random point of order `subgroup_order()`, by Algorithm 2 of Lee's paper.

        Args:
            rng: An integer seed, a `random.Random` or a NumPy `Generator`. By default the choice is
                not repeatable.
            method: How square roots are taken. "auto" and "descent" work through subfields. The
                name of a method of `FieldElement.pow` takes them by that exponentiation, as the
                paper does. One seed gives the same point by every method.

        Raises:
            ValueError: The order of the subgroup is not prime.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.base_point(1).order()
        7
        """
        return sampling.base_point(self.engine, rng, method)  # type: ignore[no-any-return]

    def multiply_x(self, k: SupportsIndex, x: object) -> FieldElement | None:
        """Returns the x of k * P from the x of P alone, or None if k * P is infinity.

        It uses Montgomery's ladder, so it needs a curve with a `montgomery_form()` or an ordinary
        binary curve.

        Args:
            k: Any integer.
            x: The x of P. An x that no point of the curve has belongs to the quadratic twist, and
                is multiplied there.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 0])
        >>> E.multiply_x(2, 7), 2 * E.lift_x(7)
        (9, (9, 10))
        """
        return multiply_abscissa(
            self.engine.facts,
            scalar(lifted(k)),
            self.engine.field(x),
            self.engine.backends.now().climb,
        )

    def array(self, points: Iterable[object], y: Iterable[object] | None = None) -> PointArray:
        """Returns a `PointArray`, whose operators work on many points at once.

        Args:
            points: Points or pairs of coordinates, or a `PointArray` in another model of the curve.
                A NumPy array of shape (n, 2, m), or one from `PointArray.to_numpy`, also serves. If
                `y` is given, this holds all the x.
            y: All the y, if the coordinates are given separately.

        Raises:
            ValueError: A point does not lie on the curve.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.array([(3, 8), (0, 1)])
        PointArray of 2: [(3, 8), (0, 1)]
        >>> 2 * E.array([3, 0], [8, 1])
        PointArray of 2: [(6, 6), (3, 3)]
        """
        engine = self.engine
        array: PointArray = (
            point_array(engine, in_model(engine, points))
            if y is None
            else from_coordinates(engine, points, y)
        )
        return array

    @compiled("E.from_bytes(encoded)")
    def from_bytes(
        self,
        encoded: object,
        format: str = "sec1",
        *,
        check_subgroup: bool | None = None,
        threads: SupportsIndex | None = None,
    ) -> Any:
        """Decodes a point, or several points as a `PointArray`.

        Args:
            encoded: Bytes or hexadecimal text. For several points, give a list of those, or a NumPy
                array of `uint8` with a row for each.
            format: "sec1" for the SEC 1 standard and the hybrid form, or "upstream" for the
                encoding of the curve's authors.
            check_subgroup: Whether to refuse a point outside the subgroup. By default that is done
                if the format's authors do it.
            threads: The most threads that may share the work. By default there is one for each CPU.

        Raises:
            ValueError: The bytes do not encode a point of the curve, or of the subgroup if that is
                checked.

        >>> import oefec
        >>> E = oefec.curve("ed25519")
        >>> E.from_bytes("58" + "66" * 31, format="upstream") == E.generator()
        True
        """
        return Decoder(self.engine, format, check_subgroup, threads).read(encoded)
