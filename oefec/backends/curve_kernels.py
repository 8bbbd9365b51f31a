"""The kernel objects of one curve."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from propcache.api import cached_property

from oefec._base.counting import uncounted
from oefec._core import _native
from oefec._core._native import CurveKernel, FieldKernel, Formula, Program, Ring
from oefec.backends.assembly import assemble
from oefec.backends.native_formulas import native_formula, native_system
from oefec.formulas.models.endomorphism import RawEndomorphism
from oefec.formulas.models.rational_map import RationalMap
from oefec.formulas.models.weierstrass import Weierstrass
from oefec.plans.carried_maps import carried_map
from oefec.plans.facts import CurveFacts
from oefec.plans.law import Law
from oefec.plans.steps import Step, applied_in


class CurveKernels:
    def __init__(self, facts: CurveFacts, field: FieldKernel) -> None:
        self.facts, self.field = facts, field
        self.own = self._kernel_for(facts.equation)
        self._formulas: dict[object, dict[str, Formula]] = {}  # by endomorphism and system

    def _kernel_for(self, equation: Weierstrass) -> CurveKernel:
        make_system = partial(native_system, self.field, self.facts)
        return CurveKernel(self.field, equation.invariants, self.facts.subfield_degree, make_system)

    def under(self, law: Law) -> CurveKernel:
        """That of the equation which the law works on."""
        return self._of_plain_model if law.model(self.facts) else self.own

    @cached_property
    def _of_plain_model(self) -> CurveKernel:
        return self._kernel_for((self.facts.plain_model or self.facts).equation)

    def enter(self, law: Law, rows: Any) -> Any:
        """Packed points of the curve's own equation, on that of the law."""
        if model := law.model(self.facts):
            return self._moved(self.under(law), self.own, rows, model.enter)
        return rows

    def leave(self, law: Law, rows: Any) -> Any:
        if model := law.model(self.facts):
            return self._moved(self.own, self.under(law), rows, model.leave)
        return rows

    def _moved(
        self, target: CurveKernel, source: CurveKernel, rows: Any, move: Callable[[Any], Any]
    ) -> Any:
        """A change of variables is of degree one, so its values at three pairs fix it."""
        zero, one = self.facts.field.zero(), self.facts.field.one()
        with uncounted():
            (x, y), along_x, along_y = move((zero, zero)), move((one, zero)), move((zero, one))
            abscissa, rest = (x, along_x[0] - x), (y, along_x[1] - y)
            isomorphism = RationalMap(0, abscissa, (along_y[1] - y,), rest, (one,))
        _native.move_points(target, source, images := rows.copy(), rows, isomorphism)
        return images

    @cached_property
    def ring(self) -> Ring:
        ring, m = self.facts.ring, self.facts.degree
        return Ring(ring.q, ring.t, ring.curve_order(m), ring.reciprocal(m))

    def compile(
        self, steps: Sequence[Step], result: int, law: Law, inputs: int = 1
    ) -> tuple[Program, int]:
        """The program, and the register of its result."""
        program, [register] = self.compile_all(steps, [result], law, inputs)
        return program, register

    def compile_all(
        self, steps: Sequence[Step], results: Sequence[int], law: Law, inputs: int = 1
    ) -> tuple[Program, list[int]]:
        """The same for several results, such as the entries of a table."""
        code, register_of, registers = assemble(steps, results, inputs)
        model = law.model(self.facts)
        applied = applied_in(steps)
        maps = [each.map_on(model).over(self.facts.field) for each in applied]
        formulas = [self._formulas_of(each, law) for each in applied]
        program = Program(self.under(law), b"".join(code), registers, maps, formulas)
        return program, [register_of[value] for value in results]

    def _formulas_of(self, endomorphism: RawEndomorphism, law: Law) -> dict[str, Formula]:
        if (key := (endomorphism, law.system)) not in self._formulas:
            programs, constants = carried_map(self.facts, law, endomorphism, carries=True)
            one = self.facts.field.one()
            self._formulas[key] = {
                form: native_formula(self.field, program, constants, one)
                for form, program in programs.items()
            }
        return self._formulas[key]
