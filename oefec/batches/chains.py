"""Sums of many points on the kernel, along chains that share their inversions.

The points are cut into chains, which are summed side by side. For running sums each chain is then
summed again, from the total of those before it. That takes two additions a point, and no method
that adds many points at a time takes much fewer.
"""

from collections.abc import Iterator
from typing import Any

from oefec._base.threads import Tick, count_threads, share
from oefec._core import _native
from oefec._core._native import RawArray
from oefec.batches.arrays import empty_rows, rows_at_infinity, rows_of

FEWEST_FOR_CHAINS = 80  # points
_MOST_CHAINS = 512  # for one thread. More would share each inversion better, but leave the cache
_LEAST_LENGTH = 7


class Chains:
    def __init__(self, array: RawArray, threads: object) -> None:
        self._engine, self._rows = array.engine, rows_of(array)
        self._threads = count_threads(threads, len(array), 0)
        wanted = max(-(-len(array) // (_MOST_CHAINS * self._threads)), _LEAST_LENGTH)
        self._length = wanted | 1  # so that the chains do not meet in the same sets of the cache
        self._count = -(-len(array) // self._length)

    def totals(self) -> Any:
        """The rows of each chain's sum."""
        carries = rows_at_infinity(self._engine, self._count)
        self._add(None, carries)
        return carries

    def running_sums(self, running_totals: Any) -> Any:
        """The rows, from those of the running sums of the totals."""
        sums, carries = empty_rows(self._engine, len(self._rows)), running_totals[:-1]
        starts = rows_at_infinity(self._engine, self._count)
        starts[1:] = carries
        self._add(sums, starts)
        return sums

    def _add(self, sums: Any, carries: Any) -> None:
        def add(parts: Iterator[slice], tick: Tick) -> None:
            for chains in parts:
                points = slice(chains.start * self._length, chains.stop * self._length)
                written = None if sums is None else sums[points]
                given = carries[chains], self._rows[points], self._length
                _native.sum_chains(self._engine.kernel, written, *given, tick)

        share(add, self._count, _MOST_CHAINS, self._threads, "Adding")
