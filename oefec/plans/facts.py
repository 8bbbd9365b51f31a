"""What the methods need to know of one curve, and the kernels that they run on."""

from __future__ import annotations

from collections.abc import Callable

from propcache.api import cached_property

from oefec._base.counting import is_counting, uncounted
from oefec._core._native import CurveKernel, Ring
from oefec.arithmetic.polynomial_roots import monic_roots
from oefec.fields.field import Field
from oefec.formulas.coordinates.lopez_dahab import BinaryModel
from oefec.formulas.models.montgomery import MontgomeryModel
from oefec.formulas.models.weierstrass import Affine, ShortModel, Weierstrass
from oefec.integers.recoding.ring import FrobeniusRing
from oefec.plans.law import Law

COUNTABLE_BITS = 64
# Points over a subfield other than GF(p) are counted inside the large field, which is slow.
_QUICKLY_COUNTED_BITS = 24

_NO_MONTGOMERY_FORM = (
    "the curve has no Montgomery form, which needs odd p and a point of order 2 where the cubic's "
    "derivative is a square (so 4 must divide the order)"
)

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
        self.counts_quickly = self.is_countable and (
            self.subfield_degree == 1 or self.q.bit_length() <= _QUICKLY_COUNTED_BITS
        )
        self.is_ordinary_binary = p == 2 and bool(equation.a1)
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

    @cached_property
    def ring_kernel(self) -> Ring:
        ring, m = self.ring, self.degree
        return Ring(ring.q, ring.t, ring.curve_order(m), ring.reciprocal(m))

    def frobenius_obstacle(self) -> str | None:
        """Why no Frobenius method applies, if none does."""
        if self.degree == 1:
            cause = " (it is not defined over GF(p))" * (self.subfield_degree > 1)
            return f"the curve is not defined over a proper subfield{cause}, so phi is the identity"
        if not self.is_countable:
            return f"the curve's own field is not below 2^{COUNTABLE_BITS}, so its trace is unknown"
        return None

    def ladder_obstacle(self) -> str | None:
        return None if self.is_ordinary_binary or self._montgomery_model else _NO_MONTGOMERY_FORM

    def ladder_model(self) -> MontgomeryModel | BinaryModel:
        return self.binary_model if self.is_ordinary_binary else self.montgomery_model()

    def montgomery_model(self) -> MontgomeryModel:
        if self._montgomery_model is None:
            raise ValueError(f"{_NO_MONTGOMERY_FORM}; use k * P")
        return self._montgomery_model

    @cached_property
    def _montgomery_model(self) -> MontgomeryModel | None:
        """At the least root of the cubic that has one."""
        if self.field.characteristic() == 2:
            return None
        with uncounted():
            _, c1, c2 = cubic = self.equation.cubic()
            for root in monic_roots(cubic):
                derivative = (3 * root + 2 * c2) * root + c1
                if derivative.is_square():
                    return MontgomeryModel(self.equation, root, derivative.inverse().sqrt())
        return None

    def model(self, law: Law) -> ShortModel | BinaryModel | None:
        """The other equation that this law works on, if the curve's own will not do."""
        if law.suits_any_equation or self.equation.is_short or self.equation.is_binary:
            return None
        return self._model

    def working_equation(self, law: Law) -> Weierstrass:
        return (self.model(law) or self).equation

    def model_kernel(self, law: Law) -> CurveKernel:
        kernel = self._model_kernel if self.model(law) else self.kernel
        assert kernel is not None
        return kernel

    @cached_property
    def binary_model(self) -> BinaryModel:
        with uncounted():
            return BinaryModel(self.equation)

    @cached_property
    def _model(self) -> ShortModel | BinaryModel:
        with uncounted():
            return self.binary_model if self.is_ordinary_binary else ShortModel(self.equation)

    @cached_property
    def _model_kernel(self) -> CurveKernel | None:
        return self._kernel_for(self._model.equation)
