"""The magic numbers of Menezes and Qu, "Analysis of the Weil Descent Attack of Gaudry, Hess and
Smart"."""

from itertools import accumulate

from oefec._base.counting import uncounted
from oefec.arithmetic.bits import echelon
from oefec.arithmetic.element import FieldElement
from oefec.plans.facts import CurveFacts


def magic_numbers(facts: CurveFacts) -> dict[int, int]:
    if not facts.is_ordinary_binary:
        raise ValueError(
            "the GHS magic number is defined for ordinary curves of characteristic 2: those with "
            "a1 != 0"
        )
    n = facts.field.degree()
    with uncounted():
        root = facts.binary_model.equation.a6.sqrt()
        return {d: _dimension(root, d) for d in range(1, n + 1) if n % d == 0}


def _dimension(root: FieldElement, d: int) -> int:
    """Of the span of the vectors (1, c), over the conjugates c of the root down to GF(2^d)."""
    turns = range(root.parent().degree() // d - 1)
    conjugates = accumulate(turns, lambda c, _: c.frobenius(d), initial=root)
    return len(echelon(c.to_integer() << 1 | 1 for c in conjugates))
