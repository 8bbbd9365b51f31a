"""The baselines, which apply to every curve."""

from typing import Any, SupportsIndex

from oefec._base.arguments import integer
from oefec.integers.recoding.naf import naf
from oefec.methods.horner import Addend, horner
from oefec.plans.group import Group

MAX_WIDTH = 14

# The widest scalar, in bits, for each width from 2: where the next table starts to pay for itself.
_WIDTH_LIMITS = (28, 48, 160, 768, 1536, 8192)


def binary(group: Group, P: Any, k: int) -> Any:
    """Left to right: a doubling for each bit, and an addition for each one."""
    addend = [(-1 if k < 0 else 1, 0, P)]
    return horner(group, [addend if bit == "1" else () for bit in reversed(f"{abs(k):b}")])


def wnaf(group: Group, P: Any, k: int, *, w: SupportsIndex | None = None) -> Any:
    """Over the width-w NAF: an addition for about one bit in w + 1."""
    width = choose_width(k, w)
    return horner(group, naf_columns(odd_multiples(group, P, width), naf(k, width)))


def naf_columns(table: list[Any], digits: list[int]) -> list[list[Addend]]:
    """The table holds the points for the digits 1, 3, 5 and so on."""
    return [[(d, 0, table[abs(d) // 2])] if d else [] for d in digits]


def choose_width(k: int, w: SupportsIndex | None = None) -> int:
    if w is None:
        return 2 + sum(k.bit_length() > limit for limit in _WIDTH_LIMITS)
    return integer(w, "the width w", least=2, most=MAX_WIDTH)


def odd_multiples(group: Group, P: Any, width: int) -> list[Any]:
    """P, 3P, ..., (2^(width-1) - 1) P, affine."""
    multiples = [P]
    twice = group.double(P) if width > 2 else group.zero
    while len(multiples) < 2 ** (width - 2):
        multiples.append(group.add(multiples[-1], twice))
    return list(group.normalise(multiples))
