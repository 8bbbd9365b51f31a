"""A scalar rewritten for a curve: as base-phi digits, in parts, or as a plan."""

from collections.abc import Iterable
from typing import Any, Literal, SupportsIndex, overload

from oefec._base.arguments import is_list_like, maybe_integer, one_of, scalar
from oefec._base.listing import bounded
from oefec.curves.curve import EllipticCurve
from oefec.curves.plan import Plan
from oefec.engine.choice import choose, choose_joint
from oefec.integers.frobenius_integer import FrobeniusInteger, element_of, is_signed, pair_in
from oefec.integers.recoding.expansion import (
    exact_digits,
    first_remainder,
    reduced_digits,
    unwrapped_digits,
)
from oefec.integers.recoding.ring import Pair
from oefec.integers.recoding.tau_naf import representatives, tau_digits
from oefec.integers.working import Expansion, check_length, cyclic_working, plain_working
from oefec.methods import glv, koblitz
from oefec.methods.double_and_add import choose_width
from oefec.methods.listing import Method
from oefec.plans.facts import CurveFacts
from oefec.plans.group import Group

_Scalar = SupportsIndex | FrobeniusInteger


def phi(curve: EllipticCurve) -> FrobeniusInteger:
    """The curve's Frobenius map as an element of Z[phi], from which arithmetic makes the others.

    >>> import oefec
    >>> phi(oefec.curve("kobayashi-7")) ** 2
    -536870909 + 38703*phi
    """
    return element_of(_facts(curve).ring, (0, 1))


def reduce_scalar(curve: EllipticCurve, k: SupportsIndex, reduce: str = "full") -> FrobeniusInteger:
    """A short element of Z[phi] that multiplies the curve's points as k does. It is k modulo
    phi^m - 1, or with `reduce="trace"` modulo (phi^m - 1) / (phi - 1), which holds only for points
    of trace zero. It is the element that `tau_naf` and `expand(wrap=False)` write in digits.

    >>> import oefec
    >>> E = oefec.EllipticCurve(oefec.GF(2, 7), [1, 1, 0, 0, 1])
    >>> reduce_scalar(E, 100), reduce_scalar(E, 100) * E.generator() == 100 * E.generator()
    (-3 + phi, True)
    """
    one_of(reduce, ("full", "trace"), "reduce option")
    facts, number = _over_phi(curve), scalar(k)
    modulus = facts.ring.annihilator(facts.degree, reduce == "trace")
    return element_of(facts.ring, facts.ring.reduction(modulus)(number))


@overload
def expand(
    curve: EllipticCurve,
    k: _Scalar,
    reduce: str | None = ...,
    digits: str = ...,
    *,
    wrap: bool = ...,
    steps: Literal[False] = ...,
) -> list[int]: ...
@overload
def expand(
    curve: EllipticCurve,
    k: _Scalar,
    reduce: str | None = ...,
    digits: str = ...,
    *,
    wrap: bool = ...,
    steps: Literal[True],
) -> Expansion: ...
def expand(
    curve: EllipticCurve,
    k: _Scalar,
    reduce: str | None = "full",
    digits: str = "signed",
    *,
    wrap: bool = True,
    steps: bool = False,
) -> list[int] | Expansion:
    """Digits c_i, constant first, with k P = sum of c_i phi^i P.

    `reduce="full"` gives at most m digits that hold for every P. "trace" gives about one fewer,
    which hold only for P of trace zero. None gives k itself in Z[phi], in about twice as many, and
    a k that is an element of Z[phi] is never reduced. `digits` is "signed" or "nonnegative".
    `wrap=False` is Algorithm 1 of Lee, Chee, Hwang and Ryou, whose reduced digits are all
    remainders by q, and may be a few more than m. With `steps` the result is an `Expansion`, which
    shows each remainder and digit.

    >>> import oefec
    >>> expand(oefec.curve("kobayashi-7"), 2**29, reduce=None)
    [3, 38703, -1]
    """
    one_of(reduce, ("full", "trace", None), "reduce option")
    signed, facts = is_signed(digits), _over_phi(curve)
    ring, m, trace_zero, value = facts.ring, facts.degree, reduce == "trace", _pair(facts, k, steps)
    is_exact = reduce is None or isinstance(k, FrobeniusInteger)
    if is_exact:
        found = exact_digits(ring, value, signed)
    else:
        reduced = reduced_digits if wrap else unwrapped_digits
        found = reduced(ring, value[0], m, trace_zero, signed)
    if not steps:
        return found
    modulus = f"(phi^{m} - 1) / (phi - 1)" if trace_zero else f"phi^{m} - 1"
    if is_exact or not wrap:
        return plain_working(ring, value, found, modulus)
    start = first_remainder(ring, value[0], m, trace_zero)
    return cyclic_working(ring, value, start, m, found, modulus)


