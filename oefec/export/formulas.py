"""Traced programs as C functions: those of the coordinate system, and the complete affine law."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from oefec.export.field import FieldText
from oefec.formulas import affine
from oefec.formulas.coordinates.affine import Affine
from oefec.formulas.coordinates.roles import roles
from oefec.formulas.models.weierstrass import Weierstrass
from oefec.formulas.programs.program import Constant, FieldProgram, value_of
from oefec.formulas.programs.scheduling import Schedule, schedule
from oefec.formulas.programs.tracer import Tracer
from oefec.machines.layout import Layout
from oefec.plans.curve_formulas import formulas_on
from oefec.plans.facts import CurveFacts
from oefec.plans.law import Law

# The roles whose result the group tests, even where these formulas have no exceptional case.
_TESTED = {
    "widen": "Gives all its coordinates to the affine point P.",
    "lift": "Gives all its coordinates to the point P of the Weierstrass equation.",
    "add": "Adds two general points.",
    "add_mixed": "Adds the affine point Q to the general point P.",
    "add_addends": "Adds two affine points.",
    "double": "Doubles a general point.",
    "double_addend": "Doubles an affine point.",
    "negate": "Negates a general point.",
    "start_run": "Takes the first doubling of a run.",
    "continue_run": "Takes a doubling in the middle of a run.",
    "end_run": "Takes the last doubling of a run.",
    **{f"double_times({n})": f"Doubles a point {n} times." for n in range(2, 9)},
    "tangent": "Finds the numerator and the denominator of the slope of the tangent at P.",
}
_PURPOSES = _TESTED | {
    "negate_addend": "Negates an affine point of the model.",
    "denominator": "Finds the one value that must be inverted to give x and y.",
    "rescale": "Finds x and y, from the point P and the inverse Q of its denominator.",
    "model_denominator": "Finds the one value that must be inverted to give the model's x and y.",
    "model_rescale": "Finds the model's x and y, from P and the inverse Q of its denominator.",
    "chord": "Finds the numerator and the denominator of the slope of the line through P and Q.",
    "third_point": "Finds a sum from its first point P, and from the slope and the other x in Q.",
    "negate_affine": "Negates a point of the Weierstrass equation.",
    "both_sides": "Finds the two sides of the equation at P.",
    "to_short_form": "Moves a point to the form y^2 = x^3 + ax + b, which the formulas are for.",
    "from_short_form": "Moves a point back to the curve's own equation.",
}
_C_NAMES = {role: f"{role}_general" for role in ("add", "double", "negate")}


class CConstant(NamedTuple):
    type: str
    name: str
    value: str
    meaning: str


class CFunction(NamedTuple):
    name: str
    purpose: str
    operands: str  # a letter for each
    temporaries: int
    statements: list[str]
    can_fail: bool


class FormulaText:
    """`system` is None for affine coordinates, which take the complete law alone."""

    def __init__(self, facts: CurveFacts, law: Law, layout: Layout, field: FieldText) -> None:
        self._layout, self._field, self._one = layout, field, facts.field.one()
        self._constants: dict[tuple[str, Any], CConstant] = {}
        self.roles: dict[str, FieldProgram] = {}
        self.functions: list[CFunction] = []
        assert law.system is not None
        self.system = system = None if law.system is Affine else formulas_on(facts, law.system)
        self.size = system.formulas.size if system else 2
        self.has_affine_sums = not system or (system.affine_tables and not system.has_own_model)
        self.normalises = bool(system and system.makes_projective and system.affine_tables)
        if system:
            self._add(roles(system.formulas), system.parameters)
        self._add(*_affine_law(facts, law))

    @property
    def constants(self) -> list[CConstant]:
        return [*self._constants.values()]

    def _add(self, programs: Mapping[str, FieldProgram], parameters: Mapping[str, Any]) -> None:
        for role in filter(programs.__contains__, _PURPOSES):
            self.roles[role] = programs[role]
            self.functions.append(self._function(role, programs[role], parameters))

    def _function(
        self, role: str, traced: FieldProgram, parameters: Mapping[str, Any]
    ) -> CFunction:
        def value(constant: Constant) -> Any:
            return value_of(constant, parameters, self._one)

        integers = [c for c in schedule(traced).constants().values() if _is_integer(value(c))]
        small = {c: n for c in integers if (n := self._layout.small(int(value(c)))) is not None}
        scheduled = schedule(traced, small)
        values = {number: value(c) for number, c in scheduled.constants().items()}
        statements, temporaries = self._statements(scheduled, values)
        operands, operations = "PQ"[: len(traced.sizes)], scheduled.program.operations
        read = {operands[op.left] for op in operations if op.kind == "input"}
        return CFunction(
            _C_NAMES.get(role) or role.replace("(", "_").rstrip(")"),
            _PURPOSES[role],
            operands,
            temporaries,
            [*(f"(void){name};" for name in operands if name not in read), *statements],
            role in _TESTED or any(op.kind == "guard" for op in operations),
        )

    def _statements(self, scheduled: Schedule, values: Mapping[int, Any]) -> tuple[list[str], int]:
        """And the number of their temporaries."""
        program, order = scheduled.program, [n for step in scheduled.steps for n in step]
        direct = {n: i for i, n in enumerate(program.outputs) if n in order}
        registers = scheduled.registers(frozenset(direct))

        def name(number: int) -> str:
            kind, operand, coordinate = program.operations[number]
            if kind == "constant":
                return self._constant("Element", values[number])
            if kind == "input":
                return f"{'PQ'[operand]}[{coordinate}]"
            return f"r[{direct[number]}]" if number in direct else f"t[{registers[number]}]"

        def call(function: str, *names: str) -> str:
            return f"field_{function}({', '.join(f'&{each}' for each in names)});"

        lines: list[str] = []
        for number in order:
            kind, left, right = operation = program.operations[number]
            if kind == "guard":
                lines += f"if (field_is_zero(&{name(left)}))", "    return false;"
            elif kind == "sub" and left in values and not values[left]:
                lines.append(call("negate", name(number), name(right)))
            elif kind == "mul" and right in values and _is_integer(values[right]):
                factor = self._constant("Residue", values[right])
                lines.append(call("scale", name(number), name(left), factor))
            else:
                function = "invert" if kind == "inv" else kind
                lines.append(call(function, *map(name, (number, *operation.operands))))
        moved = ((i, n) for i, n in enumerate(program.outputs) if direct.get(n) != i)
        lines += [f"r[{i}] = {name(n)};" for i, n in moved]
        return lines, max(registers.values(), default=-1) + 1

    def _constant(self, type: str, value: Any) -> str:
        """The name of a constant with this value, which is defined on first use."""
        if (type, value) not in self._constants:
            is_element = type == "Element"
            self._constants[type, value] = CConstant(
                type,
                f"{'CONSTANT' if is_element else 'FACTOR'}_{len(self._constants) + 1}",
                self._field.element(value.list())
                if is_element
                else self._field.residue(int(value)),
                f"This is {self._layout.signed(int(value)) if _is_integer(value) else value}.",
            )
        return self._constants[type, value].name


def _is_integer(value: Any) -> bool:
    return not any(value.list()[1:])


def _affine_law(facts: CurveFacts, law: Law) -> tuple[dict[str, FieldProgram], dict[str, Any]]:
    """Its programs on the equation that the law works on, and their parameters."""
    one, model = facts.field.one(), law.model(facts)
    parameters = dict(
        zip(("a1", "a2", "a3", "a4", "a6"), law.equation(facts).invariants, strict=True)
    )
    invariants = [*parameters]

    def traced(formula: Callable[..., Any], *sizes: int) -> FieldProgram:
        tracer = Tracer(lambda constant: not value_of(constant, parameters, one))
        zero = 0 * tracer.value("a1")
        named = {name: tracer.value(name) if c else zero for name, c in parameters.items()}
        equation = Weierstrass([named[name] for name in invariants])
        return tracer.finish(formula(equation, named, *map(tracer.operand, sizes)))

    def tangent(E: Weierstrass, _: object, P: Any) -> Sequence[Any]:
        denominator = 2 * P[1] + E.cross_terms(P[0])
        denominator.tracer.guard(denominator.number)
        return affine.tangent_numerator(E, P), denominator

    programs = {
        "chord": traced(lambda E, c, P, Q: (Q[1] - P[1], Q[0] - P[0]), 2, 2),
        "tangent": traced(tangent, 2),
        "third_point": traced(lambda E, c, P, Q: affine.third_point(E, P, Q[::-1], Q[0]), 2, 2),
        "negate_affine": traced(lambda E, c, P: affine.negate(E, P), 2),
        "both_sides": traced(lambda E, c, P: (_left_side(E, *P), E.right_side(P[0])), 2),
    }
    if model:  # the change of variables is of degree one, so its values at two pairs fix it
        (dx, dy), (_, y) = model.enter((0 * one, 0 * one)), model.enter((one, 0 * one))  # type: ignore[misc]
        parameters |= {"dx": dx, "dy": dy, "slope": y - dy}
        programs["to_short_form"] = traced(
            lambda E, c, P: (P[0] + c["dx"], P[1] + P[0] * c["slope"] + c["dy"]), 2
        )
        programs["from_short_form"] = traced(
            lambda E, c, P: (x := P[0] - c["dx"], P[1] - x * c["slope"] - c["dy"]), 2
        )
    return programs, parameters


def _left_side(E: Weierstrass, x: Any, y: Any) -> Any:
    return y**2 + E.cross_terms(x) * y
