"""The sum of many multiples, by the methods of Straus and of Pippenger: the reference.

Each scalar is cut into parts: itself alone, or its base-phi digits, where part i goes with phi^i P.
Both methods sort points into one column for each bit of a part, and end with Horner's rule. Their
buckets are affine, and share inversions, or are in a coordinate system, and need none.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from typing import Any, NamedTuple, TypeAlias

from oefec.backends.recoders import MAX_COLUMN_BITS
from oefec.batches.lockstep import sum_each
from oefec.engine.choice import frobenius_pays
from oefec.formulas.models.weierstrass import Affine
from oefec.integers.recoding.naf import naf, signed_windows
from oefec.methods.conjugates import signed_conjugate
from oefec.methods.frobenius_digits import digits_of
from oefec.plans.facts import CurveFacts
from oefec.plans.group import Group
from oefec.plans.known import Known
from oefec.plans.law import AFFINE, Law, own_law
from oefec.plans.reference import AffineGroup, reference_group

_MOST_BUCKETS = 2**14  # more do not stay in the cache
_Sorted: TypeAlias = defaultdict[Any, list[Any]]
_Sums: TypeAlias = Callable[[Group, Sequence[Sequence[Any]]], list[Any]]


class Shape(NamedTuple):
    is_pippenger: bool
    width: int
    bits: int  # of a part
    parts: int  # more than one if they are base-phi digits
    in_system: bool = False

    def cost(self, count: int) -> float:
        """In batched sums. A step of Horner's rule takes about four, and a digit a third of one.
        In a system a mixed sum takes 1.5, and a bucket two general sums, of which one is spared."""
        mixed, bucket = (1.5, 2.7) if self.in_system else (1, 1)
        fixed = 4 * self.bits + (count * self.parts / 3 if self.parts > 1 else 0)
        if self.is_pippenger:
            return fixed + self.windows * (
                mixed * count * self.parts + bucket * (1 << self.width - 1)
            )
        table = (1 << self.width - 2) + self.width - 3
        return fixed + count * (table + mixed * self.parts * self.bits / (self.width + 1))

    @property
    def windows(self) -> int:
        return self.bits // self.width + 1


def choose_shape(
    facts: CurveFacts, count: int, bits: int, known: Known, method: str, in_system: bool = False
) -> Shape:
    """Points of trace zero can do without one digit, since all may be shifted alike."""
    cuts, spared = [(bits, 1)], int(bool(known.trace_zero))
    if frobenius_pays(facts, bits) and 2 + spared <= facts.degree <= MAX_COLUMN_BITS:
        cuts.append((facts.q.bit_length() - 1 + spared, facts.degree - spared))
    rounding = max(count.bit_length() - 4, 0)
    return _cheapest(tuple(cuts), count >> rounding << rounding, method, in_system)


@lru_cache(maxsize=1024)
def _cheapest(cuts: tuple[tuple[int, int], ...], count: int, method: str, in_system: bool) -> Shape:
    tables = [Shape(False, width, *cut, in_system) for cut in cuts for width in range(2, 8)]
    buckets = [Shape(True, width, *cut, in_system) for cut in cuts for width in range(2, 16)]
    buckets = [shape for shape in buckets if shape.windows << shape.width - 1 <= _MOST_BUCKETS]
    shapes = tables * (method != "pippenger") + buckets * (method != "straus")
    return min(shapes, key=lambda shape: shape.cost(count))


def sorted_sum(facts: CurveFacts, scalars: list[int], points: list[Affine], shape: Shape) -> Affine:
    """With affine buckets."""
    group = reference_group(facts, AFFINE)
    cuts = [_cut(group, k, shape.parts) for k in scalars]
    if shape.is_pippenger:
        by_bit = pippenger(group, cuts, points, shape.width, sum_each)
    else:
        by_bit = straus(group, cuts, points, shape.width)
    return _horner(reference_group(facts, own_law(facts)), sum_each(group, _columns(by_bit)))


def sorted_sum_in(
    law: Law, facts: CurveFacts, scalars: list[int], points: list[Affine], shape: Shape
) -> Affine:
    """With buckets in the law's system. Conjugates and Straus's tables are made while affine."""
    affine, system = AffineGroup(facts, law), reference_group(facts, law)
    cuts, points = [_cut(affine, k, shape.parts) for k in scalars], [*map(affine.enter, points)]
    if shape.is_pippenger:
        terms = zip(cuts, points, strict=True)
        parts = [(part, i, P) for cut, P in terms for i, part in enumerate(cut) if part]
        addends = [system.starting_form(affine.frobenius(P, i)) for _, i, P in parts]
        alone = [[part] for part, _, _ in parts]
        columns = _columns(pippenger(system, alone, addends, shape.width, _sum_in_turn))
    else:
        by_bit = straus(affine, cuts, points, shape.width)
        columns = [[*map(system.starting_form, column)] for column in _columns(by_bit)]
    return _horner(system, _sum_in_turn(system, columns))


def _columns(by_bit: _Sorted) -> list[list[Any]]:
    return [by_bit[bit] for bit in range(max(by_bit, default=-1) + 1)]


def _sum_in_turn(group: Group, lists: Sequence[Sequence[Any]]) -> list[Any]:
    return [reduce(group.add, points, group.zero) for points in lists]


def _horner(group: AffineGroup, sums: list[Any]) -> Affine:
    total = group.zero
    for S in reversed(sums):
        total = group.add(group.double(total), S)
    return group.leave(total)


def _cut(group: Group, k: int, parts: int) -> list[int]:
    if parts == 1:
        return [k]
    digits = digits_of(group, k)
    return digits if parts == len(digits) else [digit - digits[-1] for digit in digits[:-1]]


def straus(group: Group, cuts: list[list[int]], points: list[Affine], width: int) -> _Sorted:
    """Sorts the points of a sum of multiples into a column for each bit, by Straus's method. Each
    point has a table of its odd multiples, which the width-w NAF of each part reads."""
    tables, powers = [[P] for P in points], points
    for _ in range(width - 2):
        powers = group.add_affine(zip(powers, powers, strict=True))
        pairs = [(Q, power) for table, power in zip(tables, powers, strict=True) for Q in table]
        sums = iter(group.add_affine(pairs))
        tables = [[*table, *(next(sums) for _ in table)] for table in tables]
    columns: _Sorted = defaultdict(list)
    for parts, table in zip(cuts, tables, strict=True):
        for i, part in enumerate(parts):
            for bit, digit in enumerate(naf(part, width)):
                if digit:
                    columns[bit].append(signed_conjugate(group, digit, i, table[abs(digit) // 2]))
    return columns


def pippenger(
    group: Group, cuts: list[list[int]], points: list[Any], width: int, sums_of: _Sums
) -> _Sorted:
    """Sorts the points of a sum of multiples into a column for each bit, by Pippenger's method.
    There is a bucket for each window and digit. From the top bit down, the buckets whose digit has
    that bit go to its column, and to the digit without it."""
    buckets: _Sorted = defaultdict(list)
    for parts, P in zip(cuts, points, strict=True):
        for i, part in enumerate(parts):
            for window, digit in enumerate(signed_windows(part, width)):
                if digit:
                    buckets[window, abs(digit)].append(signed_conjugate(group, digit, i, P))
    columns: _Sorted = defaultdict(list)
    for bit in reversed(range(width)):
        places = [(window, digit) for window, digit in buckets if digit >> bit]
        sums = sums_of(group, [buckets.pop(place) for place in places])
        for (window, digit), S in zip(places, sums, strict=True):
            columns[window * width + bit].append(S)
            if digit > 1 << bit:
                buckets[window, digit - (1 << bit)].append(S)
    return columns
