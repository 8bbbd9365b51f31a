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

    refuse.__doc__ = f"""Always raises `TypeError`, as the result needs Weierstrass coordinates.

        Ask the Weierstrass model instead.

        >>> from oefec import GF, MontgomeryCurve
        >>> formulas = MontgomeryCurve(GF(13), 7, 9).weierstrass().{name}(2)
        """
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
        """Tells whether x and y satisfy the curve's own Edwards or Montgomery equation.

        Args:
            x: An element of the field, or a value that the field converts, such as an integer.
            y: The other coordinate, in the same forms.

        >>> from oefec import GF, EdwardsCurve
        >>> E = EdwardsCurve(GF(13), 1, 2)
        >>> E.is_on_curve(4, 4), E.is_on_curve(4, 5)
        (True, False)
        """
        field = self.engine.field
        with uncounted():
            return bool(self.engine.form.holds(ONE, field(x), field(y), False))

    def is_x_coord(self, x: object) -> bool:
        """Tells whether some point of the curve has this x and a finite y.

        Args:
            x: An element of the field, or a value that the field converts, such as an integer.

        >>> from oefec import GF, EdwardsCurve
        >>> E = EdwardsCurve(GF(13), 1, 2)
        >>> [x for x in range(13) if E.is_x_coord(x)]
        [0, 1, 4, 9, 12]
        """
        return bool(roots_of(*self.engine.form.square_of_y(self.engine.field(x))))

    def _affine_points(self, abscissas: Iterable[FieldElement]) -> Iterator[Point]:
        form = self.engine.form
        return (self._point(x, y) for x in abscissas for y in roots_of(*form.square_of_y(x)))

    def _point(self, x: FieldElement, y: FieldElement, is_infinite: bool = False) -> Point:
        with uncounted():
            return self.engine.point(self.engine.form.image(x, y, is_infinite))  # type: ignore[no-any-return]

    def points_at_infinity(self) -> list[Point]:
        """Returns the points that have an infinite coordinate, in sorted order.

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
        """Returns a quadratic twist in the same model.

        The twist multiplies a and d of an Edwards curve by D, and B of a Montgomery curve.

        Args:
            D: The element to twist by. By default it is a non-square of the smallest subfield that
                has one.

        >>> from oefec import GF, EdwardsCurve
        >>> E = EdwardsCurve(GF(13), 1, 2)
        >>> E.quadratic_twist(2), E.order() + E.quadratic_twist().order()
        (2*x^2 + y^2 = 1 + 4*x^2*y^2 over GF(13), 28)
        """
        with uncounted():
            by = twisting_element(self.engine.field) if D is None else self._unit(D)
            twist: _Model = _bare(self.engine.form.twisted(by))
        twist.engine.orders.inherit(super().quadratic_twist(D).engine.orders)
        twist.engine.take_stated_orders()
        return twist

    def twists(self) -> list[Any]:
        """Returns the curve, and a Weierstrass curve of each other class with its j-invariant.

        >>> from oefec import GF, EdwardsCurve
        >>> E = EdwardsCurve(GF(13), 1, 2)
        >>> [T.order() for T in E.twists()]
        [8, 20]
        """
        return [self, *self.weierstrass().twists()[1:]]

    def endomorphism(
        self, map: Formula, *, frobenius: SupportsIndex = 0, name: str | None = None
    ) -> Endomorphism:
        """Makes an `Endomorphism` from a formula in the curve's own coordinates, after proving it.

        Args:
            map: A function that takes x and y and returns the new pair. It uses plain arithmetic,
                with no special cases.
            frobenius: With a value i, both coordinates are raised to the power p^i before `map`
                gets them.
            name: The name that plans show. By default it is the function's name, or "e".

        Raises:
            ValueError: The map is not an endomorphism of this curve.

        >>> from oefec import GF, MontgomeryCurve
        >>> M = MontgomeryCurve(GF(101), 0)
        >>> M.endomorphism(lambda x, y: (-x, 10 * y)).characteristic_polynomial()
        [1, 0, 1]
        """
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
        """Returns 1 or 2, for a curve with 1 or 3 points of order 2.

        >>> from oefec import GF, EdwardsCurve
        >>> E = EdwardsCurve(GF(13), 1, 2)
        >>> E.two_torsion_rank()
        1
        """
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
