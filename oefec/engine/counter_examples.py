"""A small curve and points on which a wrong formula shows its fault."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from random import Random
from typing import Any

from oefec._base.counting import uncounted
from oefec.arithmetic.polynomial_roots import monic_roots
from oefec.fields.factory import GF
from oefec.fields.field import Field
from oefec.formulas.coordinates.proving import WRONG_FORM, Case, Setting, claims, faults
from oefec.formulas.coordinates.tracing import Formulas
from oefec.formulas.programs.program import FormulaError, value_of

_PRIMES, _BINARY_DEGREES = (11, 13, 17, 19, 23, 101, 1009), (3, 4, 5, 7, 11)
_CURVES_TRIED, _POINTS_TRIED = 4, 12


def counter_example(formulas: Formulas, case: Case, name: str, own: Field | None) -> str | None:
    """None if the search finds none. `own` is the field of the curve that the proof was for."""
    fields = [GF(2, n) for n in _BINARY_DEGREES] if case.p == 2 else [*map(GF, _PRIMES)]
    if own is not None:  # the formula may be wrong only in this characteristic
        fields = [own] if 2 < case.p < max(_PRIMES) else [*fields, own]
    rng = Random(0)
    with uncounted():
        for field, _ in product(fields, range(_CURVES_TRIED)):
            try:
                if found := next(_examples(formulas, case, name, field, rng), None):
                    return found
            except (FormulaError, ZeroDivisionError):  # in this characteristic, or at this point
                continue
    return None


def _examples(
    formulas: Formulas, case: Case, name: str, field: Field, rng: Random
) -> Iterator[str]:
    model, one = formulas.model, field.one()
    fixed: dict[str, Fraction] = dict(case.fixed)
    parameters = {
        c: value_of(fixed[c], {}, one) if c in fixed else field.random_element(rng)
        for c in model.parameters
    }
    if not model.discriminant(parameters):
        return
    setting = Setting(formulas, parameters, one)
    values = ", ".join(f"{c} = {_written(value)}" for c, value in parameters.items())
    curve = f"on {model.equation} with {values} over {field}"
    claim = next((claim for claim in claims(formulas) if claim.name == name), None)
    for _ in range(_POINTS_TRIED):
        points = [_point(formulas, parameters, field, rng) for _ in range(2)]
        zs = [field.from_integer(rng.randrange(2, field.order())) for _ in range(2)]
        if None in points or points[0][0] == points[1][0] or not points[0][1]:
            continue
        if claim is None:
            P = setting.from_affine(points[0], zs[0])
            if (found := setting.to_affine(P)) != points[0]:
                given, result = _written(points[0]), _written(found)
                yield f"{curve}, {given} becomes {_written(P)} and then {result}"
        elif expected := setting.expected(claim, points[: len(claim.operands)]):
            # Another fault may be an exceptional case, which a right formula has too.
            if (fault := setting.fault(claim, points, zs)) != faults(formulas, case)[name]:
                continue
            operands = setting.operands(claim, points, zs)
            found = setting.to_affine(result := claim.run(setting.constant, *operands))
            meaning = f"which is {_written(found)}" if found else "which is no point"
            verdict = "" if fault == WRONG_FORM else f", and not {_written(expected)}"
            given = " and ".join(map(_written, operands))
            yield f"{curve}, it takes {given} to {_written(result)}, {meaning}{verdict}"


def _point(formulas: Formulas, parameters: dict[str, Any], field: Field, rng: Random) -> Any:
    lead, linear, constant = formulas.model.relation(parameters, x := field.random_element(rng))
    roots = monic_roots([-constant / lead, -linear / lead]) if lead and x else []
    return formulas.model.point(x, rng.choice(roots)) if roots else None


def _written(value: Any) -> str:
    """An element of a binary field as its bits."""
    if isinstance(value, tuple):
        return f"({', '.join(map(_written, value))})"
    is_binary = value is not None and value.parent().characteristic() == 2
    return f"{value.to_integer():#x}" if is_binary else str(value)
