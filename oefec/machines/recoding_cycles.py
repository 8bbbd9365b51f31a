"""The cycles that a machine takes to turn a scalar into the steps of its plan.

What a method does to its scalar shows in its steps, so a user's method is priced too: steps with
phi come from base-phi digits, steps with another endomorphism from a split, and steps with
triplings from divisions by 3.
"""

from oefec.machines.words import Words
from oefec.methods.window_search import DEFAULT_BEAM
from oefec.plans.facts import CurveFacts
from oefec.plans.recording import Recording
from oefec.plans.steps import applied_in


def uses_phi(recording: Recording) -> bool:
    """Whether its digits are in base phi."""
    has_maps = any(step.operation == "frobenius" for step in recording.steps)
    return has_maps and not applied_in(recording.steps)


def table_entries(recording: Recording) -> int:
    """Of a cyclic window, with P itself."""
    return 1 + sum(len(step.results) for step in recording.steps if step.operation == "add_affine")


def recoding_cycles(facts: CurveFacts, recording: Recording, w: Words) -> float:
    bits = sum(k.bit_length() for k in recording.scalars)
    if uses_phi(recording):
        expansions = sum(_expansion(facts, k.bit_length(), w) for k in recording.scalars)
        return expansions + _columns(facts, recording, w)
    cycles = w.sweep(bits, 2, 16 + 4 * w.address)
    words = w.of(facts.field.order().bit_length())
    if applied := applied_in(recording.steps):
        # Each part is rounded from one long product, and taken from k by shorter ones.
        products = 2 * 2 ** len(applied) * words**2
        cycles += len(recording.scalars) * products * (w.sweep(1, 2, 3, 0) + w.mul)
    divisions = recording.triplings + 2 * recording.additions * bool(recording.triplings)
    return cycles + divisions * w.of(bits) / 2 * (w.sweep(1, 1, 6) + 2 * w.mul)


def _expansion(facts: CurveFacts, bits: int, w: Words) -> float:
    """Each step divides by q, and shortens what is left by half the bits of q."""
    digit_bits, size = facts.q.bit_length(), facts.field.order().bit_length()
    steps = 2 * min(bits, size) * facts.degree / size
    if facts.q & facts.q - 1 == 0:  # a shift divides, and t is small
        return steps * (w.call() + w.sweep(w.of(min(bits, size)) / 2, 2, 8, 2))
    length, span = size / 8 + 1, w.of(digit_bits)
    division = w.sweep(min(bits, size) / 2, 0, 2 + 3 * span, 0)
    passes = w.sweep(length, 2, 6) * (3 + -(-(digit_bits // 2 + 1) // 8))
    return steps * (5 * w.call(2) + division + passes)


def _columns(facts: CurveFacts, recording: Recording, w: Words) -> float:
    """Each bit of the digits is read once, and a cyclic window tries every pattern on it."""
    bits = facts.degree * facts.q.bit_length()
    cycles = w.sweep(bits, 1, 8 + 3 * w.of(min(facts.degree, 64)), 0)
    if recording.method.startswith("cyclic-window"):
        tries = DEFAULT_BEAM if recording.method.endswith("search") else 1
        cycles += tries * w.sweep(bits * table_entries(recording), 1, 10, 0)
    return cycles
