"""How a group adds and doubles: its coordinate system, and its way with phi."""

from __future__ import annotations

from typing import NamedTuple

from oefec._base.arguments import one_of
from oefec.arithmetic.choices import choose_inverse, choose_map
from oefec.arithmetic.products import PRODUCTS
from oefec.formulas.coordinates.affine import Affine
from oefec.formulas.coordinates.edwards import Edwards
from oefec.formulas.coordinates.registry import NAMES, SYSTEMS
from oefec.formulas.coordinates.system import Coordinates
from oefec.formulas.coordinates.tracing import check_class
from oefec.formulas.models.binary import BinaryModel
from oefec.formulas.models.weierstrass import ShortModel, Weierstrass
from oefec.plans.curve_formulas import formulas_on, model_obstacle
from oefec.plans.facts import CurveFacts

# The coordinates that each way to take a run of doublings needs.
_HOMES = {doubling: coordinates for coordinates, doubling in SYSTEMS if doubling != "repeated"}
COORDINATES = ("auto", *dict.fromkeys(coordinates for coordinates, _ in SYSTEMS), "x-only")
DOUBLINGS = ("auto", "repeated", *(name for name in _HOMES if name != "sakai-sakurai-always"))
_LEAST_BITS_FOR_A_MODEL = 64
# Adachi and Hirata's Cases 1 to 3.
CASES = {1: "repeated", 2: "sakai-sakurai", 3: "adachi-hirata"}


class Law(NamedTuple):
    system: type[Coordinates] | None  # None for the x-only ladder, which plans/ladder.py runs
    frobenius: str = "auto"  # a method of FieldElement.frobenius
    # Methods of FieldElement.mul and FieldElement.inverse. The kernels keep their own.
    mul: str = "auto"
    inverse: str = "auto"

    @property
    def names_algorithms(self) -> bool:
        return (self.mul, self.inverse) != ("auto", "auto")

    def naming(self, facts: CurveFacts, mul: str = "auto", inverse: str = "auto") -> Law:
        """The same law with these field algorithms, which are checked."""
        one_of(mul, ("auto", "accumulate", *PRODUCTS), "multiplication method")
        choose_inverse(facts.field, inverse, "auto")
        return self._replace(mul=mul, inverse=inverse)

    @property
    def coordinates(self) -> str:
        if self.system is None:
            return "x-only"
        return NAMES[self.system][0] if self.system in NAMES else self.system.__name__

    @property
    def doubling(self) -> str:
        if self.system is None or self.system in NAMES:
            return NAMES[self.system or Affine][1]
        return next(
            (n for n in ("double_times", "start_run") if hasattr(self.system, n)), "repeated"
        )

    def model(self, facts: CurveFacts) -> ShortModel | BinaryModel | None:
        """The other equation that this law works on, if the curve's own will not do."""
        takes_any = self.system is None or self.system is Affine or self.system.model == "edwards"
        return None if takes_any else facts.plain_model

    def equation(self, facts: CurveFacts) -> Weierstrass:
        return (self.model(facts) or facts).equation


def named_law(coordinates: str, doubling: str = "repeated", frobenius: str = "auto") -> Law:
    """Unchecked."""
    return Law(None if coordinates == "x-only" else SYSTEMS[coordinates, doubling], frobenius)


AFFINE, MIXED, LIM_HWANG, X_ONLY = map(named_law, ("affine", "mixed", "lim-hwang", "x-only"))
EDWARDS, LAMBDA = named_law("edwards"), named_law("lambda")
CASE_3 = named_law("affine", CASES[3])
# Lee, Chee, Hwang and Ryou take phi as squarings, where p = 2.
PHI_BY_SQUARING = named_law("mixed", frobenius="squaring")
# The one law under which a lone doubling is not a plain one. Only `Point.double` asks for it.
SAKAI_SAKURAI_ALWAYS = named_law("affine", "sakai-sakurai-always")


def choose_law(
    facts: CurveFacts,
    coordinates: str | type[Coordinates] = "auto",
    doubling: str = "auto",
    preferred: Law = MIXED,
    frobenius: str | None = None,
) -> Law:
    """What the names stand for on this curve. "auto" is `preferred`, if that applies."""
    one_of(doubling, DOUBLINGS, "doubling")
    if frobenius is None:
        frobenius = preferred.frobenius if facts.field.characteristic() == 2 else "auto"
    way = choose_map(facts.field, frobenius)
    if isinstance(coordinates, type | Coordinates):
        return Law(_own_system(facts, check_class(coordinates), doubling), way)
    one_of(coordinates, COORDINATES, "coordinates")
    name = _choose_coordinates(facts, coordinates, doubling, preferred)
    return named_law(name, _choose_doubling(facts, name, doubling, preferred), way)


