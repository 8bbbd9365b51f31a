"""The groups that compute in Python and count, one for each choice of coordinates."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from oefec._base.counting import record
from oefec.formulas import affine, direct_doubling
from oefec.formulas.coordinates import jacobian, lim_hwang, lopez_dahab
from oefec.formulas.coordinates.jacobian import AnyForm
from oefec.formulas.models.endomorphism import RawEndomorphism
from oefec.formulas.models.weierstrass import Affine
from oefec.plans.facts import CurveFacts
from oefec.plans.group import Group
from oefec.plans.law import SAKAI_SAKURAI_ALWAYS, Law


class ReferenceGroup(Group):
    """`enter` and `leave` convert from and to the affine points of the curve's own equation."""

    _rescale: Callable[[Any, Any], Affine] = staticmethod(jacobian.rescale)

    def __init__(self, facts: CurveFacts, law: Law) -> None:
        super().__init__(facts)
        self._law, self._model = law, law.model(facts)
        self._equation = law.equation(facts)

    def enter(self, P: Affine) -> AnyForm:
        return self._model.enter(P) if self._model else P

    def leave(self, P: AnyForm) -> Affine:
        xy = self._make_affine([P])[0]
        return self._model.leave(xy) if self._model else xy

    def _frobenius(self, P: AnyForm, power: int) -> AnyForm:
        record("curve", "frobenius")
        power *= self.facts.subfield_degree
        return P and tuple(coordinate.frobenius(power, self._law.frobenius) for coordinate in P)

    def _apply(self, endomorphism: RawEndomorphism, P: AnyForm) -> AnyForm:
        record("curve", "apply")
        formula = endomorphism.map_on(self._model).over(self.facts.field)
        return formula.image(self._make_affine([P])[0], self._law.frobenius)

    def _normalise(self, points: Sequence[AnyForm]) -> Sequence[AnyForm]:
        return self._make_affine(points)

    def _add_affine(self, pairs: Sequence[tuple[Affine, Affine]]) -> Sequence[AnyForm]:
        for P, Q in pairs:
            record("curve", "double" if P == Q else "add")
        return affine.add_all(self._equation, pairs)

    def _make_affine(self, points: Sequence[AnyForm]) -> list[Affine]:
        record("curve", "normalise", sum(P is not None and len(P) == 3 for P in points))
        return jacobian.normalise_all(points, self._rescale)


class AffineGroup(ReferenceGroup):
    def _add(self, P: Affine, Q: Affine) -> AnyForm:
        return self._add_affine([(P, Q)])[0]

    def _negate(self, P: Affine) -> Affine:
        return affine.negate(self._equation, P)

    def _double(self, P: Affine, times: int) -> Affine:
        while times and P:
            P, taken = self._start_run(P, times)
            record("curve", "double", taken)
            times -= taken
        return P

    def _start_run(self, P: tuple[Any, Any], k: int) -> tuple[Affine, int]:
        """As many of the k doublings as the law takes with one inversion, and their number."""
        E, doubling = self._equation, self._law.doubling
        if doubling == "adachi-hirata":
            doubling = "algorithm-a" if k == 2 else "algorithm-b"
        if doubling == "repeated" or (k == 1 and self._law != SAKAI_SAKURAI_ALWAYS):
            return affine.add(E, P, P), 1
        match doubling:
            case "mueller":
                return direct_doubling.mueller(E, P), 2
            case "algorithm-a":
                return direct_doubling.algorithm_a(E, P), 2
            case "algorithm-b":
                return direct_doubling.algorithm_b(E, P, k), k
        return direct_doubling.sakai_sakurai(E, P, k), k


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
        return xy and (*xy, self.facts.field.one())

    def _apply(self, endomorphism: RawEndomorphism, P: AnyForm) -> AnyForm:
        xy = super()._apply(endomorphism, P)
        return xy and (*xy, self.facts.field.one())

    def _normalise(self, points: Sequence[AnyForm]) -> Sequence[AnyForm]:
        return points

    def _add_affine(self, pairs: Sequence[tuple[AnyForm, AnyForm]]) -> Sequence[AnyForm]:
        return [self._double(P, 1) if P is Q else self._add(P, Q) for P, Q in pairs]


class LimHwangGroup(MixedGroup):
    """Sums and doubles follow Lim and Hwang, whose one special case is an affine addend."""

    def _projective(self, P: tuple[Any, ...]) -> tuple[Any, ...]:
        return P if P[2:] else lim_hwang.from_affine(P, self.facts.field.one())

    def _add(self, P: Any, Q: Any) -> AnyForm:
        Q, P = sorted((Q, P), key=len)
        record("curve", "add" if Q[2:] else "add_mixed")
        addend = Q if Q[2:] else lim_hwang.from_affine(Q)
        return lim_hwang.add(self._equation, self._projective(P), addend)

    def _double(self, P: AnyForm, times: int) -> AnyForm:
        P = P and self._projective(P)
        if self._law.doubling == "chained":
            record("curve", "double", times)
            return lim_hwang.double_chained(self._equation, P, times)
        while times and P:
            record("curve", "double")
            P, times = lim_hwang.double(self._equation, P), times - 1
        return P

    def _make_affine(self, points: Sequence[AnyForm]) -> list[Affine]:
        return super()._make_affine(
            [lim_hwang.to_jacobian(P) if P and P[2:] else P for P in points]
        )


class LopezDahabGroup(ReferenceGroup):
    """Sums and doubles follow Lopez and Dahab, whose one special case is an affine addend."""

    _rescale = staticmethod(lopez_dahab.rescale)

    def _projective(self, P: tuple[Any, ...]) -> tuple[Any, ...]:
        return P if P[2:] else (*P, self.facts.field.one())

    def _add(self, P: Any, Q: Any) -> AnyForm:
        Q, P = sorted((Q, P), key=len)
        record("curve", "add" if Q[2:] else "add_mixed")
        return lopez_dahab.add(self._equation, self._projective(P), Q)

    def _negate(self, P: AnyForm) -> AnyForm:
        return lopez_dahab.negate(P)

    def _double(self, P: AnyForm, times: int) -> AnyForm:
        while times and P:
            record("curve", "double")
            P, times = lopez_dahab.double(self._equation, self._projective(P)), times - 1
        return P


GROUPS: dict[str, Callable[[CurveFacts, Law], ReferenceGroup]] = {
    "mixed": MixedGroup,
    "jacobian": JacobianGroup,
    "affine": AffineGroup,
    "lim-hwang": LimHwangGroup,
    "lopez-dahab": LopezDahabGroup,
}


def reference_group(facts: CurveFacts, law: Law) -> ReferenceGroup:
    return GROUPS[law.coordinates](facts, law)
