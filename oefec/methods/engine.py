"""What the methods need to know of one curve, and the kernels that they run on."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from oefec._arguments import one_of
from oefec._core._native import CurveKernel
from oefec.counting import is_counting, uncounted
from oefec.fields.field import Field
from oefec.formulas.weierstrass import Affine, ShortModel, Weierstrass
from oefec.recoding.ring import FrobeniusRing

COUNTABLE_BITS = 64

# (k, P, whether P has trace zero if that is known) -> (k P, what is known now)
Multiplier = Callable[[int, Affine, bool | None], tuple[Affine, bool | None]]


class Engine:
    """The curve is defined over GF(q), q = p^subfield_degree, and its points over GF(q^degree)."""

    def __init__(
        self, field: Field, equation: Weierstrass, count_trace: Callable[[Engine], int]
    ) -> None:
        self.field, self.equation, self._count_trace = field, equation, count_trace
        p, m = field.characteristic(), field.degree()
        self.subfield_degree = next(
            d
            for d in range(1, m + 1)
            if m % d == 0 and all(a.frobenius(d) == a for a in equation.invariants)
        )
        self.degree = m // self.subfield_degree
        self.q: int = p**self.subfield_degree
        self.is_countable = self.q.bit_length() <= COUNTABLE_BITS
        self._has_jacobian = p > 3 or equation.is_short
        self.kernel = self._kernel_for(equation)
        self.multipliers: dict[object, Multiplier] = {}  # by method and options
        self.automatic: dict[int, Multiplier] = {}  # behind k * P, by the bits of k

    def _kernel_for(self, equation: Weierstrass) -> CurveKernel | None:
        field = self.field._kernel
        return field and CurveKernel(field, equation.invariants, self.subfield_degree)

    def runs_compiled(self) -> bool:
        return self.kernel is not None and not is_counting()

    @cached_property
    def ring(self) -> FrobeniusRing:
        if not self.is_countable:
            raise ValueError(
                "the trace of Frobenius is found by counting points over the least field that "
                f"defines the curve, which must have fewer than 2^{COUNTABLE_BITS} elements"
            )
        with uncounted():
            return FrobeniusRing(self.q, self._count_trace(self))

    def frobenius_obstacle(self) -> str | None:
        """Why no Frobenius method applies, if none does."""
        if self.degree == 1:
            return "the curve is not defined over a proper subfield, so phi is the identity"
        if not self.is_countable:
            return f"the curve's own field is not below 2^{COUNTABLE_BITS}, so its trace is unknown"
        return None

    def coordinates(self, name: str) -> str:
        """The system that a name stands for on this curve."""
        one_of(name, ("auto", "mixed", "jacobian", "affine"), "coordinates")
        if name == "auto":
            return "mixed" if self._has_jacobian else "affine"
        if name != "affine" and not self._has_jacobian:
            raise ValueError(
                f"{name} coordinates need the form y^2 = x^3 + ax + b, which this curve of "
                f'characteristic {self.field.characteristic()} lacks; use coordinates="affine"'
            )
        return name

    def model(self, coordinates: str) -> ShortModel | None:
        """The other equation that these coordinates work on, if the curve's own will not do."""
        return None if coordinates == "affine" or self.equation.is_short else self._short_model

    def model_kernel(self, coordinates: str) -> CurveKernel:
        kernel = self._short_kernel if self.model(coordinates) else self.kernel
        assert kernel is not None
        return kernel

    @cached_property
    def _short_model(self) -> ShortModel:
        with uncounted():
            return ShortModel(self.equation)

    @cached_property
    def _short_kernel(self) -> CurveKernel | None:
        return self._kernel_for(self._short_model.equation)
