"""The memory that a plan needs on a small machine."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from oefec._stored import Reduced, restores, stored
from oefec.formulas.coordinates.affine import Affine
from oefec.formulas.coordinates.roles import roles
from oefec.formulas.coordinates.tracing import Formulas
from oefec.formulas.programs.scheduling import schedule
from oefec.integers.recoding.lookahead import CHOICES
from oefec.machines.binary_cycles import COMB_WIDTH
from oefec.machines.layout import Layout, whole_words
from oefec.machines.machine import Machine
from oefec.machines.recoding_cycles import (
    LOOKAHEAD,
    SEARCH,
    table_entries,
    terms_of_a_column,
    uses_phi,
)
from oefec.methods.window_search import DEFAULT_BEAM
from oefec.plans.curve_formulas import formulas_on
from oefec.plans.facts import CurveFacts
from oefec.plans.recording import Recording
from oefec.plans.steps import last_uses

# Bytes of return addresses, saved registers and counters at the deepest call, with 32-bit words.
_FRAMES = 380
_AFFINE_TEMPORARIES, _LADDER_ELEMENTS = 4, 10


@restores("memory")
class Memory(NamedTuple):
    """The memory that a scalar multiplication needs, as `Plan.memory` gives it.

    Attributes:
        points: The most points that are held at one time.
        ram: The bytes of those points, of the scalar's digits and of all temporaries.
        tables: The bytes of the constants, which may stay in flash.

    >>> import oefec
    >>> oefec.plan(oefec.curve("p-256"), 3**160, "wnaf", w=4).memory.points
    6
    """

    points: int
    ram: int
    tables: int

    def __reduce__(self) -> Reduced:
        return stored("memory", *self)


def most_of(memories: Iterable[Memory]) -> Memory:
    """What is enough for each of them."""
    return Memory(*map(max, zip(*memories, strict=True)))


def ram_on(machine: Machine | None, ram: int, tables: int) -> int:
    """The bytes that a limit on the RAM must allow. An AVR keeps plain C's constants there too."""
    return ram + tables * (machine is not None and machine.word_size == 8)


class _Sizes(NamedTuple):
    """In bytes."""

    element: int
    scratch: int  # of an inversion, with the product below it
    constants: int


def memory_of(facts: CurveFacts, recording: Recording) -> Memory:
    sizes = _sizes(facts, recording)
    if recording.is_ladder:
        points, elements = 3, _LADDER_ELEMENTS
    else:
        coordinates, temporaries, has_affine_tables = _formulas(facts, recording)
        points, elements = _peak(recording, coordinates, has_affine_tables)
        elements += coordinates + temporaries  # a step works on a copy of its table's entry
    digits, recoder_tables = _recoder(facts, recording)
    ram = elements * sizes.element + points + sizes.scratch + digits + _FRAMES
    return Memory(points, ram, sizes.constants + recoder_tables)


def _formulas(facts: CurveFacts, recording: Recording) -> tuple[int, int, bool]:
    """The coordinates of a point, the temporaries of a formula, and whether tables are affine."""
    system = recording.law.system
    if system is None or system is Affine:
        return 2, _AFFINE_TEMPORARIES, True
    on_curve = formulas_on(facts, system)
    return on_curve.formulas.size, _temporaries(on_curve.formulas), on_curve.affine_tables


@lru_cache(maxsize=64)  # a comparison asks for each of its plans
def _temporaries(formulas: Formulas) -> int:
    """A run of doublings also holds its state before and after each of them."""
    programs = roles(formulas)
    registers = (schedule(program).registers() for program in programs.values())
    state = len(programs["start_run"].outputs) if "start_run" in programs else 0
    return max(max(taken.values(), default=0) + 1 for taken in registers) + 2 * state


