"""A scalar rewritten for a curve: as base-phi digits, in parts, or as a plan."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

from oefec._base.arguments import is_list_like, maybe_integer, one_of, scalar
from oefec._base.listing import bounded
from oefec.curves.curve import EllipticCurve
from oefec.curves.plan import Plan
from oefec.engine.choice import choose, choose_joint
from oefec.integers.recoding.expansion import exact_digits, reduced_digits, unwrapped_digits
from oefec.methods import glv, koblitz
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


def decompose(
    curve: EllipticCurve,
    k: SupportsIndex,
    dimension: SupportsIndex | None = None,
    *,
    endomorphisms: object = None,
    reduce: str = "full",
) -> list[int]:
    """The short parts that the method "glv" splits k into. With one endomorphism e they go with 1,
    e and, in four dimensions, e^2 and e^3. With two they go with 1, e, f and e f, and the dimension
    2 takes only the first. The endomorphisms are by default those of the curve.

    They hold for every point, or with `reduce="subgroup"` for those of the subgroup alone.

    >>> import oefec
    >>> E = oefec.curve("secp256k1")
    >>> decompose(E, 2**255 + 19 * E.endomorphisms()[0].eigenvalue())[1] - decompose(E, 2**255)[1]
    19
    """
    facts, number = _facts(curve), scalar(k)
    if endomorphisms is None and (obstacle := facts.endomorphism_obstacle()):
        raise ValueError(f"the scalar cannot be split: {obstacle}")
    basis = glv.choose_basis(facts, endomorphisms, dimension)
    return basis.lattice(glv.subgroup_for(reduce, curve)).split(number)


def plan(
    curve: EllipticCurve,
    k: SupportsIndex | Iterable[SupportsIndex],
    method: str | Method = "auto",
    **options: Any,
) -> Plan:
    """The group operations of `P.multiply(k, method, **options)`, for P of trace zero. For a list
    of scalars they are those of `multiscalar(k, points, method=method, **options)`, where the
    method is "jsf", which is the default here, "shamir" or a function.

    >>> import oefec
    >>> plan(oefec.curve("kobayashi-7"), 23, method="wnaf")
    Plan(wnaf, k = 23: 2 additions, 5 doublings, mixed coordinates; digits oefec.naf(k, 2))
    """
    facts = _facts(curve)
    if maybe_integer(k) is None and is_list_like(k):
        scalars = [scalar(each, f"scalar {i}") for i, each in enumerate(bounded(k, "scalars"))]
        choice = choose_joint(facts, "jsf" if method == "auto" else method, options)
        return Plan(curve, choice.record_sum(facts, scalars, curve))
    number = scalar(k)
    return Plan(curve, choose(facts, number, method, options).record(facts, number, curve))


def _facts(curve: object) -> CurveFacts:
    if not isinstance(curve, EllipticCurve):
        raise TypeError(f"the first argument must be an EllipticCurve, not {type(curve).__name__}")
    return curve.engine.facts
