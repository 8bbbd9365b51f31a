"""The cycles that a machine takes to turn a scalar into the steps of its plan.

What a method does to its scalar shows in its steps, so a user's method is priced too: steps with
phi come from base-phi digits, steps with another endomorphism from a split, and steps with
triplings from divisions by 3.
"""

from oefec.integers.recoding.carries import COVERS_TRIED
from oefec.integers.recoding.lookahead import CHOICES
from oefec.machines.layout import whole_words
from oefec.machines.words import Words
from oefec.methods.window_search import DEFAULT_BEAM
from oefec.plans.facts import CurveFacts
from oefec.plans.recording import Recording
from oefec.plans.steps import applied_in

LOOKAHEAD, SEARCH = "cyclic-window-lookahead", "cyclic-window-search"


def uses_phi(recording: Recording) -> bool:
    """Whether its digits are in base phi."""
    has_maps = any(step.operation == "frobenius" for step in recording.steps)
    return has_maps and not applied_in(recording.steps)


def table_entries(recording: Recording) -> int:
    """Of a cyclic window, with P itself."""
    return 1 + sum(len(step.results) for step in recording.steps if step.operation == "add_affine")


def terms_of_a_column(facts: CurveFacts, recording: Recording) -> float:
    """Of a cyclic window, on average."""
    return (recording.additions + 2 - table_entries(recording)) / facts.q.bit_length()


def recoding_cycles(facts: CurveFacts, recording: Recording, w: Words) -> float:
    bits = sum(k.bit_length() for k in recording.scalars)
    if uses_phi(recording):
        expansions = sum(_expansion(facts, k.bit_length(), w) for k in recording.scalars)
        return expansions + _columns(facts, recording, w)
    cycles = w.sweep(bits, 2, 30 + 40 * w.address)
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
    length, trace_bytes = size / 8 + 1, whole_words(abs(facts.ring.t).bit_length(), 8)
    division = min(bits, size) / 16 * w.divide_byte(digit_bits)
    return steps * (4 * w.call(2) + division + (trace_bytes + 1.5) * w.add_multiple(length))


def _columns(facts: CurveFacts, recording: Recording, w: Words) -> float:
    """Each bit of the digits is read once. A cyclic window then turns each column once round for
    each weight of its patterns, and tries them all; optimal covers are looked up after one turn."""
    bits, turn = facts.degree * facts.q.bit_length(), 10 * w.of(min(facts.degree, 64))
    cycles = w.sweep(bits, 1, 8 + turn, 0)
    if recording.method in (LOOKAHEAD, SEARCH):
        return cycles + facts.q.bit_length() * _column_with_carries(facts, recording, w, turn)
    if recording.method == "cyclic-window":
        entries = 1 if recording.cover == "optimal" else table_entries(recording)
        cycles += w.sweep(bits * entries, 1, 4, 0) + bits * entries.bit_length() * turn * w.add
    return cycles


def _column_with_carries(facts: CurveFacts, recording: Recording, w: Words, turn: int) -> float:
    """To take a cover is to subtract its terms from each digit, and to gather the next column.

    The lookahead takes one. It also gathers the column above, turns that half round, and looks up
    the outlook of each choice. The search takes each signing of its covers, for each of its rests.
    """
    m, terms = facts.degree, terms_of_a_column(facts, recording)
    gather = w.sweep(m, 1, 8 + turn, 0)
    cover = terms * (w.call() + w.sweep(m, 2, 2)) + w.sweep(m, 1, 2) + gather
    if recording.method == SEARCH:
        signings: float = 2**terms
        return DEFAULT_BEAM * COVERS_TRIED * signings * cover
    return cover + gather + m / 2 * turn * w.add + w.sweep(CHOICES, 2 * w.of(16), 4 * w.of(16), 0)
