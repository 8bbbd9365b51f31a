"""The estimates of Lim and Hwang, "Fast Implementation of Elliptic Curve Arithmetic in GF(p^n)",
sections 2.3 and 2.4, for a = -3. The costs of single operations are counted from the formulas."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from numbers import Real
from typing import SupportsIndex, TypeAlias

from oefec._base.arguments import MAX_SCALAR_BITS, integer, one_of
from oefec._base.counting import count_operations, uncounted
from oefec.curves.curve import EllipticCurve
from oefec.fields.factory import GF
from oefec.formulas import affine
from oefec.formulas.coordinates.lim_hwang import LimHwang
from oefec.formulas.models import montgomery
from oefec.methods.windows import DEFAULT_W, signed_window_w
from oefec.plans.curve_formulas import formulas_on
from oefec.plans.generic import Generic

Cost: TypeAlias = dict[str, Fraction]  # by "M", "S" and "I"

# For each degree, the one split of the digits that gives the costs which Kobayashi, Hoshino and
# Aoki quote for Lim and Hwang's comb.
FITTED_GROUPS = {7: (4, 3), 11: (3, 3, 3, 2), 13: (3, 3, 3, 2, 2)}


def signed_window_cost(
    *, bits: SupportsIndex, w: SupportsIndex = DEFAULT_W, coordinates: str = "lim-hwang"
) -> Cost:
    """Returns Lim and Hwang's estimate of the mean cost of k * P by the signed window method.

    It is their equation (1), for a = -3 and without the last conversion to affine coordinates. The
    result maps "M", "S" and "I" to the numbers of field products, squares and inversions.

    Args:
        bits: The length of k.
        w: The width of the window, from 1 to 13.
        coordinates: "lim-hwang" or "affine".

    >>> import oefec
    >>> oefec.signed_window_cost(bits=162, w=4)
    {'M': Fraction(882, 1), 'S': Fraction(727, 1), 'I': Fraction(4, 1)}
    """
    one_of(coordinates, ("lim-hwang", "affine"), "coordinates")
    width = signed_window_w(w)
    doublings, additions = signed_window_operations(bits, width)
    half = 2 ** (width - 1)
    table = {"M": 5 * half + 2 * width - 10, "S": half + 2 * width - 3, "I": width}
    double, add = _unit_cost(coordinates, "double"), _unit_cost(coordinates, "add")
    return {
        op: (width > 1) * table[op] + doublings * double[op] + additions * add[op] for op in add
    }


def signed_window_operations(bits: SupportsIndex, w: int) -> tuple[Fraction, Fraction]:
    """The doublings and additions that equation (1) expects of the main loop."""
    length = integer(bits, "bits", least=w + 2, most=MAX_SCALAR_BITS)
    return Fraction(length - w + 1), Fraction(length, w + 2) - 1


def ladder_cost(*, bits: SupportsIndex) -> Cost:
    """Returns Lim and Hwang's estimate of the cost of k * P by Montgomery's ladder.

    It is their equation (2), which leaves out the first doubling and the last conversion. The
    result maps "M", "S" and "I" to the numbers of field products, squares and inversions.

    Args:
        bits: The length of k.

    >>> import oefec
    >>> oefec.ladder_cost(bits=160)
    {'M': Fraction(954, 1), 'S': Fraction(636, 1), 'I': Fraction(0, 1)}
    """
    steps = integer(bits, "bits", least=1, most=MAX_SCALAR_BITS) - 1
    double, add = _unit_cost("x-only", "double"), _unit_cost("x-only", "add")
    return {op: steps * (double[op] + add[op]) for op in add}


def break_even(*, doublings: float, additions: float, S: float = 0.8) -> float:
    """Returns the price of an inversion above which projective coordinates beat affine ones.

    The price is counted in field products. The projective coordinates are Lim and Hwang's, for a =
    -3 and with a table of affine points.

    Args:
        doublings: The number of doublings in the computation.
        additions: The number of additions. Only its ratio to the doublings matters.
        S: The price of a square, in products.

    >>> import oefec
    >>> oefec.break_even(doublings=1, additions=0), oefec.break_even(doublings=0, additions=1)
    (3.6, 7.6)
    """
    mix = {"double": _amount(doublings, "doublings"), "add": _amount(additions, "additions")}
    if not any(mix.values()):
        raise ValueError("a mix needs at least one doubling or addition")

    def extra(op: str) -> Fraction:
        changes = (
            n * (_unit_cost("lim-hwang", kind)[op] - _unit_cost("affine", kind)[op])
            for kind, n in mix.items()
        )
        return sum(changes, Fraction(0))

    return float((extra("M") + _amount(S, "S") * extra("S")) / -extra("I"))


def _amount(value: object, name: str) -> Fraction:
    if not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if value < 0 or not value < 2**64:
        raise ValueError(f"{name} must be below 2^64 and not negative")
    return Fraction(str(float(value)))


@cache
def _unit_cost(coordinates: str, operation: str) -> Cost:
    field = GF(7)
    x, y, z, u, v = (Generic(field) for _ in range(5))
    with uncounted():
        facts = EllipticCurve(field, [-3, 1]).engine.facts
        E, lim_hwang = facts.equation, formulas_on(facts, LimHwang).programs
        formulas: dict[tuple[str, str], Callable[[], object]] = {
            ("affine", "double"): lambda: affine.add(E, (x, y), (x, y)),
            ("affine", "add"): lambda: affine.add(E, (x, y), (u, v)),
            ("lim-hwang", "double"): lambda: lim_hwang["double"]((x, y, z)),
            ("lim-hwang", "add"): lambda: lim_hwang["add_mixed"]((x, y, z), (u, v)),
            ("x-only", "double"): lambda: montgomery.double((x, z), u),
            ("x-only", "add"): lambda: montgomery.add((x, z), (y, v), u),
        }
        with count_operations() as ops:
            formulas[coordinates, operation]()
    return {op: Fraction(ops.cost({op: 1})) for op in "MSI"}
