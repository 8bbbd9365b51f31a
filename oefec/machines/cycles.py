"""The cycles of a whole multiplication on a machine."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from oefec.engine.choice import Choice, choose
from oefec.engine.engine import Engine
from oefec.formulas.programs.scheduling import is_small_factor
from oefec.integers.text import signed
from oefec.machines.field_cycles import field_cycles
from oefec.machines.machine import Machine
from oefec.machines.prices import FieldCycles
from oefec.machines.recoding_cycles import recoding_cycles
from oefec.machines.words import Words
from oefec.methods.trace import trace
from oefec.plans.facts import CurveFacts
from oefec.plans.known import PRIME_ORDER, SUBGROUP, TRACE_ZERO
from oefec.plans.law import AFFINE, own_law
from oefec.plans.recording import Recording

_ON_THE_CURVE = {"mul": 2, "sqr": 1, "add": 3}
_COPIES, _CALLS = 3, 6  # of elements and of functions, around the formula of a group step


def steps_cycles(facts: CurveFacts, recording: Recording, machine: Machine) -> float:
    """Of the recoding and the steps."""
    return recoding_cycles(facts, recording, Words(machine)) + _group(facts, recording, machine)


def checks_cycles(
    engine: Engine, recording: Recording, machine: Machine, requires: str | None
) -> float:
    """Of reading the points, establishing what is required of them, and writing the result."""
    facts = engine.facts
    field = _field(facts, recording, machine)
    law = recording.law
    if recording.is_ladder:
        law = own_law(facts)._replace(mul=law.mul, inverse=law.inverse)
    cycles = 2 * field.convert + field.of(_ON_THE_CURVE)
    if requires == TRACE_ZERO:
        affine = law._replace(system=AFFINE.system)
        check = Choice("trace", lambda group, P, _: trace(group, P), affine, {}).record(facts, 0)
        # The last sum is of opposite points, which takes no arithmetic.
        cycles += _group(facts, check, machine) * (1 - 1 / check.additions)
    elif requires in (PRIME_ORDER, SUBGROUP):
        n = engine.orders.subgroup_order()
        if n != engine.orders.order:
            check = replace(choose(facts, n, "wnaf", {}), law=law).record(facts, n)
            cycles += steps_cycles(facts, check, machine)
    return len(recording.scalars) * cycles


def _field(facts: CurveFacts, recording: Recording, machine: Machine) -> FieldCycles:
    F, law = facts.field, recording.law
    modulus = F.backends.representation.modulus
    return field_cycles(machine, F.characteristic(), modulus, law.mul, law.inverse)


def _group(facts: CurveFacts, recording: Recording, machine: Machine) -> float:
    field, counts = _field(facts, recording, machine), recording.cost(facts)
    if facts.field.characteristic() == 2 and recording.law.frobenius == "auto":
        field = field._replace(frobenius=_mean_power(facts, recording) * field.sqr)
    steps = counts.curve.add + counts.curve.add_mixed + counts.curve.double + counts.curve.triple
    around = steps * (_COPIES * field.copy + _CALLS * Words(machine).call(6))
    return field.of(counts.field, _by_constant(facts, recording, field)) + around


def _mean_power(facts: CurveFacts, recording: Recording) -> float:
    """How many squarings a Frobenius map of a binary field takes, on average."""
    powers: Counter[int] = Counter()
    for step in recording.steps:
        if step.operation == "frobenius":
            powers[step.argument * facts.subfield_degree] += 1
        elif step.operation == "apply":
            powers[step.argument.map_on(None).power] += 1
    return sum(powers.elements()) / max(1, powers.total())


def _by_constant(facts: CurveFacts, recording: Recording, field: FieldCycles) -> float:
    """A product with a constant of the curve, which is nearly always the a of its equation."""
    law, p = recording.law, facts.field.characteristic()
    if law.system is None or law.system.model == "edwards":
        return field.scale if facts.subfield_degree == 1 else field.mul
    equation = law.equation(facts)
    constant, *rest = (equation.a2 if equation.is_binary else equation.a4).coordinates()
    if any(rest):
        return field.mul
    return 2 * field.add if p > 2 and is_small_factor(signed(constant, p)) else field.scale
