"""The sum of many multiples, by the methods of Straus and of Pippenger: the reference.

Each scalar is cut into parts: itself alone, or its base-phi digits, where part i goes with phi^i P.
Both methods sort points into one column for each bit of a part, and end with Horner's rule.
"""

from collections import defaultdict
from functools import lru_cache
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
from oefec.plans.law import AFFINE, own_law
from oefec.plans.reference import reference_group

_MOST_BUCKETS = 2**14  # more do not stay in the cache
_Sorted: TypeAlias = defaultdict[Any, list[Affine]]


class Shape(NamedTuple):
    is_pippenger: bool
    width: int
    bits: int  # of a part
    parts: int  # more than one if they are base-phi digits

    def cost(self, count: int) -> float:
        """In batched sums. A step of Horner's rule takes about four, and a digit a third of one."""
        fixed = 4 * self.bits + (count * self.parts / 3 if self.parts > 1 else 0)
        if self.is_pippenger:
            return fixed + self.windows * (count * self.parts + (1 << self.width - 1))
        table = (1 << self.width - 2) + self.width - 3
        return fixed + count * (table + self.parts * self.bits / (self.width + 1))

    @property
    def windows(self) -> int:
        return self.bits // self.width + 1


def choose_shape(facts: CurveFacts, count: int, bits: int, known: Known, method: str) -> Shape:
    """Points of trace zero can do without one digit, since all may be shifted alike."""
    cuts, spared = [(bits, 1)], int(bool(known.trace_zero))
    if frobenius_pays(facts, bits) and 2 + spared <= facts.degree <= MAX_COLUMN_BITS:
        cuts.append((facts.q.bit_length() - 1 + spared, facts.degree - spared))
    rounding = max(count.bit_length() - 4, 0)
    return _cheapest(tuple(cuts), count >> rounding << rounding, method)


@lru_cache(maxsize=1024)
def _cheapest(cuts: tuple[tuple[int, int], ...], count: int, method: str) -> Shape:
    tables = [Shape(False, width, *cut) for cut in cuts for width in range(2, 8)]
    buckets = [Shape(True, width, *cut) for cut in cuts for width in range(2, 16)]
    buckets = [shape for shape in buckets if shape.windows << shape.width - 1 <= _MOST_BUCKETS]
    shapes = tables * (method != "pippenger") + buckets * (method != "straus")
    return min(shapes, key=lambda shape: shape.cost(count))


def sorted_sum(facts: CurveFacts, scalars: list[int], points: list[Affine], shape: Shape) -> Affine:
    group = reference_group(facts, AFFINE)
    cuts = [_cut(group, k, shape.parts) for k in scalars]
    sort = pippenger if shape.is_pippenger else straus
    by_bit = sort(group, cuts, points, shape.width)
    columns = sum_each(group, [by_bit[bit] for bit in range(max(by_bit, default=-1) + 1)])
    projective = reference_group(facts, own_law(facts))
    total = projective.zero
    for S in reversed(columns):
        total = projective.add(projective.double(total), S)
    return projective.leave(total)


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


def pippenger(group: Group, cuts: list[list[int]], points: list[Affine], width: int) -> _Sorted:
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
        sums = sum_each(group, [buckets.pop(place) for place in places])
        for (window, digit), S in zip(places, sums, strict=True):
            columns[window * width + bit].append(S)
            if digit > 1 << bit:
                buckets[window, digit - (1 << bit)].append(S)
    return columns
