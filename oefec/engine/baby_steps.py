"""Shanks's baby steps and giant steps, and the bare affine law of an equation that no curve object
holds, such as a twist that is only counted."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from math import isqrt
from typing import TypeAlias, cast

from oefec._base.progress import progress
from oefec._core._native import CurveKernel, FieldKernel
from oefec.arithmetic.element import AnyField
from oefec.backends.field import BackedField
from oefec.formulas import affine
from oefec.formulas.models.weierstrass import Affine, Weierstrass

Addition: TypeAlias = Callable[[Affine, Affine], Affine]


def kernel_of(field: AnyField) -> FieldKernel | None:
    return cast(BackedField, field).backends.kernel


def addition_on(field: AnyField, E: Weierstrass) -> Addition:
    kernel = kernel_of(field)
    return CurveKernel(kernel, E.invariants, 1).add if kernel else partial(affine.add, E)


def multiple(add: Addition, k: int, P: Affine) -> Affine:
    """For k >= 0."""
    start: Affine = None
    return reduce(lambda R, bit: add(add(R, R), P if bit == "1" else None), f"{k:b}", start)


def logarithms(
    add: Addition, E: Weierstrass, step: Affine, target: Affine, bound: int, description: str
) -> Iterator[int]:
    """The j in [0, bound) with j * step = target, ascending."""
    stride = isqrt(bound) + 1
    with progress(description, 2 * stride) as advance:
        baby_steps: dict[Affine, int] = {None: 0}
        reached = step
        while reached is not None and len(baby_steps) < stride:
            baby_steps[reached] = len(baby_steps)
            reached = add(reached, step)
            advance(1)
        if reached is None:  # the table holds the whole cyclic group
            yield from range(baby_steps.get(target, bound), bound, len(baby_steps))
            return
        giant_step = affine.negate(E, reached)
        for start in range(0, bound, stride):
            if start + (j := baby_steps.get(target, bound)) < bound:
                yield start + j
            target = add(target, giant_step)
            advance(1)
