"""How a group adds and doubles: its coordinates, and its way of taking a run of doublings."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from oefec._arguments import one_of

if TYPE_CHECKING:
    from oefec.methods.engine import Engine

COORDINATES = ("auto", "mixed", "jacobian", "affine", "lim-hwang", "x-only")
DIRECT_DOUBLINGS = ("mueller", "sakai-sakurai", "algorithm-a", "algorithm-b", "adachi-hirata")
DOUBLINGS = ("auto", "repeated", "chained", *DIRECT_DOUBLINGS)
# Adachi and Hirata's Cases 1 to 3.
CASES = {1: "repeated", 2: "sakai-sakurai", 3: "adachi-hirata"}


class Law(NamedTuple):
    coordinates: str
    doubling: str = "repeated"


AFFINE, MIXED, LIM_HWANG, X_ONLY = map(Law, ("affine", "mixed", "lim-hwang", "x-only"))
CASE_3 = Law("affine", CASES[3])
# The one law under which a lone doubling is not a plain one. Only `Point.double` asks for it.
SAKAI_SAKURAI_ALWAYS = Law("affine", "sakai-sakurai-always")

_NEEDED_COORDINATES = {"chained": "lim-hwang", **dict.fromkeys(DIRECT_DOUBLINGS, "affine")}


def choose_law(
    engine: Engine, coordinates: str = "auto", doubling: str = "auto", preferred: Law = MIXED
) -> Law:
    """What the names stand for on this curve. "auto" is `preferred`, if that applies."""
    one_of(coordinates, COORDINATES, "coordinates")
    one_of(doubling, DOUBLINGS, "doubling")
    p = engine.field.characteristic()
    has_short_form = p > 3 or engine.equation.is_short
    needed = _NEEDED_COORDINATES.get(doubling)
    if coordinates == "auto":
        applies = has_short_form or preferred == X_ONLY
        coordinates = needed or (preferred.coordinates if applies else "affine")
    if needed not in (None, coordinates):
        raise ValueError(
            f"the doubling {doubling!r} works in {needed} coordinates, not in {coordinates} ones; "
            "leave coordinates= out"
        )
    if coordinates == "x-only" and preferred != X_ONLY:
        raise ValueError('x-only coordinates are for the method "montgomery-ladder" alone')
    if coordinates not in ("affine", "x-only") and not has_short_form:
        raise ValueError(
            f"{coordinates} coordinates need the form y^2 = x^3 + ax + b, which this curve of "
            f'characteristic {p} lacks; use coordinates="affine"'
        )
    if doubling in DIRECT_DOUBLINGS and p <= 3:
        raise ValueError(
            f'the doubling {doubling!r} needs a characteristic above 3, not {p}; use "repeated"'
        )
    if doubling != "auto":
        return Law(coordinates, doubling)
    if coordinates == "lim-hwang":  # the chain pays only where a Z^4 must be computed
        E = engine.working_equation(LIM_HWANG)
        return LIM_HWANG if E.a4_is_zero or E.a4_is_minus_3 else Law(coordinates, "chained")
    return preferred if coordinates == preferred.coordinates and p > 3 else Law(coordinates)
