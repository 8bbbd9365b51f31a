"""What passes between the file formats and the curves: field elements, numbers and text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

from oefec.arithmetic.element import FieldElement
from oefec.codecs.document import Node
from oefec.engine.forms import Form
from oefec.fields.field import Field
from oefec.formulas.models.weierstrass import Affine


@dataclass(frozen=True)
class Parameters:
    """A curve as a file states it. Nothing here is verified, and None means unknown."""

    invariants: Sequence[FieldElement]
    generator: Affine = None
    subgroup_order: int | None = None
    cofactor: int | None = None
    curve_order: int | None = None  # where it is known but its subgroup is not
    is_basis_guessed: bool = False
    name: str | None = None
    about: dict[str, Any] = field(default_factory=dict)  # the descriptive members of std-curves
    form: Form | None = None  # if so, the invariants and the generator are its Weierstrass model's

    @property
    def base_field(self) -> Field:
        return cast(Field, self.invariants[0].parent())


class Entry(NamedTuple):
    """One curve of a file. It is read only if it is chosen, so a bad one spoils no other."""

    origin: Node
    name: str | None
    aliases: Sequence[str]
    read: Callable[[str], Parameters]  # given the back end


class CurveFile(NamedTuple):
    entries: Sequence[Entry]
    heading: dict[str, Any] | None = None  # a collection's own members; None for any other file
    has_key: bool = False  # or anything else that is no curve