def fastest_law(facts: CurveFacts, bits: int = 0) -> Law:
    """For runs of doublings: Lim and Hwang's chain saves two squarings where a is not 0 or -3.
    Another model pays for being found and entered only with a long scalar. Leave `bits` out for
    steps that would have to leave that model to apply an endomorphism."""
    is_long = bits >= max(_LEAST_BITS_FOR_A_MODEL, facts.field.order().bit_length() // 2)
    if facts.field.characteristic() <= 3:
        return LAMBDA if is_long and facts.is_ordinary_binary else MIXED
    if is_long and facts.edwards and facts.edwards["a"] == -1:
        return EDWARDS
    E = MIXED.equation(facts)
    return MIXED if E.a4_is_zero or E.a4_is_minus_3 else LIM_HWANG


def law_with_frobenius(facts: CurveFacts) -> Law:
    """For the cyclic window: Edwards coordinates, if phi acts on each of them and a = -1."""
    may_have_model = facts.field.characteristic() > 3 and facts.ring.curve_order(1) % 4 == 0
    if may_have_model and facts.edwards and facts.edwards["a"] == -1:
        return EDWARDS if formulas_on(facts, Edwards).commutes else MIXED
    return MIXED


def own_law(facts: CurveFacts) -> Law:
    """The default one among those that need no other model of the curve."""
    law = choose_law(facts)
    return AFFINE if law.model(facts) else law


def _own_system(facts: CurveFacts, system: type[Coordinates], doubling: str) -> type[Coordinates]:
    if doubling not in ("auto", "repeated"):
        raise ValueError(
            f"the doubling {doubling!r} works in {_HOMES[doubling]} coordinates, not in those of "
            f"{system.__name__}; give the class a double_times of its own"
        )
    if doubling == "repeated" and Law(system).doubling != doubling:
        raise ValueError(f"{system.__name__} takes runs of doublings itself; leave doubling= out")
    if obstacle := model_obstacle(facts, system.model):
        raise ValueError(f"the formulas of {system.__name__} need {obstacle}")
    formulas_on(facts, system)
    return system


def _choose_coordinates(facts: CurveFacts, coordinates: str, doubling: str, preferred: Law) -> str:
    def obstacle(name: str) -> str | None:
        if name in ("affine", "x-only"):
            return None
        return model_obstacle(facts, SYSTEMS[name, "repeated"].model)

    fallback = "lopez-dahab" if facts.is_ordinary_binary else "affine"
    needed = _HOMES.get(doubling)
    if coordinates == "auto":
        coordinates = needed or (
            fallback if obstacle(preferred.coordinates) else preferred.coordinates
        )
    if needed not in (None, coordinates):
        raise ValueError(
            f"the doubling {doubling!r} works in {needed} coordinates, not in {coordinates} ones; "
            "leave coordinates= out"
        )
    if coordinates == "x-only" and preferred != X_ONLY:
        raise ValueError('x-only coordinates are for the method "montgomery-ladder" alone')
    if lacking := obstacle(coordinates):
        advice = f'use coordinates="{fallback}"' if obstacle("mixed") else "leave coordinates= out"
        raise ValueError(f"{coordinates} coordinates need {lacking}; {advice}")
    return coordinates


def _choose_doubling(facts: CurveFacts, coordinates: str, doubling: str, preferred: Law) -> str:
    p = facts.field.characteristic()
    if _HOMES.get(doubling) == "affine" and p <= 3:
        raise ValueError(
            f'the doubling {doubling!r} needs a characteristic above 3, not {p}; use "repeated"'
        )
    if doubling != "auto":
        return doubling
    if coordinates == "lim-hwang":  # the chain pays only where a Z^4 must be computed
        E = LIM_HWANG.equation(facts)
        return "repeated" if E.a4_is_zero or E.a4_is_minus_3 else "chained"
    return preferred.doubling if coordinates == preferred.coordinates and p > 3 else "repeated"
