"""Exported C on simulated microcontrollers, beside what the model predicts for it."""

from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from oefec._base.display import Sheet
from oefec._base.progress import progress
from oefec.benchmark.simulators import absent_tools, simulate
from oefec.curves.catalogue import curve
from oefec.curves.scalars import plan
from oefec.explore.curves import find_curves
from oefec.fields.factory import GF


class Pair(NamedTuple):
    curve: str | tuple[int, int]  # a name, or the p and m of the curve that seed 0 finds
    method: str
    options: Mapping[str, Any] = {}
    scalars: int = 1  # its row shows the slowest


TARGET = Pair((223, 37), "auto", {"ram": 4096}, scalars=20)
# The model's overheads were set with these at hand, and with the target.
KNOWN = (
    Pair((239, 17), "cyclic-window"),
    Pair((239, 17), "wnaf"),
    Pair("lee-1k", "cyclic-window"),
    Pair("kobayashi-7", "cyclic-window"),
    Pair("p-192", "wnaf"),
    Pair("brainpoolP160r1", "wnaf"),
    Pair("lim-hwang-2", "wnaf"),
    Pair("kobayashi-13", "wnaf"),
    Pair("oefec-256", "cyclic-window"),
    Pair("secp256k1", "wnaf", {"coordinates": "jacobian"}),
    Pair("p-256", "wnaf"),
    Pair((191, 19), "cyclic-window"),
    Pair("lee-3k", "cyclic-window", {"table_size": 3}),
    Pair("lee-4k", "cyclic-window"),
    Pair("lim-hwang-10", "wnaf"),
    Pair("lim-hwang-3", "wnaf", {"coordinates": "xyzz"}),
    Pair("p-224", "wnaf"),
)
# These test the model, and none shares its field with a known pair. A pair that leads to a change
# of the model must move to that list.
HELD_OUT = (
    Pair((233, 29), "cyclic-window"),
    Pair("lim-hwang-7", "cyclic-window"),
    Pair("lim-hwang-1", "wnaf"),
    Pair("lim-hwang-5", "wnaf"),
    Pair("lim-hwang-2b", "wnaf", {"coordinates": "jacobian"}),
    Pair("lee-2r", "wnaf", {"w": 3}),
)
GROUPS: Sequence[tuple[str, str, Sequence[Pair]]] = (
    ("avr", "128 bits", [TARGET]),
    ("avr", "known", KNOWN),
    ("avr", "held out", HELD_OUT),
    ("cortex-m0", "held out", HELD_OUT),
    ("cortex-m4", "held out", HELD_OUT),
)
_HEADINGS = "Predicted", "Measured", "Ratio", "Predicted RAM", "Stack", "Constants", "Code"
_METHOD = (
    "Cycles and bytes of one call of curve_multiply, compiled with -O2. An AVR keeps the constants "
    "in RAM too. Its cycles are exact; those of a Cortex-M are estimated from the instructions "
    "that ran."
)


class _Figures(NamedTuple):
    work: str
    predicted: int
    measured: int
    ratio: float
    predicted_ram: int
    stack: int
    constants: int
    code: int


def _run(pair: Pair, machine: str, rng: Random) -> list[_Figures]:
    """For each of its scalars, which are as long as the subgroup's order."""
    if isinstance(pair.curve, str):
        name, E = pair.curve, curve(pair.curve)
    else:
        name, [E] = "GF({}^{})".format(*pair.curve), find_curves(GF(*pair.curve), seed=0)
    n = E.subgroup_order()
    scalars = [rng.randrange(n // 2, n) for _ in range(pair.scalars)]
    with TemporaryDirectory() as folder:
        export = E.to_c(folder, pair.method, machine, **pair.options)
        runs = [*simulate(export.folder, machine, scalars, E.generator())]
    options = (f"{key}={value}" for key, value in export.options.items())
    work = ", ".join((name, export.method, *options))
    predictions = (plan(E, k, export.method, **export.options).cycles(machine) for k in scalars)
    return [
        _Figures(work, cycles, run.cycles, cycles / run.cycles, export.memory.ram, *run[1:])
        for cycles, run in zip(predictions, runs, strict=True)
    ]


def compare(rng: Random) -> Sheet:
    rows: list[tuple[object, ...]] = []
    notes = [_METHOD]
    with progress("Simulating", sum(len(pairs) for _, _, pairs in GROUPS)) as advance:
        for machine, role, pairs in GROUPS:
            if absent := absent_tools(machine):
                notes += (f"{tool} is absent, so {machine} is not simulated." for tool in absent)
                continue
            found = []
            for pair in pairs:
                runs = _run(pair, machine, rng)
                found.append(f := max(runs, key=lambda run: run.measured))
                rows.append((f.work, machine, role, *f._replace(ratio=round(f.ratio, 3))[1:]))
                if len(runs) > 1:
                    mean = fmean(run.measured for run in runs)
                    notes.append(
                        f'The row "{role}" is the slowest of {len(runs)} scalars, whose mean is '
                        f"{mean:,.0f} cycles."
                    )
                advance(1)
            if role == "held out":
                notes.append(_verdict(machine, found))
    headings = "Work", "Machine", "Pair", *_HEADINGS
    return Sheet("Exported C on microcontrollers", headings, rows, [*dict.fromkeys(notes)])


def _verdict(machine: str, found: Sequence[_Figures]) -> str:
    error = max(abs(f.ratio - 1) for f in found)
    is_same = sorted(found, key=lambda f: f.predicted) == sorted(found, key=lambda f: f.measured)
    order = "the same" if is_same else "another"
    return f"On {machine} the held-out pairs are predicted within {error:.1%}, in {order} order."
