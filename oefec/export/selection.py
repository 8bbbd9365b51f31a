"""What can be exported, and the choice of the quickest method that fits."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from oefec._base.arguments import one_of
from oefec.engine.choice import Choice, choose
from oefec.engine.engine import Engine
from oefec.integers.recoding.schedule import build_schedule
from oefec.integers.recoding.window import table_of_at_most
from oefec.machines.cycles import checks_cycles, steps_cycles
from oefec.machines.machine import Machine
from oefec.machines.memory import Memory, memory_of, most_of, ram_on
from oefec.methods.listing import Options
from oefec.plans.curve_formulas import model_obstacle
from oefec.plans.facts import CurveFacts
from oefec.plans.known import NOTHING, TRACE_ZERO

# The C counts limbs, bytes and entries in one byte, and holds a column in one integer.
MAX_BITS, MAX_DEGREE, MAX_ENTRIES, MAX_WIDTH = 1000, 64, 128, 8
MAX_LISTED_DEGREE = 13  # optimal covers take 3 kB of constants there, and 40 kB at degree 17
_METHODS = "cyclic-window", "wnaf"
_INVERSIONS = "auto", "itoh-tsujii", "bailey-paar"
_TABLE_SIZES = 0, 1, 2, 3, 4, 6, 8, 11, 15, 19, 24, 31, 40, 52, 63
_SIZE_OPTIONS = "w", "table", "table_size"
_SCALARS = 3
_LARGEST_SHORT_OBJECT = 2**15 - 1  # bytes, where int has 16 bits


class Selection(NamedTuple):
    choice: Choice
    options: Options  # with which `oefec.plan` makes the same choice
    cycles: int
    memory: Memory

    @property
    def needs_trace_zero(self) -> bool:
        return _needs_trace_zero(self.choice)


def select(
    engine: Engine, method: object, machine: Machine, ram: int | None, options: Options
) -> Selection:
    """The method as named. "auto", or a limit on the RAM, tries what the options leave open."""
    facts = engine.facts
    _check_field(facts)
    if not isinstance(method, str) or method not in ("auto", *_METHODS):
        shown = repr(method) if isinstance(method, str) else "a method of your own"
        raise ValueError(f'C is written for "cyclic-window", "wnaf" and "auto", not for {shown}')
    scalars = _typical_scalars(engine)
    checked = choose(facts, scalars[0], method, {**options})  # refuses an option that it lacks
    if isinstance(options.get("table"), Iterator):  # which that has used up
        options = options | {"table": checked.options["table"]}
    limit = min(ram or inf, _LARGEST_SHORT_OBJECT if machine.word_size <= 16 else inf)

    def ram_of(found: Selection) -> int:
        return ram_on(machine, found.memory.ram, found.memory.tables)

    tried: list[Selection] = []
    for name, series in _series(facts, method, ram is not None, options):
        cycles: list[int] = []
        for candidate in series:
            tried.append(found := _priced(engine, name, candidate, scalars, machine))
            cycles.append(found.cycles)
            if ram_of(found) > limit or min(cycles) < min(cycles[-2:]):
                break  # larger tables take more RAM, and have stopped paying
    if not (fitting := [found for found in tried if ram_of(found) <= limit]):
        least = min(map(ram_of, tried))
        raise ValueError(
            f"this needs {least:,} bytes of RAM at least, and there are {limit:,}; "
            "take a smaller table or a smaller field"
        )
    return min(fitting, key=lambda found: found.cycles)


def _check_field(facts: CurveFacts) -> None:
    F = facts.field
    if F.backends.representation.is_tower:
        raise ValueError(
            "C is written for a field made by GF, not for a tower; take GF(p, m) with a modulus "
            "x^m - omega, and carry the coefficients over with the tower's an_embedding(field)"
        )
    if F.characteristic() == 2 or any(F.modulus()[1:-1]):
        raise ValueError(
            f"C is written for odd p with a modulus x^m - omega, prime fields included, and {F} "
            "is no such field; plan.cycles(machine) still prices it"
        )
    if F.order().bit_length() > MAX_BITS or F.degree() > MAX_DEGREE:
        raise ValueError(
            f"C is written for fields of up to {MAX_BITS:,} bits and of degree up to {MAX_DEGREE}"
        )


def _typical_scalars(engine: Engine) -> list[int]:
    """As long as the subgroup's order, if that can be had without counting points."""
    n, rng = engine.field.order(), Random(0)
    if engine.orders.is_known:
        with suppress(ValueError):
            n = engine.orders.subgroup_order()
    return [rng.randrange(1 << n.bit_length() - 1, n + 1) for _ in range(_SCALARS)]