def _peak(recording: Recording, coordinates: int, has_affine_tables: bool) -> tuple[int, int]:
    """The most points, and the most elements, that are alive at a time. A step's results may take
    the places of the operands that it is the last to read. A table that does not depend on the
    digits is kept whole, although one scalar may leave some of its entries unread."""
    steps, last_use = recording.steps, last_uses(recording.steps)
    keeps_sums = recording.method.startswith("cyclic-window")
    affine = 2 if has_affine_tables else coordinates
    alive = dict.fromkeys(range(len(recording.scalars)), affine)
    kept = {*alive}
    points, elements = len(alive), sum(alive.values())
    held = elements
    for index, step in enumerate(steps):
        is_shared = step.operation in ("normalise", "add_affine")
        keeps_form = step.operation in ("negate", "frobenius", "apply")
        size = affine if is_shared else alive[step.operands[0]] if keeps_form else coordinates
        before = held
        for value in {*step.operands} - kept:
            if last_use[value] == index:
                held -= alive.pop(value)
        alive.update(dict.fromkeys(step.results, size))
        held += size * len(step.results)
        if keeps_sums and step.operation == "add_affine":
            kept.update(step.results)
        prefixes = len(step.results) * (step.operation == "normalise")
        points, elements = max(points, len(alive)), max(elements, held, before + prefixes)
    return points, elements


def _sizes(facts: CurveFacts, recording: Recording) -> _Sizes:
    F = facts.field
    m, maps = F.degree(), {s.argument for s in recording.steps if s.operation == "frobenius"}
    if F.characteristic() == 2:
        element = 4 * whole_words(m, 32)
        matrices = len(maps) * m * element * (recording.law.frobenius == "table")
        return _Sizes(element, (2**COMB_WIDTH + 4) * element, 2 * element + 16 + matrices)
    layout = Layout(F.characteristic(), F.backends.representation.modulus, 32)
    element = layout.element_bytes
    if not layout.is_binomial:
        frobenius = (m - 1) * m
    else:
        frobenius = 0 if m == 1 else 1 if layout.p % m == 1 else m - 1
    scratch = 8 if recording.law.mul in ("accumulate", "schoolbook") or m == 1 else 11
    return _Sizes(element, scratch * element, (3 + frobenius) * element + 3 * element // m)


def _recoder(facts: CurveFacts, recording: Recording) -> tuple[int, int]:
    """The bytes of its digits, and of its constants."""
    if uses_phi(recording):
        order = whole_words(facts.field.order().bit_length(), 8)
        digits = facts.degree * (whole_words(facts.q.bit_length(), 8) + 1)
        has_table = recording.method.startswith("cyclic-window")
        tables = order + 8 * table_entries(recording) * has_table
        covers, cover_tables = _covers(facts, recording)
        return digits * len(recording.scalars) + covers, tables + cover_tables
    reads_bits = recording.method in ("binary", "montgomery-ladder")
    return 0 if reads_bits else sum(k.bit_length() + 1 for k in recording.scalars), 0


def _covers(facts: CurveFacts, recording: Recording) -> tuple[int, int]:
    """The bytes of the covers that a cyclic window holds, and of those that it looks up. Carries
    run upwards and the steps downwards, so all covers with carries are found before the first is
    used."""
    if recording.cover != "optimal" and recording.method not in (LOOKAHEAD, SEARCH):
        return 0, 0
    m, terms = facts.degree, terms_of_a_column(facts, recording)
    classes, held = 2 ** (m - 1) / m, 2 * recording.additions
    if recording.method == LOOKAHEAD:
        # As in _core/recode/lookahead.h, each column has a place and an outlook, and each choice of
        # a class has a carry and its terms. All take two bytes.
        return held, round(4 * 2**m + classes * CHOICES * 2 * (1 + max(3, terms)))
    if recording.method == SEARCH:  # it has two generations of rests, and each column's distance
        return 2 * DEFAULT_BEAM * (m + held), 2 ** (m - 1)
    # Each class of columns has its least member, and a cover of three bytes a term.
    return 0, round(classes * (4 + 3 * recording.additions / facts.q.bit_length()))
