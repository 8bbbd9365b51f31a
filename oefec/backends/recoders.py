"""Running on the kernel: any plan, and the methods that have a recoder in C."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, cast

from oefec._core._native import (
    ColumnKernel,
    CyclicRecoder,
    NafRecoder,
    Program,
    Recoder,
    TauNafRecoder,
)
from oefec.backends.assembly import assemble, words
from oefec.formulas.models.weierstrass import Affine
from oefec.integers.recoding.covers import covers_of
from oefec.integers.recoding.signed import AnyTable
from oefec.integers.recoding.tau_naf import representatives
from oefec.integers.recoding.window import WindowTable
from oefec.methods import koblitz
from oefec.methods.cyclic_window import table_points
from oefec.methods.double_and_add import odd_multiples
from oefec.methods.trace import trace
from oefec.methods.windows import levelled_odd_multiples
from oefec.plans.facts import Engine, Multiplier
from oefec.plans.group import Group
from oefec.plans.law import Law
from oefec.plans.steps import Recorder, Step

if TYPE_CHECKING:
    from oefec.curves.curve import EllipticCurve

MAX_COLUMN_BITS = 32  # the cyclic window's recoder keeps a column in one word


def compile_steps(
    engine: Engine, steps: Sequence[Step], result: int, law: Law
) -> tuple[Program, int]:
    """The program, and the register of its result."""
    code, register_of, registers = assemble(steps, [result])
    return Program(engine.model_kernel(law), b"".join(code), registers), register_of[result]


def run_compiled(engine: Engine, steps: Sequence[Step], result: int, law: Law, P: Affine) -> Affine:
    program, register = compile_steps(engine, steps, result, law)
    model = engine.model(law)
    image = program.run(model.enter(P) if model else P, register, law)
    return model.leave(image) if model else image


def wnaf_recoder(curve: EllipticCurve, law: Law, w: int) -> Recoder:
    return NafRecoder(*_naf_table(curve, law, w, odd_multiples), law, w)


def sliding_recoder(curve: EllipticCurve, law: Law, w: int) -> Recoder:
    return NafRecoder(*_naf_table(curve, law, w, levelled_odd_multiples), law, w)


def tau_recoder(curve: EllipticCurve, law: Law, w: int) -> Recoder:
    engine = curve._engine
    alphas = words([c % 2**32 for alpha in representatives(engine.ring, w) for c in alpha])
    table = _naf_table(curve, law, w, koblitz.alpha_points)
    return TauNafRecoder(*table, law, w, alphas, engine.ring.t, koblitz.reduction(engine))


def _naf_table(
    curve: EllipticCurve, law: Law, width: int, make_table: Callable[[Group, Any, int], list[Any]]
) -> tuple[Program, bytes]:
    """The program, and the register of each entry."""
    group = Recorder(curve)
    entries = [group.number(Q) for Q in make_table(group, group.input, width)]
    code, register_of, registers = assemble(group.steps, entries)
    table = Program(curve._engine.model_kernel(law), b"".join(code), registers)
    return table, words([register_of[v] for v in entries])


def cyclic_recoder(
    curve: EllipticCurve, law: Law, table: AnyTable, cover: str = "greedy"
) -> Recoder | None:
    if table.m > MAX_COLUMN_BITS:
        return None
    group, engine = Recorder(curve), curve._engine
    trace_value = group.number(trace(group, group.input))
    trace_steps = len(group.steps)
    points = table_points(group, group.input, table)
    entries = [group.number(points[entry]) for entry in table]
    code, register_of, registers = assemble(group.steps, [trace_value, *entries])
    kernel = engine.model_kernel(law)
    optimal = None
    if cover == "greedy" and isinstance(table, WindowTable):
        place = {entry: i for i, entry in enumerate(table)}
        patterns = [(bits, place[u], i) for bits, (i, u) in table._patterns.items()]
    else:
        optimal = cast(ColumnKernel, covers_of(table, "native"))
        patterns = [(0, u, i) for u in range(len(table)) for i in range(table.m)]
    return CyclicRecoder(
        table=Program(kernel, b"".join(code[trace_steps:]), registers),
        entries=words([register_of[v] for v in entries]),
        law=law,
        trace=Program(kernel, b"".join(code[:trace_steps]), registers),
        trace_register=register_of[trace_value],
        patterns=words([n for pattern in patterns for n in pattern]),
        ring=engine.ring_kernel,
        optimal=optimal,
    )


def as_multiplier(engine: Engine, law: Law, recoder: Recoder) -> Multiplier:
    model = engine.model(law)
    if model is None:
        return recoder

    def through_model(k: int, P: Affine, trace_zero: bool | None) -> tuple[Affine, bool | None]:
        image, trace_zero = recoder(k, model.enter(P), trace_zero)
        return model.leave(image), trace_zero

    return through_model
