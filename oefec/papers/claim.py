"""A statement that a paper makes in prose, and what checking it found."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from oefec._stored import Reduced, restores, stored
from oefec.papers.table import Table

OUTCOMES = {
    "holds": "borne out as stated",
    "partly": "right in direction or in some of its cases, but not as stated",
    "fails": "not borne out",
    "untested": "cannot be checked, or its table was not regenerated",
}


@restores("check")
@dataclass(frozen=True)
class Check:
    outcome: str  # one of OUTCOMES
    evidence: str  # a sentence with the figures found
    source: str = ""  # one of a cell's sources; "quoted" where only the paper's own times can tell

    def __reduce__(self) -> Reduced:
        return stored("check", self.outcome, self.evidence, self.source)


@restores("claim")
@dataclass(frozen=True)
class Claim:
    paper: str
    where: str  # in the paper
    statement: str
    then: Check  # under the paper's conventions and unit costs
    now: Check  # on this machine, or at its unit costs

    def __reduce__(self) -> Reduced:
        return stored("claim", self.paper, self.where, self.statement, self.then, self.now)


Tables: TypeAlias = Callable[[int], Table]  # one paper's, by number


class Question(NamedTuple):
    """A claim that is still to be checked."""

    where: str
    statement: str
    then: Callable[[Tables], Check]
    now: Callable[[Tables], Check]
