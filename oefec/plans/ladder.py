"""Montgomery's ladder on abscissas alone, which is how a plan in x-only coordinates runs."""

from collections.abc import Callable
from typing import Any, TypeAlias

from oefec._base.counting import record
from oefec._base.progress import progress
from oefec.arithmetic.element import FieldElement
from oefec.formulas.models.montgomery import Abscissa
from oefec.formulas.models.weierstrass import Affine
from oefec.plans.facts import CurveFacts

Rungs: TypeAlias = tuple[Abscissa, Abscissa]  # of n P and (n + 1) P
# From the rungs for n and the abscissa u of P, those for n followed by these bits.
Climb: TypeAlias = Callable[[CurveFacts, Rungs, Any, str], Rungs]

_BITS_PER_CLIMB = 2048  # the kernel's limit, and well under a second


def climb(facts: CurveFacts, start: Rungs, u: Any, bits: str) -> Rungs:
    model, rungs = facts.ladder_model(), [*start]
    for bit in map(int, bits):
        rungs[1 - bit] = model.add(rungs[0], rungs[1], u)
        rungs[bit] = model.double(rungs[bit])
    return rungs[0], rungs[1]


def multiply_point(facts: CurveFacts, k: int, P: Affine, climb: Climb = climb) -> Affine:
    """k P, with y recovered from the two last abscissas."""
    model = facts.ladder_model()
    if P is None or not k:
        return None
    start = model.enter(P)
    assert start is not None
    if model.has_order_two(start):  # which neither the sum at u = 0 nor the recovery can take
        return P if k % 2 else None
    rungs = _top_rungs(facts, abs(k), start[0], climb)
    record("curve", "normalise")
    image = model.recover(start, *rungs)
    return model.leave(image if k > 0 else model.negate(image))


def multiply_abscissa(
    facts: CurveFacts, k: int, x: FieldElement, climb: Climb
) -> FieldElement | None:
    """The x of k P from that of P, or None for the point at infinity."""
    model = facts.ladder_model()
    u = model.to_u(x)
    if not k or u == 0:
        return x if k % 2 else None
    (X, Z), _ = _top_rungs(facts, abs(k), u, climb)
    record("curve", "normalise")
    return None if Z == 0 else model.to_x(X * Z**-1)


def _top_rungs(facts: CurveFacts, k: int, u: Any, climb: Climb) -> Rungs:
    """The abscissas of k P and (k + 1) P, for k >= 1."""
    start, bits = (u, facts.field.one()), f"{k:b}"[1:]
    rungs = start, facts.ladder_model().first_double(*start)
    record("curve", "double", 1 + len(bits))
    record("curve", "add", len(bits))
    with progress("Multiplying", len(bits)) as advance:
        for first in range(0, len(bits), _BITS_PER_CLIMB):
            rungs = climb(facts, rungs, u, piece := bits[first : first + _BITS_PER_CLIMB])
            advance(len(piece))
    return rungs
