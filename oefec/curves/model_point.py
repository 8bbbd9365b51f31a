"""Points of Montgomery and Edwards curves, and arrays of them."""

from __future__ import annotations

from math import inf
from typing import Any

from oefec._base.array import chunks
from oefec._base.counting import uncounted
from oefec._base.lazy_numpy import np
from oefec.arithmetic.element import FieldElement, element_latex
from oefec.backends.coefficient_rows import coefficient_type, layout
from oefec.batches import arrays
from oefec.curves.point import Point
from oefec.curves.point_array import PointArray
from oefec.curves.point_questions import orderings
from oefec.engine.forms import Form, Triple
from oefec.fields.field_array import FieldArray
from oefec.fields.items import MANY


class ModelPoint(Point):
    """It is held as its Weierstrass image, so its arithmetic is that of any `Point`. Its own
    coordinates are found when they are first asked for."""

    __slots__ = ("_found",)

    _found: Triple

    def _triple(self) -> Triple:
        found: Triple | None = getattr(self, "_found", None)
        if found is None:
            with uncounted():
                found = self._found = self.engine.form.preimage(self.affine)
        return found

    def _extended(self) -> tuple[Any, Any]:
        """With `inf` for a coordinate that is infinite."""
        x, y, is_infinite = self._triple()
        if not is_infinite:
            return x, y
        return (x or inf, y or inf) if self else (inf, inf)

    def __getitem__(self, index: Any) -> Any:
        x, y, is_infinite = self._triple()
        return (x, y, self.engine.field(0 if is_infinite else 1))[index]

    def _coordinate(self, index: int) -> FieldElement:
        value: FieldElement | float = self._extended()[index]
        if isinstance(value, float):
            raise ValueError(
                f"the point {self} is at infinity, and has no {'xy'[index]}; P[2] is 0 for such a "
                "point, and 1 for any other"
            )
        return value

    def xy(self) -> tuple[FieldElement, FieldElement]:
        """Its two coordinates in its curve's own model, unless it is at infinity."""
        x, y, is_infinite = self._triple()
        return (self.x(), self.y()) if is_infinite else (x, y)

    def x(self) -> FieldElement:
        """Its x in its curve's own model, if that is finite."""
        return self._coordinate(0)

    def y(self) -> FieldElement:
        """Its y in its curve's own model, if that is finite."""
        return self._coordinate(1)

    __lt__, __le__, __gt__, __ge__ = orderings(lambda P: (not P[2], *P[:2]) if P else ())

    def __repr__(self) -> str:
        return repr(self._extended()) if self or self[2] else super().__repr__()

    def _repr_latex_(self) -> str:
        if not (self or self[2]):
            return super()._repr_latex_()
        x, y = (r"\infty" if c is inf else element_latex(c) for c in self._extended())
        return rf"$\left({x},\ {y}\right)$"


def _triples(array: PointArray) -> Triple:
    form: Form = array.engine.form
    with uncounted():
        return form.leave(MANY, *arrays.coordinates_of(array), array.is_zero())


class ModelPointArray(PointArray):
    """Held as the Weierstrass images, like its points."""

    __slots__ = ()

    def xy(self) -> tuple[FieldArray, FieldArray]:
        """All the x and all the y in the curve's own model, unless a point is at infinity."""
        x, y, is_infinite = _triples(self)
        if is_infinite.any():
            raise ValueError(
                f"point {is_infinite.argmax()} is at infinity, and lacks a coordinate; to_numpy() "
                "has a triple for every point"
            )
        return x, y

    def to_numpy(self, dtype: Any = None) -> Any:
        """Along the second axis each point's triple, as `FieldArray` has each element."""
        field = self._engine().field
        result = np.zeros((len(self), 3, *layout(field)[0]), coefficient_type(field, dtype))
        for part in chunks(len(self)):
            x, y, is_infinite = _triples(self[part])
            result[part, 0], result[part, 1] = x.to_numpy(), y.to_numpy()
            result[part].reshape(len(x), 3, -1)[:, 2, 0] = ~is_infinite
        return result
