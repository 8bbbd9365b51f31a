"""How a group adds and doubles: its coordinates, and its ways with doublings and with phi."""

from __future__ import annotations

from typing import NamedTuple

from oefec._base.arguments import one_of
from oefec.arithmetic.choices import choose_map
from oefec.formulas.models.binary import BinaryModel
from oefec.formulas.models.weierstrass import ShortModel, Weierstrass
from oefec.plans.facts import CurveFacts

COORDINATES = ("auto", "mixed", "jacobian", "affine", "lim-hwang", "lopez-dahab", "x-only")
DIRECT_DOUBLINGS = ("mueller", "sakai-sakurai", "algorithm-a", "algorithm-b", "adachi-hirata")
DOUBLINGS = ("auto", "repeated", "chained", *DIRECT_DOUBLINGS)
# Adachi and Hirata's Cases 1 to 3.
CASES = {1: "repeated", 2: "sakai-sakurai", 3: "adachi-hirata"}


class Law(NamedTuple):
    coordinates: str
    doubling: str = "repeated"
    frobenius: str = "auto"  # a method of FieldElement.frobenius

    def model(self, facts: CurveFacts) -> ShortModel | BinaryModel | None:
        """The other equation that this law works on, if the curve's own will not do."""
        return None if self[:2] == AFFINE[:2] else facts.plain_model

    def equation(self, facts: CurveFacts) -> Weierstrass:
        return (self.model(facts) or facts).equation


AFFINE, MIXED, LIM_HWANG, X_ONLY = map(Law, ("affine", "mixed", "lim-hwang", "x-only"))
CASE_3 = Law("affine", CASES[3])
# Lee, Chee, Hwang and Ryou take phi as squarings, where p = 2.
PHI_BY_SQUARING = Law("mixed", frobenius="squaring")
# The one law under which a lone doubling is not a plain one. Only `Point.double` asks for it.
SAKAI_SAKURAI_ALWAYS = Law("affine", "sakai-sakurai-always")

_NEEDED_COORDINATES = {"chained": "lim-hwang", **dict.fromkeys(DIRECT_DOUBLINGS, "affine")}


def choose_law(
    facts: CurveFacts,
    coordinates: str = "auto",
    doubling: str = "auto",
    preferred: Law = MIXED,
    frobenius: str | None = None,
) -> Law:
    """What the names stand for on this curve. "auto" is `preferred`, if that applies."""
    one_of(coordinates, COORDINATES, "coordinates")
    one_of(doubling, DOUBLINGS, "doubling")
    if frobenius is None:
        frobenius = preferred.frobenius if facts.field.characteristic() == 2 else "auto"
    coordinates = _choose_coordinates(facts, coordinates, doubling, preferred)
    doubling = _choose_doubling(facts, coordinates, doubling, preferred)
    return Law(coordinates, doubling, choose_map(facts.field, frobenius))


def fastest_law(facts: CurveFacts) -> Law:
    """For runs of doublings: Lim and Hwang's chain saves two squarings where a is not 0 or -3."""
    if facts.field.characteristic() <= 3:
        return MIXED
    E = MIXED.equation(facts)
    return MIXED if E.a4_is_zero or E.a4_is_minus_3 else LIM_HWANG


def own_law(facts: CurveFacts) -> Law:
    """The default one among those that need no other model of the curve."""
    law = choose_law(facts)
    return AFFINE if law.model(facts) else law


def _choose_coordinates(facts: CurveFacts, coordinates: str, doubling: str, preferred: Law) -> str:
    p = facts.field.characteristic()
    has_short_form = p > 3 or facts.equation.is_short
    fallback = "lopez-dahab" if facts.is_ordinary_binary else "affine"
    needed = _NEEDED_COORDINATES.get(doubling)
    if coordinates == "auto":
        applies = has_short_form or preferred.coordinates in ("affine", "x-only")
        coordinates = needed or (preferred.coordinates if applies else fallback)
    if needed not in (None, coordinates):
        raise ValueError(
            f"the doubling {doubling!r} works in {needed} coordinates, not in {coordinates} ones; "
            "leave coordinates= out"
        )
    if coordinates == "x-only" and preferred != X_ONLY:
        raise ValueError('x-only coordinates are for the method "montgomery-ladder" alone')
    if coordinates == "lopez-dahab" and not facts.is_ordinary_binary:
        raise ValueError(
            "lopez-dahab coordinates need an ordinary curve of characteristic 2, one with a1 != 0; "
            "leave coordinates= out"
        )
    if coordinates not in (fallback, "affine", "x-only") and not has_short_form:
        raise ValueError(
            f"{coordinates} coordinates need the form y^2 = x^3 + ax + b, which this curve of "
            f'characteristic {p} lacks; use coordinates="{fallback}"'
        )
    return coordinates


def _choose_doubling(facts: CurveFacts, coordinates: str, doubling: str, preferred: Law) -> str:
    p = facts.field.characteristic()
    if doubling in DIRECT_DOUBLINGS and p <= 3:
        raise ValueError(
            f'the doubling {doubling!r} needs a characteristic above 3, not {p}; use "repeated"'
        )
    if doubling != "auto":
        return doubling
    if coordinates == "lim-hwang":  # the chain pays only where a Z^4 must be computed
        E = LIM_HWANG.equation(facts)
        return "repeated" if E.a4_is_zero or E.a4_is_minus_3 else "chained"
    return preferred.doubling if coordinates == preferred.coordinates and p > 3 else "repeated"
