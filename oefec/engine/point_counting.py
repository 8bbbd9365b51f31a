"""The trace of Frobenius over the least field GF(q) that defines a curve, for q below 2^64.

Baby steps and giant steps on the curve and on its twist in turn (Mestre), in O(q^(1/4)) additions.
For q above 49 the two always pin the trace down: Cremona and Sutherland, "On a theorem of Mestre
and Schoof".
"""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from itertools import islice
from math import isqrt
from random import Random
from typing import TypeAlias, cast

from oefec._base.progress import progress
from oefec._core._native import CurveKernel, FieldKernel
from oefec.arithmetic.element import AnyField, FieldElement
from oefec.backends.field import BackedField
from oefec.fields.factory import GF
from oefec.formulas import affine
from oefec.formulas.models.solving import Subfield
from oefec.formulas.models.weierstrass import Affine, Weierstrass
from oefec.plans.facts import CurveFacts

_ENUMERATED_ORDER = 49
_POINTS_TRIED = 3

_Law: TypeAlias = Callable[[Affine, Affine], Affine]


def count_trace(facts: CurveFacts) -> int:
    field, E = facts.field, facts.equation
    if facts.subfield_degree == 1:
        field = GF(field.characteristic())
        E = Weierstrass([field(a) for a in E.invariants])
    subfield = Subfield(field, facts.subfield_degree)
    t = only_trace(subfield, E.invariants, Random(0))
    return trace_over(subfield, E) if t is None else t


def only_trace(subfield: Subfield, invariants: tuple[FieldElement, ...], rng: Random) -> int | None:
    """In the kernel, if there is one and a few points of the curve alone pin the trace down."""
    field, q = subfield.field, subfield.order
    if (field_kernel := _kernel_of(field)) is None or q <= _ENUMERATED_ORDER:
        return None
    kernel = CurveKernel(field_kernel, invariants, 1)
    is_drawn = field.order() == q and field.characteristic() > 2 and not any(invariants[:3])
    for _ in range(_POINTS_TRIED):
        if is_drawn:
            P = kernel.draw(rng.getrandbits, 128, None)
        else:
            P = subfield.random_point(Weierstrass(invariants), rng)
        if (t := kernel.only_trace(P, q, isqrt(4 * q))) is not None:
            return t
    return None


def trace_over(subfield: Subfield, E: Weierstrass) -> int:
    field, q, rng = subfield.field, subfield.order, Random(0)
    if q <= _ENUMERATED_ORDER:
        return q - sum(len(subfield.ordinates(E, x)) for x in subfield.elements(rng))

    bound = isqrt(4 * q)
    traces = range(-bound, bound + 1)  # Hasse
    curves = {1: E, -1: subfield.twist(E, rng)}
    sign = 1
    while len(traces) > 1:
        E = curves[sign]
        add, P = _law(field, E), subfield.random_point(E, rng)
        # The order is q + 1 - sign * t, so for the right index j: j * step = target.
        target = _times(add, q + 1 - sign * traces.start, P)
        step = _times(add, traces.step, P if sign > 0 else affine.negate(E, P))
        first, *second = islice(_logarithms(add, E, step, target, len(traces)), 2)
        traces = traces[first :: second[0] - first if second else len(traces)]
        sign = -sign
    return traces[0]


def small_order(facts: CurveFacts, P: Affine) -> int | None:
    """The order of P if it is small: below 2^24, or 2^16 where the sums run in Python."""
    add, bound = _law(facts.field, facts.equation), 2**24 if _kernel_of(facts.field) else 2**16
    return next(filter(None, _logarithms(add, facts.equation, P, None, bound)), None)


def _kernel_of(field: AnyField) -> FieldKernel | None:
    return cast(BackedField, field).backends.kernel


def _law(field: AnyField, E: Weierstrass) -> _Law:
    kernel = _kernel_of(field)
    return CurveKernel(kernel, E.invariants, 1).add if kernel else partial(affine.add, E)


def _times(add: _Law, k: int, P: Affine) -> Affine:
    start: Affine = None
    return reduce(lambda R, bit: add(add(R, R), P if bit == "1" else None), f"{k:b}", start)


def _logarithms(
    add: _Law, E: Weierstrass, step: Affine, target: Affine, bound: int
) -> Iterator[int]:
    """The j in [0, bound) with j * step = target, ascending."""
    stride = isqrt(bound) + 1
    with progress("Counting points", 2 * stride) as advance:
        baby_steps: dict[Affine, int] = {None: 0}
        multiple = step
        while multiple is not None and len(baby_steps) < stride:
            baby_steps[multiple] = len(baby_steps)
            multiple = add(multiple, step)
            advance(1)
        if multiple is None:  # the table holds the whole cyclic group
            yield from range(baby_steps[target], bound, len(baby_steps))
            return
        giant_step = affine.negate(E, multiple)
        for start in range(0, bound, stride):
            if start + (j := baby_steps.get(target, bound)) < bound:
                yield start + j
            target = add(target, giant_step)
            advance(1)
