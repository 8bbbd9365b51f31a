"""Elliptic curves over finite fields."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, SupportsIndex

from propcache.api import cached_property

from oefec._base.arguments import (
    AmbiguousError,
    Rng,
    integer,
    is_list_like,
    optional_name,
    random_source,
    scalar,
)
from oefec._base.counting import uncounted
from oefec._base.files import PathLike
from oefec._base.sage_names import SAGE_PAGE, only_in_sage
from oefec._core._native import compiled
from oefec._stored import Reduced, migrates, restores, stored
from oefec.arithmetic.element import FieldElement
from oefec.batches.arrays import from_coordinates, in_model, point_array
from oefec.batches.lifting import lift_all, one_abscissa, ordinate_bound
from oefec.codecs.forms import STATED, about_weierstrass
from oefec.codecs.programs import to_gp, to_sage
from oefec.codecs.saving import save_curve
from oefec.curves.curve_maps import CurveMaps
from oefec.curves.encodings import Decoder
from oefec.curves.endomorphism import Endomorphism
from oefec.curves.point import Point
from oefec.curves.point_array import PointArray
from oefec.engine import sampling
from oefec.engine.dispatch import dispatcher_of
from oefec.engine.engine import Engine
from oefec.engine.scalars import lifted
from oefec.engine.stating import state_order, state_subgroup
from oefec.export.folder import Export, write_c
from oefec.fields.field import Field
from oefec.fields.field_array import holds_rows
from oefec.fields.text import field_latex
from oefec.formulas.models.rational_map import Formula, check_map
from oefec.formulas.models.weierstrass import Affine
from oefec.integers.text import read_integer
from oefec.machines.machine import Machine
from oefec.methods.registry import method_names
from oefec.plans.known import Known
from oefec.plans.ladder import multiply_abscissa
from oefec.theory.isomorphisms import with_j_invariant


@only_in_sage(
    "Hom Jacobian addition_table affine_patch ambient_space an_element analytic_rank anlist ap "
    "arithmetic_genus conductor coordinate_ring cremona_label defining_ideal defining_polynomial "
    "defining_polynomials degree descend_to dimension division_polynomial_0 divisor divisor_group "
    "endomorphism_discriminant_from_class_number endomorphism_order "
    "endomorphism_ring_is_commutative formal formal_group frobenius_order genus geometric_genus "
    "hasse_invariant height_above_floor hom hyperelliptic_polynomials integral_points "
    "is_quartic_twist is_sextic_twist is_singular is_smooth isogenies_degree isogeny_class "
    "isogeny_ell_graph kernel_polynomial_from_divisor lseries minimal_model "
    "multiplication_by_p_isogeny ngens parent period_lattice point_homset point_set rank reduction "
    "riemann_roch_basis some_elements tangent_line torsion_order torsion_points weierstrass_p "
    "weil_restriction zeta_function zeta_series",
    **dict.fromkeys(("cardinality_bsgs", "cardinality_exhaustive", "cardinality_pari"), "order()"),
    frobenius="frobenius_polynomial()",
    has_order="order()",
    identity_morphism="isomorphism(1)",
    is_quadratic_twist="is_isomorphic(other.quadratic_twist())",
    kernel_polynomial_from_point="isogeny(P).kernel_polynomial()",
    pari_curve="to_gp()",
    rational_points_iterator="iter(E)",
    rst_transform="change_weierstrass_model(1, r, s, t)",
    scale_curve="change_weierstrass_model(1 / u)",
    torsion_subgroup="abelian_group().torsion_subgroup(n)",
)
class EllipticCurve(CurveMaps):
    """y^2 = x^3 + ax + b from [a, b], or y^2 + a1 xy + a3 y = x^3 + a2 x^2 + a4 x + a6 from
    [a1, a2, a3, a4, a6], or a curve with the invariant `j`. The field may be left out if `j` or a
    coefficient is an element of it.

    The order is found when it is needed: by PARI, unless the coefficients lie in a subfield of up
    to 2^64 elements or the curve is special. An `order`, a `subgroup_order` or a `generator` (a
    point or a pair) that is given is verified, and the last two choose the curve's subgroup.
    Equality ignores them and the `name`.

    >>> from oefec import GF
    >>> E = EllipticCurve(GF(2**14 - 3, 13), [-3, -172])
    >>> E.subfield_trace(), E.cofactor()
    (176, 16206)
    """

    def __init__(
        self,
        field: Field | Iterable[object] | None = None,
        coefficients: Iterable[object] | None = None,
        *,
        j: object = None,
        order: SupportsIndex | str | None = None,
        subgroup_order: SupportsIndex | str | None = None,
        generator: object = None,
        name: str | None = None,
    ) -> None:
        base, given = _equation(field, coefficients, j)
        with uncounted():
            self.engine = _new_engine(self, base, given)
            self._state(order, subgroup_order, generator, name)

    def _state(self, order: Any, subgroup_order: Any, generator: object, name: str | None) -> None:
        engine = self.engine
        optional_name(name)
        engine.name = name
        n = None if subgroup_order is None else read_integer(subgroup_order, "subgroup_order")
        G = None if generator is None else self(generator).affine
        if generator is not None and G is None:
            raise ValueError(
                "the generator must not be the point at infinity, or the neutral point"
            )
        if order is not None:
            state_order(engine.orders, read_integer(order, "order"), "order is wrong")
        state_subgroup(engine.orders, n, G)
        engine.take_stated_orders()

    def weierstrass(self) -> EllipticCurve:
        """The Weierstrass model W of an Edwards or a Montgomery curve, with the same group and
        generator; any other curve is its own. `W(P)` or `P.weierstrass()` is the image of a point,
        and `E(Q)` leads back. It is saved as a Weierstrass curve, whatever file it came from.

        >>> import oefec
        >>> oefec.curve("fourq-edwards").weierstrass() == oefec.curve("fourq")
        True
        """
        return self._weierstrass if self.engine.form or STATED in self.engine.about else self

    @cached_property
    def _weierstrass(self) -> EllipticCurve:
        curve = object.__new__(EllipticCurve)
        curve.engine = engine = Engine(self.engine.dispatcher, curve, Point, PointArray)
        engine.share_group(self.engine)
        engine.name, engine.about = self.engine.name, about_weierstrass(self.engine.about)
        return curve

    def name(self) -> str | None:
        """As in the catalogue or the file, or as given."""
        return self.engine.name

    def methods(self) -> list[str]:
        """The names that `Point.multiply` and `oefec.plan` accept on this curve."""
        return method_names(self.engine.facts)

    def endomorphisms(self) -> list[Endomorphism]:
        """Those beyond phi that the equation shows: the automorphism of a curve with j = 0 or
        j = 1728, the twisted Frobenius map of one whose j lies in a subfield, and FourQ's two."""
        return [Endomorphism(self.engine, raw) for raw in self.engine.endomorphisms()]

    def endomorphism(
        self, map: Formula, *, frobenius: SupportsIndex = 0, name: str | None = None
    ) -> Endomorphism:
        """The endomorphism that takes (x, y) to `map(x, y)`, once that is proved to be one. The map
        is plain arithmetic with no special cases, and is handed the p^frobenius-th powers of the
        coordinates.

        >>> from oefec import GF
        >>> E = EllipticCurve(GF(101), [-1, 0])
        >>> E.endomorphism(lambda x, y: (-x, 10 * y)).characteristic_polynomial()
        [1, 0, 1]
        """
        engine, own_name = self.engine, getattr(map, "__name__", "")
        if not callable(map):
            raise TypeError(f"the map is a function of x and y, not {type(map).__name__}")
        power = integer(frobenius, "frobenius", least=0, most=engine.field.degree() - 1)
        name = optional_name(name) or (own_name if own_name.isidentifier() else "e")
        with uncounted():
            checked = check_map(engine.field, engine.equation, map, power)
            raw = engine.dispatcher.finder().identified(checked, self.order(), name)
        return Endomorphism(engine, raw)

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
        """The point with this x whose y has the smaller `to_integer()`.

        Args:
            x: An element, or many: a `FieldArray`, or NumPy's (n, m) coefficients. Many give a
                `PointArray` with infinity where there is no point, and NumPy's mask of the others.
            all: For one x, whether to give the list of its points, which may be empty.
            extend: For one x, whether a y that the field lacks is taken from its quadratic
                extension. The point then lies on the curve over that.
            sign: "upstream" takes the y that SP1 receives, on its two curves. An x that SP1 skips
                then has no point.
            threads: The most that may share an array. By default there is one for each CPU.

        >>> from oefec import GF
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
        """A point other than infinity, unless there is none; in the subgroup if `subgroup`."""
        draw = sampling.random_member if subgroup else sampling.random_point
        return draw(self.engine, random_source(rng))  # type: ignore[no-any-return]

    random_element = random_point

    def base_point(self, rng: Rng = None, method: str = "auto") -> Point:
        """A random point of order `subgroup_order()`, by Lee's Algorithm 2. Its square roots are
        by "descent", the default, or else his, with the method of `pow` that is named. One seed
        gives the same point by each."""
        return sampling.base_point(self.engine, rng, method)  # type: ignore[no-any-return]

    def multiply_x(self, k: SupportsIndex, x: object) -> FieldElement | None:
        """The x of k P from the x of P, by Montgomery's ladder; None if k P is infinity. An x that
        no point has belongs to the quadratic twist, and is multiplied there."""
        return multiply_abscissa(
            self.engine.facts,
            scalar(lifted(k)),
            self.engine.field(x),
            self.engine.backends.now().climb,
        )

    def array(self, points: Iterable[object], y: Iterable[object] | None = None) -> PointArray:
        """An array from points or pairs, from NumPy coordinates of shape (n, 2, m) or as
        `to_numpy()` gives them, from an array in another model, or from all the x and all the y.
        Each is checked."""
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
        """The point that has this encoding, or the `PointArray` of several.

        Args:
            encoded: Bytes or hexadecimal text. Several are a list of those, or the rows of a NumPy
                array of `uint8`.
            format: "sec1" for SEC 1 and the hybrid form, or "upstream" for that of the curve's
                authors.
            check_subgroup: Whether to refuse a point outside the subgroup. By default that is done
                if the format's authors do it.
            threads: The most that may share several. By default there is one for each CPU.

        >>> import oefec
        >>> E = oefec.curve("ed25519")
        >>> E.from_bytes("58" + "66" * 31, format="upstream") == E.generator()
        True
        """
        return Decoder(self.engine, format, check_subgroup, threads).read(encoded)

    def save(
        self,
        path: PathLike,
        name: str | None = None,
        *,
        overwrite: bool = False,
        explicit: bool = False,
    ) -> None:
        """Writes PEM or DER for those suffixes, and else a std-curves file, whole or not at all.
        Without `overwrite` it replaces only a file of one curve. PEM and DER give a standard's
        curve by its object identifier, unless `explicit`."""
        save_curve(self.engine, path, name, overwrite, explicit)

    def to_sage(self) -> str:
        """A SageMath program that defines `E`; and `G`, `n` and `h` if the prime is known."""
        return to_sage(self.engine)

    def to_gp(self) -> str:
        """The same for PARI/GP. Its value is the curve."""
        return to_gp(self.engine)

    def to_c(
        self,
        folder: PathLike,
        method: str = "auto",
        machine: Machine | str = "cortex-m4",
        *,
        ram: SupportsIndex | None = None,
        overwrite: bool = False,
        **options: Any,
    ) -> Export:
        """Writes this curve's k * P into `folder` as C99 with no heap: curve.h, curve.c, and the
        selftest.c and vectors.json that check them. The code is not constant-time.

        Args:
            folder: Where the four files go. It is made if it does not exist.
            method: "cyclic-window", "wnaf", or "auto" for the quickest by the prediction.
            machine: A `Machine` or the name of a preset. It decides the size of the limbs.
            ram: A limit in bytes, to which the table is fitted. For 8-bit words it includes the
                constants, which an AVR keeps in RAM.
            overwrite: Whether to replace files that are not from an earlier export.
            **options: Those of `Point.multiply`, such as `w`, `table_size` and `coordinates`.

        >>> import oefec, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     export = oefec.curve("kobayashi-13").to_c(folder, "cyclic-window", "avr", ram=1500)
        ...     sorted(path.name for path in export.folder.iterdir()), export.memory.ram <= 1500
        (['curve.c', 'curve.h', 'selftest.c', 'vectors.json'], True)
        """
        return write_c(self.weierstrass().engine, folder, method, machine, ram, overwrite, options)

    def point(self, coordinates: object, check: bool = True) -> Point:
        """The same as `E(coordinates)`.

        Args:
            coordinates: A pair or a triple.
            check: Sage's option. The point is checked whatever it says.

        >>> from oefec import GF
        >>> EllipticCurve(GF(11), [1, 1]).point([6, 5, 2])
        (3, 8)
        """
        return self(coordinates)

    def zero(self) -> Point:
        """The point at infinity, as `E(0)` is.

        >>> from oefec import GF
        >>> EllipticCurve(GF(11), [1, 1]).zero()
        O
        """
        return self(0)

    @compiled("E(x, y)")
    def __call__(self, x: object, y: object = None, z: object = None) -> Point:
        """`E(x, y)` or `E((x, y))` is a point, and `E(0)` the point at infinity. `E(x, y, z)` is
        (x / z, y / z)."""
        engine = self.engine
        if z is not None:
            x, y = (x, y, z), None
        return engine.as_point(x) if y is None else engine.checked_point(x, y)  # type: ignore[no-any-return]

    def __contains__(self, point: object) -> bool:
        if isinstance(point, Point):
            is_over_field = (c in self.engine.field for c in point.affine or ())
            return self.engine.has_equation_of(point.engine) and all(is_over_field)
        try:
            self.engine.as_point(point)
        except AmbiguousError:
            raise
        except (TypeError, ValueError):
            return False
        return True

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, EllipticCurve):
            return NotImplemented
        return self.engine.is_curve_of(other.engine)

    def __hash__(self) -> int:
        return hash((self.engine.field, self.a_invariants()))

    def __repr__(self) -> str:
        return repr(self.engine)

    def _repr_latex_(self) -> str:
        equation = self.engine.write_equation(latex=True)
        return rf"${equation} \text{{ over }} {field_latex(self.engine.field)}$"

    def __reduce__(self) -> Reduced:
        return stored("curve", self.engine.field, self.a_invariants(), *self.engine.statement())


def _equation(field: Any, coefficients: Any, j: object) -> tuple[Field, list[Any]]:
    """From any of the constructor's forms."""
    if coefficients is None and not isinstance(field, Field) and is_list_like(field):
        field, coefficients = None, field
    if isinstance(field, Field | None) and (j is None) == (coefficients is None):
        raise TypeError("a curve is given either by its coefficients or by j=")
    if isinstance(field, Field | None) and j is None and not is_list_like(coefficients):
        raise TypeError("the coefficients are a list: [a, b] or [a1, a2, a3, a4, a6]")
    given = [*islice(coefficients, 6)] if is_list_like(coefficients) else [j]
    if field is None:
        fields = (c.parent() for c in given if isinstance(c, FieldElement))
        field = max(fields, key=lambda F: F.degree(), default=None)
    if not isinstance(field, Field):
        raise TypeError(
            f"a curve needs a field made by GF, not {type(field).__name__}; oefec has no curves "
            f"over the rationals or over rings: see {SAGE_PAGE}"
        )
    if j is not None:
        with uncounted():
            return field, with_j_invariant(field(j))
    if len(given) not in (2, 5):
        raise ValueError("a curve has 2 coefficients, [a, b], or 5, [a1, a2, a3, a4, a6]")
    return field, given


