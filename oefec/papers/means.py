"""Cells that are means over random scalars. One that differs from the paper's figure is held to the
mean of a larger, independent sample, which data/means.json pins."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import sqrt
from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np

from oefec._base.data import read_data
from oefec.papers.cell import Cell
from oefec.papers.table import judge

PINNED_SCALE = 10  # the pinned sample is this many times a table's own
_STANDARD_ERRORS = 3
TOLERANCE_NOTE = "A tolerance is three standard errors of the difference between two samples."


class Sample(NamedTuple):
    row: str
    column: str
    counts: Sequence[int]  # one for each scalar

    @property
    def name(self) -> str:
        return f"{self.row}; {self.column}"

    @property
    def mean(self) -> float:
        return float(np.mean(self.counts))

    def tolerance(self, other_size: int) -> float:
        """For the difference from the mean of another sample of that size."""
        spread = float(np.std(self.counts, ddof=1))
        return _STANDARD_ERRORS * spread * sqrt(1 / len(self.counts) + 1 / other_size)


Sampler: TypeAlias = Callable[[Random, float], Iterator[Sample]]  # given the scale of its sample


@cache
def _pins(paper: str) -> dict[str, tuple[str, int]]:
    """Each mean, and the size of its sample."""
    return {name: (mean, size) for name, (mean, size) in read_data("means")[paper].items()}


def matching_mean(sample: Sample, printed: str, printed_size: int) -> Cell:
    row, column, tolerance = sample.row, sample.column, sample.tolerance(printed_size)
    return judge(row, column, printed, sample.mean, source="symbolic", tolerance=tolerance)


def pinned_mean(paper: str, sample: Sample, printed: str, *, is_erratum: bool, note: str) -> Cell:
    """An erratum, or else an extra figure."""
    mean, size = _pins(paper)[sample.name]
    return judge(
        sample.row,
        sample.column,
        printed,
        sample.mean,
        source="symbolic",
        note=note,
        erratum=mean if is_erratum else None,
        extra=None if is_erratum else mean,
        tolerance=sample.tolerance(size),
    )
