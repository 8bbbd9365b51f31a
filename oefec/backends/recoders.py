"""The listed methods that have a recoder in C. Their tables are recorded here, once for a curve."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, cast

from oefec._core._native import (
    BasePhiRecoder,
    BinaryRecoder,
    BlockRecoder,
    ColumnKernel,
    CombRecoder,
    CyclicRecoder,
    LookaheadRecoder,
    Modulus,
    NafRecoder,
    Program,
    Recoder,
    TauNafRecoder,
)
from oefec.backends.assembly import assemble, words
from oefec.backends.curve_kernels import CurveKernels
from oefec.backends.glv_recoder import glv_recoder
from oefec.backends.windows import FASTEST_SOLVER
from oefec.integers.recoding.comb import places
from oefec.integers.recoding.covers import cover_search
from oefec.integers.recoding.signed import AnyTable
from oefec.integers.recoding.tau_naf import representatives
from oefec.integers.recoding.window import WindowTable, greedy_patterns
from oefec.methods import base_phi, koblitz, lim_lee
from oefec.methods.cyclic_window import choose_table, table_points
from oefec.methods.double_and_add import odd_multiples
from oefec.methods.trace import trace
from oefec.methods.windows import block_multiples, levelled_odd_multiples
from oefec.plans.group import Group
from oefec.plans.law import Law
from oefec.plans.steps import Recorder

MAX_COLUMN_BITS = 32  # the cyclic window's recoder keeps a column in one word
MAX_LOOKAHEAD_DEGREE = 15  # and the lookahead's keeps the digits in the lanes of one vector


def binary_recoder(kernels: CurveKernels, law: Law) -> Recoder:
    return BinaryRecoder(*_table(kernels, law, 1, lambda _group, P, _width: [P]), law)


def block_recoder(kernels: CurveKernels, law: Law, w: int) -> Recoder:
    table = _table(kernels, law, w, lambda *given: [*block_multiples(*given).values()])
    return BlockRecoder(*table, law, w)


def wnaf_recoder(kernels: CurveKernels, law: Law, w: int) -> Recoder:
    return NafRecoder(*_table(kernels, law, w, odd_multiples), law, w)


def sliding_recoder(kernels: CurveKernels, law: Law, w: int) -> Recoder:
    return NafRecoder(*_table(kernels, law, w, levelled_odd_multiples), law, w)


def tau_recoder(kernels: CurveKernels, law: Law, w: int) -> Recoder:
    facts = kernels.facts
    alphas = words([c % 2**32 for alpha in representatives(facts.ring, w) for c in alpha])
    table = _table(kernels, law, w, koblitz.alpha_points)
    return TauNafRecoder(*table, law, w, alphas, facts.ring.t, koblitz.reduction(facts))


def _table(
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
    programs = _traced_table(kernels, law, partial(_window_entries, table))
    optimal, patterns = None, []
    if cover == "greedy" and isinstance(table, WindowTable):
        place = {entry: i for i, entry in enumerate(table)}
        patterns = [(bits, place[u], i) for bits, (i, u) in greedy_patterns(table).items()]
    else:
        optimal = cast(ColumnKernel, cover_search(table, FASTEST_SOLVER))
    flat = words([n for pattern in patterns for n in pattern])
    return CyclicRecoder(*programs, flat, kernels.ring, optimal)


def lookahead_recoder(kernels: CurveKernels, law: Law, table: AnyTable) -> Recoder | None:
    if table.m > MAX_LOOKAHEAD_DEGREE:
        return None
    columns = cast(ColumnKernel, cover_search(table, FASTEST_SOLVER))
    programs = _traced_table(kernels, law, partial(_window_entries, table))
    return LookaheadRecoder(*programs, kernels.ring, columns)


def _window_entries(table: AnyTable, group: Group, P: Any) -> list[Any]:
    points = table_points(group, P, table)
    return [points[entry] for entry in table]


def comb_recoder(
    subset_sums: Callable[[Group, Any, tuple[int, ...]], dict[int, Any]],
    kernels: CurveKernels,
    law: Law,
    groups: tuple[int, ...],
    recoding: str,
) -> Recoder:
    def entries(group: Group, P: Any) -> list[Any]:
        S = subset_sums(group, P, groups)
        return [S[n << span.start] for span in places(groups) for n in range(1, 1 << len(span))]

    return CombRecoder(*_traced_table(kernels, law, entries), kernels.ring, bytes(groups), recoding)


def base_phi_recoder(method: str, kernels: CurveKernels, law: Law, w: int = 0) -> Recoder:
    """Its tables are written in C too, so only P is kept beside the trace."""
    wraps = base_phi.wraps(kernels.facts, signed=method != "proposal-1")
    programs = _traced_table(kernels, law, lambda _, P: [P])
    slant = kernels.facts.ring.t // 2 if wraps else 0
    return BasePhiRecoder(
        programs.trace,
        programs.trace_register,
        law,
        kernels.ring,
        for_any=_modulus(kernels, slant, trace_zero=False),
        for_trace_zero=_modulus(kernels, slant, trace_zero=True),
        method=method,
        width=w,
        wraps=wraps,
    )


def _modulus(kernels: CurveKernels, slant: int, trace_zero: bool) -> Modulus:
    """What kills the points, for rounding in the basis 1, phi - slant."""
    ring = kernels.facts.ring
    r, s = modulus = ring.annihilator(kernels.facts.degree, trace_zero)
    basis = [*modulus, *ring.multiply(modulus, (-slant, 1))]
    return Modulus(kernels.ring, ring.norm(modulus), [r + (ring.t - slant) * s, -s], basis)


class _TracedTable(NamedTuple):
    table: Program
    entries: bytes  # the register of each
    law: Law
    trace: Program  # which runs first, unless the trace is known to be zero
    trace_register: int


def _traced_table(
    kernels: CurveKernels, law: Law, make_table: Callable[[Group, Any], list[Any]]
) -> _TracedTable:
    group = Recorder(kernels.facts)
    trace_value = group.number(trace(group, group.input))
    trace_steps = len(group.steps)
    entries = [group.number(Q) for Q in make_table(group, group.input)]
    code, register_of, registers = assemble(group.steps, [trace_value, *entries])
    kernel = kernels.under(law)
    return _TracedTable(
        Program(kernel, b"".join(code[trace_steps:]), registers),
        words([register_of[v] for v in entries]),
        law,
        Program(kernel, b"".join(code[:trace_steps]), registers),
        register_of[trace_value],
    )


# Each takes the curve's kernels, the law and the method's settled options. None declines.
RECODERS: dict[str, Callable[..., Recoder | None]] = {
    "binary": binary_recoder,
    "wnaf": wnaf_recoder,
    "cyclic-window": cyclic_recoder,
    "cyclic-window-lookahead": lookahead_recoder,
    "signed-window": lambda kernels, law, w: sliding_recoder(kernels, law, w + 1),
    "signed-binary": lambda kernels, law: cyclic_recoder(
        kernels, law, choose_table(kernels.facts, 0)
    ),
    "sliding-window": sliding_recoder,
    "2^w-ary": block_recoder,
    "lim-lee": partial(comb_recoder, lim_lee.subset_sums),
    "lim-lee-si": partial(comb_recoder, lim_lee.simultaneous_subset_sums),
    **{
        name: partial(base_phi_recoder, name)
        for name in ("mueller", "cheon", "mbb", "proposal-1", "proposal-2")
    },
    "tau-naf": tau_recoder,
    "glv": glv_recoder,
}
