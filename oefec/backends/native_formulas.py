"""Traced programs and coordinate systems as the kernel takes them (see _core/formula/formula.h)."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from oefec._base.counting import uncounted
from oefec._core._native import FIELD_STEPS, FieldKernel, Formula, System, is_generated
from oefec.arithmetic.element import FieldElement
from oefec.formulas.coordinates.affine import Affine
from oefec.formulas.coordinates.edwards import Edwards
from oefec.formulas.coordinates.roles import roles
from oefec.formulas.coordinates.system import Coordinates
from oefec.formulas.programs.program import Constant, FieldProgram, value_of
from oefec.formulas.programs.scheduling import is_small_factor, schedule
from oefec.integers.text import signed
from oefec.plans.curve_formulas import formulas_on
from oefec.plans.facts import CurveFacts


class _Code(NamedTuple):
    fingerprint: int
    constants: list[Constant]
    frame: int
    steps: tuple[int, ...]
    outputs: tuple[int, ...]


@lru_cache(maxsize=1024)
def _code(program: FieldProgram, small: tuple[tuple[Constant, int], ...] = ()) -> _Code:
    scheduled = schedule(program, dict(small))
    operations, constants = scheduled.program.operations, scheduled.constants()
    inputs = {n: op for n, op in enumerate(operations) if op.kind == "input"}
    places = {n: op.right + program.sizes[0] * op.left for n, op in inputs.items()}
    places |= {number: sum(program.sizes) + i for i, number in enumerate(constants)}
    first_free = sum(program.sizes) + len(constants)
    places |= {number: first_free + register for number, register in scheduled.registers().items()}
    steps: list[int] = []
    for step in scheduled.steps:
        for number in step:
            kind, operands = operations[number].kind, operations[number].operands
            opcode = FIELD_STEPS.index(kind if number == step[-1] else "pair")
            steps += opcode, places.get(number, 0), places[operands[0]], places[operands[-1]]
    frame = scheduled.frame()
    outputs = tuple(places[output] for output in scheduled.program.outputs)
    return _Code(program.fingerprint(), [*constants.values()], frame, tuple(steps), outputs)


def native_formula(
    kernel: FieldKernel,
    program: FieldProgram,
    parameters: Mapping[str, FieldElement],
    one: FieldElement,
) -> Formula:
    """Of a program with one or two operands. The interpreter takes a product by a constant that is
    a small integer as sums."""
    code = _code(program)
    with uncounted():
        values = {constant: value_of(constant, parameters, one) for constant in code.constants}
        if not is_generated(kernel, code.fingerprint):
            p = one.parent().characteristic()
            integers = (
                (c, signed(int(v), p)) for c, v in values.items() if not any(v.coordinates()[1:])
            )
            code = _code(program, tuple((c, n) for c, n in integers if is_small_factor(n)))
        constants = [value_of(constant, parameters, one) for constant in code.constants]
    return Formula(kernel, code.fingerprint, program.sizes, constants, *code[2:])


def native_system(kernel: FieldKernel, facts: CurveFacts, system: type[Coordinates]) -> System:
    if system is Affine:
        return System({})
    on_curve, one = formulas_on(facts, system), facts.field.one()
    programs = roles(on_curve.formulas, carries=True)
    return System(
        {role: native_formula(kernel, p, on_curve.parameters, one) for role, p in programs.items()},
        len(programs["double"].outputs),
        makes_projective=on_curve.makes_projective,
        has_own_model=on_curve.has_own_model,
        affine_tables=on_curve.affine_tables,
        commutes=on_curve.commutes,
        runs_in_quads=system is Edwards and on_curve.commutes and on_curve.parameters["a"] == -1,
        longest_run=on_curve.longest_run,
    )
