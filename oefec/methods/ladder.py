"""Montgomery's ladder: on whole points for its plan, and on abscissas alone to run it."""

from typing import Any

from oefec._base.counting import record
from oefec._base.progress import progress
from oefec.arithmetic.element import FieldElement
from oefec.formulas.models.montgomery import Abscissa
from oefec.formulas.models.weierstrass import Affine
from oefec.plans.facts import Engine
from oefec.plans.group import Group

_BITS_PER_CALL = 2048  # the kernel's limit, and well under a second


def montgomery_ladder(group: Group, P: Any, k: int) -> Any:
    """Keeps nP and (n + 1) P: one addition and one doubling for each bit after the first."""
    if not k:
        return group.zero
    rungs = [P, group.double(P)]
    with progress("Recording the plan", k.bit_length()) as advance:
        for bit in map(int, f"{abs(k):b}"[1:]):
            rungs[1 - bit], rungs[bit] = group.add(*rungs), group.double(rungs[bit])
            advance(1)
    return rungs[0] if k > 0 else group.negate(rungs[0])


def multiply_point(engine: Engine, k: int, P: Affine) -> Affine:
    """k P, with y recovered from the two last abscissas."""
    model = engine.ladder_model()
    if P is None or not k:
        return None
    start = model.enter(P)
    assert start is not None
    if model.has_order_two(start):  # which neither the sum at u = 0 nor the recovery can take
        return P if k % 2 else None
    rungs = _climb(engine, abs(k), start[0])
    record("curve", "normalise")
    image = model.recover(start, *rungs)
    return model.leave(image if k > 0 else model.negate(image))


def multiply_abscissa(engine: Engine, k: int, x: FieldElement) -> FieldElement | None:
    """The x of k P from that of P, or None for the point at infinity."""
    model = engine.ladder_model()
    u = model.to_u(x)
    if not k or u == 0:
        return x if k % 2 else None
    (X, Z), _ = _climb(engine, abs(k), u)
    record("curve", "normalise")
    return None if Z == 0 else model.to_x(X * Z**-1)


def _climb(engine: Engine, k: int, u: Any) -> tuple[Abscissa, Abscissa]:
    """The abscissas of k P and (k + 1) P, for k >= 1."""
    model, kernel = engine.ladder_model(), engine.field._kernel
    start, constant = (u, engine.field.one()), model.ladder_constant
    rungs, bits = [start, model.first_double(*start)], f"{k:b}"[1:]
    record("curve", "double", 1 + len(bits))
    record("curve", "add", len(bits))
    with progress("Multiplying", len(bits)) as advance:
        if kernel and engine.runs_compiled():
            for first in range(0, len(bits), _BITS_PER_CALL):
                piece = bits[first : first + _BITS_PER_CALL]
                state = kernel.ladder(
                    (*rungs[0], *rungs[1]), u, constant, int(piece, 2), len(piece)
                )
                rungs = [state[:2], state[2:]]
                advance(len(piece))
        else:
            for bit in map(int, bits):
                rungs[1 - bit] = model.add(rungs[0], rungs[1], u)
                rungs[bit] = model.double(rungs[bit])
                advance(1)
    return rungs[0], rungs[1]
