"""Double-base chains, after Doche and Habsieger, "A Tree-Based Approach for Computing Double-Base
Chains". This is their search with one branch kept."""

from math import gcd
from typing import NamedTuple

_LONGEST = 64  # run of doublings, or of triplings, in one link
_MOST = 6**_LONGEST
_TRIPLINGS = {3**n: n for n in range(_LONGEST + 1)}
# A link depends only on k modulo _MOST, so a long k is worked through its residue modulo this.
_BLOCK_RUN = 64 * _LONGEST
_BLOCK = 6**_BLOCK_RUN


class Link(NamedTuple):
    """It takes n to 2^doublings 3^triplings n + digit."""

    doublings: int
    triplings: int
    digit: int


def double_base_chain(k: int, width: int = 2) -> list[Link]:
    """The links that lead from 0 to k. A digit is 0, or odd and below 2^(width - 1) in size."""
    largest, links = 2 ** (width - 1) - 1, []
    digits = sorted(range(-largest, largest + 1, 2), key=abs)
    while k:
        # k = scale * (what is left of it) + offset, and `rest` is that modulo _BLOCK / scale.
        is_whole = abs(k) < _BLOCK
        rest, scale, offset = k if is_whole else k % _BLOCK + _BLOCK * _MOST, 1, 0
        twos = threes = 0
        while rest and (is_whole or max(twos, threes) + _LONGEST <= _BLOCK_RUN):
            digit, factor = _last_link(rest, digits)
            doublings = (factor & -factor).bit_length() - 1
            links.append(link := Link(doublings, _TRIPLINGS[factor >> doublings], digit))
            twos, threes = twos + link.doublings, threes + link.triplings
            rest, scale, offset = (rest - digit) // factor, scale * factor, offset + digit * scale
        k = (k - offset) // scale
    return links[::-1]


def _last_link(k: int, digits: list[int]) -> tuple[int, int]:
    """The digit that leaves the largest factor 2^a 3^b, and that factor."""
    if k % 2 and abs(k) <= abs(digits[-1]):
        return k, 1
    k %= _MOST
    if (factor := gcd(k, _MOST)) > 1:
        return 0, factor
    return max(((digit, gcd(k - digit, _MOST)) for digit in digits), key=lambda link: link[1])
