"""The groups that compute in Python and count. _core/group/law.c mirrors them.

A point is None, a plain pair on the law's Weierstrass equation, or one of the two tuples below.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from oefec._base.counting import record, uncounted
from oefec.arithmetic.batch_inversion import invert_all
from oefec.formulas import affine
from oefec.formulas.coordinates.affine import Affine as AffineCoordinates
from oefec.formulas.models.endomorphism import RawEndomorphism
from oefec.formulas.models.weierstrass import Affine
from oefec.formulas.programs.running import BoundProgram
from oefec.plans.carried_maps import carried_map
from oefec.plans.curve_formulas import formulas_on
from oefec.plans.facts import CurveFacts
from oefec.plans.group import Group
from oefec.plans.law import Law


class General(tuple[Any, ...]):
    """A finite point in the coordinates of the law's class."""


class OnModel(tuple[Any, ...]):
    """An affine point of the class's own model, such as x and lambda."""


_FORMS = {"general": General, "addend": OnModel}


class AffineGroup(Group):
    """The complete law. `enter` and `leave` convert from and to the curve's own equation."""

    def __init__(self, facts: CurveFacts, law: Law) -> None:
        super().__init__(facts)
        self._law, self._model, self._equation = law, law.model(facts), law.equation(facts)

    def enter(self, P: Affine) -> Any:
        return self.starting_form(self._model.enter(P) if self._model else P)

    def starting_form(self, xy: Affine) -> Any:
        """Of a point on the law's Weierstrass equation."""
        return xy

    def leave(self, P: Any) -> Affine:
        xy = self.affine(P)
        return self._model.leave(xy) if self._model else xy

    def leave_all(self, points: Sequence[Any]) -> list[Affine]:
        """With one inversion."""
        return [*map(self.leave, points)]

    def affine(self, P: Any) -> Affine:
        """On the law's Weierstrass equation."""
        return P  # type: ignore[no-any-return]

    def _add(self, P: Any, Q: Any) -> Any:
        return self._add_affine([(P, Q)])[0]

    def _negate(self, P: Any) -> Any:
        return affine.negate(self._equation, P)

    def _double(self, P: Any, times: int) -> Any:
        while times and P:
            P, times = self._add(P, P), times - 1
        return P

    def _frobenius(self, P: Any, power: int) -> Any:
        record("curve", "frobenius")
        power *= self.facts.subfield_degree
        return type(P)(coordinate.frobenius(power, self._law.frobenius) for coordinate in P)

    def _apply(self, endomorphism: RawEndomorphism, P: Any) -> Any:
        record("curve", "apply")
        formula = endomorphism.map_on(self._model).over(self.facts.field)
        return self.starting_form(formula.image(self.affine(P), self._law.frobenius))

    def _normalise(self, points: Sequence[Any]) -> Sequence[Any]:
        return points

    def _add_affine(self, pairs: Sequence[tuple[Any, Any]]) -> Sequence[Any]:
        for P, Q in pairs:
            record("curve", "double" if P == Q else "add")
        return affine.add_all(self._equation, pairs)