@overload
def tau_naf(
    curve: EllipticCurve, k: _Scalar, w: SupportsIndex = ..., *, steps: Literal[False] = ...
) -> list[int]: ...
@overload
def tau_naf(
    curve: EllipticCurve, k: _Scalar, w: SupportsIndex = ..., *, steps: Literal[True]
) -> Expansion: ...
def tau_naf(
    curve: EllipticCurve, k: _Scalar, w: SupportsIndex = 2, *, steps: bool = False
) -> list[int] | Expansion:
    """The width-w tau-NAF of k modulo tau^m - 1 on a Koblitz curve, constant first. A digit u
    stands for `tau_naf_table(curve, w)[u]`; for w = 2 that is u. A k that is an element of Z[tau]
    is not reduced. With `steps` the result is an `Expansion`, which shows each remainder and digit.

    >>> import oefec
    >>> tau_naf(oefec.curve("k-163"), 9)
    [1, 0, 0, -1, 0, 1]
    """
    facts = _koblitz(_facts(curve))
    value = _pair(facts, k, steps)
    start = value if isinstance(k, FrobeniusInteger) else koblitz.reduction(facts)(value[0])
    width = koblitz.choose_tau_width(facts, value[0], w)
    found = tau_digits(facts.ring, start, width)
    if not steps:
        return found
    meanings = {u: (alpha.x, alpha.y) for u, alpha in tau_naf_table(curve, width).items()}
    return plain_working(facts.ring, value, found, f"phi^{facts.degree} - 1", meanings)


def tau_naf_table(curve: EllipticCurve, w: SupportsIndex = 2) -> dict[int, FrobeniusInteger]:
    """What each digit u of a width-w tau-NAF stands for on a Koblitz curve: alpha_u, an element of
    least norm that is u modulo tau^w. Negative digits are included, and 0 is not.

    >>> import oefec
    >>> tau_naf_table(oefec.curve("k-163"), 3)
    {1: 1, -1: -1, 3: 1 - phi, -3: -1 + phi}
    """
    ring = _koblitz(_facts(curve)).ring
    alphas = enumerate(representatives(ring, choose_width(0, w)))
    return {s * (2 * i + 1): s * element_of(ring, alpha) for i, alpha in alphas for s in (1, -1)}


def tau_naf_points(group: Group, P: Any, w: SupportsIndex = 2) -> dict[int, Any]:
    """For a method of your own: the affine point alpha_u P for each positive digit u of a width-w
    tau-NAF, made as the method "tau-naf" makes them. `group` and P are as the method got them.

    >>> import oefec
    >>> def third_entry(group, P, k):
    ...     return tau_naf_points(group, P, 4)[5]
    >>> oefec.plan(oefec.curve("k-163"), 0, third_entry).additions
    3
    """
    if not isinstance(group, Group):
        raise TypeError(f"the first argument must be a method's group, not {type(group).__name__}")
    _koblitz(group.facts)
    points = koblitz.alpha_points(group, group.normalise(P), choose_width(0, w))
    return {2 * i + 1: point for i, point in enumerate(points)}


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


def _over_phi(curve: object) -> CurveFacts:
    facts = _facts(curve)
    if obstacle := facts.frobenius_obstacle():
        raise ValueError(f"there is no base-phi expansion: {obstacle}; use naf(k)")
    return facts


def _koblitz(facts: CurveFacts) -> CurveFacts:
    if obstacle := koblitz.obstacle(facts):
        raise ValueError(f"there is no tau-NAF: {obstacle}; use expand(E, k) or naf(k)")
    return facts


def _pair(facts: CurveFacts, k: _Scalar, is_shown: bool) -> Pair:
    x, y = pair_in(facts.ring, k) if isinstance(k, FrobeniusInteger) else (k, 0)
    pair = scalar(x), scalar(y)
    if is_shown:
        check_length(pair)
    return pair
