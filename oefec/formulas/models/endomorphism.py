"""An endomorphism as plans hold it: its map, and the quadratic integer that it is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from propcache.api import cached_property

from oefec._base.counting import uncounted
from oefec._base.markup import printable
from oefec._stored import Reduced, restores, stored
from oefec.arithmetic.element import AnyField, FieldElement
from oefec.formulas.models.binary import BinaryModel
from oefec.formulas.models.rational_map import Polynomial, RationalMap
from oefec.formulas.models.weierstrass import ShortModel, Weierstrass
from oefec.integers.quadratic import Quadratic


@dataclass(frozen=True, repr=False)
class RawEndomorphism:
    """Equal maps of equal curves are equal, whatever their names."""

    base_field: AnyField
    invariants: tuple[FieldElement, ...]
    map: RationalMap
    number: Quadratic = field(compare=False)
    pi: Quadratic = field(compare=False)  # the Frobenius map of the whole field
    name: str = field(compare=False)
    _on_models: dict[type, RationalMap] = field(default_factory=dict, compare=False, init=False)

    def map_on(self, model: ShortModel | BinaryModel | None) -> RationalMap:
        """On that model of its curve, or else on the curve's own equation."""
        if model is None:
            return self.map
        if type(model) not in self._on_models:
            with uncounted():
                moved = self.map.entered(self.base_field, Weierstrass(self.invariants), model)
            self._on_models[type(model)] = moved
        return self._on_models[type(model)]

    @cached_property
    def _hash(self) -> int:
        return hash(self.map)

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return printable(self.name)

    def __reduce__(self) -> Reduced:
        numbers = tuple(self.number), tuple(self.pi)
        return stored("map", self.base_field, self.invariants, *self.map, *numbers, self.name)


@restores("map")
def _restore(
    base_field: AnyField,
    invariants: tuple[FieldElement, ...],
    power: int,
    abscissa: Polynomial,
    factor: Polynomial,
    rest: Polynomial,
    denominator: Polynomial,
    number: Sequence[int],
    pi: Sequence[int],
    name: str,
) -> RawEndomorphism:
    formula = RationalMap(power, abscissa, factor, rest, denominator)
    return RawEndomorphism(
        base_field, invariants, formula, Quadratic(*number), Quadratic(*pi), name
    )


def endomorphism_of_curve(value: object, base_field: AnyField, E: Weierstrass) -> RawEndomorphism:
    """From what a user holds, after checking that it belongs to this curve."""
    raw = getattr(value, "raw", value)
    if not isinstance(raw, RawEndomorphism):
        raise TypeError(
            "an endomorphism comes from E.endomorphisms() or E.endomorphism(map), and "
            f"{type(value).__name__} is none"
        )
    if (raw.base_field, raw.invariants) != (base_field, E.invariants):
        raise TypeError(f"the endomorphism {raw} belongs to another curve")
    return raw
