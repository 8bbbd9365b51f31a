"""The inner side of a Montgomery or an Edwards curve."""

from math import inf
from typing import Any

from oefec._base.counting import as_check, uncounted
from oefec.engine.engine import Engine
from oefec.engine.forms import Form, TwistedEdwards
from oefec.fields.items import ONE


class ModelEngine(Engine):
    """Its points are held on the Weierstrass equation, where all the work is done. Only the
    coordinates that users give and get are those of the form."""

    form: Form

    def write_equation(self, latex: bool) -> str:
        return self.form.write(latex)

    def checked_point(self, x: object, y: object) -> Any:
        infinite = [isinstance(c, float) and c == inf for c in (x, y)]
        if any(infinite) and isinstance(self.form, TwistedEdwards):
            u, v = self.field(0 if infinite[0] else x), self.field(0 if infinite[1] else y)
            if u or v:
                return self._checked(u, v, True, f"({x}, {y})")
            raise ValueError(f"the point ({x}, {y}) is not on the curve {self}")
        return self._checked(self.field(x), self.field(y), False)

    def _projective_point(self, x: Any, y: Any, z: Any) -> Any:
        if z:
            return super()._projective_point(x, y, z)
        return self._checked(x, y, True, str((x, y, z)))

    def _checked(self, x: Any, y: Any, is_infinite: bool, shown: str = "") -> Any:
        with as_check():
            if not self.form.holds(ONE, x, y, is_infinite):
                advice = "lift_x(x) finds a y"
                if is_infinite:
                    advice = f"a triple at infinity is {self.form.infinite_triples}"
                raise ValueError(
                    f"the point {shown or (x, y)} is not on the curve {self}; {advice}"
                )
        with uncounted():
            return self.point(self.form.image(x, y, is_infinite))
