"""The formulas of a coordinate system on one curve."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from propcache.api import cached_property

from oefec._base.counting import uncounted
from oefec.formulas.coordinates.proving import Case, faults
from oefec.formulas.coordinates.registry import NAMES
from oefec.formulas.coordinates.roles import is_affine, roles
from oefec.formulas.coordinates.system import Coordinates
from oefec.formulas.coordinates.tracing import LONGEST_RUN, formulas_of
from oefec.formulas.programs.program import FormulaError, value_of
from oefec.formulas.programs.running import BoundProgram
from oefec.formulas.programs.scheduling import MAX_FRAME, schedule
from oefec.integers.text import signed
from oefec.plans.facts import CurveFacts
from oefec.plans.group import MAX_DOUBLINGS


def model_obstacle(facts: CurveFacts, model: str) -> str | None:
    """What the curve lacks for formulas on this model."""
    p = facts.field.characteristic()
    if model == "edwards":
        return None if facts.edwards else _NO_EDWARDS_MODEL
    if model != "weierstrass":
        needed = "an ordinary curve of characteristic 2, one with a1 != 0"
        return None if facts.is_ordinary_binary else needed
    if p > 3 or facts.equation.is_short:
        return None
    return f"the form y^2 = x^3 + ax + b, which this curve of characteristic {p} lacks"


_NO_EDWARDS_MODEL = (
    "a twisted Edwards model, which takes odd p and a Montgomery form (so 4 must divide the order)"
)


def _parameters(facts: CurveFacts, model: str) -> Mapping[str, Any]:
    if model == "edwards":
        return facts.edwards or {}
    E = (facts.plain_model or facts).equation
    return {"a": E.a4 if model == "weierstrass" else E.a2, "b": E.a6}


class CurveFormulas:
    def __init__(self, facts: CurveFacts, system: type[Coordinates]) -> None:
        self._facts, one = facts, facts.field.one()
        self.parameters = parameters = _parameters(facts, system.model)
        self.formulas = formulas = formulas_of(system, lambda c: not value_of(c, parameters, one))
        self.makes_projective = not is_affine(formulas)
        self.has_own_model = formulas.model.is_birational
        self.affine_tables = system.affine_tables or not self.makes_projective
        self.commutes = all(c.frobenius(facts.subfield_degree) == c for c in parameters.values())
        self.carried_maps: dict[object, dict[type, BoundProgram]] = {}  # kept by reference.py
        self.longest_run = system.longest_run if "double_times(2)" in formulas.programs else 1
        if "start_run" in formulas.programs:  # a user's loop is checked only up to a length
            self.longest_run = MAX_DOUBLINGS if system in NAMES else LONGEST_RUN

    @property
    def case(self) -> Case:
        """A proof takes the parameters that lie outside GF(p) as general."""
        p = self._facts.field.characteristic()
        named = (
            (name, self.parameters[name].coordinates()) for name in self.formulas.model.parameters
        )
        return Case(
            p, tuple((name, Fraction(signed(c[0], p))) for name, c in named if not any(c[1:]))
        )

    @cached_property
    def programs(self) -> dict[str, BoundProgram]:
        """For the reference, by role."""
        one = self._facts.field.one()
        with uncounted():
            derived = roles(self.formulas).items()
            return {role: BoundProgram(program, self.parameters, one) for role, program in derived}


def formulas_on(facts: CurveFacts, system: type[Coordinates]) -> CurveFormulas:
    """A user's class is proved on the curve first, and refused if that fails."""
    if system not in facts.systems:
        with uncounted():
            on_curve = CurveFormulas(facts, system)
        if system not in NAMES:
            _require_proof(on_curve)
        facts.systems[system] = on_curve
    elif system not in NAMES and facts.systems[system].formulas.is_outdated():
        raise FormulaError(
            f"{system.__name__} was changed after it was compiled for this curve; run its class "
            "statement again, or make the change in a subclass"
        )
    return facts.systems[system]  # type: ignore[no-any-return]


def _require_proof(on_curve: CurveFormulas) -> None:
    name = on_curve.formulas.system.__name__
    for formula, fault in faults(on_curve.formulas, on_curve.case).items():
        raise FormulaError(
            f"{name} is not proved on this curve: its {formula} {fault}; "
            f"oefec.prove({name}, curve=E) shows a counter-example"
        )
    for role, program in roles(on_curve.formulas, carries=True).items():
        if schedule(program).frame() > MAX_FRAME:
            raise FormulaError(f"{name}.{role} keeps more than {MAX_FRAME} values at a time")
