"""What Kobayashi, Hoshino and Aoki claim in their abstract and conclusion."""

from collections.abc import Callable
from functools import partial

from oefec.papers.claim import Check, Question, Tables
from oefec.papers.cyclic_window import SHAPES
from oefec.papers.cyclic_window_timings import PAPER
from oefec.papers.evidence import (
    in_every_case,
    on_both_codes,
    saves_about,
    savings_text,
    span,
    value,
)
from oefec.papers.printed import PrintedTable

_TIME = "Scalar mult (us)"
_RIVALS = {"Pentium II": "[7] Pentium II, m = 13", "21164A": "[7] 21164"}  # by like machines
# Each machine's MHz, the nearest column of Table 3, and its kinds of sum and of doubling.
_MACHINES = {
    "Pentium II": (450, "(13, 14)", "(M)", "(P)"),
    "21164A": (500, "(7, 28)", "(A)", "(A)"),
    "21264": (500, "(7, 28)", "(P)", "(P)"),
}


def _savings(figure: Callable[[str, str], float], ours: str, theirs: str) -> list[float]:
    def operations(name: str, column: str) -> float:
        return figure(f"{name}: total", column) + figure(f"{name}: doublings", column)

    return [1 - operations(ours, column) / operations(theirs, column) for column in SHAPES]


def _operations_then(tables: Tables) -> Check:
    printed = PrintedTable(PAPER, 3).number

    def corrected(row: str, column: str) -> float:
        return value(tables(3), row, column) if row.startswith("Ours") else printed(row, column)

    savings, understated = (_savings(f, "Ours", "Lim-Hwang") for f in (corrected, printed))
    evidence = (
        f"Equation (7) saves {span(savings, '.0%')} on the figures quoted for Lim and Hwang. "
        f"Table 3 shows {span(understated, '.0%')}, as it counts the precomputation twice."
    )
    return Check(saves_about(0.15, savings), evidence, "formula")


def _operations_now(tables: Tables) -> Check:
    savings = _savings(partial(value, tables(3)), "Counted", "Counted Lim-Hwang")
    evidence = f"Real scalars take {span(savings, '.0%')} fewer than with our reconstructed comb."
    return Check(saves_about(0.15, savings), evidence, "symbolic")


def _time_savings(time: Callable[[str, str], float]) -> list[float]:
    return [1 - time(_TIME, ours) / time(_TIME, theirs) for ours, theirs in _RIVALS.items()]


def _speed_then(_: Tables) -> Check:
    savings = _time_savings(PrintedTable(PAPER, 4).number)
    evidence = f"On like machines, the paper's Table 4 has {savings_text(savings, 'time')}."
    return Check(saves_about(0.15, savings), evidence, "quoted")


@on_both_codes
def _speed_now(tables: Tables) -> Check:
    savings = _time_savings(partial(value, tables(4)))
    return Check(saves_about(0.15, savings), f"it takes {savings_text(savings, 'time')}")


def _times_then(tables: Tables) -> Check:
    cycles, shares = PrintedTable(PAPER, 4).number, []
    for machine, (megahertz, shape, sum_kind, doubling_kind) in _MACHINES.items():
        sums, doublings = (value(tables(3), f"Counted: {r}", shape) for r in ("total", "doublings"))
        work = sums * cycles(f"EC add {sum_kind}", machine)
        work += doublings * cycles(f"EC dbl {doubling_kind}", machine)
        shares.append(work / megahertz / cycles(_TIME, machine))
    evidence = (
        "Those machines are gone. At their unit costs, our counts of additions and doublings fill "
        f"{span(shares, '.0%')} of these times, which leaves room for the recoding and phi."
    )
    return Check("untested" if max(shares) <= 1 else "fails", evidence, "symbolic")


@on_both_codes
def _times_now(tables: Tables) -> Check:
    printed = PrintedTable(PAPER, 4)
    times = {machine: value(tables(4), _TIME, machine) for machine in _MACHINES}
    outcome = in_every_case(time <= printed.number(_TIME, m) for m, time in times.items())
    return Check(outcome, f"the three take {span(times.values(), '.0f')} us")


QUESTIONS = [
    Question(
        "Abstract",
        "The cyclic window takes about 15% fewer group operations than Lim and Hwang's method.",
        _operations_then,
        _operations_now,
    ),
    Question(
        "Conclusion",
        "It makes k P about 15% faster than Lim and Hwang's results.",
        _speed_then,
        _speed_now,
    ),
    Question(
        "Abstract, conclusion",
        "k P can be done in 573, 595 and 254 us on a Pentium II, a 21164A and a 21264.",
        _times_then,
        _times_now,
    ),
]
