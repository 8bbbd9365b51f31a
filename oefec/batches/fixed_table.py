"""The multiples d 2^(w j) P of one point, for each signed digit d of w bits and each place j."""

from collections.abc import Iterator
from functools import reduce
from typing import Any

from oefec._base.counting import uncounted
from oefec._core._native import FixedBaseRecoder, RawPoint, RawTable
from oefec.backends.choice import Backends
from oefec.engine.engine import Engine
from oefec.formulas.models.weierstrass import Affine
from oefec.integers.recoding.naf import signed_windows
from oefec.plans.known import UNKNOWN
from oefec.plans.law import own_law
from oefec.plans.reference import reference_group


class FixedTable(RawTable):
    """For scalars of that many bits, or for all if `order` is a multiple of the point's."""

    __slots__ = ("_engine", "_entries", "_law", "order", "width")

    def __init__(self, point: RawPoint, width: int, bits: int, order: int | None = None) -> None:
        self.point, self.width, self.bits, self.order = point, width, bits, order
        self._engine: Engine = point.engine
        self._law = own_law(self._engine.facts)
        self._entries: dict[int, Affine] = {1: point.affine}
        kernel = self._engine.kernel
        self.recoder = kernel and FixedBaseRecoder(
            kernel, self._law, point.affine, width, bits, order
        )

    def reaches(self, bits: int) -> bool:
        return self.order is not None or bits <= self.bits

    def times(self, k: int) -> Any:
        engine = self._engine
        if not self.reaches(k.bit_length()):
            return engine.times(k, self.point)
        if recoder := Backends(None, self.recoder).now():
            return engine.image(self.point, recoder(k, None, UNKNOWN)[0])
        group = reference_group(engine.facts, self._law)
        return engine.image(self.point, group.leave(reduce(group.add, self.addends(k), None)))

    def addends(self, k: int) -> Iterator[Affine]:
        group = self._engine.backends.counted.affine_group
        if self.order and k.bit_length() > self.bits:
            k %= self.order
        for place, digit in enumerate(signed_windows(k, self.width)):
            if digit:
                entry = self._entry(abs(digit) << self.width * place)
                yield entry if digit > 0 else group.negate(entry)

    def _entry(self, n: int) -> Affine:
        """The reference fills in its table as it is used, and does not count that."""
        if n not in self._entries:
            with uncounted():
                add, lowest = self._engine.backends.now().add, n & -n
                for power in (1 << i for i in range(1, n.bit_length())):
                    if power not in self._entries:
                        self._entries[power] = add(*[self._entries[power >> 1]] * 2)
                if n != lowest:
                    self._entries[n] = add(self._entry(n - lowest), self._entries[lowest])
        return self._entries[n]


def known_multiple_of_order(point: RawPoint) -> int | None:
    """If one is to be had without long work."""
    engine: Engine = point.engine
    if not engine.facts.counts_quickly:
        return engine.orders.given
    if engine.facts.degree > 1 and engine.has_trace_zero(point):
        return engine.orders.order // engine.facts.ring.curve_order(1)
    return engine.orders.order