def _series(
    facts: CurveFacts, method: str, is_limited: bool, options: Options
) -> Iterator[tuple[str, list[Options]]]:
    """Each method with lists of options, along which its table grows."""
    if method != "auto":
        is_open = is_limited and all(options.get(key) is None for key in _SIZE_OPTIONS)
        sizes = _sizes(facts, method) if is_open else [{}]
        yield method, [options | size for size in sizes]
        return
    systems: list[Options] = [{}]
    if not options.keys() & {"coordinates", "doubling"}:
        models = {"mixed": "weierstrass", "lim-hwang": "weierstrass", "edwards": "edwards"}
        names = [name for name, model in models.items() if not model_obstacle(facts, model)]
        systems = [{"coordinates": name} for name in (*names, "affine")]
    has_phi = facts.counts_quickly and not facts.frobenius_obstacle()
    for name in _METHODS if has_phi else ["wnaf"]:
        any_point = {"reduce": "full"} if name == "cyclic-window" else {}  # as k * P takes them all
        for system in systems:
            yield name, [size | any_point | system | options for size in _sizes(facts, name)]


def _sizes(facts: CurveFacts, method: str) -> list[Options]:
    if method == "wnaf":
        return [{"w": w} for w in range(2, MAX_WIDTH + 1)]
    whole = table_of_at_most(facts.degree, _TABLE_SIZES[-1]).L
    return [{"table_size": L} for L in sorted({min(L, whole) for L in _TABLE_SIZES})]


def _needs_trace_zero(choice: Choice) -> bool:
    return choice.name == "cyclic-window" and choice.options.get("reduce") != "full"


def _priced(
    engine: Engine, method: str, options: Options, scalars: list[int], machine: Machine
) -> Selection:
    facts = engine.facts
    choice = choose(facts, scalars[0], method, {**options})
    _check_choice(facts, choice)
    recordings = [choice.record(facts, k) for k in scalars]
    requires = TRACE_ZERO if _needs_trace_zero(choice) else NOTHING
    cycles = fmean(steps_cycles(facts, recording, machine) for recording in recordings)
    cycles += checks_cycles(engine, recordings[0], machine, requires)
    if method == "wnaf":  # the default width depends on the scalar, and that of the C must not
        options = options | {"w": choice.options["w"]}
    # The C has room for the digits of a scalar as long as the field, whatever the subgroup.
    longest = choice.record(facts, facts.field.order() + scalars[0])
    memory = most_of(memory_of(facts, recording) for recording in (*recordings, longest))
    return Selection(choice, options, round(cycles), memory)


def _check_choice(facts: CurveFacts, choice: Choice) -> None:
    options: dict[str, Any] = choice.options
    one_of(choice.law.inverse, _INVERSIONS, "inversion for C")
    if options.get("w", 0) > MAX_WIDTH:
        raise ValueError(f"C is written for a width w of up to {MAX_WIDTH}")
    if choice.name != "cyclic-window":
        return
    table = options["table"]
    if facts.degree > MAX_LISTED_DEGREE and options["cover"] == "optimal":
        raise ValueError(
            f"the C lists every optimal cover, which is too much above degree {MAX_LISTED_DEGREE}; "
            'use cover="greedy"'
        )
    if len(table) > MAX_ENTRIES or 1 + sum(map(len, build_schedule(table))) > MAX_ENTRIES:
        raise ValueError(f"C is written for a table of up to {MAX_ENTRIES} points")
