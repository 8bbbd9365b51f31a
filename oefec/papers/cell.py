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
    """One figure from a paper's table, beside the value that oefec finds for it.

    Attributes:
        row: The label of the row.
        column: The label of the column.
        printed: The paper's figure, or None if it has none.
        value: The figure that oefec finds. A time is taken with the paper's choice of algorithms.
        verdict: "match" if the two agree. "erratum" if the paper's own text gives our figure, and
            "copy" if it does so where our copy of the table is damaged. "open" for a difference
            that the paper does not explain. "extra" for a figure under other conventions, "timing"
            for a time, and "mismatch" for a failure.
        note: An explanation, which may be empty.
        decimals: The number of decimals that the paper prints.
        unit: The unit of the value, if it is a time.
        printed_ratio: The paper's time divided by its time for the `baseline`.
        ratio: Our time divided by our time for the `baseline`.
        baseline: The work to which times are compared, such as "M" for a field product. It is empty
            if the figure is itself a ratio.
        source: How the value was found. "run" is on real values, "symbolic" on stand-ins for them,
            "formula" from a cost model, and "timed" by the clock. "quoted" is taken from the paper,
            and "fitted" rests on a choice that was made to fit it. It is empty in a cell that an
            old release stored.
        tolerance: The sampling error that is allowed, beyond half a unit of the last decimal.
        expected: The figure that the value has to agree with, if that is not the printed one.
        best: The time with the fastest code for this computer.
        best_ratio: That time divided by the best time for the `baseline`.
        printed_scale: The factor that converts the printed time to `unit`, such as 1000 from ms to
            us.

    >>> import oefec
    >>> cell = oefec.reproduce("cyclic-window", 1).cell(13, "L_max")
    >>> cell.printed, cell.value, cell.verdict, cell.source
    (314, 314, 'match', 'run')
    """

    row: Label
    column: Label
    printed: Figure | None
    value: Figure
    verdict: str
    note: str = ""
    decimals: int = 0
    unit: str = ""
    printed_ratio: float | None = None
    ratio: float | None = None
    baseline: str = "M"
    source: str = ""  # one of SOURCES; empty in a cell that was stored before they were recorded
    tolerance: float = 0
    expected: str = ""
    best: float | None = None
    best_ratio: float | None = None
    printed_scale: int = 1

    def __post_init__(self) -> None:
        if self.verdict == "timing" and not self.source:
            object.__setattr__(self, "source", "timed")

    @property
    def is_independent(self) -> bool:
        """Whether the value was found without the paper's figure, so is not quoted or fitted.

        >>> import oefec
        >>> table = oefec.reproduce("direct-doubling", 1)
        >>> table.cells[-1].source, table.cells[-1].is_independent
        ('run', True)
        """
        return self.source not in _CIRCULAR

    def __reduce__(self) -> Reduced:
        return stored("cell", *astuple(self))
