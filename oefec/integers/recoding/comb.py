"""Frobenius digits as the columns of a comb, for Lim and Lee's method.

The m digits are split into groups, and each group has a table of its subset sums. A column takes
one entry of each table, with a sign. Adding one number to every digit changes the scalar by a
multiple of 1 + phi + ... + phi^(m-1), and each recoding says which multiple it has dropped.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, islice, pairwise, product
from typing import NamedTuple, SupportsIndex, TypeAlias

from oefec._base.arguments import integer, is_list_like, one_of
from oefec.integers.recoding.window import bit_columns

MAX_GROUP = 10
MAX_GREEDY_GROUPS = 8  # each column tries every choice of signs

Column: TypeAlias = list[tuple[int, int]]  # (sign, subset), with bit i of a subset for phi^i


class Comb(NamedTuple):
    columns: list[Column]
    dropped: int


def choose_groups(m: int, groups: Iterable[SupportsIndex] | None = None) -> tuple[int, ...]:
    """By default twos, and a three for odd m: the greedy recoding empties small groups so often
    that these take the fewest additions. Threes replace those that are too many for it."""
    if groups is None:
        count = max(min(m // 2, MAX_GREEDY_GROUPS), -(-m // 3))
        return tuple((m + i) // count for i in reversed(range(count)))
    if not is_list_like(groups):
        raise TypeError("groups is a list of sizes, such as [4, 3]")
    sizes = tuple(integer(h, "a group's size", 1, MAX_GROUP) for h in islice(groups, m + 1))
    if sum(sizes) != m:
        raise ValueError(f"the sizes of the groups must add up to the degree m = {m}")
    return sizes


def choose_recoding(groups: Sequence[int], recoding: str = "auto") -> str:
    one_of(recoding, ("auto", *RECODINGS), "recoding")
    is_searchable = len(groups) <= MAX_GREEDY_GROUPS
    if recoding == "greedy" and not is_searchable:
        raise ValueError(
            f"the greedy recoding is limited to {MAX_GREEDY_GROUPS} groups, and there are "
            f'{len(groups)}; use larger groups, or recoding="complement"'
        )
    return recoding if recoding != "auto" else "greedy" if is_searchable else "complement"


def places(groups: Sequence[int]) -> list[range]:
    return [range(*ends) for ends in pairwise(accumulate(groups, initial=0))]


def _split(column: int, sign: int, groups: Sequence[int]) -> Column:
    subsets = (column & (1 << group.stop) - (1 << group.start) for group in places(groups))
    return [(sign, subset) for subset in subsets if subset]


def plain(digits: Sequence[int], groups: Sequence[int]) -> Comb:
    """Takes the bits of the digits as they are, once the least digit is taken from them all."""
    least = min(digits)
    columns = bit_columns([digit - least for digit in digits])
    return Comb([_split(column, 1, groups) for column in columns], least)


def complement(digits: Sequence[int], groups: Sequence[int]) -> Comb:
    """Takes a column as minus its complement wherever that meets fewer groups."""
    dropped, columns = min(digits), []
    for j, column in enumerate(bit_columns([digit - dropped for digit in digits])):
        kept, flipped = _split(column, 1, groups), _split(~column, -1, groups)
        columns.append(min(kept, flipped, key=len))
        dropped += (len(flipped) < len(kept)) << j
    return Comb(columns, dropped)


class _Part(NamedTuple):
    """One group's share of a column, and the digits that it leaves."""

    sign: int
    subset: int
    rest: list[int]
    has_odd: bool
    has_even: bool
    least: int
    most: int


def _parts(digits: Sequence[int], group: range, shift: int) -> Iterator[_Part]:
    subset = sum((digits[i] + shift & 1) << i for i in group)
    for sign in (1, -1) if subset else (1,):
        rest = [digits[i] + shift + (sign < 0) >> 1 for i in group]
        odd = sum(c & 1 for c in rest)
        yield _Part(sign, subset, rest, odd > 0, odd < len(rest), min(rest), max(rest))


def greedy(digits: Sequence[int], groups: Sequence[int]) -> Comb:
    """From the lowest column up, takes the shift of all digits (0 or 1) and the signs that leave
    the fewest groups in this column and the next.

    It ends because the digits' spread must shrink, as it does with even least digit and plus signs.
    """
    columns: list[Column] = []
    dropped, spans = 0, places(groups)
    while spread := max(digits) - min(digits):
        choices = []
        for shift in 0, 1:
            for parts in product(*(_parts(digits, group, shift) for group in spans)):
                _, subsets, _, odd, even, least, most = zip(*parts, strict=True)
                if (left := max(most) - min(least)) < spread:
                    cost = len(parts) - subsets.count(0) + min(sum(odd), sum(even))
                    choices.append(((cost, left), shift, parts))
        _, shift, parts = min(choices, key=lambda choice: choice[0])
        dropped -= shift << len(columns)
        columns.append([(part.sign, part.subset) for part in parts if part.subset])
        digits = [c for part in parts for c in part.rest]
    return Comb(columns, dropped + (digits[0] << len(columns)))


RECODINGS: dict[str, Callable[[Sequence[int], Sequence[int]], Comb]] = {
    "greedy": greedy,
    "complement": complement,
    "plain": plain,
}
