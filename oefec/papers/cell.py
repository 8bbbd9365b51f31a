"""One figure of a paper beside ours, with its verdict and its source."""

from dataclasses import astuple, dataclass
from typing import TypeAlias

from oefec._stored import Reduced, restores, stored

Label: TypeAlias = int | str
Figure: TypeAlias = int | float | str

VERDICTS = {
    "match": "equal to the printed precision, or within the stated tolerance",
    "erratum": "the paper's own conventions and text give another figure, which ours equals",
    "copy": "our copy of the table is damaged, and ours equals the figure in the paper's text",
    "open": "differs, and the paper does not say enough to tell why",
    "extra": "our figure under other conventions beside the paper's, with no judgement",
    "timing": "the paper's time beside this machine's",
    "mismatch": "anything else: a failure",
}
SOURCES = {
    "run": "counted or computed by running the algorithm on real values",
    "symbolic": "counted by running the algorithm on stand-ins for its points or digits",
    "formula": "a model of the cost, evaluated",
    "quoted": "an input that was taken from the paper, so it reproduces nothing",
    "fitted": "rests on a choice made to fit the paper's figures, so it reproduces nothing",
    "timed": "measured on this machine",
}
_CIRCULAR = ("quoted", "fitted")


@restores("cell")
@dataclass(frozen=True)
class Cell:
    row: Label
    column: Label
    printed: Figure | None  # None where the paper has no figure
    value: Figure
    verdict: str
    note: str = ""
    decimals: int = 0  # of the printed figure
    unit: str = ""  # of the value, if it is a time
    printed_ratio: float | None = None  # a timing over that of the table's unit of work
    ratio: float | None = None
    baseline: str = "M"  # that unit of work; empty where the figure is itself a ratio
    source: str = ""  # one of SOURCES; empty in a cell that was stored before they were recorded
    tolerance: float = 0  # the sampling error allowed, beyond half a unit of the last decimal
    expected: str = ""  # the figure that the value was held to, if that is not the printed one
    best: float | None = None  # of a timing, this machine's best; `value` is as in the paper
    best_ratio: float | None = None  # that over the best time of the unit of work
    printed_scale: int = 1  # 1000 for a time that is printed in ms, in a table of us

    def __post_init__(self) -> None:
        if self.verdict == "timing" and not self.source:
            object.__setattr__(self, "source", "timed")

    @property
    def is_independent(self) -> bool:
        """Whether the value owes nothing to the figure that it stands beside."""
        return self.source not in _CIRCULAR

    def __reduce__(self) -> Reduced:
        return stored("cell", *astuple(self))
