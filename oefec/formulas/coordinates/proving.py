"""Proving the formulas of a class against the affine law of its model.

Each is run on the general representatives of general points, and its result must be
`from_affine(R, z)` for the right point R and some z other than zero. That shows both that the
result maps to R, and that a relation such as ZZ^3 = ZZZ^2 survives into the next step.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial, reduce
from math import prod
from random import Random
from typing import Any, NamedTuple

from oefec.formulas.coordinates.system import Coordinates
from oefec.formulas.coordinates.tracing import LONGEST_RUN, Formulas
from oefec.formulas.models.kinds import Pair
from oefec.formulas.programs.program import FormulaError, value_of
from oefec.formulas.programs.symbolic import Polynomials

WRONG_POINT, DEGENERATE = "gives the wrong point", "gives no point"
WRONG_FORM = "gives the right point, but not in a form that from_affine gives"

_PROVED_RUN = 2  # the polynomials of a run of k doublings have a degree of about 4^k
_TESTING_BITS = 160  # so a wrong run of up to 8 passes with a chance below 2^-128


class Claim(NamedTuple):
    """That a formula takes its operands to `multiple` times the first, plus the second if any."""

    name: str
    run: Callable[..., Any]  # from the constants' values and the operands
    operands: tuple[str, ...]  # "general" or "affine"
    multiple: int = 1


def claims(formulas: Formulas) -> Iterator[Claim]:
    programs = formulas.programs
    for claim in (
        ("negate", ("general",), -1),
        ("double", ("general",), 2),
        ("double_affine", ("affine",), 2),
        ("add", ("general", "general"), 1),
        ("add_mixed", ("general", "affine"), 1),
        ("triple", ("general",), 3),
        *((f"double_times({k})", ("general",), 2**k) for k in range(2, LONGEST_RUN + 1)),
    ):
        if claim[0] in programs:
            yield Claim(claim[0], programs[claim[0]].__call__, *claim[1:])

    def loop(k: int, constant: Callable[..., Any], P: Any) -> Any:
        names = "start_run", *["continue_run"] * (k - 2), "end_run"
        return reduce(lambda state, name: programs[name](constant, state), names, P)

    for k in range(2, LONGEST_RUN + 1) if "start_run" in programs else ():
        yield Claim(f"run({k})", partial(loop, k), ("general",), 2**k)


class Setting:
    """A curve over any field, of numbers or of functions, on which claims can be tried."""

    def __init__(self, formulas: Formulas, parameters: Mapping[str, Any], one: Any) -> None:
        self._model, self._programs = formulas.model, formulas.programs
        self._parameters, self._one = parameters, one
        self.constant = partial(value_of, parameters=parameters, one=one)
        self._weights = weights(formulas)

    def from_affine(self, P: Pair, z: Any) -> Any:
        return self._programs["from_affine"](self.constant, P, [z])

    def to_affine(self, P: Sequence[Any]) -> Any:
        """None if it divides by zero."""
        try:
            return self._programs["to_affine"](self.constant, P)
        except ZeroDivisionError:
            return None

    def expected(self, claim: Claim, points: Sequence[Pair]) -> Any:
        add, P = partial(self._model.add, self._parameters), points[0]
        if len(points) == 2:
            return add(P, points[1])
        R = P
        for bit in f"{abs(claim.multiple):b}"[1:]:
            R = R and add(R, R)
            R = R and add(R, P) if bit == "1" else R
        return R if claim.multiple > 0 else self._model.negate(R)

    def operands(self, claim: Claim, points: Sequence[Pair], zs: Sequence[Any]) -> list[Any]:
        forms = zip(claim.operands, points, zs, strict=False)
        return [self.from_affine(P, z) if form == "general" else P for form, P, z in forms]

    def fault(self, claim: Claim, points: Sequence[Pair], zs: Sequence[Any]) -> str | None:
        expected = self.expected(claim, points[: len(claim.operands)])
        try:
            result = claim.run(self.constant, *self.operands(claim, points, zs))
        except ZeroDivisionError:
            return DEGENERATE
        if self._represents(result, expected):
            return None
        if (found := self.to_affine(result)) is None:
            return DEGENERATE
        return WRONG_FORM if tuple(found) == tuple(expected) else WRONG_POINT

    def _represents(self, result: Sequence[Any], R: Pair) -> bool:
        """Coordinate i of `from_affine(R, z)` is z^w_i times what it is for z = 1."""
        plain, (powers, recipe) = self.from_affine(R, self._one), self._weights
        if not all(result[i] for i in recipe):
            return False
        z = prod(((result[i] * plain[i] ** -1) ** e for i, e in recipe.items()), start=self._one)
        return all(a == b * z**w for a, b, w in zip(result, plain, powers, strict=True))


@lru_cache(maxsize=256)
def weights(formulas: Formulas) -> tuple[list[int], dict[int, int]]:
    """The power of z in each coordinate, and the powers of some coordinates that make z itself. If
    only z^g occurs, that is taken as z."""
    names = ("x", "y", *formulas.model.parameters)
    ring = Polynomials([*names, "z"], 0)
    symbols, z = {name: ring.symbol(name) for name in names}, ring.symbol("z")
    constant = partial(value_of, parameters=symbols, one=ring.one())
    P = formulas.programs["from_affine"](constant, (symbols["x"], symbols["y"]), [z])
    [generator] = z.exponents
    if any(f != generator and f.degree(generator) > 0 for c in P for f in c.exponents):
        raise FormulaError("each coordinate must be a power of z times a function of the point")
    powers = [c.exponents.get(generator, 0) for c in P]
    common, recipe = 0, dict[int, int]()
    for i in sorted(range(len(P)), key=lambda i: (len(P[i].exponents), abs(powers[i]))):
        if powers[i] and (not common or powers[i] % common):
            common, u, v = _bezout(common, powers[i])
            recipe = {j: u * e for j, e in recipe.items() if u} | {i: v}
    return [w // (common or 1) for w in powers], recipe


def _bezout(a: int, b: int) -> tuple[int, int, int]:
    """g, u and v with g = u a + v b."""
    if not b:
        return a, 1, 0
    g, u, v = _bezout(b, a % b)
    return g, v, u - a // b * v


class Case(NamedTuple):
    """The curves of characteristic p, or for 0 of any large one, with these parameters fixed."""

    p: int
    fixed: tuple[tuple[str, Fraction], ...] = ()

    def symbols(self, names: Sequence[str], ring: Polynomials) -> dict[str, Any]:
        fixed = {name: value_of(value, {}, ring.one()) for name, value in self.fixed}
        return {name: fixed.get(name, ring.symbol(name)) for name in names}


@lru_cache(maxsize=256)
def faults(formulas: Formulas, case: Case) -> dict[str, str]:
    """What is wrong with each formula that is not proved."""
    model = formulas.model
    ring = Polynomials([*(f"{c}{i}" for c in "yxz" for i in (1, 2)), *model.parameters], case.p)
    parameters = case.symbols(model.parameters, ring)
    xs, ys, zs = ([ring.symbol(f"{c}{i}") for i in (1, 2)] for c in "xyz")
    for i, x in enumerate(xs, 1):
        ring.relate(f"y{i}", *model.relation(parameters, x))
    points = [*map(model.point, xs, ys)]
    try:
        setting = Setting(formulas, parameters, ring.one())
        if setting.to_affine(setting.from_affine(points[0], zs[0])) != points[0]:
            return {"to_affine": "does not undo from_affine"}
    except FormulaError as error:
        return {"from_affine": f"cannot be proved: {error}"}
    except ZeroDivisionError:
        return {"from_affine": "divides by zero"}
    found = {}
    for claim in claims(formulas):
        try:
            if claim.multiple > 2**_PROVED_RUN:
                fault = _fault_at_random(formulas, case, claim)
            else:
                fault = setting.fault(claim, points, zs)
        except FormulaError as error:
            fault = f"cannot be proved: {error}"
        if fault:
            is_default = claim.name == "double" and formulas.system.double is Coordinates.double
            found[claim.name] = "is missing, and add(P, P) " * is_default + fault
    return found


def is_tested_only(name: str) -> bool:
    return name.endswith(tuple(f"({k})" for k in range(_PROVED_RUN + 1, LONGEST_RUN + 1)))


def _fault_at_random(formulas: Formulas, case: Case, claim: Claim) -> str | None:
    """At one random point of a large field (Schwartz and Zippel)."""
    import flint

    p, model, rng = case.p or 2**255 - 19, formulas.model, Random(0)
    degree = -(-_TESTING_BITS // (p.bit_length() - 1))
    field = _testing_field(p, degree)

    def element() -> Any:
        return field([rng.randrange(p) for _ in range(degree)])

    parameters = {name: element() for name in model.parameters}
    parameters |= {name: value_of(value, {}, field(1)) for name, value in case.fixed}
    while True:
        lead, linear, constant = model.relation(parameters, x := element())
        if roots := flint.fq_default_poly_ctx(field)([-constant, -linear, lead]).roots():
            setting = Setting(formulas, parameters, field(1))
            return setting.fault(claim, [model.point(x, roots[0][0])], [element()])


@lru_cache(maxsize=8)
def _testing_field(p: int, degree: int) -> Any:
    import flint

    return flint.fq_default_ctx(p, degree)
