"""The groups that compute in Python and count, one for each choice of coordinates."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from oefec.counting import record
from oefec.formulas import affine, jacobian
from oefec.formulas.jacobian import AnyForm
from oefec.formulas.weierstrass import Affine
from oefec.methods.group import Group

if TYPE_CHECKING:
    from oefec.curves.curve import EllipticCurve


class ReferenceGroup(Group):
    """`enter` and `leave` convert from and to the affine points of the curve's own equation."""

    def __init__(self, curve: EllipticCurve, coordinates: str) -> None:
        super().__init__(curve)
        self._model = curve._engine.model(coordinates)
        self._equation = self._model.equation if self._model else curve._engine.equation

    def enter(self, P: Affine) -> AnyForm:
        return self._model.enter(P) if self._model else P

    def leave(self, P: AnyForm) -> Affine:
        xy = _make_affine([P])[0]
        return self._model.leave(xy) if self._model else xy

    def _frobenius(self, P: AnyForm, power: int) -> AnyForm:
        record("curve", "frobenius")
        power *= self._curve._engine.subfield_degree
        return P and tuple(coordinate.frobenius(power) for coordinate in P)

    def _normalise(self, points: Sequence[AnyForm]) -> Sequence[AnyForm]:
        return _make_affine(points)

    def _add_affine(self, pairs: Sequence[tuple[Affine, Affine]]) -> Sequence[AnyForm]:
        for P, Q in pairs:
            record("curve", "double" if P == Q else "add")
        return affine.add_all(self._equation, pairs)


def _make_affine(points: Sequence[AnyForm]) -> list[Affine]:
    record("curve", "normalise", sum(P is not None and len(P) == 3 for P in points))
    return jacobian.normalise_all(points)


class AffineGroup(ReferenceGroup):
    def _add(self, P: Affine, Q: Affine) -> AnyForm:
        return self._add_affine([(P, Q)])[0]

    def _negate(self, P: Affine) -> Affine:
        return affine.negate(self._equation, P)

    def _double(self, P: Affine, times: int) -> Affine:
        while times and P:
            record("curve", "double")
            P, times = affine.add(self._equation, P, P), times - 1
        return P


class MixedGroup(ReferenceGroup):
    """Sums and doubles are Jacobian, and take advantage of an operand that is affine."""

    def _add(self, P: AnyForm, Q: AnyForm) -> AnyForm:
        record("curve", "add" if len(P or ()) == len(Q or ()) == 3 else "add_mixed")
        return jacobian.add(self._equation, P, Q)

    def _negate(self, P: AnyForm) -> AnyForm:
        return jacobian.negate(P)

    def _double(self, P: AnyForm, times: int) -> AnyForm:
        while times and P:
            record("curve", "double")
            P, times = jacobian.double(self._equation, P), times - 1
        return P


class JacobianGroup(MixedGroup):
    """No point is affine, so the only inversion is the last."""

    def enter(self, P: Affine) -> AnyForm:
        xy = super().enter(P)
        return xy and (*xy, self._curve.base_field().one())

    def _normalise(self, points: Sequence[AnyForm]) -> Sequence[AnyForm]:
        return points

    def _add_affine(self, pairs: Sequence[tuple[AnyForm, AnyForm]]) -> Sequence[AnyForm]:
        return [self._double(P, 1) if P is Q else self._add(P, Q) for P, Q in pairs]


GROUPS = {"mixed": MixedGroup, "jacobian": JacobianGroup, "affine": AffineGroup}


def reference_group(curve: EllipticCurve, coordinates: str) -> ReferenceGroup:
    return GROUPS[coordinates](curve, coordinates)
