"""Elliptic curves over finite fields."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, SupportsIndex

from propcache.api import cached_property

from oefec._base.arguments import (
    AmbiguousError,
    integer,
    is_list_like,
    optional_name,
)
from oefec._base.counting import uncounted
from oefec._base.files import PathLike
from oefec._base.sage_names import SAGE_PAGE, only_in_sage
from oefec._core._native import compiled
from oefec._stored import Reduced, migrates, restores, stored
from oefec.arithmetic.element import FieldElement
from oefec.codecs.forms import STATED, about_weierstrass
from oefec.codecs.programs import to_gp, to_sage
from oefec.codecs.saving import save_curve
from oefec.curves.curve_points import CurvePoints
from oefec.curves.endomorphism import Endomorphism
from oefec.curves.point import Point
from oefec.curves.point_array import PointArray
from oefec.engine.dispatch import dispatcher_of
from oefec.engine.engine import Engine
from oefec.engine.stating import state_order, state_subgroup
from oefec.export.folder import Export, write_c
from oefec.fields.field import Field
from oefec.fields.text import field_latex
from oefec.formulas.models.rational_map import Formula, check_map
from oefec.formulas.models.weierstrass import Affine
from oefec.integers.text import read_integer
from oefec.machines.machine import Machine
from oefec.methods.registry import method_names
from oefec.plans.known import Known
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
class EllipticCurve(CurvePoints):
    """An elliptic curve over a finite field, given by a Weierstrass equation.

    `E(x, y)` makes a point of the curve, and `E(0)` is the point at infinity. Two curves are equal
    if they have the same field and equation, whatever their names and generators.

    The points are counted only when their number is needed. PARI counts them, unless the
    coefficients lie in a subfield of up to 2^64 elements or the curve is of a special kind.

    Args:
        field: A field made by `GF`. It may be left out if `j` or a coefficient is an element of it.
        coefficients: [a, b] for y^2 = x^3 + ax + b, or [a1, a2, a3, a4, a6] for y^2 + a1 xy + a3 y
            = x^3 + a2 x^2 + a4 x + a6.
        j: A j-invariant, which is given instead of the coefficients.
        order: The number of points, if you know it. It is verified, which is quicker than counting.
        subgroup_order: The order of the subgroup to work in. By default it is the order of
            `generator`, or else the largest prime factor of the number of points.
        generator: A point, or a pair of coordinates, that generates that subgroup.
        name: A name to show in files and tables.

    Raises:
        ValueError: The curve is singular, or an order or a generator that was given is wrong.

    >>> from oefec import GF, EllipticCurve
    >>> E = EllipticCurve(GF(11), [1, 1])
    >>> E, E.order()
    (y^2 = x^3 + x + 1 over GF(11), 14)
    >>> E(3, 8) + E(0, 1), 7 * E(3, 8)
    ((0, 10), O)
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
        """Returns the Weierstrass model of the curve, with the same group and generator.

        Only an Edwards or a Montgomery curve differs from its model W. `W(P)` or `P.weierstrass()`
        maps a point to W, and `E(Q)` maps it back. W is saved as a Weierstrass curve, whatever file
        it came from.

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
        """Returns the name from the catalogue, the file or the constructor, or None.

        >>> import oefec
        >>> oefec.curve("secp256r1").name()
        'p-256'
        """
        return self.engine.name

    def methods(self) -> list[str]:
        """Returns the names of the methods of scalar multiplication that apply to this curve.

        `Point.multiply` and `oefec.plan` accept each of them.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.methods()[:2]
        ['binary', 'wnaf']
        """
        return method_names(self.engine.facts)

    def endomorphisms(self) -> list[Endomorphism]:
        """Returns the cheap endomorphisms that can be read off the equation, if there are any.

        They are the automorphism of a curve with j = 0 or j = 1728, the twisted Frobenius map of a
        curve whose j lies in a subfield, and the two maps of FourQ. The curve's own Frobenius map
        is not listed.

        >>> import oefec
        >>> [e.characteristic_polynomial() for e in oefec.curve("secp256k1").endomorphisms()]
        [[1, 1, 1]]
        """
        return [Endomorphism(self.engine, raw) for raw in self.engine.endomorphisms()]

    def endomorphism(
        self, map: Formula, *, frobenius: SupportsIndex = 0, name: str | None = None
    ) -> Endomorphism:
        """Makes an `Endomorphism` from your own formula, after proving that it is one.

        Args:
            map: A function that takes x and y and returns the new pair. It uses plain arithmetic,
                with no special cases.
            frobenius: With a value i, both coordinates are raised to the power p^i before `map`
                gets them.
            name: The name that plans show. By default it is the function's name, or "e".

        Raises:
            ValueError: The map is not an endomorphism of this curve.

        >>> from oefec import GF, EllipticCurve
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

    def save(
        self,
        path: PathLike,
        name: str | None = None,
        *,
        overwrite: bool = False,
        explicit: bool = False,
    ) -> None:
        """Writes the curve to a file that `load_curve` reads. A failure leaves no partial file.

        Args:
            path: The file. The suffixes .pem and .der choose those formats, which hold only
                Weierstrass curves. Otherwise the file is JSON in the format of the std-curves
                database.
            name: The name to record. By default it is the curve's name, or else the file's.
            overwrite: Whether to replace any file. Otherwise only a file that holds one curve and
                nothing else is replaced.
            explicit: Whether PEM and DER list the parameters of a standard curve, instead of its
                object identifier.

        >>> from oefec import GF, EllipticCurve, load_curve
        >>> import tempfile
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     E.save(f"{folder}/toy.json")
        ...     load_curve(f"{folder}/toy.json") == E
        True
        """
        save_curve(self.engine, path, name, overwrite, explicit)

    def to_sage(self) -> str:
        """Returns the text of a SageMath program that defines the curve as `E`.

        If the subgroup is known, the program also defines its generator `G`, its order `n` and the
        cofactor `h`.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> print(E.to_sage())
        F = GF(11)
        a = F(1)
        E = EllipticCurve(F, [0, 0, 0, 1, 1])
        <BLANKLINE>
        """
        return to_sage(self.engine)

    def to_gp(self) -> str:
        """Returns the text of a PARI/GP program that defines what `to_sage` defines.

        The value of the program is the curve.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> "ellinit" in E.to_gp()
        True
        """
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
        """Writes C99 code for k * P on this curve, and returns an `Export` that describes it.

        The code is in curve.h and curve.c, and selftest.c and vectors.json check it. It uses no
        heap, and it is not constant-time.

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
        """Returns the point with these coordinates, as `E(coordinates)` does.

        Args:
            coordinates: A pair (x, y), or a triple (x, y, z) that stands for (x / z, y / z).
            check: This option is accepted for SageMath's sake, and changes nothing. The point is
                always checked.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).point([6, 5, 2])
        (3, 8)
        """
        return self(coordinates)

    def zero(self) -> Point:
        """Returns the neutral point of the group, as `E(0)` does.

        On a Weierstrass curve that is the point at infinity, which prints as O.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 1]).zero()
        O
        """
        return self(0)

    @compiled("E(x, y)")
    def __call__(self, x: object, y: object = None, z: object = None) -> Point:
        """Returns the point with these coordinates. `E(0)` is the neutral point.

        Args:
            x: The x coordinate. Alone, it may be a pair or a triple of coordinates, a point, or 0.
                A point of another model of the curve is mapped to this one.
            y: The y coordinate.
            z: A third coordinate, with which the point is (x / z, y / z).

        Raises:
            ValueError: The point does not lie on the curve.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E(3, 8), E((3, 8)), E(6, 5, 2), E(0)
        ((3, 8), (3, 8), (3, 8), O)
        """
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
