"""The sum of many multiples, by the methods of Straus and of Pippenger.

Each scalar is cut into parts: itself alone, or its base-phi digits, where part i goes with phi^i P.
Both methods sort points into one column for each bit of a part, and end with Horner's rule.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

from oefec._base.arguments import MAX_SCALAR_BITS, one_of
from oefec._base.array import chunks
from oefec._base.counting import is_counting
from oefec._base.progress import progress
from oefec._core import _native
from oefec._core._native import each_product, short_total
from oefec.backends.recoders import MAX_COLUMN_BITS
from oefec.batches.break_even import fewest_summands
from oefec.batches.lockstep import sum_each
from oefec.batches.terms import Terms
from oefec.batches.threads import Tick, count_threads, share
from oefec.curves.curve import EllipticCurve
from oefec.curves.fixed_base import FixedBase
from oefec.curves.point import Point, make_point
from oefec.engine.choice import frobenius_pays
from oefec.formulas.models.weierstrass import Affine
from oefec.integers.recoding.naf import naf, signed_windows
from oefec.methods.frobenius_digits import digits_of
from oefec.methods.horner import horner, signed_conjugate
from oefec.plans.group import Group
from oefec.plans.law import own_law
from oefec.plans.reference import reference_group

_AT_A_TIME = 1024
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


def multiscalar(
    scalars: Iterable[SupportsIndex] | SupportsIndex,
    points: Iterable[Point] | Point | FixedBase,
    threads: SupportsIndex | None = None,
    *,
    method: str = "auto",
) -> Point:
    """The sum of k * P over the scalars and their points, which are as for `multiply_many`. The
    method is "straus" or "pippenger"; "auto" takes that with fewer additions, or for a few
    terms neither.

    >>> import oefec
    >>> G = oefec.curve("kobayashi-7").generator()
    >>> multiscalar([3**100, -5], [G, 2 * G]) == (3**100 - 10) * G
    True
    """
    if method == "auto":
        short = short_total(scalars, points, threads)
        if type(short) is not tuple:
            return short  # type: ignore[no-any-return]
        scalars, points = short
    one_of(method, ("auto", "straus", "pippenger"), "multiscalar method")
    terms = Terms(scalars, points)
    workers, curve = count_threads(threads, terms.count, terms.work), terms.curve
    if curve is None:
        return 0  # type: ignore[return-value]  # as for `sum`; it stands for infinity
    if terms.base is not None:
        return _of_one_base(terms, terms.base)
    count = terms.work // max(terms.bits, 1)  # as if all scalars were as long as the longest
    if method == "auto" and count < fewest_summands(curve._engine) and not is_counting():
        return _one_by_one(curve, terms, 0)
    trace_zero = prime_order = True
    for part in chunks(terms.count):
        some = terms.points(part)
        trace_zero, prime_order = trace_zero & some._trace_zero, prime_order & some._prime_order
    if curve._engine.runs_compiled():
        shape = choose_shape(curve, count // workers, terms.bits, trace_zero, method)
        first, *others = share(
            _Compiled(curve, terms, shape).total, terms.count, _AT_A_TIME, workers
        )
        total = sum(others, first)
    else:
        everything = slice(0, terms.count)
        all_points = [*terms.points(everything)]
        if frobenius_pays(curve._engine, terms.bits):
            trace_zero = all(P._has_trace_zero() for P in all_points)
        shape = choose_shape(curve, count, terms.bits, trace_zero, method)
        numbers = _without_long(terms, everything)
        total = make_point(curve, _reference(curve, numbers, all_points, shape))
    if terms.has_long:
        total += _one_by_one(curve, terms, terms.limit + 1)
    return make_point(curve, total._xy, trace_zero or None, prime_order or None)


def _of_one_base(terms: Terms, base: Point | FixedBase) -> Point:
    k = sum(sum(terms.scalars(part)) for part in chunks(terms.count))
    if k.bit_length() <= MAX_SCALAR_BITS:
        return k * base
    high, low = divmod(k, 2**64)
    return high * (2**64 * base) + low * base


def _one_by_one(curve: EllipticCurve, terms: Terms, least_bits: int) -> Point:
    """Of the terms whose scalars have at least so many bits."""
    engine, total = curve._engine, curve(0)
    with progress("Multiplying", terms.count) as advance:
        for part in chunks(terms.count, _AT_A_TIME):
            scalars, points = terms.scalars(part), terms.points(part)._listed()
            if least_bits:
                places = [i for i, k in enumerate(scalars) if k.bit_length() >= least_bits]
                scalars, points = [scalars[i] for i in places], [points[i] for i in places]
            products = each_product(scalars, points)
            if engine.kernel and engine.runs_compiled():
                total = _native.sum_points(engine.kernel, [total, *products])
            else:
                total = sum(products, total)
            advance(part.stop - part.start)
    return total


def _without_long(terms: Terms, part: slice) -> list[int]:
    """With 0 for each scalar that is left to k * P, so that it holds up no other."""
    scalars = terms.scalars(part)
    return [k * (k.bit_length() <= terms.limit) for k in scalars] if terms.has_long else scalars


def choose_shape(
    curve: EllipticCurve, count: int, bits: int, trace_zero: bool, method: str
) -> Shape:
    """Points of trace zero can do without one digit, since all may be shifted alike."""
    engine, cuts = curve._engine, [(bits, 1)]
    if frobenius_pays(engine, bits) and 2 + trace_zero <= engine.degree <= MAX_COLUMN_BITS:
        cuts.append((engine.q.bit_length() - (not trace_zero), engine.degree - trace_zero))
    rounding = max(count.bit_length() - 4, 0)
    return _cheapest(tuple(cuts), count >> rounding << rounding, method)


@lru_cache(maxsize=1024)
def _cheapest(cuts: tuple[tuple[int, int], ...], count: int, method: str) -> Shape:
    straus = [Shape(False, w, *cut) for cut in cuts for w in range(2, 8)]
    pippenger = [Shape(True, w, *cut) for cut in cuts for w in range(2, 16)]
    pippenger = [shape for shape in pippenger if shape.windows << shape.width - 1 <= _MOST_BUCKETS]
    shapes = straus * (method != "pippenger") + pippenger * (method != "straus")
    return min(shapes, key=lambda shape: shape.cost(count))


class _Compiled(NamedTuple):
    curve: EllipticCurve
    terms: Terms
    shape: Shape

    def total(self, parts: Iterator[slice], tick: Tick) -> Point:
        engine, (is_pippenger, width, bits, digits) = self.curve._engine, self.shape
        assert engine.kernel is not None
        ring = engine.ring_kernel if digits > 1 else None
        total = _native.Multiscalar(
            engine.kernel, is_pippenger, width, bits, ring, digits < engine.degree
        )
        for part in parts:
            total.add(_without_long(self.terms, part), self.terms.points(part)._rows, tick)
        return make_point(self.curve, total.finish(own_law(engine), tick))


def _reference(
    curve: EllipticCurve, scalars: list[int], points: list[Point], shape: Shape
) -> Affine:
    group = curve(0)._affine_group()
    cuts = [_cut(group, k, shape.parts) for k in scalars]
    sort = _pippenger if shape.is_pippenger else _straus
    by_bit = sort(group, cuts, [P._xy for P in points], shape.width)
    columns = sum_each(group, [by_bit[bit] for bit in range(max(by_bit, default=-1) + 1)])
    projective = reference_group(curve, own_law(curve._engine))
    return projective.leave(horner(projective, [[(1, 0, S)] for S in columns]))


def _cut(group: Group, k: int, parts: int) -> list[int]:
    if parts == 1:
        return [k]
    digits = digits_of(group, k)
    return digits if parts == len(digits) else [digit - digits[-1] for digit in digits[:-1]]


def _straus(group: Group, cuts: list[list[int]], points: list[Affine], width: int) -> _Sorted:
    """A table of odd multiples for each point, and the width-w NAF of each part."""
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


def _pippenger(group: Group, cuts: list[list[int]], points: list[Affine], width: int) -> _Sorted:
    """A bucket for each window and digit. Then, from the top bit down, the buckets whose digit has
    it go to its column and to the digit without it."""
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
