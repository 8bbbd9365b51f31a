"""The trace of Frobenius over the least field GF(q) that defines a curve, for q up to 2^64.

Baby steps and giant steps on the curve and on its twist in turn (Mestre), in O(q^(1/4)) additions.
For q above 49 the two always pin the trace down: Cremona and Sutherland, "On a theorem of Mestre
and Schoof".
"""

from itertools import islice
from math import isqrt
from random import Random

from oefec._core._native import CurveKernel
from oefec.arithmetic.element import FieldElement
from oefec.engine.baby_steps import addition_on, kernel_of, logarithms, multiple
from oefec.fields.factory import GF
from oefec.formulas import affine
from oefec.formulas.models.solving import Subfield
from oefec.formulas.models.weierstrass import Affine, Weierstrass
from oefec.plans.facts import CurveFacts

_ENUMERATED_ORDER = 49
_POINTS_TRIED = 3
_COUNTING = "Counting points"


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
    if (field_kernel := kernel_of(field)) is None or q <= _ENUMERATED_ORDER:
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
        add, P = addition_on(field, E), subfield.random_point(E, rng)
        # The order is q + 1 - sign * t, so for the right index j: j * step = target.
        target = multiple(add, q + 1 - sign * traces.start, P)
        step = multiple(add, traces.step, P if sign > 0 else affine.negate(E, P))
        first, *second = islice(logarithms(add, E, step, target, len(traces), _COUNTING), 2)
        traces = traces[first :: second[0] - first if second else len(traces)]
        sign = -sign
    return traces[0]


def small_order(facts: CurveFacts, P: Affine) -> int | None:
    """The order of P if it is small: below 2^24, or 2^16 where the sums run in Python."""
    add, bound = (
        addition_on(facts.field, facts.equation),
        2**24 if kernel_of(facts.field) else 2**16,
    )
    return next(filter(None, logarithms(add, facts.equation, P, None, bound, _COUNTING)), None)