def _new_engine(curve: EllipticCurve, field: Field, coefficients: Sequence[object]) -> Engine:
    invariants = tuple(map(field, [*[0] * (5 - len(coefficients)), *coefficients]))
    return Engine(dispatcher_of(field, invariants), curve, Point, PointArray)


@restores("curve")
def trusted_curve(
    field: Field,
    invariants: Sequence[object],
    order: int | None,
    subgroup_order: int | None,
    generator: Affine,
    name: str | None = None,
    about: dict[str, Any] | None = None,
    parts: Sequence[int] = (),
) -> EllipticCurve:
    """A curve whose orders and generator were verified before."""
    curve = object.__new__(EllipticCurve)
    curve.engine = _new_engine(curve, field, invariants)
    curve.engine.take_statement(order, subgroup_order, generator, name, about, parts)
    return curve


@migrates("curve", to=4)
def _take_the_stated_group(*state: Any) -> tuple[Any, ...]:
    """Format 3 kept a file's order and generator last, beside those of the largest prime."""
    stated = state[6:]
    return (*state[:3], *stated, state[5]) if any(stated) else state[:6]


@restores("point")
def _restore_point(curve: EllipticCurve, xy: Affine, *known: bool | None) -> Point:
    """What was known of it spares `k * P` a check, or opens a shorter way. Format 4 had none."""
    return curve.engine.point(curve.engine.coordinates(xy), Known(*known))  # type: ignore[no-any-return]
