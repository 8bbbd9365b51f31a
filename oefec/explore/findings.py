"""What an audit gives."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass

from oefec._base.arguments import look_up
from oefec._base.display import Sheet, Tabular
from oefec._stored import Reduced, restores, stored

FLAGGED, NOTED, CLEAR, NOT_CHECKED = "flagged", "noted", "nothing found", "not checked"
RHO = "Pollard rho"


@restores("finding")
@dataclass(frozen=True)
class Finding:
    check: str
    status: str
    detail: str
    value: float | None = None  # log2 of the work, or the number that the check is named after

    def __reduce__(self) -> Reduced:
        return stored("finding", *astuple(self))


@restores("audit")
@dataclass(frozen=True, repr=False)
class Audit(Tabular):
    """An audit can find weaknesses. It cannot show that there are none."""

    findings: tuple[Finding, ...]
    security: float | None = None  # the level, in bits; None as stored before format 4

    @property
    def flagged(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.status == FLAGGED]

    @property
    def not_checked(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.status == NOT_CHECKED]

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.findings)

    def __getitem__(self, check: str) -> Finding:
        return look_up({finding.check: finding for finding in self.findings}, check, "check")

    def sheet(self) -> Sheet:
        rows = [(f.check, f.status, f.detail) for f in self.findings]
        level = "" if self.security is None else f" at a level of {self.security:g} bits"
        is_blind = any(finding.check == RHO for finding in self.not_checked)
        title = "Pollard rho was not checked, so the curve may be weak whatever else is shown."
        summary = (
            f"{len(self.flagged)} flagged{level}, {len(self.not_checked)} not checked. "
            "An audit can find weaknesses; it cannot show that there are none."
        )
        return Sheet(title * is_blind, ("check", "status", "detail"), rows, [summary])

    def __reduce__(self) -> Reduced:
        return stored("audit", self.findings, self.security)
