"""The programs that apply an endomorphism in a class's own coordinates, with no inversion.

They leave the class's model, take the map's stages and enter the model again, all on fractions.
As in roles.py, a result that passes its guards is right, because an endomorphism is a morphism.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from oefec.formulas.coordinates.roles import Constants, Derivation, carried_square
from oefec.formulas.coordinates.tracing import Formulas
from oefec.formulas.models.isogeny_chain import Stages
from oefec.formulas.models.rational_map import RationalMap
from oefec.formulas.programs.factored import Factored
from oefec.formulas.programs.program import FieldProgram
from oefec.formulas.programs.tracer import Value


class MapPrograms(NamedTuple):
    programs: dict[str, FieldProgram]  # for a "general" point, and perhaps for an "addend"
    constants: dict[str, Any]


class _MapDerivation(Derivation):
    """The program of an endomorphism, whose operand has been through the Frobenius map."""

    def __init__(
        self, formulas: Formulas, carried: int | None, named: dict[str, Any], power: int
    ) -> None:
        super().__init__(formulas, carried)
        self._named = named
        self._conjugates = Constants(lambda name: self._element(named[str(name)].frobenius(power)))

    def _value(self, element: Any) -> Value:
        if element in (0, 1):
            return self.tracer.value(Fraction(int(element)))
        self._named[name := f"constant {element.to_integer()}"] = element
        return self.tracer.value(name)

    def _element(self, element: Any) -> Factored:
        return self.factored([self._value(element)])[0]  # type: ignore[no-any-return]

    def _fraction(self, value: Factored) -> tuple[Factored, Factored]:
        below = Factored(self.tracer, {f: -e for f, e in value.exponents.items() if e < 0})
        return value * below, below

    def _image(self, xy: Any, stages: Stages) -> Any:
        """From an affine point of the conjugate model to one of the model."""
        x, y = self.model.leave(self._conjugates, xy)
        for stage in stages:
            if isinstance(stage, RationalMap):
                (x0, x1), [y1] = (map(self._element, f) for f in (stage.abscissa, stage.factor))
                r0, r1, *_ = *map(self._element, stage.rest), 0, 0
                x, y = x * x1 + x0, y * y1 + x * r1 + r0
            else:
                N, D = self._fraction(x)
                Y, V = self._fraction(y * D**2)
                given = [Value(self.tracer, value.expanded()) for value in (N, D, Y)]
                N, D, Y = self.factored(stage.image(given, self._value))
                x, y = N / D, Y / (D**2 * V)
        return self.model.enter(self.constants, (x, y))

    def of_general(self, stages: Stages) -> FieldProgram:
        xy, from_affine = (
            self._image(self.affine(self.general()), stages),
            self.formulas.programs["from_affine"],
        )
        lowest: dict[Any, int] = {}
        for value in from_affine(self.factored_constant, xy, [Factored(self.tracer, {})]):
            lowest |= {f: min(value.exponents[f], lowest.get(f, 0)) for f in self.divisors([value])}
        P = from_affine(self.factored_constant, xy, [Factored(self.tracer, lowest) ** -1])
        return self.point([Value(self.tracer, value.expanded()) for value in P])

    def of_addend(self, stages: Stages) -> FieldProgram | None:
        """None if it would divide."""
        xy = self._image(self.factored(self.addend()), stages)
        return None if self.divisors(xy) else self.tracer.program(v.expanded() for v in xy)


def map_programs(
    formulas: Formulas, parameters: Mapping[str, Any], power: int, stages: Stages, carries: bool
) -> MapPrograms:
    """Of the endomorphism that takes these stages after the p^power-th power map."""
    carried, constants = carried_square(formulas) if carries else None, dict(parameters)
    programs = {"general": _MapDerivation(formulas, carried, constants, power).of_general(stages)}
    if of_addend := _MapDerivation(formulas, carried, constants, power).of_addend(stages):
        programs["addend"] = of_addend
    return MapPrograms(programs, constants)
