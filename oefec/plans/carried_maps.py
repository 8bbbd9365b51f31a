"""An endomorphism in a coordinate system that has a model of its own.

Leaving that model for the rational map would take an inversion for each image. A change of
variables in lambda coordinates needs none, and nor does a map whose stages are known.
"""

from oefec._base.counting import uncounted
from oefec.formulas.coordinates.map_roles import MapPrograms, map_programs
from oefec.formulas.models.endomorphism import RawEndomorphism
from oefec.formulas.models.kinds import MODELS
from oefec.plans.curve_formulas import formulas_on
from oefec.plans.facts import CurveFacts
from oefec.plans.law import Law


def carried_map(
    facts: CurveFacts, law: Law, endomorphism: RawEndomorphism, carries: bool = False
) -> MapPrograms:
    """It has no programs where the rational map must do. `carries` is as for `roles`."""
    if law.system is None or not (model := MODELS[law.system.model]).is_birational:
        return MapPrograms({}, {})
    formula = endomorphism.map_on(law.model(facts)).over(facts.field)
    is_simple = formula.is_linear and model.is_binary
    if not (stages := (formula,) if is_simple else facts.stages_of(endomorphism)):
        return MapPrograms({}, {})
    on_curve = formulas_on(facts, law.system)
    with uncounted():
        return map_programs(on_curve.formulas, on_curve.parameters, formula.power, stages, carries)