class FormulaGroup(AffineGroup):
    """Runs the programs of a class. Where one gives up, the step is taken in another way."""

    def __init__(self, facts: CurveFacts, law: Law) -> None:
        super().__init__(facts, law)
        assert law.system is not None
        self._system = system = formulas_on(facts, law.system)
        self._programs = system.programs
        self._addend = OnModel if system.has_own_model else tuple
        self._result = General if system.makes_projective else tuple

    def _make(self, role: str, *operands: Any) -> Any:
        """None if the class has no such role, or gives up, or an operand had no general form."""
        program = self._programs.get(role)
        coordinates = program(*operands) if program and None not in operands else None
        return coordinates and self._result(coordinates)

    def _general(self, P: Any) -> Any:
        if type(P) is self._result:
            return P
        return self._make("widen" if type(P) is self._addend else "lift", P)

    def starting_form(self, xy: Affine) -> Any:
        stays = self._system.affine_tables and not self._system.has_own_model
        return xy if stays or xy is None else self._general(xy) or xy

    def affine(self, P: Any) -> Affine:
        if P is None or type(P) is tuple:
            return P
        return tuple(self._rescaled([self._general(P)], "")[0])

    def leave_all(self, points: Sequence[Any]) -> list[Affine]:
        general = {i: self._general(P) for i, P in enumerate(points) if P and type(P) is not tuple}
        pairs = dict(zip(general, map(tuple, self._rescaled([*general.values()], "")), strict=True))
        return super().leave_all([pairs.get(i, P) for i, P in enumerate(points)])

    def _rescaled(self, points: Sequence[Any], prefix: str) -> list[Any]:
        record("curve", "normalise", len(points))
        denominator, rescale = (
            self._programs[prefix + role] for role in ("denominator", "rescale")
        )
        inverses = invert_all([value for P in points for value in denominator(P) or ()])
        return [rescale(P, [inverse]) for P, inverse in zip(points, inverses, strict=True)]

    def _add(self, P: Any, Q: Any) -> Any:
        if type(P) is self._addend and type(Q) is not self._addend:
            P, Q = Q, P
        is_mixed = type(Q) is self._addend
        record("curve", "add_mixed" if is_mixed and self._system.makes_projective else "add")
        if type(P) is self._addend and "add_addends" in self._programs:
            total = self._make("add_addends", P, Q)
        elif is_mixed:
            total = self._make("add_mixed", self._general(P), Q)
        else:
            total = self._make("add", self._general(P), self._general(Q))
        return total or self._add_exceptional(P, Q)

    def _add_exceptional(self, P: Any, Q: Any) -> Any:
        """Opposite points are common, as in a trace, and are told with no inversion."""
        first, second = self._general(P), self._general(Q)
        if first and second and self._system.makes_projective:
            if self._are_equal(first, second):
                return self._double_once(Q)
            if (opposite := self._make("negate", second)) and self._are_equal(first, opposite):
                return None
        return affine.add(self._equation, self.affine(P), self.affine(Q))

    def _are_equal(self, P: General, Q: General) -> bool:
        return not any(self._programs["compare"](P, Q) or ())

    def _double(self, P: Any, times: int) -> Any:
        while times and P:
            taken = min(times, self._system.longest_run)
            if taken > 1 and (run := self._double_in_one_run(P, taken)):
                P = run
            else:
                P, taken = self._double_once(P), 1
            record("curve", "double", taken)
            times -= taken
        return P

    def _double_once(self, P: Any) -> Any:
        if type(P) is self._addend and "double_addend" in self._programs:
            twice = self._make("double_addend", P)
        else:
            twice = self._make("double", self._general(P))
        return twice or affine.add(self._equation, xy := self.affine(P), xy)

    def _double_in_one_run(self, P: Any, k: int) -> Any:
        if (role := f"double_times({k})") in self._programs:
            return self._make(role, self._general(P))
        state = self._make("start_run", self._general(P))
        for _ in range(k - 2):
            state = self._make("continue_run", state)
        return self._make("end_run", state)

    def _triple(self, P: Any) -> Any:
        if "triple" in self._programs and (thrice := self._make("triple", self._general(P))):
            record("curve", "triple")
            return thrice
        return super()._triple(P)

    def _negate(self, P: Any) -> Any:
        if type(P) is OnModel:
            return OnModel(self._programs["negate_addend"](P) or ())
        opposite = self._make("negate", P) if type(P) is General else None
        return opposite or super()._negate(self.affine(P))

    def _frobenius(self, P: Any, power: int) -> Any:
        return super()._frobenius(P if self._system.commutes else self.affine(P), power)

    def _apply(self, endomorphism: RawEndomorphism, P: Any) -> Any:
        if type(P) is not tuple and (program := self._carried(endomorphism).get(type(P))):
            power, way = endomorphism.map.power, self._law.frobenius
            if image := program([c.frobenius(power, way) if power else c for c in P]):
                record("curve", "apply")
                return type(P)(image)
        return super()._apply(endomorphism, P)

    def _carried(self, endomorphism: RawEndomorphism) -> dict[type, BoundProgram]:
        if endomorphism not in (kept := self._system.carried_maps):
            programs, constants = carried_map(self.facts, self._law, endomorphism)
            with uncounted():
                kept[endomorphism] = {
                    _FORMS[form]: BoundProgram(program, constants, self.facts.field.one())
                    for form, program in programs.items()
                }
        return kept[endomorphism]

    def _normalise(self, points: Sequence[Any]) -> Sequence[Any]:
        if not self._system.affine_tables:
            return points
        general = [P for P in points if type(P) is General]
        addends = iter(self._rescaled(general, "model_" * self._system.has_own_model))
        return [self._addend(next(addends)) if type(P) is General else P for P in points]

    def add_affine(self, pairs: Any) -> list[Any]:
        """On a model of its own a class has no affine law, and its input P was never affine."""
        if self._system.affine_tables and not self._system.has_own_model:
            return super().add_affine(pairs)
        sums = [self.double(P) if P is Q else self.add(P, Q) for P, Q in pairs]
        return self.normalise(sums)  # type: ignore[no-any-return]


def reference_group(facts: CurveFacts, law: Law) -> AffineGroup:
    return (AffineGroup if law.system is AffineCoordinates else FormulaGroup)(facts, law)
