"""What the known attacks on the discrete logarithm make of a curve and of its twist."""

from oefec._base.arguments import amount
from oefec._base.counting import uncounted
from oefec.curves.curve import EllipticCurve
from oefec.explore.checks import Checks
from oefec.explore.findings import CLEAR, FLAGGED, NOT_CHECKED, Audit, Finding
from oefec.integers.factoring import Factors, factor

SECURITY = 112  # bits of work, as NIST's SP 800-57 asks
_TWIST_RISK = "That matters to code that takes an x without checking that it lies on the curve"
_NEVER_CHECKED = (
    "side channels and faults (oefec itself is not constant-time); how the parameters were chosen; "
    "descents of isogenous curves; covers and Weil descent in odd characteristic; attacks that use "
    "a protocol's oracles; quantum computers; and whatever is not yet known"
)


def audit(curve: EllipticCurve, *, seconds: float = 10.0, security: float = SECURITY) -> Audit:
    """Checks a curve against the known attacks on its discrete logarithm.

    The result is an `Audit`. An audit can find weaknesses, but it cannot show that there are none.

    Args:
        curve: The curve. Its subgroup is the group that is judged.
        seconds: The time allowed for each of three tasks: counting the points, factoring their
            number, and factoring that of the quadratic twist. What depends on an unfinished task is
            reported as not checked.
        security: The level in bits. An attack is flagged if it takes fewer than 2^security steps.

    >>> import oefec
    >>> from oefec import audit
    >>> [finding.check for finding in audit(oefec.curve("lee-chee-e3"), seconds=0).flagged]
    ['GHS', 'index calculus']
    """
    if not isinstance(curve, EllipticCurve):
        raise TypeError(f"audit needs an EllipticCurve, not {type(curve).__name__}")
    seconds, security = amount(seconds, "seconds"), amount(security, "security")
    with uncounted():
        own, twisted = _checks(curve, seconds, security)
        *by_order, ghs, index_calculus = own.findings()
        last = Finding("anything else", NOT_CHECKED, _NEVER_CHECKED)
        return Audit((*by_order, _twist(twisted), ghs, index_calculus, last), security)


def _checks(curve: EllipticCurve, seconds: float, security: float) -> tuple[Checks, Checks]:
    """Of the group in use, and of the quadratic twist's largest prime subgroup."""
    orders = curve.engine.orders
    try:
        order = orders.find(seconds)
    except (ValueError, TimeoutError) as error:
        stated = orders.group_factors(seconds) if orders.known_subgroup_order else None
        return (
            Checks(curve, security, None, stated, f"the order is unknown: {error}"),
            Checks(curve.quadratic_twist(), security, None, None, "the order is unknown"),
        )
    own, twisted = orders.group_factors(seconds), factor(orders.twist_parts(), seconds)
    twist_order = 2 * curve.base_field().order() + 2 - order
    return (
        Checks(curve, security, order, own, _unfactored(own, seconds)),
        Checks(
            curve.quadratic_twist(), security, twist_order, twisted, _unfactored(twisted, seconds)
        ),
    )


def _unfactored(factors: Factors, seconds: float) -> str:
    if factors.rest == 1:
        return "the group is trivial"
    return f"a composite of {factors.rest.bit_length()} bits was not factored in {seconds:g} s"


def _twist(checks: Checks) -> Finding:
    """One finding for all of the twist's, with rho's figure. Without the prime, a descent says
    nothing of the twist that it does not say of the curve."""
    rho, *others = checks.findings()
    flagged = [f for f in (rho, *others * (checks.prime is not None)) if f.status == FLAGGED]
    if flagged:
        detail = "".join(f"{finding.check}: {finding.detail}. " for finding in flagged)
        return Finding("twist", FLAGGED, detail + _TWIST_RISK, rho.value)
    if rho.status == NOT_CHECKED:
        return Finding("twist", NOT_CHECKED, checks.unknown.partition(":")[0])
    detail = f"rho takes about 2^{rho.value:.1f} additions there, and no other check flags it"
    return Finding("twist", CLEAR, detail, rho.value)
