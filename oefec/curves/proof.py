"""`prove`: whether the formulas of a coordinate system are right, and what they cost."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from oefec._base.arguments import one_of
from oefec._base.counting import OperationCounts, Tally, uncounted
from oefec._base.display import Sheet, Tabular
from oefec._stored import Reduced, restores, stored
from oefec.curves.curve import EllipticCurve
from oefec.engine.counter_examples import counter_example
from oefec.formulas.coordinates.proving import Case, faults, is_tested_only
from oefec.formulas.coordinates.registry import SYSTEMS
from oefec.formulas.coordinates.roles import is_affine, roles
from oefec.formulas.coordinates.system import Coordinates
from oefec.formulas.coordinates.tracing import LOOP, Formulas, TraceError, check_class, formulas_of
from oefec.formulas.models.kinds import MODELS
from oefec.formulas.programs.program import Constant, value_of
from oefec.formulas.programs.symbolic import Polynomials
from oefec.plans.curve_formulas import CurveFormulas, model_obstacle

_SYMBOLS = {"inv": "I", "mul": "M", "sqr": "S"}
_CONVERSIONS = {"from_affine", "to_affine"}


@restores("proof")
@dataclass(frozen=True, repr=False)
class Proof(Tabular):
    """The report of `prove` on the formulas of a coordinate system.

    It prints as a table, and counts as true if it is `ok`.

    Attributes:
        name: The name of the class that holds the formulas.
        curves: The curves that the proof covers, in words.
        costs: For each formula, a `Tally` of its field operations.
        failures: For each formula that was not proved, the reason, with a counter-example if one
            was found.
        notes: Sentences on special cases, and on anything that was only tested.

    >>> import oefec
    >>> proof = oefec.prove("jacobian")
    >>> bool(proof), proof.failures, proof.costs["add"].mul
    (True, {}, 12)
    """

    name: str
    curves: str
    costs: Mapping[str, Tally]
    failures: Mapping[str, str]
    notes: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        """Whether every formula was proved.

        >>> import oefec
        >>> oefec.prove("jacobian").ok
        True
        """
        return not self.failures

    def __bool__(self) -> bool:
        return self.ok

    def sheet(self) -> Sheet:
        def row(name: str, ops: Tally) -> tuple[object, ...]:
            cost = " + ".join(f"{ops[op]}{symbol}" for op, symbol in _SYMBOLS.items() if ops[op])
            return name, self._status(name), cost or "free", ops.mul_curve, ops.add, ops.mul_const

        title = f"{self.name} is {'proved' if self.ok else 'not proved'} on {self.curves}"
        headings = "Formula", "Result", "Cost", "M by a constant", "Sums", "By an integer"
        notes = [*(f"{name} {why}." for name, why in self.failures.items()), *self.notes]
        rows = [row(*item) for item in self.costs.items()]
        return Sheet(title, headings if rows else (), rows, notes)

    def _status(self, name: str) -> str:
        """A loop fails as a whole, under the length of a run. If the points cannot be converted,
        the proof stops there."""
        in_loop = name in LOOP and any(failed.startswith("run(") for failed in self.failures)
        if name in self.failures or in_loop:
            return "not proved"
        return "not tried" if _CONVERSIONS & self.failures.keys() else "right"

    def __reduce__(self) -> Reduced:
        return stored("proof", self.name, self.curves, self.costs, self.failures, self.notes)


def prove(coordinates: type[Coordinates] | str, curve: EllipticCurve | None = None) -> Proof:
    """Proves that the formulas of a coordinate system add and double points correctly.

    Each formula is compared symbolically with the affine group law. The result is a `Proof`, which
    also has the cost of each formula. A wrong formula is reported there, and raises no error.

    Args:
        coordinates: Your own subclass of `Coordinates`, or the name of a built-in system.
        curve: One curve on which to prove them. By default the proof covers a general curve of the
            form that the class is for.

    >>> import oefec
    >>> proof = oefec.prove("jacobian")
    >>> proof.ok, proof.costs["add"].mul, proof.costs["add"].sqr
    (True, 12, 4)
    """
    if not isinstance(curve, EllipticCurve | None):
        raise TypeError(f"curve= takes an EllipticCurve, not {type(curve).__name__}")
    system = _named(coordinates) if isinstance(coordinates, str) else check_class(coordinates)
    model = MODELS[system.model]
    curves = f"a general curve {model.equation}" if curve is None else str(curve.name() or curve)
    if curve is not None and (obstacle := model_obstacle(curve.engine.facts, system.model)):
        raise ValueError(f"the formulas of {system.__name__} need {obstacle}")
    try:
        with uncounted():
            if curve is None:
                cases = [*_general_cases(system, Case(2 * model.is_binary))]
            else:
                on_curve = CurveFormulas(curve.engine.facts, system)
                cases = [(on_curve.formulas, on_curve.case)]
    except TraceError as error:
        return Proof(
            system.__name__, curves, {}, {error.formula: f"cannot be traced: {error.cause}"}
        )
    failures: dict[str, str] = {}
    field = None if curve is None else curve.base_field()
    for formulas, case in cases:
        where = f" where {_condition(case)}" if case.fixed and curve is None else ""
        for name, fault in faults(formulas, case).items():
            if name not in failures:
                example = counter_example(formulas, case, name, field)
                failures[name] = f"{fault}{where}" + (f": {example}" if example else "")
    formulas = cases[0][0]
    if "add" in failures and "add_mixed" not in formulas.programs:
        failures["add_mixed"] = "is missing, and add stands in for it"
    notes = [
        f"The class's own formulas for {_condition(case)} are included." for _, case in cases[1:]
    ]
    if any(map(is_tested_only, formulas.programs)) or "start_run" in formulas.programs:
        notes.append(
            "Runs of 3 to 8 doublings are tested at random points, with an error below 2^-128."
        )
    costs = _costs(formulas, is_sound=not _CONVERSIONS & failures.keys())
    return Proof(system.__name__, curves, costs, failures, tuple(notes))


def _named(name: str) -> type[Coordinates]:
    systems = {
        coordinates if way == "repeated" else way: c for (coordinates, way), c in SYSTEMS.items()
    }
    one_of(name, systems, "coordinates")
    return systems[name]


def _condition(case: Case) -> str:
    return " and ".join(f"{name} = {value}" for name, value in case.fixed)


def _general_cases(system: type[Coordinates], case: Case) -> Iterator[tuple[Formulas, Case]]:
    """A class that asks whether a parameter is some number is proved for each answer."""
    names = MODELS[system.model].parameters
    ring = Polynomials(names, case.p)
    parameters = case.symbols(names, ring)
    value = partial(value_of, parameters=parameters, one=ring.one())
    formulas = formulas_of(system, lambda constant: not value(constant))
    yield formulas, case
    for constant in formulas.answers:
        special = _root(constant)
        if special and special[0] not in dict(case.fixed):
            fixed = tuple(sorted((*case.fixed, special)))
            is_last = fixed[-1] == special  # so that each set of answers comes once
            if is_last and MODELS[system.model].discriminant(
                Case(case.p, fixed).symbols(names, ring)
            ):
                yield from _general_cases(system, Case(case.p, fixed))


def _root(constant: Constant) -> tuple[str, Fraction] | None:
    """The parameter and its value, if the constant is a parameter less a number."""
    match constant:
        case str(name):
            return name, Fraction(0)
        case ("add", str(name), Fraction() as number) | ("add", Fraction() as number, str(name)):
            return name, -number
    return None


def _costs(formulas: Formulas, is_sound: bool) -> dict[str, Tally]:
    programs = {name: p for name, p in formulas.programs.items() if not name.endswith("_affine")}
    counts = {name: program.counts() for name, program in programs.items()}
    if is_sound:
        derived = roles(formulas)
        counts["add_mixed"] = derived["add_mixed"].counts()
        if "double_affine" in formulas.programs:
            counts["double_affine"] = derived["double_addend"].counts()
        counts["to_affine"] = derived["denominator"].counts() + derived["rescale"].counts()
        counts["to_affine"]["inv"] = int(not is_affine(formulas))
    empty = dict(OperationCounts().field)
    return {name: Tally(empty | dict(counted)) for name, counted in counts.items()}
