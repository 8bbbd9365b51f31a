"""What Montgomery and Edwards curves share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NoReturn, SupportsIndex, TypeVar

from oefec._base.arguments import integer, is_list_like
from oefec._base.counting import uncounted
from oefec._base.listing import bounded
from oefec._stored import Reduced, restores, stored
from oefec.arithmetic.element import FieldElement
from oefec.arithmetic.special_elements import twisting_element
from oefec.curves.curve import EllipticCurve
from oefec.curves.endomorphism import Endomorphism
from oefec.curves.model_point import ModelPoint, ModelPointArray
from oefec.curves.point import Point
from oefec.engine.dispatch import dispatcher_of
from oefec.engine.forms import FORMS, Form
from oefec.engine.model_engine import ModelEngine
from oefec.fields.field import Field
from oefec.fields.items import GENERAL, ONE
from oefec.fields.polynomial import Polynomial
from oefec.formulas.models.rational_map import Formula
from oefec.theory.isogenies import Link

_Model = TypeVar("_Model", bound="ModelCurve")
_CLASSES: dict[str, type[ModelCurve]] = {}  # by the name of the form


def _in_weierstrass_coordinates(name: str) -> Any:
    def refuse(self: ModelCurve, *_: object, **__: object) -> NoReturn:
        raise TypeError(f"that is in Weierstrass coordinates; ask E.weierstrass().{name}(...)")

    refuse.__doc__ = f"Refused, since it is in the coordinates of `weierstrass().{name}`."
    return refuse


class ModelCurve(EllipticCurve):
    """The base of `EdwardsCurve` and `MontgomeryCurve`."""

    engine: ModelEngine

    def __init_subclass__(cls, forms: Sequence[type[Form]] = ()) -> None:
        _CLASSES.update({form.name: cls for form in forms})

    def _start(self, form: Form) -> None:
        self.engine = _new_engine(self, form)

    def _in_form(self, form: Form) -> Any:
        """With the same Weierstrass equation, and so with the same group."""
        curve = _bare(form)
        curve.engine.share_group(self.engine)
        return curve

    def _over(self: _Model, embed: Callable[[Any], Any], field: Field) -> _Model:
        return _bare(self.engine.form.mapped(embed))  # type: ignore[no-any-return]

    def _with(self, coefficients: Iterable[object], field: Field | None = None) -> Any:
        return EllipticCurve(self.engine.field if field is None else field, coefficients)

    def is_on_curve(self, x: object, y: object) -> bool:
        """Whether x and y satisfy the curve's own equation."""
        field = self.engine.field
        with uncounted():
            return bool(self.engine.form.holds(ONE, field(x), field(y), False))

    def is_x_coord(self, x: object) -> bool:
        """Whether a point of the curve has this x and a finite y."""
        return bool(roots_of(*self.engine.form.square_of_y(self.engine.field(x))))

    def _affine_points(self, abscissas: Iterable[FieldElement]) -> Iterator[Point]:
        form = self.engine.form
        return (self._point(x, y) for x in abscissas for y in roots_of(*form.square_of_y(x)))

    def _point(self, x: FieldElement, y: FieldElement, is_infinite: bool = False) -> Point:
        with uncounted():
            return self.engine.point(self.engine.form.image(x, y, is_infinite))  # type: ignore[no-any-return]

    def points_at_infinity(self) -> list[Point]:
        """The points that lack a coordinate, in order.

        >>> from oefec import GF, EdwardsCurve, MontgomeryCurve
        >>> EdwardsCurve(GF(13), 1, 4).points_at_infinity()
        [(inf, 6), (inf, 7), (6, inf), (7, inf)]
        >>> MontgomeryCurve(GF(13), 3, 1).points_at_infinity()
        [O]
        """
        return [self.zero()]

    def __iter__(self) -> Iterator[Point]:
        others = chain(super().__iter__(), self.points_at_infinity())
        return chain([self.zero()], filter(None, others))

    def quadratic_twist(self: _Model, D: object = None) -> _Model:
        """The twist in the same model: by `D`, or else by a non-square of the least subfield that
        has one. It multiplies a and d of an Edwards curve, and B of a Montgomery curve."""
        with uncounted():
            by = twisting_element(self.engine.field) if D is None else self._unit(D)
            twist: _Model = _bare(self.engine.form.twisted(by))
        twist.engine.orders.inherit(super().quadratic_twist(D).engine.orders)
        twist.engine.take_stated_orders()
        return twist

    def twists(self) -> list[Any]:
        """The curve itself, and then a Weierstrass curve of each other class with its j."""
        return [self, *self.weierstrass().twists()[1:]]

    def endomorphism(
        self, map: Formula, *, frobenius: SupportsIndex = 0, name: str | None = None
    ) -> Endomorphism:
        """As on any curve, with the map in the curve's own coordinates."""
        if not callable(map):
            return super().endomorphism(map)
        form = self.engine.form
        power = integer(frobenius, "frobenius", least=0, most=self.engine.field.degree() - 1)

        def on_weierstrass(X: Any, Y: Any) -> tuple[Any, Any]:
            conjugate = form.mapped(lambda a: a.frobenius(power))
            image = map(*conjugate.leave(GENERAL, X, Y, False)[:2])
            if not isinstance(image, Sequence) or len(image) != 2:
                raise TypeError("a rational map returns a pair: the new x and the new y")
            x, y = (c + 0 * X for c in image)
            try:
                return form.enter(GENERAL, x, y, False)[:2]
            except ZeroDivisionError:
                raise ValueError("the map is no endomorphism: a coordinate is constant") from None

        on_weierstrass.__name__ = getattr(map, "__name__", "")
        return super().endomorphism(on_weierstrass, frobenius=power, name=name)

    def _quotient(self, kernel: object) -> list[Link]:
        if is_list_like(kernel) and not isinstance(kernel, Polynomial | Point):
            kernel = [*bounded(kernel, "points")]
        if not all(isinstance(P, Point) for P in (kernel if type(kernel) is list else [kernel])):
            raise TypeError(
                "a kernel is a point or a list of points; a polynomial goes to "
                "E.weierstrass().isogeny, and is in that curve's x"
            )
        return super()._quotient(kernel)

    def two_torsion_rank(self) -> int:
        """1 or 2, for a curve with 2 or 4 points that 2 kills."""
        return self.weierstrass().two_torsion_rank()

    division_polynomial = torsion_polynomial = _in_weierstrass_coordinates("division_polynomial")
    multiplication_by_m = _in_weierstrass_coordinates("multiplication_by_m")

    def __reduce__(self) -> Reduced:
        form = self.engine.form
        return stored("model-curve", form.name, form.parameters, *self.engine.statement())


def roots_of(top: FieldElement, bottom: FieldElement) -> list[FieldElement]:
    """The finite square roots of a quotient, in the order of `to_integer()`."""
    root = top.parent().backends.now().root(top / bottom) if bottom else None
    return [] if root is None else sorted({root, -root})


def _new_engine(curve: ModelCurve, form: Form) -> ModelEngine:
    field: Any = form.field
    dispatcher = dispatcher_of(field, form.invariants)
    return ModelEngine(dispatcher, curve, ModelPoint, ModelPointArray, form)


def _bare(form: Form) -> Any:
    """A curve of the class that has this form, with nothing stated."""
    curve = object.__new__(_CLASSES[form.name])
    curve.engine = _new_engine(curve, form)
    return curve


@restores("model-curve")
def trusted_model(name: str, parameters: Sequence[FieldElement], *statement: Any) -> ModelCurve:
    """A curve whose orders and generator were verified before. The generator is given as its
    Weierstrass image."""
    with uncounted():
        curve: ModelCurve = _bare(FORMS[name](*parameters))
    curve.engine.take_statement(*statement)
    return curve
