"""From how many terms each way with a batch beats the plain loop.

The figures are where the two took equally long on the catalogue's curves, rounded up; `oefec bench
loops` checks them. The reference has one figure for all curves, so that counts never depend on the
CPU.
"""

from oefec.engine.choice import choose, frobenius_pays
from oefec.plans.facts import CurveFacts
from oefec.plans.law import EDWARDS, fastest_law, law_with_frobenius

FOR_THE_REFERENCE = 24
_BY_VECTOR_UNIT = {"avx512": 48, "avx2": 96, "neon": 96}
_TINY_BITS = 8  # up to here, k * P is mostly the inversion that ends it


def fewest_lanes(facts: CurveFacts, bits: int, has_table: bool) -> float:
    """Of products that are taken in step, where each step has one inversion."""
    field = facts.field
    if has_table or bits <= _TINY_BITS:
        return 64
    doubles = facts.is_ordinary_binary and not frobenius_pays(facts, bits)
    if doubles or _has_quicker_model(facts) or _takes_edwards(facts, bits):
        return float("inf")  # affine steps take up to twice as long as those of k * P
    if field.degree() == 1 or (facts.degree > 1 and law_with_frobenius(facts) == EDWARDS):
        return 192  # k * P is at its quickest there, as Edwards points fill the lanes too
    return _BY_VECTOR_UNIT.get(field.array_kernel.split("-")[0], 128)


def fewest_for_a_table(facts: CurveFacts) -> int:
    """Of multiples of one point. With phi, k * P has few doublings for a table to save."""
    return 128 if _has_quicker_model(facts) else 64 if facts.degree > 1 else 24


def fewest_summands(facts: CurveFacts) -> int:
    """Of terms that share their doublings."""
    if _has_quicker_model(facts):
        return 48 if facts.degree > 1 else 16
    return 24 if facts.degree > 1 else 4


def _takes_edwards(facts: CurveFacts, bits: int) -> bool:
    if frobenius_pays(facts, bits) or fastest_law(facts, bits) != EDWARDS:
        return False  # as for most curves, and quickly told
    return choose(facts, 2**bits - 1, "auto", {}).law == EDWARDS


def _has_quicker_model(facts: CurveFacts) -> bool:
    """Then k * P is projective on that model. Products in step stay on the curve's own equation,
    and the terms of a sum must be moved."""
    has_model = facts.field.characteristic() > 3 or facts.is_ordinary_binary
    return has_model and not (facts.equation.is_short or facts.equation.is_binary)
