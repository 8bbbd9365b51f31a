"""The listed methods that have a recoder in C. Their tables are recorded here, once for a curve."""

from collections.abc import Callable
from typing import Any, cast

from oefec._core._native import (
    ColumnKernel,
    CyclicRecoder,
    NafRecoder,
    Program,
    Recoder,
    TauNafRecoder,
)
from oefec.backends.assembly import assemble, words
from oefec.backends.curve_kernels import CurveKernels
from oefec.backends.windows import FASTEST_SOLVER
from oefec.integers.recoding.covers import cover_search
from oefec.integers.recoding.signed import AnyTable
from oefec.integers.recoding.tau_naf import representatives
from oefec.integers.recoding.window import WindowTable, greedy_patterns
from oefec.methods import koblitz
from oefec.methods.cyclic_window import choose_table, table_points
from oefec.methods.double_and_add import odd_multiples
from oefec.methods.trace import trace
from oefec.methods.windows import levelled_odd_multiples
from oefec.plans.group import Group
from oefec.plans.law import Law
from oefec.plans.steps import Recorder

MAX_COLUMN_BITS = 32  # the cyclic window's recoder keeps a column in one word


def wnaf_recoder(kernels: CurveKernels, law: Law, w: int) -> Recoder:
    return NafRecoder(*_naf_table(kernels, law, w, odd_multiples), law, w)


def sliding_recoder(kernels: CurveKernels, law: Law, w: int) -> Recoder:
    return NafRecoder(*_naf_table(kernels, law, w, levelled_odd_multiples), law, w)


def tau_recoder(kernels: CurveKernels, law: Law, w: int) -> Recoder:
    facts = kernels.facts
    alphas = words([c % 2**32 for alpha in representatives(facts.ring, w) for c in alpha])
    table = _naf_table(kernels, law, w, koblitz.alpha_points)
    return TauNafRecoder(*table, law, w, alphas, facts.ring.t, koblitz.reduction(facts))


def _naf_table(
    kernels: CurveKernels, law: Law, width: int, make_table: Callable[[Group, Any, int], list[Any]]
) -> tuple[Program, bytes]:
    """The program, and the register of each entry."""
    group = Recorder(kernels.facts)
    entries = [group.number(Q) for Q in make_table(group, group.input, width)]
    code, register_of, registers = assemble(group.steps, entries)
    table = Program(kernels.under(law), b"".join(code), registers)
    return table, words([register_of[v] for v in entries])


def cyclic_recoder(
    kernels: CurveKernels, law: Law, table: AnyTable, cover: str = "greedy"
) -> Recoder | None:
    if table.m > MAX_COLUMN_BITS:
        return None
    group = Recorder(kernels.facts)
    trace_value = group.number(trace(group, group.input))
    trace_steps = len(group.steps)
    points = table_points(group, group.input, table)
    entries = [group.number(points[entry]) for entry in table]
    code, register_of, registers = assemble(group.steps, [trace_value, *entries])
    kernel = kernels.under(law)
    optimal = None
    if cover == "greedy" and isinstance(table, WindowTable):
        place = {entry: i for i, entry in enumerate(table)}
        patterns = [(bits, place[u], i) for bits, (i, u) in greedy_patterns(table).items()]
    else:
        optimal = cast(ColumnKernel, cover_search(table, FASTEST_SOLVER))
        patterns = [(0, u, i) for u in range(len(table)) for i in range(table.m)]
    return CyclicRecoder(
        table=Program(kernel, b"".join(code[trace_steps:]), registers),
        entries=words([register_of[v] for v in entries]),
        law=law,
        trace=Program(kernel, b"".join(code[:trace_steps]), registers),
        trace_register=register_of[trace_value],
        patterns=words([n for pattern in patterns for n in pattern]),
        ring=kernels.ring,
        optimal=optimal,
    )


# Each takes the curve's kernels, the law and the method's settled options. None declines.
RECODERS: dict[str, Callable[..., Recoder | None]] = {
    "wnaf": wnaf_recoder,
    "cyclic-window": cyclic_recoder,
    "signed-window": lambda kernels, law, w: sliding_recoder(kernels, law, w + 1),
    "signed-binary": lambda kernels, law: cyclic_recoder(
        kernels, law, choose_table(kernels.facts, 0)
    ),
    "sliding-window": sliding_recoder,
    "tau-naf": tau_recoder,
}
