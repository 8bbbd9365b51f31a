"""The curve forms of the std-curves format, and the form in which a curve is saved."""

from collections.abc import Sequence
from typing import Any

from oefec.arithmetic.element import FieldElement
from oefec.engine.engine import Engine
from oefec.engine.forms import FORMS, Form

SHORT = "Weierstrass"
GENERAL = "GeneralWeierstrass"  # oefec's own: the format has no form for five coefficients
PARAMETERS = {
    SHORT: ("a", "b"),
    "Montgomery": ("a", "b"),
    "TwistedEdwards": ("a", "d"),
    "Edwards": ("c", "d"),
    GENERAL: ("a1", "a2", "a3", "a4", "a6"),
}
STATED = "form"  # the key of `about` for the form in which a Weierstrass curve came


def weierstrass(a: FieldElement, b: FieldElement) -> tuple[FieldElement, ...]:
    """The invariants of y^2 = x^3 + ax + b, or for p = 2, of y^2 + xy = x^3 + ax^2 + b."""
    zero, one = a.parent().zero(), a.parent().one()
    return (one, a, zero, zero, b) if a.parent().characteristic() == 2 else (zero, zero, zero, a, b)


def short_coefficients(
    invariants: Sequence[FieldElement],
) -> tuple[FieldElement, FieldElement] | None:
    """The a and b from which `weierstrass` gives this equation, if there are any."""
    a, b = invariants[1 if invariants[0].parent().characteristic() == 2 else 3], invariants[4]
    return (a, b) if weierstrass(a, b) == tuple(invariants) else None


def saved_form(curve: Engine) -> Form | None:
    """Its own, or else that of the file which it came from."""
    if curve.form or STATED not in curve.about:
        return curve.form  # type: ignore[no-any-return]
    name, parameters = curve.about[STATED]
    return FORMS[name](*map(curve.field, parameters))


def without_characteristics(about: dict[str, Any], *keys: str) -> dict[str, Any]:
    """Those belong to a file's model or basis, and would be false of another."""
    if not isinstance(stated := about.get("characteristics"), dict):
        return about
    return about | {"characteristics": {k: v for k, v in stated.items() if k not in keys}}


def about_weierstrass(about: dict[str, Any]) -> dict[str, Any]:
    """What still holds of the Weierstrass model."""
    return without_characteristics({k: v for k, v in about.items() if k != STATED}, "discriminant")
