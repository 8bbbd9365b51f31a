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
    """Returns the curve's Frobenius map phi as a `FrobeniusInteger`.

    Here phi is the Frobenius map, which raises both coordinates to the power q, where GF(q) is the
    smallest field that holds the curve's coefficients. Arithmetic with integers gives the other
    elements x + y phi of the ring Z[phi], and each of them can multiply a point.

    Args:
        curve: The curve.

    >>> import oefec
    >>> oefec.phi(oefec.curve("kobayashi-7")) ** 2
    -536870909 + 38703*phi
    """
    return element_of(_facts(curve).ring, (0, 1))


def reduce_scalar(curve: EllipticCurve, k: SupportsIndex, reduce: str = "full") -> FrobeniusInteger:
    """Returns a small element x + y phi that multiplies the curve's points as k does.

    Here phi is the Frobenius map, and phi^m fixes every point. The result is a `FrobeniusInteger`.
    It is the element that `tau_naf` and `expand(wrap=False)` write in digits.

    Args:
        curve: A curve whose coefficients lie in a proper subfield of fewer than 2^64 elements.
        k: Any integer.
        reduce: "full" reduces k modulo phi^m - 1, which is right for every point. "trace" reduces
            it modulo (phi^m - 1) / (phi - 1), which is right only for points whose `trace()` is
            zero.

    >>> import oefec
    >>> from oefec import reduce_scalar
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
    """Returns the digits of k in base phi, where phi is the curve's Frobenius map.

    The digits c_0, c_1, ... satisfy k * P = c_0 P + c_1 phi(P) + c_2 phi^2(P) + ... Below, the
    coefficients of the curve lie in GF(q) and its points lie over GF(q^m).

    Args:
        curve: A curve with m > 1 and q below 2^64.
        k: An integer, or a `FrobeniusInteger`, which is never reduced.
        reduce: "full" gives at most m digits that are right for every point. "trace" gives about
            one fewer, which are right only for points whose `trace()` is zero. None expands k
            itself, in about twice as many digits.
        digits: "signed" for digits of either sign, or "nonnegative".
        wrap: Whether to use phi^m = 1 to keep to m digits. False follows Algorithm 1 of Lee, Chee,
            Hwang and Ryou, whose digits are all remainders by q and may be a few more than m.
        steps: Whether to return an `Expansion`, which shows each remainder and digit.

    >>> from oefec import GF, EllipticCurve, expand
    >>> E = EllipticCurve(GF(11, 3), [1, 1])
    >>> P, digits = E.generator(), expand(E, 100)
    >>> digits, sum(c * P.frobenius(i) for i, c in enumerate(digits)) == 100 * P
    ([3, 4, -5], True)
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
    """Returns the digits of k in the tau-adic non-adjacent form, least significant first.

    The base tau is the Frobenius map of a Koblitz curve over GF(2^m), which squares both
    coordinates.

    Args:
        curve: A Koblitz curve, which is an ordinary binary curve whose coefficients are 0 or 1.
        k: An integer, which is first reduced modulo tau^m - 1, or a `FrobeniusInteger`, which is
            not.
        w: The width. At most one of any w consecutive digits is not zero. A digit u stands for
            `tau_naf_table(curve, w)[u]`, which for w = 2 is u itself.
        steps: Whether to return an `Expansion`, which shows each remainder and digit.

    >>> import oefec
    >>> oefec.tau_naf(oefec.curve("k-163"), 9)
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
    """Returns the `FrobeniusInteger` that each nonzero digit of `tau_naf` stands for.

    A digit u stands for an element of least norm that equals u modulo tau^w. The result prints the
    Frobenius map tau as phi.

    Args:
        curve: A Koblitz curve, which is an ordinary binary curve whose coefficients are 0 or 1.
        w: The width, from 2 to 14.

    >>> import oefec
    >>> oefec.tau_naf_table(oefec.curve("k-163"), 3)
    {1: 1, -1: -1, 3: 1 - phi, -3: -1 + phi}
    """
    ring = _koblitz(_facts(curve)).ring
    alphas = enumerate(representatives(ring, choose_width(0, w)))
    return {s * (2 * i + 1): s * element_of(ring, alpha) for i, alpha in alphas for s in (1, -1)}


def tau_naf_points(group: Group, P: Any, w: SupportsIndex = 2) -> dict[int, Any]:
    """Builds the table of points for `tau_naf`, inside a multiplication method of your own.

    The result maps each positive digit u to the affine point `tau_naf_table(curve, w)[u] * P`. It
    takes the same operations as the built-in method "tau-naf".

    Args:
        group: The `Group` that your method was given. Its curve must be a Koblitz curve.
        P: The point that your method was given.
        w: The width, from 2 to 14.

    >>> import oefec
    >>> def third_entry(group, P, k):
    ...     return oefec.tau_naf_points(group, P, 4)[5]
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
    """Splits k into two or four short integers, as the method "glv" does.

    With an endomorphism e, two parts satisfy k * P = k_0 P + k_1 e(P). Four parts multiply P, e(P),
    e^2(P) and e^3(P). With two endomorphisms e and f, they multiply P, e(P), f(P) and e(f(P)).

    Args:
        curve: The curve.
        k: Any integer.
        dimension: The number of parts, 2 or 4. By default it is the one that costs less. Two parts
            use only the first endomorphism.
        endomorphisms: One `Endomorphism`, or a list of two. By default they are the curve's own.
        reduce: "full" gives parts that are right for every point, and "subgroup" parts that are
            right only for the points of the subgroup.

    Raises:
        ValueError: The curve has no suitable endomorphism, and none was given.

    >>> import oefec
    >>> E = oefec.curve("secp256k1")
    >>> [e], G = E.endomorphisms(), E.generator()
    >>> k0, k1 = oefec.decompose(E, 3**160)
    >>> k0 * G + k1 * e(G) == 3**160 * G, max(abs(k0), abs(k1)) < 2**129
    (True, True)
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
    """Records the group operations that a method takes for k * P, and returns the `Plan`.

    They are the operations of `P.multiply(k, method, **options)` for a point whose `trace()` is
    zero.

    Args:
        curve: The curve.
        k: An integer. For a list of integers, the plan is that of `multiscalar`.
        method: "auto", one of `curve.methods()`, or your own function. For a list of integers it is
            "shamir", a function, or "jsf", which is then the default.
        **options: The options of the method, as for `Point.multiply`.

    >>> import oefec
    >>> oefec.plan(oefec.curve("kobayashi-7"), 23, method="wnaf")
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
