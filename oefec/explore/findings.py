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
    """The result of one check of an `Audit`.

    Attributes:
        check: The name of the attack or the property, such as "Pollard rho" or "cofactor".
        status: "flagged", "noted", "nothing found" or "not checked".
        detail: The reason for that status, in words.
        value: For an attack, the base-2 logarithm of its work. For a property such as the cofactor
            or the embedding degree, that number, and for "GHS" the least magic number above 1. It
            is None if the check has no figure.

    >>> import oefec
    >>> finding = oefec.audit(oefec.EllipticCurve(oefec.GF(11), [1, 1]))["cofactor"]
    >>> finding.status, finding.value
    ('noted', 2)
    """

    check: str
    status: str
    detail: str
    value: float | None = None

    def __reduce__(self) -> Reduced:
        return stored("finding", *astuple(self))


@restores("audit")
@dataclass(frozen=True, repr=False)
class Audit(Tabular):
    """The findings of `audit` on one curve.

    It prints as a table. Iterating over it gives each `Finding`, and `result["twist"]` gives the
    one of that name.

    Attributes:
        findings: A `Finding` for each check.
        security: The level in bits that the curve was held to. It is None in an audit that an old
            release stored.

    >>> import oefec
    >>> result = oefec.audit(oefec.EllipticCurve(oefec.GF(11), [1, 1]))
    >>> result.security, result["Pollard rho"].status
    (112.0, 'flagged')
    """

    findings: tuple[Finding, ...]
    security: float | None = None  # the level, in bits; None as stored before format 4

    @property
    def flagged(self) -> list[Finding]:
        """The findings that show a weakness.

        >>> import oefec
        >>> result = oefec.audit(oefec.curve("lee-chee-e3"), seconds=0)
        >>> [finding.check for finding in result.flagged]
        ['GHS', 'index calculus']
        """
        return [finding for finding in self.findings if finding.status == FLAGGED]

    @property
    def not_checked(self) -> list[Finding]:
        """The findings that could not be decided. The last one lists what no audit covers.

        >>> import oefec
        >>> result = oefec.audit(oefec.EllipticCurve(oefec.GF(11), [1, 1]))
        >>> result.not_checked[-1].check
        'anything else'
        """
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
