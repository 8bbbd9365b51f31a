"""A scalar rewritten for a curve: as base-phi digits, or as a plan."""

from typing import Any, SupportsIndex

from oefec._base.arguments import one_of, scalar
from oefec.curves.curve import EllipticCurve
from oefec.curves.plan import Plan
from oefec.engine.choice import choose
from oefec.integers.recoding.expansion import exact_digits, reduced_digits, unwrapped_digits
from oefec.methods import koblitz
from oefec.methods.listing import Method
from oefec.plans.facts import CurveFacts


def expand(
    curve: EllipticCurve,
    k: SupportsIndex,
    reduce: str | None = "full",
    digits: str = "signed",
    *,
    wrap: bool = True,
) -> list[int]:
    """Digits c_i, constant first, with k P = sum of c_i phi^i P.

    `reduce="full"` gives at most m digits that hold for every P. "trace" gives about one fewer,
    which hold only for P of trace zero. None gives k itself in Z[phi], in about twice as many.
    `digits` is "signed" or "nonnegative". `wrap=False` is Algorithm 1 of Lee, Chee, Hwang and Ryou,
    whose reduced digits are all remainders by q, and may be a few more than m.

    >>> import oefec
    >>> expand(oefec.curve("kobayashi-7"), 2**29, reduce=None)
    [3, 38703, -1]
    """
    one_of(reduce, ("full", "trace", None), "reduce option")
    one_of(digits, ("signed", "nonnegative"), "digits option")
    facts, number = _facts(curve), scalar(k)
    if obstacle := facts.frobenius_obstacle():
        raise ValueError(f"there is no base-phi expansion: {obstacle}; use naf(k)")
    if reduce is None:
        return exact_digits(facts.ring, (number, 0), digits == "signed")
    reduced = reduced_digits if wrap else unwrapped_digits
    return reduced(facts.ring, number, facts.degree, reduce == "trace", digits == "signed")


def tau_naf(curve: EllipticCurve, k: SupportsIndex, w: SupportsIndex = 2) -> list[int]:
    """The width-w tau-NAF of k modulo tau^m - 1 on a Koblitz curve, constant first. A digit u
    stands for alpha_u, an element of least norm that is u modulo tau^w; for w = 2 that is u.

    >>> import oefec
    >>> tau_naf(oefec.curve("k-163"), 9)
    [1, 0, 0, -1, 0, 1]
    """
    facts, number = _facts(curve), scalar(k)
    if obstacle := koblitz.obstacle(facts):
        raise ValueError(f"there is no tau-NAF: {obstacle}; use expand(E, k) or naf(k)")
    return koblitz.digits_of(facts, number, koblitz.choose_tau_width(facts, number, w))


def plan(
    curve: EllipticCurve, k: SupportsIndex, method: str | Method = "auto", **options: Any
) -> Plan:
    """The group operations of `P.multiply(k, method, **options)`, for P of trace zero.

    >>> import oefec
    >>> plan(oefec.curve("kobayashi-7"), 23, method="wnaf")
    Plan(wnaf, k = 23: 2 additions, 5 doublings, mixed coordinates; digits oefec.naf(k, 2))
    """
    facts, number = _facts(curve), scalar(k)
    return Plan(curve, choose(facts, number, method, options).record(facts, number, curve))


def _facts(curve: object) -> CurveFacts:
    if not isinstance(curve, EllipticCurve):
        raise TypeError(f"the first argument must be an EllipticCurve, not {type(curve).__name__}")
    return curve.engine.facts
