"""What the timed tables share. Each time is taken twice: as in the paper, on scalar code with the
paper's own choices, and as this machine's best."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any, NamedTuple, TypeAlias, TypeVar

from oefec._base.stopwatch import Job, measure
from oefec.arithmetic.choices import Choices
from oefec.curves.catalogue import curve
from oefec.fields.factory import on_kernels
from oefec.papers.cell import Cell, Label
from oefec.papers.operands import Operands
from oefec.papers.printed import PrintedTable
from oefec.papers.table import Table, read_figure
from oefec.papers.workbench import Workbench

_PER_SECOND = {"us": 1e6, "ms": 1e3}
_METHOD = (
    'Times are the least of loops in C. "As in the paper" is scalar code with the paper\'s own '
    "choices. \"This machine's best\" is the quicker of that and oefec's default kernel and "
    "choices."
)

_Name = TypeVar("_Name")


@dataclass(frozen=True)
class Times:
    """Seconds, or ratios of them."""

    paper: float
    best: float

    def __truediv__(self, other: Times | int) -> Times:
        if isinstance(other, int):
            return Times(self.paper / other, self.best / other)
        return Times(self.paper / other.paper, self.best / other.best)


Jobs: TypeAlias = tuple[Job, ...]  # as in the paper, and then the other ways to the same results


@cache
def _operands(name: str) -> Operands:
    """The tables share them, since the reference takes longer to check a job than it runs."""
    return Operands(curve(name), Random(0))


class Benches:
    """A named curve on the papers' code with these choices, and on its default kernel."""

    def __init__(self, name: str, choices: Choices | None = None) -> None:
        self.name, self.default = name, Workbench(curve(name), _operands(name))
        self.paper = self.default.on(on_kernels(curve(name).base_field(), "papers", choices))

    def both(self, make: Callable[..., Job], *arguments: Any, **options: Any) -> Jobs:
        """`make` is a method of Workbench."""
        return tuple(make(bench, *arguments, **options) for bench in (self.paper, self.default))


def time_both(jobs: Mapping[_Name, Jobs]) -> dict[_Name, Times]:
    seconds = measure({(name, i): job for name in jobs for i, job in enumerate(jobs[name])})
    return {
        name: Times(seconds[name, 0], min(seconds[name, i] for i in range(len(ways))))
        for name, ways in jobs.items()
    }


class Baseline(NamedTuple):
    """The work that timings are given as multiples of."""

    name: str
    printed: float  # in the unit of the printed figure
    times: Times


class TimedTable(PrintedTable):
    """Gathers the cells of a table, whose times all have one unit: the paper's, if it has one."""

    def __init__(self, paper: str, number: int, unit: str) -> None:
        super().__init__(paper, number)
        self.cells: list[Cell] = []
        self._unit = unit
        self._kernels: dict[str, dict[str, None]] = {}  # the curves that ran on each pair

    def benches(self, name: str, choices: Choices | None = None) -> Benches:
        benches = Benches(name, choices)
        kernels = (bench.curve.base_field().kernel for bench in (benches.paper, benches.default))
        self._kernels.setdefault(" and ".join(kernels), {})[name] = None
        return benches

    def add_time(
        self, row: Label, column: Label, times: Times, baseline: Baseline, printed_scale: int = 1
    ) -> None:
        """A row or a column that the paper lacks has no printed figure."""
        printed = self.get(row, column) if row in self.rows and column in self.columns else None
        figure, decimals = (None, 0) if printed is None else read_figure(printed)
        scale, ratios = _PER_SECOND[self._unit], times / baseline.times
        self.cells.append(
            Cell(
                row,
                column,
                figure,
                times.paper * scale,
                "timing",
                decimals=decimals,
                unit=self._unit,
                printed_ratio=figure and figure / baseline.printed,
                ratio=ratios.paper,
                baseline=baseline.name,
                best=times.best * scale,
                best_ratio=ratios.best,
                printed_scale=printed_scale,
            )
        )

    def add_ratio(self, row: Label, column: Label, ratios: Times, note: str = "") -> None:
        figure, decimals = read_figure(self[row, column])
        self.cells.append(
            Cell(
                row,
                column,
                figure,
                ratios.paper,
                "timing",
                note,
                decimals,
                printed_ratio=figure,
                ratio=ratios.paper,
                baseline="",
                best=ratios.best,
                best_ratio=ratios.best,
            )
        )

    def finished(self, baseline: str, notes: Iterable[str], **headings: str) -> Table:
        kernels = (f"{pair} for {', '.join(names)}" for pair, names in self._kernels.items())
        return self.regenerated(
            self.cells,
            f"{_METHOD} Under each time is its multiple of {baseline}.",
            *notes,
            f"The two kernels are {'; '.join(kernels)}.",
            **headings,
        )
