"""A statement that a paper makes in prose, and what checking it found."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from oefec._base.display import Entry, Sheet
from oefec._stored import Reduced, restores, stored
from oefec.papers.table import Table

OUTCOMES = {
    "holds": "borne out as stated",
    "partly": "right in direction or in some of its cases, but not as stated",
    "fails": "not borne out",
    "untested": "cannot be checked, or its table was not regenerated",
}
OUTCOME_TONES = {"holds": "good", "partly": "notice", "fails": "bad", "untested": "quiet"}
THEN_AND_NOW = "Then: under the paper's conventions and unit costs. Now: on this machine."


@restores("check")
@dataclass(frozen=True)
class Check:
    """The result of checking a `Claim` under one set of conditions.

    Attributes:
        outcome: "holds", "partly", "fails" or "untested".
        evidence: A sentence with the figures that were found.
        source: How they were found, in the words of `Cell.source`. It is "quoted" if only the
            paper's own times can decide.

    >>> import oefec
    >>> table = oefec.reproduce("direct-doubling", 1)
    >>> check = oefec.claims("direct-doubling", tables=[table])[1].then
    >>> check.outcome, check.evidence
    ('holds', 'With S = 0.8M, the counts break even at I = 7.4M.')
    """

    outcome: str
    evidence: str
    source: str = ""

    def __reduce__(self) -> Reduced:
        return stored("check", self.outcome, self.evidence, self.source)


@restores("claim")
@dataclass(frozen=True)
class Claim:
    """A statement that a paper makes in its text, with the results of checking it.

    Attributes:
        paper: The name of the paper, as `reproduce` takes it.
        where: The place in the paper.
        statement: The claim, in one sentence.
        then: The `Check` under the paper's own conventions and costs of operations.
        now: The `Check` on this computer, which can differ from one run to the next.

    >>> import oefec
    >>> table = oefec.reproduce("direct-doubling", 1)
    >>> claim = oefec.claims("direct-doubling", tables=[table])[1]
    >>> claim.statement
    'Algorithm A beats two doublings if an inversion costs more than 7.4 products.'
    >>> claim.then.outcome, claim.now.outcome
    ('holds', 'untested')
    """

    paper: str
    where: str
    statement: str
    then: Check
    now: Check

    def __reduce__(self) -> Reduced:
        return stored("claim", self.paper, self.where, self.statement, self.then, self.now)


class Claims(list[Claim]):
    """A list that Jupyter shows as a table."""

    def _repr_html_(self) -> str:
        def entry(check: Check) -> Entry:
            return Entry(check.outcome, (check.evidence,), OUTCOME_TONES[check.outcome])

        rows = [
            (Entry(c.statement, (f"{c.paper}: {c.where}",)), entry(c.then), entry(c.now))
            for c in self
        ]
        return Sheet("", ("claim", "then", "now"), rows, [THEN_AND_NOW]).as_html()

    def __reduce__(self) -> tuple[type[list[Claim]], tuple[list[Claim]]]:
        return list, ([*self],)


Tables: TypeAlias = Callable[[int], Table]  # one paper's, by number


class Question(NamedTuple):
    """A claim that is still to be checked."""

    where: str
    statement: str
    then: Callable[[Tables], Check]
    now: Callable[[Tables], Check]
