"""What a reproduction found, paper by paper: the report's first screen, and the command's last."""

from collections.abc import Sequence
from typing import NamedTuple

from oefec._base.data import read_data
from oefec._base.display import Entry, Sheet
from oefec.papers.cell import SOURCES, VERDICTS
from oefec.papers.claim import OUTCOME_TONES, THEN_AND_NOW, Check, Claim
from oefec.papers.claims import claims
from oefec.papers.index import PAPERS
from oefec.papers.table import Table, Totals, totals

NOT_COUNTED = "a match whose source is quoted or fitted, which reproduces nothing"


class Paper(NamedTuple):
    name: str
    authors: str
    title: str
    tables: Sequence[Table]
    claims: Sequence[Claim]

    @property
    def totals(self) -> Totals:
        return totals(self.tables)


def summarise(tables: Sequence[Table]) -> list[Paper]:
    """The papers that have a table among these, with their claims checked against them."""
    papers = []
    for name in PAPERS:
        if own := [table for table in tables if table.paper == name]:
            source, checked = read_data(name), claims(name, tables=tables)
            papers.append(Paper(name, source["authors"], source["title"], own, checked))
    return papers


def overall(papers: Sequence[Paper]) -> Totals:
    return totals(table for paper in papers for table in paper.tables)


def summary_sheets(papers: Sequence[Paper]) -> list[Sheet]:
    def outcome(check: Check) -> Entry:
        return Entry(check.outcome, tone=OUTCOME_TONES[check.outcome])

    statements = [
        ("" if i else paper.name, claim.statement, outcome(claim.then), outcome(claim.now))
        for paper in papers
        for i, claim in enumerate(paper.claims)
    ]
    counts = {paper.name: paper.totals for paper in papers}
    if len(papers) > 1:
        counts["all"] = overall(papers)
    verdicts = [
        (name, *(own.verdicts.get(verdict, 0) for verdict in VERDICTS), own.left_out)
        for name, own in counts.items()
    ]
    sources = [
        (name, *(own.sources.get(source, 0) for source in SOURCES)) for name, own in counts.items()
    ]
    return [
        Sheet("The papers' claims", ("paper", "claim", "then", "now"), statements, [THEN_AND_NOW]),
        Sheet(
            "Cells by verdict",
            ("paper", *VERDICTS, "not counted"),
            verdicts,
            [f"Not counted: {NOT_COUNTED}."],
        ),
        Sheet("Cells by source", ("paper", *SOURCES), sources),
    ]
