"""The cycles of a field's operations on a machine, from its shape alone."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from oefec.machines.binary_cycles import binary_cycles
from oefec.machines.layout import Layout
from oefec.machines.machine import Machine, as_machine
from oefec.machines.odd_cycles import odd_cycles
from oefec.machines.prices import FieldCycles
from oefec.machines.words import Words


def field_cycles(
    machine: Machine | str, p: int, modulus: Sequence[int], mul: str = "auto", inverse: str = "auto"
) -> FieldCycles:
    """For GF(p)[x] modulo these coefficients, constant first. The algorithms are those of
    `FieldElement.mul` and `FieldElement.inverse`, and are not checked here."""
    return _field_cycles(as_machine(machine), p, tuple(modulus), mul, inverse)


@lru_cache(maxsize=256)
def _field_cycles(
    machine: Machine, p: int, modulus: tuple[int, ...], mul: str, inverse: str
) -> FieldCycles:
    if p == 2:
        return binary_cycles(Words(machine), modulus, mul, inverse)
    return odd_cycles(Words(machine), Layout(p, modulus, machine.word_size), mul, inverse)
