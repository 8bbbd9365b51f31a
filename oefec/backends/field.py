"""The back ends of one field."""

from typing import Protocol

from oefec.arithmetic.coefficients import PACKED_DEGREE, Arithmetic, PackedArithmetic
from oefec.arithmetic.element import AnyField, FieldElement
from oefec.arithmetic.interfaces import FiniteField
from oefec.backends.choice import Backends
from oefec.backends.field_rows import NativeRows, ReferenceRows
from oefec.backends.native_field import NativeField
from oefec.backends.reference_field import ReferenceField
from oefec.backends.representation import FieldParameters, Representation


class FieldBackends(Backends[ReferenceField]):
    """For single elements, and under `rows` for arrays."""

    __slots__ = ("kernel", "native", "representation", "rows")

    def __init__(self, field: AnyField, parameters: FieldParameters) -> None:
        self.representation = representation = Representation(field, parameters)
        self.kernel = kernel = representation.kernel
        counted = ReferenceField(representation, Arithmetic(parameters.p, parameters.modulus))
        arithmetic = counted.arithmetic
        if representation.degree > PACKED_DEGREE:
            arithmetic = PackedArithmetic(parameters.p, parameters.modulus)
        self.native = native = kernel and NativeField(representation, arithmetic, kernel)
        super().__init__(counted, native or ReferenceField(representation, arithmetic))
        fastest_rows = NativeRows(native) if native else ReferenceRows(self.fastest)
        self.rows = Backends(ReferenceRows(counted), fastest_rows)


class BackedField(FiniteField[FieldElement], Protocol):
    """A `Field`, for the layers between its back ends and itself."""

    @property
    def backends(self) -> FieldBackends: ...
